//! Making levels. A level's terrain, traps and items come from a stream of its own, so they are
//! the same whenever it is first visited.

mod buildings;
mod chambers;
mod drawn;
mod entrances;
mod litter;
mod marks;
mod maze;
pub(crate) mod rooms;
mod stock;
mod vault;
pub(crate) mod ways;
mod wilds;

pub use drawn::{Furnish, arena};
pub use stock::{Greet, Stock};
pub use ways::far_end;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((drawn::plugin, stock::plugin));
}
