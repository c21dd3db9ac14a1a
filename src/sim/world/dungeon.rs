//! How the levels fit together, and the ones that the hero has left.

use enumset::EnumSet;

use crate::content::{Branch, Landmark, Layout, LevelRef, LevelTrait, Scenario};
use crate::sim::prelude::*;
use crate::view::{Cell, Grid};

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
}

impl Dungeon {
    pub fn new(content: &Content, scenario: &Scenario, seed: u64) -> Self {
        let mut rng = Rng::stream(seed, "dungeon");
        let sized = scenario.dungeon.iter().map(|stretch| {
            (stretch.branch, rng.roll(stretch.levels.unwrap_or(content[stretch.branch].levels)))
        });
        Self { branches: sized.collect(), left: Vec::new() }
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

    pub fn depth(&self, place: Place) -> i32 {
        let above = self.branches.iter().take_while(|(id, _)| *id != place.branch);
        above.map(|(_, levels)| levels).sum::<i32>() + place.level
    }

    pub fn at_depth(&self, mut depth: i32) -> Option<Place> {
        self.branches.iter().find_map(|&(branch, levels)| {
            let place = (1..=levels).contains(&depth).then_some(Place { branch, level: depth });
            depth -= levels;
            place
        })
    }

    pub fn above(&self, place: Place) -> Option<Place> {
        self.at_depth(self.depth(place) - 1)
    }

    pub fn below(&self, place: Place) -> Option<Place> {
        self.at_depth(self.depth(place) + 1)
    }

    /// So many levels down, stopping at the bottom of the branch.
    pub fn down_within_branch(&self, place: Place, levels: i32) -> Place {
        Place { level: (place.level + levels).min(self.levels_in(place.branch)), ..place }
    }

    pub fn landmark<'a>(&self, content: &'a Content, place: Place) -> Option<&'a Landmark> {
        let mut landmarks = content[place.branch].landmarks.iter();
        landmarks.find(|landmark| self.locate(place.branch, landmark.level.into()) == Some(place))
    }

    pub fn layout<'a>(&self, content: &'a Content, place: Place) -> &'a Layout {
        self.landmark(content, place)
            .and_then(|landmark| landmark.layout.as_ref())
            .unwrap_or(&content[place.branch].layout)
    }

    pub fn traits(&self, content: &Content, place: Place) -> EnumSet<LevelTrait> {
        let own = self.landmark(content, place).map_or(EnumSet::empty(), |landmark| landmark.traits);
        let traits = content[place.branch].traits | own;
        if place.level == self.levels_in(place.branch) { traits | LevelTrait::HardFloor } else { traits }
    }

    /// Whether it, and `current` as one of its levels, could have come about in play.
    pub fn is_sound(&self, current: &Level) -> bool {
        let is_sound = |level: &Level| {
            (1..=self.levels_in(level.place.branch)).contains(&level.place.level)
                && level.traps.iter().all(|trap| trap.at.on_map())
                && level.inscriptions.iter().all(|inscription| inscription.at.on_map())
                && level.premises.iter().all(super::Premises::is_sound)
                && level.clouds.iter().all(|cloud| cloud.at.on_map())
        };
        self.branches.len() <= 1_000
            && self.branches.iter().all(|(_, levels)| (1..=1_000).contains(levels))
            && self.left.iter().map(|(level, _)| level).chain([current]).all(is_sound)
    }

    pub fn store(&mut self, level: Level, memory: Grid<Cell>) {
        self.left.push((level, memory));
    }

    pub fn retrieve(&mut self, place: Place) -> Option<(Level, Grid<Cell>)> {
        let index = self.left.iter().position(|(level, _)| level.place == place)?;
        Some(self.left.swap_remove(index))
    }
}
