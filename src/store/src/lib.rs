//! The player's files: saves, replays, scores and where they live.

mod apology;
mod atomic;
mod clock;
pub mod compress;
mod error;
mod file;
mod format;
mod graveyard;
mod heroes;
mod home;
mod identity;
mod journal;
mod keeper;
pub mod mods;
mod overwriting;
pub mod replay;
mod resume;
mod save;
mod scores;
mod slot;
mod summary;

pub use apology::apology;
pub use atomic::{Replacement, write_atomically};
pub use clock::date_and_time;
pub use error::{FileError, InFile};
pub use format::Format;
pub use graveyard::Graveyard;
pub use heroes::SavedHero;
pub use home::Home;
pub use keeper::{Custody, Keeper, News};
pub use overwriting::FileKind;
pub use replay::{Recorder, Replay};
pub use resume::load_game;
pub use save::save_game;
pub use scores::{Score, Scores};
