use serde::{Deserialize, Serialize};

use super::{Carrier, Colour, Dice, Effects, Element, KitEntry, Sprite, Trait, Traits, Trigger};
use crate::content::{Content, Entry, Faults, Id, Text};

/// A species.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Monster {
    pub name: Text,
    /// Its class, and its letter on a text map.
    pub symbol: char,
    pub sprite: Id<Sprite>,
    pub level: u8,
    pub speed: u8,
    pub ac: i8,
    /// A percentage.
    #[serde(default)]
    pub magic_resistance: u8,
    /// Negative is chaotic.
    #[serde(default)]
    pub alignment: i8,
    pub difficulty: u8,
    /// Its weight among random monsters; 0 for never.
    pub frequency: u8,
    /// Replaces the usual (level)d8.
    #[serde(default)]
    pub hp: Option<Dice>,
    pub size: Size,
    pub weight: u16,
    pub nutrition: u16,
    #[serde(default)]
    pub attacks: Vec<Attack>,
    #[serde(default)]
    pub traits: Traits,
    /// What eating it may grant.
    #[serde(default)]
    pub conveys: Traits,
    /// What eating it always does.
    #[serde(default)]
    pub when_eaten: Effects,
    #[serde(default)]
    pub glow: Option<Glow>,
    #[serde(default)]
    pub kit: Vec<KitEntry>,
    /// Those of every monster of the species.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Monster {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(wanted)
    }
}

impl Entry for Monster {
    fn check(&self, content: &Content, faults: &mut Faults) {
        const MOST_ATTACKS: usize = 20;
        faults.name("name", &self.name);
        faults.require(
            "symbol",
            self.symbol.is_ascii_graphic(),
            "the symbol must be a printable ASCII character",
        );
        faults.require("hp", self.hp.is_none_or(|hp| hp.least() > 0), "hp must be at least 1");
        faults.require("magic_resistance", self.magic_resistance <= 127, "magic resistance is 0 to 127");
        faults.each("attacks", &self.attacks, MOST_ATTACKS, |attack, faults| {
            faults.advise(
                "noise",
                attack.noise == 0 || attack.kind == AttackKind::Explode,
                "only `Explode` makes this noise; use the effect `Noise`",
            );
        });
        KitEntry::check_all("kit", &self.kit, content, faults);
        Trigger::check_all(&self.triggers, Carrier::Creature, faults);
    }
}

/// How a monster that is made by hand takes to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Temper {
    /// It attacks.
    Hostile,
    /// It leaves the hero alone until provoked.
    Peaceful,
    /// It is a pet.
    Tame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Size {
    Tiny,
    Small,
    Medium,
    Large,
    Huge,
    Gigantic,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub kind: AttackKind,
    #[serde(default)]
    pub damage: Dice,
    #[serde(default)]
    pub element: Element,
    /// What else a hit does.
    #[serde(default)]
    pub effects: Effects,
    /// The colour of a breath or an explosion.
    #[serde(default)]
    pub colour: Option<Colour>,
    /// An explosion wakes every sleeper whose squared distance is under this.
    #[serde(default)]
    pub noise: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AttackKind {
    Bite,
    Claw,
    Butt,
    Kick,
    Sting,
    Touch,
    Weapon,
    /// Lands only after the two attacks before it hit, and holds.
    Hug,
    /// A ray, used from a distance.
    Breath,
    /// Never misses, and destroys the attacker.
    Explode,
    /// Answers a melee attack that the monster survives.
    Passive,
}

/// Light given off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glow {
    /// 1 lights a 3x3 block.
    pub radius: u8,
    pub colour: Colour,
}
