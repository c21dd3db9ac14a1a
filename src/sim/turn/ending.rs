//! The end of a game, and its score.

use crate::sim::prelude::*;
use crate::sim::report::Report;
use crate::view::{Ending, Outcome};

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Tally>("tally").add_observer(end_game);
}

/// What the score is made from.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Experience earned in play.
    pub experience: i64,
    pub deepest: i32,
}

step! { EndGame { how: Outcome, cause: Text } }

fn end_game(
    on: On<EndGame>,
    clock: Res<Clock>,
    tally: Res<Tally>,
    discoveries: Res<crate::sim::items::Discoveries>,
    mut agenda: ResMut<Agenda>,
    mut report: ResMut<Report>,
    items: Items,
    hero: Single<Entity, With<Hero>>,
) {
    let gold = i64::from(items.gold(*hero));
    let gold = if on.how == Outcome::Died { gold - gold / 10 } else { gold };
    let deepest = i64::from(tally.deepest);
    let depth = 50 * (deepest - 1) + 1000 * (deepest - 20).clamp(0, 10);
    let score = 4 * tally.experience + 10 * discoveries.made_by_use() + gold + depth;
    let score = if on.how == Outcome::Ascended { 2 * score } else { score };
    report.view.over = Some(Ending { how: on.how, turn: clock.turn, cause: on.cause.clone(), score });
    *agenda = Agenda::default();
}
