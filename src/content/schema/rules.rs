//! The figures of the rules, and the entries that rule code must be able to find.

use serde::{Deserialize, Serialize};

use super::{ByAlignment, Carrier, Chance, Condition, Effects, Item, Role, Scenario, Skill, Sprite, Trigger};
use crate::content::{Content, Entry, Faults, Id, Text};

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub default_scenario: Id<Scenario>,
    /// The scenario that the title screen offers to newcomers.
    pub first_scenario: Id<Scenario>,
    pub amulet: Id<Item>,
    pub corpse: Id<Item>,
    pub gold: Id<Item>,
    pub bare_hands: Id<Skill>,
    /// Marks where an unseen monster was last noticed.
    pub unseen_sprite: Id<Sprite>,
    pub conditions: KnownConditions,
    pub speed: SpeedRules,
    pub force: ForceRules,
    pub belief: BeliefRules,
    /// What a failed study does: one of the first so many, by the book's level.
    pub study_mishaps: Vec<Effects>,
    /// What spoiled food does, beside being less filling.
    pub spoiled_food: Effects,
    /// What a corpse that is far too old does.
    pub putrid_food: Effects,
    /// Printed for a death on turn 1, with `{currency}` replaced.
    pub first_turn_death: Text,
    pub currency: Text,
    pub imagined_currencies: Vec<Text>,
    /// Those of every hero.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Entry for Rules {
    fn check(&self, content: &Content, faults: &mut Faults) {
        const FURTHEST_DROP: u8 = 20;
        let ByAlignment { lawful, neutral, chaotic } = self.force.limits;
        faults.require(
            "",
            std::ptr::eq(self, content.rules()),
            "there is one set of rules: patch the id `rules`",
        );
        faults.require(
            "",
            content.all::<Role>().next().is_some(),
            "every role has been removed, so there can be no hero",
        );
        faults.require("speed.move_cost", self.speed.move_cost > 0, "a move must cost something");
        faults.require(
            "force.limits",
            lawful.max(neutral).max(chaotic) <= FURTHEST_DROP,
            format_args!("the force's limit is at most {FURTHEST_DROP} levels"),
        );
        Trigger::check_all(&self.triggers, Carrier::Creature, faults);
    }
}

/// The conditions that rules bring about themselves.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownConditions {
    pub blind: Id<Condition>,
    pub hallucinating: Id<Condition>,
    pub confused: Id<Condition>,
    pub fainted: Id<Condition>,
    pub busy: Id<Condition>,
    pub fleeing: Id<Condition>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeedRules {
    pub move_cost: u8,
    /// The chance each turn of an extra move's points.
    pub fast: Chance,
    pub very_fast: Chance,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForceRules {
    pub chance: Chance,
    /// The most levels that a hero can be thrown down.
    pub limits: ByAlignment<u8>,
    /// How many of the branch's deepest levels are spared.
    pub exempt_deepest: u8,
    pub message: Text,
}

/// The chance that a monster guesses the hero's square outright.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeliefRules {
    pub unseen: Chance,
    pub displaced: Chance,
}
