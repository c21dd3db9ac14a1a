//! Natural ground: caves, lakes and woods.

use crate::prelude::*;
use crate::senses::Squares;

/// Random blobs. They cover far more than `percent` of the level when that is over a half, and far less when under.
fn blobs(percent: i32, rng: &mut Rng) -> Squares {
    const SMOOTHINGS: usize = 3;
    let inner = || Pos::all().filter(|&pos| Level::is_diggable(pos));
    let seeds = inner().filter(|_| rng.below(100) < percent).collect();
    (0..SMOOTHINGS).fold(seeds, |blobs: Squares, _| {
        inner().filter(|&pos| blobs.around(pos).count_ones() + u32::from(blobs.contains(pos)) >= 5).collect()
    })
}

/// One cave that fills most of the level.
pub fn clearing(level: &mut Level, rng: &mut Rng) -> Squares {
    let cave = blobs(68, rng);
    cave.for_each(|pos| level.set(pos, Terrain::Floor));
    cave
}

pub fn caverns(level: &mut Level, rng: &mut Rng) {
    let cave = blobs(53, rng);
    cave.for_each(|pos| level.set(pos, Terrain::Floor));
    let squares = cave.to_vec();
    for _ in 0..rng.between(3, 14) {
        if let Some(centre) = rng.pick(&squares) {
            level.lit |= Squares::disc(centre, 0).flooded(cave & Squares::disc(centre, rng.between(5, 9)));
        }
    }
}

pub fn lava_lakes(level: &mut Level, rng: &mut Rng) {
    (clearing(level, rng) & blobs(50, rng)).for_each(|pos| level.set(pos, Terrain::Lava));
    level.lit |= level.lava().grown().grown();
}

/// A lit clearing, with blobs of each sort of ground laid over the last.
pub fn country(level: &mut Level, layers: &[(Terrain, i32)], rng: &mut Rng) {
    let cave = clearing(level, rng);
    for &(terrain, percent) in layers {
        (cave & blobs(percent, rng)).for_each(|pos| level.set(pos, terrain));
    }
    level.lit = Squares::ALL;
}
