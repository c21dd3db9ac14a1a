//! What a weapon adds, whoever holds or throws it.

use crate::content::{Blessing, ItemTrait, Monster, Size};
use crate::sim::prelude::*;

fn is_unholy(target: Option<&Monster>) -> bool {
    target.is_some_and(|target| target.is(Trait::Undead) || target.is(Trait::Demon))
}

/// `target` is `None` for the hero.
pub fn to_hit(content: &Content, item: &Item, target: Option<&Monster>) -> i32 {
    let Some(weapon) = &content[item.kind].weapon else { return 0 };
    let holy = item.blessing == Blessing::Blessed && is_unholy(target);
    item.enchantment + i32::from(weapon.to_hit) + 2 * i32::from(holy)
}

/// Its dice, enchantment, blessing and silver. `None` for what is no weapon.
pub fn damage(content: &Content, item: &Item, target: Option<&Monster>, rng: &mut Rng) -> Option<i32> {
    let kind = &content[item.kind];
    let weapon = kind.weapon.as_ref()?;
    let is_large = target.is_some_and(|target| target.size >= Size::Large);
    let mut damage = rng.roll(if is_large { weapon.large } else { weapon.small }) + item.enchantment;
    if item.blessing == Blessing::Blessed && is_unholy(target) {
        damage += rng.die(4);
    }
    if kind.is(ItemTrait::Silver) && target.is_some_and(|target| target.is(Trait::HatesSilver)) {
        damage += rng.die(20);
    }
    Some(damage.max(0))
}
