//! Finds the item that a command names, and hands it to the rule for that use.

use gehennom_content::{ItemTrait, Slot};
use gehennom_view::{Aim, Burden, Command};

use super::{
    Adjust, Apply, CallKind, Dip, DropItem, Eat, InvokeItem, NameItem, Peek, Quaff, Quiver, Read, Remove,
    Rub, Stash, Unpack, Wear, Wield, Zap,
};
use crate::combat::Throw;
use crate::gods::Offer;
use crate::prelude::*;
use crate::steps::Step;
use crate::world::Engrave;

pub const NO_FREE_HAND: &str = "You have no free hand.";
pub const NO_HANDS: &str = "You have no hands to do that with.";
pub const OUT_OF_REACH: &str = "You cannot reach the floor.";

pub(super) fn plugin(app: &mut App) {
    app.add_step(use_item);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Usage {
    Drop(Option<u32>),
    Quaff,
    Read,
    Eat,
    Wear,
    Remove,
    Wield,
    Quiver,
    Throw(Option<Aim>),
    Apply(Option<Aim>),
    Zap(Option<Aim>),
    Stash(char),
    Unpack(char),
    Peek,
    Dip(Option<char>),
    Rub,
    Invoke,
    Engrave(Option<Text>),
    Offer,
    Name(Option<Text>),
    Call(Option<Text>),
    Adjust(Option<char>),
}

step! { UseItem { letter: char, usage: Usage } }

fn use_item(
    step: InRef<UseItem>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Properties, &Position), With<Hero>>,
) {
    let carried = |letter: char| {
        items.lettered(hero.0, letter).ok_or(format!("You carry nothing under the letter {letter}."))
    };
    let container = |letter: char| match letter {
        Command::UNDERFOOT if !hero.1.reaches_floor() => Err(OUT_OF_REACH.to_owned()),
        Command::UNDERFOOT => items
            .find_at(hero.2.0, |item| content[item.kind].is(ItemTrait::Container))
            .ok_or("There is nothing here to open.".to_owned()),
        _ => carried(letter),
    };
    let first = match step.usage {
        Usage::Peek | Usage::Unpack(_) => container(step.letter),
        _ => carried(step.letter),
    };
    let second = match step.usage {
        Usage::Stash(letter) => container(letter),
        Usage::Dip(Some(letter)) => carried(letter),
        _ => Ok(Entity::PLACEHOLDER),
    };
    let (item, second) = match (first, second) {
        (Ok(item), Ok(second)) => (item, second),
        (Err(refusal), _) | (_, Err(refusal)) => {
            agenda.tell(Tone::Plain, refusal);
            return;
        }
    };
    let is_worn_so = items.get(item).is_some_and(|item| content[item.kind].wear.is_some());
    let is_handiwork = matches!(
        step.usage,
        Usage::Wield | Usage::Throw(_) | Usage::Zap(_) | Usage::Stash(_) | Usage::Unpack(_) | Usage::Rub
    );
    if hero.1.has(Trait::NoHands) && (is_handiwork || (matches!(step.usage, Usage::Apply(_)) && !is_worn_so))
    {
        agenda.tell(Tone::Plain, NO_HANDS);
        return;
    }
    let is_fiddly = match step.usage {
        Usage::Stash(_) | Usage::Unpack(_) => true,
        Usage::Wear => items
            .get(item)
            .and_then(|item| content[item.kind].wear.as_ref())
            .is_some_and(|wear| wear.slot == Slot::Finger),
        _ => false,
    };
    if is_fiddly && !items.has_free_hand(hero.0) {
        agenda.tell(Tone::Plain, NO_FREE_HAND);
        return;
    }
    let strenuous =
        matches!(step.usage, Usage::Read | Usage::Eat | Usage::Throw(_) | Usage::Zap(_) | Usage::Apply(_));
    if strenuous && hero.1.burden >= Burden::Overtaxed {
        agenda.tell(Tone::Plain, "You cannot manage that under such a load.");
        return;
    }
    let deed: Step = match step.usage.clone() {
        Usage::Drop(count) => DropItem { item, count }.into(),
        Usage::Quaff => Quaff { item }.into(),
        Usage::Read => Read { item }.into(),
        Usage::Eat => Eat { item }.into(),
        Usage::Wear => Wear { item }.into(),
        Usage::Remove => Remove { item }.into(),
        Usage::Wield => Wield { item }.into(),
        Usage::Quiver => Quiver { item }.into(),
        Usage::Throw(aim) => Throw { item, aim }.into(),
        Usage::Apply(aim) => Apply { item, aim }.into(),
        Usage::Zap(aim) => Zap { item, aim }.into(),
        Usage::Stash(_) => Stash { item, container: second }.into(),
        Usage::Dip(_) => Dip { item, potion: second }.into(),
        Usage::Rub => Rub { item }.into(),
        Usage::Invoke => InvokeItem { item }.into(),
        Usage::Engrave(text) => Engrave { stylus: item, text }.into(),
        Usage::Offer => Offer { item }.into(),
        Usage::Name(text) => NameItem { item, text }.into(),
        Usage::Call(text) => CallKind { item, text }.into(),
        Usage::Adjust(to) => Adjust { item, to }.into(),
        Usage::Unpack(letter) => Unpack { container: item, letter }.into(),
        Usage::Peek => Peek { container: item }.into(),
    };
    agenda.then(deed);
}
