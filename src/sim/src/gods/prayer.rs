//! Prayer: whether it is heard, and what comes of it.

use gehennom_content::{Blessing, ItemClass, LevelTrait, Trouble};

use super::Piety;
use crate::creature::{SetTimer, Timer};
use crate::journey::{Conduct, Harassment};
use crate::prelude::*;
use crate::shops::Keepers;
use crate::triggers::Judge;

const TURNS_OF_PRAYER: i32 = 3;
/// A cure may fail to end its trouble.
const MOST_CURES: u8 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_step(pray).add_step(answer_prayer).add_step(mend).add_step(favour).add_step(smite);
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Verdict {
    Heard,
    TooSoon,
    Unworthy,
    OutOfReach,
}

fn divine(target: Entity, god: &str) -> Cause {
    Cause { by: target, ..Cause::fate(&format!("was struck down by {god}")) }
}

fn worst<'a>(troubles: &'a [Trouble], judge: &Judge, who: Entity, rng: &mut Rng) -> Option<&'a Trouble> {
    troubles.iter().find(|trouble| judge.holds(&trouble.when, who, &divine(who, ""), rng))
}

step! { Pray }

fn pray(
    step: InRef<Pray>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    level: Res<Level>,
    judge: Judge,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
    hero: Single<(Entity, &Hero, &Properties, &Piety)>,
) {
    let (target, hero, properties, piety) = *hero;
    let (rules, god) = (content.rules(), content[hero.role].gods.of(properties.alignment));
    if !agenda.confirm(&*step, format!("Pray to {god}?")) {
        return;
    }
    let patience = match () {
        () if worst(&rules.prayer.major_troubles, &judge, target, &mut rng).is_some() => 200,
        () if worst(&rules.prayer.minor_troubles, &judge, target, &mut rng).is_some() => 100,
        () => 0,
    };
    let verdict = match () {
        () if level.is(LevelTrait::Infernal) => Verdict::OutOfReach,
        () if piety.timeout(clock.turn) > patience => Verdict::TooSoon,
        () if properties.luck < 0 || piety.record < 0 || piety.anger > 0 => Verdict::Unworthy,
        () => Verdict::Heard,
    };
    commands.entity(target).entry::<Piety>().and_modify(move |mut piety| piety.verdict = Some(verdict));
    agenda.spend_move().then(Conduct::Atheist).tell(Tone::Plain, format!("You kneel, and call on {god}."));
    let timer = Timer::Set(TURNS_OF_PRAYER);
    agenda.then(SetTimer { target, condition: rules.conditions.praying, timer });
    if verdict == Verdict::Heard {
        agenda.tell(Tone::Magic, "A stillness closes round you like a wall.");
        agenda.then(SetTimer { target, condition: rules.conditions.sheltered, timer });
    }
}

step! { AnswerPrayer }

fn answer_prayer(
    _: InRef<AnswerPrayer>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
    keepers: Keepers,
    harassment: Res<Harassment>,
    hero: Single<(Entity, &Hero, &Position, &Properties, &mut Piety)>,
) {
    let (who, hero, &Position(at), properties, mut piety) = hero.into_inner();
    let Some(mut verdict) = piety.verdict.take() else { return };
    let god = content[hero.role].gods.of(properties.alignment);
    let altar = if let Terrain::Altar(altar) = level.terrain(at) { Some(altar) } else { None };
    let is_own = altar == Some(properties.alignment);
    if altar.is_some()
        && (verdict == Verdict::Heard || (!is_own && verdict != Verdict::OutOfReach))
        && consecrate(
            &content,
            &mut items,
            at,
            if is_own { Blessing::Blessed } else { Blessing::Cursed },
            !properties.has(Trait::Blind),
        )
    {
        agenda.tell(
            Tone::Magic,
            if is_own {
                "The water on the altar fills with light."
            } else {
                "The water on the altar clouds over."
            },
        );
        if !is_own {
            verdict = Verdict::TooSoon;
        }
    }
    match verdict {
        Verdict::OutOfReach => {
            agenda.tell(Tone::Warning, format!("{god} cannot reach you down here."));
            if piety.record <= 0 || rng.lucky(piety.record, properties.luck) > 0 {
                agenda.then(Smite);
            }
        }
        Verdict::TooSoon => {
            piety.add_luck(-3);
            piety.provoke(1);
            agenda.then(Refresh { who }).then(Smite);
        }
        Verdict::Unworthy => _ = agenda.then(Smite),
        Verdict::Heard => {
            let mood = match piety.record {
                Piety::DEVOUT.. => "delighted with",
                4.. => "pleased with",
                _ => "content with",
            };
            agenda.tell(Tone::Good, format!("You know that {god} is {mood} you."));
            let roll = rng.die(
                properties.luck
                    + 2
                    + i32::from(is_own)
                    + i32::from(is_own && keepers.of_temple(at).is_some()),
            );
            let goodwill = match piety.record {
                ..=0 => i32::from(rng.lucky(2, properties.luck) == 0),
                1..=3 => 1,
                _ if altar.is_none() => roll.min(3),
                _ => roll,
            };
            if piety.record < 2 {
                piety.add_record(1, clock.turn);
            }
            let extra = (i64::from(piety.crowned) + i64::from(harassment.has_begun())) * rng.spread(1000);
            let timeout = rng.spread(content.rules().prayer.timeout.into()) + extra;
            piety.set_timeout(clock.turn, timeout);
            agenda.then(Mend { goodwill, cures: 0 });
        }
    }
}

/// Blesses or curses the water lying there, and says whether there was any.
fn consecrate(content: &Content, items: &mut Items, at: Pos, blessing: Blessing, seen: bool) -> bool {
    let water = content.rules().blanks.get(&ItemClass::Potion);
    let mut pile = items.lying_at(at);
    pile.retain(|&entity| items.get(entity).is_some_and(|item| Some(&item.kind) == water));
    for &entity in &pile {
        items.update(entity, |item| (item.blessing, item.knows_blessing) = (blessing, seen));
    }
    !pile.is_empty()
}

step! {
/// Puts one trouble right, and comes again for the next. `goodwill` of 1 mends the worst major trouble, 2 all
/// of them, 3 one minor instead if there are none, 4 everything, and 5 adds a favour.
Mend { goodwill: i32, cures: u8 }
}

fn mend(
    step: InRef<Mend>,
    content: Res<Rulebook>,
    judge: Judge,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties, &Piety)>,
) {
    let ((who, hero, properties, piety), rules) = (*hero, &content.rules().prayer);
    let (major, minor) = (
        worst(&rules.major_troubles, &judge, who, &mut rng),
        worst(&rules.minor_troubles, &judge, who, &mut rng),
    );
    let is_first = step.cures == 0;
    let due = major
        .filter(|_| step.goodwill >= 2 || (step.goodwill == 1 && is_first))
        .or(minor.filter(|_| step.goodwill >= 4 || (step.goodwill == 3 && is_first)));
    let is_untroubled = is_first && major.is_none() && minor.is_none();
    match due.filter(|_| step.cures < MOST_CURES) {
        Some(trouble) => {
            let cause = divine(who, &content[hero.role].gods.of(properties.alignment));
            agenda.then(Befall::new(who, &trouble.cure, cause)).then(Mend { cures: step.cures + 1, ..*step });
        }
        None if if is_untroubled { piety.record >= Piety::DEVOUT } else { step.goodwill >= 5 } => {
            _ = agenda.then(Favour)
        }
        None => {}
    }
}

step! { Favour }

fn favour(
    _: InRef<Favour>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties, &mut Piety)>,
) {
    let ((who, hero, properties, mut piety), rules) = (hero.into_inner(), &content.rules().prayer);
    let favour = rules.favours.get(rng.below((properties.luck + 6) / 2) as usize);
    let crowns = favour.is_none() && piety.record >= Piety::PIOUS && !piety.crowned;
    piety.crowned |= crowns;
    if let Some(effects) = if crowns { Some(&rules.crowning) } else { favour.or(rules.favours.last()) } {
        agenda.then(Befall::new(
            who,
            effects,
            divine(who, &content[hero.role].gods.of(properties.alignment)),
        ));
    }
}

step! {
/// The hero's god is angry.
Smite
}

fn smite(
    _: InRef<Smite>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Hero, &Properties, &mut Piety)>,
) {
    let ((who, hero, properties, mut piety), smitings) =
        (hero.into_inner(), &content.rules().prayer.smitings);
    let luck = if properties.luck > 0 || piety.record >= 4 { properties.luck / 3 } else { properties.luck };
    let wrath = rng.below((3 * piety.anger - luck).clamp(1, 15)) as usize;
    piety.protection = 0;
    piety.set_timeout(clock.turn, rng.spread(300));
    agenda.then(Refresh { who });
    if let Some(effects) = smitings.get(wrath).or(smitings.last()) {
        agenda.then(Befall::new(
            who,
            effects,
            divine(who, &content[hero.role].gods.of(properties.alignment)),
        ));
    }
}
