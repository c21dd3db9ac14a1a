//! The view's table of looks. A look enters it when first shown, and two things that look alike
//! share one, so the table gives nothing away.

use std::collections::BTreeMap;

use super::Report;
use super::item_names::guise;
use crate::content::{Monster, Trap};
use crate::sim::items::Discoveries;
use crate::sim::prelude::*;
use crate::view::{Look, LookId};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Unseen,
    Monster(Id<Monster>),
    Trap(Id<Trap>),
    Item { kind: Id<ItemKind>, seen: bool, known: bool, corpse_of: Option<Id<Monster>> },
}

/// Saves describing the same thing twice.
#[derive(Default)]
pub struct Shown(BTreeMap<Subject, LookId>);

impl Report {
    pub(super) fn unseen_look(&mut self, content: &Content) -> LookId {
        let sprite = content.rules().unseen_sprite;
        self.look(Subject::Unseen, || Look {
            name: "something unseen".into(),
            symbol: 'I',
            sprite: content.id_of(sprite).clone(),
        })
    }

    pub(super) fn monster_look(&mut self, content: &Content, species: Id<Monster>) -> LookId {
        self.look(Subject::Monster(species), || {
            let Monster { name, symbol, sprite, .. } = &content[species];
            Look { name: name.clone(), symbol: *symbol, sprite: content.id_of(*sprite).clone() }
        })
    }

    pub(super) fn trap_look(&mut self, content: &Content, kind: Id<Trap>) -> LookId {
        let Trap { name, sprite, .. } = &content[kind];
        self.look(Subject::Trap(kind), || Look {
            name: name.clone(),
            symbol: '^',
            sprite: content.id_of(*sprite).clone(),
        })
    }

    pub(super) fn item_look(&mut self, content: &Content, discoveries: &Discoveries, item: &Item) -> LookId {
        let (kind, corpse_of) = (item.kind, item.corpse.map(|corpse| corpse.species));
        self.look(Subject::Item { kind, seen: item.seen, known: discoveries.knows(kind), corpse_of }, || {
            let (name, sprite) = guise(content, discoveries, item);
            Look {
                name: name.into(),
                symbol: content[kind].class.symbol(),
                sprite: content.id_of(sprite).clone(),
            }
        })
    }

    fn look(&mut self, subject: Subject, describe: impl FnOnce() -> Look) -> LookId {
        *self.shown.0.entry(subject).or_insert_with(|| {
            let (look, looks) = (describe(), &mut self.view.looks);
            let index = looks.iter().position(|known| *known == look).unwrap_or_else(|| {
                looks.push(look);
                looks.len() - 1
            });
            LookId(index as u32)
        })
    }
}
