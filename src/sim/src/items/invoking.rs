//! Calling on an artifact's power.

use std::collections::BTreeMap;

use crate::prelude::*;

const USUAL_SLEEP: i32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Dormant>("dormant").add_step(invoke_item);
}

/// The turn on which each kind that has been invoked will answer again.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Dormant(BTreeMap<Id<ItemKind>, i64>);

step! { InvokeItem(item) }

fn invoke_item(
    step: InRef<InvokeItem>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut dormant: ResMut<Dormant>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Rank), With<Hero>>,
) {
    let Some(item) = items.get(step.item).filter(|item| !content[item.kind].invoked.is_empty()) else {
        agenda.tell(Tone::Plain, "There is no power in that to call on.");
        return;
    };
    let wakes = dormant.0.entry(item.kind).or_default();
    if *wakes > clock.turn {
        *wakes = wakes.saturating_add(rng.dice(3, 10).into());
        agenda.spend_move().tell(Tone::Plain, "It is resting, and resents being asked.");
    } else {
        *wakes = clock.turn.saturating_add(rng.spread(USUAL_SLEEP));
        let cause = Cause::item(hero.0, item, hero.1.0).using(step.item);
        agenda.spend_move().then(Befall::new(hero.0, &content[item.kind].invoked, cause));
    }
}
