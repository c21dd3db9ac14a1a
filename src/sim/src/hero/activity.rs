//! Work of many moves that danger breaks off.

use super::Memorize;
use crate::items::Bite;
use crate::monsters::Disposition;
use crate::prelude::*;
use crate::snapshot::by_uid;
use crate::steps::Step;
use crate::turn::Speed;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Activity>("activity").add_step(continue_activity).add_step(interrupt).add_step(toil);
}

#[derive(Component, Serialize, Deserialize)]
pub enum Activity {
    Eating {
        #[serde(with = "by_uid")]
        food: Entity,
        /// The meal was begun while satiated.
        stuffed: bool,
    },
    Studying {
        book: Id<ItemKind>,
        moves_left: i32,
    },
    /// The step does one move's work, and asks to [`Toil`] again if there is more.
    Toiling(Step),
}

step! {
/// This move is spent, and the next goes to that step unless danger comes first.
Toil { next: Step }
}

fn toil(step: InRef<Toil>, mut commands: Commands, sight: Res<Sight>, mut agenda: ResMut<Agenda>) {
    commands.entity(sight.hero()).insert(Activity::Toiling(step.next.clone()));
    agenda.spend_move();
}

step! { ContinueActivity }

fn continue_activity(
    _: InRef<ContinueActivity>,
    mut commands: Commands,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    narrator: Narrator,
    hero: Single<(Entity, &Position, &mut Activity)>,
    monsters: Query<(&Disposition, &Speed), Without<Asleep>>,
) {
    let (hero, position, mut activity) = hero.into_inner();
    let is_threat = |monster| {
        narrator.senses(monster)
            && monsters
                .get(monster)
                .is_ok_and(|(disposition, speed)| disposition.0 == Attitude::Hostile && speed.0 > 0)
    };
    if position.0.neighbours().filter_map(|pos| crowd.at(pos)).any(is_threat) {
        agenda.then(Interrupt);
        return;
    }
    match &mut *activity {
        &mut Activity::Eating { food, stuffed } => _ = agenda.then(Bite { food, stuffed }),
        Activity::Toiling(next) => {
            commands.entity(hero).remove::<Activity>();
            agenda.spend_move().then(next.clone());
        }
        Activity::Studying { book, moves_left } => {
            *moves_left -= 1;
            agenda.spend_move();
            if *moves_left <= 0 {
                commands.entity(hero).remove::<Activity>();
                agenda.then(Memorize { book: *book });
            }
        }
    }
}

step! { Interrupt }

fn interrupt(
    _: InRef<Interrupt>,
    mut commands: Commands,
    mut agenda: ResMut<Agenda>,
    busy: Query<(Entity, &Activity)>,
) {
    for (hero, activity) in &busy {
        commands.entity(hero).remove::<Activity>();
        agenda.tell(
            Tone::Warning,
            match activity {
                Activity::Eating { .. } => "You break off your meal.",
                Activity::Studying { .. } => "You break off your study.",
                Activity::Toiling(_) => "You break off your work.",
            },
        );
    }
}
