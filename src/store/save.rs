//! The save file: magic, format version, checksum, then a compressed JSON snapshot.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic::write_atomically;
use crate::content::{Content, ContentError, Mod, Text};
use crate::sim::{Game, Snapshot};

const MAGIC: &[u8] = b"GEHENNOM SAVE\n";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 << 20;
const MOST_BYTES_UNPACKED: u64 = 256 << 20;

/// Why a save could not be written or opened. It displays as the file's name and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct SaveError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("this is not a Gehennom save")]
    NotASave,
    #[error("the save is in format {0}, from a newer Gehennom; this one reads up to format {VERSION}")]
    Newer(u32),
    #[error("the save is damaged or cut short")]
    Damaged,
    #[error("the file is too large to be a save")]
    TooLarge,
    #[error("the save cannot be read: {0}")]
    Contents(#[from] serde_json::Error),
    #[error("the save's mods do not load:\n{0}")]
    Mods(#[from] ContentError),
}

impl SaveError {
    #[cfg(feature = "gui")]
    pub(super) fn io(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), fault: error.into() }
    }
}

/// What a list of saves shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    pub name: Text,
    pub role: Text,
    pub level: i32,
    pub place: Text,
    pub scenario: Text,
    pub turn: i64,
    /// The hero's sprite layers.
    pub layers: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    summary: Summary,
    mods: Vec<Mod>,
    game: Snapshot,
}

/// Writes the game, with its mods, to `path`. Whatever was there stays until the new file is whole.
pub fn save_game(game: &Game, path: &Path) -> Result<(), SaveError> {
    let written = encode(game).and_then(|bytes| Ok(write_atomically(path, &bytes)?));
    written.map_err(|fault| SaveError { path: path.to_owned(), fault })
}

/// Resumes a saved game, at the very point where it was saved.
pub fn load_game(path: &Path) -> Result<Game, SaveError> {
    let Body { mods, game, .. } = read(path)?;
    let restore = || Ok(Game::restore(Content::load(mods)?, &game)?);
    restore().map_err(|fault| SaveError { path: path.to_owned(), fault })
}

fn encode(game: &Game) -> Result<Vec<u8>, Fault> {
    let (view, content) = (game.view(), game.content());
    let summary = Summary {
        name: view.hero.name.clone(),
        role: view.hero.role.clone(),
        level: view.hero.xl,
        place: view.place.name.clone(),
        scenario: content[game.plan().scenario].name.clone(),
        turn: view.turn,
        layers: view.hero.layers.clone(),
    };
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&serde_json::to_vec(&Body {
        summary,
        mods: content.mods().to_vec(),
        game: game.snapshot()?,
    })?)?;
    let packed = packer.finish()?;
    Ok([MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&packed).to_le_bytes(), &packed].concat())
}

/// Reads the fields of a save's body that `T` has.
pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, SaveError> {
    let decode = || {
        let bytes = read_up_to(File::open(path)?, MOST_BYTES)?;
        let rest =
            bytes.strip_prefix(MAGIC).ok_or(if bytes.is_empty() { Fault::Empty } else { Fault::NotASave })?;
        let (version, rest) = rest.split_first_chunk().ok_or(Fault::Damaged)?;
        let (checksum, packed) = rest.split_first_chunk().ok_or(Fault::Damaged)?;
        match u32::from_le_bytes(*version) {
            newer if newer > VERSION => Err(Fault::Newer(newer)),
            VERSION if crc32fast::hash(packed) == u32::from_le_bytes(*checksum) => {
                Ok(serde_json::from_slice(&read_up_to(DeflateDecoder::new(packed), MOST_BYTES_UNPACKED)?)?)
            }
            _ => Err(Fault::Damaged),
        }
    };
    decode().map_err(|fault| SaveError { path: path.to_owned(), fault })
}

fn read_up_to(reader: impl Read, limit: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(Fault::TooLarge) } else { Ok(bytes) }
}
