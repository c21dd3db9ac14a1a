//! One move of one monster.

use super::belief::{self, Believer};
use super::stepping::{Heading, Walker};
use super::waking::NOTICE_SQUARED;
use super::{Disposition, Menace, Mind, PetAttack, Stir, pet};
use crate::content::AttackKind;
use crate::sim::combat::Breathe;
use crate::sim::creature::{HeldBy, ShiftShape, Struggle, Stuck};
use crate::sim::hero::Footprints;
use crate::sim::prelude::*;
use crate::sim::senses::Look;
use crate::sim::world::{SpringTrap, Teleport};

const BREATH_REACH: i32 = 8;
const CONFLICT_SQUARED: i32 = 64;
const CONFLICT_POWER: i32 = 5;
/// Within this, and in line of sight, a monster heads for the hero rather than along the trail.
const PLAIN_VIEW_SQUARED: i32 = 36;
/// How far a blind hero hears footsteps.
const EARSHOT_SQUARED: i32 = 25;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(monster_act).add_observer(monster_opens_door).add_observer(footfall);
}

step! { MonsterAct(monster) }

fn monster_act(
    on: On<MonsterAct>,
    content: Res<Rulebook>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut crowd: ResMut<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut monsters: Query<(
        &Species,
        &Properties,
        &Disposition,
        &mut Position,
        &mut Mind,
        Has<Asleep>,
        Has<Stuck>,
    )>,
    fighters: pet::Fighters,
    heroes: Query<(&Footprints, Option<&HeldBy>)>,
) {
    let (monster, hero) = (on.monster, sight.hero());
    let Ok((species, own, &Disposition(attitude), mut position, mut mind, asleep, stuck)) =
        monsters.get_mut(monster)
    else {
        return;
    };
    let (at, rng) = (position.0, &mut *rng);
    if own.is_helpless() {
        return;
    }
    if asleep {
        if sight.in_line(at) && at.distance_squared(sight.eye()) <= NOTICE_SQUARED {
            agenda.then(Stir { sleeper: monster });
        }
        return;
    }
    if own.has(Trait::Fleeing) && own.has(Trait::Teleportitis) && rng.one_in(40) {
        agenda.then(Teleport { target: monster, forced: false });
        return;
    }
    let Ok((footprints, held_by)) = heroes.get(hero) else { return };
    let holds_hero = at.steps_to(sight.eye()) == 1 && held_by.is_some_and(|holder| holder.0 == monster);
    if own.has(Trait::Shapeshifter) {
        agenda.then(ShiftShape { monster });
    }
    let quarrels = sight.hero_has(Trait::Conflict)
        && sight.in_line(at)
        && at.distance_squared(sight.eye()) <= CONFLICT_SQUARED
        && !rng.resists(content[species.0].magic_resistance, content[species.0].level.into(), CONFLICT_POWER);
    if quarrels
        && let Some(target) = at.neighbours().filter_map(|pos| crowd.at(pos)).find(|&other| other != hero)
    {
        agenda.then(PetAttack { pet: monster, target });
        return;
    }
    let (tame, hostile) =
        (attitude == Attitude::Tame && !quarrels, attitude == Attitude::Hostile || quarrels);
    let believer = Believer { at, traits: own.traits, former: mind.belief, intimate: tame || holds_hero };
    let belief = belief::renew(&believer, &content.rules().belief, &level, &sight, rng);
    mind.belief = Some(belief);

    let in_reach =
        at.steps_to(belief) <= 1 && !(own.has(Trait::NoDiagonals) && at.distance_squared(belief) == 2);
    if tame {
        let beside = at.neighbours().filter_map(|pos| crowd.at(pos));
        if let Some(target) = pet::prey(&content, monster, beside, &fighters) {
            agenda.then(PetAttack { pet: monster, target });
            return;
        }
    } else if hostile
        && !in_reach
        && sight.in_line(at)
        && at.steps_to(belief) <= BREATH_REACH
        && mind.winded == 0
        && !own.has(Trait::Cancelled)
        && !sight.hero_has(Trait::Invulnerable)
        && content[species.0].attacks.iter().any(|attack| attack.kind == AttackKind::Breath)
        && let Some(dir) = at.line_to(belief)
        && !rng.one_in(3)
    {
        mind.winded = if rng.one_in(3) { rng.between(10, 29) } else { 0 };
        agenda.then(Breathe { breather: monster, dir });
        return;
    }

    if !holds_hero && (!in_reach || !hostile || is_restless(own, rng)) {
        let heading = match tame {
            true => pet::heading(at, own, &sight, footprints),
            false => heading(at, own, hostile, belief, &sight, footprints, rng),
        };
        let walker = Walker {
            at,
            traits: own.traits,
            mind: &mind,
            tame,
            quarry: (hostile && in_reach).then_some(belief),
        };
        match walker.choose(heading, &level, &crowd, rng).filter(|&to| walker.quarry != Some(to)) {
            Some(_) if stuck => {
                agenda.then(Struggle { who: monster });
                return;
            }
            Some(to) if level.terrain(to) == Terrain::ClosedDoor && !own.has(Trait::Amorphous) => {
                agenda.then(MonsterOpensDoor { at: to });
                return;
            }
            Some(to) => {
                mind.came_from = [at, mind.came_from[0], mind.came_from[1]];
                crowd.shift(monster, &mut position, to);
                if sight.hero_has(Trait::Blind)
                    && !own.has(Trait::Flies)
                    && to.distance_squared(sight.eye()) <= EARSHOT_SQUARED
                {
                    agenda.then(Footfall { at: to });
                }
                if level.trap_at(to).is_some() {
                    agenda.then(SpringTrap { victim: monster });
                }
                return;
            }
            None => {}
        }
    }
    if hostile && in_reach {
        agenda.then(Menace { monster, at: belief });
    }
}

/// Whether a monster that could attack considers stepping instead. It may still step at its foe.
fn is_restless(own: &Properties, rng: &mut Rng) -> bool {
    own.has_any(Trait::Fleeing | Trait::Confused | Trait::Stunned)
        || (own.has(Trait::Invisible) && rng.one_in(3))
        || (own.has(Trait::Wanders) && rng.one_in(4))
        || (own.has(Trait::Blind) && rng.one_in(4))
}

fn heading(
    at: Pos,
    own: &Properties,
    hostile: bool,
    belief: Pos,
    sight: &Sight,
    footprints: &Footprints,
    rng: &mut Rng,
) -> Heading {
    let in_plain_view = sight.in_line(at) && at.distance_squared(belief) <= PLAIN_VIEW_SQUARED;
    let lost_sight = in_plain_view && sight.hero_has(Trait::Invisible) && !own.has(Trait::SeesInvisible);
    let astray = match own.has(Trait::Erratic) {
        true => rng.one_in(3),
        false => lost_sight && !rng.one_in(11),
    };
    if astray || !hostile || own.has_any(Trait::Confused | Trait::Stunned | Trait::Blind) {
        Heading::Astray
    } else if own.has(Trait::Fleeing) {
        Heading::AwayFrom(belief)
    } else if in_plain_view || own.has(Trait::Eyeless) {
        Heading::Toward(belief)
    } else {
        Heading::Toward(footprints.freshest_beside(at).unwrap_or(belief))
    }
}

step! { MonsterOpensDoor { at: Pos } }

fn monster_opens_door(
    on: On<MonsterOpensDoor>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    level.set(on.at, Terrain::OpenDoor);
    if narrator.sight().sees(on.at) {
        narrator.say("A door swings open.");
    }
    agenda.then(Look);
}

step! { Footfall { at: Pos } }

fn footfall(on: On<Footfall>, mut narrator: Narrator) {
    narrator.cue(Cue::Heard { at: on.at });
}
