//! Which look each kind of item has in this game, and which kinds the hero knows.

use std::collections::{BTreeMap, BTreeSet};

use gehennom_content::{Appearance, Appearances, Guise};

use crate::prelude::*;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct Discoveries {
    guises: BTreeMap<Id<ItemKind>, Guise>,
    unknown: BTreeSet<Id<ItemKind>>,
    made_by_use: i64,
    /// What the player calls kinds that are not yet known.
    pub called: BTreeMap<Id<ItemKind>, Text>,
    /// For each kind that is not yet known, the others that the hero can tell it is not.
    pub ruled_out: BTreeMap<Id<ItemKind>, BTreeSet<Id<ItemKind>>>,
    /// The names that single items have been given.
    labels: Vec<Text>,
}

impl Discoveries {
    pub fn shuffled(content: &Content, seed: u64) -> Self {
        let mut rng = Rng::stream(seed, "appearances");
        let mut guises = BTreeMap::new();
        for (pool, appearances) in content.all::<Appearances>() {
            let mut looks = appearances.looks.clone();
            rng.shuffle(&mut looks);
            let kinds = content
                .all::<ItemKind>()
                .filter(|(_, kind)| kind.appearance == Some(Appearance::Shuffled(pool)));
            guises.extend(kinds.map(|(id, _)| id).zip(looks));
        }
        let disguised = content.all::<ItemKind>().filter(|(_, kind)| kind.appearance.is_some());
        Self { guises, unknown: disguised.map(|(id, _)| id).collect(), ..Self::default() }
    }

    /// Gives a look, and its secret, to each shuffled kind that has come into the content since.
    pub fn deal_to_newcomers(&mut self, content: &Content) {
        for (id, kind) in content.all::<ItemKind>() {
            let Some(Appearance::Shuffled(pool)) =
                kind.appearance.as_ref().filter(|_| !self.guises.contains_key(&id))
            else {
                continue;
            };
            let spare = content[*pool]
                .looks
                .iter()
                .find(|look| self.guises.values().all(|dealt| dealt.name != look.name));
            self.guises.extend(spare.map(|look| (id, look.clone())));
            self.unknown.insert(id);
        }
    }

    pub fn guise(&self, kind: Id<ItemKind>) -> Option<&Guise> {
        self.guises.get(&kind)
    }

    pub fn knows(&self, kind: Id<ItemKind>) -> bool {
        !self.unknown.contains(&kind)
    }

    pub fn learn(&mut self, kind: Id<ItemKind>) {
        self.unknown.remove(&kind);
    }

    pub fn learn_by_use(&mut self, kind: Id<ItemKind>) {
        self.made_by_use += i64::from(self.unknown.remove(&kind));
    }

    pub fn forget(&mut self, kind: Id<ItemKind>) {
        self.unknown.insert(kind);
        self.called.remove(&kind);
        self.ruled_out.remove(&kind);
    }

    pub fn label(&self, number: u32) -> Option<&Text> {
        self.labels.get(number as usize)
    }

    pub fn number_of(&mut self, label: &Text) -> u32 {
        self.labels.iter().position(|known| known == label).unwrap_or_else(|| {
            self.labels.push(label.clone());
            self.labels.len() - 1
        }) as u32
    }

    pub fn made_by_use(&self) -> i64 {
        self.made_by_use
    }
}
