//! Items: what they are, where they are, and what can be done with them.

mod containers;
mod discoveries;
mod eating;
mod equipment;
mod generate;
mod item;
mod lamps;
mod magic;
mod pickup;
mod transfer;
mod usage;
mod wish;

pub use containers::{Peek, Stash, Unpack};
pub use discoveries::Discoveries;
pub use eating::{Bite, Eat, EatFromFloor, RotCorpses};
pub use equipment::{EmptyQuiver, Fire, Quiver, Remove, Wear, Wield, WieldNothing};
pub use generate::{random_item, roll_kit};
pub use item::{Contents, Corpse, Inside, Item, Items, Lying, letters};
pub use lamps::{BurnFuel, SetLamp};
pub use magic::{Enchant, Identify, RemoveCurse, RuinItems};
pub use pickup::{DropItem, PickUp};
pub use transfer::{Consume, Manner, MoveItem, NewItem, Whither};
pub use usage::{Apply, Quaff, Read, Usage, UseItem, Zap};
pub use wish::parse_wish;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Item>("item").saved::<Lying>("lying").saved_resource::<Discoveries>("discoveries");
    app.add_plugins((
        containers::plugin,
        eating::plugin,
        equipment::plugin,
        lamps::plugin,
        magic::plugin,
        pickup::plugin,
        transfer::plugin,
        usage::plugin,
    ));
}
