//! Chatting and sitting.

use crate::sim::gods::Desecrate;
use crate::sim::prelude::*;
use crate::sim::world::SpringTrap;
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(chat).add_observer(sit);
}

step! { Chat { aim: Option<Aim> } }

fn chat(
    on: On<Chat>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Species, &Properties, Has<Asleep>)>,
) {
    let other = match agenda.aim(on.event(), on.aim) {
        Some(Aim::Toward(dir)) => crowd.at(narrator.sight().eye() + dir),
        Some(_) => None,
        None => return,
    };
    let Some((monster, (species, properties, asleep))) =
        other.and_then(|monster| Some((monster, monsters.get(monster).ok()?)))
    else {
        return narrator.say("You talk to yourself, and learn nothing new.");
    };
    let is_heard = !asleep && !properties.is_helpless() && !narrator.sight().hero_has(Trait::Deaf);
    match content[species.0].chatter.as_ref().filter(|_| is_heard) {
        Some(chatter) => {
            narrator.notice(monster);
            narrator.recite(Tone::Plain, chatter, monster);
            agenda.spend_move();
        }
        None if narrator.senses(monster) => narrator.say("You hear no answer."),
        None => narrator.say("You talk to yourself, and learn nothing new."),
    }
}

step! { Sit }

fn sit(
    _: On<Sit>,
    level: Res<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (victim, &Position(at), properties) = *hero;
    if !properties.reaches_floor() {
        return narrator.say("You fold your legs in the air.");
    }
    agenda.spend_move();
    let top = items.lying_at(at).first().and_then(|&top| items.get(top));
    match (top, level.terrain(at)) {
        _ if level.trap_at(at).is_some() => {
            _ = agenda.tell(Tone::Plain, "You sit down.").then(SpringTrap { victim })
        }
        (_, Terrain::Altar(altar)) => {
            _ = agenda.tell(Tone::Plain, "You sit on the altar.").then(Desecrate { altar })
        }
        (Some(item), _) => {
            narrator.say(format!("You sit on the {}. It makes a poor seat.", narrator.bare_name(item)))
        }
        (_, Terrain::Fountain) => narrator.say("You sit on the fountain's rim, and the spray cools you."),
        (_, Terrain::StairsUp | Terrain::StairsDown) => narrator.say("You rest on the stairs for a moment."),
        _ => narrator.say("You sit on the cold floor for a moment."),
    }
}
