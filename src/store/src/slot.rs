//! The files of one living hero: the save, the one before it, the journal and the lock.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gehennom_sim::{Fingerprint, Game};
use gehennom_view::Cue;

use super::atomic::{Replacement, sweep};
use super::error::{FileError, InFile};
use super::file::{beside, lock};
use super::format::Format;
use super::identity::Identity;
use super::journal::{Entry, Journal};
use super::save::{self, Kept};

const COMMANDS_BETWEEN_SAVES: u64 = 500;
const COMMANDS_BETWEEN_RETRIES: u64 = 20;
const PREVIOUS: &str = ".previous";

/// Where one hero's files are.
#[derive(Clone)]
pub struct SlotPaths {
    pub save: PathBuf,
}

impl SlotPaths {
    /// From the path of the save, or of the previous save.
    pub fn of(path: &Path) -> Self {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_previous = path.extension().is_some_and(|extension| extension == &PREVIOUS[1..]);
        Self { save: if is_previous { path.with_extension("") } else { path } }
    }

    pub fn previous(&self) -> PathBuf {
        beside(&self.save, PREVIOUS)
    }

    pub fn journal(&self) -> PathBuf {
        beside(&self.save, ".journal")
    }

    fn lock(&self) -> PathBuf {
        beside(&self.save, ".lock")
    }

    /// Fails if the hero here is being played, or is waiting under Continue and is not this one.
    pub(super) fn check_vacant(&self, identity: Identity) -> io::Result<()> {
        File::open(self.lock()).map_or(Ok(()), |file| lock(&file))?;
        let kept = self.journal().exists().then(|| save::kept_in(&self.save)).flatten();
        match kept {
            Some(kept) if kept.identity.id != identity.id => {
                Err(io::Error::other("this is another hero's save"))
            }
            _ => Ok(()),
        }
    }

    /// Holds the hero against other processes for as long as the file that it returns is open.
    pub fn claim(&self) -> io::Result<File> {
        self.save.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(self.lock())?;
        lock(&file)?;
        sweep(&self.save);
        sweep(&self.journal());
        Ok(file)
    }
}

/// The save to offer in place of one that does not open.
pub fn previous_save(path: &Path) -> Option<PathBuf> {
    Some(beside(path, PREVIOUS)).filter(|previous| Format::SAVE.fits(previous))
}

/// Moves a file that cannot be used out of the way, whole and over no other.
pub(super) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let names = (1..).map(|number| beside(path, &format!(".unusable-{number}")));
    let aside = names.take(10_000).find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}

pub struct Slot {
    pub paths: SlotPaths,
    lock: Option<File>,
    journal: Journal,
    now: Kept,
    /// How many commands the save on disk holds.
    saved: Option<u64>,
    /// The count of commands at which to save next.
    due: u64,
    failure: Option<FileError>,
}

impl Slot {
    /// `recovered` are the commands that were applied after the save, which held `saved` of them.
    pub fn new(
        paths: SlotPaths,
        lock: Option<File>,
        game: &Game,
        identity: Identity,
        saved: Option<u64>,
        recovered: Vec<Entry>,
    ) -> Self {
        let now = Kept { identity, commands: saved.unwrap_or(0).saturating_add(recovered.len() as u64) };
        let journal = Journal::new(paths.journal(), identity.id, Fingerprint::of(game.content()), recovered);
        Self { paths, lock, journal, now, saved, due: 0, failure: None }
    }

    /// Writes down a command that `game` has just been given, and saves when that is due.
    pub fn follow(&mut self, game: &Game, command: &str) -> Result<(), FileError> {
        self.now.commands = self.now.commands.saturating_add(1);
        self.journal.push(Entry {
            number: self.now.commands,
            command: command.to_owned(),
            check: game.check(),
        });
        let journalled = if self.lock.is_some() { self.journal.flush() } else { Ok(()) };
        let is_due = self.now.commands >= self.due || game.view().cues.contains(&Cue::Arrived);
        if is_due && game.view().over.is_none() {
            return self.save(game);
        }
        self.failure.clone().map_or_else(|| journalled.in_file(self.journal.path()), Err)
    }

    /// The commands so far were given under other content, and cannot be given again.
    pub fn begin_journal(&mut self, game: &Game) {
        self.journal = Journal::new(
            self.paths.journal(),
            self.now.identity.id,
            Fingerprint::of(game.content()),
            Vec::new(),
        );
    }

    /// Saves, unless the save on disk is up to date.
    pub fn save_if_behind(&mut self, game: &Game) -> Result<(), FileError> {
        if self.saved == Some(self.now.commands) && self.failure.is_none() { Ok(()) } else { self.save(game) }
    }

    pub fn save(&mut self, game: &Game) -> Result<(), FileError> {
        let outcome = self.replace_save(game).in_file(&self.paths.save).and_then(|()| {
            if let Some(previous) = self.saved.replace(self.now.commands) {
                self.journal.forget_through(previous);
            }
            self.journal.flush().in_file(self.journal.path())
        });
        let wait = if outcome.is_ok() { COMMANDS_BETWEEN_SAVES } else { COMMANDS_BETWEEN_RETRIES };
        (self.due, self.failure) = (self.now.commands.saturating_add(wait), outcome.clone().err());
        outcome
    }

    /// The old files stay as they are until the new save is safely on disk.
    fn replace_save(&mut self, game: &Game) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(self.paths.claim()?);
        }
        let (save, previous) = (&self.paths.save, self.paths.previous());
        let mut replacement = Replacement::of(save)?;
        replacement.file.write_all(&save::encode(game, Some(self.now))?)?;
        replacement.sync()?;
        if save.exists() {
            _ = fs::remove_file(&previous);
            _ = fs::hard_link(save, &previous).or_else(|_| fs::copy(save, &previous).map(drop));
        }
        replacement.commit()
    }

    /// The game is over. Until the save itself has gone, the journal still leads it to that end.
    pub fn remove(self) -> Result<(), FileError> {
        for path in [self.paths.previous(), self.paths.save.clone(), self.paths.journal(), self.paths.lock()]
        {
            match fs::remove_file(&path) {
                Err(error) if path.exists() => return Err(FileError::new(&path, error)),
                _ => {}
            }
        }
        Ok(())
    }
}
