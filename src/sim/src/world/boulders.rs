//! Boulders: dropped from above, pushed, and rolled by traps.

use gehennom_content::{Attribute, Effect, Effects, Element, LevelTrait};

use super::Relocate;
use crate::combat::{Harm, Provoke};
use crate::gods::ChangeLuck;
use crate::hero::Exercise;
use crate::prelude::*;
use crate::senses::Look;

/// With no more than this, the hero can squeeze onto a boulder's square.
const LIGHTEST_LOAD: i32 = 150;

const FURTHEST_ROLL: i32 = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_step(drop_boulders).add_step(push_boulder).add_step(roll_boulder).add_step(cheat);
}

step! { DropBoulders { at: Pos, overhead: bool, cause: Cause } }

fn drop_boulders(
    step: InRef<DropBoulders>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<&Properties>,
) {
    for at in step.at.block(1).filter(|&at| (at == step.at) == step.overhead) {
        if !level.terrain(at).is_walkable() {
            continue;
        }
        let is_stairs = level.terrain(at).is_stairs();
        level.set_boulder(at, !is_stairs);
        if let Some((target, properties)) =
            crowd.at(at).and_then(|target| Some((target, creatures.get(target).ok()?)))
        {
            let amount = rng.die(20).min(if properties.has(Trait::Helmeted) { 2 } else { 20 });
            agenda
                .then(Harm { target, amount, element: Element::Physical, cause: step.cause.clone() })
                .then(Provoke { target });
        }
    }
    agenda.then(Look).then(Cheat);
}

step! { PushBoulder { dir: Dir } }

fn push_boulder(
    step: InRef<PushBoulder>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (who, &Position(from), properties) = *hero;
    let (to, beyond) = (from + step.dir, from + step.dir + step.dir);
    let is_stairs = level.terrain(beyond).is_stairs();
    if level.is(LevelTrait::Puzzle) && step.dir.is_diagonal() {
        return narrator.say("Boulders here roll only in straight lines.");
    } else if !level.is_open(beyond)
        || is_stairs
        || level.door_bars(to, step.dir)
        || crowd.at(beyond).is_some()
        || !properties.reaches_floor()
    {
        return match properties.load <= LIGHTEST_LOAD {
            true => {
                _ = agenda
                    .spend_move()
                    .tell(Tone::Plain, "You squeeze in beside the boulder.")
                    .then(Cheat)
                    .then(Relocate { who, to })
            }
            false => narrator
                .say("The boulder will not budge. With next to nothing in your pack you could squeeze past."),
        };
    }
    let hollow = level
        .trap_at(beyond)
        .filter(|trap| {
            trap.kind == content.rules().pit
                || content.involves(&content[trap.kind].effects, |effect| *effect == Effect::Fall)
        })
        .copied();
    level.set_boulder(to, false);
    let sinks = level.terrain(beyond).is_liquid();
    level.set_boulder(beyond, hollow.is_none() && !sinks);
    level.traps.retain(|trap| Some(*trap) != hollow);
    match hollow {
        Some(trap) => {
            narrator.say(format!("The boulder drops into the {}, and fills it.", content[trap.kind].name))
        }
        None if sinks => {
            let liquid = if level.terrain(beyond) == Terrain::Lava { "lava" } else { "water" };
            level.set(beyond, Terrain::Floor);
            narrator.say(format!("The boulder rolls into the {liquid}, and fills it."))
        }
        None => narrator.say("You heave the boulder along."),
    }
    agenda.spend_move().then(Exercise::of(Attribute::Strength)).then(Relocate { who, to });
}

step! {
    /// The hero has got round a boulder by other means than pushing it.
    Cheat
}

fn cheat(_: InRef<Cheat>, level: Res<Level>, mut agenda: ResMut<Agenda>) {
    if level.is(LevelTrait::Puzzle) && !level.traps.is_empty() {
        agenda.tell(Tone::Warning, "That was not in the spirit of the place, and your luck knows it.");
        agenda.then(ChangeLuck { amount: -1 });
    }
}

step! { RollBoulder(target) { at: Pos, hit: Effects, otherwise: Effects, cause: Cause } }

fn roll_boulder(
    step: InRef<RollBoulder>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
) {
    let ray = |from: Pos, dir: Dir| std::iter::successors(Some(from + dir), move |&pos| Some(pos + dir));
    let boulder = Dir::ALL.into_iter().find_map(|dir| {
        let first = ray(step.at, dir).take(FURTHEST_ROLL as usize).find(|&pos| !level.is_open(pos))?;
        level.has_boulder(first).then_some((first, dir.opposite()))
    });
    let Some((start, dir)) = boulder else {
        agenda.then(Befall::new(step.target, &step.otherwise, step.cause.clone()));
        return;
    };
    let path =
        ray(start, dir).take(2 * start.steps_to(step.at) as usize).take_while(|&pos| level.is_dry(pos));
    let path: Vec<_> = path.collect();
    for target in path.iter().filter_map(|&pos| crowd.at(pos)) {
        agenda.then(Befall::new(target, &step.hit, step.cause.clone()));
    }
    let end = path.into_iter().rfind(|&pos| level.is_plain(pos) && crowd.at(pos).is_none()).unwrap_or(start);
    level.set_boulder(start, false);
    level.set_boulder(end, true);
    agenda.then(Look);
}
