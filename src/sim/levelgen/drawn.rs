//! Levels that are drawn rather than generated.

use crate::content::LevelTrait;
use crate::sim::prelude::*;
use crate::sim::senses::Squares;
use crate::sim::world::{Place, Tile};

pub fn build(level: &mut Level, rows: &[String]) {
    let mut lit = Squares::default();
    for (y, row) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let tile = match symbol {
                '-' | '|' => Terrain::Wall.into(),
                '.' | ',' => Terrain::Floor.into(),
                '#' => Terrain::Corridor.into(),
                '+' => Terrain::ClosedDoor.into(),
                '\'' => Terrain::OpenDoor.into(),
                '<' => Terrain::StairsUp.into(),
                '>' => Terrain::StairsDown.into(),
                'L' => Tile { locked: true, ..Terrain::ClosedDoor.into() },
                'S' => Tile { secret: Some(Terrain::ClosedDoor), ..Terrain::Wall.into() },
                _ => Tile::default(),
            };
            level.set(Pos::new(x, y), tile);
            lit.set(Pos::new(x, y), symbol == '.');
        }
    }
    // Walls, doors and stairs take the light of the floor beside them.
    lit.grown().for_each(|pos| {
        let own_floor = matches!(level.terrain(pos), Terrain::Floor | Terrain::Corridor);
        level.lit.set(pos, lit.contains(pos) || !own_floor);
    });
}

/// One lit, empty room the size of a level, where nothing appears by itself.
pub fn arena(place: Place) -> Level {
    let mut level = Level::solid(place, LevelTrait::Quiet | LevelTrait::HardFloor);
    for pos in Pos::all() {
        level.set(pos, if Level::is_diggable(pos) { Terrain::Floor } else { Terrain::Wall });
    }
    (level.lit, level.temporary) = (Squares::ALL, true);
    level
}
