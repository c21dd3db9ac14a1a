//! The scores: a JSON object a line, only ever appended to, so no fault can lose an old one.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Home;
use crate::content::Text;
use crate::sim::Game;
use crate::view::Outcome;

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub version: u32,
    pub points: i64,
    pub name: Text,
    pub role: Text,
    pub scenario: Text,
    pub how: Outcome,
    pub cause: Text,
    pub place: Text,
    pub turns: i64,
    pub seed: u64,
    /// Seconds since 1970.
    pub ended: u64,
}

impl Score {
    /// `None` while the game goes on.
    pub fn of(game: &Game) -> Option<Self> {
        let (view, ending) = (game.view(), game.view().over.as_ref()?);
        Some(Self {
            version: VERSION,
            points: ending.score,
            name: view.hero.name.clone(),
            role: view.hero.role.clone(),
            scenario: game.content().id_of(game.plan().scenario).clone(),
            how: ending.how,
            cause: ending.cause.clone(),
            place: view.place.name.clone(),
            turns: ending.turn,
            seed: game.setup().seed,
            ended: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        })
    }
}

pub struct Scores(PathBuf);

impl Scores {
    pub fn of(home: &Home) -> Self {
        Self(home.data.join("scores.jsonl"))
    }

    /// Highest first. A line that cannot be read is passed over, and stays in the file.
    pub fn best(&self) -> Vec<Score> {
        let bytes = fs::read(&self.0).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let mut scores: Vec<Score> = text
            .trim_start_matches('\u{feff}')
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect();
        scores.sort_by_key(|score| std::cmp::Reverse(score.points));
        scores
    }

    pub fn add(&self, score: &Score) -> Result<(), String> {
        let append = || -> io::Result<()> {
            self.0.parent().map_or(Ok(()), fs::create_dir_all)?;
            // A score that was cut short must not take this one with it.
            let is_cut = fs::read(&self.0).is_ok_and(|bytes| bytes.last().is_some_and(|&last| last != b'\n'));
            let line = format!("{}{}\n", if is_cut { "\n" } else { "" }, serde_json::to_string(score)?);
            OpenOptions::new().create(true).append(true).open(&self.0)?.write_all(line.as_bytes())
        };
        append().map_err(|error| format!("{}: {error}", self.0.display()))
    }
}
