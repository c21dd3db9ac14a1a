//! Lamps, and their fuel.

use gehennom_content::ItemTrait;

use super::{Consume, Lying};
use crate::prelude::*;
use crate::senses::{Glowing, Look};

const LOW_FUEL: i32 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_step(set_lamp).add_step(burn_fuel).add_step(fit_candles);
}

step! { SetLamp(lamp) { lit: bool } }

fn set_lamp(
    step: InRef<SetLamp>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let Some(&lamp) = items.get(step.lamp) else { return };
    let (owner, noun) = (items.owner(step.lamp), narrator.bare_name(&lamp));
    let has_fuel = lamp.charges > 0 || content[lamp.kind].charges.is_none();
    let catches = step.lit && has_fuel && !(lamp.is_cursed() && rng.one_in(2));
    if owner == Some(narrator.hero()) {
        narrator.say(match (step.lit, catches) {
            (true, true) => format!("Your {noun} is lit."),
            (true, false) if has_fuel => format!("Your {noun} sputters, and does not catch."),
            (true, false) if content[lamp.kind].is(ItemTrait::Candelabrum) => {
                format!("Your {noun} has no candles.")
            }
            (true, false) => format!("Your {noun} is dry."),
            (false, _) => format!("Your {noun} goes out."),
        });
    }
    items.update(step.lamp, |lamp| {
        lamp.lit = catches;
        if !has_fuel && content[lamp.kind].is(ItemTrait::Candelabrum) {
            lamp.state.uses = 0;
        }
    });
    match content[lamp.kind].lamp.filter(|_| catches) {
        Some(glow) => commands.entity(step.lamp).insert(Glowing(glow)),
        None => commands.entity(step.lamp).remove::<Glowing>(),
    };
    if !has_fuel && content[lamp.kind].is(ItemTrait::BurnsAway) {
        agenda.then(Consume { item: step.lamp });
    }
    match owner {
        Some(who) => agenda.then(Refresh { who }),
        None => agenda.then(Look),
    };
}

step! { BurnFuel }

fn burn_fuel(
    _: InRef<BurnFuel>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut lamps: Query<(Entity, &Uid, &mut Item, Has<Lying>), With<Glowing>>,
) {
    for (lamp, _, mut item, lying) in lamps.iter_mut().sort::<&Uid>() {
        if content[item.kind].charges.is_none() {
            continue;
        }
        // Fuel is in no name, so the pack need not be described again.
        let fuel = &mut item.bypass_change_detection().charges;
        *fuel -= 1;
        if *fuel <= 0 {
            agenda.then(SetLamp { lamp, lit: false });
        } else if *fuel == LOW_FUEL && !lying {
            agenda.tell(Tone::Warning, "Your light is burning low.");
        }
    }
}

step! {
    /// Fills a candelabrum from the pack, or else lights it or puts it out.
    FitCandles(holder)
}

fn fit_candles(
    step: InRef<FitCandles>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
) {
    let Some(&holder) = items.get(step.holder) else { return };
    let room = content.rules().invocation.candles.saturating_sub(holder.state.uses);
    let spare = items
        .held_by(sight.hero())
        .filter(|(_, item)| content[item.kind].is(ItemTrait::BurnsAway) && !holder.lit);
    let candles: Vec<_> = spare.map(|(entity, candle)| (entity, candle.charges)).take(room.into()).collect();
    agenda.spend_move();
    let Some(shortest) = candles
        .iter()
        .map(|(_, fuel)| *fuel)
        .chain((holder.state.uses > 0).then_some(holder.charges))
        .min()
        .filter(|_| !candles.is_empty())
    else {
        agenda.then(SetLamp { lamp: step.holder, lit: !holder.lit });
        return;
    };
    items.update(step.holder, |holder| {
        (holder.charges, holder.state.uses) = (shortest, holder.state.uses + candles.len() as u8)
    });
    let count = if candles.len() == 1 { "a candle".to_owned() } else { format!("{} candles", candles.len()) };
    agenda.tell(Tone::Plain, format!("You fit {count}. Apply it again to light it."));
    candles.into_iter().for_each(|(item, _)| _ = agenda.then(Consume { item }));
}
