//! The cheapest way across a level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Dir, Grid, Pos};

/// The squares from `start`, which is left out, to the cheapest goal. `cost` prices a step from a
/// square, or bars it. `estimate` never exceeds the cost that remains.
pub fn cheapest_path(
    start: Pos,
    directions: &[Dir],
    mut cost: impl FnMut(Pos, Dir) -> Option<u32>,
    estimate: impl Fn(Pos) -> u32,
    is_goal: impl Fn(Pos) -> bool,
) -> Option<Vec<Pos>> {
    let mut best = Grid::filled((u32::MAX, Dir::N));
    best[start].0 = 0;
    let mut frontier = BinaryHeap::from([Reverse((estimate(start), start))]);
    while let Some(Reverse((promise, pos))) = frontier.pop() {
        let spent = best[pos].0;
        if promise > spent + estimate(pos) {
            continue;
        }
        if is_goal(pos) {
            let backwards =
                std::iter::successors(Some(pos), |&at| (at != start).then(|| at + best[at].1.opposite()));
            let mut path: Vec<_> = backwards.take_while(|&at| at != start).collect();
            path.reverse();
            return Some(path);
        }
        for &dir in directions {
            let next = pos + dir;
            if next.on_map()
                && best[next].0 > spent
                && let Some(step) = cost(pos, dir)
                && spent + step < best[next].0
            {
                best[next] = (spent + step, dir);
                frontier.push(Reverse((spent + step + estimate(next), next)));
            }
        }
    }
    None
}
