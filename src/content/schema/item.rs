use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Carrier, Chance, Colour, Dice, Effects, Glow, LONGEST_LIST, Skill, Sprite, Traits, Trigger};
use crate::content::{Content, Entry, Faults, Id, Kind, Tabled, Text};

/// A kind of item.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// What one of them is called once identified, without "a" or "the".
    pub name: Text,
    /// Its broad sort, which decides how it is used and where it is listed.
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
    /// The weight of one. The hero can carry 1000 at the very most before being slowed.
    pub weight: u16,
    /// What is special about it.
    #[serde(default)]
    pub traits: EnumSet<ItemTrait>,
    /// How many come together as a random item; 1 when left out. More than 1 needs `Stacks`.
    #[serde(default = "Dice::one")]
    pub count: Dice,
    /// A wand's zaps or a lamp's turns of fuel, rolled when it is made.
    #[serde(default)]
    pub charges: Option<Dice>,
    /// Makes it a weapon, in the hand or thrown.
    #[serde(default)]
    pub weapon: Option<Weapon>,
    /// Lets it be worn.
    #[serde(default)]
    pub wear: Option<Wear>,
    /// Lets it be eaten.
    #[serde(default)]
    pub food: Option<Food>,
    /// Makes it a lamp that gives this light once applied. It needs `charges` to burn.
    #[serde(default)]
    pub lamp: Option<Glow>,
    /// The spell that it teaches, if it is a spellbook.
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
    /// Triggers of whoever wears or wields it, or merely carries it for those marked `carried`.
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
        faults.advise(
            "",
            self.class != Wand || self.charges.is_some(),
            "a wand with no `charges` is spent from the start",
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
    const LEANS_ON: &[Kind] = &[Appearances::KIND, Item::KIND];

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
pub enum ItemClass {
    /// Money, which the hero picks up on stepping on it. A hundred weigh 1, whatever its `weight`.
    Gold,
    /// Jewellery for the neck. It needs `wear` to be put on.
    Amulet,
    /// Arms, which may be found enchanted. It needs `weapon` to do proper damage.
    Weapon,
    /// Armour, whose enchantment improves armour class. It needs `wear` to be put on.
    Armor,
    /// Something to eat. It needs `food` to be eaten.
    Food,
    /// Read once for its `effects`.
    Scroll,
    /// Studied to learn its `spell`, which is then cast for its `effects`.
    Spellbook,
    /// Quaffed once for its `effects`, or thrown for its `splash`.
    Potion,
    /// Jewellery for a finger. It needs `wear` to be put on.
    Ring,
    /// Zapped for its `effects`, using one of its `charges` each time.
    Wand,
    /// Applied for its `effects` as often as the hero likes, unless it is a lamp, a container, a lock pick or
    /// something to wear.
    Tool,
    /// A rock or the like, for throwing. It needs `weapon` to hit anything.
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

/// Something special about a kind of item.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum ItemTrait {
    /// Like ones merge into one stack. Not for containers, lamps or things that are worn.
    Stacks,
    /// The hero cannot wield it and wear a shield at once.
    TwoHanded,
    /// Balanced for throwing: +2 to hit rather than -2, and may be thrown in volleys.
    Throwable,
    /// Feeble in the hero's melee, and may break when it is thrown and hits.
    Missile,
    /// As a weapon, does 1d20 more damage to a species with `HatesSilver`.
    Silver,
    /// Hinders spellcasting when worn as a suit, a helmet, gloves or boots.
    Metal,
    /// A shield that hinders spellcasting badly.
    Bulky,
    /// Cursed 9 times in 10 as a random item, and never chosen by a kit's `Any`.
    MostlyCursed,
    /// Will not go into a container, and is named with "the" if its name has a capital. There can still be
    /// more than one.
    Unique,
    /// Holds up to 52 items or stacks, which weigh as much as ever.
    Container,
    /// Applied to a closed door, may lock or unlock it.
    PicksLocks,
}

/// What an item passes for until it is identified.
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
    /// The looks to deal out; there must be one for every kind of item that uses the pool.
    pub looks: Vec<Guise>,
}

impl Entry for Appearances {
    fn check(&self, _: &Content, faults: &mut Faults) {
        faults.each("looks", &self.looks, 2_000, |look, faults| faults.name("name", &look.name));
    }
}

/// One look that an unidentified item may have.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guise {
    /// The item's whole name until it is identified: "crimson potion".
    pub name: Text,
    /// The item's picture, which it keeps once identified.
    pub sprite: Id<Sprite>,
}

/// How an item does as a weapon. Its enchantment is added to its damage and its rolls to hit.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Its damage to the hero, and to monsters of size `Medium` or less.
    pub small: Dice,
    /// Its damage to monsters of size `Large` or more.
    pub large: Dice,
    /// Added to rolls to hit with it, which are made on 1d20.
    #[serde(default)]
    pub to_hit: i8,
    /// The hero's skill that it uses and trains.
    pub skill: Id<Skill>,
}

/// How an item is worn, and what it does meanwhile.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wear {
    /// Where it is worn; anywhere but `Quiver`.
    pub slot: Slot,
    /// Taken from the wearer's armour class, so more is better.
    #[serde(default)]
    pub ac: i8,
    /// Magic cancellation, 0 to 3; only the best that is worn counts. Each point is a 30% chance to stop a
    /// blow's elemental damage, or to fail the test `Unwarded`.
    #[serde(default)]
    pub cancellation: u8,
    /// Turns to put on or take off, for which the hero is helpless; 0 or 1 is an ordinary move.
    #[serde(default)]
    pub delay: u8,
    /// The traits that the wearer has while it is on.
    #[serde(default)]
    pub grants: Traits,
    /// What its enchantment adds to. When left out, armour's improves armour class and any other's does
    /// nothing when worn.
    #[serde(default)]
    pub enchants: Option<Enchants>,
}

/// What a worn item's enchantment adds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Enchants {
    /// Improves the wearer's armour class by 1 for each point.
    Ac,
    /// The hero's damage, in melee and with thrown weapons.
    Damage,
    /// The hero's rolls to hit, in melee and with thrown weapons.
    ToHit,
}

/// Where an item is in use, in the order that the hero's sprite is layered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Slot {
    /// On the feet.
    Boots,
    /// On the body. A cloak must come off before it is changed.
    Suit,
    /// Over the suit.
    Cloak,
    /// On the hands. They cannot be changed while a cursed item is wielded.
    Gloves,
    /// Round the neck, where it makes the hero hungry a little sooner.
    Neck,
    /// Over the eyes. It blinds only if it grants `Blind`.
    Eyes,
    /// On the head.
    Helmet,
    /// The hero can wear two, and each adds a little hunger. They cannot be changed under cursed gloves.
    Finger,
    /// On the arm. The hero cannot wear one with a `TwoHanded` weapon.
    Shield,
    /// Wielded.
    Hand,
    /// Ready to be thrown. Nothing is worn here.
    Quiver,
}

/// How an item does as a meal.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Food {
    /// The nutrition in one; the hero uses about 1 a turn.
    pub nutrition: u16,
    /// How many moves it takes to eat, at least 1.
    pub turns: u8,
}

/// The spell that a spellbook teaches. Casting it does the book's `effects`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    /// What the spell is called.
    pub name: Text,
    /// 1 to 7. Higher is harder to learn and to cast, and casting costs 5 energy for each level.
    pub level: u8,
    /// The skill that it uses and trains.
    pub school: Id<Skill>,
    /// Study takes this many moves, times 1, 1, 2, 3, 5, 6 or 8 for levels 1 to 7.
    pub delay: u8,
    /// Whether a role's healing figure applies to it.
    #[serde(default)]
    pub heals: bool,
}

/// What a wand or a spell sends out in the direction that it is aimed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bolt {
    /// How it travels.
    pub path: BoltPath,
    /// What messages call a ray; "ray" when left out.
    #[serde(default)]
    pub name: Option<Text>,
    /// The colour that a beam or a ray is drawn in; without one it is not drawn.
    #[serde(default)]
    pub colour: Option<Colour>,
}

/// How a bolt travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoltPath {
    /// Goes 6 to 13 squares, less for each creature that it meets. It stops at walls and never misses.
    Beam,
    /// Goes 7 to 13 squares. It bounces, rolls to hit, and can be reflected.
    Ray,
    /// Tunnels through walls, or opens the floor. The item's `effects` happen only if the hero is aimed at.
    Dig,
}

/// Whether an item is blessed, cursed or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blessing {
    /// The hero cannot take it off or let go of it once it is worn or wielded. It passes the test `Cursed`.
    Cursed,
    /// Neither blessed nor cursed.
    #[default]
    Uncursed,
    /// As a weapon it has +2 to hit and 1d4 more damage against undead and demons. It passes the test
    /// `Blessed`.
    Blessed,
}

/// One line of what a hero or monster starts with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitEntry {
    /// Which item.
    pub item: KitItem,
    /// How many; 1 when left out.
    #[serde(default = "Dice::one")]
    pub count: Dice,
    /// The chance that this line is given at all; always when left out.
    #[serde(default = "Chance::always")]
    pub chance: Chance,
    /// Its enchantment, as in a +1 sword. A ring from `Any` that can be enchanted rolls its own.
    #[serde(default)]
    pub enchantment: i8,
    /// Whether it is blessed or cursed; `Uncursed` when left out.
    #[serde(default)]
    pub blessing: Blessing,
    /// Kept in the pack, where gear would otherwise be put on or wielded.
    #[serde(default)]
    pub packed: bool,
}

/// Which item a line of a kit gives.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum KitItem {
    /// This kind of item.
    Is(Id<Item>),
    /// A random kind of this class, rolled for each of `count`. It is never `MostlyCursed`, nor a spell above
    /// level 3.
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
