//! Items: what they are, where they are, and what can be done with them.

mod alter;
mod autopickup;
mod charging;
mod consumables;
mod containers;
mod dipping;
mod discoveries;
mod eating;
mod equipment;
mod erosion;
mod generate;
mod invoking;
mod item;
mod lamps;
mod lettering;
mod locks;
mod magic;
mod naming;
mod notebook;
mod pack;
mod pickup;
mod rot;
mod skitter;
mod statues;
mod theft;
mod tins;
mod tools;
mod transfer;
mod transmute;
mod usage;
mod weapons;
mod wish;
mod wish_words;
mod writing;

pub use alter::{Alter, raise};
pub use autopickup::{Gather, SetWants};
pub use consumables::{Quaff, Read, Zap};
pub use containers::{NewBox, Peek, Stash, Unpack};
pub use dipping::Dip;
pub use discoveries::Discoveries;
pub use eating::{Bite, Digest, Eat, EatFromFloor, is_metal_meal, meal};
pub use equipment::{Remove, Wear};
pub use generate::{charged, random_item, random_kind, roll_kit, roll_kit_to_suit};
pub use invoking::InvokeItem;
pub use item::{Corpse, Item, State};
pub use lamps::{BurnFuel, FitCandles, SetLamp};
pub use locks::{ForceLock, PickLock};
pub use magic::{Enchant, Identify, RemoveCurse, RuinItems};
pub use naming::{Adjust, CallKind, Christen, NameItem};
pub use notebook::{can_cause, lookalikes};
pub use pack::{Contents, Inside, Items, Lying, letters};
pub use pickup::{DropItem, DropSeveral, PickUp};
pub use rot::RotCorpses;
pub use skitter::Skitter;
pub use statues::{Animate, BreakStatue, LeaveStatue};
pub use theft::Steal;
pub use tins::{OpenTin, Preserve};
pub use tools::{Apply, Rub, Swing};
pub use transfer::{Break, Consume, Discard, Manner, MoveItem, NewItem, Whither, resettle};
pub use usage::{NO_FREE_HAND, NO_HANDS, OUT_OF_REACH, Usage, UseItem};
pub use weapons::{
    EmptyQuiver, Fire, Quiver, SwapWeapons, TellWeapon, Twinned, TwoWeapon, Wield, WieldNothing,
};
pub use wish::Wish;
pub use wish_words::parse_wish;
pub use writing::{Inscribe, Write};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((autopickup::plugin, consumables::plugin, rot::plugin, skitter::plugin, tools::plugin));
    app.saved::<Item>("item").saved::<Lying>("lying").saved_resource::<Discoveries>("discoveries");
    app.add_plugins((
        alter::plugin,
        containers::plugin,
        dipping::plugin,
        eating::plugin,
        equipment::plugin,
        lamps::plugin,
        locks::plugin,
        magic::plugin,
        invoking::plugin,
        statues::plugin,
    ));
    app.add_plugins((
        lettering::plugin,
        naming::plugin,
        pickup::plugin,
        theft::plugin,
        tins::plugin,
        transfer::plugin,
        usage::plugin,
        weapons::plugin,
        wish::plugin,
        writing::plugin,
    ));
}
