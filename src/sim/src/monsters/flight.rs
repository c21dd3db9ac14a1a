//! A badly hurt monster taking the stairs.

use gehennom_view::Stairs;

use crate::Plan;
use crate::prelude::*;
use crate::world::{Dungeon, Migrate, MonsterClimbs, Place};

/// It takes fright only if it believes the hero to be within this.
const ALARM_SQUARED: i32 = 25;

pub(super) fn plugin(app: &mut App) {
    app.add_step(flee_by_stairs);
}

/// Whether it is hurt enough, and the hero near enough, for it to look for a way out.
pub fn is_desperate(health: Health, distance_squared: i32, hero_level: i32) -> bool {
    let share = match hero_level {
        ..10 => 5,
        10..14 => 4,
        _ => 3,
    };
    distance_squared <= ALARM_SQUARED
        && health.hp < health.max
        && (health.hp < 10 || health.hp * share < health.max)
}

/// Where the stairs on that square lead. Nothing leaves the dungeon, nor takes the Amulet past the game's goal.
pub fn way_out(
    content: &Content,
    plan: &Plan,
    dungeon: &Dungeon,
    level: &Level,
    at: Pos,
    has_amulet: bool,
) -> Option<(Stairs, Place)> {
    let is_goal = || dungeon.is_goal(&content[plan.scenario], level.place);
    let stairs = level
        .terrain(at)
        .leads()
        .filter(|&stairs| !(level.temporary || (stairs == Stairs::Up && has_amulet && is_goal())))?;
    Some((stairs, dungeon.leads(level, at, stairs)?))
}

step! { FleeByStairs(monster) { stairs: Stairs, to: Place } }

fn flee_by_stairs(step: InRef<FleeByStairs>, mut agenda: ResMut<Agenda>, mut narrator: Narrator) {
    if step.stairs == Stairs::Up {
        agenda.then(MonsterClimbs { who: step.monster, to: step.to });
        return;
    }
    if narrator.senses(step.monster) {
        let name = narrator.name(step.monster);
        narrator.say_in(Tone::Warning, format!("{name} bolts down the stairs!"));
    }
    agenda.then(Migrate { who: step.monster, to: step.to, by: Some(Stairs::Up) });
}
