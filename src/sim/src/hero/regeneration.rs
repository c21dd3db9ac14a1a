//! The hero's HP and energy coming back.

use gehennom_content::{Attribute, Element};
use gehennom_view::Burden;

use crate::combat::Harm;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Energy>("energy").add_step(change_energy);
}

#[derive(Component, Serialize, Deserialize)]
pub struct Energy {
    pub now: i32,
    pub max: i32,
}

impl Energy {
    /// Moves present and maximum energy together.
    pub fn grow(&mut self, amount: i32) {
        self.max = (self.max + amount).clamp(0, Health::MOST);
        self.now = (self.now + amount).clamp(0, self.max);
    }
}

step! { Regenerate }

impl Routine for Regenerate {
    fn perform(self, board: &mut Board) {
        let Board { content, clock, rng, agenda, hero, .. } = board;
        let hero = &mut **hero;
        let (target, role, level, properties) = (hero.entity, hero.identity.role, hero.rank.0, hero.own);
        let (health, energy) = (&mut *hero.health, &mut *hero.energy);
        let (walked, laden) = (hero.footprints.take_walked(), properties.burden >= Burden::Stressed);
        if health.hp < health.max {
            let constitution = properties.attribute(Attribute::Constitution);
            let healed = match level {
                _ if walked && laden => 0,
                _ if properties.form.is_some() => i32::from(clock.every(20)),
                ..=9 => i32::from(clock.every(42 / (level + 2) + 1)),
                _ if !clock.every(3) => 0,
                _ if constitution <= 12 => 1,
                _ => rng.die(constitution).min(level - 9),
            };
            health.heal(healed.max(properties.has(Trait::Regenerates).into()));
        }
        let strain_every = if properties.burden >= Burden::Overtaxed { 10 } else { 30 };
        if walked && properties.burden >= Burden::Strained && clock.every(strain_every) && health.hp > 1 {
            agenda.then(Harm {
                target,
                amount: 1,
                element: Element::Physical,
                cause: Cause::fate("collapsed from exhaustion"),
            });
        }
        if energy.now < energy.max
            && ((!laden && clock.every((38 - level) * i32::from(content[role].energy.regain_sixths) / 6))
                || (properties.has(Trait::Energetic) && clock.every(3)))
        {
            let wits =
                properties.attribute(Attribute::Intelligence) + properties.attribute(Attribute::Wisdom);
            energy.now = (energy.now + rng.die(wits / 15 + 1)).min(energy.max);
        }
    }
}

step! {
    ChangeEnergy(target) {
        amount: i32,
        /// The maximum changes too.
        lasting: bool,
    }
}

fn change_energy(step: InRef<ChangeEnergy>, mut heroes: Query<&mut Energy>) {
    let Ok(mut energy) = heroes.get_mut(step.target) else { return };
    if step.lasting {
        energy.grow(step.amount);
    } else {
        energy.now = (energy.now + step.amount).clamp(0, energy.max);
    }
}
