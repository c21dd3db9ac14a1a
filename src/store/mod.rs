//! The player's files: saves, replays, scores and where they live.

mod apology;
mod atomic;
mod clock;
mod compress;
mod error;
mod file;
mod format;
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
pub(crate) use clock::date_and_time;
pub use error::FileError;
pub(crate) use error::InFile;
pub(crate) use format::Format;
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
