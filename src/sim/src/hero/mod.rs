//! What only the hero has and does.

mod activity;
pub(crate) mod attributes;
mod create;
mod experience;
mod form;
mod gestures;
mod hunger;
mod jump;
mod kick;
mod listen;
mod regeneration;
mod search;
mod skills;
mod spells;
mod study;
mod training;
mod walk;

use gehennom_content::{Alignment, Gender, Race, Role};

use super::prelude::*;
pub use activity::{Activity, ContinueActivity, Interrupt, Toil};
pub use attributes::*;
pub use create::{Begin, Outfit, Welcome};
pub use experience::{
    DrainLevel, Earn, Experience, GainLevel, HIGHEST_LEVEL, RestoreLevel, experience_for, experience_of,
};
pub use form::{ChangeGender, ChooseForm, Form, Remake, Reversion, Revert, TakeForm};
pub use gestures::{Chat, Sit};
pub use hunger::{HeroUpkeep, Hunger, Nourish, NourishTo, Nutrition};
pub use jump::{Jump, JumpAtWill};
pub use kick::{Kick, KickMonster, KickPile};
pub use listen::Listen;
pub use regeneration::{ChangeEnergy, Energy, Regenerate};
pub use search::{FindSecrets, Search};
pub use skills::{Enhance, GainSlot, Skills};
pub use spells::{Cast, Forget, Spells, failure_percent};
pub use study::{Memorize, Study};
pub use training::{Exercise, Improve, RestoreAbility, Review, Training, Weaken};
pub use walk::{Footprints, NotePile, Swap, Tread, Walk};

pub(super) fn plugin(app: &mut App) {
    app.saved::<Hero>("hero").add_plugins((
        activity::plugin,
        attributes::plugin,
        create::plugin,
        experience::plugin,
        (form::plugin, gestures::plugin, jump::plugin, kick::plugin, listen::plugin, training::plugin),
        hunger::plugin,
        regeneration::plugin,
        search::plugin,
        skills::plugin,
        spells::plugin,
        study::plugin,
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
