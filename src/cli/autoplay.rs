//! Lets the computer play, and counts what it got through.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use serde::Serialize;

use super::Failure;
use super::arguments::AutoplayFlags;
use crate::assist::Player;
use crate::sim::{Game, Setup, SetupError};
use crate::view::Outcome;

/// A game that outlasts this many commands is abandoned for the next.
const LONGEST_GAME: u64 = 1_000_000;
const COMMANDS_BETWEEN_CLOCK_READS: u64 = 256;

#[derive(Default, Serialize)]
struct Summary {
    games: u64,
    wins: u64,
    turns: u64,
    commands: u64,
    seconds: f64,
    turns_per_s: f64,
}

pub(super) fn run(flags: &AutoplayFlags) -> Result<(), Failure> {
    let first = flags.game.start()?;
    let (content, setup) = (first.content().clone(), first.setup().clone());
    let (started, next_game) = (Instant::now(), AtomicU64::new(0));
    let out_of_time = || flags.seconds.is_some_and(|limit| started.elapsed() >= limit);
    let games = flags.games.map_or(if flags.seconds.is_some() { u64::MAX } else { 1 }, u64::from);

    let job = || -> Result<Summary, SetupError> {
        let (mut game, mut summary) = (Game::new(content.clone(), &setup)?, Summary::default());
        loop {
            let number = next_game.fetch_add(1, Ordering::Relaxed);
            if number >= games || (number > 0 && out_of_time()) {
                return Ok(summary);
            }
            let seed = setup.seed.wrapping_add(number);
            game.restart(&Setup { seed, ..setup.clone() })?;
            let (mut player, mut commands) = (Player::new(flags.policy, seed), 0);
            while game.view().over.is_none() && commands < LONGEST_GAME {
                // The monkey's commands are often refused, and are meant to be.
                _ = game.apply(player.choose(game.view()));
                commands += 1;
                if commands % COMMANDS_BETWEEN_CLOCK_READS == 0 && out_of_time() {
                    break;
                }
            }
            summary.games += 1;
            summary.wins +=
                u64::from(game.view().over.as_ref().is_some_and(|ending| ending.how == Outcome::Ascended));
            summary.turns += (game.view().turn - 1).unsigned_abs();
            summary.commands += commands;
        }
    };
    let mut total = Summary::default();
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, job);
        for thread in
            (0..u64::from(flags.jobs.get()).min(games)).map(spawn).collect::<io::Result<Vec<_>>>()?
        {
            let part = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            total.games += part.games;
            total.wins += part.wins;
            total.turns += part.turns;
            total.commands += part.commands;
        }
        Ok::<_, Failure>(())
    })?;
    total.seconds = started.elapsed().as_secs_f64();
    total.turns_per_s = total.turns as f64 / total.seconds;

    let Summary { games, wins, turns, commands, seconds, turns_per_s } = total;
    let line = match flags.json {
        true => serde_json::to_string(&total).map_err(io::Error::from)?,
        false => format!(
            "{games} games ({wins} won), {commands} commands, {turns} turns in {seconds:.2} s: {turns_per_s:.0} turns a second"
        ),
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}
