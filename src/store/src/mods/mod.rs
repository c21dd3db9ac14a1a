//! The mods that can be had by name, which of them are switched on, and noticing that one has changed.

mod catalogue;
mod selection;
mod watch;

pub use catalogue::Catalogue;
pub use selection::Selection;
pub use watch::Watch;
