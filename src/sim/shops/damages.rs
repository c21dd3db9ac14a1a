//! Broken walls and doors: who is to blame, what they cost, and mending them.

use super::{Keeper, Keepers};
use crate::content::capitalised;
use crate::sim::items::{MoveItem, Whither};
use crate::sim::pets::Sway;
use crate::sim::prelude::*;
use crate::sim::report::money;
use crate::sim::senses::Look;
use crate::sim::turn::Mover;
use crate::view::QuestionKind;

const PRICE_OF_A_DOOR: u32 = 400;
const PRICE_OF_A_WALL: u32 = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(inspect).add_observer(demand_damages).add_observer(repair);
}

step! {
    /// Shopkeepers look for new breaches, each time that the move changes sides.
    Inspect { culprit: Mover }
}

fn inspect(on: On<Inspect>, level: Res<Level>, mut agenda: ResMut<Agenda>, mut keepers: Keepers) {
    for shop in level.premises.iter().filter(|premises| premises.is_shop) {
        let Some(keeper) = keepers.of(shop) else { continue };
        let is_owed = on.culprit == Mover::Hero && keepers.is_at_work(keeper);
        let Some(mut account) = keepers.get_mut(keeper) else { continue };
        let fresh: Vec<_> = shop.breaches(&level).filter(|at| !account.breaches.contains(at)).collect();
        if is_owed && !fresh.is_empty() {
            agenda.then(DemandDamages { keeper, is_door: fresh.contains(&shop.door) });
        }
        account.breaches.extend(fresh);
    }
}

step! { DemandDamages(keeper) { is_door: bool } }

fn demand_damages(
    on: On<DemandDamages>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    mut keepers: Keepers,
) {
    let (what, price) = if on.is_door { ("door", PRICE_OF_A_DOOR) } else { ("wall", PRICE_OF_A_WALL) };
    let (hero, money, name) = (narrator.hero(), money(&content, price), narrator.name(on.keeper));
    let purse = items.find(hero, |item| item.kind == content.rules().gold && item.count >= price);
    let question = capitalised(&format!("{name} wants {money} for the {what}. Pay it?"));
    let pays = match purse {
        Some(_) => {
            agenda.ask(on.event(), QuestionKind::Confirm, question).map(|answer| answer == Answer::Yes)
        }
        None => Some(false),
    };
    let (Some(pays), Some(mut keeper)) = (pays, keepers.get_mut(on.keeper)) else { return };
    match purse.filter(|_| pays) {
        Some(gold) => {
            narrator.say(format!("You pay for the {what}."));
            agenda
                .then(MoveItem { count: Some(price), ..MoveItem::quietly(gold, Whither::Holder(on.keeper)) });
        }
        None => {
            keeper.robbed = keeper.robbed.saturating_add(price);
            narrator.say_in(Tone::Danger, format!("{name} roars for {money}, or your hide, for the {what}!"));
            agenda.then(Sway { target: on.keeper, attitude: Attitude::Hostile });
        }
    }
}

step! { Repair(keeper) { breach: Pos, is_door: bool } }

fn repair(
    on: On<Repair>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut keepers: Query<&mut Keeper>,
) {
    level.set(on.breach, if on.is_door { Terrain::OpenDoor } else { Terrain::Wall });
    keepers
        .get_mut(on.keeper)
        .into_iter()
        .for_each(|mut keeper| keeper.breaches.retain(|&at| at != on.breach));
    if narrator.sight().sees(on.breach) {
        narrator.say(format!(
            "At a word from the shopkeeper, the {} is whole again.",
            if on.is_door { "door" } else { "wall" }
        ));
    }
    agenda.then(Look);
}
