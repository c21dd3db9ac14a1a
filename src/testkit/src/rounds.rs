//! How long a test runs.

use proptest::test_runner::{Config as ProptestConfig, RngSeed, contextualize_config};

/// `quick` in a plain `cargo test`, and `long` when `LONG_TESTS` is set, as it is in CI.
pub fn quick_or_long<T>(quick: T, long: T) -> T {
    if std::env::var_os("LONG_TESTS").is_some() { long } else { quick }
}

/// Seeded, with so many cases in a quick run and in a long one. `PROPTEST_CASES` overrules both.
pub fn proptest_config(quick: u32, long: u32) -> ProptestConfig {
    ProptestConfig {
        cases: quick_or_long(quick, long),
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// The same, for a test with a loop of its own.
pub fn rounds(quick: u32, long: u32) -> u64 {
    contextualize_config(proptest_config(quick, long)).cases.into()
}
