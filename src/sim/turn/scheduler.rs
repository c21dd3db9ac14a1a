//! The turn scheduler: it gates every action by movement points, and ends turns in a fixed order.

use super::{HeroGainsPoints, MonstersGainPoints, Movement};
use crate::content::Occasion;
use crate::sim::creature::{HeroTimers, MonsterUpkeep};
use crate::sim::hero::{Activity, ContinueActivity, HeroUpkeep, Regenerate};
use crate::sim::monsters::{MaybeArrival, MonsterAct};
use crate::sim::prelude::*;
use crate::sim::report::Report;
use crate::sim::shops::Inspect;
use crate::sim::triggers::HappenToAll;
use crate::view::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Clock>("clock");
    app.add_observer(end_move).add_observer(next_actor).add_observer(advance_counter);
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

#[derive(SystemParam)]
struct Scheduler<'w, 's> {
    content: Res<'w, Rulebook>,
    agenda: ResMut<'w, Agenda>,
    crowd: Res<'w, Crowd>,
    level: Res<'w, Level>,
    clock: ResMut<'w, Clock>,
    monsters: Query<'w, 's, &'static mut Movement, Without<Hero>>,
    hero: Single<'w, 's, (&'static mut Movement, &'static Properties, Has<Activity>), With<Hero>>,
}

impl Scheduler<'_, '_> {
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
        for &monster in self.crowd.roster().iter().rev() {
            if let Ok(mut movement) = self.monsters.get_mut(monster)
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
        let (movement, properties, has_activity) = &*self.hero;
        if movement.points < self.move_cost() {
            return false;
        }
        let (is_helpless, has_activity) = (properties.is_helpless(), *has_activity);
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

fn end_move(_: On<EndMove>, mut scheduler: Scheduler, mut report: ResMut<Report>) {
    if scheduler.agenda.take_move_spent() {
        (report.view.took_move, scheduler.clock.moves) = (true, scheduler.clock.moves.wrapping_add(1));
        scheduler.hand_to(Mover::Others);
        scheduler.hero.0.points -= scheduler.move_cost();
        scheduler.next_round();
    }
}

step! {
    /// After a round or a turn: the hero if able, otherwise the monsters.
    NextActor {
        /// Some monster may still hold a move's points.
        monsters_ready: bool,
    }
}

fn next_actor(on: On<NextActor>, mut scheduler: Scheduler) {
    if scheduler.offer_move() {
        return;
    }
    if on.monsters_ready { scheduler.next_round() } else { scheduler.end_turn() }
}

step! { AdvanceCounter }

fn advance_counter(
    _: On<AdvanceCounter>,
    content: Res<Rulebook>,
    mut clock: ResMut<Clock>,
    mut agenda: ResMut<Agenda>,
) {
    clock.turn = clock.turn.saturating_add(1);
    if let Some(limit) = content.rules().time_limit.as_ref().filter(|limit| clock.turn >= limit.turn.into()) {
        agenda
            .tell(Tone::Magic, limit.message.clone())
            .then(super::EndGame { how: Outcome::Escaped, cause: limit.cause.clone() });
    }
}
