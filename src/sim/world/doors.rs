//! Opening, closing, unlocking and kicking.

use super::Tile;
use crate::content::{Attribute, Element};
use crate::sim::combat::{Harm, Provoke};
use crate::sim::hero::{muscle, plain_strength};
use crate::sim::prelude::*;
use crate::sim::senses::{Look, Noise};
use crate::view::Burden;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_door).add_observer(close_door).add_observer(pick_lock).add_observer(kick);
}

type TheHero<'w, 's> =
    Single<'w, 's, (Entity, &'static Position, &'static Properties, &'static Rank), With<Hero>>;

step! { OpenDoor { dir: Dir } }

fn open_door(
    on: On<OpenDoor>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
) {
    let (at, tile) = (hero.1.0 + on.dir, level.tile(hero.1.0 + on.dir));
    if tile.terrain != Terrain::ClosedDoor {
        return narrator.say("There is no closed door there.");
    }
    agenda.spend_move();
    if tile.locked {
        narrator.remember_locked(at, true);
        narrator.say("The door is locked. A kick or a lock pick might do.");
    } else if rng.below(20) < muscle(hero.2) {
        level.set(at, Terrain::OpenDoor);
        agenda.then(Look);
    } else {
        narrator.say("The door sticks.");
    }
}

step! { CloseDoor { dir: Dir } }

fn close_door(
    on: On<CloseDoor>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: TheHero,
) {
    let at = hero.1.0 + on.dir;
    if level.terrain(at) != Terrain::OpenDoor {
        agenda.tell(Tone::Plain, "There is no open door there.");
    } else if crowd.at(at).is_some() || !items.lying_at(at).is_empty() {
        agenda.tell(Tone::Plain, "Something blocks the door.");
    } else if rng.below(25) < muscle(hero.2) {
        level.set(at, Terrain::ClosedDoor);
        agenda.spend_move().then(Look);
    } else {
        agenda.spend_move().tell(Tone::Plain, "The door sticks.");
    }
}

step! {
    /// One try at a door's lock, either way.
    PickLock { dir: Dir }
}

fn pick_lock(
    on: On<PickLock>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
) {
    let (at, tile) = (hero.1.0 + on.dir, level.tile(hero.1.0 + on.dir));
    if tile.terrain != Terrain::ClosedDoor {
        return narrator.say("There is no closed door there.");
    }
    agenda.spend_move();
    let knack = if hero.2.has(Trait::Deft) { 30 } else { 0 };
    if rng.below(100) < 3 * hero.2.attribute(Attribute::Dexterity) + knack {
        level.set(at, Tile { locked: !tile.locked, ..tile });
        narrator.remember_locked(at, !tile.locked);
        narrator.say(if tile.locked { "The lock clicks open." } else { "The lock clicks shut." });
    } else {
        narrator.say("The lock does not give yet.");
    }
}

step! { Kick { dir: Dir } }

fn kick(
    on: On<Kick>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
) {
    let (hero, &Position(from), properties, rank) = *hero;
    let at = from + on.dir;
    if properties.burden >= Burden::Stressed {
        return narrator.say("You cannot kick under such a load.");
    }
    agenda.spend_move().then(Noise { at: from, reach_squared: 20 * rank.0 });
    narrator.cue(Cue::Swung { from, at });
    let element = Element::Physical;
    if let Some(target) = crowd.at(at) {
        let name = narrator.name(target);
        narrator.say(format!("You kick {name}."));
        let amount = rng.die(muscle(properties) / 5);
        agenda.then(Provoke { target }).then(Harm {
            target,
            amount,
            element,
            cause: Cause { by: hero, ..Cause::fate("kicked") },
        });
    } else if level.terrain(at) == Terrain::ClosedDoor {
        if rng.below(35) >= muscle(properties) {
            return narrator.say("The door booms, and holds.");
        }
        let splinters = plain_strength(properties.attributes) > 18 && rng.one_in(5);
        level.set(at, if splinters { Terrain::Doorway } else { Terrain::BrokenDoor });
        narrator.say(if splinters { "The door flies to splinters!" } else { "The door bursts open!" });
        agenda.then(Look);
    } else if level.terrain(at).is_solid() {
        narrator.say_in(Tone::Warning, "The stone wins.");
        let sides = if properties.attribute(Attribute::Constitution) > 15 { 3 } else { 5 };
        agenda.then(Harm {
            target: hero,
            amount: rng.die(sides),
            element,
            cause: Cause::fate("picked a fight with a wall"),
        });
    } else {
        narrator.say("Your foot meets only air.");
    }
}
