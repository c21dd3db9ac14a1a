use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Chance, Colour, Dice, Effects, Glow, Skill, Sprite, Traits, require};
use crate::content::{Content, Entry, Id, Text};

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
}

impl Item {
    pub fn is(&self, wanted: ItemTrait) -> bool {
        self.traits.contains(wanted)
    }
}

impl Entry for Item {
    fn check(&self, content: &Content) -> Result<(), String> {
        require(!self.name.trim().is_empty(), "the name is empty")?;
        require(self.count.least() > 0, "count must be at least 1")?;
        require(
            self.count.most() == 1 || self.is(ItemTrait::Stacks),
            "only an item that `Stacks` has a count",
        )?;
        require(self.wear.is_none() || !self.is(ItemTrait::Stacks), "an item that is worn cannot stack")?;
        require(self.food.as_ref().is_none_or(|food| food.turns > 0), "food takes at least 1 turn")?;
        require(
            self.spell.as_ref().is_none_or(|spell| (1..=7).contains(&spell.level)),
            "a spell's level is 1 to 7",
        )?;
        let Some(Appearance::Shuffled(pool)) = self.appearance else { return Ok(()) };
        let users = content.all::<Self>().filter(|(_, item)| item.appearance == self.appearance);
        require(
            users.count() <= content[pool].looks.len(),
            &format!("more items share the appearances `{}` than it has looks", content.id_of(pool)),
        )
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

impl Entry for Appearances {}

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
    pub(super) fn check(&self, content: &Content) -> Result<(), String> {
        const MOST_LOOSE_ITEMS: i32 = 52;
        let stacks = matches!(self.item, KitItem::Is(kind) if content[kind].is(ItemTrait::Stacks));
        require(self.count.least() >= 0, "a kit's count cannot be negative")?;
        require(
            stacks || self.count.most() <= MOST_LOOSE_ITEMS,
            "a kit holds at most 52 of an item that does not stack",
        )
    }
}
