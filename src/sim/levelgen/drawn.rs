//! Levels and rooms that are drawn rather than generated.

use crate::content::{Ground, LevelTrait, Map, Square};
use crate::sim::items::{NewItem, Whither, roll_kit};
use crate::sim::monsters::SpawnMonster;
use crate::sim::prelude::*;
use crate::sim::senses::Squares;
use crate::sim::world::{Place, Tile, TrapSite};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(furnish);
}

/// A map at its place on a level.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub map: &'a Map,
    pub corner: Pos,
}

impl<'a> Placed<'a> {
    pub fn as_level(map: &'a Map) -> Self {
        let (width, height) = map.size();
        let centred = Pos::new((Pos::WIDTH - width as i32) / 2, (Pos::HEIGHT - height as i32) / 2);
        Self { map, corner: map.corner.map_or(centred, |(x, y)| Pos::new(x.into(), y.into())) }
    }

    fn squares(self) -> impl Iterator<Item = (Pos, Square<'a>)> {
        self.map.squares().map(move |square| {
            (Pos::new(self.corner.x + square.x as i32, self.corner.y + square.y as i32), square)
        })
    }

    pub fn draw(self, level: &mut Level) {
        let mut lit = Squares::default();
        for (pos, Square { ground, .. }) in self.squares() {
            level.set(pos, tile_of(ground));
            level.lit.set(pos, false);
            lit.set(pos, ground == Ground::Floor);
        }
        // Walls, doors and stairs take the light of the floor beside them.
        lit.grown().for_each(|pos| {
            if lit.contains(pos) || !matches!(level.terrain(pos), Terrain::Floor | Terrain::Corridor) {
                level.lit.set(pos, true);
            }
        });
    }

    /// Puts in what the legend gives.
    pub fn populate(self, content: &Content, level: &mut Level, rng: &mut Rng, agenda: &mut Agenda) {
        for (at, mark) in self.squares().filter_map(|(at, square)| Some((at, square.mark?))) {
            if !rng.chance(mark.chance) {
                continue;
            }
            if let Some(kind) = mark.trap {
                level.traps.retain(|trap| trap.at != at);
                level.traps.push(TrapSite { at, kind, known: false });
            }
            for item in roll_kit(content, &mark.items, rng) {
                agenda.then(NewItem { item, to: Whither::Floor(at) });
            }
            if let Some(species) = mark.monster {
                agenda
                    .then(SpawnMonster { asleep: mark.asleep, ..SpawnMonster::of(species, at, mark.temper) });
            }
        }
    }
}

fn tile_of(ground: Ground) -> Tile {
    match ground {
        Ground::Rock => Tile::default(),
        Ground::Wall => Terrain::Wall.into(),
        Ground::Floor | Ground::DarkFloor => Terrain::Floor.into(),
        Ground::Corridor => Terrain::Corridor.into(),
        Ground::Door => Terrain::ClosedDoor.into(),
        Ground::OpenDoor => Terrain::OpenDoor.into(),
        Ground::LockedDoor => Tile { locked: true, ..Terrain::ClosedDoor.into() },
        Ground::SecretDoor => Tile { secret: Some(Terrain::ClosedDoor), ..Terrain::Wall.into() },
        Ground::StairsUp => Terrain::StairsUp.into(),
        Ground::StairsDown => Terrain::StairsDown.into(),
        Ground::Pool => Terrain::Pool.into(),
        Ground::Throne => Terrain::Throne.into(),
        Ground::Fountain => Terrain::Fountain.into(),
        Ground::Altar(alignment) => Terrain::Altar(alignment).into(),
    }
}

step! {
    /// Makes a blank level into a map that a wizard has asked to visit. A room is given walls.
    Furnish { map: Id<Map> }
}

fn furnish(
    on: On<Furnish>,
    content: Res<Rulebook>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
) {
    let placed = Placed::as_level(&content[on.map]);
    level.drawing = Some(on.map);
    placed.draw(&mut level);
    let is_bare_edge = |&pos: &Pos| {
        level.terrain(pos) == Terrain::Rock
            && pos.neighbours().any(|near| level.terrain(near) == Terrain::Floor)
    };
    Pos::all()
        .filter(is_bare_edge)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|pos| level.set(pos, Terrain::Wall));
    placed.populate(&content, &mut level, &mut rng, &mut agenda);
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
