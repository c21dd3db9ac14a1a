//! The one vocabulary of things that happen. Potions, scrolls, wands, spells, traps and attacks all
//! use it, on hero and monster alike.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attribute, Chance, Colour, Condition, Counter, Dice, Item, LevelRef, Monster, Temper, Trait};
use crate::content::{Id, Text};

pub type Effects = Arc<[Effect]>;

/// Something that happens to a creature, its target. Whoever caused it is its source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Does one list of effects or another, according to a test.
    If {
        /// The question to ask about the target.
        test: Test,
        /// What happens if the test holds.
        #[serde(default)]
        then: Effects,
        /// What happens if it does not.
        #[serde(default)]
        otherwise: Effects,
    },
    /// One of these lists, each as likely as another.
    OneOf(Arc<[Effects]>),
    /// These befall everyone else within so many steps of the target, and in its line of sight.
    Around(u8, Effects),
    /// These befall whoever caused this, in place of the target.
    ToSource(Effects),
    /// Adds the amount rolled, which may be negative, to this counter.
    Count(Id<Counter>, Dice),
    /// Sets a counter to 0.
    Reset(Id<Counter>),
    /// A burst of this colour at the target. It is only seen, and does nothing.
    Flash(Colour),
    /// Prints `hero` when it befalls the hero, and `seen` when it befalls a monster in view, whose
    /// name replaces `{it}`.
    Say {
        /// The message when the target is the hero.
        #[serde(default)]
        hero: Option<Text>,
        /// The message when the target is a monster that the hero sees or senses; `{it}` is its name.
        #[serde(default)]
        seen: Option<Text>,
    },
    /// The hero learns what the item that did this is, if able to perceive the target.
    Reveal,
    /// Takes hit points from the target, and may kill it. Armour does not lessen it.
    Damage {
        /// How many hit points.
        dice: Dice,
        /// The sort of harm; a target that resists it takes none. `Physical` when left out.
        #[serde(default)]
        element: Element,
    },
    /// Restores the target's hit points, up to its maximum.
    Heal {
        /// How many hit points.
        dice: Dice,
        /// Added to maximum hit points if the healing would go past full.
        #[serde(default)]
        raise_max: u8,
    },
    /// Lowers maximum hit points by so many, for good, but never below 1.
    DrainMaxHp(Dice),
    /// Adds so much to the hero's present and maximum energy; it may be negative. Monsters have no energy.
    Energize(Dice),
    /// Takes so much of the hero's present energy. Monsters have no energy.
    DrainEnergy(Dice),
    /// Adds so much to the hero's nutrition, of which a turn uses about 1; it may be negative. Monsters do
    /// not hunger.
    Nourish(Dice),
    /// Starts a timed condition or makes it last longer, unless the target resists it.
    Inflict {
        /// Which condition.
        condition: Id<Condition>,
        /// How many turns are added to its timer.
        turns: Dice,
    },
    /// Ends this condition at once, and harmlessly even if it is `fatal`.
    Cure(Id<Condition>),
    /// Gives the target this trait for good.
    Grant(Trait),
    /// Takes away a trait that came from `Grant`, a corpse or a veteran's `intrinsics`. One from a species,
    /// role, race, item or condition stays.
    Revoke(Trait),
    /// Kills 1 time in 30, takes 2d2 from this attribute (the hero's only) 5 times in 30, and otherwise does
    /// 6 to 15 damage. `PoisonResistant` prevents it all.
    Poison(Attribute),
    /// Lowers this attribute of the hero's by the amount rolled, for good, but never below 3. It does nothing
    /// to monsters.
    Weaken(Attribute, Dice),
    /// The target gains an experience level, up to 30, and the hit points that go with it.
    GainLevel,
    /// The target loses an experience level, unless `DrainResistant`. It kills a hero of level 1 or a monster
    /// of level 0.
    DrainLevel,
    /// A flash that blinds for so many turns, 127 at most for a monster. It spares the blind, the eyeless,
    /// the sleeping and the unconscious.
    Dazzle(Dice),
    /// Adds so many turns of hallucination to the hero, or of confusion to a monster. It spares the blind and
    /// the eyeless.
    Bewilder(Dice),
    /// Wakes every sleeping monster whose squared distance from the target is under this: 100 reaches just
    /// short of 10 squares.
    Noise(u16),
    /// Lights, for good, all in line of sight within this radius.
    Light(u8),
    /// Darkens this radius and puts out the target's lamps.
    Darken(u8),
    /// Moves the target to a random square of the level. It fails one time in three for a hero with the
    /// Amulet.
    Teleport,
    /// To a random level of the same branch, at most three deeper. It fails one time in five, and always with
    /// the Amulet.
    LevelTeleport,
    /// Up through the ceiling to the level above. From the top level, a hero with the Amulet wins.
    Rise,
    /// Down through the floor to the next level of the branch; the hero sometimes falls further.
    Fall,
    /// Makes so many random monsters around the target, 100 at most. Some may bring their groups.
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
    /// The source holds the hero, who must tear free to walk away. It does not hinder a monster.
    Grab,
    /// The target is stuck until it has struggled so many times.
    Ensnare(Dice),
    /// One such item is left at the target's feet.
    Leave(Id<Item>),
    /// Identifies so many of the hero's items, chosen by the player; 0 means the whole pack. It does nothing
    /// to monsters.
    Identify(Dice),
    /// Shows the hero the level's layout, and uncovers its secret doors and passages but not its traps. It
    /// does nothing to monsters.
    MapLevel,
    /// Uncovers secret doors, passages and traps in line of sight within 8 squares of the hero. It does
    /// nothing to monsters.
    FindSecrets,
    /// Makes the target's cursed items uncursed, as far as this reaches.
    RemoveCurse(Reach),
    /// Adds the amount rolled, which may be negative, to the enchantment of this gear of the target's.
    /// Raising a weapon already over +5, or armour over +3, usually destroys it.
    Enchant(Gear, Dice),
    /// May destroy carried items, each loss hurting a little: `Fire` potions, scrolls and spellbooks, `Cold`
    /// potions, `Shock` wands and rings. Each class is at risk one time in three, and then each item in it
    /// one time in three.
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
    /// Holds at random: `Chance(1, 4)` one time in four.
    Chance(Chance),
    /// The item in use is blessed.
    Blessed,
    /// The item in use is cursed.
    Cursed,
    /// The target is the hero.
    IsHero,
    /// The target has this trait, from any source.
    Has(Trait),
    /// The attacker is not cancelled, and the target's magic cancellation does not stop it.
    Unwarded,
    /// The target is a monster that makes its saving throw against this power. The chance is its
    /// `magic_resistance` out of 100 plus the power less its level.
    Resists(u8),
    /// The target's AC plus this is over 1d20, or it is the target's own doing.
    Hits(i8),
}

/// A sort of damage. A creature that resists it takes none of that damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    /// Plain injury, which no resistance stops.
    #[default]
    Physical,
    /// Stopped by `MagicResistant`.
    Magic,
    /// Stopped by `FireResistant`.
    Fire,
    /// Stopped by `ColdResistant`.
    Cold,
    /// Stopped by `ShockResistant`.
    Shock,
    /// Stopped by `AcidResistant`.
    Acid,
    /// Stopped by `PoisonResistant`. It is only damage, unlike the effect `Poison`.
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

/// Which items `RemoveCurse` acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reach {
    /// Those that are worn, wielded or in the quiver.
    Equipment,
    /// All that are carried, except those inside containers.
    WholePack,
}

/// Which item `Enchant` acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gear {
    /// The wielded weapon. Its curse is lifted, unless the item in use is cursed.
    Weapon,
    /// One worn piece of armour, at random. It becomes blessed or cursed if the item in use is, and otherwise
    /// loses any curse.
    Armor,
}
