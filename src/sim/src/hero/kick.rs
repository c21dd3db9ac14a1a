//! Kicking monsters, things, doors and walls.

use gehennom_content::{Attribute, BodyPart, Element, ItemTrait, Slot};
use gehennom_view::Burden;

use super::{Exercise, muscle, plain_strength};
use crate::combat::{Contact, Harm, Provoke, Retaliate};
use crate::creature::{SetTimer, Timer};
use crate::gods::Desecrate;
use crate::items::{Break, MoveItem, Whither};
use crate::prelude::*;
use crate::senses::{Look, Noise};
use crate::world::Scuff;

pub(super) fn plugin(app: &mut App) {
    app.add_step(kick).add_step(kick_monster).add_step(kick_pile);
}

type TheHero<'w, 's> =
    Single<'w, 's, (Entity, &'static Position, &'static Properties, &'static Rank), With<Hero>>;

step! { Kick { dir: Dir } }

fn kick(
    step: InRef<Kick>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: TheHero,
) {
    let (hero, &Position(from), properties, rank) = *hero;
    let at = from + narrator.sight().gullet().unwrap_or(step.dir);
    let terrain = level.terrain(at);
    if properties.burden >= Burden::Stressed {
        return narrator.say("You cannot kick under such a load.");
    }
    if properties.has(Trait::Lame) {
        return narrator.say(format!("Your {} is too sore to kick with.", narrator.part(BodyPart::Leg)));
    }
    agenda
        .spend_move()
        .then(Noise { at: from, reach_squared: 20 * rank.0 })
        .then(Scuff { at: from, letters: 2 });
    narrator.cue(Cue::Swung { from, at });
    let is_martial = properties.has(Trait::MartialKicks);
    if let Some(target) = crowd.at(at) {
        agenda.then(KickMonster { target });
    } else if level.tile(at).secret.is_some() && rng.below(30) < muscle(properties) {
        level.uncover(at);
        narrator.say_in(Tone::Good, "Your kick uncovers a secret way!");
        agenda.then(Look);
    } else if terrain == Terrain::ClosedDoor {
        agenda.then(Exercise::of(Attribute::Strength));
        if !is_martial && rng.lucky(35, properties.luck) >= muscle(properties) {
            return narrator.say("The door booms, and holds.");
        }
        let splinters = plain_strength(properties.attributes) > 18 && rng.one_in(5);
        level.set(at, if splinters { Terrain::Doorway } else { Terrain::BrokenDoor });
        narrator.say(if splinters { "The door flies to splinters!" } else { "The door bursts open!" });
        agenda.then(Look);
    } else if let (Some(&top), true) = (items.lying_at(at).first(), level.is_open(at)) {
        agenda.then(KickPile { top, dir: step.dir });
    } else if let Terrain::Altar(altar) = terrain {
        agenda.tell(Tone::Plain, "You kick the altar.").then(Desecrate { altar });
    } else if !level.is_open(at) || matches!(terrain, Terrain::Fountain | Terrain::Throne) {
        narrator.say_in(Tone::Warning, "The stone wins.");
        let sides = if properties.attribute(Attribute::Constitution) > 15 { 3 } else { 5 };
        let cause = Cause::fate("picked a fight with a wall");
        agenda
            .then(Harm { target: hero, amount: rng.die(sides), element: Element::Physical, cause })
            .then(Exercise::abuse(Attribute::Dexterity));
        if rng.one_in(3) {
            agenda.then(SetTimer {
                target: hero,
                condition: content.rules().conditions.lame,
                timer: Timer::Extend(5 + rng.die(5)),
            });
        }
    } else {
        narrator.say(format!("Your {} meets only air.", narrator.part(BodyPart::Foot)));
    }
}

step! { KickMonster(target) }

fn kick_monster(
    step: InRef<KickMonster>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: TheHero,
) {
    let (target, (attacker, _, properties, _)) = (step.target, *hero);
    let name = narrator.name(target);
    narrator.notice(target);
    narrator.say(format!("You kick {name}."));
    let boots = items.in_slot(attacker, Slot::Boots).map_or(0, |(_, boots)| boots.enchantment);
    let mut amount = rng.die(muscle(properties) / 5) + boots + properties.damage;
    if properties.has(Trait::MartialKicks) {
        amount += rng.die(5) + rng.below(properties.attribute(Attribute::Dexterity) / 2 + 1);
    }
    let cause = Cause { by: attacker, ..Cause::fate("kicked") };
    let with = items.in_slot(attacker, Slot::Boots).map_or(Entity::PLACEHOLDER, |(boots, _)| boots);
    agenda.then(Contact { defender: target, attacker, with });
    agenda.then(Harm { target, amount, element: Element::Physical, cause }).then(Provoke { target });
    agenda.then(Retaliate { defender: target, attacker, hit: true });
}

step! { KickPile(top) { dir: Dir } }

fn kick_pile(
    step: InRef<KickPile>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: TheHero,
) {
    let (Some(&item), (_, &Position(from), properties, _)) = (items.get(step.top), *hero) else { return };
    let (kind, noun, start) = (&content[item.kind], narrator.bare_name(&item), from + step.dir);
    let range = plain_strength(properties.attributes) / 2
        - (item.weight(&content) + items.weight_inside(step.top)) / 40;
    let path = std::iter::successors(Some(start + step.dir), |&at| Some(at + step.dir))
        .take((range - 1).max(0) as usize);
    let end = path.take_while(|&at| level.is_open(at) && crowd.at(at).is_none()).last();
    if kind.is(ItemTrait::Lockable)
        && item.state.locked
        && rng.one_in(if properties.has(Trait::MartialKicks) { 2 } else { 5 })
    {
        items.update(step.top, |item| item.state.locked = false);
        narrator.say_in(Tone::Good, format!("The lock of the {noun} gives way!"));
    } else if kind.is_fragile() {
        agenda.then(Break { item: step.top, at: start });
    } else if let Some(to) = end.filter(|_| !kind.is(ItemTrait::Lockable)) {
        let look = narrator.item_look(&item);
        narrator.cue(Cue::Missile { from: start, to, look });
        narrator.say(format!("You send the {noun} skidding."));
        agenda.then(MoveItem::quietly(step.top, Whither::Floor(to)));
    } else {
        narrator.say(format!("You kick the {noun}, to no purpose."));
    }
}
