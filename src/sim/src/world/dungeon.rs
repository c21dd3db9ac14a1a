//! How the levels fit together, and the ones that the hero has left.

use gehennom_content::{Branch, LevelRef, LevelTrait, Passage, Quest, Scenario};
use gehennom_view::{Cell, Grid, Stairs};

use super::Premises;
use super::atlas::{Atlas, Join};
use crate::prelude::*;

/// A level, counted from 1 at the top of its branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub branch: Id<Branch>,
    pub level: i32,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Dungeon {
    /// Each branch with its number of levels, from the top down.
    branches: Vec<(Id<Branch>, i32)>,
    /// Each level that has been left, with the hero's memory of it.
    left: Vec<(Level, Grid<Cell>)>,
    pub(super) atlas: Atlas,
}

impl Dungeon {
    pub(super) fn of(branches: Vec<(Id<Branch>, i32)>, atlas: Atlas) -> Self {
        Self { branches, left: Vec::new(), atlas }
    }

    pub(super) fn seed(&self) -> u64 {
        self.atlas.seed
    }

    pub fn quest<'a>(&self, content: &'a Content) -> Option<&'a Quest> {
        Some(&content[self.atlas.quest?])
    }

    /// Where the landmark with this id is.
    pub fn site(&self, branch: Id<Branch>, id: &str) -> Option<Place> {
        let mut sites = self.atlas.sites.iter();
        sites.find(|(own, place)| place.branch == branch && **own == *id).map(|(_, place)| *place)
    }

    pub fn joins(&self) -> &[Join] {
        &self.atlas.joins
    }

    pub fn join(&self, branch: Id<Branch>) -> Option<&Join> {
        self.joins().iter().find(|join| join.branch == branch)
    }

    /// The level of a side branch that its entrance leads to.
    pub fn entry(&self, join: &Join) -> Place {
        let level = if join.by == Passage::StairsUp { self.levels_in(join.branch) } else { 1 };
        Place { branch: join.branch, level }
    }

    pub fn is_unsealed(&self) -> bool {
        self.atlas.is_unsealed
    }

    pub fn unseal(&mut self) {
        self.atlas.is_unsealed = true;
    }

    /// Every level, branch by branch.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.branches
            .iter()
            .flat_map(|&(branch, levels)| (1..=levels).map(move |level| Place { branch, level }))
    }

    /// 0 for a branch that this dungeon lacks.
    pub fn levels_in(&self, branch: Id<Branch>) -> i32 {
        self.branches.iter().find(|(id, _)| *id == branch).map_or(0, |(_, levels)| *levels)
    }

    /// The level counted from 1 at the branch's top, or from -1 at its bottom.
    pub fn locate(&self, branch: Id<Branch>, level: i32) -> Option<Place> {
        let levels = self.levels_in(branch);
        let level = if level < 0 { levels + 1 + level } else { level };
        (1..=levels).contains(&level).then_some(Place { branch, level })
    }

    pub fn resolve(&self, wanted: LevelRef) -> Option<Place> {
        self.locate(wanted.branch, wanted.level.into())
    }

    pub fn is_goal(&self, scenario: &Scenario, place: Place) -> bool {
        scenario.goal.and_then(|goal| self.resolve(goal)) == Some(place)
    }

    /// The branches that lie one below another.
    fn stack(&self) -> impl Iterator<Item = (Id<Branch>, i32)> {
        self.branches.iter().copied().filter(|(branch, _)| self.join(*branch).is_none())
    }

    /// What lies beyond the dungeon has depths below 0.
    pub fn depth(&self, place: Place) -> i32 {
        let Some(join) = self.join(place.branch) else {
            let above = self.stack().take_while(|(id, _)| *id != place.branch);
            return above.map(|(_, levels)| levels).sum::<i32>() + place.level;
        };
        match join.by {
            Passage::StairsDown => self.depth(join.at) + place.level,
            Passage::StairsUp => self.depth(join.at) - self.levels_in(place.branch) + place.level - 1,
            Passage::Portal | Passage::Vault(_) => self.depth(join.at) + place.level - 1,
            Passage::Beyond => -place.level,
        }
    }

    /// The depth that its monsters, traps and treasure suit.
    pub fn difficulty(&self, place: Place) -> i32 {
        match self.join(place.branch) {
            Some(join) if join.by == Passage::StairsUp => 2 * self.depth(join.at) - self.depth(place),
            Some(join) if join.by == Passage::Beyond => self.stack().map(|(_, levels)| levels).sum(),
            _ => self.depth(place),
        }
    }

    fn stacked_at(&self, mut depth: i32) -> Option<Place> {
        self.stack().find_map(|(branch, levels)| {
            let place = (1..=levels).contains(&depth).then_some(Place { branch, level: depth });
            depth -= levels;
            place
        })
    }

    pub fn is_beyond(&self, place: Place) -> bool {
        self.join(place.branch).is_some_and(|join| join.by == Passage::Beyond)
    }

    /// Where climbing out of the dungeon with the Amulet leads.
    pub fn beyond(&self) -> Option<Place> {
        self.joins().iter().find(|join| join.by == Passage::Beyond).map(|join| self.entry(join))
    }

    /// Whether its stairs up lead out of the dungeon.
    pub fn is_summit(&self, place: Place) -> bool {
        self.stacked_at(1) == Some(place)
    }

    /// Where its own stairs or ladder up lead.
    pub fn above(&self, place: Place) -> Option<Place> {
        match self.join(place.branch) {
            None => self.stacked_at(self.depth(place) - 1),
            Some(join) if join.by == Passage::Beyond => None,
            Some(_) if place.level > 1 => Some(Place { level: place.level - 1, ..place }),
            Some(join) => (join.by == Passage::StairsDown).then_some(join.at),
        }
    }

    pub fn below(&self, place: Place) -> Option<Place> {
        match self.join(place.branch) {
            None => self.stacked_at(self.depth(place) + 1),
            Some(join) if join.by == Passage::Beyond => None,
            Some(_) if place.level < self.levels_in(place.branch) => {
                Some(Place { level: place.level + 1, ..place })
            }
            Some(join) => (join.by == Passage::StairsUp).then_some(join.at),
        }
    }

    /// Where the stairs or the ladder on that square lead.
    pub fn leads(&self, level: &Level, at: Pos, stairs: Stairs) -> Option<Place> {
        level
            .exit_at(at)
            .or_else(|| if stairs == Stairs::Up { self.above(level.place) } else { self.below(level.place) })
    }

    /// So many levels down, stopping at the bottom of the branch.
    pub fn down_within_branch(&self, place: Place, levels: i32) -> Place {
        Place { level: (place.level + levels).min(self.levels_in(place.branch)), ..place }
    }

    /// The same, stopping too at a level that is still sealed.
    pub fn down_to_the_seal(&self, content: &Content, place: Place, levels: i32) -> Place {
        let lowest = self.down_within_branch(place, levels);
        let is_sealed =
            |place: &Place| !self.is_unsealed() && self.traits(content, *place).contains(LevelTrait::Sealed);
        (place.level..lowest.level).map(|level| Place { level, ..place }).find(is_sealed).unwrap_or(lowest)
    }

    /// Whether it, and `current` as one of its levels, could have come about in play.
    pub fn is_sound(&self, current: &Level) -> bool {
        let exists = |place: Place| (1..=self.levels_in(place.branch)).contains(&place.level);
        let order = |branch| self.branches.iter().position(|(id, _)| *id == branch);
        let is_sound = |level: &Level| {
            exists(level.place)
                && level.traps.iter().all(|trap| trap.at.on_map())
                && level.inscriptions.iter().all(|inscription| inscription.at.on_map())
                && level.premises.iter().all(Premises::is_sound)
                && level.clouds.iter().all(|cloud| cloud.at.on_map())
                && level.exits.iter().all(|exit| exit.at.on_map() && exists(exit.to))
                && level.has_sound_fixtures()
        };
        self.branches.len() <= 1_000
            && self.joins().iter().all(|join| exists(join.at) && order(join.at.branch) < order(join.branch))
            && self.atlas.sites.iter().all(|(_, place)| exists(*place))
            && self.branches.iter().all(|(_, levels)| (1..=1_000).contains(levels))
            && self.left.iter().map(|(level, _)| level).chain([current]).all(is_sound)
    }

    /// A level that has been left, with the hero's memory of it.
    pub fn visited(&self, place: Place) -> Option<(&Level, &Grid<Cell>)> {
        self.left.iter().find(|(level, _)| level.place == place).map(|(level, memory)| (level, memory))
    }

    pub fn store(&mut self, level: Level, memory: Grid<Cell>) {
        self.left.push((level, memory));
    }

    pub fn retrieve(&mut self, place: Place) -> Option<(Level, Grid<Cell>)> {
        let index = self.left.iter().position(|(level, _)| level.place == place)?;
        Some(self.left.swap_remove(index))
    }
}
