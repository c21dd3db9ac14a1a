//! What the tests need of the inside. Nothing else uses it.

pub use crate::hud::status_line::counter;
pub use crate::input::keyboard::Keyboard;
pub use crate::input::wheel::Wheel;
pub use crate::intent::Intent;
pub use crate::menus::{Sheet, commands, items, several, shelf};
pub use crate::scene::title::scene as title_scene;
pub use crate::viewer::wording::in_words;
pub use crate::window::outlive_monitor;

pub mod config {
    pub use crate::config::*;
}
