//! Fountains. What they do is in the rules' entry.

use crate::items::OUT_OF_REACH;
use crate::prelude::*;

const DRIES_ONE_IN: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_step(drink).add_step(draw_on_fountain).add_step(dry_up);
}

step! { Drink }

fn drink(_: InRef<Drink>, mut agenda: ResMut<Agenda>) {
    agenda.then(DrawOnFountain { dipped: Entity::PLACEHOLDER });
}

step! {
/// The hero dips an item into the fountain underfoot, or drinks if there is none.
DrawOnFountain(dipped)
}

fn draw_on_fountain(
    step: InRef<DrawOnFountain>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Position, &Rank, &Properties), With<Hero>>,
) {
    let ((who, &Position(at), rank, properties), rules) = (*hero, content.rules());
    if level.terrain(at) != Terrain::Fountain {
        agenda.tell(Tone::Plain, "There is no fountain here.");
    } else if !properties.reaches_floor() {
        agenda.tell(Tone::Plain, OUT_OF_REACH);
    } else {
        let effects =
            if items.get(step.dipped).is_some() { &rules.fountain_dip } else { &rules.fountain_drink };
        let cause = Cause::new(who, Agent::Fate("trusted a fountain".into()), rank.0).upon(step.dipped);
        agenda.spend_move().then(Befall::new(who, effects, cause)).then(DryUp { at });
    }
}

step! { DryUp { at: Pos } }

fn dry_up(step: InRef<DryUp>, mut level: ResMut<Level>, mut rng: ResMut<Rng>, mut narrator: Narrator) {
    if level.terrain(step.at) == Terrain::Fountain && rng.one_in(DRIES_ONE_IN) {
        level.set(step.at, Terrain::Floor);
        narrator.say_in(Tone::Warning, "The fountain coughs, and runs dry.");
    }
}
