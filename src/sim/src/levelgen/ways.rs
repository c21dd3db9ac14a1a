//! What can be walked to from where, and joining up what cannot.

use gehennom_view::Stairs;

use crate::prelude::*;
use crate::senses::Squares;

/// A patch of open ground that is smaller than this is filled in rather than joined.
const LEAST_WORTH_JOINING: usize = 8;

/// Where feet can go, through any door or secret way, and whatever traps and boulders are there.
pub fn footing(level: &Level) -> Squares {
    let is_firm = |terrain: Terrain| !terrain.is_solid() && !terrain.is_liquid();
    Pos::all().filter(|&pos| is_firm(level.tile(pos).true_terrain())).collect()
}

/// The same, but for traps and boulders. The mark of a seal is among the traps, but is harmless to cross.
pub fn clear_footing(level: &Level) -> Squares {
    let traps = level.traps.iter().map(|trap| trap.at).filter(|&at| level.fixtures.seal != Some(at));
    footing(level) - *level.boulders() - traps.collect()
}

pub fn reach(start: Pos, within: Squares) -> Squares {
    Squares::disc(start, 0).flooded(within)
}

/// Whether all its clear ground but a vault's can be reached from all the rest.
pub fn is_connected(level: &Level) -> bool {
    let open =
        clear_footing(level) - level.fixtures.vault.into_iter().flat_map(|vault| vault.squares(0)).collect();
    open.first().is_some_and(|start| reach(start, open) == open)
}

/// Whether blocking that square would part some of `open` from the rest.
pub fn is_bottleneck(at: Pos, open: Squares) -> bool {
    let rest = open - Squares::disc(at, 0);
    let beside = Squares::disc(at, 0).widened() & rest;
    let joins = |within| beside.first().is_none_or(|start| (beside - reach(start, within)).is_empty());
    !joins(rest & Squares::disc(at, 1)) && !joins(rest)
}

/// The plain square that is the longest walk from the stairs up.
pub fn far_end(level: &Level) -> Option<Pos> {
    let (open, mut reached) = (footing(level), Squares::disc(level.stairs(Stairs::Up)?, 0));
    let mut furthest = None;
    loop {
        let next = (reached.widened() & open) - reached;
        if next.is_empty() {
            return furthest;
        }
        furthest = next.to_vec().into_iter().rfind(|&pos| level.is_plain(pos)).or(furthest);
        reached |= next;
    }
}

/// Cuts passages and causeways until all firm ground is joined that can be without touching `kept`.
pub fn join_up(level: &mut Level, kept: Squares, rng: &mut Rng) {
    let mut open = footing(level);
    let mut unsorted = open - kept;
    let mut main = Squares::default();
    while let Some(start) = unsorted.first() {
        let patch = reach(start, open);
        unsorted = unsorted - patch;
        if patch.len() < LEAST_WORTH_JOINING && (patch & kept).is_empty() {
            let shore = (patch.widened() - patch).to_vec().into_iter().map(|pos| level.terrain(pos));
            let filling = { shore }.find(|terrain| terrain.is_liquid() || *terrain == Terrain::Tree);
            patch.for_each(|pos| level.set(pos, filling.unwrap_or(Terrain::Rock)));
            open = open - patch;
        } else if patch.len() > main.len() {
            main = patch;
        }
    }
    let soft = Pos::all().filter(|&pos| Level::is_diggable(pos)).collect::<Squares>() - kept;
    while let Some(passage) = shortest_passage(main, open, soft, rng) {
        for pos in passage {
            level.set(pos, Terrain::Floor);
            open.set(pos, true);
        }
        main = main.flooded(open);
    }
}

/// The fewest `soft` squares that join `main` to more of `open`.
fn shortest_passage(main: Squares, open: Squares, soft: Squares, rng: &mut Rng) -> Option<Vec<Pos>> {
    let (mut layers, mut reached) = (Vec::<Squares>::new(), main);
    while ((reached.widened() & open) - main).is_empty() {
        let layer = (reached.widened() & soft) - reached;
        if layer.is_empty() {
            return None;
        }
        layers.push(layer);
        reached |= layer;
    }
    let mut at = rng.pick(&((reached.widened() & open) - main).to_vec())?;
    let back = layers.into_iter().rev().map(|layer| {
        at = rng.pick(&(Squares::disc(at, 0).widened() & layer).to_vec())?;
        Some(at)
    });
    back.collect()
}

/// Rock that open ground touches becomes wall, and takes its light.
pub fn face_with_walls(level: &mut Level) {
    let open: Squares = Pos::all().filter(|&pos| !level.tile(pos).true_terrain().is_stone()).collect();
    let passages: Squares = Pos::all().filter(|&pos| level.terrain(pos) == Terrain::Corridor).collect();
    let faces = (open - passages).grown() - open;
    faces.for_each(|pos| {
        if level.terrain(pos) == Terrain::Rock {
            level.set(pos, Terrain::Wall);
        }
    });
    level.lit |= (level.lit & open).grown() & faces;
}
