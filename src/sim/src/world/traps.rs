//! Stepping on a trap. What each does is in its entry.

use gehennom_content::{LevelTrait, Trap};

use super::TrapSite;
use crate::monsters::Mind;
use crate::prelude::*;

const ESCAPE_KNOWN_ONE_IN: i32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_step(spring_trap).add_step(lay_trap).add_step(hide_trap).add_step(remove_trap);
}

step! { SpringTrap(victim) }

fn spring_trap(
    step: InRef<SpringTrap>,
    content: Res<Rulebook>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut creatures: Query<(&Position, &Properties, &Rank, Option<&mut Mind>)>,
) {
    let Ok((&Position(at), properties, rank, mind)) = creatures.get_mut(step.victim) else { return };
    let Some(index) = level.traps.iter().position(|trap| trap.at == at) else { return };
    let (site, is_hero) = (level.traps[index], mind.is_none());
    let trap = &content[site.kind];
    let is_puzzle = level.is(LevelTrait::Puzzle);
    if trap.underfoot && properties.is_airborne() && !is_puzzle {
        return;
    }
    if is_hero && site.known && !trap.inescapable && !is_puzzle && rng.one_in(ESCAPE_KNOWN_ONE_IN) {
        return narrator.say(format!("You edge safely past the {}.", trap.name));
    }
    let witnessed = is_hero || narrator.sight().sees(at);
    if site.known && rng.chance(trap.runs_out) {
        level.traps.remove(index);
        if witnessed {
            narrator.say(format!("The {} is spent.", trap.name));
        }
        return;
    }
    // A monster gives away only a trap that can harm it.
    level.traps[index].known |= is_hero || (witnessed && !trap.inescapable);
    if is_hero {
        // Noted now, since the trap may carry the hero off before the map is next drawn.
        narrator.remember_trap(&level.traps[index]);
    }
    if let Some(mut mind) = mind {
        mind.learn_of(site.kind);
    }
    agenda.then(Befall::new(
        step.victim,
        &trap.effects,
        Cause::new(Entity::PLACEHOLDER, Agent::Trap(site.kind), rank.0),
    ));
}

step! { LayTrap { at: Pos, kind: Id<Trap> } }

fn lay_trap(step: InRef<LayTrap>, mut level: ResMut<Level>, mut narrator: Narrator) {
    let trap = TrapSite { at: step.at, kind: step.kind, known: true };
    if place(&mut level, trap) {
        narrator.remember_trap(&trap);
    }
}

step! { HideTrap { at: Pos, kind: Id<Trap> } }

fn hide_trap(step: InRef<HideTrap>, mut level: ResMut<Level>) {
    place(&mut level, TrapSite { at: step.at, kind: step.kind, known: false });
}

fn place(level: &mut Level, trap: TrapSite) -> bool {
    let fits = level.is_plain(trap.at) && level.terrain(trap.at) != Terrain::Air;
    level.traps.extend(fits.then_some(trap));
    fits
}

step! { RemoveTrap { at: Pos } }

fn remove_trap(step: InRef<RemoveTrap>, mut level: ResMut<Level>) {
    level.remove_trap(step.at);
}
