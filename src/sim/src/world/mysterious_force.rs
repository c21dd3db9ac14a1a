//! The mysterious force, which throws the Amulet's bearer back down.

use gehennom_content::LevelTrait;
use gehennom_view::Stairs;

use super::{ChangeLevel, Displace, Dungeon, Landing, Migrate, Place};
use crate::Plan;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Weakness>("force_weakness")
        .saved_resource::<HasStruck>("force_has_struck")
        .add_step(climb)
        .add_step(monster_climbs);
}

#[derive(Resource, Default, Serialize, Deserialize)]
struct HasStruck(bool);

/// How far a force that `weakens` has done so.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Weakness(u16);

step! {
    /// The hero is on the way up to `to`, by stairs or through the ceiling.
    Climb { to: Place, landing: Landing }
}

fn climb(
    step: InRef<Climb>,
    (mut weakness, mut has_struck): (ResMut<Weakness>, ResMut<HasStruck>),
    plan: Res<Plan>,
    content: Res<Rulebook>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let (force, from, (who, hero)) = (&content.rules().force, level.place, *hero);
    let at_risk = is_haunted(&level, &dungeon, step.to, force.exempt_deepest) && items.has_amulet(who);
    let (times, out_of) = (force.chance.times(), force.chance.out_of());
    let is_sure = content[plan.scenario].sure_first_strike && !has_struck.0 && times > 0;
    if !at_risk
        || (!is_sure && rng.below(out_of.saturating_add(times.saturating_mul(weakness.0.into()))) >= times)
    {
        agenda.then(ChangeLevel::with_followers(step.to, step.landing));
        return;
    }
    let rolled = roll_drop(force.limits.of(hero.alignment).into(), |low, high| rng.between(low, high));
    let (to, is_inside) =
        (dungeon.down_within_branch(from, rolled), level.is_in_the_tower(narrator.sight().eye()));
    // A drop that would miss the tower is not shortened.
    let to = if is_inside && !dungeon.traits(&content, to).contains(LevelTrait::Tower) { from } else { to };
    has_struck.0 = true;
    if force.weakens {
        weakness.0 = weakness.0.saturating_add(rng.between(0, to.level - from.level + 1) as u16);
    }
    narrator.say_in(Tone::Magic, &*force.message);
    narrator.cue(Cue::Force { from_depth: dungeon.depth(from), drop: to.level - from.level });
    if to == from {
        // Not a teleport: it works where teleporting does not.
        agenda.then(Displace { who });
    } else {
        agenda.then(ChangeLevel::with_followers(
            to,
            if is_inside { Landing::Inside } else { Landing::Anywhere },
        ));
    }
}

/// Whether the force watches the climb from this level to `to`.
fn is_haunted(level: &Level, dungeon: &Dungeon, to: Place, exempt_deepest: u8) -> bool {
    let levels_below = dungeon.levels_in(level.place.branch) - level.place.level;
    level.is(LevelTrait::MysteriousForce)
        && to.branch == level.place.branch
        && levels_below >= exempt_deepest.into()
}

step! {
    /// A monster is fleeing up the stairs to `to`.
    MonsterClimbs(who) { to: Place }
}

fn monster_climbs(
    step: InRef<MonsterClimbs>,
    content: Res<Rulebook>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    positions: Query<&Position>,
) {
    let (force, who, is_sensed) = (&content.rules().force.on_monsters, step.who, narrator.senses(step.who));
    let is_on_a_ladder = positions.get(who).is_ok_and(|position| level.terrain(position.0).is_ladder());
    let at_risk = is_haunted(&level, &dungeon, step.to, force.exempt_deepest.max(1))
        && items.has_amulet(who)
        && !is_on_a_ladder;
    if at_risk && rng.chance(force.chance) {
        if is_sensed {
            narrator.recite(Tone::Magic, &force.message, who);
            positions.get(who).into_iter().for_each(|position| narrator.cue(Cue::Shimmer { at: position.0 }));
        }
        let (to, by) =
            (dungeon.down_within_branch(level.place, 1), force.lands_by_stairs.then_some(Stairs::Up));
        agenda.then(Migrate { who, to, by });
        return;
    }
    if is_sensed {
        let name = narrator.name(who);
        narrator.say_in(
            Tone::Warning,
            format!("{name} bolts up the {}!", if is_on_a_ladder { "ladder" } else { "stairs" }),
        );
    }
    agenda.then(Migrate { who, to: step.to, by: Some(Stairs::Down) });
}

/// Two rolls, so that small drops are the likeliest.
pub fn roll_drop(limit: i32, mut between: impl FnMut(i32, i32) -> i32) -> i32 {
    match between(0, limit) {
        0 => 0,
        first => between(1, first),
    }
}
