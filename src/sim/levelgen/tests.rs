use super::*;
use crate::sim::{Game, Setup};

fn visit(game: &mut Game, branch: &str, level: i32) -> Level {
    game.apply(format!("goto {branch} {level}").parse().unwrap()).unwrap();
    game.world.resource::<Level>().clone()
}

fn wizard_game(seed: u64) -> Setup {
    Setup { wizard: true, ..Setup::with_seed(seed) }
}

#[test]
fn every_level_is_connected_without_crossing_a_trap_and_has_its_stairs() {
    let mut game = Game::new(Content::load(Vec::new()).unwrap(), &wizard_game(0)).unwrap();
    for seed in 0..20 {
        game.restart(&wizard_game(seed)).unwrap();
        for (branch, levels) in [("dungeon", 25), ("gehennom", 19)] {
            for number in (1..=levels).chain([-1]) {
                let level = visit(&mut game, branch, number);
                let steps = distances(&level, level.find(Terrain::StairsUp).unwrap(), |pos| {
                    level.trap_at(pos).is_some()
                });
                let cut_off = Pos::all().find(|&pos| {
                    !level.tile(pos).true_terrain().is_solid()
                        && level.trap_at(pos).is_none()
                        && steps[pos].is_none()
                });
                assert_eq!(cut_off, None, "seed {seed}, {branch} {number}");
                assert_eq!(level.find(Terrain::StairsDown).is_none(), (branch, number) == ("gehennom", -1));
            }
        }
    }
}

#[test]
fn a_level_is_the_same_whatever_came_before() {
    let content = Content::load(Vec::new()).unwrap();
    let [mut direct, mut roundabout] = [(); 2].map(|()| Game::new(content.clone(), &wizard_game(5)).unwrap());
    visit(&mut roundabout, "gehennom", 3);
    roundabout.apply(crate::Command::Search).unwrap();
    assert_eq!(visit(&mut direct, "dungeon", 7), visit(&mut roundabout, "dungeon", 7));
}

#[test]
fn nineteen_levels_in_twenty_have_six_to_nine_rooms() {
    let mut level =
        visit(&mut Game::new(Content::load(Vec::new()).unwrap(), &wizard_game(0)).unwrap(), "dungeon", 1);
    let counts: Vec<_> =
        (0..400).map(|seed| rooms::build(&mut level, 1, None, &mut Rng::stream(seed, "")).len()).collect();
    let (usual, mean) = (
        counts.iter().filter(|count| (6..=9).contains(*count)).count(),
        counts.iter().sum::<usize>() as f64 / 400.0,
    );
    assert!(usual >= 368 && (7.1..7.9).contains(&mean), "{usual} of 400, mean {mean}");
}
