//! Answers the tests that effects and triggers put.

use super::Counters;
use crate::content::{Blessing, Counter, Test};
use crate::sim::creature::Conditions;
use crate::sim::prelude::*;
use crate::sim::world::Dungeon;

#[derive(SystemParam)]
pub struct Judge<'w, 's> {
    content: Res<'w, Rulebook>,
    level: Res<'w, Level>,
    dungeon: Res<'w, Dungeon>,
    sight: Res<'w, Sight>,
    items: Items<'w, 's>,
    creatures: Query<
        'w,
        's,
        (&'static Properties, &'static Rank, &'static Health, &'static Conditions, Option<&'static Species>),
    >,
    counters: Query<'w, 's, &'static Counters>,
}

impl Judge<'_, '_> {
    /// Nothing holds of a creature that is not there.
    pub fn holds(&self, test: &Test, target: Entity, cause: &Cause, rng: &mut Rng) -> bool {
        let Ok((properties, rank, health, conditions, species)) = self.creatures.get(target) else {
            return false;
        };
        match *test {
            Test::Not(ref test) => !self.holds(test, target, cause, rng),
            Test::All(ref tests) => tests.iter().all(|test| self.holds(test, target, cause, rng)),
            Test::Any(ref tests) => tests.iter().any(|test| self.holds(test, target, cause, rng)),
            Test::OfSource(ref test) => self.holds(test, cause.by, cause, rng),
            Test::AtLeast(counter, least) => {
                let counters = self.counters.get(self.keeper(counter, target, cause)).ok();
                counters.and_then(|counters| counters.0.get(&counter).copied()).unwrap_or(0) >= least
            }
            Test::Is(wanted) => species.is_some_and(|species| species.0 == wanted),
            Test::HpUnder(percent) => i64::from(health.hp) * 100 < i64::from(health.max) * i64::from(percent),
            Test::Under(condition) => conditions.turns_left(condition) > 0,
            Test::Carries(kind) => self.items.find(target, |item| item.kind == kind).is_some(),
            Test::OnLevel(wanted) => self.dungeon.resolve(wanted) == Some(self.level.place),
            Test::Depth(least) => self.dungeon.depth(self.level.place) >= least.into(),
            Test::Chance(chance) => rng.chance(chance),
            Test::Blessed => cause.blessing == Blessing::Blessed,
            Test::Cursed => cause.blessing == Blessing::Cursed,
            Test::IsHero => species.is_none(),
            Test::Has(wanted) => properties.has(wanted),
            Test::Unwarded => {
                let cancelled = self.creatures.get(cause.by).is_ok_and(|(by, ..)| by.has(Trait::Cancelled));
                !cancelled && !properties.wards_off(rng)
            }
            Test::Resists(power) => species.is_some_and(|species| {
                rng.below(100 + i32::from(power) - rank.0.min(50))
                    < self.content[species.0].magic_resistance.into()
            }),
            Test::Hits(bonus) => cause.by == target || properties.ac + i32::from(bonus) > rng.die(20),
        }
    }

    /// Whose counter an effect means.
    pub fn keeper(&self, counter: Id<Counter>, target: Entity, cause: &Cause) -> Entity {
        match () {
            () if self.content[counter].shared => self.sight.hero(),
            () if self.creatures.contains(cause.by) => cause.by,
            () => target,
        }
    }
}
