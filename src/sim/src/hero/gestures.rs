//! Chatting and sitting.

use gehennom_content::Occasion;
use gehennom_view::Aim;

use crate::gods::Desecrate;
use crate::journey::{Audience, Conduct, Consult};
use crate::monsters::Disposition;
use crate::prelude::*;
use crate::shops::{Donate, Keepers};
use crate::triggers::announce;
use crate::world::{Dungeon, SpringTrap};

pub(super) fn plugin(app: &mut App) {
    app.add_step(chat).add_step(sit);
}

step! { Chat { aim: Option<Aim> } }

fn chat(
    step: InRef<Chat>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Species, &Properties, &Disposition, Has<Asleep>)>,
    keepers: Keepers,
    dungeon: Res<Dungeon>,
) {
    let other = match agenda.aim(&*step, step.aim) {
        Some(Aim::Toward(dir)) => crowd.at(narrator.sight().eye() + dir),
        Some(_) => None,
        None => return,
    };
    let Some((monster, (species, properties, disposition, asleep))) =
        other.and_then(|monster| Some((monster, monsters.get(monster).ok()?)))
    else {
        return narrator.say("You talk to yourself, and learn nothing new.");
    };
    let is_heard = !asleep && !properties.is_helpless() && !narrator.sight().hero_has(Trait::Deaf);
    let temple = keepers.level.premises.iter().find(|premises| keepers.of(premises) == Some(monster));
    if is_heard && temple.is_some_and(|temple| keepers.of_temple(temple.post).is_some()) {
        agenda.then(Conduct::Atheist).then(Donate { priest: monster });
        return;
    } else if is_heard && dungeon.quest(&content).is_some_and(|quest| quest.leader == species.0) {
        agenda.spend_move().then(Audience { leader: monster, asked: true });
        return;
    } else if is_heard && content[species.0].counsel.is_some() && disposition.0 == Attitude::Peaceful {
        agenda.then(Consult { oracle: monster, wants_more: false });
        return;
    }
    let has_reply =
        is_heard && content[species.0].triggers.iter().any(|trigger| trigger.on == Occasion::Chat);
    if is_heard {
        announce(&mut agenda, &content, Occasion::Chat, monster, narrator.hero());
    }
    if has_reply {
        agenda.spend_move();
    }
    match content[species.0].chatter.as_ref().filter(|_| is_heard) {
        Some(chatter) => {
            narrator.notice(monster);
            narrator.recite(Tone::Plain, chatter, monster);
            agenda.spend_move();
        }
        None if has_reply => {}
        None if narrator.senses(monster) => narrator.say("You hear no answer."),
        None => narrator.say("You talk to yourself, and learn nothing new."),
    }
}

step! { Sit }

fn sit(
    _: InRef<Sit>,
    content: Res<Rulebook>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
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
        (_, Terrain::Throne) => {
            agenda.then(Befall::new(victim, &content.rules().throne, Cause::fate("sat on the wrong throne")));
            if rng.one_in(3) {
                level.set(at, Terrain::Floor);
                agenda.tell(Tone::Magic, "The throne has had enough of you, and is gone.");
            }
        }
        (_, Terrain::Pool | Terrain::Lava | Terrain::Air | Terrain::Cloud) => {
            narrator.say("There is nothing here to sit on.")
        }
        (Some(item), _) => {
            narrator.say(format!("You sit on the {}. It makes a poor seat.", narrator.bare_name(item)))
        }
        (_, Terrain::Fountain) => narrator.say("You sit on the fountain's rim, and the spray cools you."),
        (_, Terrain::StairsUp | Terrain::StairsDown) => narrator.say("You rest on the stairs for a moment."),
        _ => narrator.say("You sit on the cold floor for a moment."),
    }
}
