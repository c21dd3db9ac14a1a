//! The Wizard of Yendor's way of life: warping after what he wants, and to the stairs to heal.

use gehennom_view::Stairs;

use super::{Advance, Grab, Heading, Scheme};
use crate::hero::Interrupt;
use crate::prelude::*;
use crate::world::{Displace, Moorings, Relocate, Teleport};

/// He heals only with the hero further off than this.
const SAFE_SQUARED: i32 = 64;
const MOST_HEALED: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(covet).add_step(warp).add_step(teleport_to_stairs);
}

step! { Covet { advance: Advance } }

fn covet(
    step: InRef<Covet>,
    content: Res<Rulebook>,
    (level, crowd, sight): (Res<Level>, Res<Crowd>, Res<Sight>),
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    mut creatures: Query<(&Position, &Properties, &mut Health)>,
) {
    let (monster, hero) = (step.advance.monster, sight.eye());
    let form = creatures.get(monster).ok().and_then(|(_, own, _)| own.form);
    let wanted = form.and_then(|form| content[form].wants.as_ref()).unwrap_or(&content.rules().relics);
    let lacking = wanted.iter().filter(|&&relic| items.find(monster, |item| item.kind == relic).is_none());
    let quarry = { lacking }.find_map(|&relic| {
        let mut holders = [sight.hero()].into_iter().chain(crowd.roster().iter().copied());
        let holder = holders.find(|&holder| items.find(holder, |item| item.kind == relic).is_some());
        let lying =
            items.all_lying().filter(|(_, item)| item.kind == relic).min_by_key(|(lying, _)| lying.order);
        let held_at =
            holder.and_then(|holder| creatures.get(holder).ok()).map(|(position, ..)| (position.0, relic));
        held_at.or(lying.map(|(lying, _)| (lying.at, relic)))
    });
    let Ok((&Position(at), own, mut health)) = creatures.get_mut(monster) else { return };
    let go_to = |agenda: &mut Agenda, near: Pos| {
        let is_there = at == near || (at.steps_to(near) == 1 && crowd.at(near).is_some());
        if !is_there {
            agenda.then(Warp { monster, near });
        }
    };
    let mut advance = step.advance.clone();
    match quarry.filter(|_| 3 * health.hp >= health.max) {
        Some((near, relic)) => {
            go_to(&mut agenda, near);
            if let Some(item) = items.find_at(near, |item| item.kind == relic)
                && (at == near || crowd.at(near).is_none())
            {
                agenda.then(Grab { monster, item });
                return;
            }
        }
        None => {
            let is_hurt = health.hp < health.max;
            let is_inside = level.is_in_the_tower(at);
            let refuge = (is_hurt && !is_inside)
                .then(|| level.stairs(Stairs::Up).or(level.stairs(Stairs::Down)))
                .flatten();
            if is_hurt
                && health.hp <= health.max - MOST_HEALED
                && refuge.unwrap_or(at).distance_squared(hero) > SAFE_SQUARED
            {
                refuge.into_iter().for_each(|stairs| go_to(&mut agenda, stairs));
                return health.heal(rng.die(MOST_HEALED));
            } else if rng.one_in(if own.has(Trait::Fleeing) { 33 } else { 5 }) {
                go_to(&mut agenda, hero);
            } else if let Some(stairs) = refuge {
                go_to(&mut agenda, stairs);
                advance.heading = Some(Heading::Nowhere);
            } else if is_hurt && is_inside {
                agenda.then(Displace { who: monster });
                return;
            }
        }
    }
    agenda.then(Scheme { advance });
}

step! {
    /// Puts a monster on a square, or as near as there is room. No level prevents it.
    Warp(monster) { near: Pos }
}

fn warp(
    step: InRef<Warp>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Position, &Properties)>,
) {
    let (Ok((&Position(from), own)), Some(to)) =
        (monsters.get(step.monster), crowd.free_near(&level, &mut rng, step.near))
    else {
        return;
    };
    let (was_sensed, sight) = (narrator.senses(step.monster), narrator.sight());
    let (is_sensed, is_beside) =
        (sight.sense(to, own.traits, false).is_some(), to.steps_to(sight.eye()) == 1);
    if was_sensed {
        narrator.cue(Cue::Shimmer { at: from });
    }
    if was_sensed && !is_beside {
        let (name, is_refuge) = (narrator.name(step.monster), level.terrain(step.near) == Terrain::StairsUp);
        narrator.say(format!(
            "{name} {}.",
            if is_refuge { "is gone, towards the stairs up" } else { "winks away" }
        ));
    }
    agenda.then(Relocate { who: step.monster, to });
    if is_sensed {
        narrator.cue(Cue::Shimmer { at: to });
    }
    if is_sensed && is_beside {
        agenda.tell(Tone::Warning, "The air splits, and something steps out beside you!").then(Interrupt);
    }
}

step! { TeleportToStairs(monster) }

fn teleport_to_stairs(
    step: InRef<TeleportToStairs>,
    moorings: Moorings,
    level: Res<Level>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    positions: Query<&Position>,
) {
    let stairs = match positions.get(step.monster).is_ok_and(|position| level.is_in_the_tower(position.0)) {
        true => level.find(Terrain::LadderDown).or(level.find(Terrain::LadderUp)),
        false => level.stairs(Stairs::Up),
    };
    let is_free = |&stairs: &Pos| crowd.at(stairs).is_none() && step.monster != sight.hero();
    match stairs.filter(is_free).filter(|_| !moorings.hold()) {
        Some(near) => agenda.then(Warp { monster: step.monster, near }),
        None => agenda.then(Teleport { target: step.monster, forced: false }),
    };
}
