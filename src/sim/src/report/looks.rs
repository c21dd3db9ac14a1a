//! The view's table of looks. A look enters it when first shown, and two things that look alike
//! share one, so the table gives nothing away.

use std::collections::BTreeMap;

use gehennom_content::{Monster, Trap};
use gehennom_view::{Look, LookId};

use super::Report;
use super::item_names::guise;
use crate::items::Discoveries;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Mark(Mark),
    Monster(Id<Monster>),
    Trap(Id<Trap>),
    Item { kind: Id<ItemKind>, seen: bool, known: bool, corpse_of: Option<Id<Monster>> },
}

/// What is shown that is neither monster, item nor trap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Unseen,
    Boulder,
    Cloud,
    Engraving,
    /// From 1 to 5.
    Warning(u8),
}

/// Saves describing the same thing twice.
#[derive(Default)]
pub struct Shown(BTreeMap<Subject, LookId>);

impl Report {
    pub(super) fn mark_look(&mut self, content: &Content, mark: Mark) -> LookId {
        let sprites = &content.rules().sprites;
        self.look(Subject::Mark(mark), || {
            let (name, symbol, sprite) = match mark {
                Mark::Unseen => ("something unseen", 'I', sprites.unseen),
                Mark::Boulder => ("boulder", '0', sprites.boulder),
                Mark::Cloud => ("cloud", '#', sprites.cloud),
                Mark::Engraving => ("engraving", '.', sprites.engraving),
                Mark::Warning(level) => (
                    "threat",
                    char::from(b'0' + level),
                    sprites.warnings.iter().take(level.into()).next_back().copied().unwrap_or(sprites.unseen),
                ),
            };
            Look { name: name.into(), symbol, sprite: content.id_of(sprite).clone() }
        })
    }

    /// With the name that the player gave it.
    pub(super) fn named_look(&mut self, plain: LookId, nickname: &str) -> LookId {
        let Some(look) = self.view.look(plain).cloned() else { return plain };
        enter(&mut self.view.looks, Look { name: format!("{} called {nickname}", look.name).into(), ..look })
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
        // A tin looks the same whatever is in it.
        let item = &Item { knows_figures: false, ..*item };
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
        *self.shown.0.entry(subject).or_insert_with(|| enter(&mut self.view.looks, describe()))
    }
}

fn enter(looks: &mut Vec<Look>, look: Look) -> LookId {
    let index = looks.iter().position(|known| *known == look).unwrap_or_else(|| {
        looks.push(look);
        looks.len() - 1
    });
    LookId(index as u32)
}
