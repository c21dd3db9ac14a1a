//! The Riders, who do not stay dead.

use crate::items::raise;
use crate::prelude::*;

const TURNS_AT_REST: i64 = 12;
const RISES_ONE_IN: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Restless>("restless").add_step(stir_riders);
}

/// Something `Deathless` has died, so corpses are worth watching every turn.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Restless(pub bool);

step! { StirRiders }

fn stir_riders(
    _: InRef<StirRiders>,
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
