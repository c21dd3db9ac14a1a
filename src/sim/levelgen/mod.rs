//! Making levels. A level's terrain, traps and items come from a stream of its own, so they are
//! the same whenever it is first visited.

mod chambers;
mod drawn;
mod maze;
mod rooms;
mod stock;

pub use drawn::{Furnish, arena};
pub use stock::Stock;

use super::prelude::*;
use crate::view::Grid;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((drawn::plugin, stock::plugin));
}

/// The straight steps from `start` to each square, through any door or secret but not `barred`.
fn distances(level: &Level, start: Pos, barred: impl Fn(Pos) -> bool) -> Grid<Option<u16>> {
    let mut steps = Grid::default();
    steps[start] = Some(0);
    let mut frontier = std::collections::VecDeque::from([(start, 0)]);
    while let Some((pos, taken)) = frontier.pop_front() {
        for next in Dir::STRAIGHT.map(|dir| pos + dir) {
            if !level.tile(next).true_terrain().is_solid() && steps[next].is_none() && !barred(next) {
                steps[next] = Some(taken + 1);
                frontier.push_back((next, taken + 1));
            }
        }
    }
    steps
}

/// Whether every open square can be reached from every other without stepping on a trap.
fn is_connected(level: &Level) -> bool {
    let is_open = |pos: &Pos| !level.tile(*pos).true_terrain().is_solid() && level.trap_at(*pos).is_none();
    let Some(start) = Pos::all().find(is_open) else { return false };
    let steps = distances(level, start, |pos| level.trap_at(pos).is_some());
    Pos::all().all(|pos| steps[pos].is_some() || !is_open(&pos))
}

/// The plain square that is the longest walk from the stairs up.
pub fn far_end(level: &Level) -> Option<Pos> {
    let steps = distances(level, level.find(Terrain::StairsUp)?, |_| false);
    Pos::all().filter(|&pos| level.is_plain(pos)).max_by_key(|&pos| steps[pos])
}

#[cfg(test)]
mod tests;
