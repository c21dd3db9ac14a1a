//! Timed conditions and lasting intrinsics. Timers count turns, never moves.

use super::Disgorge;
use crate::content::{Condition, Occasion, Phrase};
use crate::sim::gods::AnswerPrayer;
use crate::sim::hero::{Reversion, Revert};
use crate::sim::items::{BurnFuel, RotCorpses};
use crate::sim::prelude::*;
use crate::sim::triggers::Owner;
use crate::sim::turn::Recite;
use crate::sim::world::Fume;

const TURNS_PER_MONSTER_HP: i32 = 20;
const TURNS_BETWEEN_ROT_CHECKS: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Conditions>("conditions").saved::<Intrinsics>("intrinsics");
    app.add_observer(set_timer).add_observer(expire).add_observer(set_intrinsic);
}

/// Running timers, each with its turns left.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Conditions(Vec<(Id<Condition>, i32)>);

impl Conditions {
    pub fn iter(&self) -> impl Iterator<Item = (Id<Condition>, i32)> {
        self.0.iter().copied()
    }

    pub fn turns_left(&self, condition: Id<Condition>) -> i32 {
        self.iter().find(|&(running, _)| running == condition).map_or(0, |(_, turns)| turns)
    }

    /// Counts off one turn.
    fn tick(&mut self, target: Entity, agenda: &mut Agenda) {
        self.0.retain_mut(|(condition, turns)| {
            *turns -= 1;
            if *turns <= 0 {
                agenda.then(Expire { target, condition: *condition });
            }
            *turns > 0
        });
    }
}

/// Traits gained for good, beyond those of the creature's kind.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Intrinsics(pub Traits);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Timer {
    Extend(i32),
    Set(i32),
}

step! { SetTimer(target) { condition: Id<Condition>, timer: Timer } }

fn set_timer(
    on: On<SetTimer>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<&mut Conditions>,
) {
    let Ok(mut conditions) = creatures.get_mut(on.target) else { return };
    let before = conditions.turns_left(on.condition);
    let turns = match on.timer {
        Timer::Extend(turns) => before.saturating_add(turns),
        Timer::Set(turns) => turns,
    };
    conditions.0.retain(|&(running, _)| running != on.condition);
    if turns > 0 {
        conditions.0.push((on.condition, turns));
    }
    agenda.then(Refresh { who: on.target });
    if turns <= 0 && on.target == sight.hero() && on.condition == content.rules().conditions.polymorphed {
        agenda.then(Revert { reason: Reversion::Undone });
    }
    if turns <= 0
        && before > 0
        && on.target == sight.hero()
        && on.condition == content.rules().conditions.engulfed
    {
        agenda.then(Disgorge { is_time_up: false });
    }
    if (before > 0) != (turns > 0) {
        mark_change(&mut agenda, &content, on.condition, turns > 0, on.target, sight.hero());
    }
}

fn mark_change(
    agenda: &mut Agenda,
    content: &Content,
    id: Id<Condition>,
    began: bool,
    target: Entity,
    hero: Entity,
) {
    // One that stands for a trait is spoken of when the trait comes or goes.
    if let Some((tone, text)) =
        news_of(&content[id], began).filter(|_| target == hero && content[id].stands_for.is_none())
    {
        agenda.then(Recite { tone, phrase: text.clone() });
    }
    Owner::Condition(id).announce(
        agenda,
        content,
        if began { Occasion::Begin } else { Occasion::End },
        target,
        Entity::PLACEHOLDER,
    );
}

/// What the hero is told when a condition begins or ends.
pub(super) fn news_of(condition: &Condition, began: bool) -> Option<(Tone, &Phrase)> {
    let tone = match (began, condition.harmful) {
        (true, true) => Tone::Danger,
        (true, false) | (false, true) => Tone::Good,
        (false, false) => Tone::Warning,
    };
    Some((tone, if began { &condition.begins } else { &condition.ends }.as_ref()?))
}

step! {
    /// A timer has run out.
    Expire(target) { condition: Id<Condition> }
}

fn expire(
    on: On<Expire>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<&mut Conditions>,
) {
    if let Some(cause) = &content[on.condition].fatal {
        agenda.then(crate::sim::combat::Die { victim: on.target, cause: Cause::fate(cause) });
    }
    agenda.then(Refresh { who: on.target });
    let known = &content.rules().conditions;
    if on.target == sight.hero() && on.condition == known.praying {
        agenda.then(AnswerPrayer);
    }
    if on.target == sight.hero() && on.condition == known.engulfed {
        agenda.then(Disgorge { is_time_up: true });
    }
    if on.target == sight.hero() && on.condition == known.polymorphed {
        agenda.then(Revert { reason: Reversion::Time });
    }
    match (content[on.condition].recurs, creatures.get_mut(on.target)) {
        (Some(turns), Ok(mut conditions)) if conditions.turns_left(on.condition) == 0 => {
            conditions.0.push((on.condition, rng.roll(turns).max(1)))
        }
        _ => mark_change(&mut agenda, &content, on.condition, false, on.target, sight.hero()),
    }
    Owner::Condition(on.condition).announce(
        &mut agenda,
        &content,
        Occasion::Expire,
        on.target,
        Entity::PLACEHOLDER,
    );
}

step! { SetIntrinsic(target) { intrinsic: Trait, present: bool } }

fn set_intrinsic(on: On<SetIntrinsic>, mut agenda: ResMut<Agenda>, mut creatures: Query<&mut Intrinsics>) {
    let Ok(mut intrinsics) = creatures.get_mut(on.target) else { return };
    intrinsics.0 = if on.present { intrinsics.0 | on.intrinsic } else { intrinsics.0 - on.intrinsic };
    agenda.then(Refresh { who: on.target });
}

step! {
    /// Monsters heal, and their timers run.
    MonsterUpkeep
}

impl Routine for MonsterUpkeep {
    fn perform(self, board: &mut Board) {
        let Board { clock, crowd, agenda, level, monsters, .. } = board;
        let everyone_heals = clock.every(TURNS_PER_MONSTER_HP);
        let mut bodies = monsters.bodies();
        for &who in crowd.roster() {
            let Ok((mut health, mut conditions, mut mind, own, position)) = bodies.get_mut(who) else {
                continue;
            };
            if own.has(Trait::Aquatic) && !level.water().contains(position.0) {
                health.hp = (health.hp - i32::from(clock.every(2))).max(1);
            } else if everyone_heals || own.has(Trait::Regenerates) {
                health.heal(1);
            }
            mind.recover();
            conditions.tick(who, agenda);
        }
    }
}

step! {
    /// The hero's timers run, with those of lamps, clouds and corpses.
    HeroTimers
}

impl Routine for HeroTimers {
    fn perform(self, board: &mut Board) {
        let Board { clock, level, agenda, hero, burning, .. } = board;
        let who = hero.entity;
        hero.conditions.tick(who, agenda);
        if !burning.is_empty() {
            agenda.then(BurnFuel);
        }
        if !level.clouds.is_empty() {
            agenda.then(Fume);
        }
        if clock.every(TURNS_BETWEEN_ROT_CHECKS) {
            agenda.then(RotCorpses);
        }
    }
}
