//! Magic portals, and the Amulet's sense of them.

use gehennom_content::{LevelTrait, Slot};

use super::{ChangeLevel, Landing};
use crate::prelude::*;

const HINT_ONE_IN: i32 = 15;
/// What the Amulet does within each squared distance of the portal.
const HINTS: [(i32, &str); 3] = [(9, "is hot"), (64, "grows very warm"), (144, "grows warm")];

pub(super) fn plugin(app: &mut App) {
    app.add_step(enter_portal).add_step(feel_for_portal);
}

step! { EnterPortal }

fn enter_portal(
    _: InRef<EnterPortal>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let is_keyed = !level.is(LevelTrait::Elemental) || items.has_amulet(sight.hero());
    match level.exit_at(sight.eye()) {
        Some(to) if is_keyed => agenda
            .tell(Tone::Magic, "The portal turns the world inside out.")
            .then(ChangeLevel::with_followers(to, Landing::PortalTo(level.place))),
        Some(_) => agenda.tell(Tone::Warning, "The portal stays dark. It opens only for the Amulet."),
        None => agenda.tell(Tone::Plain, "The portal flickers, and leads nowhere."),
    };
}

step! { FeelForPortal }

fn feel_for_portal(
    _: InRef<FeelForPortal>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut narrator: Narrator,
    items: Items,
) {
    let is_in_use =
        |item: &Item| item.kind == content.rules().amulet && item.slot.is_some_and(|slot| slot <= Slot::Hand);
    let nearest = level.exits.iter().map(|exit| exit.at.distance_squared(narrator.sight().eye())).min();
    if items.find(narrator.hero(), is_in_use).is_some()
        && rng.one_in(HINT_ONE_IN)
        && let Some((_, hint)) =
            HINTS.into_iter().find(|(reach, _)| nearest.is_some_and(|nearest| nearest <= *reach))
    {
        narrator.say_in(Tone::Magic, format!("The Amulet {hint}."));
    }
}
