//! From words to an item: "2 blessed +1 daggers", "jackal corpse".

use super::Corpse;
use super::generate::charged;
use crate::content::{Blessing, ItemTrait, Monster};
use crate::sim::prelude::*;
use crate::sim::report::plural;

const MOST_WISHED: u32 = 1_000_000;

pub fn parse_wish(content: &Content, text: &str, turn: i64) -> Result<Item, String> {
    let lower = text.to_lowercase();
    let mut words = lower.split_whitespace().peekable();
    let (mut count, mut blessing, mut enchantment) = (1, Blessing::Uncursed, 0);
    while let Some(&word) = words.peek() {
        match word {
            "a" | "an" | "the" => {}
            "blessed" => blessing = Blessing::Blessed,
            "uncursed" => blessing = Blessing::Uncursed,
            "cursed" => blessing = Blessing::Cursed,
            _ if word.starts_with(['+', '-']) => enchantment = word.parse::<i8>().map_err(|_| format!("`{word}` is not an enchantment"))?,
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                count = word.parse().ok().filter(|count| (1..=MOST_WISHED).contains(count)).ok_or(format!("a count is 1 to {MOST_WISHED}"))?;
            }
            _ => break,
        }
        words.next();
    }
    let name = words.collect::<Vec<_>>().join(" ");
    let corpse_kind = content.rules().corpse;
    let corpse = match name.strip_suffix(&format!(" {}", content[corpse_kind].name)) {
        Some(species) => Some(Corpse { species: content.find::<Monster>(species)?, died: turn }),
        None => None,
    };
    let answers_to = |kind: &ItemKind| {
        let own = kind.name.to_lowercase();
        own == name || plural(&own) == name || own.strip_prefix("pair of ") == Some(&name)
    };
    let named = content.all::<ItemKind>().find(|(_, kind)| answers_to(kind)).map(|(id, _)| id);
    let kind = corpse.map(|_| corpse_kind).or(named).map_or_else(|| content.find(&name), Ok)?;
    if kind == corpse_kind && corpse.is_none() {
        return Err("say whose corpse, as in `jackal corpse`".to_owned());
    }
    let mut item = Item { blessing, corpse, ..charged(content, kind, &mut Rng::stream(turn as u64, "wish")) };
    item.count = if content[kind].is(ItemTrait::Stacks) { count } else { 1 };
    item.enchantment = if item.is_enchantable(content) { enchantment.into() } else { 0 };
    Ok(item)
}
