//! The milestones of a whole game: vaults, the quest, the invocation and its price, the offering, and what is
//! remembered of it all.

mod bones;
mod chart;
mod conduct;
mod counsel;
mod guard;
mod harassment;
mod invocation;
mod offering;
mod overview;
mod quest;
mod riders;
mod vault;

pub use bones::{Bones, Haunt};
pub use chart::Find;
pub use conduct::{Conduct, Conducts, Lapse, ListConducts};
pub use counsel::Consult;
pub use guard::{Challenge, Escort, Guard, Squander};
pub use harassment::{Harass, Harassment, Torment};
pub use invocation::{Invoke, Toll};
pub use offering::OfferAmulet;
pub use overview::{Annotate, Overview, overview};
pub use quest::{Alarm, Audience, ClosePortal, HearCall, QuestGate};
pub use riders::{Restless, StirRiders};
pub use vault::{CallGuard, RepairVault, TeleportToVault, WatchVault};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        bones::plugin,
        chart::plugin,
        conduct::plugin,
        counsel::plugin,
        guard::plugin,
        harassment::plugin,
    ));
    app.add_plugins((
        invocation::plugin,
        offering::plugin,
        overview::plugin,
        quest::plugin,
        riders::plugin,
        vault::plugin,
    ));
}
