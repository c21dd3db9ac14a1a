//! Applying tools, and rubbing things.

use super::{FitCandles, Peek, PickLock, Remove, SetLamp, Wear, Wield};
use crate::content::{Effect, ItemClass, ItemTrait, Slot};
use crate::sim::combat::{Discharge, Reach};
use crate::sim::hero::Listen;
use crate::sim::pets::{Leash, Saddle};
use crate::sim::prelude::*;
use crate::sim::shops::Charge;
use crate::sim::world::{Hew, PlayTune};
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply).add_observer(swing).add_observer(rub);
}

type TheHero<'w, 's> = Single<'w, 's, (Entity, &'static Rank), With<Hero>>;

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
