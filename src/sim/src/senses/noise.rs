//! Noise, which passes through walls and ends natural sleep.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(noise).add_step(wake);
}

step! {
    /// Wakes every sleeper whose squared distance from `at` is under `reach_squared`.
    Noise { at: Pos, reach_squared: i32 }
}

fn noise(
    step: InRef<Noise>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    sleepers: Query<&Position, With<Asleep>>,
) {
    let in_earshot = |pos: Pos| pos.distance_squared(step.at) < step.reach_squared;
    if narrator.sight().sees(step.at) || in_earshot(narrator.sight().eye()) {
        narrator.cue(Cue::Noise { at: step.at, reach_squared: step.reach_squared });
    }
    for &sleeper in crowd.roster() {
        if sleepers.get(sleeper).is_ok_and(|position| in_earshot(position.0)) {
            agenda.then(Wake { sleeper });
        }
    }
}

step! { Wake(sleeper) }

fn wake(
    step: InRef<Wake>,
    mut commands: Commands,
    mut narrator: Narrator,
    sleepers: Query<(&Position, &Properties), With<Asleep>>,
) {
    let Ok((&Position(at), properties)) = sleepers.get(step.sleeper) else { return };
    commands.entity(step.sleeper).remove::<Asleep>();
    if narrator.senses(step.sleeper) && !properties.is_helpless() {
        let (name, look) = (narrator.name(step.sleeper), narrator.look_of(step.sleeper));
        narrator.say_in(Tone::Warning, format!("{name} starts awake."));
        narrator.cue(Cue::Woke { at, look });
    }
}
