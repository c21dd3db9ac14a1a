//! Cuts short a chain of triggers that would never end.

use crate::prelude::*;

const DEEPEST_CHAIN: u32 = 64;
const MOST_IN_A_CHAIN: u32 = 1_000;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Fuse>("fuse").add_step(unwind);
}

/// All that follows from a trigger runs before its [`Unwind`], so a chain nests on the agenda.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Fuse {
    depth: u32,
    /// Links since the chain began.
    links: u32,
    is_blown: bool,
}

impl Fuse {
    /// Whether one more link may run. If so, the caller must follow it with an [`Unwind`].
    pub fn admits(&mut self, agenda: &mut Agenda, culprits: impl FnOnce() -> String) -> bool {
        if self.depth == 0 {
            *self = Self::default();
        }
        if self.depth < DEEPEST_CHAIN && self.links < MOST_IN_A_CHAIN && !self.is_blown {
            (self.depth, self.links) = (self.depth + 1, self.links + 1);
        } else if !std::mem::replace(&mut self.is_blown, true) {
            agenda.tell(
                Tone::Danger,
                format!("Error in a mod: {} kept setting more off, and were cut short.", culprits()),
            );
        }
        !self.is_blown
    }
}

step! { Unwind }

fn unwind(_: InRef<Unwind>, mut fuse: ResMut<Fuse>) {
    fuse.depth = fuse.depth.saturating_sub(1);
}
