//! What saves and replays share: their errors, their first bytes, and bounded reading.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Why a save or a replay could not be read, written or used. It displays as the file's name and
/// the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}{}", path.display(), offer(previous))]
pub struct FileError {
    path: PathBuf,
    cause: String,
    /// A save that may open where this one does not.
    pub(crate) previous: Option<PathBuf>,
}

fn offer(previous: &Option<PathBuf>) -> String {
    let offer = |path: &PathBuf| format!("\nThe previous save can be loaded instead: {}", path.display());
    previous.as_ref().map(offer).unwrap_or_default()
}

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl ToString) -> Self {
        const LONGEST_CAUSE: usize = 2_000;
        // A cause may quote a stranger's file, and is printed on a terminal.
        let safe = |letter: char| if letter.is_control() && letter != '\n' { '\u{fffd}' } else { letter };
        Self {
            path: path.to_owned(),
            cause: cause.to_string().chars().take(LONGEST_CAUSE).map(safe).collect(),
            previous: None,
        }
    }

    pub(crate) fn offering(self, previous: Option<PathBuf>) -> Self {
        Self { previous, ..self }
    }

    pub(super) fn adding(self, advice: &str) -> Self {
        Self { cause: format!("{}{advice}", self.cause), ..self }
    }
}

/// Names the file that an error is about.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: ToString> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|cause| FileError::new(path, cause))
    }
}

/// A kind of file that starts with magic bytes and a version.
#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    noun: &'static str,
    magic: &'static [u8],
    version: u32,
    most_bytes: u64,
}

impl Format {
    pub const SAVE: Self = Self { noun: "save", magic: b"GEHENNOM SAVE\n", version: 1, most_bytes: 64 << 20 };
    pub const REPLAY: Self =
        Self { noun: "replay", magic: b"GEHENNOM REPLAY\n", version: 1, most_bytes: 512 << 20 };

    pub(super) fn preamble(self) -> Vec<u8> {
        [self.magic, &self.version.to_le_bytes()].concat()
    }

    /// Whether a file of about this size could be read back.
    pub(super) fn has_room_for(self, bytes: usize) -> bool {
        bytes as u64 + 64 <= self.most_bytes
    }

    /// Whether `path` is an ordinary file that starts as this kind does.
    pub fn fits(self, path: &Path) -> bool {
        let mut start = vec![0; self.magic.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == self.magic
    }

    /// The whole file, once its start and its size have been found acceptable.
    pub(super) fn read(self, path: &Path) -> Result<Vec<u8>, FileError> {
        let mut file = open_ordinary(path).in_file(path)?.take(self.preamble().len() as u64);
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).in_file(path)?;
        self.check_preamble(&bytes).in_file(path)?;
        let size = file.get_ref().metadata().in_file(path)?.len();
        if size > self.most_bytes {
            let cause =
                format!("the file is too large: a {} is at most {} MiB", self.noun, self.most_bytes >> 20);
            return Err(FileError::new(path, cause));
        }
        bytes.reserve(size as usize);
        file.set_limit(self.most_bytes);
        file.read_to_end(&mut bytes).in_file(path)?;
        Ok(bytes)
    }

    pub(super) fn check_preamble(self, bytes: &[u8]) -> Result<(), String> {
        let Self { noun, version: known, .. } = self;
        let other = if self == Self::SAVE { Self::REPLAY } else { Self::SAVE };
        let version =
            bytes.strip_prefix(self.magic).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
        Err(match version {
            Some(version) if version == known => return Ok(()),
            Some(0) => format!("the {noun} is damaged"),
            Some(newer) => format!(
                "the {noun} is in format {newer}, from a newer Gehennom; this one reads up to format {known}"
            ),
            None if bytes.is_empty() => "the file is empty".to_owned(),
            None if bytes.starts_with(other.magic) => format!("this is a {}, not a {noun}", other.noun),
            None if bytes.starts_with(self.magic) || self.magic.starts_with(bytes) => {
                format!("the {noun} is cut short")
            }
            None => format!("this is not a Gehennom {noun}, or its start is damaged"),
        })
    }
}

/// Opening a pipe would wait for ever, and a device may never end.
pub(super) fn open_ordinary(path: &Path) -> io::Result<File> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    File::open(path)
}

/// Holds a file against other processes until it is closed.
pub(super) fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(io::Error::other("this game is already open in another Gehennom"))
        }
        // A file system with no locks is no reason not to save.
        _ => Ok(()),
    }
}

/// `path` with more after its name, as in `hero.save.lock`.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The files in `folder` that have this extension in any letter case, latest first.
#[cfg(feature = "gui")]
pub(super) fn latest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)))
        .collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}

/// How hard to compress, as Brotli's quality.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Quick = 2,
    Thorough = 7,
}

pub(super) fn pack(bytes: &[u8], effort: Effort) -> io::Result<Vec<u8>> {
    let settings = brotli::enc::BrotliEncoderParams {
        quality: effort as i32,
        size_hint: bytes.len(),
        ..Default::default()
    };
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut &*bytes, &mut packed, &settings)?;
    Ok(packed)
}

/// Up to `most` bytes, with whether the stream was whole and no longer.
pub(super) fn unpack_some(packed: &[u8], most: u32) -> (Vec<u8>, bool) {
    /// It starts an extension of the format whose window can take a gigabyte.
    const LARGE_WINDOW: u8 = 0x11;
    let mut bytes = Vec::new();
    let is_whole = packed.first() != Some(&LARGE_WINDOW)
        && (brotli::Decompressor::new(packed, 1 << 16).take(u64::from(most) + 1).read_to_end(&mut bytes))
            .is_ok_and(|read| read <= most as usize);
    (bytes, is_whole)
}

/// Refuses a stated `size` over `limit` before any work, and never unpacks more than was stated.
pub(super) fn unpack(packed: &[u8], size: u32, limit: u32) -> Result<Vec<u8>, String> {
    if size > limit {
        return Err(format!("it would unpack to more than the limit of {} MiB", limit >> 20));
    }
    match unpack_some(packed, size) {
        (bytes, true) if bytes.len() == size as usize => Ok(bytes),
        _ => Err("it does not unpack".to_owned()),
    }
}

/// Seconds since 1970.
pub fn now() -> u64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// A time from [`now`], as the player's clock would show it.
pub fn date_and_time(seconds: u64) -> String {
    let time = i64::try_from(seconds).ok().and_then(|seconds| jiff::Timestamp::from_second(seconds).ok());
    time.map(|time| {
        time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    })
    .unwrap_or_default()
}
