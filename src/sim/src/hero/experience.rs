//! Experience, and gaining and losing levels.

use gehennom_content::{AttackKind, Attribute, Effect, Element, Monster};

use super::attributes::hp_per_level;
use super::{Energy, Form};
use crate::combat::Die;
use crate::monsters::Mature;
use crate::prelude::*;
use crate::turn::Tally;

pub const HIGHEST_LEVEL: i32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Experience>("experience")
        .add_step(earn)
        .add_step(gain_level)
        .add_step(restore_level)
        .add_step(drain_level);
}

#[derive(Component, Default, Serialize, Deserialize)]
pub struct Experience {
    pub points: i64,
    /// The HP and energy that each level brought, to take back if it is drained.
    gains: Vec<(i32, i32)>,
    /// Levels drained and not yet regained.
    lost: u8,
}

/// The points at which a level begins.
pub fn experience_for(level: i32) -> i64 {
    match level {
        ..=1 => 0,
        2..=10 => 10 << (level - 1),
        11..=20 => 10_000 << (level - 11),
        _ => 10_000_000 * i64::from(level - 20),
    }
}

/// What killing a monster of this level is worth.
pub fn experience_of(content: &Content, form: &Monster, level: i32) -> i32 {
    let ac = i32::from(form.ac);
    let mut points = 1 + level * level + if ac < 3 { (7 - ac) * if ac < 0 { 2 } else { 1 } } else { 0 };
    points += match form.speed {
        ..=12 => 0,
        13..=18 => 3,
        _ => 5,
    };
    for attack in &form.attacks {
        points += match attack.kind {
            AttackKind::Claw
            | AttackKind::Bite
            | AttackKind::Kick
            | AttackKind::Butt
            | AttackKind::Passive
            | AttackKind::Contact
            | AttackKind::Cry => 0,
            AttackKind::Cast => 10,
            AttackKind::Weapon => 5,
            _ => 3,
        };
        let elemental = if attack.element == Element::Physical { 0 } else { 2 * level };
        points += elemental.max(worth(content, &attack.effects, level));
        points += if attack.damage.most() > 23 { level } else { 0 };
    }
    points + if form.is(Trait::Nasty) { 7 * level } else { 0 } + if level > 8 { 50 } else { 0 }
}

/// What the worst of an attack's effects adds.
fn worth(content: &Content, effects: &[Effect], level: i32) -> i32 {
    let mut worst = 0;
    content.involves(effects, |effect| {
        worst = worst.max(match effect {
            Effect::If { .. } | Effect::Do(_) | Effect::Say { .. } => 0,
            Effect::DrainLevel | Effect::Petrify => 50,
            Effect::Inflict { condition, .. } if content[*condition].fatal.is_some() => 50,
            Effect::Poison(Attribute::Strength) => 2 * level,
            Effect::Inflict { condition, .. }
                if content[*condition].traits().contains(Trait::Unconscious) =>
            {
                2 * level
            }
            Effect::Dazzle(turns) | Effect::Bewilder(turns) if turns.most() > 23 => 2 * level,
            _ => level,
        });
        false
    });
    worst
}

step! { Earn { points: i32 } }

fn earn(
    step: InRef<Earn>,
    mut tally: ResMut<Tally>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Rank, &mut Experience)>,
) {
    let (target, rank, mut experience) = hero.into_inner();
    tally.experience += i64::from(step.points);
    experience.points += i64::from(step.points);
    if rank.0 < HIGHEST_LEVEL && experience.points >= experience_for(rank.0 + 1) {
        agenda.then(GainLevel { target });
    }
}

step! { GainLevel(target) }

fn gain_level(
    step: InRef<GainLevel>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<(
        &mut Rank,
        &mut Health,
        &Properties,
        Option<(&Hero, &mut Experience, &mut Energy, Option<&mut Form>)>,
    )>,
) {
    let Ok((mut rank, mut health, properties, hero)) = creatures.get_mut(step.target) else { return };
    let Some((hero, mut experience, mut energy, form)) = hero else {
        rank.0 += i32::from(rank.0 < HIGHEST_LEVEL);
        agenda.then(Mature { monster: step.target });
        return health.grow(rng.die(8));
    };
    let (role, race) = (&content[hero.role], &content[hero.race]);
    let (hp, role_energy) = match rank.0 < role.cutoff.into() {
        true => (rng.roll(role.hp.early) + rng.roll(race.hp.early), role.energy.early),
        false => (i32::from(role.hp.late) + i32::from(race.hp.late), role.energy.late),
    };
    let hp = (hp + hp_per_level(properties.attributes)).max(1);
    let raw_energy = i32::from(race.energy_per_level)
        + rng.below(properties.attribute(Attribute::Wisdom) / 2 + i32::from(role_energy));
    let more_energy = (raw_energy * i32::from(role.energy.percent) / 100).max(1);
    health.grow(hp);
    form.into_iter().for_each(|mut form| form.own.grow(hp));
    experience.lost = experience.lost.saturating_sub(1);
    energy.grow(more_energy);
    if rank.0 < HIGHEST_LEVEL {
        rank.0 += 1;
        experience.gains.push((hp, more_energy));
        experience.points = experience.points.clamp(experience_for(rank.0), experience_for(rank.0 + 1) - 1);
        agenda
            .tell(Tone::Good, format!("You have reached level {}.", rank.0))
            .then(Refresh { who: step.target });
    }
}

step! { DrainLevel(target) { cause: Cause } }

fn drain_level(
    step: InRef<DrainLevel>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<(
        &mut Rank,
        &mut Health,
        &Properties,
        Option<(&mut Experience, &mut Energy, Option<&mut Form>)>,
    )>,
) {
    let Ok((mut rank, mut health, properties, hero)) = creatures.get_mut(step.target) else { return };
    if properties.has_any(traits![DrainResistant | Invulnerable]) {
        return;
    }
    if rank.0 <= i32::from(hero.is_some()) {
        agenda.then(Die { victim: step.target, cause: step.cause.clone() });
        return;
    }
    let Some((mut experience, mut energy, mut form)) = hero else {
        rank.0 -= 1;
        return health.grow(-rng.die(8));
    };
    experience.lose_level(&mut rank, form.as_mut().map_or(&mut *health, |form| &mut form.own), &mut energy);
    agenda
        .tell(Tone::Danger, format!("Life drains from you, and you fall to level {}.", rank.0))
        .then(Refresh { who: step.target });
}

step! { RestoreLevel }

fn restore_level(_: InRef<RestoreLevel>, mut agenda: ResMut<Agenda>, hero: Single<(Entity, &Experience)>) {
    if hero.1.lost > 0 {
        agenda.then(GainLevel { target: hero.0 });
    }
}

impl Experience {
    pub fn forget_lost_levels(&mut self) {
        self.lost = 0;
    }

    pub fn lose_level(&mut self, rank: &mut Rank, health: &mut Health, energy: &mut Energy) {
        let (hp, lost_energy) = self.gains.pop().unwrap_or_default();
        health.grow(-hp);
        energy.grow(-lost_energy);
        (self.points, self.lost) = (experience_for(rank.0) - 1, self.lost.saturating_add(1));
        rank.0 -= 1;
    }
}
