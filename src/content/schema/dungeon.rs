//! Branches, their levels, and traps.

use std::collections::BTreeMap;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Chance, Dice, Effects, ItemClass, MAP_HEIGHT, MAP_WIDTH, Monster, Sprite, Theme, require};
use crate::content::{Content, Entry, Id, Text};

pub const MOST_LEVELS: i32 = 100;

/// A run of levels. A scenario stacks branches one below another.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    pub name: Text,
    pub theme: Id<Theme>,
    pub levels: Dice,
    pub layout: Layout,
    #[serde(default)]
    pub traits: EnumSet<LevelTrait>,
    /// The chance of a new monster each turn.
    pub arrivals: Chance,
    pub item_classes: BTreeMap<ItemClass, u8>,
    /// Monsters that each level starts with, beside the random ones.
    #[serde(default)]
    pub residents: Vec<Residents>,
    /// Levels that differ from the rest.
    #[serde(default)]
    pub landmarks: Vec<Landmark>,
}

impl Entry for Branch {
    fn check(&self, _: &Content) -> Result<(), String> {
        check_levels(self.levels)?;
        self.residents.iter().try_for_each(Residents::check)?;
        self.layout.check()?;
        self.landmarks.iter().try_for_each(|landmark| {
            require(landmark.level != 0, "levels count from 1 at the top, or from -1 at the bottom")?;
            landmark.residents.iter().try_for_each(Residents::check)?;
            landmark.layout.as_ref().map_or(Ok(()), Layout::check)
        })
    }
}

pub(super) fn check_levels(levels: Dice) -> Result<(), String> {
    require(levels.least() >= 1 && levels.most() <= MOST_LEVELS, "a branch has 1 to 100 levels")
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// 1 is the branch's top and -1 its bottom.
    pub level: i8,
    pub name: Text,
    #[serde(default)]
    pub layout: Option<Layout>,
    /// Added to the branch's.
    #[serde(default)]
    pub traits: EnumSet<LevelTrait>,
    #[serde(default)]
    pub residents: Vec<Residents>,
}

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum LevelTrait {
    /// The mysterious force acts on climbs within the branch.
    MysteriousForce,
    /// Has the monsters and traps of Gehennom.
    Infernal,
    NoTeleport,
    /// Nothing rises through its ceiling.
    HardCeiling,
    /// Nothing digs or falls through its floor.
    HardFloor,
    /// No monster appears by itself.
    Quiet,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Layout {
    Rooms,
    Maze,
    /// Rows of: `-` or `|` wall, space rock, `.` lit floor, `,` dark floor, `#` corridor, `+` closed
    /// door, `L` locked door, `'` open door, `S` secret door, `<` and `>` stairs. It is not stocked.
    Drawn(Vec<String>),
}

impl Layout {
    fn check(&self) -> Result<(), String> {
        let Self::Drawn(rows) = self else { return Ok(()) };
        let fits = rows.len() <= MAP_HEIGHT && rows.iter().all(|row| row.len() <= MAP_WIDTH);
        require(fits, "a map is at most 80 squares by 21")?;
        let squares = rows.concat();
        if let Some(stray) = squares.chars().find(|&square| !"-| .,#+L'S<>".contains(square)) {
            return Err(format!("`{stray}` is not a map symbol"));
        }
        let one = |stairs| squares.matches(stairs).count() == 1;
        require(one('<') && one('>'), "a map needs one `<` and one `>`")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Residents {
    /// A random species when left out.
    #[serde(default)]
    pub monster: Option<Id<Monster>>,
    pub count: Dice,
    #[serde(default = "Chance::never")]
    pub asleep: Chance,
}

impl Residents {
    pub(super) fn check(&self) -> Result<(), String> {
        require(self.count.most() <= 500, "at most 500 residents of one kind")
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    pub name: Text,
    pub sprite: Id<Sprite>,
    /// Its weight among random traps; 0 for never.
    pub frequency: u8,
    #[serde(default)]
    pub least_depth: u8,
    /// Made only on levels that have all of these.
    #[serde(default)]
    pub needs: EnumSet<LevelTrait>,
    /// Never made on levels that have any of these.
    #[serde(default)]
    pub barred_by: EnumSet<LevelTrait>,
    /// Fliers pass over it.
    #[serde(default)]
    pub underfoot: bool,
    /// The chance, once it is known, that it has run out when next sprung.
    #[serde(default = "Chance::never")]
    pub runs_out: Chance,
    pub effects: Effects,
}

impl Entry for Trap {}
