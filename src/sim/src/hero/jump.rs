//! Jumping.

use gehennom_view::Burden;

use super::Nourish;
use crate::creature::{HeldBy, Stuck};
use crate::prelude::*;
use crate::world::{Cheat, Relocate};

const REACH_AT_WILL: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_step(jump_at_will).add_step(jump);
}

step! { JumpAtWill { to: Option<Pos> } }

fn jump_at_will(step: InRef<JumpAtWill>, mut agenda: ResMut<Agenda>, hero: Single<&Properties, With<Hero>>) {
    match () {
        () if !hero.has(Trait::Jumps) => agenda.tell(Tone::Plain, "You cannot jump far enough to matter."),
        () if hero.burden > Burden::Unencumbered => {
            agenda.tell(Tone::Plain, "You cannot jump under this load.")
        }
        () => agenda.then(Jump { reach: REACH_AT_WILL, to: step.to }),
    };
}

step! { Jump { reach: u8, to: Option<Pos> } }

fn jump(
    step: InRef<Jump>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Properties, Has<Stuck>, Has<HeldBy>), With<Hero>>,
) {
    let (who, properties, stuck, held) = *hero;
    if stuck || held || properties.has_any(traits![Lame | Levitates]) {
        agenda.tell(Tone::Plain, "You have no footing to jump from.");
        return;
    }
    let Some(to) = agenda.square(&*step, step.to, "Jump to which square?") else { return };
    if to.distance_squared(sight.eye()) > i32::from(step.reach).pow(2) {
        agenda.tell(Tone::Plain, "That is too far.");
    } else if !sight.sees(to) || !level.is_open(to) {
        agenda.tell(Tone::Plain, "You see no place to land there.");
    } else if crowd.at(to).is_some() {
        agenda.spend_move().tell(Tone::Plain, "You jump, and come down where you were.");
    } else {
        agenda
            .spend_move()
            .tell(Tone::Plain, "You leap!")
            .then(Nourish { target: who, amount: -rng.die(25) })
            .then(Cheat)
            .then(Relocate { who, to });
    }
}
