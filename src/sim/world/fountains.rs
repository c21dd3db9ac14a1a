//! Fountains. What they do is in the rules' entry.

use crate::sim::items::OUT_OF_REACH;
use crate::sim::prelude::*;

const DRIES_ONE_IN: i32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(drink).add_observer(draw_on_fountain).add_observer(dry_up);
}

step! { Drink }

fn drink(_: On<Drink>, mut agenda: ResMut<Agenda>) {
    agenda.then(DrawOnFountain { dipped: Entity::PLACEHOLDER });
}

step! {
/// The hero dips an item into the fountain underfoot, or drinks if there is none.
DrawOnFountain(dipped)
}

fn draw_on_fountain(
    on: On<DrawOnFountain>,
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
            if items.get(on.dipped).is_some() { &rules.fountain_dip } else { &rules.fountain_drink };
        let cause = Cause::new(who, Agent::Fate("trusted a fountain".into()), rank.0).upon(on.dipped);
        agenda.spend_move().then(Befall::new(who, effects, cause)).then(DryUp { at });
    }
}

step! { DryUp { at: Pos } }

fn dry_up(on: On<DryUp>, mut level: ResMut<Level>, mut rng: ResMut<Rng>, mut narrator: Narrator) {
    if level.terrain(on.at) == Terrain::Fountain && rng.one_in(DRIES_ONE_IN) {
        level.set(on.at, Terrain::Floor);
        narrator.say_in(Tone::Warning, "The fountain coughs, and runs dry.");
    }
}
