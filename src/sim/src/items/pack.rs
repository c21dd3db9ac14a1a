//! Where items are, and how to find one.

use gehennom_content::{Blessing, ItemTrait, Slot};

use crate::prelude::*;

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
    /// False when curses hold both hands to a weapon, or to a weapon and a shield.
    pub fn has_free_hand(&self, who: Entity) -> bool {
        let has_cursed_shield = self.in_slot(who, Slot::Shield).is_some_and(|(_, shield)| shield.is_cursed());
        !self.in_slot(who, Slot::Hand).is_some_and(|(_, held)| {
            held.welds(&self.content)
                && (has_cursed_shield || self.content[held.kind].is(ItemTrait::TwoHanded))
        })
    }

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

    /// The topmost on that square that is wanted.
    pub fn find_at(&self, at: Pos, wanted: impl Fn(&Item) -> bool) -> Option<Entity> {
        self.lying_at(at).into_iter().find(|&entity| self.get(entity).is_some_and(&wanted))
    }

    /// Where it lies, if it is on the floor.
    pub fn square_of(&self, item: Entity) -> Option<Pos> {
        self.floor.get(item).ok().map(|(_, lying)| lying.at)
    }

    /// In no particular order.
    pub fn lying_near(&self, centre: Pos, steps: i32) -> impl Iterator<Item = (&Lying, &Item)> {
        let near = self.floor.iter().filter(move |(_, lying)| lying.at.steps_to(centre) <= steps);
        near.filter_map(|(entity, lying)| Some((lying, self.get(entity)?)))
    }

    pub fn all_lying(&self) -> impl Iterator<Item = (&Lying, &Item)> {
        self.floor.iter().filter_map(|(entity, lying)| Some((lying, self.get(entity)?)))
    }

    /// Each followed by what it holds, with how deeply it is packed.
    pub fn all_inside(&self, holder: Entity) -> Vec<(usize, Entity)> {
        let mut held: Vec<_> = self.held_by(holder).collect();
        held.sort_by_key(|(_, item)| self.content[item.kind].class);
        let with_contents = |(entity, _)| {
            [(0, entity)]
                .into_iter()
                .chain(self.all_inside(entity).into_iter().map(|(depth, inner)| (depth + 1, inner)))
        };
        held.into_iter().flat_map(with_contents).collect()
    }

    pub fn weight_inside(&self, holder: Entity) -> i32 {
        let weight = self
            .held_by(holder)
            .map(|(entity, item)| item.weight(&self.content) + self.weight_inside(entity))
            .fold(0, i32::saturating_add);
        match self
            .get(holder)
            .filter(|bag| self.content[bag.kind].is(ItemTrait::Holding))
            .map(|bag| bag.blessing)
        {
            None => weight,
            Some(Blessing::Cursed) => weight.saturating_mul(2),
            Some(Blessing::Uncursed) => weight.saturating_add(1) / 2,
            Some(Blessing::Blessed) => weight.saturating_add(3) / 4,
        }
    }

    pub fn purse(&self, holder: Entity) -> Option<Entity> {
        self.find(holder, |item| item.kind == self.content.rules().gold)
    }

    pub fn gold(&self, holder: Entity) -> u32 {
        self.purse(holder).and_then(|purse| self.get(purse)).map_or(0, |gold| gold.count)
    }

    pub fn has_amulet(&self, holder: Entity) -> bool {
        self.find(holder, |item| item.kind == self.content.rules().amulet).is_some()
    }
}
