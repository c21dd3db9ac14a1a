//! The numbers that effects count with.

use std::collections::BTreeMap;

use crate::content::Counter;
use crate::sim::prelude::*;
use crate::sim::world::Reappraise;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Counters>("counters").add_observer(count);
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
    on: On<Count>,
    mut commands: Commands,
    mut agenda: ResMut<Agenda>,
    keepers: Query<Option<&Counters>, With<Health>>,
) {
    let Ok(counters) = keepers.get(on.keeper) else { return };
    let mut counters = counters.cloned().unwrap_or_default();
    let before = counters.0.remove(&on.counter).unwrap_or(0);
    counters.0.extend(
        on.amount.map(|amount| (on.counter, before.saturating_add(amount))).filter(|(_, now)| *now != 0),
    );
    commands.entity(on.keeper).insert(counters);
    agenda.then(Refresh { who: on.keeper }).then(Reappraise);
}
