//! Finds the item that a command names, and quaffs, reads, zaps or applies it.

use super::{
    Adjust, CallKind, Consume, Dip, DropItem, Eat, FitCandles, InvokeItem, NameItem, Peek, PickLock, Quiver,
    Remove, SetLamp, Stash, Unpack, Wear, Wield,
};
use crate::content::{Effect, Element, ItemClass, ItemTrait, Slot};
use crate::sim::combat::{Discharge, Harm, Reach, Throw};
use crate::sim::gods::Offer;
use crate::sim::hero::{Listen, Study};
use crate::sim::journey::Conduct;
use crate::sim::pets::{Leash, Saddle};
use crate::sim::prelude::*;
use crate::sim::shops::Charge;
use crate::sim::steps::Step;
use crate::sim::world::{Engrave, Hew, PlayTune};
use crate::view::{Aim, Burden, Command};

const LAST_ZAP_ONE_IN: i32 = 121;
const BACKFIRES_ONE_IN: i32 = 100;
pub const NO_FREE_HAND: &str = "You have no free hand.";
pub const NO_HANDS: &str = "You have no hands to do that with.";
pub const OUT_OF_REACH: &str = "You cannot reach the floor.";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(use_item)
        .add_observer(quaff)
        .add_observer(read)
        .add_observer(zap)
        .add_observer(apply)
        .add_observer(swing)
        .add_observer(rub);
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
    on: On<UseItem>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Properties, &Position), With<Hero>>,
) {
    let find = |letter| match letter {
        Command::UNDERFOOT if !hero.1.reaches_floor() => Err(OUT_OF_REACH.to_owned()),
        Command::UNDERFOOT => items
            .find_at(hero.2.0, |item| content[item.kind].is(ItemTrait::Container))
            .ok_or("There is nothing here to open.".to_owned()),
        _ => items.lettered(hero.0, letter).ok_or(format!("You carry nothing under the letter {letter}.")),
    };
    let second = match on.usage {
        Usage::Stash(letter) | Usage::Dip(Some(letter)) => find(letter),
        _ => Ok(Entity::PLACEHOLDER),
    };
    let (item, second) = match (find(on.letter), second) {
        (Ok(item), Ok(second)) => (item, second),
        (Err(refusal), _) | (_, Err(refusal)) => {
            agenda.tell(Tone::Plain, refusal);
            return;
        }
    };
    let is_worn_so = items.get(item).is_some_and(|item| content[item.kind].wear.is_some());
    let is_handiwork = matches!(
        on.usage,
        Usage::Wield | Usage::Throw(_) | Usage::Zap(_) | Usage::Stash(_) | Usage::Unpack(_) | Usage::Rub
    );
    if hero.1.has(Trait::NoHands) && (is_handiwork || (matches!(on.usage, Usage::Apply(_)) && !is_worn_so)) {
        agenda.tell(Tone::Plain, NO_HANDS);
        return;
    }
    let is_fiddly = match on.usage {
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
        matches!(on.usage, Usage::Read | Usage::Eat | Usage::Throw(_) | Usage::Zap(_) | Usage::Apply(_));
    if strenuous && hero.1.burden >= Burden::Overtaxed {
        agenda.tell(Tone::Plain, "You cannot manage that under such a load.");
        return;
    }
    let step: Step = match on.usage.clone() {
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

fn read(
    on: On<Read>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: TheHero,
) {
    let Some(item) = items.get(on.item) else { return };
    let (kind, blind) = (&content[item.kind], hero.2.has(Trait::Blind));
    match kind.class {
        ItemClass::Spellbook if blind => _ = agenda.tell(Tone::Plain, "You cannot study while blind."),
        ItemClass::Spellbook if kind.spell.is_none() && !kind.effects.is_empty() => {
            narrator.discover(item.kind);
            let cause = Cause::item(hero.0, item, hero.1.0).using(on.item);
            agenda.spend_move().then(Conduct::Illiterate).then(Befall::new(hero.0, &kind.effects, cause));
        }
        ItemClass::Spellbook => _ = agenda.then(Study { book: on.item }),
        ItemClass::Scroll if blind && !item.seen => {
            _ = agenda.tell(Tone::Plain, "You never saw its words, so you cannot recite them blind.")
        }
        ItemClass::Scroll if content.rules().blanks.get(&ItemClass::Scroll) == Some(&item.kind) => {
            narrator.say("There is not a mark on it.");
            narrator.learn(item.kind);
        }
        ItemClass::Scroll => {
            agenda
                .tell(
                    Tone::Plain,
                    if blind {
                        "You recite the scroll from memory, and it crumbles."
                    } else {
                        "The scroll crumbles as you read it."
                    },
                )
                .then(Conduct::Illiterate);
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
    mut narrator: Narrator,
    mut items: Items,
    hero: TheHero,
) {
    let Some(&wand) = items.get(on.item).filter(|item| content[item.kind].class == ItemClass::Wand) else {
        agenda.tell(Tone::Plain, "That is no wand.");
        return;
    };
    if wand.seen {
        narrator
            .deduce(wand.kind, |other| content[other].bolt.is_some() == content[wand.kind].bolt.is_some());
    }
    let aim =
        if content[wand.kind].bolt.is_some() { agenda.aim(on.event(), on.aim) } else { Some(Aim::Myself) };
    let Some(aim) = aim else { return };
    agenda.spend_move();
    if wand.charges > 0 && wand.is_cursed() && rng.one_in(BACKFIRES_ONE_IN) {
        let (amount, cause) = (rng.dice(wand.charges.min(100) + 2, 6), Cause::item(hero.0, &wand, hero.1.0));
        agenda.tell(Tone::Danger, "The wand blows apart!").then(Consume { item: on.item });
        agenda.then(Harm { target: hero.0, amount, element: Element::Physical, cause });
        return;
    } else if wand.charges > 0 {
        items.update(on.item, |wand| wand.charges -= 1);
        agenda.tell(Tone::Plain, "The wand hums.").then(Charge::fee(wand));
    } else if rng.one_in(LAST_ZAP_ONE_IN) {
        agenda
            .tell(Tone::Magic, "You wring one last zap from the wand, and it crumbles.")
            .then(Consume { item: on.item });
    } else {
        agenda.tell(Tone::Plain, "The wand is spent.");
        return;
    }
    agenda.then(Discharge {
        kind: wand.kind,
        aim,
        to_hit: 0,
        cause: Cause::item(hero.0, &wand, hero.1.0).using(on.item),
    });
}

step! { Apply(item) { aim: Option<Aim> } }

fn apply(
    on: On<Apply>,
    content: Res<Rulebook>,
    level: Res<Level>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
    hero: TheHero,
) {
    let Some(&item) = items.get(on.item) else { return };
    let (kind, cause) = (&content[item.kind], Cause::item(hero.0, &item, hero.1.0).using(on.item));
    let is_swung = kind.is(ItemTrait::Digs) || kind.is(ItemTrait::Polearm);
    if kind.is(ItemTrait::Candelabrum) {
        agenda.then(FitCandles { holder: on.item });
    } else if kind.is(ItemTrait::Tuneful)
        && let Some(bridge) = level.drawbridge_near(sight.eye(), 1)
    {
        agenda.then(PlayTune { bridge });
    } else if kind.lamp.is_some() {
        agenda.spend_move().then(SetLamp { lamp: on.item, lit: !item.lit });
    } else if kind.is(ItemTrait::Container) {
        agenda.then(Peek { container: on.item });
    } else if kind.is(ItemTrait::Leash) {
        agenda.then(Leash { leash: on.item, aim: on.aim });
    } else if kind.is(ItemTrait::Saddle) {
        agenda.then(Saddle { saddle: on.item, aim: on.aim });
    } else if kind.is(ItemTrait::Listens) {
        agenda.then(Listen { tool: on.item, aim: on.aim });
    } else if is_swung && item.slot != Some(Slot::Hand) {
        agenda.then(Wield { item: on.item }).then(Swing { item: on.item, aim: on.aim });
    } else if is_swung {
        agenda.then(Swing { item: on.item, aim: on.aim });
    } else if kind.lockpick.is_some() {
        agenda
            .aim(on.event(), on.aim)
            .into_iter()
            .for_each(|aim| _ = agenda.then(PickLock { pick: on.item, aim, tries: 0 }));
    } else if kind.is(ItemTrait::OpensTins) {
        agenda
            .then(Wield { item: on.item })
            .tell(Tone::Plain, "With that in hand, a tin opens at once when you eat it.");
    } else if kind.class == ItemClass::Stone {
        agenda.then(Rub { item: on.item });
    } else if kind.class != ItemClass::Tool {
        agenda.tell(Tone::Plain, "That is no tool.");
    } else if item.is_worn() {
        agenda.then(Remove { item: on.item });
    } else if kind.wear.is_some() {
        agenda.then(Wear { item: on.item });
    } else if kind.charges.is_some() && item.charges <= 0 {
        agenda.spend_move().then(Befall::new(hero.0, &kind.spent, cause));
        if kind.spent.is_empty() {
            agenda.tell(Tone::Plain, "It is used up.");
        }
    } else if let Some(aim) =
        if kind.bolt.is_some() { agenda.aim(on.event(), on.aim) } else { Some(Aim::Myself) }
    {
        let counts_its_own = |effect: &Effect| matches!(effect, Effect::Write | Effect::Preserve(_));
        if kind.charges.is_some() && !content.involves(&kind.effects, counts_its_own) {
            agenda.then(Charge::fee(item));
            items.update(on.item, |tool| tool.charges -= 1);
        }
        agenda.spend_move().then(Discharge { kind: item.kind, aim, to_hit: 0, cause });
    }
}

step! {
/// Uses a pick or a polearm, if it has come to be wielded.
Swing(item) { aim: Option<Aim> }
}

fn swing(on: On<Swing>, content: Res<Rulebook>, mut agenda: ResMut<Agenda>, items: Items) {
    let Some(item) = items.get(on.item).filter(|item| item.slot == Some(Slot::Hand)) else { return };
    if content[item.kind].is(ItemTrait::Polearm) {
        agenda.then(Reach { aim: if let Some(Aim::Toward(dir)) = on.aim { Some(dir) } else { None } });
    } else if let Some(aim) = agenda.aim(on.event(), on.aim) {
        agenda.then(Hew { pick: on.item, aim, effort: 0 });
    }
}

step! { Rub(item) }

fn rub(on: On<Rub>, content: Res<Rulebook>, mut agenda: ResMut<Agenda>, items: Items, hero: TheHero) {
    let Some(item) = items.get(on.item) else { return };
    let kind = &content[item.kind];
    let effects =
        if kind.class == ItemClass::Stone && kind.rubbed.is_empty() { &kind.effects } else { &kind.rubbed };
    agenda.spend_move().then(Befall::new(
        hero.0,
        effects,
        Cause::item(hero.0, item, hero.1.0).using(on.item),
    ));
    if effects.is_empty() {
        agenda.tell(Tone::Plain, "You rub it, and nothing comes of that.");
    }
}
