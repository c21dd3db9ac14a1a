//! Bags in the hero's pack.

use super::{Manner, MoveItem, Whither, letters};
use crate::content::ItemTrait;
use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(peek).add_observer(stash).add_observer(unpack);
}

const NO_CONTAINER: &str = "That holds nothing.";

fn is_container(content: &Content, items: &Items, entity: Entity) -> bool {
    items.get(entity).is_some_and(|item| content[item.kind].is(ItemTrait::Container))
}

step! { Peek(container) }

fn peek(on: On<Peek>, content: Res<Rulebook>, mut narrator: Narrator, items: Items) {
    if !is_container(&content, &items, on.container) {
        return narrator.say(NO_CONTAINER);
    }
    if items.held_by(on.container).next().is_none() {
        narrator.say("It is empty.");
    }
    for ((_, item), letter) in items.held_by(on.container).zip(letters()) {
        narrator.list(&format!("{letter} - {}", narrator.full_name(item)));
    }
}

step! { Stash(item) { container: char } }

fn stash(
    on: On<Stash>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
) {
    let container =
        items.lettered(narrator.hero(), on.container).filter(|&bag| is_container(&content, &items, bag));
    let (Some(item), Some(container)) = (items.get(on.item), container) else {
        return narrator.say(NO_CONTAINER);
    };
    let kind = &content[item.kind];
    if let Some(refusal) = item.cannot_leave_hands() {
        narrator.say(refusal);
    } else if kind.is(ItemTrait::Unique) || kind.is(ItemTrait::Container) || item.lit {
        narrator.say("That will not go in.");
    } else if items.held_by(container).count() >= letters().count() {
        narrator.say("It is full.");
    } else {
        narrator.say(format!("You pack away {}.", narrator.full_name(&Item { slot: None, ..*item })));
        agenda.spend_move().then(MoveItem::quietly(on.item, Whither::Holder(container)));
    }
}

step! { Unpack(container) { letter: char } }

fn unpack(on: On<Unpack>, sight: Res<Sight>, mut agenda: ResMut<Agenda>, items: Items) {
    match items.held_by(on.container).zip(letters()).find(|(_, letter)| *letter == on.letter) {
        Some(((item, _), _)) => agenda.spend_move().then(MoveItem {
            item,
            to: Whither::Holder(sight.hero()),
            count: None,
            manner: Manner::Announced,
        }),
        None => agenda.tell(Tone::Plain, "There is no such thing in there."),
    };
}
