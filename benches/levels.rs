//! What a level costs to make, and what a turn costs once many have been:
//! `cargo bench --no-default-features --bench levels`.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Instant;

use gehennom::{Command, Content, Game, Setup};

const BRANCHES: [&str; 8] = ["dungeon", "gehennom", "mines", "sokoban", "quest", "ludios", "vlad", "planes"];
const SEEDS: u64 = 40;
const TURNS: i64 = 20_000;

fn order(game: &mut Game, line: &str) -> Result<(), Box<dyn Error>> {
    Ok(game.apply(line.parse()?)?)
}

/// Visits every level, and gives each one's name and the milliseconds from the command to the view.
fn visit_all(game: &mut Game) -> Vec<(String, f64)> {
    let mut times = Vec::new();
    for branch in BRANCHES {
        for level in 1.. {
            let started = Instant::now();
            if order(game, &format!("goto {branch} {level}")).is_err() {
                break;
            }
            let (elapsed, place) = (started.elapsed().as_secs_f64() * 1e3, &game.view().place);
            times.push((
                format!("{} ({})", place.name.trim_end_matches(char::is_numeric).trim(), place.theme),
                elapsed,
            ));
        }
    }
    times
}

/// In the arena, with ten monsters about.
fn microseconds_a_turn(game: &mut Game) -> Result<f64, Box<dyn Error>> {
    order(game, "goto dungeon 1")?;
    order(game, "arena")?;
    for x in 10..20 {
        order(game, &format!("create {x} 5 jackal"))?;
    }
    let (started, end) = (Instant::now(), game.view().turn + TURNS);
    while game.view().turn < end {
        game.apply(Command::Wait)?;
    }
    Ok(started.elapsed().as_secs_f64() * 1e6 / TURNS as f64)
}

fn median(figures: &mut [f64]) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut setup = Setup::with_seed(0);
    (setup.wizard, setup.no_pet) = (true, true);
    let mut game = Game::new(Content::load(Vec::new())?, &setup)?;
    let (mut kinds, mut turns) = (BTreeMap::<String, Vec<f64>>::new(), [Vec::new(), Vec::new()]);
    let mut visited = usize::MAX;
    for seed in 0..SEEDS {
        setup.seed = seed;
        for (has_toured, turns) in [false, true].into_iter().zip(&mut turns) {
            game.restart(&setup)?;
            order(&mut game, "condition invulnerable 999999")?;
            if has_toured {
                let times = visit_all(&mut game);
                visited = visited.min(times.len());
                times.into_iter().for_each(|(kind, time)| kinds.entry(kind).or_default().push(time));
            }
            turns.push(microseconds_a_turn(&mut game)?);
        }
    }
    let mut rows: Vec<_> = kinds
        .into_iter()
        .map(|(kind, mut times)| (median(&mut times), times[times.len() - 1], kind))
        .collect();
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (usual, worst, kind) in rows {
        println!("{usual:>5.2} ms median {worst:>6.2} worst   {kind}");
    }
    let [one, all] = turns.map(|mut times| median(&mut times));
    println!("a turn: {one:.2} µs with one level visited, {all:.2} µs with {visited} or more");
    Ok(())
}
