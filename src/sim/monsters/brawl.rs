//! One monster attacking another.

use crate::sim::combat::Assault;
use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(brawl).add_observer(counter_attack);
}

step! { Brawl(attacker, target) }

fn brawl(on: On<Brawl>, mut agenda: ResMut<Agenda>, monsters: Query<(&Position, &Health)>) {
    let Ok((&Position(at), health)) = monsters.get(on.target) else { return };
    agenda.then(Assault::begin(on.attacker, on.target, at));
    agenda.then(CounterAttack { defender: on.target, attacker: on.attacker, hp_before: health.hp });
}

step! {
    /// A monster that has been hurt by another and lives hits back, 3 times in 4.
    CounterAttack(defender, attacker) { hp_before: i32 }
}

fn counter_attack(
    on: On<CounterAttack>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<(&Position, &Health)>,
) {
    if let Ok([(from, health), (&Position(at), _)]) = monsters.get_many([on.defender, on.attacker])
        && health.hp < on.hp_before
        && from.0.steps_to(at) == 1
        && !rng.one_in(4)
    {
        agenda.then(Assault::begin(on.defender, on.attacker, at));
    }
}
