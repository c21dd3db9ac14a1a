//! From files to [`Content`]: read, merge, resolve, check.

mod entries;
mod error;
mod mods;
mod source;

use std::sync::Arc;

pub use error::{ContentError, Problem};
pub use mods::Mod;
pub use source::SourceFile;

use super::{Content, Entry, KINDS, Names, Tables};
use entries::Entries;

impl Content {
    /// Loads the base game, then applies `mods` in order.
    pub fn load(mods: Vec<Mod>) -> Result<Arc<Self>, ContentError> {
        let base = Mod::base()?;
        let mut problems = Vec::new();
        let mut entries = Entries::default();
        for file in std::iter::once(&base).chain(&mods).flat_map(Mod::files) {
            entries.read(file, &mut problems);
        }
        let names = Arc::new(Names::new((0..KINDS.len()).map(|kind| entries.ids(kind))));
        let mut reader = Reader { entries, problems };
        reader.verdict()?;
        let tables = names.scope(|| Tables::read(&mut reader));
        reader.verdict()?;
        let content = Self { mods: mods.clone(), names, tables, checksum: Default::default() };
        content.check(&mut reader);
        reader.verdict()?;
        Ok(Arc::new(content))
    }
}

/// Turns merged entries into tables, collecting every problem on the way.
pub(super) struct Reader<'a> {
    entries: Entries<'a>,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    pub(super) fn table<T: Entry>(&mut self) -> Vec<T> {
        let parsed = self.entries.of(T::KIND).iter().map(entries::Draft::parse);
        parsed.filter_map(|entry| entry.map_err(|problem| self.problems.push(problem)).ok()).collect()
    }

    pub(super) fn check<T: Entry>(&mut self, content: &Content) {
        for ((_, entry), draft) in content.all::<T>().zip(self.entries.of(T::KIND)) {
            if let Err(cause) = entry.check(content) {
                self.problems.push(draft.problem(&cause));
            }
        }
    }

    fn verdict(&mut self) -> Result<(), ContentError> {
        // One fault reaches every entry that is `like` its owner; it is reported once.
        self.problems.sort();
        self.problems.dedup();
        if self.problems.is_empty() {
            return Ok(());
        }
        Err(ContentError::new(std::mem::take(&mut self.problems)))
    }
}
