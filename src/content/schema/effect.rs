//! The one vocabulary of things that happen. Potions, scrolls, wands, spells, traps and attacks all
//! use it, on hero and monster alike.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attribute, Chance, Colour, Condition, Counter, Dice, Item, LevelRef, Monster, Temper, Trait};
use crate::content::{Id, Text};

pub type Effects = Arc<[Effect]>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    If {
        test: Test,
        #[serde(default)]
        then: Effects,
        #[serde(default)]
        otherwise: Effects,
    },
    /// One of these lists, each as likely as another.
    OneOf(Arc<[Effects]>),
    /// These befall everyone else within so many steps of the target, and in its line of sight.
    Around(u8, Effects),
    /// These befall whoever caused this, in place of the target.
    ToSource(Effects),
    /// Adds to a counter; the amount may be negative.
    Count(Id<Counter>, Dice),
    /// Sets a counter to 0.
    Reset(Id<Counter>),
    /// A burst of this colour at the target. It is only seen, and does nothing.
    Flash(Colour),
    /// Prints `hero` when it befalls the hero, and `seen` when it befalls a monster in view, whose
    /// name replaces `{it}`.
    Say {
        #[serde(default)]
        hero: Option<Text>,
        #[serde(default)]
        seen: Option<Text>,
    },
    /// The hero learns what the item that did this is, if able to perceive the target.
    Reveal,
    Damage {
        dice: Dice,
        #[serde(default)]
        element: Element,
    },
    /// Healing past full raises maximum HP by `raise_max`.
    Heal {
        dice: Dice,
        #[serde(default)]
        raise_max: u8,
    },
    DrainMaxHp(Dice),
    /// Changes present and maximum energy.
    Energize(Dice),
    DrainEnergy(Dice),
    Nourish(Dice),
    /// Adds turns to a timed condition.
    Inflict {
        condition: Id<Condition>,
        turns: Dice,
    },
    Cure(Id<Condition>),
    Grant(Trait),
    Revoke(Trait),
    /// Poison, which may sap this attribute, hurt, or rarely kill.
    Poison(Attribute),
    Weaken(Attribute, Dice),
    GainLevel,
    DrainLevel,
    /// A flash that blinds for so many turns.
    Dazzle(Dice),
    /// A storm of colour that adds so many turns of hallucination.
    Bewilder(Dice),
    /// Wakes every sleeper whose squared distance is under this.
    Noise(u16),
    /// Lights, for good, all in line of sight within this radius.
    Light(u8),
    /// Darkens this radius and puts out the target's lamps.
    Darken(u8),
    Teleport,
    /// To a random level, at most three deeper. The Amulet prevents it.
    LevelTeleport,
    /// Up through the ceiling to the level above.
    Rise,
    /// Down through the floor, one level or more.
    Fall,
    /// Makes so many random monsters around the target.
    Summon(Dice),
    /// Makes monsters of one species around the target, 100 at most.
    Create {
        /// Their species.
        monster: Id<Monster>,
        /// How many; 1 when left out.
        #[serde(default = "Dice::one")]
        count: Dice,
        /// Their attitude; rolled as usual when left out.
        #[serde(default)]
        temper: Option<Temper>,
    },
    /// Whoever did this holds the target.
    Grab,
    /// The target is stuck until it has struggled so many times.
    Ensnare(Dice),
    /// One such item is left at the target's feet.
    Leave(Id<Item>),
    /// Identifies so many items; 0 means the whole pack.
    Identify(Dice),
    MapLevel,
    FindSecrets,
    RemoveCurse(Reach),
    Enchant(Gear, Dice),
    /// Each carried item that this element can harm is lost one time in three.
    RuinItems(Element),
}

/// A question about an effect's target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    /// The test does not hold.
    Not(Box<Test>),
    /// Every one of the tests holds.
    All(Vec<Test>),
    /// At least one of the tests holds.
    Any(Vec<Test>),
    /// The test holds of whoever caused the effect.
    OfSource(Box<Test>),
    /// The counter has reached this number.
    AtLeast(Id<Counter>, i32),
    /// The target is a monster of this species.
    Is(Id<Monster>),
    /// The target has under this percentage of its full hit points.
    HpUnder(u8),
    /// This condition's timer is running on the target.
    Under(Id<Condition>),
    /// The target has this item in its pack.
    Carries(Id<Item>),
    /// It happens on this level.
    OnLevel(LevelRef),
    /// It happens at this depth or deeper.
    Depth(u16),
    Chance(Chance),
    /// The item in use is blessed.
    Blessed,
    /// The item in use is cursed.
    Cursed,
    IsHero,
    Has(Trait),
    /// The attacker is not cancelled, and the target's magic cancellation does not stop it.
    Unwarded,
    /// The target is a monster that makes its saving throw against this power.
    Resists(u8),
    /// The target's AC plus this is over 1d20, or it is the target's own doing.
    Hits(i8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    #[default]
    Physical,
    Magic,
    Fire,
    Cold,
    Shock,
    Acid,
    Poison,
}

impl Element {
    pub fn resistance(self) -> Option<Trait> {
        match self {
            Self::Physical => None,
            Self::Magic => Some(Trait::MagicResistant),
            Self::Fire => Some(Trait::FireResistant),
            Self::Cold => Some(Trait::ColdResistant),
            Self::Shock => Some(Trait::ShockResistant),
            Self::Acid => Some(Trait::AcidResistant),
            Self::Poison => Some(Trait::PoisonResistant),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    Equipment,
    WholePack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gear {
    Weapon,
    Armor,
}
