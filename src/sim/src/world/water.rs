//! The hero in deep water or in lava, and what heat and cold do to those.

use gehennom_content::{Element, LevelTrait};
use gehennom_view::Burden;

use super::Relocate;
use crate::combat::Die;
use crate::items::resettle;
use crate::pets::Dismount;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(plunge).add_step(flounder).add_step(scorch).add_step(scramble).add_step(weather);
}

step! {
    /// The hero is on a square of water, with nothing to stay up by.
    Plunge
}

fn plunge(_: InRef<Plunge>, content: Res<Rulebook>, sight: Res<Sight>, mut agenda: ResMut<Agenda>) {
    agenda.tell(Tone::Danger, "The water closes over your head!").then(Dismount { is_thrown: false });
    agenda.then(Befall::new(sight.hero(), &content.rules().soaking, Cause::fate("drowned"))).then(Flounder);
}

step! { Flounder }

fn flounder(
    _: InRef<Flounder>,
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

step! {
    /// The hero is on a square of lava, with nothing to stay up by.
    Scorch
}

fn scorch(_: InRef<Scorch>, content: Res<Rulebook>, sight: Res<Sight>, mut agenda: ResMut<Agenda>) {
    agenda.then(Dismount { is_thrown: false });
    agenda.then(Befall::new(
        sight.hero(),
        &content.rules().burning,
        Cause::fate("burned to a crisp in lava"),
    ));
    agenda.then(Scramble);
}

step! { Scramble }

fn scramble(
    _: InRef<Scramble>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (who, &Position(at), own) = *hero;
    if level.burns(at, own)
        && !own.has_any(traits![FireResistant | WalksOnWater])
        && let Some(to) = crowd.free_near(&level, &mut rng, at)
    {
        agenda.tell(Tone::Warning, "You find yourself on firm ground, smoking.").then(Relocate { who, to });
    }
}

step! {
    /// A ray of heat or cold passes over a square.
    Weather { at: Pos, element: Element }
}

fn weather(
    step: InRef<Weather>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
) {
    let (becomes, news) = match (step.element, level.terrain(step.at)) {
        _ if level.is(LevelTrait::Drifting) => return,
        (Element::Cold, Terrain::Pool) => (Terrain::Ice, "The water freezes."),
        (Element::Cold, Terrain::Lava) => (Terrain::Floor, "The lava cools to a crust."),
        // Nothing is left hanging over the water.
        (Element::Fire, Terrain::Ice)
            if !level.has_boulder(step.at)
                && level.trap_at(step.at).is_none()
                && crowd.at(step.at).is_none_or(|who| who == narrator.hero()) =>
        {
            (Terrain::Pool, "The ice melts.")
        }
        _ => return,
    };
    level.set(step.at, becomes);
    resettle(&mut agenda, &items, step.at);
    if narrator.sight().sees(step.at) {
        narrator.say_once(news);
    }
}
