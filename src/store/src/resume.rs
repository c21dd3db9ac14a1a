//! From a save and its journal back to the game as it was last played.

use std::path::Path;

use gehennom_content::AssetFolder;
use gehennom_sim::{Fingerprint, Game};

use super::error::FileError;
use super::journal::{Entry, Sequel};
use super::save::{self, Kept};
use super::slot::{SlotPaths, previous_save};

/// Resumes a saved game at the very point where it was left: the commands in a journal beside the
/// save are applied too. It takes no lock and writes nothing.
pub fn load_game(assets: AssetFolder, path: &Path) -> Result<Game, FileError> {
    Ok(Recovery::of(assets, path)?.game)
}

pub(super) struct Recovery {
    pub game: Game,
    pub kept: Option<Kept>,
    /// The journal's commands that were applied.
    pub entries: Vec<Entry>,
    /// Why the journal held more than that.
    pub loss: Option<FileError>,
}

impl Recovery {
    pub fn of(assets: AssetFolder, path: &Path) -> Result<Self, FileError> {
        let (mut game, kept) =
            save::decode(assets, path).map_err(|error| error.offering(previous_save(path)))?;
        let journal = SlotPaths::of(path).journal();
        let Sequel { mut entries, mut loss } = kept
            .map(|kept| Sequel::read(&journal, kept, Fingerprint::of(game.content())))
            .unwrap_or_default();
        if let Some(astray) = entries.iter().position(|entry| !entry.repeat(&mut game)) {
            entries.truncate(astray);
            loss = Some("its commands no longer do what they did".to_owned());
            game = Self::game_after(assets, path, &entries)?;
        }
        let loss = loss
            .map(|cause| FileError::new(&journal, format!("the last moves could not be recovered: {cause}")));
        Ok(Self { game, kept, entries, loss })
    }

    /// The saved game, with only these commands applied.
    pub fn game_after(assets: AssetFolder, path: &Path, entries: &[Entry]) -> Result<Game, FileError> {
        let (mut game, _) = save::decode(assets, path)?;
        entries.iter().for_each(|entry| _ = entry.repeat(&mut game));
        Ok(game)
    }
}
