//! Options and keys: embedded defaults, with the player's own changes laid over them.

mod action;
mod keys;
mod options;

use serde::de::DeserializeOwned;

pub use action::Action;
pub use keys::{Chord, Keys};
pub use options::{InterfaceScale, Options, Zoom};

use crate::content::{Problem, SourceFile};
use crate::store::Home;

/// The options and keys, and what was wrong with the player's files. A faulty file is ignored whole.
pub fn load(home: &Home) -> Result<(Options, Keys, Vec<String>), String> {
    let broken = |problem: Problem| problem.to_string();
    let (mut options, mut keys, mut faults) =
        (Options::defaults().map_err(broken)?, Keys::defaults().map_err(broken)?, Vec::new());
    match own(home, options::FILE) {
        Ok(changes) => options.change(changes.unwrap_or_default()),
        Err(problem) => faults.push(problem.headline()),
    }
    match own(home, keys::FILE) {
        Ok(changes) => keys.change(changes.unwrap_or_default()),
        Err(problem) => faults.push(problem.headline()),
    }
    for fault in &faults {
        eprintln!("warning: {fault}");
    }
    Ok((options, keys, faults))
}

fn embedded<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Problem> {
    SourceFile::decode(format!("config/{name}"), text.as_bytes())?.parse()
}

/// The player's file of this name in any letter case, if there is one with anything in it.
fn own<T: DeserializeOwned>(home: &Home, name: &str) -> Result<Option<T>, Problem> {
    let Some(path) = home.config_file(name) else { return Ok(None) };
    let file = SourceFile::open(&path)?;
    if file.is_blank() { Ok(None) } else { file.parse().map(Some) }
}

#[cfg(test)]
mod tests;
