//! Giving to a temple's priest.

use super::bill::Counter;
use crate::gods::{Judged, Piety, Protect};
use crate::prelude::*;

/// For each experience level. Protection costs from twice this to under three times.
const PIOUS_SUM: u32 = 200;
const SURE_PROTECTION: i32 = 9;
const MOST_PROTECTION: i32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_step(donate);
}

step! { Donate(priest) }

fn donate(
    step: InRef<Donate>,
    mut counter: Counter,
    mut rng: ResMut<Rng>,
    hero: Single<(Entity, &Rank, &Piety)>,
) {
    let ((who, rank, piety), name) = (*hero, counter.narrator.name(step.priest));
    let (gold, unit) = (counter.items.gold(who), PIOUS_SUM * rank.0 as u32);
    if gold == 0 {
        counter.agenda.spend_move();
        return counter
            .narrator
            .say(format!("{name} looks at your purse, and speaks of the blessings of poverty."));
    }
    let question = format!(
        "How much do you give? {} would be thought generous, and you have {gold}.",
        counter.money(2 * unit)
    );
    let Some(words) = counter.agenda.words(&*step, &None, question) else { return };
    let Ok(gift) = words.parse::<u32>().map(|gift| gift.min(gold)) else {
        counter.agenda.tell(Tone::Plain, "That is not a sum of money.").then(step.clone());
        return;
    };
    counter.hand_over(who, step.priest, gift);
    let is_protected = piety.protection < SURE_PROTECTION
        || (piety.protection < MOST_PROTECTION && rng.one_in(piety.protection));
    let (tone, news) = match gift / unit {
        _ if gift == 0 => {
            counter.agenda.then(Judged { amount: -1 });
            (Tone::Warning, "will remember that")
        }
        0 if gold - gift > gift.saturating_mul(2) => (Tone::Plain, "counts it twice, and sighs"),
        0 | 1 => (Tone::Plain, "thanks you"),
        2 if is_protected => {
            counter
                .agenda
                .then(Protect { amount: if piety.protection == 0 { rng.between(2, 4) } else { 1 } });
            (Tone::Good, "lays a hand on you, and you feel shielded")
        }
        _ => {
            counter.agenda.then(Judged { amount: if gold - gift < gift.saturating_mul(2) { 2 } else { 0 } });
            (Tone::Good, "is deeply moved")
        }
    };
    counter.agenda.spend_move();
    counter.narrator.say_in(tone, format!("{name} {news}."));
}
