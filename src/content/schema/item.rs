use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Carrier, Chance, Colour, Dice, Effects, Glow, LONGEST_LIST, Skill, Sprite, Traits, Trigger};
use crate::content::{Content, Entry, Faults, Id, Text};

/// A kind of item.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub name: Text,
    pub class: ItemClass,
    /// A line on what it does, shown once it is identified.
    #[serde(default)]
    pub about: Option<Text>,
    /// Its picture. For a shuffled kind, the picture of one that has been felt but never seen.
    pub sprite: Id<Sprite>,
    /// The layer it adds to the hero when worn or wielded.
    #[serde(default)]
    pub worn_sprite: Option<Id<Sprite>>,
    /// What it passes for until identified.
    #[serde(default)]
    pub appearance: Option<Appearance>,
    /// Its weight among random items of its class; 0 for never.
    pub frequency: u16,
    pub weight: u16,
    #[serde(default)]
    pub traits: EnumSet<ItemTrait>,
    /// How many come together.
    #[serde(default = "Dice::one")]
    pub count: Dice,
    /// A wand's zaps or a lamp's turns of fuel.
    #[serde(default)]
    pub charges: Option<Dice>,
    #[serde(default)]
    pub weapon: Option<Weapon>,
    #[serde(default)]
    pub wear: Option<Wear>,
    #[serde(default)]
    pub food: Option<Food>,
    #[serde(default)]
    pub lamp: Option<Glow>,
    #[serde(default)]
    pub spell: Option<Spell>,
    /// How a wand or spell carries its effects; without one they befall the user.
    #[serde(default)]
    pub bolt: Option<Bolt>,
    /// What quaffing, reading, eating, zapping, casting or applying it does.
    #[serde(default)]
    pub effects: Effects,
    /// What a thrown potion does to the monster that it hits.
    #[serde(default)]
    pub splash: Effects,
    /// Those of whoever wears or wields it.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Item {
    pub fn is(&self, wanted: ItemTrait) -> bool {
        self.traits.contains(wanted)
    }

    /// "damage 1d8 (1d12 to the large), weight 40".
    pub fn figures(&self) -> String {
        let figures = [
            self.weapon
                .as_ref()
                .map(|weapon| format!("damage {} ({} to the large)", weapon.small, weapon.large)),
            self.is(ItemTrait::TwoHanded).then(|| "two-handed".to_owned()),
            self.wear.as_ref().filter(|wear| wear.ac != 0).map(|wear| format!("armour {}", wear.ac)),
            self.food.as_ref().map(|food| format!("nutrition {}", food.nutrition)),
            (self.weight > 0).then(|| format!("weight {}", self.weight)),
        ];
        figures.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Warns of fields that an item of its class never uses.
    fn check_uses(&self, faults: &mut Faults) {
        use ItemClass::*;
        let is_aimed = matches!(self.class, Wand | Spellbook);
        let is_used = is_aimed || self.food.is_some() || matches!(self.class, Potion | Scroll | Food | Tool);
        faults.advise(
            "effects",
            self.effects.is_empty() || is_used,
            "this class of item is never used up or applied; give it `triggers`",
        );
        faults.advise("splash", self.splash.is_empty() || self.class == Potion, "only a potion splashes");
        faults.advise("bolt", self.bolt.is_none() || is_aimed, "only a wand or a spell has a bolt");
        faults.advise(
            "spell",
            self.spell.is_none() || self.class == Spellbook,
            "only a spellbook can be studied",
        );
    }
}

impl Entry for Item {
    fn check(&self, content: &Content, faults: &mut Faults) {
        let stacks = self.is(ItemTrait::Stacks);
        faults.name("name", &self.name);
        faults.require("count", self.count.least() > 0, "the count is at least 1");
        faults.require("count", self.count.most() <= 1 || stacks, "only an item that `Stacks` has a count");
        faults.require("traits", self.wear.is_none() || !stacks, "an item that is worn cannot stack");
        faults.require(
            "traits",
            !(stacks && (self.is(ItemTrait::Container) || self.lamp.is_some())),
            "a container or a lamp cannot stack",
        );
        faults.require(
            "wear.slot",
            self.wear.as_ref().is_none_or(|wear| wear.slot != Slot::Quiver),
            "nothing is worn in the quiver",
        );
        faults.require(
            "food.turns",
            self.food.as_ref().is_none_or(|food| food.turns > 0),
            "food takes at least 1 turn",
        );
        faults.require(
            "spell.level",
            self.spell.as_ref().is_none_or(|spell| (1..=7).contains(&spell.level)),
            "a spell's level is 1 to 7",
        );
        self.check_uses(faults);
        Trigger::check_all(&self.triggers, Carrier::Item, faults);
        if let Some(Appearance::Shuffled(pool)) = self.appearance {
            let mut users =
                content.all::<Self>().map(|(_, item)| item).filter(|item| item.appearance == self.appearance);
            let (is_one_too_many, id) = (
                users.nth(content[pool].looks.len()).is_some_and(|item| std::ptr::eq(item, self)),
                content.id_of(pool),
            );
            let advice = format_args!(
                "no look is left for it; add one with `Appearances(id: \"{id}\", looks: Add([..]))`"
            );
            faults.require("appearance", !is_one_too_many, advice);
        }
    }
}

/// The broad sort of an item, in the order that a pack is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ItemClass {
    Gold,
    Amulet,
    Weapon,
    Armor,
    Food,
    Scroll,
    Spellbook,
    Potion,
    Ring,
    Wand,
    Tool,
    Stone,
}

impl ItemClass {
    /// Its symbol on a text map.
    pub fn symbol(self) -> char {
        match self {
            Self::Gold => '$',
            Self::Amulet => '"',
            Self::Weapon => ')',
            Self::Armor => '[',
            Self::Food => '%',
            Self::Scroll => '?',
            Self::Spellbook => '+',
            Self::Potion => '!',
            Self::Ring => '=',
            Self::Wand => '/',
            Self::Tool => '(',
            Self::Stone => '*',
        }
    }
}

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum ItemTrait {
    Stacks,
    TwoHanded,
    /// Balanced for throwing.
    Throwable,
    /// Feeble in melee, and may break when it hits.
    Missile,
    Silver,
    /// Hinders spellcasting when worn.
    Metal,
    /// A shield that hinders spellcasting badly.
    Bulky,
    MostlyCursed,
    /// Named with "the", and too proud for a bag.
    Unique,
    Container,
    PicksLocks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Appearance {
    /// A name that is the same in every game.
    Fixed(Text),
    /// A look dealt from this pool at the start of each game.
    Shuffled(Id<Appearances>),
}

/// A pool of looks for unidentified items.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Appearances {
    pub looks: Vec<Guise>,
}

impl Entry for Appearances {
    fn check(&self, _: &Content, faults: &mut Faults) {
        faults.each("looks", &self.looks, 2_000, |look, faults| faults.name("name", &look.name));
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guise {
    pub name: Text,
    pub sprite: Id<Sprite>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub small: Dice,
    pub large: Dice,
    #[serde(default)]
    pub to_hit: i8,
    pub skill: Id<Skill>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wear {
    pub slot: Slot,
    #[serde(default)]
    pub ac: i8,
    #[serde(default)]
    pub cancellation: u8,
    /// Turns to put on or take off.
    #[serde(default)]
    pub delay: u8,
    #[serde(default)]
    pub grants: Traits,
    /// What a ring's enchantment adds to. Armour's always adds to AC.
    #[serde(default)]
    pub enchants: Option<Enchants>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Enchants {
    Ac,
    Damage,
    ToHit,
}

/// Where an item is in use, in the order that the hero's sprite is layered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Slot {
    Boots,
    Suit,
    Cloak,
    Gloves,
    Neck,
    Eyes,
    Helmet,
    Finger,
    Shield,
    Hand,
    Quiver,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Food {
    pub nutrition: u16,
    pub turns: u8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub name: Text,
    pub level: u8,
    pub school: Id<Skill>,
    /// The factor in the time it takes to study.
    pub delay: u8,
    /// Whether a role's healing figure applies to it.
    #[serde(default)]
    pub heals: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bolt {
    pub path: BoltPath,
    /// What messages call a ray.
    #[serde(default)]
    pub name: Option<Text>,
    /// Without one it cannot be seen.
    #[serde(default)]
    pub colour: Option<Colour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoltPath {
    /// Stops at walls and never misses.
    Beam,
    /// Bounces, rolls to hit, and can be reflected.
    Ray,
    /// Tunnels through walls, or opens the floor.
    Dig,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blessing {
    Cursed,
    #[default]
    Uncursed,
    Blessed,
}

/// One line of what a hero or monster starts with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitEntry {
    pub item: KitItem,
    #[serde(default = "Dice::one")]
    pub count: Dice,
    #[serde(default = "Chance::always")]
    pub chance: Chance,
    #[serde(default)]
    pub enchantment: i8,
    #[serde(default)]
    pub blessing: Blessing,
    /// Kept in the pack, where gear would otherwise be put on or wielded.
    #[serde(default)]
    pub packed: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum KitItem {
    Is(Id<Item>),
    /// A random kind of this class, rolled for each of `count`.
    Any(ItemClass),
}

impl KitEntry {
    pub(super) fn check_all(field: &str, kit: &[Self], content: &Content, faults: &mut Faults) {
        const MOST_LOOSE_ITEMS: i32 = 100;
        let mut loose = 0;
        faults.each(field, kit, LONGEST_LIST, |entry, faults| {
            let stacks = matches!(entry.item, KitItem::Is(kind) if content[kind].is(ItemTrait::Stacks));
            loose += if stacks { 1 } else { entry.count.most() };
            faults.require("count", entry.count.least() >= 0, "a count cannot be negative");
        });
        faults.require(
            field,
            loose <= MOST_LOOSE_ITEMS,
            format_args!("this could be {loose} items or stacks, and the most is {MOST_LOOSE_ITEMS}"),
        );
    }
}
