//! Picking up and dropping.

use gehennom_content::{Blessing, ItemClass, ItemTrait};

use super::{Discard, Manner, MoveItem, OUT_OF_REACH, Usage, UseItem, Whither, letters, raise};
use crate::combat::Handle;
use crate::journey::Conduct;
use crate::prelude::*;
use crate::shops::Haggle;

pub(super) fn plugin(app: &mut App) {
    app.add_step(pick_up).add_step(drop_item).add_step(drop_several);
}

step! {
    /// Takes the items underfoot with these letters, or all when there are none.
    PickUp { letters: Vec<char> }
}

fn pick_up(
    step: InRef<PickUp>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
) {
    if sight.hero_has(Trait::Levitates) || sight.hero_has(Trait::Engulfed) {
        agenda.tell(Tone::Plain, OUT_OF_REACH);
        return;
    }
    let pile = items.lying_at(sight.eye());
    let labels = letters().map(Some).chain(std::iter::repeat(None));
    let is_wanted = |label: Option<char>| {
        step.letters.is_empty() || label.is_some_and(|label| step.letters.contains(&label))
    };
    let wanted: Vec<_> = pile.into_iter().zip(labels).filter(|(_, label)| is_wanted(*label)).collect();
    if wanted.is_empty() {
        agenda.tell(Tone::Plain, "You find nothing here to take.");
    }
    for (item, _) in wanted {
        agenda.spend_move();
        let rises = items.get(item).is_some_and(|item| item.is_deathless(&content));
        take(item, sight.hero(), &content, &mut items, &mut agenda);
        if rises {
            return;
        }
    }
}

/// Lifts an item from the floor, unless it gets up or crumbles instead.
pub(super) fn take(item: Entity, hero: Entity, content: &Content, items: &mut Items, agenda: &mut Agenda) {
    if items.get(item).is_some_and(|item| item.is_deathless(content)) {
        agenda.then(raise(item, hero));
        return;
    }
    let mut crumbles = false;
    items.update(item, |item| match item.blessing {
        _ if !content[item.kind].is(ItemTrait::Scares) => {}
        Blessing::Blessed => item.blessing = Blessing::Uncursed,
        Blessing::Uncursed if item.state.uses == 0 => item.state.uses = 1,
        _ => crumbles = true,
    });
    if crumbles {
        agenda.tell(Tone::Warning, "It falls to dust as you lift it.").then(Discard { item });
    } else {
        agenda.then(Handle { item }).then(MoveItem {
            item,
            to: Whither::Holder(hero),
            count: None,
            manner: Manner::Announced,
        });
    }
}

step! { DropSeveral { letters: Vec<char> } }

fn drop_several(step: InRef<DropSeveral>, mut agenda: ResMut<Agenda>) {
    for &letter in &step.letters {
        agenda.then(UseItem { letter, usage: Usage::Drop(None) });
    }
}

step! { DropItem(item) { count: Option<u32> } }

fn drop_item(
    step: InRef<DropItem>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let Some(&stack) = items.get(step.item) else { return };
    if let Some(refusal) = stack.cannot_leave_hands(&content) {
        items.update(step.item, |item| item.knows_blessing |= !item.is_worn());
        return narrator.say(refusal);
    }
    let count = step.count.map_or(stack.count, |count| count.min(stack.count));
    if count == 0 {
        return narrator.say("You keep them all.");
    }
    narrator.say(format!("You set down {}.", narrator.full_name(&Item { count, slot: None, ..stack })));
    let is_judged =
        level.terrain(narrator.sight().eye()).is_altar() && content[stack.kind].class != ItemClass::Gold;
    if is_judged && !narrator.sight().hero_has(Trait::Blind) {
        items.update(step.item, |item| item.knows_blessing = true);
        agenda.then(Conduct::Atheist);
        match stack.blessing {
            Blessing::Blessed => narrator.say_in(Tone::Good, "The altar greets it with amber light."),
            Blessing::Cursed => narrator.say_in(Tone::Warning, "The altar darkens under it."),
            Blessing::Uncursed => {}
        }
    }
    agenda.spend_move().then(Haggle { item: step.item, count });
}
