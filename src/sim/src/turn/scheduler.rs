//! The turn scheduler: it gates every action by movement points, and ends turns in a fixed order.

use gehennom_content::Occasion;
use gehennom_view::Outcome;

use super::{HeroGainsPoints, MonstersGainPoints};
use crate::creature::{HeroTimers, MonsterUpkeep};
use crate::hero::{ContinueActivity, HeroUpkeep, Regenerate};
use crate::monsters::{MaybeArrival, MonsterAct};
use crate::prelude::*;
use crate::shops::Inspect;
use crate::triggers::HappenToAll;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Clock>("clock");
}

#[derive(Resource, Serialize, Deserialize)]
pub struct Clock {
    pub turn: i64,
    /// How many moves the hero has made.
    pub moves: u64,
    pub mover: Mover,
}

/// Whose doing it is, when something happens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mover {
    Hero,
    Others,
}

impl Default for Clock {
    fn default() -> Self {
        Self { turn: 1, moves: 0, mover: Mover::Hero }
    }
}

impl Clock {
    pub fn every(&self, turns: i32) -> bool {
        self.turn % i64::from(turns.max(1)) == 0
    }
}

impl Board<'_, '_> {
    fn move_cost(&self) -> i32 {
        self.content.rules().speed.move_cost.into()
    }

    fn hand_to(&mut self, mover: Mover) {
        let last = std::mem::replace(&mut self.clock.mover, mover);
        if last != mover && self.level.has_shop() {
            self.agenda.then(Inspect { culprit: last });
        }
    }

    /// Gives one action to each monster that can pay for it, latest arrival first. When nobody can
    /// act, hero included, the turn ends instead.
    fn next_round(&mut self) {
        let (cost, mut anyone, mut monsters_ready) = (self.move_cost(), false, false);
        let mut movements = self.monsters.movements();
        for &monster in self.crowd.roster().iter().rev() {
            if let Ok(mut movement) = movements.get_mut(monster)
                && movement.points >= cost
            {
                movement.points -= cost;
                self.agenda.then(MonsterAct { monster });
                anyone = true;
                monsters_ready |= movement.points >= cost;
            }
        }
        if anyone {
            self.agenda.then(NextActor { monsters_ready });
        } else if !self.offer_move() {
            self.end_turn();
        }
    }

    /// If the hero holds a move's points, waits for the player, or spends the move for a hero who
    /// is helpless or in the middle of something.
    fn offer_move(&mut self) -> bool {
        if self.hero.movement.points < self.move_cost() {
            return false;
        }
        let (is_helpless, has_activity) = (self.hero.own.is_helpless(), self.hero.has_activity);
        self.hand_to(Mover::Hero);
        if is_helpless {
            self.agenda.spend_move().then(EndMove);
        } else if has_activity {
            self.agenda.then(ContinueActivity).then(EndMove);
        }
        true
    }

    fn end_turn(&mut self) {
        if self.content.heeds(Occasion::Every(1)) {
            self.agenda.then(HappenToAll { occasion: Occasion::Every(1) });
        }
        self.agenda
            .then(MonsterUpkeep)
            .then(MonstersGainPoints)
            .then(MaybeArrival)
            .then(HeroGainsPoints)
            .then(AdvanceCounter)
            .then(HeroTimers)
            .then(Regenerate)
            .then(HeroUpkeep)
            .then(NextActor { monsters_ready: true });
    }
}

step! {
    /// The hero's action is fully resolved; only now is it paid for.
    EndMove
}

impl Routine for EndMove {
    fn perform(self, board: &mut Board) {
        if board.agenda.take_move_spent() {
            (board.report.view.took_move, board.clock.moves) = (true, board.clock.moves.wrapping_add(1));
            board.hand_to(Mover::Others);
            let cost = board.move_cost();
            board.hero.movement.points -= cost;
            board.next_round();
        }
    }
}

step! {
    /// After a round or a turn: the hero if able, otherwise the monsters.
    NextActor {
        /// Some monster may still hold a move's points.
        monsters_ready: bool,
    }
}

impl Routine for NextActor {
    fn perform(self, board: &mut Board) {
        if board.offer_move() {
            return;
        }
        if self.monsters_ready { board.next_round() } else { board.end_turn() }
    }
}

step! { AdvanceCounter }

impl Routine for AdvanceCounter {
    fn perform(self, board: &mut Board) {
        let Board { content, clock, agenda, .. } = board;
        clock.turn = clock.turn.saturating_add(1);
        if let Some(limit) =
            content.rules().time_limit.as_ref().filter(|limit| clock.turn >= limit.turn.into())
        {
            agenda
                .tell(Tone::Magic, limit.message.clone())
                .then(super::EndGame { how: Outcome::Escaped, cause: limit.cause.clone() });
        }
    }
}
