//! A stack of items, and how to find one.

use crate::content::{Blessing, ItemClass, ItemTrait, Monster, Slot, Wear};
use crate::sim::prelude::*;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub kind: Id<ItemKind>,
    pub count: u32,
    pub blessing: Blessing,
    pub enchantment: i32,
    /// A wand's zaps or a lamp's fuel.
    pub charges: i32,
    pub corpse: Option<Corpse>,
    /// Moves spent eating the first of the stack.
    pub bites: i32,
    pub lit: bool,
    /// Only in the hero's pack.
    pub letter: Option<char>,
    pub slot: Option<Slot>,
    /// The hero threw it, and picks it up again unasked.
    pub thrown: bool,
    /// The hero has seen it, and not only felt it.
    pub seen: bool,
    pub knows_blessing: bool,
    /// The hero knows its enchantment or charges.
    pub knows_figures: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Corpse {
    pub species: Id<Monster>,
    pub died: i64,
}

impl Item {
    pub fn plain(kind: Id<ItemKind>) -> Self {
        Self {
            kind,
            count: 1,
            blessing: Blessing::Uncursed,
            enchantment: 0,
            charges: 0,
            corpse: None,
            bites: 0,
            lit: false,
            letter: None,
            slot: None,
            thrown: false,
            seen: false,
            knows_blessing: false,
            knows_figures: false,
        }
    }

    pub fn weight(&self, content: &Content) -> i32 {
        const HEAVIEST: i64 = 1_000_000;
        let (kind, count) = (&content[self.kind], i64::from(self.count));
        let each = self.corpse.map_or(kind.weight, |corpse| content[corpse.species].weight);
        let total = if kind.class == ItemClass::Gold { (count + 50) / 100 } else { count * i64::from(each) };
        total.min(HEAVIEST) as i32
    }

    pub fn is_cursed(&self) -> bool {
        self.blessing == Blessing::Cursed
    }

    pub fn is_worn(&self) -> bool {
        self.slot.is_some_and(|slot| slot < Slot::Hand)
    }

    /// Worn or wielded.
    pub fn is_equipped(&self, content: &Content) -> bool {
        self.worn_as(content).is_some()
            || (self.slot == Some(Slot::Hand) && content[self.kind].wear.is_none())
    }

    /// What wearing it gives, while it is worn.
    pub fn worn_as<'a>(&self, content: &'a Content) -> Option<&'a Wear> {
        content[self.kind].wear.as_ref().filter(|wear| self.slot == Some(wear.slot))
    }

    pub fn grants(&self, content: &Content, wanted: Trait) -> bool {
        self.worn_as(content).is_some_and(|wear| wear.grants.contains(wanted))
    }

    pub fn is_enchantable(&self, content: &Content) -> bool {
        let kind = &content[self.kind];
        matches!(kind.class, ItemClass::Weapon | ItemClass::Armor)
            || kind.wear.as_ref().is_some_and(|wear| wear.enchants.is_some())
    }

    /// Why it cannot be dropped, thrown or put away.
    pub fn cannot_leave_hands(&self) -> Option<&'static str> {
        if self.is_worn() {
            Some("You would have to take that off first.")
        } else {
            (self.slot == Some(Slot::Hand) && self.is_cursed())
                .then_some("It is cursed, and will not leave your hand.")
        }
    }

    pub fn stacks_with(&self, other: &Self, content: &Content) -> bool {
        let essence =
            |item: &Self| Self { count: 1, letter: None, slot: None, thrown: false, bites: 0, ..*item };
        let is_gold = self.kind == other.kind && content[self.kind].class == ItemClass::Gold;
        content[self.kind].is(ItemTrait::Stacks) && (is_gold || essence(self) == essence(other))
    }
}

/// On the floor of this level. The highest `order` is on top.
#[derive(Component, Serialize, Deserialize)]
pub struct Lying {
    pub at: Pos,
    pub order: u64,
}

/// In a creature's pack, or in a container.
#[derive(Component)]
#[relationship(relationship_target = Contents)]
pub struct Inside(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = Inside, linked_spawn)]
pub struct Contents(Vec<Entity>);

/// The 52 inventory letters, in order.
pub fn letters() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z')
}

#[derive(SystemParam)]
pub struct Items<'w, 's> {
    content: Res<'w, Rulebook>,
    stacks: Query<'w, 's, &'static mut Item>,
    contents: Query<'w, 's, &'static Contents>,
    holders: Query<'w, 's, &'static Inside>,
    floor: Query<'w, 's, (Entity, &'static Lying)>,
}

impl Items<'_, '_> {
    pub fn get(&self, item: Entity) -> Option<&Item> {
        self.stacks.get(item).ok()
    }

    pub fn update(&mut self, item: Entity, change: impl FnOnce(&mut Item)) {
        if let Ok(mut item) = self.stacks.get_mut(item) {
            change(&mut item);
        }
    }

    /// In the order that they were acquired.
    pub fn held_by(&self, holder: Entity) -> impl Iterator<Item = (Entity, &Item)> {
        let held = self.contents.get(holder).into_iter().flat_map(|contents| contents.0.iter());
        held.filter_map(|&entity| Some((entity, self.get(entity)?)))
    }

    pub fn find(&self, holder: Entity, wanted: impl Fn(&Item) -> bool) -> Option<Entity> {
        self.held_by(holder).find(|(_, item)| wanted(item)).map(|(entity, _)| entity)
    }

    pub fn lettered(&self, holder: Entity, letter: char) -> Option<Entity> {
        self.find(holder, |item| item.letter == Some(letter))
    }

    pub fn in_slot(&self, holder: Entity, slot: Slot) -> Option<(Entity, &Item)> {
        self.held_by(holder).find(|(_, item)| item.slot == Some(slot))
    }

    /// The creature that has it, or the container on the floor, however deeply it is packed.
    pub fn owner(&self, item: Entity) -> Option<Entity> {
        std::iter::successors(Some(item), |&inner| self.holders.get(inner).ok().map(|inside| inside.0))
            .skip(1)
            .last()
    }

    /// Top first.
    pub fn lying_at(&self, at: Pos) -> Vec<Entity> {
        let mut pile: Vec<_> = self.floor.iter().filter(|(_, lying)| lying.at == at).collect();
        pile.sort_by_key(|(_, lying)| std::cmp::Reverse(lying.order));
        pile.into_iter().map(|(entity, _)| entity).collect()
    }

    pub fn weight_inside(&self, holder: Entity) -> i32 {
        self.held_by(holder)
            .map(|(entity, item)| item.weight(&self.content) + self.weight_inside(entity))
            .fold(0, i32::saturating_add)
    }

    pub fn gold(&self, holder: Entity) -> u32 {
        self.held_by(holder)
            .find(|(_, item)| item.kind == self.content.rules().gold)
            .map_or(0, |(_, gold)| gold.count)
    }

    pub fn has_amulet(&self, holder: Entity) -> bool {
        self.find(holder, |item| item.kind == self.content.rules().amulet).is_some()
    }
}
