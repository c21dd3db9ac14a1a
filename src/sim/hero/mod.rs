//! What only the hero has and does.

mod activity;
mod attributes;
mod create;
mod experience;
mod hunger;
mod regeneration;
mod search;
mod skills;
mod spells;
mod walk;

pub use activity::{Activity, ContinueActivity, Interrupt};
pub use attributes::*;
pub use create::{Begin, Outfit, Welcome};
pub use experience::{DrainLevel, Earn, Experience, GainLevel, experience_for, experience_of};
pub use hunger::{HeroUpkeep, Hunger, Nourish, Nutrition};
pub use regeneration::{ChangeEnergy, Energy, Regenerate};
pub use search::{FindSecrets, Search};
pub use skills::{Enhance, Skills};
pub use spells::{Cast, Memorize, Spells, Study, failure_percent};
pub use walk::{Footprints, NotePile, Swap, Tread, Walk};

use super::prelude::*;
use crate::content::{Alignment, Gender, Race, Role};

pub(super) fn plugin(app: &mut App) {
    app.saved::<Hero>("hero").add_plugins((
        activity::plugin,
        attributes::plugin,
        create::plugin,
        experience::plugin,
        hunger::plugin,
        regeneration::plugin,
        search::plugin,
        skills::plugin,
        spells::plugin,
        walk::plugin,
    ));
}

#[derive(Component, Serialize, Deserialize)]
pub struct Hero {
    pub name: Text,
    pub role: Id<Role>,
    pub race: Id<Race>,
    pub gender: Gender,
    pub alignment: Alignment,
}
