//! The Riders, who do not stay dead.

use crate::sim::items::raise;
use crate::sim::prelude::*;

const TURNS_AT_REST: i64 = 12;
const RISES_ONE_IN: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.saved_newcomer::<Restless>("restless").add_observer(stir_riders);
}

/// Something `Deathless` has died, so corpses are worth watching every turn.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Restless(pub bool);

step! { StirRiders }

fn stir_riders(
    _: On<StirRiders>,
    content: Res<Rulebook>,
    (clock, sight): (Res<Clock>, Res<Sight>),
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Query<(Entity, &Uid, &Item)>,
) {
    for (entity, _, item) in items.iter().sort::<&Uid>().filter(|(.., item)| item.is_deathless(&content)) {
        if item.corpse.is_some_and(|corpse| clock.turn - corpse.died >= TURNS_AT_REST)
            && rng.one_in(RISES_ONE_IN)
        {
            agenda.then(raise(entity, sight.hero()));
        }
    }
}
