use serde::{Deserialize, Serialize};

use super::dungeon::check_levels;
use super::{Branch, Dice, KitEntry, Residents, Traits, require};
use crate::content::{Content, Entry, Id, Text};

/// A way to play: which dungeon, from where, with what, to what end.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: Text,
    pub summary: Text,
    /// The paragraphs of the card shown at the start.
    pub briefing: Vec<Text>,
    /// The branches, from the top down.
    pub dungeon: Vec<Stretch>,
    /// The hero starts here: on the stairs up, or at the far end when there is a `goal`.
    pub start: LevelRef,
    /// Where the Amulet lies, unless it is in the kit.
    #[serde(default)]
    pub amulet_at: Option<LevelRef>,
    /// Bringing the Amulet here wins. Without one, it must be carried out of the top level.
    #[serde(default)]
    pub goal: Option<LevelRef>,
    /// How the win reads on the end screen: "carried the Amulet into daylight".
    pub victory: Text,
    /// Every level starts on the hero's map.
    #[serde(default)]
    pub mapped: bool,
    /// A veteran in place of a beginner.
    #[serde(default)]
    pub veteran: Option<Veteran>,
    /// Replaces the depth when monsters are chosen.
    #[serde(default)]
    pub difficulty: Option<u8>,
    /// Replaces the monsters that each level starts with.
    #[serde(default)]
    pub residents: Option<Vec<Residents>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub branch: Id<Branch>,
    /// Replaces the branch's own number of levels.
    #[serde(default)]
    pub levels: Option<Dice>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelRef {
    pub branch: Id<Branch>,
    /// 1 is the branch's top and -1 its bottom.
    pub level: i8,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Veteran {
    pub level: u8,
    #[serde(default)]
    pub bonus_hp: u16,
    #[serde(default)]
    pub intrinsics: Traits,
    /// Replaces the role's kit, but for its spellbooks. The veteran is Skilled with its weapons.
    pub kit: Vec<KitEntry>,
}

impl Entry for Scenario {
    fn check(&self, content: &Content) -> Result<(), String> {
        for (index, stretch) in self.dungeon.iter().enumerate() {
            stretch.levels.map_or(Ok(()), check_levels)?;
            let repeated = self.dungeon[..index].iter().any(|above| above.branch == stretch.branch);
            require(!repeated, "a branch can be in the dungeon only once")?;
        }
        for place in [Some(self.start), self.amulet_at, self.goal].into_iter().flatten() {
            let branch = content.id_of(place.branch);
            let stretch = self.dungeon.iter().find(|stretch| stretch.branch == place.branch);
            let stretch = stretch.ok_or(format!("`{branch}` is not in this scenario's dungeon"))?;
            let levels = stretch.levels.unwrap_or(content[place.branch].levels).least();
            let exists = (1..=levels).contains(&i32::from(place.level).abs());
            require(exists, &format!("`{branch}` may have no level {}", place.level))?;
        }
        self.residents.iter().flatten().try_for_each(Residents::check)?;
        let Some(veteran) = &self.veteran else { return Ok(()) };
        require((1..=30).contains(&veteran.level), "a veteran's level is 1 to 30")?;
        veteran.kit.iter().try_for_each(|entry| entry.check(content))
    }
}
