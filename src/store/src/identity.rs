//! What makes one game that very game, through all its saves and every copy of its replay.

use gehennom_sim::Setup;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// Random, and under 2^53 so that any JSON reader keeps it whole.
    pub id: u64,
    /// Begun in the window from its first turn, and played nowhere else.
    pub scored: bool,
}

impl Identity {
    pub(super) fn fresh(scored: bool) -> Self {
        Self { id: Setup::random_seed() << 21 ^ Setup::random_seed(), scored }
    }
}
