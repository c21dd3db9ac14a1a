//! Where monsters come from, and what they do with a move.

mod act;
mod advance;
mod annals;
mod belief;
mod brawl;
mod covet;
mod fear;
mod flight;
mod forage;
mod genocide;
mod growth;
mod hiding;
mod scheme;
mod shoot;
mod spawn;
mod species;
mod stepping;
mod waking;

use gehennom_content::Trap;

use super::prelude::*;
pub use act::MonsterAct;
pub use advance::{Advance, Blink, Footfall, Hesitate, MonsterOpensDoor, Tunnel};
pub use annals::Annals;
pub use brawl::{Brawl, CounterAttack};
pub use covet::{Covet, TeleportToStairs, Warp};
pub use fear::Menace;
pub use flight::FleeByStairs;
pub use forage::{Arm, Forage, Grab, can_get_to, is_clear_way};
pub use genocide::{Genocide, Purge};
pub use growth::{Divide, Grow, Mature};
pub use hiding::{Conceal, Disguise, Guise, Pose, Unmask};
pub use scheme::{MonsterUses, Scheme};
pub use shoot::Shoot;
pub use spawn::{Debut, MaybeArrival, Near, SpawnMonster, roll_hp};
pub use species::species_named;
pub use stepping::Heading;
pub use waking::Stir;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Mind>("mind").saved::<Disposition>("disposition").saved::<Nickname>("nickname");
    app.saved_resource::<Annals>("annals");
    app.add_plugins((advance::plugin, brawl::plugin, covet::plugin, fear::plugin, flight::plugin));
    app.add_plugins((forage::plugin, genocide::plugin, growth::plugin, hiding::plugin, scheme::plugin));
    app.add_plugins((shoot::plugin, spawn::plugin, waking::plugin));
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Disposition(pub Attitude);

/// A name of its own, or one that the player has given it.
#[derive(Component, Serialize, Deserialize)]
pub struct Nickname(pub Text);

/// What a monster remembers between moves.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Mind {
    /// Where it believes the hero is.
    pub belief: Option<Pos>,
    /// Its last squares, latest first. It is loath to go back to them.
    came_from: [Pos; 3],
    /// Turns until it can breathe, cast or engulf again.
    pub winded: i32,
    known_traps: Vec<Id<Trap>>,
    pub began_peaceful: bool,
    /// It has swung at the hero, or done the hero harm.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_attacked: bool,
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

/// Whether it has the wit to use stairs in a fright.
fn is_thoughtful(traits: Traits) -> bool {
    traits.is_disjoint(traits![Animal | Mindless])
}

/// Whether it can use potions, scrolls and wands.
fn is_handy(traits: Traits) -> bool {
    is_thoughtful(traits) && !traits.contains(Trait::NoHands)
}
