//! Runs the content's effects, by handing each to the rule that owns it.

use super::combat::{Bewilder, Dazzle, Harm, Poison};
use super::creature::{Heal, HeldBy, SapHealth, SetIntrinsic, SetTimer, Stuck, Timer};
use super::hero::{ChangeEnergy, DrainLevel, FindSecrets, GainLevel, Nourish, Weaken};
use super::items::{Enchant, Identify, NewItem, RemoveCurse, RuinItems, Whither};
use super::monsters::{Near, SpawnMonster};
use super::prelude::*;
use super::report::MapLevel;
use super::senses::{Illuminate, Noise};
use super::world::{Fall, LevelTeleport, Rise, Teleport};
use crate::content::{Blessing, Effect, Effects, Monster, Test, Trap};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(befall);
}

/// Where an effect or an injury came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cause {
    /// Who did it; a placeholder when nobody did.
    #[serde(with = "super::snapshot::by_uid")]
    pub by: Entity,
    pub agent: Agent,
    /// For dice that grow with level.
    pub level: i32,
    pub blessing: Blessing,
}

/// What a gravestone would name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Agent {
    Monster(Id<Monster>),
    Item(Id<ItemKind>),
    Trap(Id<Trap>),
    /// A whole phrase: "starved to death".
    Fate(Text),
}

impl Cause {
    pub fn new(by: Entity, agent: Agent, level: i32) -> Self {
        Self { by, agent, level, blessing: Blessing::Uncursed }
    }

    pub fn item(by: Entity, item: &Item, level: i32) -> Self {
        Self { blessing: item.blessing, ..Self::new(by, Agent::Item(item.kind), level) }
    }

    pub fn fate(phrase: &str) -> Self {
        Self::new(Entity::PLACEHOLDER, Agent::Fate(phrase.into()), 0)
    }
}

step! {
    /// Runs effects on a creature, one to a step, so that each sees what the last one did.
    Befall(target) { effects: Effects, next: usize, cause: Cause }
}

impl Befall {
    pub fn new(target: Entity, effects: &Effects, cause: Cause) -> Self {
        Self { target, effects: effects.clone(), next: 0, cause }
    }
}

fn befall(
    on: On<Befall>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<(&Position, &Properties, &Rank, Option<&Species>)>,
) {
    let (target, cause) = (on.target, on.cause.clone());
    let (Some(effect), Ok((&Position(at), properties, rank, species))) =
        (on.effects.get(on.next), creatures.get(target))
    else {
        return;
    };
    let is_hero = species.is_none();
    let mut roll = |dice| rng.roll_at_level(dice, on.cause.level);
    match *effect {
        Effect::If { test, ref then, ref otherwise } => {
            let holds = match test {
                Test::Chance(chance) => rng.chance(chance),
                Test::Blessed => cause.blessing == Blessing::Blessed,
                Test::Cursed => cause.blessing == Blessing::Cursed,
                Test::IsHero => is_hero,
                Test::Has(wanted) => properties.has(wanted),
                Test::Unwarded => {
                    let cancelled = creatures.get(cause.by).is_ok_and(|(_, by, ..)| by.has(Trait::Cancelled));
                    !cancelled && !properties.wards_off(&mut rng)
                }
                Test::Resists(power) => species.is_some_and(|species| {
                    rng.below(100 + i32::from(power) - rank.0.min(50))
                        < content[species.0].magic_resistance.into()
                }),
                Test::Hits(bonus) => cause.by == target || properties.ac + i32::from(bonus) > rng.die(20),
            };
            agenda.then(Befall::new(target, if holds { then } else { otherwise }, cause));
        }
        Effect::Say { hero: Some(ref text), .. } if is_hero => {
            let tone = if matches!(cause.agent, Agent::Item(_)) { Tone::Magic } else { Tone::Warning };
            narrator.say_in(tone, &**text);
        }
        Effect::Say { seen: Some(ref text), .. } if !is_hero && narrator.senses(target) => {
            let name = narrator.name(target);
            narrator.say(text.replace("{it}", &name.to_string()));
        }
        Effect::Say { .. } => {}
        Effect::Reveal => {
            if let Agent::Item(kind) = cause.agent
                && narrator.senses(target)
            {
                narrator.discover(kind);
            }
        }
        Effect::Damage { dice, element } => {
            _ = agenda.then(Harm { target, amount: roll(dice), element, cause })
        }
        Effect::Heal { dice, raise_max } => {
            _ = agenda.then(Heal { target, amount: roll(dice), raise_max: raise_max.into() })
        }
        Effect::DrainMaxHp(dice) => _ = agenda.then(SapHealth { target, amount: roll(dice) }),
        Effect::Energize(dice) => _ = agenda.then(ChangeEnergy { target, amount: roll(dice), lasting: true }),
        Effect::DrainEnergy(dice) => {
            _ = agenda.then(ChangeEnergy { target, amount: -roll(dice), lasting: false })
        }
        Effect::Nourish(dice) => _ = agenda.then(Nourish { target, amount: roll(dice) }),
        Effect::Inflict { condition, turns } => {
            if !content[condition].resisted_by.is_some_and(|resistance| properties.has(resistance)) {
                agenda.then(SetTimer { target, condition, timer: Timer::Extend(roll(turns)) });
            }
        }
        Effect::Cure(condition) => _ = agenda.then(SetTimer { target, condition, timer: Timer::Set(0) }),
        Effect::Grant(intrinsic) => _ = agenda.then(SetIntrinsic { target, intrinsic, present: true }),
        Effect::Revoke(intrinsic) => _ = agenda.then(SetIntrinsic { target, intrinsic, present: false }),
        Effect::Poison(attribute) => _ = agenda.then(Poison { target, attribute, cause }),
        Effect::Weaken(attribute, dice) => _ = agenda.then(Weaken { target, attribute, amount: roll(dice) }),
        Effect::GainLevel => _ = agenda.then(GainLevel { target }),
        Effect::DrainLevel => _ = agenda.then(DrainLevel { target, cause }),
        Effect::Dazzle(dice) => _ = agenda.then(Dazzle { target, source: cause.by, turns: roll(dice) }),
        Effect::Bewilder(dice) => _ = agenda.then(Bewilder { target, turns: roll(dice) }),
        Effect::Noise(reach) => _ = agenda.then(Noise { at, reach_squared: reach.into() }),
        Effect::Light(radius) => _ = agenda.then(Illuminate { target, radius, lit: true }),
        Effect::Darken(radius) => _ = agenda.then(Illuminate { target, radius, lit: false }),
        Effect::Teleport => {
            let forced = !is_hero && cause.by == narrator.hero();
            agenda.then(Teleport { target, forced });
        }
        Effect::LevelTeleport => _ = agenda.then(LevelTeleport { target }),
        Effect::Rise => _ = agenda.then(Rise { target }),
        Effect::Fall => _ = agenda.then(Fall { target }),
        Effect::Summon(dice) => {
            for _ in 0..roll(dice).min(100) {
                agenda.then(SpawnMonster::random(Near::Square(at)));
            }
        }
        Effect::Grab => {
            if cause.by != target && creatures.contains(cause.by) {
                commands.entity(target).insert(HeldBy(cause.by));
            }
        }
        Effect::Ensnare(dice) => _ = commands.entity(target).insert(Stuck { struggles: roll(dice) }),
        Effect::Leave(kind) => _ = agenda.then(NewItem { item: Item::plain(kind), to: Whither::Floor(at) }),
        Effect::Identify(dice) if is_hero => {
            let count = roll(dice);
            agenda.then(Identify { count: (count > 0).then_some(count) });
        }
        Effect::MapLevel if is_hero => _ = agenda.then(MapLevel),
        Effect::FindSecrets if is_hero => _ = agenda.then(FindSecrets),
        // These only teach, and a monster learns nothing.
        Effect::Identify(_) | Effect::MapLevel | Effect::FindSecrets => {}
        Effect::RemoveCurse(reach) => _ = agenda.then(RemoveCurse { target, reach }),
        Effect::Enchant(gear, dice) => {
            _ = agenda.then(Enchant { target, gear, amount: roll(dice), blessing: cause.blessing })
        }
        Effect::RuinItems(element) => _ = agenda.then(RuinItems { target, element, cause }),
    }
    if on.next + 1 < on.effects.len() {
        agenda.then(Befall { next: on.next + 1, ..on.clone() });
    }
}
