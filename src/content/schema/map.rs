//! Levels and rooms that are drawn by hand.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Alignment, Chance, KitEntry, MAP_HEIGHT, MAP_WIDTH, Monster, Temper, Trap};
use crate::content::{Content, Entry, Faults, Id, Turning};

/// A level or a room, drawn in letters. A branch uses it as a `layout`, or among its `rooms`.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    /// Up to 21 rows, all of one length up to 80, in the letters of the grounds and the legend.
    pub rows: Vec<String>,
    /// What the map's other letters stand for.
    #[serde(default)]
    pub legend: BTreeMap<char, Mark>,
    /// The square that a level's top left letter is put on. It is centred when left out.
    #[serde(default)]
    pub corner: Option<(u8, u8)>,
    /// Allows ground that cannot be walked to, such as a vault's.
    #[serde(default)]
    pub disconnected: bool,
}

/// What a letter of a map stands for.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    /// What is underfoot; `Floor` when left out.
    #[serde(default)]
    pub ground: Ground,
    /// The chance, for each such square, that its monster, items and trap are there.
    #[serde(default = "Chance::always")]
    pub chance: Chance,
    /// Who stands there.
    #[serde(default)]
    pub monster: Option<Id<Monster>>,
    /// The monster's attitude; rolled as usual when left out.
    #[serde(default)]
    pub temper: Option<Temper>,
    /// The monster starts asleep.
    #[serde(default)]
    pub asleep: bool,
    /// What lies there.
    #[serde(default)]
    pub items: Vec<KitEntry>,
    /// A hidden trap.
    #[serde(default)]
    pub trap: Option<Id<Trap>>,
}

/// What a square of a map is made of, with its letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    /// A space.
    Rock,
    /// `-` or `|`.
    Wall,
    /// `.`, which is lit.
    #[default]
    Floor,
    /// `,`.
    DarkFloor,
    /// `#`.
    Corridor,
    /// `+`, which is closed.
    Door,
    /// `'`.
    OpenDoor,
    /// `L`.
    LockedDoor,
    /// `S`.
    SecretDoor,
    /// `<`.
    StairsUp,
    /// `>`.
    StairsDown,
    /// `{`.
    Fountain,
    /// `}`, deep water.
    Pool,
    /// `T`.
    Throne,
    /// An altar of this alignment; `_` is a neutral one.
    Altar(Alignment),
}

impl Ground {
    fn of(letter: char) -> Option<Self> {
        Some(match letter {
            ' ' => Self::Rock,
            '-' | '|' => Self::Wall,
            '.' => Self::Floor,
            ',' => Self::DarkFloor,
            '#' => Self::Corridor,
            '+' => Self::Door,
            '\'' => Self::OpenDoor,
            'L' => Self::LockedDoor,
            'S' => Self::SecretDoor,
            '<' => Self::StairsUp,
            '>' => Self::StairsDown,
            '{' => Self::Fountain,
            '}' => Self::Pool,
            'T' => Self::Throne,
            '_' => Self::Altar(Alignment::Neutral),
            _ => return None,
        })
    }

    fn is_passage(self) -> bool {
        !matches!(self, Self::Rock | Self::Wall)
    }

    fn has_room(self) -> bool {
        self.is_passage() && !matches!(self, Self::Door | Self::LockedDoor | Self::SecretDoor)
    }
}

/// One letter of a map.
pub struct Square<'a> {
    pub x: usize,
    pub y: usize,
    pub ground: Ground,
    pub mark: Option<&'a Mark>,
}

impl Map {
    /// The most that a room can be and still fit into a generated level.
    pub const LARGEST_ROOM: (usize, usize) = (25, 11);

    pub fn size(&self) -> (usize, usize) {
        (self.rows.first().map_or(0, |row| row.chars().count()), self.rows.len())
    }

    pub fn squares(&self) -> impl Iterator<Item = Square<'_>> {
        self.letters().map(|(x, y, letter)| {
            let mark = self.legend.get(&letter);
            Square {
                x,
                y,
                ground: mark.map(|mark| mark.ground).or(Ground::of(letter)).unwrap_or_default(),
                mark,
            }
        })
    }

    pub(super) fn count(&self, ground: Ground) -> usize {
        self.squares().filter(|square| square.ground == ground).count()
    }

    /// Whether doors and corridors can meet it anywhere.
    pub(super) fn is_ringed_with_floor(&self) -> bool {
        let (width, height) = self.size();
        let is_outermost = |square: &Square| {
            square.x == 0 || square.y == 0 || square.x + 1 == width || square.y + 1 == height
        };
        let is_clear = |square: Square| {
            matches!(square.ground, Ground::Floor | Ground::DarkFloor)
                && square.mark.is_none_or(|mark| mark.trap.is_none())
        };
        self.squares().filter(is_outermost).all(is_clear)
    }

    fn letters(&self) -> impl Iterator<Item = (usize, usize, char)> {
        let rows = self.rows.iter().take(MAP_HEIGHT).enumerate();
        rows.flat_map(|(y, row)| {
            row.chars().take(MAP_WIDTH).enumerate().map(move |(x, letter)| (x, y, letter))
        })
    }

    /// The first square that cannot be reached in straight steps from the stairs up.
    fn cut_off(&self) -> Option<(usize, usize)> {
        let mut unreached: BTreeSet<_> = self
            .squares()
            .filter(|square| square.ground.is_passage())
            .map(|square| (square.y, square.x))
            .collect();
        let stairs = self
            .squares()
            .find(|square| square.ground == Ground::StairsUp)
            .map(|square| (square.y, square.x));
        let mut frontier = vec![stairs.or(unreached.first().copied())?];
        while let Some((y, x)) = frontier.pop() {
            if unreached.remove(&(y, x)) {
                frontier.extend([(y + 1, x), (y.wrapping_sub(1), x), (y, x + 1), (y, x.wrapping_sub(1))]);
            }
        }
        unreached.first().copied()
    }
}

impl Entry for Map {
    fn check(&self, content: &Content, faults: &mut Faults) {
        let ((width, height), (left, top)) = (self.size(), self.corner.unwrap_or_default());
        let fits = (1..=MAP_WIDTH).contains(&width) && (1..=MAP_HEIGHT).contains(&height);
        faults.require(
            "rows",
            fits,
            format_args!(
                "a map is 1 to {MAP_WIDTH} squares by 1 to {MAP_HEIGHT}, and this is {width} by {height}"
            ),
        );
        let is_on_level = usize::from(left) + width <= MAP_WIDTH && usize::from(top) + height <= MAP_HEIGHT;
        faults.require("corner", is_on_level || !fits, "from this corner the map runs off the level");
        let lengths: Vec<_> = self.rows.iter().take(MAP_HEIGHT).map(|row| row.chars().count()).collect();
        let usual = lengths
            .iter()
            .rev()
            .max_by_key(|&length| lengths.iter().filter(|&other| other == length).count())
            .copied()
            .unwrap_or(0);
        for (y, length) in lengths.iter().enumerate() {
            faults.require(
                &format!("rows.{y}"),
                *length == usual,
                format_args!("the map is ragged: this row is {length} long, and others are {usual}"),
            );
        }
        let mut used = BTreeSet::new();
        for (x, y, letter) in self.letters().filter(|&(.., letter)| used.insert(letter)) {
            let is_known = Ground::of(letter).is_some() || self.legend.contains_key(&letter);
            faults.require(
                &format!("rows.{y}.{x}"),
                is_known,
                format_args!("`{letter}` is no ground, and is not in the legend"),
            );
        }
        for (letter, mark) in &self.legend {
            faults.within(["legend".to_owned(), format!("{letter:?}")].map(Turning::Key), |faults| {
                faults.require(
                    "",
                    Ground::of(*letter).is_none(),
                    format_args!("`{letter}` is a ground's letter already"),
                );
                faults.advise("", used.contains(letter), format_args!("`{letter}` is nowhere on the map"));
                mark.check(content, faults);
            });
        }
        faults.require(
            "rows",
            self.squares().any(|square| square.ground.has_room()),
            "a map needs somewhere to stand",
        );
        if let Some((y, x)) =
            self.cut_off().filter(|_| !self.disconnected && lengths.iter().all(|&length| length == usual))
        {
            let cause = "the map is disconnected: this square cannot be walked to; if that is meant, add `disconnected: true`";
            faults.require(&format!("rows.{y}.{x}"), false, cause);
        }
    }
}

impl Mark {
    fn check(&self, content: &Content, faults: &mut Faults) {
        let is_bare = self.monster.is_none() && self.items.is_empty() && self.trap.is_none();
        faults.require(
            "ground",
            is_bare || self.ground.has_room(),
            "nothing can be put in a wall or a closed door",
        );
        faults.require(
            "",
            self.monster.is_some() || (self.temper.is_none() && !self.asleep),
            "`temper` and `asleep` need a `monster`",
        );
        KitEntry::check_all("items", &self.items, content, faults);
    }
}
