//! Choosing the next square. Monsters do not plan a route: they take the step that looks best.

use super::Mind;
use crate::sim::prelude::*;
use crate::sim::world::TrapSite;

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
    fn may_enter(&self, to: Pos, diagonal: bool, level: &Level, crowd: &Crowd) -> bool {
        if self.quarry == Some(to) {
            return true;
        }
        let tile = level.tile(to);
        let passable = match tile.terrain {
            Terrain::Rock | Terrain::Wall => return false,
            Terrain::OpenDoor => !diagonal,
            Terrain::ClosedDoor if diagonal => false,
            Terrain::ClosedDoor => {
                self.traits.contains(Trait::Amorphous)
                    || !(tile.locked || self.traits.contains(Trait::NoHands))
            }
            _ => true,
        };
        let wary = self.tame || !self.mind.known_traps.is_empty();
        let shuns = |trap: &TrapSite| (self.tame && trap.known) || self.mind.known_traps.contains(&trap.kind);
        passable && crowd.at(to).is_none() && !(wary && level.trap_at(to).is_some_and(shuns))
    }

    pub fn choose(&self, heading: Heading, level: &Level, crowd: &Crowd, rng: &mut Rng) -> Option<Pos> {
        let in_door = level.terrain(self.at).has_door();
        let (mut options, mut count) = ([self.at; 8], 0);
        for dir in Dir::ALL {
            let (to, diagonal) = (self.at + dir, dir.is_diagonal());
            let barred = diagonal
                && (self.traits.contains(Trait::NoDiagonals) || (in_door && self.quarry != Some(to)));
            options[count] = to;
            count += usize::from(!barred && self.may_enter(to, diagonal, level, crowd));
        }
        let (goal, sign) = match heading {
            Heading::Toward(goal) => (goal, 1),
            Heading::AwayFrom(goal) => (goal, -1),
            Heading::Astray => return rng.pick(&options[..count]),
        };
        let mut best = (i32::MAX, None);
        for &pos in &options[..count] {
            let badness = sign * pos.distance_squared(goal);
            if badness >= best.0 {
                continue;
            }
            // Seldom stepping back is what gets a monster round a corner.
            let recency = self.mind.came_from.iter().position(|&past| past == pos);
            if self.quarry == Some(pos)
                || recency.is_none_or(|recency| rng.one_in(4 * (count as i32 - recency as i32 - 1)))
            {
                best = (badness, Some(pos));
            }
        }
        best.1
    }
}
