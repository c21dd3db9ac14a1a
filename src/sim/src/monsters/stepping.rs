//! Choosing the next square. Monsters do not plan a route: they take the step that looks best.

use super::Mind;
use crate::prelude::*;
use crate::world::TrapSite;

const DIAGONALS: u8 = 0xF0;

fn directions(mut bits: u8) -> impl Iterator<Item = Dir> {
    std::iter::from_fn(move || {
        let dir = *Dir::ALL.get(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(dir)
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Heading {
    Toward(Pos),
    AwayFrom(Pos),
    Astray,
    Nowhere,
}

pub struct Walker<'a> {
    pub at: Pos,
    pub traits: Traits,
    pub mind: &'a Mind,
    /// Pets keep off the traps that the hero knows of.
    pub tame: bool,
    /// It knows its way, and will go back on its tracks.
    pub is_sure: bool,
    pub has_key: bool,
    pub digs: bool,
    /// The directions that it will not step in, a bit for each.
    pub barred: u8,
    /// A square that it would attack, and so may choose though someone is there.
    pub quarry: Option<Pos>,
}

impl Walker<'_> {
    /// The ways that the ground allows, a bit for each direction. This is the hottest code in a turn.
    fn ways(&self, level: &Level) -> u8 {
        let (open, doors) = (level.open_around(self.at), level.doors().around(self.at));
        let mut ways = open & !(doors & DIAGONALS);
        for dir in directions(doors & !open & !DIAGONALS) {
            ways |= u8::from(self.opens(level, self.at + dir) || self.traits.contains(Trait::Amorphous))
                << dir as u8;
        }
        let phases = self.traits.contains(Trait::Phases);
        if phases || self.digs {
            for dir in directions(!open & if phases { u8::MAX } else { !DIAGONALS }) {
                let to = self.at + dir;
                ways |= u8::from(
                    level.yields(to)
                        && (phases || !(level.is_kept(to) || level.terrain(to) == Terrain::Bars)),
                ) << dir as u8;
            }
        }
        let water = level.water().around(self.at);
        if self.traits.contains(Trait::Aquatic) && level.water().contains(self.at) {
            ways &= water;
        } else if self.traits.is_disjoint(traits![Swims | Flies | Levitates | WalksOnWater]) {
            ways &= !water;
        }
        if self.traits.is_disjoint(traits![LikesLava | Flies | Levitates]) {
            ways &= !level.lava().around(self.at);
        }
        let is_straight =
            self.traits.contains(Trait::NoDiagonals) || (level.doors().contains(self.at) && !phases);
        ways & !self.barred & if is_straight { !DIAGONALS } else { u8::MAX }
    }

    fn opens(&self, level: &Level, door: Pos) -> bool {
        !self.traits.contains(Trait::NoHands)
            && (!level.tile(door).locked
                || self.has_key
                || (self.traits.contains(Trait::BreaksDoors) && !level.is_kept(door)))
    }

    /// Of a square that it has chosen, and that is not open.
    pub fn must_dig(&self, level: &Level, to: Pos) -> bool {
        self.digs && !(level.terrain(to) == Terrain::ClosedDoor && self.opens(level, to))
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
            Heading::Nowhere => return None,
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
                || self.is_sure
                || recency.is_none_or(|recency| rng.one_in(4 * (count as i32 - recency as i32 - 1)))
            {
                best = (badness, Some(pos));
            }
        }
        best.1
    }
}
