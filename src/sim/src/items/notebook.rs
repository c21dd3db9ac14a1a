//! What an unknown item could still be, by all that the hero has seen of it.

use gehennom_content::Effect;

use super::Discoveries;
use crate::prelude::*;

/// Every kind that could have been dealt this one's look, itself included.
pub fn lookalikes(content: &Content, kind: Id<ItemKind>) -> impl Iterator<Item = Id<ItemKind>> {
    let look = &content[kind].appearance;
    content
        .all::<ItemKind>()
        .filter(move |(_, other)| look.is_some() && other.appearance == *look)
        .map(|(id, _)| id)
}

impl Discoveries {
    /// The kinds that a new clue rules out, given those that fit it.
    pub fn news_in(
        &self,
        content: &Content,
        kind: Id<ItemKind>,
        fits: impl Fn(Id<ItemKind>) -> bool,
    ) -> Vec<Id<ItemKind>> {
        let is_open = |other: &Id<ItemKind>| self.ruled_out.get(&kind).is_none_or(|out| !out.contains(other));
        let rivals = lookalikes(content, kind).filter(|&other| other != kind && !self.knows(kind));
        rivals.filter(is_open).filter(|&other| !fits(other)).collect()
    }

    fn by_clues(&self, content: &Content, kind: Id<ItemKind>) -> impl Iterator<Item = Id<ItemKind>> {
        let out = self.ruled_out.get(&kind);
        lookalikes(content, kind)
            .filter(move |&other| !self.knows(other) && out.is_none_or(|out| !out.contains(&other)))
    }

    /// In the order of their names. A kind that another look can only be is not among them.
    pub fn candidates<'a>(&self, content: &'a Content, kind: Id<ItemKind>) -> Vec<&'a str> {
        let is_spoken_for = |other: Id<ItemKind>| {
            other != kind
                && self.guise(other).is_some()
                && self.ruled_out.contains_key(&other)
                && self.by_clues(content, other).count() == 1
        };
        let mut names: Vec<_> = self
            .by_clues(content, kind)
            .filter(|&other| !is_spoken_for(other))
            .map(|other| &*content[other].name)
            .collect();
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// Whether any use of this kind of item can come to that effect.
pub fn can_cause(content: &Content, kind: &ItemKind, wanted: &Effect) -> bool {
    let lists = [&kind.effects, &kind.spent, &kind.splash, &kind.broken, &kind.dipped, &kind.rubbed];
    let more =
        kind.bolt.iter().map(|bolt| &bolt.floor).chain(kind.triggers.iter().map(|trigger| &trigger.effects));
    lists.into_iter().chain(more).any(|effects| content.involves(effects, |effect| effect == wanted))
}
