//! One monster attacking another.

use crate::combat::Assault;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(brawl).add_step(counter_attack);
}

step! { Brawl(attacker, target) }

fn brawl(step: InRef<Brawl>, mut agenda: ResMut<Agenda>, monsters: Query<(&Position, &Health)>) {
    let Ok((&Position(at), health)) = monsters.get(step.target) else { return };
    agenda.then(Assault::begin(step.attacker, step.target, at));
    agenda.then(CounterAttack { defender: step.target, attacker: step.attacker, hp_before: health.hp });
}

step! {
    /// A monster that has been hurt by another and lives hits back, 3 times in 4.
    CounterAttack(defender, attacker) { hp_before: i32 }
}

fn counter_attack(
    step: InRef<CounterAttack>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<(&Position, &Health)>,
) {
    if let Ok([(from, health), (&Position(at), _)]) = monsters.get_many([step.defender, step.attacker])
        && health.hp < step.hp_before
        && from.0.steps_to(at) == 1
        && !rng.one_in(4)
    {
        agenda.then(Assault::begin(step.defender, step.attacker, at));
    }
}
