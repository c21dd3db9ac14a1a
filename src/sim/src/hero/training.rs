//! Attributes rising and falling: by exercise, by magic and by poison.

use gehennom_content::Attribute::{self, Constitution, Dexterity, Strength, Wisdom};
use gehennom_content::Attributes;
use gehennom_view::Burden;

use super::attributes::LEAST;
use super::{BaseAttributes, Hunger, Nutrition};
use crate::prelude::*;

const FIRST_CHECK: i64 = 600;
const MOST_EXERCISE: i8 = 50;
/// Exercise takes no attribute past this.
const NATURAL_LIMIT: u8 = 18;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Training>("training");
    app.add_step(weaken).add_step(improve).add_step(restore_ability).add_step(exercise).add_step(review);
}

#[derive(Component, Serialize, Deserialize)]
pub struct Training {
    /// The highest that each attribute had been when it last fell.
    peaks: Attributes,
    exercise: [i8; 6],
    next_check: i64,
}

impl Default for Training {
    fn default() -> Self {
        Self { peaks: Attributes::default(), exercise: [0; 6], next_check: FIRST_CHECK }
    }
}

impl Training {
    pub fn lost(&self, base: &BaseAttributes, attribute: Attribute) -> u8 {
        self.peaks[attribute].saturating_sub(base.0[attribute])
    }

    fn work(&mut self, attribute: Attribute, is_good: bool, value: u8, rng: &mut Rng) {
        if matches!(attribute, Attribute::Intelligence | Attribute::Charisma) {
            return;
        }
        let change = if is_good { i8::from(rng.below(19) > value.into()) } else { -i8::from(rng.one_in(2)) };
        let counter = &mut self.exercise[attribute as usize];
        *counter = counter.saturating_add(change).clamp(-MOST_EXERCISE, MOST_EXERCISE);
    }
}

fn name_of(attribute: Attribute) -> String {
    format!("{attribute:?}").to_lowercase()
}

step! { Weaken(target) { attribute: Attribute, amount: i32 } }

fn weaken(
    step: InRef<Weaken>,
    mut agenda: ResMut<Agenda>,
    mut heroes: Query<(&mut BaseAttributes, &mut Training, &Properties)>,
) {
    let Ok((mut base, mut training, properties)) = heroes.get_mut(step.target) else { return };
    let before = base.0[step.attribute];
    if !properties.has_any(traits![Invulnerable | SustainsAbility]) && step.amount > 0 && before > LEAST {
        training.peaks[step.attribute] = training.peaks[step.attribute].max(before);
        base.0[step.attribute] = (i32::from(before) - step.amount).max(LEAST.into()) as u8;
        agenda
            .tell(Tone::Danger, format!("Your {} ebbs.", name_of(step.attribute)))
            .then(Refresh { who: step.target });
    }
}

step! { Improve { attribute: Attribute, amount: i32 } }

fn improve(
    step: InRef<Improve>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &mut BaseAttributes, &Properties)>,
) {
    let (who, hero, mut base, properties) = hero.into_inner();
    let (before, cap) = (base.0[step.attribute], content[hero.race].attribute_caps[step.attribute]);
    if !properties.has(Trait::SustainsAbility) && step.amount > 0 && before < cap {
        base.0[step.attribute] = (i32::from(before) + step.amount).min(cap.into()) as u8;
        agenda.tell(Tone::Good, format!("Your {} grows.", name_of(step.attribute))).then(Refresh { who });
    }
}

step! { RestoreAbility { most: u8 } }

fn restore_ability(
    step: InRef<RestoreAbility>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &mut BaseAttributes, &Training)>,
) {
    let (who, mut base, training) = hero.into_inner();
    let mut drained: Vec<_> =
        Attribute::ALL.into_iter().filter(|&attribute| training.lost(&base, attribute) > 0).collect();
    rng.shuffle(&mut drained);
    for attribute in drained.into_iter().take(step.most.into()) {
        base.0[attribute] = training.peaks[attribute];
        agenda.tell(Tone::Good, format!("Your {} comes back.", name_of(attribute))).then(Refresh { who });
    }
}

step! { Exercise { attribute: Attribute, is_good: bool } }

impl Exercise {
    pub fn of(attribute: Attribute) -> Self {
        Self { attribute, is_good: true }
    }

    pub fn abuse(attribute: Attribute) -> Self {
        Self { attribute, is_good: false }
    }
}

fn exercise(step: InRef<Exercise>, mut rng: ResMut<Rng>, hero: Single<(&mut Training, &Properties)>) {
    let (mut training, properties) = hero.into_inner();
    if properties.form.is_none() || step.attribute == Wisdom {
        training.work(step.attribute, step.is_good, properties.attributes[step.attribute], &mut rng);
    }
}

step! {
/// Every ten turns the way that the hero lives counts as exercise, and now and then it all takes effect.
Review
}

fn review(
    _: InRef<Review>,
    clock: Res<Clock>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &mut Training, &BaseAttributes, &Nutrition, &Properties)>,
) {
    let ((target, mut training, base, nutrition, properties), rng) = (hero.into_inner(), &mut *rng);
    let habits = [
        (nutrition.hunger() == Hunger::Satiated, Dexterity, false),
        (nutrition.hunger() == Hunger::Fed, Constitution, true),
        (nutrition.hunger() == Hunger::Weak, Strength, false),
        (nutrition.hunger() == Hunger::Fainting || properties.has(Trait::Ill), Constitution, false),
        (
            matches!(properties.burden, Burden::Stressed | Burden::Strained)
                || properties.has(Trait::Regenerates),
            Strength,
            true,
        ),
        (
            properties.burden >= Burden::Strained || properties.has_any(traits![Lame | Fumbling | Stunned]),
            Dexterity,
            false,
        ),
        (properties.has_any(traits![Confused | Hallucinating]), Wisdom, false),
    ];
    for (_, attribute, is_good) in habits.into_iter().filter(|(applies, ..)| *applies) {
        training.work(attribute, is_good, properties.attributes[attribute], rng);
    }
    if clock.turn < training.next_check {
        return;
    }
    training.next_check = clock.turn.saturating_add(rng.between(800, 999).into());
    for attribute in Attribute::ALL {
        let counter = &mut training.exercise[attribute as usize];
        let weight = i32::from(*counter).abs() * if attribute == Wisdom { 3 } else { 2 } / 3;
        let takes =
            rng.below(MOST_EXERCISE.into()) < weight && (*counter < 0 || base.0[attribute] < NATURAL_LIMIT);
        match (takes, *counter > 0) {
            (true, true) => _ = agenda.then(Improve { attribute, amount: 1 }),
            (true, false) => _ = agenda.then(Weaken { target, attribute, amount: 1 }),
            (false, _) => {}
        }
        *counter = if takes { 0 } else { *counter / 2 };
    }
}
