//! What is really there, for wizard games only.

use std::collections::BTreeMap;

use gehennom_content::Text;
use serde::Serialize;

use super::Pos;

/// The hero and the level as they really are, whatever the hero knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Truth {
    /// The hero's running timers, by condition.
    pub timers: BTreeMap<Text, i32>,
    /// The hero's movement points.
    pub points: i32,
    pub nutrition: i32,
    pub luck: i32,
    /// The alignment record.
    pub record: i32,
    /// The prayer timeout.
    pub timeout: i64,
    /// This level's monsters, earliest arrival first.
    pub monsters: Vec<MonsterTruth>,
    /// Terrain, traps and items, with secret doors as `+` and secret corridors as `#`.
    pub map: Vec<String>,
}

/// A monster as it really is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MonsterTruth {
    pub name: Text,
    pub pos: Pos,
    pub asleep: bool,
    pub tame: bool,
    pub cancelled: bool,
    pub items: Vec<Text>,
    pub hp: i32,
    pub points: i32,
    /// Where it believes the hero is.
    pub belief: Option<Pos>,
    pub timers: BTreeMap<Text, i32>,
}
