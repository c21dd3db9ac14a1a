//! Choosing the next square. Monsters do not plan a route: they take the step that looks best.

use super::Mind;
use crate::sim::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Toward(Pos),
    AwayFrom(Pos),
    Astray,
}

pub struct Walker<'a> {
    pub at: Pos,
    pub traits: Traits,
    pub mind: &'a Mind,
    /// Pets keep off the traps that the hero knows of.
    pub tame: bool,
    /// A square that it would attack, and so may choose though someone is there.
    pub quarry: Option<Pos>,
}

impl Walker<'_> {
    fn may_enter(&self, dir: Dir, level: &Level, crowd: &Crowd) -> bool {
        let to = self.at + dir;
        if dir.is_diagonal() && self.traits.contains(Trait::NoDiagonals) {
            return false;
        }
        if self.quarry == Some(to) {
            return true;
        }
        let tile = level.tile(to);
        let passable = match tile.terrain {
            Terrain::ClosedDoor => {
                self.traits.contains(Trait::Amorphous)
                    || !(tile.locked || self.traits.contains(Trait::NoHands))
            }
            terrain => terrain.is_walkable(),
        };
        let wary = self.tame || !self.mind.known_traps.is_empty();
        let shuns = || {
            level
                .trap_at(to)
                .is_some_and(|trap| (self.tame && trap.known) || self.mind.known_traps.contains(&trap.kind))
        };
        passable && crowd.at(to).is_none() && !level.door_bars(self.at, dir) && !(wary && shuns())
    }

    pub fn choose(&self, heading: Heading, level: &Level, crowd: &Crowd, rng: &mut Rng) -> Option<Pos> {
        let (mut options, mut count) = ([self.at; 8], 0);
        for dir in Dir::ALL {
            if self.may_enter(dir, level, crowd) {
                options[count] = self.at + dir;
                count += 1;
            }
        }
        let options = &options[..count];
        let (goal, sign) = match heading {
            Heading::Toward(goal) => (goal, 1),
            Heading::AwayFrom(goal) => (goal, -1),
            Heading::Astray => return rng.pick(options),
        };
        // Seldom stepping back is what gets a monster round a corner.
        let mut shuns = |pos: Pos| {
            let recency =
                self.mind.came_from.iter().position(|&past| past == pos && self.quarry != Some(pos));
            recency.is_some_and(|recency| !rng.one_in(4 * (count as i32 - recency as i32 - 1)))
        };
        options.iter().copied().filter(|&pos| !shuns(pos)).min_by_key(|pos| sign * pos.distance_squared(goal))
    }
}
