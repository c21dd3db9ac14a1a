//! The shape of every kind of entry. This is what a mod may write.

mod article;
mod colour;
mod condition;
mod dice;
mod dungeon;
mod effect;
mod hero;
mod item;
mod map;
mod monster;
mod rules;
mod scenario;
mod sprite;
mod traits;
mod trigger;

pub use article::Article;
pub use colour::Colour;
pub use condition::Condition;
pub use dice::{Chance, Dice};
pub use dungeon::*;
pub use effect::*;
pub use hero::*;
pub use item::*;
pub use map::*;
pub use monster::*;
pub use rules::*;
pub use scenario::*;
pub use sprite::*;
pub use traits::{Trait, Traits};
pub use trigger::*;

/// The size of every level, in squares.
pub const MAP_WIDTH: usize = 80;
pub const MAP_HEIGHT: usize = 21;

/// The most that a list of attacks, triggers, gear or the like may hold.
const LONGEST_LIST: usize = 200;
