//! The player's files: saves, replays, scores and where they live.

mod apology;
mod atomic;
mod file;
mod graveyard;
#[cfg(feature = "gui")]
mod heroes;
mod home;
mod identity;
mod journal;
mod keeper;
pub(crate) mod mods;
pub(crate) mod replay;
mod resume;
mod save;
#[cfg(feature = "gui")]
mod scores;
mod slot;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use atomic::{Replacement, write_atomically};
pub use file::FileError;
pub(crate) use file::{Format, InFile, date_and_time};
pub(crate) use graveyard::Graveyard;
pub(crate) use home::Home;
pub(crate) use keeper::{Custody, Keeper};
pub use replay::{Recorder, Replay};
pub use resume::load_game;
pub use save::save_game;
#[cfg(feature = "gui")]
pub(crate) use {
    heroes::SavedHero,
    keeper::News,
    scores::{Score, Scores},
};
