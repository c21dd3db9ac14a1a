//! Playing on the player's behalf: a [`View`](crate::View) in, a [`Command`](crate::Command) out.
//! Nothing here can know more than the hero does.

mod appraise;
mod autoplayer;
mod errand;
mod fight;
mod itinerary;
mod policy;
mod route;
mod secrets;
mod slips;
mod trial;

pub use appraise::{Appraisal, is_swift};
pub use errand::{Errand, Goal, Stop, threats};
pub use fight::{attack_nearest, targets};
pub use itinerary::Itinerary;
pub use policy::{Player, Policy};
pub use route::{has_boulder, route_to};
pub use slips::second_thought;
#[cfg(feature = "gui")]
pub use trial::showpiece;
pub use trial::trial;

#[cfg(test)]
mod advice_tests;
#[cfg(all(test, feature = "gui"))]
mod demo;
#[cfg(test)]
mod tests;
