//! Which letter an item gets in the hero's pack.

use std::collections::BTreeMap;

use gehennom_view::LookId;

use super::letters;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<KeptLetters>("kept_letters");
}

/// The letters of what was thrown, dropped, stolen or packed away, each kept for the next thing that
/// looks the same, so that the fingers' habits stay good.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct KeptLetters(BTreeMap<char, LookId>);

impl KeptLetters {
    pub fn keep(&mut self, letter: char, look: LookId) {
        self.0.insert(letter, look);
    }

    /// `look` is only worked out when some letter is being kept.
    pub fn issue(&mut self, is_free: impl Fn(char) -> bool, look: impl FnOnce() -> LookId) -> Option<char> {
        let (look, free) = ((!self.0.is_empty()).then(look), || letters().filter(|&letter| is_free(letter)));
        let own = look.and_then(|look| free().find(|letter| self.0.get(letter) == Some(&look)));
        let letter =
            own.or_else(|| free().find(|letter| !self.0.contains_key(letter))).or_else(|| free().next())?;
        self.0.remove(&letter);
        Some(letter)
    }
}
