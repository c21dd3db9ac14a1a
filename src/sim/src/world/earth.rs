//! What a pick may set off on the Plane of Earth.

use gehennom_content::Blessing;

use super::Displace;
use crate::items::resettle;
use crate::prelude::*;
use crate::senses::Look;

pub(super) fn plugin(app: &mut App) {
    app.add_step(upheave);
}

/// Whether a cave opens, or falls in, as a pick finishes a square of rock.
pub(super) fn roll_upheaval(blessing: Blessing, rng: &mut Rng) -> Option<bool> {
    let (times, out_of) = match blessing {
        Blessing::Blessed => (1, 3),
        Blessing::Uncursed => (1, 6),
        Blessing::Cursed => (3, 8),
    };
    (rng.below(out_of) < times).then_some(blessing == Blessing::Blessed)
}

step! { Upheave { opens: bool } }

fn upheave(
    step: InRef<Upheave>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    monsters: Query<&Properties>,
) {
    let here = sight.eye();
    match (step.opens, level.terrain(here)) {
        (true, Terrain::Corridor) => {
            agenda.tell(Tone::Magic, "A mysterious force creates a cave around you!")
        }
        (true, _) => agenda.tell(Tone::Magic, "A mysterious force extends the cave around you!"),
        (false, _) => agenda.tell(Tone::Warning, "The roof comes down all round you!"),
    };
    for at in here.block(2).filter(|pos| (pos.y - here.y).abs() <= 1 && Level::is_diggable(*pos)) {
        if level.terrain(at).is_stairs() {
            continue;
        } else if step.opens {
            level.set(at, Terrain::Floor);
            level.lit.set(at, true);
        } else if at != here && level.trap_at(at).is_none() {
            level.set_boulder(at, false);
            level.set(at, Terrain::Rock);
            level.lit.set(at, false);
            if let Some(who) =
                crowd.at(at).filter(|&who| monsters.get(who).is_ok_and(|own| !own.has(Trait::Phases)))
            {
                agenda.then(Displace { who });
            }
            resettle(&mut agenda, &items, at);
        }
    }
    agenda.then(Look);
}
