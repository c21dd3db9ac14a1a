//! The dungeon, and getting about in it.

mod crowd;
mod digging;
mod doors;
mod dungeon;
mod level;
mod level_change;
mod mysterious_force;
mod stairs;
mod teleport;
mod traps;

pub use crowd::{Arrival, Crowd, Muster, Relocate};
pub use digging::Dig;
pub use doors::{CloseDoor, Kick, OpenDoor, PickLock};
pub use dungeon::{Dungeon, Place};
pub use level::{Level, Tile, TrapSite};
pub use level_change::{ChangeLevel, Destination, Land, Landing, Migrate, Rejoin};
pub use mysterious_force::Climb;
pub use stairs::{Fall, Rise, TakeStairs};
pub use teleport::{ChooseDestination, Displace, LevelTeleport, Teleport, TeleportAtWill};
pub use traps::SpringTrap;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Dungeon>("dungeon").saved_input::<Level>("level");
    app.add_plugins((
        crowd::plugin,
        digging::plugin,
        doors::plugin,
        level_change::plugin,
        mysterious_force::plugin,
        stairs::plugin,
        teleport::plugin,
        traps::plugin,
    ));
}
