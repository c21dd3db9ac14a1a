//! Where monsters come from, and what they do with a move.

mod act;
mod belief;
mod pet;
mod spawn;
mod stepping;
mod waking;

pub use act::{Footfall, MonsterAct, MonsterOpensDoor};
pub use pet::{CounterAttack, PetAttack};
pub use spawn::{MaybeArrival, Near, SpawnMonster};
pub use waking::Stir;

use super::prelude::*;
use crate::content::Trap;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Mind>("mind").saved::<Disposition>("disposition");
    app.add_plugins((act::plugin, pet::plugin, spawn::plugin, waking::plugin));
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Disposition(pub Attitude);

/// What a monster remembers between moves.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Mind {
    /// Where it believes the hero is.
    pub belief: Option<Pos>,
    /// Its last squares, latest first. It is loath to go back to them.
    came_from: [Pos; 3],
    /// Turns until it can breathe again.
    winded: i32,
    known_traps: Vec<Id<Trap>>,
}

impl Mind {
    pub fn recover(&mut self) {
        self.winded = self.winded.max(1) - 1;
    }

    pub fn learn_of(&mut self, trap: Id<Trap>) {
        if !self.known_traps.contains(&trap) {
            self.known_traps.push(trap);
        }
    }
}
