//! Roles, races and what they are described with.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Carrier, Dice, Item, KitEntry, Monster, Sprite, Trait, Traits, Trigger};
use crate::content::{Content, Entry, Faults, Id, Text};

/// The hero's side in the quarrel of the gods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Alignment {
    Lawful,
    #[default]
    Neutral,
    Chaotic,
}

impl Alignment {
    pub(crate) const ALL: [Self; 3] = [Self::Lawful, Self::Neutral, Self::Chaotic];

    /// As a monster's alignment is written: negative for chaotic.
    pub(crate) fn sign(self) -> i8 {
        match self {
            Self::Lawful => 1,
            Self::Neutral => 0,
            Self::Chaotic => -1,
        }
    }
}

impl fmt::Display for Alignment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Lawful => "lawful",
            Self::Neutral => "neutral",
            Self::Chaotic => "chaotic",
        })
    }
}

/// The hero's gender.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Gender {
    #[default]
    Female,
    Male,
}

impl fmt::Display for Gender {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Female => "female",
            Self::Male => "male",
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByAlignment<T> {
    pub lawful: T,
    pub neutral: T,
    pub chaotic: T,
}

impl<T: Clone> ByAlignment<T> {
    pub fn of(&self, alignment: Alignment) -> T {
        match alignment {
            Alignment::Lawful => self.lawful.clone(),
            Alignment::Neutral => self.neutral.clone(),
            Alignment::Chaotic => self.chaotic.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attribute {
    Strength,
    Intelligence,
    Wisdom,
    Dexterity,
    Constitution,
    Charisma,
}

impl Attribute {
    pub const ALL: [Self; 6] = [
        Self::Strength,
        Self::Intelligence,
        Self::Wisdom,
        Self::Dexterity,
        Self::Constitution,
        Self::Charisma,
    ];
}

/// A figure for each attribute, in their usual order. Strength counts on from 18 through its
/// hundredths: 19 is 18/01, 118 is 18/100, and 119 to 125 are 19 to 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Attributes([u8; 6]);

impl Attributes {
    fn check(self, field: &str, faults: &mut Faults) {
        let is_sound = |&attribute: &Attribute| {
            (3..=if attribute == Attribute::Strength { 125 } else { 25 }).contains(&self[attribute])
        };
        faults.require(
            field,
            Attribute::ALL.iter().all(is_sound),
            "an attribute is 3 to 25, and Strength 3 to 125",
        );
    }
}

impl Index<Attribute> for Attributes {
    type Output = u8;

    fn index(&self, attribute: Attribute) -> &u8 {
        &self.0[attribute as usize]
    }
}

impl IndexMut<Attribute> for Attributes {
    fn index_mut(&mut self, attribute: Attribute) -> &mut u8 {
        &mut self.0[attribute as usize]
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub name: Text,
    pub summary: Text,
    /// The body sprite of each gender that the role allows.
    pub sprites: BTreeMap<Gender, Id<Sprite>>,
    pub races: Vec<Id<Race>>,
    pub alignments: Vec<Alignment>,
    pub gods: ByAlignment<Text>,
    pub least_attributes: Attributes,
    pub attribute_weights: Attributes,
    pub hp: HpGrowth,
    pub energy: EnergyGrowth,
    /// The level from which growth is by the `late` figures.
    pub cutoff: u8,
    pub alignment_record: u8,
    pub casting: Casting,
    /// The most that one throw's volley of a weapon skill is raised by.
    #[serde(default)]
    pub volley_bonus: BTreeMap<Id<Skill>, u8>,
    /// The level from which teleportitis can be used at will.
    pub teleports_from: u8,
    /// Traits, by the level at which each is gained.
    pub intrinsics: Vec<(u8, Trait)>,
    pub skill_caps: BTreeMap<Id<Skill>, Proficiency>,
    /// Skills that start at Basic, beside those of the kit's weapons.
    #[serde(default)]
    pub trained: Vec<Id<Skill>>,
    pub pets: Vec<Id<Monster>>,
    pub kit: Vec<KitEntry>,
    /// The hero's.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Entry for Role {
    fn check(&self, content: &Content, faults: &mut Faults) {
        faults.name("name", &self.name);
        faults.require("sprites", !self.sprites.is_empty(), "a role needs a sprite for at least one gender");
        faults.require("races", !self.races.is_empty(), "a role needs a race");
        faults.each("races", &self.races, super::LONGEST_LIST, |&race, faults| {
            let fits = content[race].alignments.iter().any(|alignment| self.alignments.contains(alignment));
            faults.require(
                "",
                fits,
                format_args!("the race `{}` shares no alignment with the role", content.id_of(race)),
            );
        });
        faults.require(
            "alignments",
            self.alignments.len() <= Alignment::ALL.len(),
            "there are only three alignments",
        );
        faults.require("hp.start", self.hp.start > 0, "a role starts with at least 1 HP");
        self.least_attributes.check("least_attributes", faults);
        KitEntry::check_all("kit", &self.kit, content, faults);
        Trigger::check_all(&self.triggers, Carrier::Creature, faults);
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HpGrowth {
    pub start: u8,
    pub early: Dice,
    pub late: u8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnergyGrowth {
    pub start: Dice,
    pub early: u8,
    pub late: u8,
    pub percent: u8,
    /// Energy returns every (38 - level) x this / 6 turns.
    pub regain_sixths: u8,
}

/// What makes a role's spells fail, and what they cost.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub attribute: Attribute,
    pub base: i8,
    pub healing: i8,
    pub shield: i8,
    pub armor: i8,
    #[serde(default)]
    pub own_spell: Option<Id<Item>>,
    /// High Intelligence cuts the hunger of casting, and volleys are smaller.
    #[serde(default)]
    pub scholar: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Race {
    pub name: Text,
    pub alignments: Vec<Alignment>,
    pub speed: u8,
    pub hp: HpGrowth,
    pub start_energy: u8,
    pub energy_per_level: u8,
    pub attribute_caps: Attributes,
    #[serde(default)]
    pub intrinsics: Vec<(u8, Trait)>,
    /// Monsters with any of these traits start peaceful.
    #[serde(default)]
    pub friends: Traits,
    /// Monsters with any of these traits start hostile.
    #[serde(default)]
    pub foes: Traits,
    /// The hero's.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Entry for Race {
    fn check(&self, _: &Content, faults: &mut Faults) {
        faults.name("name", &self.name);
        faults.require("speed", self.speed > 0, "a hero with no speed could never move");
        self.attribute_caps.check("attribute_caps", faults);
        Trigger::check_all(&self.triggers, Carrier::Creature, faults);
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: Text,
    /// Spell schools and bare hands take fewer slots to advance.
    #[serde(default)]
    pub cheap: bool,
}

impl Entry for Skill {
    fn check(&self, _: &Content, faults: &mut Faults) {
        faults.name("name", &self.name);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Proficiency {
    #[default]
    Unskilled,
    Basic,
    Skilled,
    Expert,
}
