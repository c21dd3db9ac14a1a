//! The player's files: saves, scores and where they live.

mod atomic;
#[cfg(feature = "gui")]
mod heroes;
mod home;
mod save;
#[cfg(feature = "gui")]
mod scores;

pub(crate) use home::Home;
pub use save::{SaveError, load_game, save_game};
#[cfg(feature = "gui")]
pub(crate) use {
    atomic::write_atomically,
    heroes::{SaveSlot, SavedHero},
    scores::{Score, Scores},
};
