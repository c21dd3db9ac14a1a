//! The Amulet on a high altar.

use gehennom_content::LevelTrait;
use gehennom_view::Outcome;

use crate::Plan;
use crate::gods::{ChangeLuck, Judged, Piety};
use crate::prelude::*;
use crate::turn::EndGame;
use crate::world::victory;

pub(super) fn plugin(app: &mut App) {
    app.add_step(offer_amulet);
}

step! {
    /// The Amulet or an imitation is laid on the altar underfoot.
    OfferAmulet(item)
}

fn offer_amulet(
    step: InRef<OfferAmulet>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    level: Res<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(&Hero, &Position, &Properties), With<Piety>>,
) {
    let ((hero, &Position(at), own), Some(item)) = (*hero, items.get(step.item)) else { return };
    let gods = &content[hero.role].gods;
    let god = gods.of(own.alignment);
    if !level.is(LevelTrait::HighAltars) || level.fixtures.lowly_altars.contains(&at) {
        return narrator.say("This altar is too lowly for that. Carry it on up.");
    } else if item.kind != content.rules().amulet {
        narrator.say_in(Tone::Danger, "There is a long silence, and then thunder. It is a fake.");
        narrator.learn(item.kind);
        agenda.spend_move().then(ChangeLuck { amount: -1 }).then(Judged { amount: -1 });
        return;
    }
    match level.terrain(at) {
        Terrain::Altar(altar) if altar == own.alignment => {
            narrator
                .say_in(Tone::Magic, "You lay the Amulet on the altar, and every star comes a step closer.");
            narrator.say_in(
                Tone::Good,
                format!("“That was a long way,” says {god}. “Come up, and sit with us.”"),
            );
            agenda.then(victory(&content, &plan));
        }
        Terrain::Altar(altar) => {
            let other = gods.of(altar);
            narrator.say_in(
                Tone::Warning,
                format!("{other} takes the Amulet, and puts you out of {god}'s reach, and out of heaven."),
            );
            agenda.then(EndGame {
                how: Outcome::Escaped,
                cause: format!("gave the Amulet to {other}, and was sent home").into(),
            });
        }
        _ => {
            narrator.say_in(Tone::Danger, "Moloch takes back the Amulet, and has no further use for you.");
            agenda.then(EndGame { how: Outcome::Died, cause: "gave the Amulet back to Moloch".into() });
        }
    }
}
