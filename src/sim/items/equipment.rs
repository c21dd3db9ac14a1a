//! Wearing, wielding and the quiver.

use super::{Usage, UseItem};
use crate::content::{ItemClass, ItemTrait, Occasion, Slot};

use crate::sim::creature::{SetTimer, Timer};
use crate::sim::prelude::*;
use crate::sim::triggers::announce_gear;
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(wear).add_observer(remove).add_observer(wield).add_observer(wield_nothing);
    app.add_observer(quiver).add_observer(empty_quiver).add_observer(fire);
}

#[derive(SystemParam)]
struct Dresser<'w, 's> {
    content: Res<'w, Rulebook>,
    agenda: ResMut<'w, Agenda>,
    narrator: Narrator<'w, 's>,
    items: Items<'w, 's>,
}

impl Dresser<'_, '_> {
    fn in_slot(&self, slot: Slot) -> Option<(Entity, Item)> {
        self.items.in_slot(self.narrator.hero(), slot).map(|(entity, item)| (entity, *item))
    }

    fn put(&mut self, item: Entity, slot: Option<Slot>) {
        let (who, Some(&before)) = (self.narrator.hero(), self.items.get(item)) else { return };
        self.items.update(item, |item| item.slot = slot);
        self.agenda.then(Refresh { who });
        announce_gear(&mut self.agenda, &self.content, who, &before, Occasion::Unequip);
        announce_gear(&mut self.agenda, &self.content, who, &Item { slot, ..before }, Occasion::Equip);
    }

    /// Spends the move, and as many turns as the gear takes to put on or off.
    fn take_time(&mut self, turns: u8) {
        self.agenda.spend_move();
        if turns > 1 {
            let condition = self.content.rules().conditions.busy;
            self.agenda.then(SetTimer {
                target: self.narrator.hero(),
                condition,
                timer: Timer::Set(turns.into()),
            });
        }
    }

    /// Whether a curse holds this in place, which the hero then learns.
    fn is_stuck_fast(&mut self, entity: Entity, item: &Item) -> bool {
        if item.is_cursed() {
            self.items.update(entity, |item| item.knows_blessing = true);
            self.narrator.say_in(
                Tone::Warning,
                format!("Your {} is cursed, and will not let go.", self.narrator.bare_name(item)),
            );
        }
        item.is_cursed()
    }

    /// Whether other gear is in the way of this slot, which the hero is then told.
    fn is_covered(&mut self, slot: Slot) -> bool {
        let over = match slot {
            Slot::Finger => self.in_slot(Slot::Gloves),
            Slot::Gloves => self.in_slot(Slot::Hand),
            _ => None,
        };
        if let Some((entity, item)) = over {
            return self.is_stuck_fast(entity, &item);
        }
        let cloak = self.in_slot(Slot::Cloak).filter(|_| slot == Slot::Suit);
        cloak
            .inspect(|(_, cloak)| {
                self.narrator.say(format!("Your {} must come off first.", self.narrator.bare_name(cloak)))
            })
            .is_some()
    }

    /// Empties the hand, unless a curse prevents it.
    fn free_hand(&mut self) -> bool {
        let Some((entity, held)) = self.in_slot(Slot::Hand) else { return true };
        let freed = !self.is_stuck_fast(entity, &held);
        if freed {
            self.put(entity, None);
        }
        freed
    }
}

step! { Wear(item) }

fn wear(on: On<Wear>, content: Res<Rulebook>, mut dresser: Dresser) {
    let Some(&item) = dresser.items.get(on.item) else { return };
    let Some(wear) = &content[item.kind].wear else {
        return dresser.narrator.say("That is not something to wear.");
    };
    let in_use = dresser
        .items
        .held_by(dresser.narrator.hero())
        .filter(|(_, other)| other.slot == Some(wear.slot))
        .count();
    let two_handed =
        dresser.in_slot(Slot::Hand).is_some_and(|(_, held)| content[held.kind].is(ItemTrait::TwoHanded));
    if item.is_worn() {
        dresser.narrator.say("You have that on already.");
    } else if in_use >= if wear.slot == Slot::Finger { 2 } else { 1 } {
        dresser.narrator.say("You would have to take off what is there first.");
    } else if wear.slot == Slot::Shield && two_handed {
        dresser.narrator.say("Your weapon takes both hands.");
    } else if !dresser.is_covered(wear.slot) && (item.slot != Some(Slot::Hand) || dresser.free_hand()) {
        // What armour adds shows at once in the armour class.
        dresser
            .items
            .update(on.item, |item| item.knows_figures |= content[item.kind].class == ItemClass::Armor);
        dresser.narrator.say(format!("You put on the {}.", dresser.narrator.bare_name(&item)));
        dresser.put(on.item, Some(wear.slot));
        dresser.take_time(wear.delay);
    }
}

step! { Remove(item) }

fn remove(on: On<Remove>, content: Res<Rulebook>, mut dresser: Dresser) {
    let Some(&item) = dresser.items.get(on.item) else { return };
    let Some(wear) = item.worn_as(&content) else {
        return dresser.narrator.say("You do not have that on.");
    };
    if !dresser.is_covered(wear.slot) && !dresser.is_stuck_fast(on.item, &item) {
        dresser.narrator.say(format!("You take off the {}.", dresser.narrator.bare_name(&item)));
        dresser.put(on.item, None);
        dresser.take_time(wear.delay);
    }
}

step! { Wield(item) }

fn wield(on: On<Wield>, mut dresser: Dresser) {
    let Some(&item) = dresser.items.get(on.item) else { return };
    if item.slot == Some(Slot::Hand) {
        dresser.narrator.say("That is in your hand already.");
    } else if item.is_worn() {
        dresser.narrator.say("You would have to take that off first.");
    } else if dresser.content[item.kind].is(ItemTrait::TwoHanded) && dresser.in_slot(Slot::Shield).is_some() {
        dresser.narrator.say("That takes both hands, and you bear a shield.");
    } else if dresser.free_hand() {
        dresser.narrator.say(format!("You take up the {}.", dresser.narrator.bare_name(&item)));
        dresser.put(on.item, Some(Slot::Hand));
        dresser.is_stuck_fast(on.item, &item);
        dresser.agenda.spend_move();
    }
}

step! { WieldNothing }

fn wield_nothing(_: On<WieldNothing>, mut dresser: Dresser) {
    if dresser.in_slot(Slot::Hand).is_none() {
        dresser.narrator.say("Your hands are empty already.");
    } else if dresser.free_hand() {
        dresser.agenda.spend_move().tell(Tone::Plain, "Your hands are empty.");
    }
}

step! { Quiver(item) }

fn quiver(on: On<Quiver>, mut dresser: Dresser) {
    let Some(&item) = dresser.items.get(on.item) else { return };
    if item.slot.is_some_and(|slot| slot != Slot::Quiver) {
        return dresser.narrator.say("That is in use.");
    }
    if let Some((former, _)) = dresser.in_slot(Slot::Quiver) {
        dresser.put(former, None);
    }
    dresser.put(on.item, Some(Slot::Quiver));
    dresser.narrator.say(format!("You ready the {} to throw.", dresser.narrator.bare_name(&item)));
}

step! { EmptyQuiver }

fn empty_quiver(_: On<EmptyQuiver>, mut dresser: Dresser) {
    if let Some((former, _)) = dresser.in_slot(Slot::Quiver) {
        dresser.put(former, None);
    }
    dresser.narrator.say("Your quiver is empty.");
}

step! {
    /// Throws from the quiver, or failing that whatever in the pack is made for throwing.
    Fire { aim: Option<Aim> }
}

fn fire(on: On<Fire>, mut dresser: Dresser) {
    let spare = |item: &Item| item.slot.is_none() && dresser.content[item.kind].is(ItemTrait::Throwable);
    let item = dresser
        .in_slot(Slot::Quiver)
        .map(|(entity, _)| entity)
        .or(dresser.items.find(dresser.narrator.hero(), spare));
    match item.and_then(|item| dresser.items.get(item)?.letter) {
        Some(letter) => _ = dresser.agenda.then(UseItem { letter, usage: Usage::Throw(on.aim) }),
        None => dresser.narrator.say("You have nothing ready to throw."),
    }
}
