//! The list of living heroes.

use std::path::PathBuf;

use serde::Deserialize;

use super::file::latest_first;
use super::save::{self, Summary};
use super::{FileError, Home};

/// An entry under Continue.
pub struct SavedHero {
    pub path: PathBuf,
    pub summary: Result<Summary, FileError>,
}

impl SavedHero {
    /// Latest first.
    pub fn list(home: &Home) -> Vec<Self> {
        #[derive(Deserialize)]
        struct Head {
            summary: Summary,
        }
        let read = |path: PathBuf| Self { summary: save::read(&path).map(|head: Head| head.summary), path };
        latest_first(&home.saves(), "save").into_iter().map(read).collect()
    }
}
