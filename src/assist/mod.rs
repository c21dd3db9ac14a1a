//! Playing on the player's behalf: a [`View`](crate::View) in, a [`Command`](crate::Command) out.
//! Nothing here can know more than the hero does.

#[cfg(any(feature = "gui", test))]
mod errand;
#[cfg(any(feature = "gui", test))]
mod fight;
mod policy;
#[cfg(any(feature = "gui", test))]
mod route;
#[cfg(any(feature = "gui", test))]
mod secrets;
mod trial;

pub use policy::{Player, Policy};
#[cfg(feature = "gui")]
pub use trial::showpiece;
pub use trial::trial;
#[cfg(any(feature = "gui", test))]
pub use {
    errand::{Errand, Goal, Stop, threats},
    fight::{attack_nearest, targets},
    route::route_to,
};

#[cfg(test)]
mod hostile_mods;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod veteran;
