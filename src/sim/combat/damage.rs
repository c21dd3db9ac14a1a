//! Injury, poison, and the offence they give.

use super::Die;
use crate::content::{Attribute, Element, Occasion};
use crate::sim::creature::{Conditions, SetTimer, Timer};
use crate::sim::gods::Judged;
use crate::sim::hero::{Interrupt, Reversion, Revert, Weaken};
use crate::sim::journey::Alarm;
use crate::sim::monsters::{Disposition, Mind, Unmask};
use crate::sim::pets::Abuse;
use crate::sim::prelude::*;
use crate::sim::triggers::announce;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(harm).add_observer(poison).add_observer(provoke);
}

step! { Harm(target) { amount: i32, element: Element, cause: Cause } }

fn harm(
    on: On<Harm>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut creatures: Query<(&mut Health, &Position, &Properties, &Conditions)>,
    mut minds: Query<&mut Mind>,
) {
    let Ok((mut health, &Position(at), properties, conditions)) = creatures.get_mut(on.target) else {
        return;
    };
    let (is_hero, sensed) = (on.target == narrator.hero(), narrator.senses(on.target));
    if on.amount <= 0 || health.hp <= 0 || properties.has(Trait::Invulnerable) {
        return;
    }
    for (condition, _) in conditions.iter().filter(|(id, _)| content[*id].ended_by == Some(on.element)) {
        agenda.then(SetTimer { target: on.target, condition, timer: Timer::Set(0) });
    }
    if on.element.resistance().is_some_and(|resistance| properties.has(resistance)) {
        if sensed {
            let name = narrator.name(on.target);
            narrator.say(format!("{} off the {}.", name.does("shrug"), noun(on.element)));
        }
        return;
    }
    let is_spell = on.element == Element::Magic || on.cause.potency > 0;
    let is_halved = if is_spell {
        properties.has(Trait::HalfSpell)
    } else {
        on.element == Element::Physical && properties.has(Trait::HalfPhysical)
    };
    let amount = if is_halved { (on.amount + 1) / 2 } else { on.amount };
    health.hp -= amount;
    if is_hero && let Ok(mut mind) = minds.get_mut(on.cause.by) {
        mind.has_attacked = true;
    }
    if sensed {
        narrator.cue(Cue::Hurt { at, damage: is_hero.then_some(amount) });
    }
    if health.hp <= 0 && is_hero && properties.form.is_some() && !properties.has(Trait::Unchanging) {
        agenda.then(Revert { reason: Reversion::Spent });
        return;
    } else if health.hp <= 0 {
        agenda.then(Die { victim: on.target, cause: on.cause.clone() });
        return;
    } else if is_hero {
        agenda.then(Interrupt);
    }
    announce(&mut agenda, &content, Occasion::Hurt, on.target, on.cause.by);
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
    on: On<Poison>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<(&Health, &Properties)>,
) {
    let (target, cause) = (on.target, on.cause.clone());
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
                attribute: on.attribute,
                amount: if on.is_mild { 1 } else { rng.dice(2, 2) },
            })
        }
        Some(_) => {
            let amount = if on.is_mild { rng.die(6) } else { rng.between(6, 15) };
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
    on: On<Provoke>,
    mut commands: Commands,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Disposition, &Properties)>,
) {
    let Ok((disposition, own)) = monsters.get(on.target) else { return };
    commands.entity(on.target).remove::<Asleep>();
    agenda.then(Unmask { monster: on.target }).then(Abuse { pet: on.target });
    if disposition.0 == Attitude::Peaceful {
        commands.entity(on.target).insert(Disposition(Attitude::Hostile));
        let name = narrator.name(on.target);
        narrator.say_in(Tone::Warning, format!("{name} turns on you!"));
        agenda.then(Judged { amount: -1 });
        agenda.then_any(own.has_any(traits![Human | Watch]).then(|| Alarm.into()));
    }
}
