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
    let (mut count, mut blessing, mut enchantment, mut lit) = (1, Blessing::Uncursed, 0, false);
    while let Some(&word) = words.peek() {
        match word {
            "a" | "an" | "the" => {}
            "lit" => lit = true,
            "blessed" | "holy" => blessing = Blessing::Blessed,
            "uncursed" => blessing = Blessing::Uncursed,
            "cursed" | "unholy" => blessing = Blessing::Cursed,
            _ if word.starts_with(['+', '-']) => {
                enchantment = word.parse::<i8>().map_err(|_| format!("`{word}` is not an enchantment"))?
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                count = word
                    .parse()
                    .ok()
                    .filter(|count| (1..=MOST_WISHED).contains(count))
                    .ok_or(format!("a count is 1 to {MOST_WISHED}"))?;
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
    let kind = if corpse.is_some() { corpse_kind } else { kind_named(content, &name)? };
    if kind == corpse_kind && corpse.is_none() {
        return Err("say whose corpse, as in `jackal corpse`".to_owned());
    }
    let mut item = Item { blessing, corpse, ..charged(content, kind, &mut Rng::stream(turn as u64, "wish")) };
    item.count = if content[kind].is(ItemTrait::Stacks) { count } else { 1 };
    item.enchantment = if item.is_enchantable(content) { enchantment.into() } else { 0 };
    item.lit = lit && content[kind].lamp.is_some();
    Ok(item)
}

/// The kind with this name or plural, or else the only one whose name has all these words.
fn kind_named(content: &Content, name: &str) -> Result<Id<ItemKind>, String> {
    let names = content.all::<ItemKind>().map(|(id, kind)| (id, kind.name.to_lowercase()));
    let exact = names.clone().find(|(_, own)| own == name || plural(own) == name);
    let has_words =
        |own: &str| name.split(' ').all(|word| word == "of" || own.split(' ').any(|part| part == word));
    let partial: Vec<_> = names.filter(|(_, own)| has_words(own)).collect();
    match exact.as_ref().or(partial.first().filter(|_| partial.len() == 1)) {
        Some((id, _)) => Ok(*id),
        None => content.find(name),
    }
}
