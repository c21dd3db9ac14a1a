//! The dungeon, and getting about in it.

mod boulders;
mod clouds;
mod crowd;
mod digging;
mod doors;
mod dungeon;
mod engraving;
mod fountains;
mod level;
mod level_change;
mod mysterious_force;
mod premises;
mod stairs;
mod teleport;
mod traps;
mod water;

pub use boulders::{DropBoulders, PushBoulder};
pub use clouds::{Cloud, Fume, RaiseCloud};
pub use crowd::{Arrival, Crowd, Muster, Relocate};
pub use digging::{Dig, Hew};
pub use doors::{CloseDoor, EnchantDoor, OpenDoor};
pub use dungeon::{Dungeon, Place};
pub use engraving::{BewitchWriting, Engrave, Inscription, ReadFloor, Scuff};
pub use fountains::{DrawOnFountain, Drink, DryUp};
pub use level::{Level, Tile, TrapSite};
pub use level_change::{ChangeLevel, Destination, Land, Landing, Migrate, Rejoin, Whence};
pub use mysterious_force::{Climb, MonsterClimbs};
pub use premises::Premises;
pub use stairs::{Fall, ReachGoal, Rise, TakeStairs};
pub use teleport::{ChooseDestination, Displace, LevelTeleport, Teleport, TeleportAtWill};
pub use traps::{LayTrap, SpringTrap};
pub use water::{Flounder, Plunge};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Dungeon>("dungeon").saved_input::<Level>("level");
    app.add_plugins((
        (boulders::plugin, clouds::plugin, engraving::plugin, fountains::plugin, water::plugin),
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
