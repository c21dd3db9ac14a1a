//! Consulting an oracle.

use gehennom_view::QuestionKind;

use crate::prelude::*;
use crate::shops::Counter;

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Revelations>("revelations").add_step(consult);
}

/// How many the hero has been given.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Revelations(usize);

step! { Consult(oracle) { wants_more: bool } }

fn consult(
    step: InRef<Consult>,
    content: Res<Rulebook>,
    mut counter: Counter,
    mut given: ResMut<Revelations>,
    mut rng: ResMut<Rng>,
    hero: Single<(Entity, &Rank), With<Hero>>,
    monsters: Query<&Species>,
) {
    let Some(counsel) =
        monsters.get(step.oracle).ok().and_then(|species| content[species.0].counsel.as_ref())
    else {
        return;
    };
    let ((who, rank), name) = (*hero, counter.narrator.name(step.oracle));
    let (what, price) = match step.wants_more {
        true => (
            "a revelation",
            u32::from(counsel.revelation_price) + u32::from(counsel.price_per_level) * rank.0 as u32,
        ),
        false => ("a hint", counsel.hint_price.into()),
    };
    if counter.items.gold(who) < price {
        return counter.narrator.say(format!(
            "{name} asks {} for {what}, and foresees that you cannot pay.",
            counter.money(price)
        ));
    }
    let question = format!("Pay {} for {what}?", counter.money(price));
    match counter.agenda.ask(&*step, QuestionKind::Confirm, question) {
        Some(Answer::Yes) => {}
        Some(_) if !step.wants_more => {
            counter.agenda.then(Consult { wants_more: true, ..*step });
            return;
        }
        _ => return,
    }
    let words = match step.wants_more {
        true => counsel.revelations.get(given.0 % counsel.revelations.len().max(1)).cloned(),
        false => rng.pick(&counsel.hints),
    };
    given.0 = given.0.wrapping_add(step.wants_more.into());
    counter.hand_over(who, step.oracle, price);
    counter.agenda.spend_move();
    counter.narrator.say_in(
        Tone::Magic,
        format!("{name} says, “{}”", words.as_deref().unwrap_or("I have nothing to add.")),
    );
}
