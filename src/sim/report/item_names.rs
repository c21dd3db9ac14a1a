//! An item's name, as far as the hero knows it.

use super::grammar::{indefinite, plural};
use crate::content::{Appearance, Blessing, ItemClass, ItemTrait, Slot, Sprite};
use crate::sim::items::Discoveries;
use crate::sim::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Bare,
    Full,
}

/// What one of these passes for, and its picture.
pub fn guise(content: &Content, discoveries: &Discoveries, item: &Item) -> (String, Id<Sprite>) {
    let kind = &content[item.kind];
    let (disguise, sprite) = match (&kind.appearance, discoveries.guise(item.kind)) {
        (Some(_), _)
            if !item.seen
                && let Some(vague) = by_touch(kind.class) =>
        {
            return (vague.to_owned(), kind.sprite);
        }
        (Some(Appearance::Fixed(name)), _) => (Some(name), kind.sprite),
        (_, Some(guise)) => (Some(&guise.name), guise.sprite),
        _ => (None, kind.sprite),
    };
    match disguise.filter(|_| !discoveries.knows(item.kind)) {
        Some(disguise) => (disguise.to_string(), sprite),
        None => (true_name(content, item), sprite),
    }
}

/// What an item is called when it has only been felt.
fn by_touch(class: ItemClass) -> Option<&'static str> {
    match class {
        ItemClass::Potion => Some("potion"),
        ItemClass::Scroll => Some("scroll"),
        ItemClass::Spellbook => Some("spellbook"),
        ItemClass::Ring => Some("ring"),
        ItemClass::Wand => Some("wand"),
        ItemClass::Amulet => Some("amulet"),
        _ => None,
    }
}

pub fn true_name(content: &Content, item: &Item) -> String {
    let name = &content[item.kind].name;
    item.corpse.map_or_else(|| name.to_string(), |corpse| format!("{} {name}", content[corpse.species].name))
}

pub fn name(content: &Content, discoveries: &Discoveries, item: &Item, detail: Detail) -> String {
    let (kind, (one, _)) = (&content[item.kind], guise(content, discoveries, item));
    let noun = if item.count == 1 { one } else { plural(&one) };
    if detail == Detail::Bare {
        return noun;
    }
    let shows_enchantment = item.knows_figures && item.is_enchantable(content);
    let shows_charges = item.knows_figures && kind.class == ItemClass::Wand;
    let blessing = match item.blessing {
        _ if !item.knows_blessing || kind.class == ItemClass::Gold => "",
        Blessing::Blessed => "blessed ",
        Blessing::Cursed => "cursed ",
        // A figure that is known implies a blessing that is known.
        Blessing::Uncursed if shows_charges || (shows_enchantment && kind.class == ItemClass::Weapon) => "",
        Blessing::Uncursed => "uncursed ",
    };
    let eaten = if item.bites > 0 && item.count == 1 { "partly eaten " } else { "" };
    let enchantment = if shows_enchantment { format!("{:+} ", item.enchantment) } else { String::new() };
    let phrase = format!("{blessing}{eaten}{enchantment}{noun}");
    let mut name = match item.count {
        1 if kind.is(ItemTrait::Unique) && noun.starts_with(char::is_uppercase) => format!("the {phrase}"),
        1 => indefinite(&phrase),
        count => format!("{count} {phrase}"),
    };
    if shows_charges {
        name += &format!(" ({} left)", item.charges.max(0));
    }
    name += if item.lit { " (lit)" } else { "" };
    name + match item.slot {
        None => "",
        Some(Slot::Hand) => " (wielded)",
        Some(Slot::Quiver) => " (quivered)",
        Some(_) => " (worn)",
    }
}
