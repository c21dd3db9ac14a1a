//! The data that the binary holds. No other crate embeds any, so a change to it compiles only this one.

use gehennom_content::AssetFolder;
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub static ASSETS: AssetFolder = AssetFolder::Embedded(&FILES);

#[cfg(feature = "gui")]
pub const DEFAULT_CONFIG: gehennom_gui::DefaultConfig = gehennom_gui::DefaultConfig {
    options: include_str!("../config/options.ron"),
    keys: include_str!("../config/keys.ron"),
};
