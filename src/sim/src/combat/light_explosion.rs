//! Light explosion: a monster that spends itself in one blast of glare or colour, and noise.

use gehennom_content::{Colour, Condition, Effect, Occasion};

use super::Vanish;
use super::monster_melee::roll_and_land;
use crate::creature::{Conditions, SetIntrinsic, SetTimer, Timer};
use crate::hero::Interrupt;
use crate::pets::Pet;
use crate::prelude::*;
use crate::senses::{Blind, Noise};
use crate::triggers::announce;

/// The longest that flashes can keep a monster blind.
const MONSTER_BLINDNESS_CAP: i32 = 127;

pub(super) fn plugin(app: &mut App) {
    app.add_step(explode).add_step(dazzle).add_step(bewilder).add_step(overwhelm);
}

step! {
    /// The monster bursts at the square `at`, where it believes its target is. There is no roll to
    /// hit, and it is gone afterwards whatever came of it.
    Explode(monster, target) { at: Pos, index: usize }
}

fn explode(
    step: InRef<Explode>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Species, &Position, &Rank)>,
    positions: Query<&Position>,
    pets: Query<(), With<Pet>>,
) {
    let Ok((&Species(species), &Position(from), &Rank(level))) = monsters.get(step.monster) else { return };
    let Some(attack) = content[species].attacks.get(step.index) else { return };
    let on_target = positions.get(step.target).is_ok_and(|position| position.0 == step.at);
    let (at_hero, in_sight) = (step.target == narrator.hero(), narrator.sight().sees(from));
    let name = narrator.name(step.monster);
    if on_target && (at_hero || in_sight) {
        narrator.say_in(Tone::Danger, format!("{name} explodes with a crack like thunder!"));
    } else if at_hero {
        narrator.say_in(Tone::Warning, format!("{name} explodes at empty air!"));
    }
    if in_sight {
        narrator.cue(Cue::Blast { at: from, colour: attack.colour.unwrap_or(Colour::WHITE) });
    }
    narrator.dismiss(from);
    if at_hero {
        // The noise comes first, so that the hero sees who wakes before going blind.
        agenda.then(Noise { at: from, reach_squared: attack.noise.into() }).then(Interrupt);
    }
    if on_target {
        let cause = Cause::new(step.monster, Agent::Monster(species), level);
        roll_and_land(&mut agenda, &mut rng, attack, step.target, cause);
        announce(&mut agenda, &content, Occasion::Hit, step.monster, step.target);
    }
    if pets.contains(step.monster) {
        agenda.tell(Tone::Warning, "You feel a brief sadness.");
    }
    agenda.then(Vanish { monster: step.monster });
}

const UNAFFECTED: &str = "The blast leaves you unaffected.";

step! { Dazzle(target, source) { turns: i32 } }

fn dazzle(
    step: InRef<Dazzle>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Properties, &Rank, &Conditions, Has<Blind>, Has<Asleep>)>,
) {
    let Ok((properties, rank, conditions, blind, asleep)) = creatures.get(step.target) else { return };
    let (target, condition) = (step.target, content.rules().conditions.blind);
    let eyes_shut = blind || asleep || properties.has_any(traits![Unconscious | Eyeless | FlashProof]);
    if target != sight.hero() {
        if !eyes_shut {
            let turns = (conditions.turns_left(condition) + step.turns).min(MONSTER_BLINDNESS_CAP);
            agenda.then(SetTimer { target, condition, timer: Timer::Set(turns) });
        }
        return;
    }
    let source = creatures.get(step.source).ok().filter(|_| step.source != target).map(|(source, ..)| source);
    match felt_by_hero(step.turns, properties, *rank, source, &mut rng).filter(|_| !eyes_shut) {
        Some(turns) => agenda.tell(Tone::Danger, "The flash blinds you!").then(SetTimer {
            target,
            condition,
            timer: Timer::Set(turns),
        }),
        None => agenda.tell(Tone::Good, UNAFFECTED),
    };
}

/// A blast from something invisible to the hero is weaker, and may do nothing.
fn felt_by_hero(
    turns: i32,
    hero: &Properties,
    rank: Rank,
    source: Option<&Properties>,
    rng: &mut Rng,
) -> Option<i32> {
    match !hero.has(Trait::SeesInvisible) && source.is_some_and(|source| source.has(Trait::Invisible)) {
        true => (rng.die(turns / 2) > rank.0).then_some(turns / 2),
        false => Some(turns),
    }
}

step! { Overwhelm(target, source) { condition: Id<Condition>, turns: i32 } }

fn overwhelm(
    step: InRef<Overwhelm>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Properties, &Rank)>,
) {
    let (target, condition, Ok((own, &rank))) = (step.target, step.condition, creatures.get(step.target))
    else {
        return;
    };
    let (is_hero, source) =
        (target == sight.hero(), creatures.get(step.source).ok().filter(|_| step.source != target));
    let turns = if is_hero {
        felt_by_hero(step.turns, own, rank, source.map(|(source, _)| source), &mut rng)
    } else {
        Some(step.turns)
    };
    match turns.filter(|_| !content[condition].resisted_by.is_some_and(|resistance| own.has(resistance))) {
        Some(turns) => _ = agenda.then(SetTimer { target, condition, timer: Timer::Extend(turns) }),
        None if is_hero => _ = agenda.tell(Tone::Good, UNAFFECTED),
        None => {}
    }
}

step! { Bewilder(target) { turns: i32 } }

fn bewilder(
    step: InRef<Bewilder>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Properties, Has<Blind>)>,
) {
    let Ok((properties, blind)) = creatures.get(step.target) else { return };
    let (target, timer, known) = (step.target, Timer::Extend(step.turns), &content.rules().conditions);
    let stuns = |effect: &Effect| matches!(*effect, Effect::Inflict { condition, .. } if content[condition].traits().contains(Trait::Stunned));
    let attacks =
        properties.form.iter().filter(|_| target == sight.hero()).flat_map(|&form| &content[form].attacks);
    let is_inured = { attacks }.any(|attack| content.involves(&attack.effects, stuns));
    match (target == sight.hero(), blind || is_inured || properties.has(Trait::Eyeless)) {
        (true, true) => _ = agenda.tell(Tone::Good, UNAFFECTED),
        (true, false) => {
            agenda.tell(Tone::Danger, "A storm of colours breaks over you!");
            agenda.then(SetTimer { target, condition: known.hallucinating, timer });
        }
        (false, false) => _ = agenda.then(SetIntrinsic { target, intrinsic: Trait::Confused, present: true }),
        (false, true) => {}
    }
}
