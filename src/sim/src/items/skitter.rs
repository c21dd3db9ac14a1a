//! Items that will not lie where they fall.

use super::{Manner, MoveItem, Whither};
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(skitter);
}

step! { Skitter(item) { from: Pos, count: Option<u32> } }

fn skitter(
    step: InRef<Skitter>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
) {
    let Some(item) = items.get(step.item) else { return };
    let is_fit = |pos| {
        pos != step.from
            && !level.is_in_the_vault(pos)
            && level.is_sealed_off(pos) == level.is_sealed_off(step.from)
    };
    let to = crowd.random_free(&level, &mut rng, is_fit).unwrap_or(step.from);
    let sight = narrator.sight();
    if sight.hero_has(Trait::Blind) && !sight.hero_has(Trait::Deaf) {
        narrator.say_in(Tone::Warning, "Something strikes the floor with a pop, and rings far away.");
    } else if !sight.hero_has(Trait::Blind) && (sight.sees(step.from) || sight.eye() == step.from) {
        narrator.say_in(
            Tone::Warning,
            format!("{} the floor, and is elsewhere!", narrator.item_does(item, false, "touch")),
        );
        narrator.cue(Cue::Shimmer { at: step.from });
    }
    agenda.then(MoveItem {
        item: step.item,
        to: Whither::Floor(to),
        count: step.count,
        manner: Manner::Jumped,
    });
}
