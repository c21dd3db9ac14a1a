//! Tests that wear the whole game hard: long play under watch, and input that nobody would write.

mod hostile_mods;
mod parsers;
mod soak;
