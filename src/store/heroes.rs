//! The saves that the window keeps, one for each living hero.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Deserialize;

use super::save::{self, Summary};
use super::{Home, SaveError, load_game, save_game};
use crate::sim::Game;

const EXTENSION: &str = "save";

/// An entry under Continue.
pub struct SavedHero {
    pub path: PathBuf,
    pub summary: Result<Summary, SaveError>,
}

impl SavedHero {
    /// Latest first.
    pub fn list(home: &Home) -> Vec<Self> {
        #[derive(Deserialize)]
        struct Head {
            summary: Summary,
        }
        let files =
            home.data.join("saves").read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| {
            std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok())
        });
        paths
            .into_iter()
            .map(|path| Self { summary: save::read(&path).map(|head: Head| head.summary), path })
            .collect()
    }
}

/// One hero's save file, locked against other processes while this value lives.
pub struct SaveSlot {
    path: PathBuf,
    lock: Option<File>,
}

impl SaveSlot {
    /// A slot for a new game. Its name comes from the clock, never from the hero's.
    pub fn fresh(home: &Home) -> Self {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{now}-{}.{EXTENSION}", std::process::id());
        Self { path: home.data.join("saves").join(name), lock: None }
    }

    pub fn open(path: &Path) -> Result<(Self, Game), SaveError> {
        let mut slot = Self { path: path.to_owned(), lock: None };
        slot.claim()?;
        Ok((slot, load_game(path)?))
    }

    /// Saves, keeping the save before as a spare.
    pub fn save(&mut self, game: &Game) -> Result<(), SaveError> {
        self.claim()?;
        _ = fs::copy(&self.path, self.path.with_extension("previous"));
        save_game(game, &self.path)
    }

    /// The game is over, and its save goes with it.
    pub fn end(&mut self) {
        self.lock = None;
        for extension in [EXTENSION, "previous", "lock"] {
            _ = fs::remove_file(self.path.with_extension(extension));
        }
    }

    fn claim(&mut self) -> Result<(), SaveError> {
        if self.lock.is_none() {
            let lock = || {
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                let file = File::create(self.path.with_extension("lock"))?;
                match file.try_lock() {
                    Err(fs::TryLockError::WouldBlock) => {
                        Err(io::Error::other("this game is open in another window"))
                    }
                    // A file system with no locks is no reason not to save.
                    _ => Ok(file),
                }
            };
            self.lock = Some(lock().map_err(|error| SaveError::io(&self.path, error))?);
        }
        Ok(())
    }
}
