//! What mods can do in play.

mod examples;
mod maps;
mod patches;
mod triggers;
