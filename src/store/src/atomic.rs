//! Replacing a file so that a crash leaves the old one or the new one, never half of either.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::file::beside;

/// A file being written beside its destination. Dropped before [`Self::commit`], it is removed.
pub struct Replacement {
    destination: PathBuf,
    temporary: PathBuf,
    pub file: BufWriter<File>,
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Renaming over a device or a pipe would replace it.
        if path.file_name().is_none() || path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        // Through a symbolic link, the file that it leads to is replaced, and the link stays.
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let temporary = beside(path, &format!(".{}.tmp", std::process::id()));
        Ok(Self { destination: path.to_owned(), file: BufWriter::new(File::create(&temporary)?), temporary })
    }

    /// After this, only the rename can fail.
    pub fn sync(&mut self) -> io::Result<()> {
        self.file.flush()?;
        self.file.get_ref().sync_all()
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        fs::rename(&self.temporary, &self.destination)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.temporary);
    }
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut replacement = Replacement::of(path)?;
    replacement.file.write_all(bytes)?;
    replacement.commit()
}

/// Removes what killed processes left of their replacements for `path`, which the caller has locked.
pub(super) fn sweep(path: &Path) {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name().and_then(|name| name.to_str())) else {
        return;
    };
    let is_leftover = |file: &str| {
        let middle = file.strip_prefix(name).and_then(|rest| rest.strip_prefix('.')?.strip_suffix(".tmp"));
        middle.is_some_and(|process| process.parse::<u32>().is_ok())
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_leftover) {
            _ = fs::remove_file(entry.path());
        }
    }
}
