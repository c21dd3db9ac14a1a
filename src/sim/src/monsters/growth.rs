//! Monsters growing by their kills, and dividing under iron.

use gehennom_content::Monster;

use super::{Annals, Debut, Disposition, SpawnMonster};
use crate::prelude::*;
use crate::report::indefinite;
use crate::turn::Speed;

const HP_PER_LEVEL: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(grow).add_step(mature).add_step(divide);
}

step! { Grow(monster) { victim_level: i32 } }

fn grow(
    step: InRef<Grow>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut monsters: Query<(&Species, &mut Rank, &mut Health)>,
) {
    let Some((species, mut rank, mut health)) =
        monsters.get_mut(step.monster).ok().filter(|(.., health)| health.hp > 0)
    else {
        return;
    };
    let (form, threshold) = (&content[species.0], (HP_PER_LEVEL * rank.0).max(HP_PER_LEVEL / 2));
    let next = form.grows_into.map_or(0, |next| content[next].level);
    let limit = form.level_cap().max(next.into()).max(5);
    let gain = rng.die(step.victim_level + 1).min(threshold + 1 - health.max).max(0);
    (health.max, health.hp) = (health.max + gain, health.hp + rng.below(gain));
    if health.max > threshold && rank.0 < limit {
        rank.0 += 1;
        agenda.then(Mature { monster: step.monster });
    }
}

step! {
    /// A monster that has gained a level takes its next form, if it has reached that form's.
    Mature(monster)
}

fn mature(
    step: InRef<Mature>,
    mut commands: Commands,
    content: Res<Rulebook>,
    annals: Res<Annals>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Species, &Rank)>,
) {
    let (who, Ok((species, rank))) = (step.monster, monsters.get(step.monster)) else { return };
    let is_reached =
        |next: &Id<Monster>| rank.0 >= content[*next].level.into() && !annals.genocided.contains(next);
    let Some(next) = content[species.0].grows_into.filter(is_reached) else { return };
    if narrator.senses(who) && !narrator.sight().hero_has(Trait::Hallucinating) {
        let name = narrator.name(who);
        narrator.say_in(Tone::Good, format!("{name} has grown into {}.", indefinite(&content[next].name)));
    }
    commands.entity(who).insert((Species(next), Speed(content[next].speed)));
    agenda.then(Refresh { who });
}

step! { Divide(monster) }

fn divide(
    step: InRef<Divide>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut monsters: Query<(&Species, &Position, &Disposition, &mut Health)>,
) {
    let Some((species, position, disposition, mut health)) =
        monsters.get_mut(step.monster).ok().filter(|(.., health)| health.hp > 1)
    else {
        return;
    };
    let half = Health { hp: health.hp / 2, max: health.max };
    health.hp -= half.hp;
    let name = narrator.name(step.monster);
    narrator.say_in(Tone::Warning, format!("{name} parts round the iron, and now there are two!"));
    agenda.then(SpawnMonster {
        attitude: Some(disposition.0),
        debut: Debut::Split(half),
        ..SpawnMonster::of(species.0, position.0, None)
    });
}
