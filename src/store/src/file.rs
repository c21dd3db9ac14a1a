//! Opening, locking and listing files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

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
pub(super) fn latest_first(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)))
        .collect();
    paths.sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    paths
}
