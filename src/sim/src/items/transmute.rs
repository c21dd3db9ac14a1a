//! Items becoming other items: polymorph, cancellation, and going blank.

use gehennom_content::{Blessing, Effect, ItemClass, ItemTrait, Occasion, Slot};

use super::alter::{Alterer, Stack};
use super::generate::{charged, random_kind};
use super::{Consume, Discard, NewItem, SetLamp, State, Whither};
use crate::prelude::*;
use crate::senses::Glowing;
use crate::triggers::announce_gear;

impl Alterer<'_, '_> {
    /// It comes off, unless it is still worn or wielded in the same way.
    fn recast(&mut self, stack: &mut Stack, kind: Id<ItemKind>) {
        let (before, new) = (stack.item, &self.content[kind]);
        let stays = |slot: &Slot| {
            *slot >= Slot::Offhand
                || (*slot == Slot::Hand && !new.is(ItemTrait::TwoHanded))
                || new.wear.as_ref().is_some_and(|wear| wear.slot == *slot)
        };
        let count = if new.is(ItemTrait::Stacks) { before.count } else { 1 };
        stack.item = Item {
            kind,
            count,
            slot: before.slot.filter(stays),
            corpse: None,
            bites: 0,
            lit: false,
            ..before
        };
        self.commands.entity(stack.entity).remove::<Glowing>();
        if before.lit && new.lamp.is_some() {
            self.agenda.then(SetLamp { lamp: stack.entity, lit: true });
        }
        if !new.is(ItemTrait::Container) {
            self.items.held_by(stack.entity).for_each(|(item, _)| _ = self.agenda.then(Discard { item }));
        }
        if let Some(owner) = self.items.owner(stack.entity) {
            announce_gear(&mut self.agenda, &self.content, owner, &before, Occasion::Unequip);
            announce_gear(&mut self.agenda, &self.content, owner, &stack.item, Occasion::Equip);
        }
    }

    pub(super) fn blank(&mut self, stack: &mut Stack) {
        let kind = &self.content[stack.item.kind];
        if let Some(&plain) = self.content.rules().blanks.get(&kind.class).filter(|_| !kind.is_precious()) {
            self.recast(stack, plain);
            (stack.item.state.diluted, stack.item.state.uses) = (false, 0);
        }
    }

    pub(super) fn cancel(&mut self, stack: &mut Stack) {
        let (kind, item) = (&self.content[stack.item.kind], &mut stack.item);
        (item.blessing, item.enchantment) = (Blessing::Uncursed, 0);
        if kind.is(ItemTrait::Magical) {
            if kind.lamp.is_none() && !kind.is(ItemTrait::Cancels) {
                item.charges = 0;
            }
            self.blank(stack);
        }
    }

    /// With `only_one`, the rest of a stack stays as it is.
    pub(super) fn turn_into(&mut self, stack: &mut Stack, kind: Id<ItemKind>, only_one: bool) -> bool {
        let is_artifact = self.content[kind].artifact.is_some();
        if self.content[stack.item.kind].is_precious()
            || kind == self.content.rules().corpse
            || (is_artifact && self.annals.artifacts.contains(&kind))
        {
            return false;
        }
        match self.items.owner(stack.entity).filter(|_| stack.item.count > 1 && (only_one || is_artifact)) {
            Some(owner) => {
                let item = Item { kind, count: 1, slot: None, letter: None, corpse: None, ..stack.item };
                self.agenda
                    .then(Consume { item: stack.entity })
                    .then(NewItem { item, to: Whither::Gift(owner) });
            }
            None => {
                self.annals.artifacts.extend(is_artifact.then_some(kind));
                self.recast(stack, kind);
            }
        }
        true
    }

    pub(super) fn polymorph(&mut self, stack: &mut Stack) -> bool {
        let (content, rng, before) = (&*self.content, &mut *self.rng, stack.item);
        let old = &content[before.kind];
        let involves = |kind: &ItemKind, wanted: Effect| {
            [&kind.effects, &kind.rubbed]
                .into_iter()
                .any(|effects| content.involves(effects, |effect| *effect == wanted))
        };
        if old.is_precious() || old.class == ItemClass::Gold || involves(old, Effect::Polymorph) {
            return false;
        }
        if rng.one_in(shudder_odds(old, &before)) {
            let lost = rng.die(before.count.min(i32::MAX as u32) as i32 - 1) as u32;
            self.tell(stack, Tone::Warning, "shudder", "");
            if lost < before.count {
                stack.item.count -= lost
            } else {
                _ = self.agenda.then(Discard { item: stack.entity })
            }
            return true;
        }
        let is_allowed = |kind: &ItemKind| {
            kind.class == old.class && !involves(kind, Effect::Wish) && !involves(kind, Effect::Polymorph)
        };
        let alike = random_kind(content, rng, |_, kind| {
            is_allowed(kind) && kind.is(ItemTrait::Magical) == old.is(ItemTrait::Magical)
        });
        let Some(kind) = alike.or_else(|| random_kind(content, rng, |_, kind| is_allowed(kind))) else {
            return false;
        };
        let fresh = charged(content, kind, rng);
        let keeps_charges = old.class == ItemClass::Wand;
        self.tell(stack, Tone::Magic, "change", "shape");
        self.recast(stack, kind);
        let item = &mut stack.item;
        (item.corpse, item.charges, item.knows_figures) =
            (fresh.corpse, if keeps_charges { before.charges } else { fresh.charges }, false);
        // A book is the fainter for it.
        let uses = before.state.uses.saturating_add(self.content[kind].spell.is_some().into());
        item.state = State { uses, ..State::default() };
        if !item.is_enchantable(&self.content) {
            item.enchantment = 0;
        }
        true
    }
}

/// One time in so many, a stack loses items in place of changing.
fn shudder_odds(kind: &ItemKind, item: &Item) -> i32 {
    let odds = match item.blessing {
        _ if kind.class == ItemClass::Wand => 3,
        Blessing::Cursed => 3,
        Blessing::Uncursed => 8,
        Blessing::Blessed => 12,
    };
    if item.count > 4 { odds / 2 } else { odds }
}
