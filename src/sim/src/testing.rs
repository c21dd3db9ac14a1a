//! What the tests need of the inside. Nothing else uses it.

use bevy_ecs::world::World;

use super::Game;
pub use super::audit::check as audit;
pub use super::creature::{
    Asleep, Conditions, Health, HeldBy, Intrinsics, Position, Properties, Rank, Species,
};
pub use super::hero::attributes::{MIGHTY, burden, capacity};
pub use super::hero::{Energy, Hero, Nutrition};
pub use super::items::{Contents, Item, Lying};
pub use super::levelgen::rooms::build as build_rooms;
pub use super::levelgen::ways::{clear_footing, footing, reach};
pub use super::monsters::Disposition;
pub use super::report::grammar::{Name, indefinite, plural};
pub use super::senses::{Sight, Squares};
pub use super::snapshot::{Uid, things, unsaved_types};
pub use super::turn::speed::{adjusted, after_load};
pub use super::world::mysterious_force::roll_drop;
pub use super::world::{Crowd, Dungeon, Level, Place};

impl Game {
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub fn steps_with_no_system(&self) -> Vec<&'static str> {
        self.step_systems.missing().collect()
    }
}
