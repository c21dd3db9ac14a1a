//! What the Wizard of Yendor sends after whoever has killed him, or done the invocation.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Harassment>("harassment").add_step(harass).add_step(torment);
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Harassment {
    /// The turn of the next time, once it has begun.
    due: Option<i64>,
}

impl Harassment {
    pub fn has_begun(&self) -> bool {
        self.due.is_some()
    }

    pub fn is_due(&self, clock: &Clock) -> bool {
        self.due.is_some_and(|due| due <= clock.turn)
    }
}

step! { Harass { turns: i32 } }

fn harass(step: InRef<Harass>, clock: Res<Clock>, mut harassment: ResMut<Harassment>) {
    let due = clock.turn.saturating_add(step.turns.into());
    harassment.due = Some(harassment.due.map_or(due, |sooner| sooner.min(due)));
}

step! { Torment }

fn torment(
    _: InRef<Torment>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut harassment: ResMut<Harassment>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Rank, &Properties), With<Hero>>,
) {
    let (rules, (who, rank, own)) = (&content.rules().harassment, *hero);
    harassment.due = Some(clock.turn.saturating_add(rng.roll(rules.every).into()));
    if !own.has(Trait::Invulnerable) {
        agenda.then(Befall::new(
            who,
            &rules.effects,
            Cause { level: rank.0, ..Cause::fate("was hounded to death") },
        ));
    }
}
