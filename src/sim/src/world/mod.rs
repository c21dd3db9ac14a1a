//! The dungeon, and getting about in it.

mod area;
mod atlas;
mod boulders;
mod bubbles;
mod character;
mod clouds;
mod crowd;
mod digging;
mod doors;
mod drawbridge;
mod dungeon;
mod earth;
mod engraving;
mod fountains;
mod landing;
mod level;
mod level_change;
pub(crate) mod mysterious_force;
mod portals;
mod premises;
mod presence;
mod stairs;
mod teleport;
mod traps;
mod water;

pub use area::Area;
pub use boulders::{Cheat, DropBoulders, PushBoulder, RollBoulder};
pub use bubbles::{Bubble, Drift};
pub use character::Character;
pub use clouds::{Cloud, Fume, RaiseCloud, Vent};
pub use crowd::{Arrival, Crowd, Muster, Relocate};
pub use digging::{Dig, Hew};
pub use doors::{CloseDoor, EnchantDoor, OpenDoor, OpenLocks};
pub use drawbridge::{BridgeWork, Drawbridge, PlayTune, RevealTune, WorkBridge};
pub use dungeon::{Dungeon, Place};
pub use earth::Upheave;
pub use engraving::{BewitchWriting, Engrave, Inscription, ReadFloor, Scuff};
pub use fountains::{DrawOnFountain, Drink, DryUp};
pub use landing::{Alight, Land, Landing};
pub use level::{Exit, Level, Tile, TrapSite};
pub use level_change::{ChangeLevel, Destination, Migrate, Recall, Rejoin, Whence};
pub use mysterious_force::{Climb, MonsterClimbs};
pub use portals::{EnterPortal, FeelForPortal};
pub use premises::Premises;
pub use presence::{Reappraise, Threshold};
pub use stairs::{Fall, ReachGoal, Rise, TakeStairs, victory};
pub use teleport::{
    ChooseDestination, Displace, LevelTeleport, Moorings, Teleport, TeleportAtWill, is_moored,
};
pub use traps::{HideTrap, LayTrap, RemoveTrap, SpringTrap};
pub use water::{Flounder, Plunge, Scorch, Scramble, Weather};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(presence::plugin);
    app.saved_resource::<Dungeon>("dungeon").saved_input::<Level>("level");
    app.add_plugins((
        (boulders::plugin, clouds::plugin, engraving::plugin, fountains::plugin, water::plugin),
        (bubbles::plugin, drawbridge::plugin, earth::plugin, landing::plugin, portals::plugin),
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
