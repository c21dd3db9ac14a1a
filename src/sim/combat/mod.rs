//! Hurting, and being hurt.

mod bolts;
mod damage;
mod death;
mod hero_melee;
mod light_explosion;
mod missiles;
mod monster_melee;
mod weapon;

pub use bolts::{Breathe, Discharge, FlyBolt};
pub use damage::{Harm, Poison, Provoke};
pub use death::{Die, HeroDies, Vanish};
pub use hero_melee::{Fight, Reel, Strike};
pub use light_explosion::{Bewilder, Dazzle, Explode};
pub use missiles::{Launch, Throw};
pub use monster_melee::{Assault, Retaliate};

use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        bolts::plugin,
        damage::plugin,
        death::plugin,
        hero_melee::plugin,
        light_explosion::plugin,
        missiles::plugin,
        monster_melee::plugin,
    ));
}
