//! Playing on the player's behalf: a [`View`](gehennom_view::View) in, a [`Command`](gehennom_view::Command) out.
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
pub use trial::{showpiece, trial};
