//! Where the player's files live.

use std::path::PathBuf;

use directories::ProjectDirs;

use crate::content::{ContentError, Mod};

/// The platform's usual folders, or `$GEHENNOM_HOME` for everything.
#[derive(Clone, Debug)]
pub struct Home {
    pub data: PathBuf,
    #[cfg(feature = "gui")]
    pub config: PathBuf,
}

impl Home {
    pub fn find() -> Self {
        let chosen = std::env::var_os("GEHENNOM_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let usual = ProjectDirs::from("", "", "Gehennom");
        let folder = |pick: fn(&ProjectDirs) -> &std::path::Path| {
            chosen
                .clone()
                .or_else(|| usual.as_ref().map(|usual| pick(usual).to_owned()))
                .unwrap_or_else(|| "gehennom".into())
        };
        Self {
            data: folder(ProjectDirs::data_dir),
            #[cfg(feature = "gui")]
            config: folder(ProjectDirs::config_dir),
        }
    }

    /// Opens a mod by its path, or by its name in the player's `mods` folder.
    pub fn open_mod(&self, name: &std::path::Path) -> Result<Mod, ContentError> {
        let installed = self.data.join("mods").join(name);
        let candidates = [name.to_owned(), installed.clone(), installed.with_extension("ron")];
        Mod::open(candidates.iter().find(|path| path.exists()).unwrap_or(&candidates[0]))
    }
}
