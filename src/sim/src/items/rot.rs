//! Corpses that rot away, or get up again.

use super::{Consume, raise};
use crate::prelude::*;

const ROTS_AWAY_AT_AGE: i64 = 250;
const REVIVES_UNTIL_AGE: i64 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_step(rot_corpses);
}

step! { RotCorpses }

fn rot_corpses(
    _: InRef<RotCorpses>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Query<(Entity, &Uid, &Item)>,
) {
    let is_perishable = |item: &Item| item.kind == content.rules().corpse && !item.state.chilled;
    let mut corpses: Vec<_> = items.iter().filter(|(.., item)| is_perishable(item)).collect();
    corpses.sort_by_key(|(_, uid, _)| **uid);
    for (entity, item, corpse) in
        corpses.into_iter().filter_map(|(entity, _, item)| Some((entity, item, item.corpse?)))
    {
        let (form, age) = (&content[corpse.species], clock.turn.saturating_sub(corpse.died));
        if form.is(Trait::Revives) && age <= REVIVES_UNTIL_AGE && rng.one_in(4) {
            agenda.then(raise(entity, sight.hero()));
        } else if age >= ROTS_AWAY_AT_AGE && !form.is(Trait::Imperishable) {
            if item.letter.is_some() {
                agenda.tell(Tone::Plain, "A corpse in your pack has rotted to nothing.");
            }
            agenda.then(Consume { item: entity });
        }
    }
}
