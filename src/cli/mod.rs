//! The command line.

mod arguments;
mod autoplay;
mod headless;
mod odds;
mod reply;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::content::{ContentError, Item, Monster};
use crate::sim::SetupError;
use crate::store::SaveError;
use arguments::{Action, Arguments, load_content};

/// Why the program cannot do as it was asked.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

/// Runs the program with this process's arguments.
pub fn main() -> ExitCode {
    let failure = match run(Arguments::parse().action) {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever was reading has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(failure) => failure,
    };
    _ = writeln!(io::stderr(), "error: {failure}");
    ExitCode::from(if matches!(failure, Failure::Setup(_)) { 2 } else { 1 })
}

fn run(action: Option<Action>) -> Result<(), Failure> {
    match action {
        None => open_window(None),
        Some(Action::Play(flags)) => open_window(Some(flags.start()?)),
        Some(Action::Headless { game, load }) => {
            let game = load.map_or_else(|| game.start(), |save| game.resume(&save))?;
            Ok(headless::run(game, io::stdin().lock(), io::stdout().lock())?)
        }
        Some(Action::Autoplay(flags)) => autoplay::run(&flags),
        Some(Action::Odds { mods }) => Ok(odds::print(&*load_content(&mods)?, io::stdout().lock())?),
        Some(Action::Check { mods }) => {
            let content = load_content(&mods)?;
            let (monsters, items) = (content.all::<Monster>().count(), content.all::<Item>().count());
            Ok(writeln!(io::stdout(), "ok: {monsters} monsters, {items} items")?)
        }
    }
}

#[cfg(feature = "gui")]
fn open_window(game: Option<crate::Game>) -> Result<(), Failure> {
    let content = game.as_ref().map_or_else(|| load_content(&[]), |game| Ok(game.content().clone()))?;
    crate::gui::run(content, game).map_err(Failure::Other)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: Option<crate::Game>) -> Result<(), Failure> {
    Err(Failure::Other(
        "this build has no window; build with the `gui` feature, or use `gehennom headless`".to_owned(),
    ))
}
