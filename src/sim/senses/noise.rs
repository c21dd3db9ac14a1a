//! Noise, which passes through walls and ends natural sleep.

use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(noise).add_observer(wake);
}

step! {
    /// Wakes every sleeper whose squared distance from `at` is under `reach_squared`.
    Noise { at: Pos, reach_squared: i32 }
}

fn noise(
    on: On<Noise>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    sleepers: Query<&Position, With<Asleep>>,
) {
    let in_earshot = |pos: Pos| pos.distance_squared(on.at) < on.reach_squared;
    if narrator.sight().sees(on.at) || in_earshot(narrator.sight().eye()) {
        narrator.cue(Cue::Noise { at: on.at, reach_squared: on.reach_squared });
    }
    for &sleeper in crowd.roster() {
        if sleepers.get(sleeper).is_ok_and(|position| in_earshot(position.0)) {
            agenda.then(Wake { sleeper });
        }
    }
}

step! { Wake(sleeper) }

fn wake(
    on: On<Wake>,
    mut commands: Commands,
    mut narrator: Narrator,
    sleepers: Query<(&Position, &Properties), With<Asleep>>,
) {
    let Ok((&Position(at), properties)) = sleepers.get(on.sleeper) else { return };
    commands.entity(on.sleeper).remove::<Asleep>();
    if narrator.senses(on.sleeper) && !properties.is_helpless() {
        let (name, look) = (narrator.name(on.sleeper), narrator.look_of(on.sleeper));
        narrator.say_in(Tone::Warning, format!("{name} starts awake."));
        narrator.cue(Cue::Woke { at, look });
    }
}
