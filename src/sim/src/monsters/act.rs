//! The start of a monster's move: whether it acts at all, and in which way of life.

use gehennom_content::{Occasion, Quest};

use super::belief::{self, Believer};
use super::waking::NOTICE_SQUARED;
use super::{
    Advance, Blink, Brawl, Conceal, Covet, Disposition, Forage, Scheme, Stir, forage, is_thoughtful,
};
use crate::combat::Assault;
use crate::creature::{SetIntrinsic, ShiftShape};
use crate::journey::{Audience, Guard};
use crate::pets::Heel;
use crate::prelude::*;
use crate::shops::Patrol;
use crate::triggers::announce;
use crate::world::Teleport;

const CONFLICT_SQUARED: i32 = 64;
const CONFLICT_POWER: i32 = 5;
const COMES_ROUND_ONE_IN: i32 = 50;

step! { MonsterAct(monster) }

impl Routine for MonsterAct {
    fn perform(self, board: &mut Board) {
        let Board { content, level, sight, crowd, rng, agenda, monsters, .. } = board;
        let (monster, hero, rng) = (self.monster, sight.hero(), &mut **rng);
        let Ok((body, mut mind, (is_asleep, is_keeper, is_guard))) = monsters.actors().get_inner(monster)
        else {
            return;
        };
        let (species, own, intrinsics, &Disposition(attitude), &Position(at)) = body;
        let form = &content[species.0];
        if own.is_helpless() {
            return;
        } else if own.has_any(traits![Hides | Mimic]) && attitude != Attitude::Tame {
            if own.has(Trait::Hidden) {
                return;
            } else if !sight.in_line(at) && !own.has(Trait::Cancelled) && rng.one_in(3) {
                agenda.then(Conceal { monster });
                return;
            }
        }
        if is_asleep {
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
        announce(agenda, content, Occasion::Act, monster, Entity::PLACEHOLDER);
        let holds_hero =
            at.steps_to(sight.eye()) == 1 && board.hero.held_by.is_some_and(|holder| holder.0 == monster);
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
        mind.belief = Some(belief::renew(&believer, &content.rules().belief, level, sight, rng));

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
}
