//! The numbers that effects count with.

use std::collections::BTreeMap;

use gehennom_content::Counter;

use crate::prelude::*;
use crate::world::Reappraise;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Counters>("counters").add_step(count);
}

/// Those that are not 0.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub struct Counters(pub BTreeMap<Id<Counter>, i32>);

impl Counters {
    pub fn of(&self, counter: Id<Counter>) -> i32 {
        self.0.get(&counter).copied().unwrap_or(0)
    }
}

step! {
    Count(keeper) {
        counter: Id<Counter>,
        /// `None` sets it to 0.
        amount: Option<i32>,
    }
}

fn count(
    step: InRef<Count>,
    mut commands: Commands,
    mut agenda: ResMut<Agenda>,
    keepers: Query<Option<&Counters>, With<Health>>,
) {
    let Ok(counters) = keepers.get(step.keeper) else { return };
    let mut counters = counters.cloned().unwrap_or_default();
    let before = counters.0.remove(&step.counter).unwrap_or(0);
    counters.0.extend(
        step.amount.map(|amount| (step.counter, before.saturating_add(amount))).filter(|(_, now)| *now != 0),
    );
    commands.entity(step.keeper).insert(counters);
    agenda.then(Refresh { who: step.keeper }).then(Reappraise);
}
