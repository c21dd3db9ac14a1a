//! The mods that can be had by name, which of them are switched on, and noticing that one has changed.

mod catalogue;
#[cfg(feature = "gui")]
mod selection;
mod watch;

pub use catalogue::Catalogue;
#[cfg(feature = "gui")]
pub use selection::Selection;
pub use watch::Watch;
