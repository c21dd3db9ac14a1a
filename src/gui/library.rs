//! The content that new games are made from, and the player's folders.

use std::sync::Arc;

use super::prelude::*;
use crate::art::Artbook;
use crate::content::{Content, ContentError};
use crate::store::Home;
use crate::store::mods::{Catalogue, Selection};

#[derive(Resource)]
pub struct Library {
    /// With the mods that are switched on, or with none if those do not load.
    pub content: Arc<Content>,
    pub art: Arc<Artbook>,
    pub home: Home,
    pub selection: Selection,
    /// Why the mods that are switched on do not load.
    pub fault: Option<ContentError>,
    base: Arc<Content>,
}

impl Library {
    pub fn open(home: Home) -> Result<Self, ContentError> {
        let base = Content::load(Vec::new())?;
        let (content, art) = (base.clone(), Arc::new(Artbook::of(&base)));
        let mut library = Self { content, art, home, selection: default(), fault: None, base };
        match Selection::read(&library.home) {
            Ok(selection) => library.choose(selection),
            Err(problem) => library.fault = Some(problem.into()),
        }
        Ok(library)
    }

    /// Loads these mods, as their files now stand.
    pub fn choose(&mut self, selection: Selection) {
        let loaded = if selection.enabled.is_empty() {
            Ok(self.base.clone())
        } else {
            selection.load(&Catalogue::of(&self.home))
        };
        let content = loaded.clone().unwrap_or_else(|_| self.base.clone());
        if content.mods() != self.content.mods() {
            self.art = Arc::new(Artbook::of(&content));
        }
        (self.content, self.selection, self.fault) = (content, selection, loaded.err());
    }

    pub fn refresh(&mut self) {
        self.choose(self.selection.clone());
    }
}
