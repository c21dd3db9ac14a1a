//! A mod: one RON file, or a folder of them. The base game is simply the first.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};
use serde::{Deserialize, Serialize};

use super::{ContentError, Problem, SourceFile};

static BASE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/base");

const MOST_FILES: usize = 2_000;
const DEEPEST_FOLDER: usize = 8;

/// A mod's files, read into memory but not yet parsed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mod {
    files: Vec<SourceFile>,
}

impl Mod {
    /// Reads a RON file, or every RON file under a folder in sorted path order.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ContentError> {
        let path = path.as_ref();
        let mut paths = Vec::new();
        if path.is_dir() {
            find_files(path, 0, &mut paths)?;
            if paths.is_empty() {
                return Err(Problem::in_file(path.display(), "the folder holds no .ron file").into());
            }
        } else {
            paths.push(path.to_owned());
        }
        paths.sort();
        let files = paths.iter().map(|path| SourceFile::open(path));
        Ok(Self { files: files.collect::<Result<_, _>>()? })
    }

    /// A mod of one file, held in memory. Errors call it `name`.
    pub fn from_text(name: &str, text: &str) -> Result<Self, ContentError> {
        Ok(Self { files: vec![SourceFile::decode(name.to_owned(), text.as_bytes())?] })
    }

    pub(super) fn base() -> Result<Self, ContentError> {
        let (mut pending, mut found) = (vec![&BASE], Vec::new());
        while let Some(folder) = pending.pop() {
            for entry in folder.entries() {
                match entry {
                    DirEntry::Dir(inner) => pending.push(inner),
                    DirEntry::File(file) if is_ron(file.path()) => found.push(file),
                    DirEntry::File(_) => {}
                }
            }
        }
        found.sort_by_key(|file| file.path());
        let files = found.iter().map(|file| {
            SourceFile::decode(format!("assets/base/{}", file.path().display()), file.contents())
        });
        Ok(Self { files: files.collect::<Result<_, _>>()? })
    }

    pub(super) fn files(&self) -> &[SourceFile] {
        &self.files
    }
}

fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

fn find_files(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), Problem> {
    let refuse = |cause: &dyn std::fmt::Display| Problem::in_file(folder.display(), cause);
    if depth > DEEPEST_FOLDER {
        return Err(refuse(&format!("folders are nested more than {DEEPEST_FOLDER} deep")));
    }
    for entry in folder.read_dir().map_err(|error| refuse(&error))? {
        let entry = entry.map_err(|error| refuse(&error))?;
        let (path, kind) = (entry.path(), entry.file_type().map_err(|error| refuse(&error))?);
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if kind.is_dir() {
            find_files(&path, depth + 1, found)?;
        } else if is_ron(&path) && kind.is_file() {
            found.push(path);
        } else if is_ron(&path) {
            return Err(Problem::in_file(path.display(), "a mod may hold only plain files, not links"));
        }
        if found.len() > MOST_FILES {
            return Err(refuse(&format!("a mod may hold at most {MOST_FILES} files")));
        }
    }
    Ok(())
}
