//! Finds the item that a command names, and quaffs, reads, zaps or applies it.

use super::{Consume, DropItem, Eat, Peek, Quiver, Remove, SetLamp, Stash, Unpack, Wear, Wield};
use crate::content::{ItemClass, ItemTrait};
use crate::sim::combat::{Discharge, Throw};
use crate::sim::hero::Study;
use crate::sim::prelude::*;
use crate::sim::steps::Step;
use crate::sim::world::PickLock;
use crate::view::{Aim, Burden};

const LAST_ZAP_ONE_IN: i32 = 121;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(use_item).add_observer(quaff).add_observer(read).add_observer(zap).add_observer(apply);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
}

step! { UseItem { letter: char, usage: Usage } }

fn use_item(
    on: On<UseItem>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let Some(item) = items.lettered(hero.0, on.letter) else {
        agenda.tell(Tone::Plain, format!("You carry nothing under the letter {}.", on.letter));
        return;
    };
    let strenuous =
        matches!(on.usage, Usage::Read | Usage::Eat | Usage::Throw(_) | Usage::Zap(_) | Usage::Apply(_));
    if strenuous && hero.1.burden >= Burden::Overtaxed {
        agenda.tell(Tone::Plain, "You cannot manage that under such a load.");
        return;
    }
    let step: Step = match on.usage {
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
        Usage::Stash(container) => Stash { item, container }.into(),
        Usage::Unpack(letter) => Unpack { container: item, letter }.into(),
        Usage::Peek => Peek { container: item }.into(),
    };
    agenda.then(step);
}

type TheHero<'w, 's> = Single<'w, 's, (Entity, &'static Rank, &'static Properties), With<Hero>>;

/// Spends one of a stack, and lets its effects befall the hero.
fn use_up(agenda: &mut Agenda, content: &Content, entity: Entity, item: &Item, hero: &TheHero) {
    let effects = Befall::new(hero.0, &content[item.kind].effects, Cause::item(hero.0, item, hero.1.0));
    agenda.spend_move().then(Consume { item: entity }).then(effects);
}

step! { Quaff(item) }

fn quaff(on: On<Quaff>, content: Res<Rulebook>, mut agenda: ResMut<Agenda>, items: Items, hero: TheHero) {
    match items.get(on.item).filter(|item| content[item.kind].class == ItemClass::Potion) {
        Some(item) => use_up(&mut agenda, &content, on.item, item, &hero),
        None => _ = agenda.tell(Tone::Plain, "That is not for drinking."),
    }
}

step! { Read(item) }

fn read(on: On<Read>, content: Res<Rulebook>, mut agenda: ResMut<Agenda>, items: Items, hero: TheHero) {
    let Some(item) = items.get(on.item) else { return };
    let (kind, blind) = (&content[item.kind], hero.2.has(Trait::Blind));
    match kind.class {
        ItemClass::Spellbook if blind => _ = agenda.tell(Tone::Plain, "You cannot study while blind."),
        ItemClass::Spellbook => _ = agenda.then(Study { book: on.item }),
        ItemClass::Scroll if blind && !item.seen => {
            _ = agenda.tell(Tone::Plain, "You never saw its words, so you cannot recite them blind.")
        }
        ItemClass::Scroll => {
            agenda.tell(
                Tone::Plain,
                if blind {
                    "You recite the scroll from memory, and it crumbles."
                } else {
                    "The scroll crumbles as you read it."
                },
            );
            use_up(&mut agenda, &content, on.item, item, &hero);
        }
        _ => _ = agenda.tell(Tone::Plain, "There is nothing on that to read."),
    }
}

step! { Zap(item) { aim: Option<Aim> } }

fn zap(
    on: On<Zap>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
    hero: TheHero,
) {
    let Some(&wand) = items.get(on.item).filter(|item| content[item.kind].class == ItemClass::Wand) else {
        agenda.tell(Tone::Plain, "That is no wand.");
        return;
    };
    let aim =
        if content[wand.kind].bolt.is_some() { agenda.aim(on.event(), on.aim) } else { Some(Aim::Myself) };
    let Some(aim) = aim else { return };
    agenda.spend_move();
    if wand.charges > 0 {
        items.update(on.item, |wand| wand.charges -= 1);
        agenda.tell(Tone::Plain, "The wand hums.");
    } else if rng.one_in(LAST_ZAP_ONE_IN) {
        agenda
            .tell(Tone::Magic, "You wring one last zap from the wand, and it crumbles.")
            .then(Consume { item: on.item });
    } else {
        agenda.tell(Tone::Plain, "The wand is spent.");
        return;
    }
    agenda.then(Discharge { kind: wand.kind, aim, to_hit: 0, cause: Cause::item(hero.0, &wand, hero.1.0) });
}

step! { Apply(item) { aim: Option<Aim> } }

fn apply(on: On<Apply>, content: Res<Rulebook>, mut agenda: ResMut<Agenda>, items: Items, hero: TheHero) {
    let Some(item) = items.get(on.item) else { return };
    let kind = &content[item.kind];
    if kind.lamp.is_some() {
        agenda.spend_move().then(SetLamp { lamp: on.item, lit: !item.lit });
    } else if kind.is(ItemTrait::Container) {
        agenda.then(Peek { container: on.item });
    } else if kind.is(ItemTrait::PicksLocks) {
        match agenda.aim(on.event(), on.aim) {
            Some(Aim::Toward(dir)) => _ = agenda.then(PickLock { dir }),
            Some(_) => _ = agenda.tell(Tone::Plain, "There is no lock there."),
            None => {}
        }
    } else if kind.class != ItemClass::Tool {
        agenda.tell(Tone::Plain, "That is no tool.");
    } else if item.is_worn() {
        agenda.then(Remove { item: on.item });
    } else if kind.wear.is_some() {
        agenda.then(Wear { item: on.item });
    } else {
        agenda.spend_move().then(Befall::new(hero.0, &kind.effects, Cause::item(hero.0, item, hero.1.0)));
    }
}
