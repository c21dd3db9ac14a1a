//! The commands given since the previous save, written down one by one as they are applied.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use gehennom_sim::{Fingerprint, Game};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic::write_atomically;
use super::file::open_ordinary;
use super::save::Kept;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    game: u64,
    fingerprint: Fingerprint,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    /// From 1 at the start of the game.
    pub number: u64,
    pub command: String,
    /// [`Game::check`] after the command.
    pub check: u16,
}

fn line(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let json = serde_json::to_string(value)?;
    Ok(format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())).into_bytes())
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    let (checksum, json) =
        str::from_utf8(line).ok()?.trim_start_matches('\u{feff}').trim_end().split_once(' ')?;
    (u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes())))
        .then(|| serde_json::from_str(json).ok())?
}

/// What a journal has to add to a save.
#[derive(Default)]
pub struct Sequel {
    pub entries: Vec<Entry>,
    /// Why some of its commands cannot be used.
    pub loss: Option<String>,
}

impl Sequel {
    pub fn read(path: &Path, kept: Kept, now: Fingerprint) -> Self {
        let mut bytes = Vec::new();
        match open_ordinary(path).and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Self::default(),
            Err(error) => return Self::lost(error),
            Ok(_) => {}
        }
        // A last line with no end is the command that was in flight.
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let header = match lines.next().and_then(parse::<Header>) {
            None => return Self::lost("the journal is damaged"),
            Some(header) if header.version > VERSION => {
                return Self::lost("the journal is from a newer Gehennom");
            }
            Some(header) if header.game != kept.identity.id => {
                return Self::lost("the journal is another game's");
            }
            Some(header) => header,
        };
        let mut sequel = Self::default();
        for entry in lines.map(parse::<Entry>) {
            match entry {
                Some(entry) if entry.number <= kept.commands => sequel.loss = None,
                Some(entry) if entry.number - kept.commands == sequel.entries.len() as u64 + 1 => {
                    sequel.loss = None;
                    sequel.entries.push(entry);
                }
                _ => sequel.loss = Some("the journal is damaged".to_owned()),
            }
        }
        match header.fingerprint.difference(now) {
            Some(difference) if !sequel.entries.is_empty() => Self::lost(difference),
            _ => sequel,
        }
    }

    fn lost(cause: impl ToString) -> Self {
        Self { entries: Vec::new(), loss: Some(cause.to_string()) }
    }
}

impl Entry {
    /// Gives the command again, and says whether it came out as it did before.
    pub fn repeat(&self, game: &mut Game) -> bool {
        self.command.parse().is_ok_and(|command| game.apply(command).is_ok()) && game.check() == self.check
    }
}

pub struct Journal {
    path: PathBuf,
    header: Header,
    entries: Vec<Entry>,
    /// The file, with how many of the entries it holds and its length.
    written: Option<(File, usize, u64)>,
}

impl Journal {
    /// Nothing is written until [`Self::flush`].
    pub fn new(path: PathBuf, game: u64, fingerprint: Fingerprint, entries: Vec<Entry>) -> Self {
        Self { path, header: Header { version: VERSION, game, fingerprint }, entries, written: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    /// No save is left that needs the commands up to this one.
    pub fn forget_through(&mut self, number: u64) {
        self.entries.retain(|entry| entry.number > number);
        self.written = None;
    }

    /// Writes what the file lacks. After a failure it can be tried again.
    pub fn flush(&mut self) -> io::Result<()> {
        let lines = |entries: &[Entry]| {
            Ok::<_, io::Error>(entries.iter().map(line).collect::<io::Result<Vec<_>>>()?.concat())
        };
        if let Some((file, count, length)) = &mut self.written {
            let bytes = lines(&self.entries[*count..])?;
            file.seek(SeekFrom::Start(*length))?;
            file.write_all(&bytes)?;
            (*count, *length) = (self.entries.len(), *length + bytes.len() as u64);
        } else {
            let bytes = [line(&self.header)?, lines(&self.entries)?].concat();
            write_atomically(&self.path, &bytes)?;
            self.written = Some((
                OpenOptions::new().write(true).open(&self.path)?,
                self.entries.len(),
                bytes.len() as u64,
            ));
        }
        Ok(())
    }
}
