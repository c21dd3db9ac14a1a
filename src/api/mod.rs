//! The library's public types. Each wraps the type of the same name in an inner crate, to give it the
//! embedded assets and to keep that crate's other methods, and Bevy, out of the API.

mod content;
mod game;
mod replay;

pub use content::{Content, Mod};
pub use game::{Game, load_game, save_game};
pub use replay::{Recorder, Replay};
