//! Where monsters come from, and what they do with a move.

mod act;
mod annals;
mod belief;
mod fear;
mod genocide;
mod pet;
mod spawn;
mod stepping;
mod waking;

pub use act::{Footfall, MonsterAct, MonsterOpensDoor};
pub use annals::Annals;
pub use fear::Menace;
pub use genocide::{Genocide, Purge};
pub use pet::{CallPets, CounterAttack, FetchPet, PetAttack, Sway};
pub use spawn::{MaybeArrival, Near, SpawnMonster, roll_hp, species_named};
pub use waking::Stir;

use super::prelude::*;
use crate::content::Trap;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Mind>("mind").saved::<Disposition>("disposition").saved::<Nickname>("nickname");
    app.saved_resource::<Annals>("annals");
    app.add_plugins((
        act::plugin,
        fear::plugin,
        genocide::plugin,
        pet::plugin,
        spawn::plugin,
        waking::plugin,
    ));
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Disposition(pub Attitude);

/// A name that the player has given it.
#[derive(Component, Serialize, Deserialize)]
pub struct Nickname(pub Text);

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
    pub began_peaceful: bool,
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
