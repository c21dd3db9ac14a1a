//! Picking and forcing locks.

use gehennom_content::{Attribute, ItemTrait, Slot};
use gehennom_view::Aim;

use super::{Break, Consume, MoveItem, OUT_OF_REACH, Whither};
use crate::hero::{Exercise, Toil};
use crate::prelude::*;
use crate::senses::Noise;
use crate::world::Tile;

const MOST_TRIES: u8 = 50;
const GIVES_UP: &str = "The lock has beaten you, for now.";

pub(super) fn plugin(app: &mut App) {
    app.add_step(pick_lock).add_step(force_lock);
}

type TheHero<'w, 's> = Single<'w, 's, (Entity, &'static Position, &'static Properties), With<Hero>>;

step! {
/// One move's try at the lock of a door that way, or of a box underfoot.
PickLock(pick) { aim: Aim, tries: u8 }
}

fn pick_lock(
    step: InRef<PickLock>,
    content: Res<Rulebook>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: TheHero,
) {
    let (_, &Position(from), properties) = *hero;
    let Some((pick, is_cursed)) =
        items.get(step.pick).and_then(|item| Some((content[item.kind].lockpick?, item.is_cursed())))
    else {
        return;
    };
    let (at, chest) = match step.aim {
        Aim::Toward(dir) => (from + dir, None),
        _ => (
            from,
            items
                .find_at(from, |item| content[item.kind].is(ItemTrait::Lockable))
                .filter(|_| properties.reaches_floor()),
        ),
    };
    let locked = match chest.and_then(|chest| items.get(chest)) {
        Some(chest) => chest.state.locked,
        None if at != from && level.terrain(at) == Terrain::ClosedDoor => level.tile(at).locked,
        None => return narrator.say("There is no lock there."),
    };
    if pick.only_opens && !locked {
        return narrator.say("It is not locked, and that cannot lock it.");
    }
    let deftness = if properties.has(Trait::Deft) { pick.deft } else { 0 };
    let chance = i32::from(pick.base)
        + i32::from(deftness)
        + i32::from(pick.per_dexterity) * properties.attribute(Attribute::Dexterity);
    agenda.spend_move();
    if rng.below(100) >= chance >> i32::from(is_cursed) {
        return if step.tries < MOST_TRIES {
            _ = agenda.then(Toil { next: PickLock { tries: step.tries + 1, ..*step }.into() })
        } else {
            narrator.say(GIVES_UP)
        };
    }
    if let Some(chest) = chest {
        items.update(chest, |chest| chest.state.locked = !locked);
    } else {
        let tile = level.tile(at);
        level.set(at, Tile { locked: !locked, ..tile });
        narrator.remember_locked(at, !locked);
    }
    narrator.say(if locked { "The lock clicks open." } else { "The lock clicks shut." });
    agenda.then(Exercise::of(Attribute::Dexterity));
}

step! {
/// One move's try at a box underfoot: a blade prises, and may snap; anything else smashes, and may wreck it.
ForceLock { tries: u8 }
}

fn force_lock(
    step: InRef<ForceLock>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    hero: TheHero,
) {
    let (who, &Position(at), properties) = *hero;
    let Some(chest) = items.find_at(at, |item| item.state.locked) else {
        return narrator.say("There is no locked box here.");
    };
    let Some((tool, &held, weapon)) = items
        .in_slot(who, Slot::Hand)
        .and_then(|(tool, held)| Some((tool, held, content[held.kind].weapon.as_ref()?)))
    else {
        return narrator.say("You need a weapon in hand for that.");
    };
    if !properties.reaches_floor() {
        return narrator.say(OUT_OF_REACH);
    }
    let prises = content[held.kind].is(ItemTrait::Edged);
    agenda.spend_move();
    if !prises {
        agenda.then(Noise { at, reach_squared: 100 });
    }
    if prises
        && !held.is_cursed()
        && !content[held.kind].is_precious()
        && rng.below(1000 - held.enchantment) > 992 - 10 * held.erosion()
    {
        narrator.say_in(Tone::Danger, format!("{} snaps!", narrator.the(&held)));
        agenda.then(Consume { item: tool });
    } else if rng.below(100) >= 2 * weapon.large.most() {
        if step.tries < MOST_TRIES {
            agenda.then(Toil { next: ForceLock { tries: step.tries + 1 }.into() });
        } else {
            narrator.say(GIVES_UP);
        }
    } else if prises || !rng.one_in(3) {
        items.update(chest, |chest| chest.state.locked = false);
        narrator.say_in(Tone::Good, "The lock gives way.");
    } else {
        narrator.say_in(Tone::Warning, "The lock holds, but the box does not.");
        for (item, inner) in items.held_by(chest) {
            if content[inner.kind].is_fragile() {
                agenda.then(Break { item, at });
            }
            agenda.then(MoveItem::quietly(item, Whither::Floor(at)));
        }
        agenda.then(Consume { item: chest });
    }
}
