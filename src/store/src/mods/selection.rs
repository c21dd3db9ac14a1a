//! Which mods the title screen's games are played with.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use gehennom_content::{Content, ContentError, Problem, SourceFile, Text};
use serde::{Deserialize, Serialize};

use super::Catalogue;
use crate::{Home, write_atomically};

const FILE: &str = "mods.ron";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Selection {
    /// Ids, in the order of loading.
    pub enabled: Vec<Text>,
}

fn path(home: &Home) -> PathBuf {
    home.config_file(FILE).unwrap_or_else(|| home.config.join(FILE))
}

impl Selection {
    pub fn read(home: &Home) -> Result<Self, Problem> {
        let file = home.config_file(FILE).map(|path| SourceFile::open(&path)).transpose()?;
        file.filter(|file| !file.is_blank()).map_or(Ok(Self::default()), |file| file.parse())
    }

    /// A file that could not be read is left as it is.
    pub fn save(&self, home: &Home) -> Result<(), Problem> {
        let path = Self::read(home).map(|_| path(home))?;
        let write = || {
            let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::default())
                .map_err(std::io::Error::other)?;
            fs::create_dir_all(&home.config)
                .and_then(|()| write_atomically(&path, format!("{text}\n").as_bytes()))
        };
        write().map_err(|error| Problem::in_file(path.display(), error))
    }

    pub fn load(&self, catalogue: &Catalogue) -> Result<Arc<Content>, ContentError> {
        catalogue.load_opened(ContentError::gather(self.enabled.iter().map(|id| catalogue.open_listed(id)))?)
    }
}
