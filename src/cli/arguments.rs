//! The flags.

use std::num::{NonZeroU16, NonZeroU64};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};

use super::Failure;
use crate::assist::Policy;
use crate::content::{Alignment, Content, Gender};
use crate::sim::{Game, Setup};
use crate::store::{Home, load_game};

/// A graphical roguelike in the NetHack tradition. With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "gehennom", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Option<Action>,
}

#[derive(Subcommand)]
pub enum Action {
    /// Open the window straight onto a new game
    Play(GameFlags),
    /// Play over standard input and output: a command a line in, a JSON line out
    Headless {
        #[command(flatten)]
        game: GameFlags,
        /// Resume this save, which settles everything but --wizard
        #[arg(long, value_name = "SAVE")]
        load: Option<PathBuf>,
    },
    /// Let the computer play
    Autoplay(AutoplayFlags),
    /// Validate the base game with these mods
    Check {
        #[arg(value_name = "MOD")]
        mods: Vec<PathBuf>,
    },
    /// Print the mysterious force's tables
    Odds {
        /// Apply a mod: a RON file, a folder of them, or an installed mod's name
        #[arg(long = "mod", value_name = "MOD")]
        mods: Vec<PathBuf>,
    },
}

#[derive(Args)]
pub struct GameFlags {
    /// The same seed and commands give the same game [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The hero's name
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// valkyrie, wizard or rogue
    #[arg(long)]
    role: Option<String>,
    /// human, elf, dwarf, gnome or orc
    #[arg(long)]
    race: Option<String>,
    #[arg(long, ignore_case = true)]
    align: Option<Alignment>,
    #[arg(long, ignore_case = true)]
    gender: Option<Gender>,
    /// full, climb or short_climb [default: full]
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,
    /// Apply a mod: a RON file, a folder of them, or an installed mod's name
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<PathBuf>,
    /// Start without a pet
    #[arg(long)]
    no_pet: bool,
    /// Allow the wizard commands; the game is not scored
    #[arg(long)]
    wizard: bool,
}

#[derive(Args)]
pub struct AutoplayFlags {
    #[command(flatten)]
    pub game: GameFlags,
    #[arg(long, ignore_case = true)]
    pub policy: Policy,
    /// Play this many games [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    pub games: Option<NonZeroU64>,
    /// Play for this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<Duration>,
    /// Play on this many threads
    #[arg(long, value_name = "N", default_value = "1")]
    pub jobs: NonZeroU16,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

pub(super) fn load_content(mods: &[PathBuf]) -> Result<Arc<Content>, Failure> {
    let home = Home::find();
    Ok(Content::load(mods.iter().map(|name| home.open_mod(name)).collect::<Result<_, _>>()?)?)
}

impl GameFlags {
    pub(super) fn resume(&self, save: &Path) -> Result<Game, Failure> {
        let mut game = load_game(save)?;
        if self.wizard {
            game.make_wizard();
        }
        Ok(game)
    }

    pub(super) fn start(&self) -> Result<Game, Failure> {
        let setup = Setup {
            seed: self.seed.unwrap_or_else(Setup::random_seed),
            name: self.name.clone(),
            role: self.role.clone(),
            race: self.race.clone(),
            alignment: self.align,
            gender: self.gender,
            scenario: self.scenario.clone(),
            no_pet: self.no_pet,
            wizard: self.wizard,
        };
        Ok(Game::new(load_content(&self.mods)?, &setup)?)
    }
}
