//! Attacks that need no roll to hit: spells and gazes.

use super::monster_melee::roll_and_land;
use crate::hero::Interrupt;
use crate::monsters::Mind;
use crate::prelude::*;
use crate::senses::Sense;

pub(super) fn plugin(app: &mut App) {
    app.add_step(cast_spell).add_step(gaze);
}

step! { CastSpell(caster) { index: usize, from_afar: bool } }

fn cast_spell(
    step: InRef<CastSpell>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut casters: Query<(&Species, &Rank, &Properties, &mut Mind)>,
) {
    let Ok((&Species(species), &Rank(level), own, mut mind)) = casters.get_mut(step.caster) else { return };
    let Some(attack) = content[species].attacks.get(step.index) else { return };
    mind.winded = (10 - level).max(2);
    let fumbles = rng.below(level) < if own.has(Trait::Confused) { 10 } else { 2 };
    if !step.from_afar {
        let name = narrator.name(step.caster);
        narrator.notice(step.caster);
        match fumbles {
            true => narrator.say(format!("{name} stumbles over a spell.")),
            false => narrator.say_in(Tone::Magic, format!("{name} speaks a word of power!")),
        }
        agenda.then(Interrupt);
    }
    if !fumbles {
        let cause = Cause {
            potency: rng.roll_at_level(attack.damage, level),
            ..Cause::new(step.caster, Agent::Monster(species), level)
        };
        agenda.then(Befall::new(
            narrator.hero(),
            if step.from_afar { &attack.afar } else { &attack.effects },
            cause,
        ));
    }
}

step! { Gaze(gazer, target) { index: usize } }

fn gaze(
    step: InRef<Gaze>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    narrator: Narrator,
    creatures: Query<(&Properties, &Rank)>,
) {
    let Ok([(own, &Rank(level)), (foe, _)]) = creatures.get_many([step.gazer, step.target]) else { return };
    let Some((species, attack)) =
        own.form.and_then(|form| Some((form, content[form].attacks.get(step.index)?)))
    else {
        return;
    };
    let sees = |seer: &Properties, seen: &Properties| {
        !seer.has_any(traits![Blind | Eyeless | Unconscious])
            && (!seen.has(Trait::Invisible) || seer.has(Trait::SeesInvisible))
    };
    let is_in_view = step.target != narrator.hero() || narrator.sense(step.gazer) == Some(Sense::Eyes);
    if is_in_view && sees(own, foe) && sees(foe, own) {
        let cause = Cause::new(step.gazer, Agent::Monster(species), level);
        roll_and_land(&mut agenda, &mut rng, attack, step.target, cause);
    }
}
