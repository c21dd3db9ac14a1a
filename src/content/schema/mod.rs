//! The shape of every kind of entry. This is what a mod may write.

mod colour;
mod dice;
mod dungeon;
mod effect;
mod hero;
mod item;
mod monster;
mod rules;
mod scenario;
mod sprite;
mod traits;

pub use colour::Colour;
pub use dice::{Chance, Dice};
pub use dungeon::*;
pub use effect::*;
pub use hero::*;
pub use item::*;
pub use monster::*;
pub use rules::*;
pub use scenario::*;
pub use sprite::*;
pub use traits::{Trait, Traits};

/// The size of every level, in squares.
pub const MAP_WIDTH: usize = 80;
pub const MAP_HEIGHT: usize = 21;

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}
