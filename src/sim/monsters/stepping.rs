//! Choosing the next square. Monsters do not plan a route: they take the step that looks best.

use super::Mind;
use crate::sim::prelude::*;
use crate::sim::world::TrapSite;

const DIAGONALS: u8 = 0xF0;

fn directions(mut bits: u8) -> impl Iterator<Item = Dir> {
    std::iter::from_fn(move || {
        let dir = *Dir::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(dir)
    })
}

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
    /// The ways that the ground allows, a bit for each direction. This is the hottest code in a turn.
    fn ways(&self, level: &Level) -> u8 {
        let (open, doors) = (!level.opaque().around(self.at), level.doors().around(self.at));
        let mut ways = open & !(doors & DIAGONALS);
        for dir in directions(doors & !open & !DIAGONALS) {
            let opens = !level.tile(self.at + dir).locked && !self.traits.contains(Trait::NoHands);
            ways |= u8::from(opens || self.traits.contains(Trait::Amorphous)) << dir as u8;
        }
        if self.traits.contains(Trait::NoDiagonals) || level.doors().contains(self.at) {
            ways & !DIAGONALS
        } else {
            ways
        }
    }

    fn dares(&self, to: Pos, level: &Level) -> bool {
        let wary = self.tame || !self.mind.known_traps.is_empty();
        let shuns = |trap: &TrapSite| (self.tame && trap.known) || self.mind.known_traps.contains(&trap.kind);
        !(wary && level.trap_at(to).is_some_and(shuns))
    }

    pub fn choose(&self, heading: Heading, level: &Level, crowd: &Crowd, rng: &mut Rng) -> Option<Pos> {
        let attack = self.quarry.and_then(|quarry| self.at.line_to(quarry)).map_or(0, |dir| 1 << dir as u8);
        let (mut options, mut count) = ([self.at; 8], 0);
        for to in directions(self.ways(level) | attack).map(|dir| self.at + dir) {
            options[count] = to;
            count += usize::from(
                self.quarry == Some(to) || (to.on_map() && crowd.at(to).is_none() && self.dares(to, level)),
            );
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
