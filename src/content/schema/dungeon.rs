//! Branches, their levels, and traps.

use std::collections::BTreeMap;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{
    Carrier, ChamberOdds, Chance, Dice, Effects, Ground, Item, ItemClass, LONGEST_LIST, Map, Monster, Sprite,
    Theme, Trigger,
};
use crate::content::{Content, Entry, Faults, Id, Text};

pub const MOST_LEVELS: i32 = 100;

/// A run of levels. A scenario stacks branches one below another.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// What its levels are called, before their number: "Dungeon" gives "Dungeon 3".
    pub name: Text,
    /// The colours of its walls and floors.
    pub theme: Id<Theme>,
    /// How many levels it has, 1 to 100, rolled once for each game.
    pub levels: Dice,
    /// How its levels are built, unless a landmark says otherwise.
    pub layout: Layout,
    /// What is special about every one of its levels.
    #[serde(default)]
    pub traits: EnumSet<LevelTrait>,
    /// The chance of a new monster each turn.
    pub arrivals: Chance,
    /// The weight of each class among its random items; a class left out is never chosen.
    pub item_classes: BTreeMap<ItemClass, u8>,
    /// The chance that a generated room has a fountain; never when left out.
    #[serde(default = "Chance::never")]
    pub fountains: Chance,
    /// The chance that a generated room has an altar, of any alignment; never when left out.
    #[serde(default = "Chance::never")]
    pub altars: Chance,
    /// A level of rooms has, on average, two fifths of a box, which is one of these.
    #[serde(default)]
    pub boxes: Vec<Id<Item>>,
    /// Monsters that each level starts with, beside the random ones.
    #[serde(default)]
    pub residents: Vec<Residents>,
    /// Levels that differ from the rest.
    #[serde(default)]
    pub landmarks: Vec<Landmark>,
    /// Drawn rooms for its generated levels. A level gets the first whose chance comes up.
    #[serde(default)]
    pub rooms: Vec<DrawnRoom>,
    /// Special rooms for its levels of `Rooms`, but for landmarks. A level gets the first whose chance comes up, if
    /// one of its rooms will do.
    #[serde(default)]
    pub chambers: Vec<ChamberOdds>,
    /// Triggers that the hero has while in the branch.
    #[serde(default)]
    pub triggers: Vec<Trigger>,
}

impl Entry for Branch {
    fn check(&self, content: &Content, faults: &mut Faults) {
        faults.name("name", &self.name);
        check_levels(self.levels, faults);
        Residents::check_all(&self.residents, faults);
        self.layout.check(content, faults);
        Trigger::check_all(&self.triggers, Carrier::Branch, faults);
        faults.each("landmarks", &self.landmarks, LONGEST_LIST, |landmark, faults| {
            let first = self.landmarks.iter().find(|other| other.level == landmark.level);
            faults.name("name", &landmark.name);
            faults.require(
                "level",
                landmark.level != 0,
                "levels count from 1 at the top, or from -1 at the bottom",
            );
            faults.require(
                "level",
                first.is_some_and(|first| std::ptr::eq(first, landmark)),
                "an earlier landmark is on this level; `Take` it first",
            );
            faults.advise(
                "level",
                i32::from(landmark.level).abs() <= self.levels.most(),
                "the branch does not have so many levels",
            );
            Residents::check_all(&landmark.residents, faults);
            landmark.layout.iter().for_each(|layout| layout.check(content, faults));
        });
        faults.each("rooms", &self.rooms, LONGEST_LIST, |room, faults| {
            let (map, (widest, tallest)) = (&content[room.map], Map::LARGEST_ROOM);
            faults.require(
                "map",
                map.size().0 <= widest && map.size().1 <= tallest,
                format_args!("a room is at most {widest} squares by {tallest}"),
            );
            faults.require(
                "map",
                map.is_ringed_with_floor(),
                "a room is drawn without its walls: its outermost squares must be floor, with no traps",
            );
            faults.require(
                "map",
                map.count(Ground::StairsUp) + map.count(Ground::StairsDown) == 0,
                "a room has no stairs",
            );
            faults.advise("", !matches!(self.layout, Layout::Drawn(_)), "a drawn level gets no rooms");
        });
    }
}

pub(super) fn check_levels(levels: Dice, faults: &mut Faults) {
    faults.require(
        "levels",
        levels.least() >= 1 && levels.most() <= MOST_LEVELS,
        format_args!("a branch has 1 to {MOST_LEVELS} levels"),
    );
}

/// A drawn room that generated levels may have.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DrawnRoom {
    /// Its inside, up to 25 squares by 11, with floor all round the edge. The level adds walls and doors.
    pub map: Id<Map>,
    /// The chance that a level has it.
    pub chance: Chance,
}

/// A level of a branch that has its own name, and may differ from the rest.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landmark {
    /// 1 is the branch's top and -1 its bottom.
    pub level: i8,
    /// What the level is called, in place of the branch's name and a number.
    pub name: Text,
    /// How it is built; as the rest of the branch when left out.
    #[serde(default)]
    pub layout: Option<Layout>,
    /// Level traits that it has beside the branch's.
    #[serde(default)]
    pub traits: EnumSet<LevelTrait>,
    /// Monsters that it starts with, beside the branch's.
    #[serde(default)]
    pub residents: Vec<Residents>,
}

/// Something special about a level.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum LevelTrait {
    /// The mysterious force may throw back a hero who climbs from here with the Amulet, unless the climb
    /// leaves the branch.
    MysteriousForce,
    /// Its random monsters may be `InfernalOnly`, and are never lawful or `NeverInfernal`. No god answers
    /// prayer there, the ward scares nothing, and the undead cannot be turned.
    Infernal,
    /// `Teleport` fails here, except when the hero does it to a monster. `LevelTeleport` still works.
    NoTeleport,
    /// Nothing rises through its ceiling.
    HardCeiling,
    /// Nothing digs or falls through its floor. The bottom level of every branch has this.
    HardFloor,
    /// No new monsters arrive as time passes. It still starts with its usual ones.
    Quiet,
}

/// How a level is built.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Layout {
    /// Random rooms joined by corridors.
    Rooms,
    /// A random maze.
    Maze,
    /// This map, with one `<`, and one `>` unless it is the bottom of the dungeon. It gets no random
    /// traps, items or starting monsters.
    Drawn(Id<Map>),
}

impl Layout {
    fn check(&self, content: &Content, faults: &mut Faults) {
        if let Self::Drawn(map) = *self {
            let has_stairs =
                content[map].count(Ground::StairsUp) == 1 && content[map].count(Ground::StairsDown) <= 1;
            faults.require(
                "layout",
                has_stairs,
                format_args!(
                    "as a level, the map `{}` needs one `<`, and at most one `>`",
                    content.id_of(map)
                ),
            );
        }
    }

    pub(super) fn is_dead_end(&self, content: &Content) -> bool {
        matches!(*self, Self::Drawn(map) if content[map].count(Ground::StairsDown) == 0)
    }
}

/// Monsters that are placed at random on a level when it is made.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Residents {
    /// Their species; a random one for each when left out.
    #[serde(default)]
    pub monster: Option<Id<Monster>>,
    /// How many, 0 to 500.
    pub count: Dice,
    /// The chance that each starts asleep; never when left out.
    #[serde(default = "Chance::never")]
    pub asleep: Chance,
}

impl Residents {
    pub(super) fn check_all(all: &[Self], faults: &mut Faults) {
        faults.each("residents", all, LONGEST_LIST, |residents, faults| {
            faults.require(
                "count",
                residents.count.least() >= 0 && residents.count.most() <= 500,
                "there are 0 to 500 residents of one kind",
            );
        });
    }
}

/// A kind of trap. It starts hidden, and is sprung by the hero or a monster that comes to its square.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trap {
    /// What it is called, without "a" or "the".
    pub name: Text,
    /// Its picture, once it is known.
    pub sprite: Id<Sprite>,
    /// Its weight among random traps; 0 for never.
    pub frequency: u8,
    /// The shallowest depth at which it is made at random; the dungeon's top level is 1.
    #[serde(default)]
    pub least_depth: u8,
    /// Made at random only on levels that have all of these.
    #[serde(default)]
    pub needs: EnumSet<LevelTrait>,
    /// Never made at random on levels that have any of these.
    #[serde(default)]
    pub barred_by: EnumSet<LevelTrait>,
    /// Those who fly or levitate pass over it.
    #[serde(default)]
    pub underfoot: bool,
    /// The chance, once it is known, that it vanishes harmlessly when next sprung; never when left out.
    #[serde(default = "Chance::never")]
    pub runs_out: Chance,
    /// What befalls whoever springs it. They have no source, and `L` in their dice is the victim's level.
    pub effects: Effects,
}

impl Entry for Trap {
    fn check(&self, _: &Content, faults: &mut Faults) {
        faults.name("name", &self.name);
    }
}
