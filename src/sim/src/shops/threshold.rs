//! Coming into a special room and leaving it, and hearing it from afar.

use gehennom_content::ItemTrait;

use super::{Abscond, Keepers, Quote};
use crate::pets::Riding;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(cross).add_step(mark_visit).add_step(overhear);
}

step! {
    /// The hero has come to another square of a level with special rooms.
    Cross
}

fn cross(
    _: InRef<Cross>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    keepers: Keepers,
    riders: Query<(), With<Riding>>,
) {
    let (hero, here) = (narrator.hero(), narrator.sight().eye());
    for (index, premises) in keepers.level.premises.iter().enumerate() {
        let is_inside = premises.holds(here) || (premises.is_shop && here == premises.door);
        let (chamber, keeper) =
            (&content[premises.kind], keepers.of(premises).filter(|&keeper| keepers.is_at_work(keeper)));
        let host = keeper.filter(|_| premises.is_shop).map(|keeper| (keeper, narrator.name(keeper)));
        match (premises.is_visited, is_inside) {
            (true, false) if premises.is_shop => _ = agenda.then(Abscond),
            (true, true)
                if here == premises.door
                    && let Some((keeper, name)) = &host
                    && keepers.bill(*keeper, &items, hero) > 0 =>
            {
                narrator.say_in(Tone::Danger, format!("{name} calls after you to pay before you go!"))
            }
            (false, true) if keeper.is_some() || (chamber.keeper.is_none() && !premises.is_found) => {
                narrator.recite(Tone::Good, &chamber.welcome, keeper.unwrap_or(hero));
                if let Some((_, name)) = host {
                    if items.find(hero, |item| content[item.kind].is(ItemTrait::Digs)).is_some() {
                        narrator
                            .say_in(Tone::Warning, format!("{name} will not have digging tools indoors."));
                    } else if !riders.is_empty() {
                        narrator.say_in(
                            Tone::Warning,
                            format!("{name} serves only customers on their own feet."),
                        );
                    } else if narrator.sight().hero_has(Trait::Invisible) {
                        narrator
                            .say_in(Tone::Warning, format!("{name} serves only customers who can be seen."));
                    }
                }
            }
            _ => {}
        }
        if premises.is_visited != is_inside {
            agenda.then(MarkVisit { index, is_inside });
        }
    }
    for item in items
        .lying_at(here)
        .into_iter()
        .filter(|&item| items.get(item).is_some_and(|item| item.state.ware.is_some()))
    {
        agenda.then(Quote { item });
    }
}

step! { MarkVisit { index: usize, is_inside: bool } }

fn mark_visit(step: InRef<MarkVisit>, mut level: ResMut<Level>) {
    if let Some(premises) = level.premises.get_mut(step.index) {
        (premises.is_visited, premises.is_found) = (step.is_inside, true);
    }
}

step! { Overhear }

fn overhear(
    _: InRef<Overhear>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut narrator: Narrator,
) {
    let unfound = level.premises.iter().filter(|premises| !premises.is_found);
    if let Some(sound) = rng.pick_from(unfound.flat_map(|premises| &content[premises.kind].sounds))
        && !narrator.sight().hero_has(Trait::Deaf)
    {
        let hero = narrator.hero();
        narrator.recite(Tone::Plain, sound, hero);
    }
}
