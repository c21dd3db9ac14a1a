//! Clouds that hang over part of a level for a time.

use gehennom_content::Effects;

use crate::combat::Provoke;
use crate::prelude::*;

const FURTHEST_SQUARED: i32 = 32;
const MOST_CLOUDS: usize = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_step(raise_cloud).add_step(vent).add_step(fume);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cloud {
    pub at: Pos,
    radius: u8,
    turns: i32,
    effects: Effects,
    cause: Cause,
}

impl Cloud {
    pub fn covers(&self, level: &Level, pos: Pos) -> bool {
        pos.x.abs_diff(self.at.x) + pos.y.abs_diff(self.at.y) <= self.radius.into()
            && level.terrain(pos).is_walkable()
    }
}

step! { RaiseCloud { radius: u8, turns: i32, effects: Effects, cause: Cause } }

fn raise_cloud(
    step: InRef<RaiseCloud>,
    sight: Res<Sight>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
) {
    let Some(at) = agenda.square(&*step, None, "Centre it on which square?") else { return };
    if !sight.in_line(at) || at.distance_squared(sight.eye()) >= FURTHEST_SQUARED {
        agenda
            .tell(Tone::Plain, "It must be within five squares, and in your line of sight.")
            .then(step.clone());
    } else if level.clouds.len() < MOST_CLOUDS {
        let RaiseCloud { radius, turns, effects, cause } = step.clone();
        level.clouds.push(Cloud { at, radius, turns, effects, cause });
    }
}

step! {
/// Each cloud acts on those in it, and grows a turn older.
Fume
}

fn fume(_: InRef<Fume>, crowd: Res<Crowd>, mut level: ResMut<Level>, mut agenda: ResMut<Agenda>) {
    for cloud in &level.clouds {
        for target in cloud
            .at
            .block(cloud.radius.into())
            .filter(|&pos| cloud.covers(&level, pos))
            .filter_map(|pos| crowd.at(pos))
        {
            agenda.then(Befall::new(target, &cloud.effects, cloud.cause.clone()));
            agenda.then_any((cloud.cause.by != Entity::PLACEHOLDER).then(|| Provoke { target }.into()));
        }
    }
    level.clouds.retain_mut(|cloud| {
        cloud.turns = cloud.turns.saturating_sub(1);
        cloud.turns > 0
    });
}

step! { Vent { radius: u8, turns: i32, effects: Effects } }

fn vent(step: InRef<Vent>, mut level: ResMut<Level>, mut rng: ResMut<Rng>) {
    if let Some(at) = rng.pick(&level.lava().to_vec()).filter(|_| level.clouds.len() < MOST_CLOUDS) {
        let Vent { radius, turns, effects } = step.clone();
        level.clouds.push(Cloud { at, radius, turns, effects, cause: Cause::fate("choked on fumes") });
    }
}
