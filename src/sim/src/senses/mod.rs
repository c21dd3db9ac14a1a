//! Sight, light and sound.

mod blindness;
mod lighting;
mod line_of_sight;
mod noise;
mod sight;
mod squares;

pub use blindness::{Blind, SightChanges, mark_blindness};
pub use lighting::{Glowing, Illuminate};
pub use line_of_sight::line_of_sight;
pub use noise::{Noise, Wake};
pub use sight::{Look, Sense, Sight};
pub use squares::Squares;

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((blindness::plugin, lighting::plugin, noise::plugin, sight::plugin));
}
