//! Tests that wear the whole game hard: long play under watch, and input that nobody would write.

mod hostile_mods;
mod parsers;
mod soak;

use proptest::test_runner::{Config as ProptestConfig, RngSeed, contextualize_config};

/// `PROPTEST_CASES` runs more.
fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// The same, for a test with a loop of its own.
pub fn rounds(usual: u32) -> u64 {
    contextualize_config(config(usual)).cases.into()
}
