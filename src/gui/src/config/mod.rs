//! Options and keys: embedded defaults, with the player's own changes laid over them.

mod action;
mod keys;
mod options;

use gehennom_content::{Problem, SourceFile};
use gehennom_store::{Home, write_atomically};
use serde::de::DeserializeOwned;

pub use action::{Action, compass};
pub use keys::{Chord, Keys, Rebinding};
pub use options::{Animation, Colours, InterfaceScale, MapStyle, Options, PickupException, Treatment, Zoom};

/// The text of the files in the `config` folder.
#[derive(Clone, Copy)]
pub struct DefaultConfig {
    pub options: &'static str,
    pub keys: &'static str,
}

/// The options and keys, and what was wrong with the player's files. A faulty file is ignored whole.
pub fn load(defaults: DefaultConfig, home: &Home) -> Result<(Options, Keys, Vec<String>), String> {
    let broken = |problem: Problem| problem.to_string();
    let (mut options, mut keys, mut faults) =
        (Options::defaults(defaults).map_err(broken)?, Keys::defaults(defaults).map_err(broken)?, Vec::new());
    match own(home, options::FILE) {
        Ok(changes) => options.change(changes.unwrap_or_default()),
        Err(problem) => faults.push(problem.headline()),
    }
    match own(home, keys::FILE) {
        Ok(changes) => keys.own = changes.unwrap_or_default(),
        Err(problem) => faults.push(problem.headline()),
    }
    keys.arrange(&options);
    for fault in &faults {
        eprintln!("warning: {fault}");
    }
    Ok((options, keys, faults))
}

fn parse_default<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Problem> {
    SourceFile::decode(format!("config/{name}"), text.as_bytes())?.parse()
}

/// The player's file of this name in any letter case, if there is one with anything in it.
pub fn own<T: DeserializeOwned>(home: &Home, name: &str) -> Result<Option<T>, Problem> {
    let Some(path) = home.config_file(name) else { return Ok(None) };
    let file = SourceFile::open(&path)?;
    if file.is_blank() { Ok(None) } else { file.parse().map(Some) }
}

/// Replaces the player's file of this name, unless it is there and is not a `T`.
pub fn write_own<T: DeserializeOwned>(home: &Home, name: &str, text: &str) -> Result<(), String> {
    let unsaved = |cause: String| format!("That holds for now, but was not saved: {cause}");
    own::<T>(home, name).map_err(|problem| unsaved(problem.headline()))?;
    let path = home.config_file(name).unwrap_or_else(|| home.config.join(name));
    let written = std::fs::create_dir_all(&home.config)
        .and_then(|()| write_atomically(&path, format!("{text}\n").as_bytes()));
    written.map_err(|error| unsaved(format!("{}: {error}", path.display())))
}
