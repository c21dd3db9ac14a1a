//! Gehennom, a roguelike in the NetHack tradition.
//!
//! Load [`Content`], start a [`Game`] from a [`Setup`], change it only with [`Game::apply`], and see
//! it only through its [`View`]:
//!
//! ```
//! use gehennom::{Command, Content, Game, Setup};
//!
//! let mut game = Game::new(Content::load(Vec::new())?, &Setup::with_seed(7))?;
//! game.apply(Command::Search)?;
//! assert_eq!(game.view().turn, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Bevy systems take what they touch as parameters, and name their queries in types.
#![allow(clippy::too_many_arguments, clippy::type_complexity)]
// Some of the rules' services have only the window to call them.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod art;
mod assist;
mod cli;
mod content;
#[cfg(feature = "gui")]
mod gui;
mod sim;
#[cfg(any(feature = "sound", test))]
mod sound;
mod store;
#[cfg(test)]
mod stress;
mod view;

#[doc(hidden)]
pub use cli::main;
pub use content::{Alignment, Colour, Content, ContentError, Gender, ItemClass, Mod, Slot, Text};
pub use sim::{CommandError, Game, Setup, SetupError};
pub use store::{FileError, Recorder, Replay, load_game, save_game};
pub use view::public::*;
