//! Monsters that are in the world only while a counter of the hero's is high enough.

use super::level_change::Whence;
use super::{Arrival, Landing, Place, Rejoin};
use crate::creature::Loosen;
use crate::items::Contents;
use crate::monsters::Purge;
use crate::pets::Riding;
use crate::prelude::*;
use crate::triggers::Counters;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Threshold>("threshold").saved::<Withdrawn>("withdrawn").add_step(reappraise);
}

/// What its species' counter must have reached.
#[derive(Component, Serialize, Deserialize)]
pub struct Threshold(pub i32);

/// The level that a disabled monster will come back to.
#[derive(Component, Serialize, Deserialize)]
struct Withdrawn(Place);

step! {
    /// Takes from this level, or gives back to it, whoever has a [`Threshold`].
    Reappraise
}

fn reappraise(
    _: InRef<Reappraise>,
    mut commands: Commands,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut crowd: ResMut<Crowd>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Option<&Counters>, Option<&Riding>), With<Hero>>,
    monsters: Query<(Entity, &Uid, &Species, &Position, &Threshold, Option<&Withdrawn>), Allow<Disabled>>,
) {
    let (counters, riding) = *hero;
    for (who, _, species, &Position(at), threshold, withdrawn) in monsters.iter().sort::<&Uid>() {
        let reached = |counter| counters.map_or(0, |counters| counters.of(counter));
        let is_met = content[species.0]
            .presence
            .as_ref()
            .is_none_or(|presence| reached(presence.counter) >= threshold.0);
        let is_ridden = riding.is_some_and(|riding| riding.0 == who);
        match withdrawn {
            None if !is_met && !is_ridden && crowd.at(at) == Some(who) => {
                crowd.discharge(who, at);
                commands
                    .entity(who)
                    .remove::<Arrival>()
                    .insert(Withdrawn(level.place))
                    .insert_recursive::<Contents>(Disabled);
                agenda.then(Loosen);
            }
            Some(withdrawn) if is_met && withdrawn.0 == level.place => {
                commands.entity(who).remove::<Withdrawn>().remove_recursive::<Contents, Disabled>();
                agenda.then(Rejoin { who, whence: Whence::Way(Landing::Square(at)) }).then(Purge);
            }
            _ => {}
        }
    }
}
