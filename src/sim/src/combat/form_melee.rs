//! The hero fighting with the attacks of another form.

use gehennom_content::{Colour, Occasion};

use super::hero_melee::accuracy;
use super::monster_melee::{roll_and_land, verb};
use super::{Contact, Provoke, Retaliate};
use crate::creature::Stuck;
use crate::hero::{Reversion, Revert};
use crate::prelude::*;
use crate::senses::Noise;
use crate::triggers::announce;

/// For each experience level.
const NOISE_OF_A_MISS: i32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_step(maul).add_step(burst);
}

type TheHero<'w, 's> =
    Single<'w, 's, (Entity, &'static Position, &'static Rank, &'static Properties, Has<Stuck>), With<Hero>>;

step! { Maul(target) { index: usize } }

fn maul(
    step: InRef<Maul>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
    monsters: Query<(&Position, &Properties, Has<Asleep>)>,
) {
    let (target, (attacker, &Position(from), rank, own, stuck)) = (step.target, *hero);
    let (Some(species), Ok((&Position(at), foe, asleep))) = (own.form, monsters.get(target)) else { return };
    let (Some(attack), level) = (
        content[species].attacks.get(step.index).filter(|_| at.steps_to(from) == 1),
        content[species].level.into(),
    ) else {
        return;
    };
    let (hit, name) =
        (accuracy(rank.0.max(level), own, stuck, foe, asleep) > rng.die(20), narrator.name(target));
    narrator.notice(target);
    narrator.cue(Cue::Swung { from, at });
    narrator.say(format!("You {} {name}.", if hit { verb(attack.kind) } else { "miss" }));
    if hit {
        agenda.then(Contact { defender: target, attacker, with: Entity::PLACEHOLDER });
        roll_and_land(
            &mut agenda,
            &mut rng,
            attack,
            target,
            Cause::new(attacker, Agent::Monster(species), level),
        );
        announce(&mut agenda, &content, Occasion::Hit, attacker, target);
    }
    agenda.then(Provoke { target }).then(Retaliate { defender: target, attacker, hit });
}

step! {
/// The hero explodes, at a monster or at nothing, and that is the end of the form.
Burst(target) { index: usize }
}

fn burst(
    step: InRef<Burst>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: TheHero,
    monsters: Query<Has<Asleep>, With<Species>>,
) {
    let (target, (attacker, &Position(at), rank, own, _)) = (step.target, *hero);
    let Some((species, attack)) =
        own.form.and_then(|species| Some((species, content[species].attacks.get(step.index)?)))
    else {
        return;
    };
    let level = content[species].level.into();
    narrator.cue(Cue::Blast { at, colour: attack.colour.unwrap_or(Colour::WHITE) });
    if let Ok(asleep) = monsters.get(target) {
        narrator.say_in(Tone::Magic, "You explode!");
        roll_and_land(
            &mut agenda,
            &mut rng,
            attack,
            target,
            Cause::new(attacker, Agent::Monster(species), level),
        );
        announce(&mut agenda, &content, Occasion::Hit, attacker, target);
        if !asleep {
            agenda.then(Provoke { target });
        }
        if content.rules().loud_hero_blasts {
            agenda.then(Noise { at, reach_squared: attack.noise.into() });
        }
    } else {
        narrator.say_in(Tone::Magic, "You explode at empty air!");
        agenda.then(Noise { at, reach_squared: NOISE_OF_A_MISS * rank.0 });
    }
    agenda.then(Revert { reason: Reversion::Spent });
}
