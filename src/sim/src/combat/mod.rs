//! Hurting, and being hurt.

mod barrage;
mod bolts;
mod damage;
mod death;
mod form_melee;
mod hero_death;
mod hero_melee;
mod light_explosion;
mod missiles;
mod monster_melee;
mod sorcery;
mod stoning;
mod weapon;

pub use barrage::{Hurl, Spit};
pub use bolts::{Breathe, Discharge, Exhale, FlyBolt};
pub use damage::{Harm, Poison, Provoke};
pub use death::{Die, Vanish};
pub use form_melee::{Burst, Maul};
pub use hero_death::HeroDies;
pub use hero_melee::{Fight, Reach, Reel, Strike, accuracy, is_feeble};
pub use light_explosion::{Bewilder, Dazzle, Explode, Overwhelm};
pub use missiles::{Impact, Launch, Throw};
pub use monster_melee::{Assault, Contact, Retaliate};
pub use sorcery::{CastSpell, Gaze};
pub use stoning::{Handle, Petrify, touch_of};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        barrage::plugin,
        sorcery::plugin,
        stoning::plugin,
        bolts::plugin,
        damage::plugin,
        death::plugin,
        form_melee::plugin,
        hero_death::plugin,
        hero_melee::plugin,
        light_explosion::plugin,
        missiles::plugin,
        monster_melee::plugin,
    ));
}
