//! Injury, poison, and the offence they give.

use gehennom_content::{Attribute, Element, Occasion};

use super::Die;
use crate::creature::{Conditions, SetTimer, Timer};
use crate::gods::Judged;
use crate::hero::{Interrupt, Reversion, Revert, Weaken};
use crate::journey::Alarm;
use crate::monsters::{Disposition, Mind, Unmask};
use crate::pets::Abuse;
use crate::prelude::*;
use crate::triggers::announce;

pub(super) fn plugin(app: &mut App) {
    app.add_step(harm).add_step(poison).add_step(provoke);
}

step! { Harm(target) { amount: i32, element: Element, cause: Cause } }

fn harm(
    step: InRef<Harm>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut creatures: Query<(&mut Health, &Position, &Properties, &Conditions)>,
    mut minds: Query<&mut Mind>,
) {
    let Ok((mut health, &Position(at), properties, conditions)) = creatures.get_mut(step.target) else {
        return;
    };
    let (is_hero, sensed) = (step.target == narrator.hero(), narrator.senses(step.target));
    if step.amount <= 0 || health.hp <= 0 || properties.has(Trait::Invulnerable) {
        return;
    }
    for (condition, _) in conditions.iter().filter(|(id, _)| content[*id].ended_by == Some(step.element)) {
        agenda.then(SetTimer { target: step.target, condition, timer: Timer::Set(0) });
    }
    if step.element.resistance().is_some_and(|resistance| properties.has(resistance)) {
        if sensed {
            let name = narrator.name(step.target);
            narrator.say(format!("{} off the {}.", name.does("shrug"), noun(step.element)));
        }
        return;
    }
    let is_spell = step.element == Element::Magic || step.cause.potency > 0;
    let is_halved = if is_spell {
        properties.has(Trait::HalfSpell)
    } else {
        step.element == Element::Physical && properties.has(Trait::HalfPhysical)
    };
    let amount = if is_halved { (step.amount + 1) / 2 } else { step.amount };
    health.hp -= amount;
    if is_hero && let Ok(mut mind) = minds.get_mut(step.cause.by) {
        mind.has_attacked = true;
    }
    if sensed {
        narrator.cue(Cue::Hurt { at, damage: is_hero.then_some(amount) });
    }
    if health.hp <= 0 && is_hero && properties.form.is_some() && !properties.has(Trait::Unchanging) {
        agenda.then(Revert { reason: Reversion::Spent });
        return;
    } else if health.hp <= 0 {
        agenda.then(Die { victim: step.target, cause: step.cause.clone() });
        return;
    } else if is_hero {
        agenda.then(Interrupt);
    }
    announce(&mut agenda, &content, Occasion::Hurt, step.target, step.cause.by);
}

fn noun(element: Element) -> &'static str {
    match element {
        Element::Physical => "blow",
        Element::Magic => "magic",
        Element::Fire => "heat",
        Element::Cold => "cold",
        Element::Shock => "shock",
        Element::Acid => "acid",
        Element::Poison => "poison",
    }
}

step! {
    Poison(target) {
        attribute: Attribute,
        /// As from a missile.
        is_mild: bool,
        cause: Cause,
    }
}

fn poison(
    step: InRef<Poison>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<(&Health, &Properties)>,
) {
    let (target, cause) = (step.target, step.cause.clone());
    let Ok((health, properties)) = creatures.get(target) else { return };
    let roll =
        if properties.has_any(traits![PoisonResistant | Invulnerable]) { None } else { Some(rng.below(30)) };
    if target == narrator.hero() {
        match roll {
            Some(0) => narrator.say_in(Tone::Danger, "Venom floods your veins, and your heart stops."),
            Some(_) => narrator.say_in(Tone::Danger, "Venom burns in the wound!"),
            None => narrator.say("The venom does you no harm."),
        }
    }
    match roll {
        Some(0) => _ = agenda.then(Harm { target, amount: health.hp, element: Element::Poison, cause }),
        Some(1..=5) => {
            _ = agenda.then(Weaken {
                target,
                attribute: step.attribute,
                amount: if step.is_mild { 1 } else { rng.dice(2, 2) },
            })
        }
        Some(_) => {
            let amount = if step.is_mild { rng.die(6) } else { rng.between(6, 15) };
            agenda.then(Harm { target, amount, element: Element::Poison, cause });
        }
        None => {}
    }
}

step! {
    /// The hero has attacked this monster: it wakes, and is peaceful no longer.
    Provoke(target)
}

fn provoke(
    step: InRef<Provoke>,
    mut commands: Commands,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Disposition, &Properties)>,
) {
    let Ok((disposition, own)) = monsters.get(step.target) else { return };
    commands.entity(step.target).remove::<Asleep>();
    agenda.then(Unmask { monster: step.target }).then(Abuse { pet: step.target });
    if disposition.0 == Attitude::Peaceful {
        commands.entity(step.target).insert(Disposition(Attitude::Hostile));
        let name = narrator.name(step.target);
        narrator.say_in(Tone::Warning, format!("{name} turns on you!"));
        agenda.then(Judged { amount: -1 });
        agenda.then_any(own.has_any(traits![Human | Watch]).then(|| Alarm.into()));
    }
}
