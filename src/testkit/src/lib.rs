//! Lets a test read like its rule: a small room, a few commands, what happened.

mod odds;
mod play;
mod rounds;
mod setups;

pub use odds::{assert_odds, assert_share, mean};
pub use play::{Play, beside};
pub use rounds::{proptest_config, quick_or_long, rounds};
pub use setups::*;
