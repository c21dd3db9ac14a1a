//! Boulders: dropped from above, and pushed.

use super::Relocate;
use crate::content::{Attribute, Element};
use crate::sim::combat::{Harm, Provoke};
use crate::sim::hero::Exercise;
use crate::sim::prelude::*;
use crate::sim::senses::Look;

/// With no more than this, the hero can squeeze onto a boulder's square.
const LIGHTEST_LOAD: i32 = 150;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(drop_boulders).add_observer(push_boulder);
}

step! { DropBoulders { at: Pos, overhead: bool, cause: Cause } }

fn drop_boulders(
    on: On<DropBoulders>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<&Properties>,
) {
    for at in on.at.block(1).filter(|&at| (at == on.at) == on.overhead) {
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
                .then(Harm { target, amount, element: Element::Physical, cause: on.cause.clone() })
                .then(Provoke { target });
        }
    }
    agenda.then(Look);
}

step! { PushBoulder { dir: Dir } }

fn push_boulder(
    on: On<PushBoulder>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (who, &Position(from), properties) = *hero;
    let (to, beyond) = (from + on.dir, from + on.dir + on.dir);
    let is_stairs = level.terrain(beyond).is_stairs();
    if !level.is_open(beyond)
        || is_stairs
        || level.door_bars(to, on.dir)
        || crowd.at(beyond).is_some()
        || !properties.reaches_floor()
    {
        return match properties.load <= LIGHTEST_LOAD {
            true => {
                _ = agenda
                    .spend_move()
                    .tell(Tone::Plain, "You squeeze in beside the boulder.")
                    .then(Relocate { who, to })
            }
            false => narrator
                .say("The boulder will not budge. With next to nothing in your pack you could squeeze past."),
        };
    }
    let hollow = level
        .trap_at(beyond)
        .filter(|trap| [content.rules().pit, content.rules().hole].contains(&trap.kind))
        .copied();
    level.set_boulder(to, false);
    let sinks = level.terrain(beyond) == Terrain::Pool;
    level.set_boulder(beyond, hollow.is_none() && !sinks);
    level.traps.retain(|trap| Some(*trap) != hollow);
    match hollow {
        Some(trap) => {
            narrator.say(format!("The boulder drops into the {}, and fills it.", content[trap.kind].name))
        }
        None if sinks => {
            level.set(beyond, Terrain::Floor);
            narrator.say("The boulder rolls into the water, and fills it.")
        }
        None => narrator.say("You heave the boulder along."),
    }
    agenda.spend_move().then(Exercise::of(Attribute::Strength)).then(Relocate { who, to });
}
