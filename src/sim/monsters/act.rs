//! The start of a monster's move: whether it acts at all, and in which way of life.

use super::belief::{self, Believer};
use super::waking::NOTICE_SQUARED;
use super::{
    Advance, Blink, Brawl, Conceal, Covet, Disposition, Forage, Mind, Scheme, Stir, forage, is_thoughtful,
};
use crate::content::Quest;
use crate::sim::combat::Assault;
use crate::sim::creature::{HeldBy, Intrinsics, SetIntrinsic, ShiftShape};
use crate::sim::journey::{Audience, Escort, Guard};
use crate::sim::pets::Heel;
use crate::sim::prelude::*;
use crate::sim::shops::{Keeper, Patrol};
use crate::sim::world::Teleport;

const CONFLICT_SQUARED: i32 = 64;
const CONFLICT_POWER: i32 = 5;
const COMES_ROUND_ONE_IN: i32 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(monster_act);
}

step! { MonsterAct(monster) }

fn monster_act(
    on: On<MonsterAct>,
    content: Res<Rulebook>,
    level: Res<Level>,
    sight: Res<Sight>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut monsters: Query<(
        (&Species, &Properties, &Intrinsics, &Disposition, &Position),
        &mut Mind,
        Has<Asleep>,
        Has<Keeper>,
        Has<Escort>,
    )>,
    grips: Query<&HeldBy>,
) {
    let (monster, hero, rng) = (on.monster, sight.hero(), &mut *rng);
    let Ok((
        (species, own, intrinsics, &Disposition(attitude), &Position(at)),
        mut mind,
        asleep,
        is_keeper,
        is_guard,
    )) = monsters.get_mut(monster)
    else {
        return;
    };
    let form = &content[species.0];
    if own.is_helpless() {
        return;
    } else if own.has_any(Trait::Hides | Trait::Mimic) && attitude != Attitude::Tame {
        if own.has(Trait::Hidden) {
            return;
        } else if !sight.in_line(at) && !own.has(Trait::Cancelled) && rng.one_in(3) {
            agenda.then(Conceal { monster });
            return;
        }
    }
    if asleep {
        if sight.in_line(at) && at.distance_squared(sight.eye()) <= NOTICE_SQUARED {
            agenda.then(Stir { sleeper: monster });
        }
        return;
    }
    if is_guard {
        agenda.then(Guard { guard: monster });
        if attitude == Attitude::Peaceful {
            return;
        }
    }
    crate::sim::triggers::announce(
        &mut agenda,
        &content,
        crate::content::Occasion::Act,
        monster,
        Entity::PLACEHOLDER,
    );
    let holds_hero = at.steps_to(sight.eye()) == 1 && grips.get(hero).is_ok_and(|holder| holder.0 == monster);
    if holds_hero && sight.hero_has(Trait::Engulfed) {
        agenda.then(Assault::begin(monster, hero, sight.eye()));
        return;
    } else if own.has(Trait::Fleeing) && own.has(Trait::Teleportitis) && rng.one_in(40) {
        agenda.then(Teleport { target: monster, forced: false });
        return;
    } else if own.has(Trait::Blinks)
        && !own.has(Trait::Cancelled)
        && at.steps_to(sight.eye()) > 1
        && rng.one_in(5)
    {
        agenda.then(Blink { monster });
        return;
    }
    if intrinsics.0.contains(Trait::Confused) && rng.one_in(COMES_ROUND_ONE_IN) {
        agenda.then(SetIntrinsic { target: monster, intrinsic: Trait::Confused, present: false });
    }
    if own.has(Trait::Shapeshifter) || form.alter_ego.is_some() {
        agenda.then(ShiftShape { monster });
    }
    let quarrels = sight.hero_has(Trait::Conflict)
        && sight.in_line(at)
        && at.distance_squared(sight.eye()) <= CONFLICT_SQUARED
        && !rng.resists(form.magic_resistance, form.level.into(), CONFLICT_POWER);
    if quarrels
        && let Some(target) = at.neighbours().filter_map(|pos| crowd.at(pos)).find(|&other| other != hero)
    {
        agenda.then(Brawl { attacker: monster, target });
        return;
    }
    let attitude = if quarrels { Attitude::Hostile } else { attitude };
    let intimate = attitude == Attitude::Tame || holds_hero;
    let believer = Believer { at, traits: own.traits, former: mind.belief, intimate };
    mind.belief = Some(belief::renew(&believer, &content.rules().belief, &level, &sight, rng));

    let advance = Advance { holds_hero, ..Advance::of(monster, attitude) };
    match attitude {
        Attitude::Tame => agenda.then(Heel { pet: monster }),
        Attitude::Peaceful if own.has(Trait::Stationary) => match at.steps_to(sight.eye()) {
            1 if content.all::<Quest>().any(|(_, quest)| quest.leader == species.0) => {
                agenda.then(Audience { leader: monster, asked: false })
            }
            _ => return,
        },
        Attitude::Peaceful if is_keeper => agenda.then(Patrol { keeper: monster }),
        Attitude::Hostile if own.has(Trait::Covetous) => agenda.then(Covet { advance }),
        Attitude::Hostile if is_thoughtful(own.traits) => agenda.then(Scheme { advance }),
        _ if forage::is_acquisitive(own.traits) => agenda.then(Forage { advance }),
        _ => agenda.then(advance),
    };
}
