//! A sleeper noticing the hero, and the stealth that prevents it.

use super::MonsterAct;
use crate::prelude::*;
use crate::senses::Wake;

pub const NOTICE_SQUARED: i32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_step(stir);
}

step! {
    /// A sleeper's move, with the hero near and in line of sight. If it wakes, it acts.
    Stir(sleeper)
}

fn stir(
    step: InRef<Stir>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    sleepers: Query<&Properties>,
) {
    let Ok(sleeper) = sleepers.get(step.sleeper) else { return };
    let overheard = !sight.hero_has(Trait::Stealthy) || (sleeper.has(Trait::Watchful) && !rng.one_in(10));
    let overheard = overheard && (!sleeper.has(Trait::DeepSleeper) || rng.one_in(50));
    if overheard && (sight.hero_has(Trait::Aggravating) || sleeper.has(Trait::LightSleeper) || rng.one_in(7))
    {
        agenda.then(Wake { sleeper: step.sleeper }).then(MonsterAct { monster: step.sleeper });
    }
}
