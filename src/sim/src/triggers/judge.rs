//! Answers the tests that effects and triggers put.

use gehennom_content::{Attribute, Blessing, Counter, Test};

use super::Counters;
use crate::creature::{Conditions, HeldBy};
use crate::gods::Piety;
use crate::hero::{BaseAttributes, Nutrition, Training};
use crate::monsters::{Annals, Disposition, Guise, Mind};
use crate::prelude::*;
use crate::turn::Speed;
use crate::world::Dungeon;

#[derive(SystemParam)]
pub struct Judge<'w, 's> {
    content: Res<'w, Rulebook>,
    level: Res<'w, Level>,
    dungeon: Res<'w, Dungeon>,
    sight: Res<'w, Sight>,
    pub items: Items<'w, 's>,
    creatures: Query<
        'w,
        's,
        (&'static Properties, &'static Rank, &'static Health, &'static Conditions, Option<&'static Species>),
    >,
    places: Query<'w, 's, (&'static Position, Option<&'static Disposition>)>,
    heroes: Query<'w, 's, (&'static Hero, &'static Nutrition, &'static BaseAttributes, &'static Training)>,
    pieties: Query<'w, 's, &'static Piety>,
    grips: Query<'w, 's, &'static HeldBy>,
    counters: Query<'w, 's, &'static Counters>,
    annals: Res<'w, Annals>,
    crowd: Res<'w, Crowd>,
    speeds: Query<'w, 's, (&'static Speed, &'static Properties)>,
    minds: Query<'w, 's, (&'static Mind, Has<Guise>)>,
}

impl Judge<'_, '_> {
    /// Nothing holds of a creature that is not there.
    pub fn holds(&self, test: &Test, target: Entity, cause: &Cause, rng: &mut Rng) -> bool {
        let Ok((properties, rank, health, conditions, species)) = self.creatures.get(target) else {
            return false;
        };
        let (hero, place) = (self.heroes.get(target).ok(), self.places.get(target).ok());
        let passes =
            |entity, test| self.items.get(entity).is_some_and(|item| item.passes(&self.content, test));
        match *test {
            Test::Not(ref test) => !self.holds(test, target, cause, rng),
            Test::All(ref tests) => tests.iter().all(|test| self.holds(test, target, cause, rng)),
            Test::Any(ref tests) => tests.iter().any(|test| self.holds(test, target, cause, rng)),
            Test::OfSource(ref test) => self.holds(test, cause.by, cause, rng),
            Test::AtLeast(counter, least) => {
                let counters = self.counters.get(self.keeper(counter, target, cause)).ok();
                counters.map_or(0, |counters| counters.of(counter)) >= least
            }
            Test::Is(wanted) => species.is_some_and(|species| species.0 == wanted),
            Test::HpUnder(percent) => i64::from(health.hp) * 100 < i64::from(health.max) * i64::from(percent),
            Test::HpOver(percent) => i64::from(health.hp) * 100 > i64::from(health.max) * i64::from(percent),
            Test::OfHero(ref test) => self.holds(test, self.sight.hero(), cause, rng),
            Test::Within(steps) => {
                place.is_some_and(|(position, _)| position.0.steps_to(self.sight.eye()) <= steps.into())
            }
            Test::InSight => place.is_some_and(|(position, _)| self.sight.in_line(position.0)),
            Test::OnFloor => place.is_some_and(|(&Position(at), _)| {
                self.level.is_plain(at) && self.level.terrain(at) == Terrain::Floor
            }),
            Test::Outpaces => {
                let speeds = self.speeds.get_many([target, self.sight.hero()]);
                hero.is_none()
                    && speeds.is_ok_and(|[(own, _), (other, its)]| {
                        own.monster_pace(properties.traits)
                            > other.hero_pace(&self.content.rules().speed, its)
                    })
            }
            Test::Posing => self.minds.get(target).is_ok_and(|(_, is_posing)| is_posing),
            Test::HasAttacked => self.minds.get(target).is_ok_and(|(mind, _)| mind.has_attacked),
            Test::Present(wanted) => {
                self.crowd.roster().iter().any(|&monster| {
                    self.creatures.get(monster).is_ok_and(|(own, ..)| own.form == Some(wanted))
                })
            }
            Test::Thrives(species) => self.annals.thrives(species, &self.content[species]),
            Test::Under(condition) => conditions.turns_left(condition) > 0,
            Test::Carries(kind) => self.items.find(target, |item| item.kind == kind).is_some(),
            Test::OnLevel(wanted) => self.dungeon.resolve(wanted) == Some(self.level.place),
            Test::Depth(least) => self.dungeon.depth(self.level.place) >= least.into(),
            Test::Here(wanted) => self.level.is(wanted),
            Test::Record(least) => self.pieties.get(target).is_ok_and(|piety| piety.record >= least.into()),
            Test::InLava => place.is_some_and(|(position, _)| self.level.lava().contains(position.0)),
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
                rng.resists(self.content[species.0].magic_resistance, rank.0, power.into())
            }),
            Test::Hits(bonus) => cause.by == target || properties.ac + i32::from(bonus) > rng.die(20),
            Test::Level(least) => rank.0 >= least.into(),
            Test::Aligned(wanted) => hero.is_some() && properties.alignment == wanted,
            Test::Role(wanted) => hero.is_some_and(|(hero, ..)| hero.role == wanted),
            Test::Lucky(least) => hero.is_some() && properties.luck >= least.into(),
            Test::Passes(attribute) => hero.is_some() && properties.attribute(attribute) >= rng.die(20),
            Test::NutritionUnder(points) => {
                hero.is_some_and(|(_, nutrition, ..)| nutrition.points() < points.into())
            }
            Test::NearDeath => health.is_critical(rank.0),
            Test::Drained => hero.is_some_and(|(.., base, training)| {
                Attribute::ALL.into_iter().any(|attribute| training.lost(base, attribute) > 0)
            }),
            Test::Below(attribute, limit) => hero.is_some() && properties.attribute(attribute) < limit.into(),
            Test::Held => self.grips.get(target).is_ok_and(|holder| holder.0 == cause.by),
            Test::Gender(wanted) => {
                hero.map(|(hero, ..)| hero.gender).or_else(|| self.content[properties.form?].gender)
                    == Some(wanted)
            }
            Test::InWater => {
                place.is_some_and(|(position, _)| self.level.terrain(position.0) == Terrain::Pool)
            }
            Test::WalledIn => place.is_some_and(|(position, _)| self.level.is_walled_in(position.0)),
            Test::Symbol(wanted) => species.is_some_and(|species| self.content[species.0].symbol == wanted),
            Test::Temper(wanted) => place
                .and_then(|(_, disposition)| disposition)
                .is_some_and(|disposition| disposition.0 == wanted.into()),
            Test::Owns(ref test) => self.items.held_by(target).any(|(item, _)| passes(item, test)),
            Test::Used(ref test) => passes(cause.used, test),
            Test::Subject(ref test) => passes(cause.subject, test),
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
