//! Magical digging.

use super::{Dungeon, Fall};
use crate::content::{Element, Layout, LevelTrait};
use crate::sim::combat::Harm;
use crate::sim::prelude::*;
use crate::sim::senses::Look;
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(dig);
}

step! { Dig(digger) { aim: Aim } }

fn dig(
    on: On<Dig>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    positions: Query<&Position>,
) {
    let Ok(&Position(mut at)) = positions.get(on.digger) else { return };
    let on_stairs = matches!(level.terrain(at), Terrain::StairsUp | Terrain::StairsDown);
    let dir = match on.aim {
        Aim::Toward(dir) => dir,

        Aim::Down if !on_stairs => {
            if !level.is(LevelTrait::HardFloor) {
                agenda.tell(Tone::Magic, "The floor melts away beneath you.");
            }
            agenda.then(Fall { target: on.digger });
            return;
        }
        _ => {
            let cause = Cause::fate("brought the ceiling down");
            agenda.tell(Tone::Warning, "A stone drops from the ceiling onto your head.");
            agenda.then(Harm { target: on.digger, amount: rng.die(6), element: Element::Physical, cause });
            return;
        }
    };
    let in_maze = matches!(dungeon.layout(&content, level.place), Layout::Maze);
    let mut reach = rng.between(8, 25);
    while reach > 0 && Level::is_diggable(at + dir) {
        at = at + dir;
        reach -= 1;
        match level.terrain(at) {
            Terrain::Wall if in_maze => {
                level.set(at, Terrain::Floor);
                break;
            }
            Terrain::Wall | Terrain::ClosedDoor => {
                level.set(at, Terrain::Doorway);
                reach -= 2;
            }
            Terrain::Rock => {
                level.set(at, Terrain::Corridor);
                reach -= 1;
            }
            _ => {}
        }
    }
    agenda.tell(Tone::Magic, "Stone hisses away before the wand.").then(Look);
}
