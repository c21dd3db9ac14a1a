//! From sprites, themes and a view to pixels. It needs no GPU, so the window and a GIF share it.

mod artbook;
mod canvas;
mod expanse;
pub mod ink;
mod letters;
mod light;
mod shapes;
mod sprites;
mod terrain;
mod tiles;

pub use artbook::{Artbook, Drawing};
pub use canvas::Canvas;
use canvas::Rgba;
pub use letters::text_ink;
pub use light::{Flare, LightMap, shares};
pub use shapes::Shape;
pub use sprites::{Finish, badge_of, finished};
pub use terrain::{hash, paint_tile};
pub use tiles::{TileKey, tile_key};

/// The side of a square, in pixels of art.
pub const SIDE: i32 = 16;
