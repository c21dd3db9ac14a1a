//! The hero in deep water.

use super::Relocate;
use crate::sim::combat::Die;
use crate::sim::pets::Dismount;
use crate::sim::prelude::*;
use crate::view::Burden;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(plunge).add_observer(flounder);
}

step! {
    /// The hero is on a square of water, with nothing to stay up by.
    Plunge
}

fn plunge(_: On<Plunge>, content: Res<Rulebook>, sight: Res<Sight>, mut agenda: ResMut<Agenda>) {
    agenda.tell(Tone::Danger, "The water closes over your head!").then(Dismount { is_thrown: false });
    agenda.then(Befall::new(sight.hero(), &content.rules().soaking, Cause::fate("drowned"))).then(Flounder);
}

step! { Flounder }

fn flounder(
    _: On<Flounder>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (who, &Position(at), own) = *hero;
    let Some(to) = crowd.free_near(&level, &mut rng, at).filter(|_| level.terrain(at) == Terrain::Pool)
    else {
        return;
    };
    if !own.has(Trait::Breathless)
        && (to.steps_to(at) > 1 || own.burden >= Burden::Stressed || own.is_helpless())
    {
        agenda.then(Die { victim: who, cause: Cause::fate("drowned") });
    }
    agenda.tell(Tone::Warning, "You haul yourself out, streaming.").then(Relocate { who, to });
}
