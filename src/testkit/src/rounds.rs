//! How many cases a property test runs.

use proptest::test_runner::{Config as ProptestConfig, RngSeed, contextualize_config};

/// `PROPTEST_CASES` runs more.
pub fn proptest_config(cases: u32) -> ProptestConfig {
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
    contextualize_config(proptest_config(usual)).cases.into()
}
