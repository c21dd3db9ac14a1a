//! Picking up and dropping.

use super::{Manner, MoveItem, Whither, letters};
use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pick_up).add_observer(drop_item);
}

step! {
    /// Takes the items underfoot with these letters, or all when there are none.
    PickUp { letters: Vec<char> }
}

fn pick_up(on: On<PickUp>, sight: Res<Sight>, mut agenda: ResMut<Agenda>, items: Items) {
    let pile = items.lying_at(sight.eye());
    let labels = letters().map(Some).chain(std::iter::repeat(None));
    let is_wanted =
        |label: Option<char>| on.letters.is_empty() || label.is_some_and(|label| on.letters.contains(&label));
    let wanted: Vec<_> = pile.into_iter().zip(labels).filter(|(_, label)| is_wanted(*label)).collect();
    if wanted.is_empty() {
        agenda.tell(Tone::Plain, "You find nothing here to take.");
    }
    for (item, _) in wanted {
        agenda.spend_move().then(MoveItem {
            item,
            to: Whither::Holder(sight.hero()),
            count: None,
            manner: Manner::Announced,
        });
    }
}

step! { DropItem(item) { count: Option<u32> } }

fn drop_item(on: On<DropItem>, mut agenda: ResMut<Agenda>, mut narrator: Narrator, items: Items) {
    let Some(stack) = items.get(on.item) else { return };
    if let Some(refusal) = stack.cannot_leave_hands() {
        return narrator.say(refusal);
    }
    let count = on.count.map_or(stack.count, |count| count.min(stack.count));
    if count == 0 {
        return narrator.say("You keep them all.");
    }
    narrator.say(format!("You set down {}.", narrator.full_name(&Item { count, slot: None, ..*stack })));
    let to = Whither::Floor(narrator.sight().eye());
    agenda.spend_move().then(MoveItem { count: Some(count), ..MoveItem::quietly(on.item, to) });
}
