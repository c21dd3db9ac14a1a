//! Runs the content's effects, by handing each to the rule that owns it.

use gehennom_content::{Effect, Effects, ItemTrait, Routine, Tabled, capitalised};
use gehennom_view::QuestionKind;

use super::combat::{Bewilder, Dazzle, Die, Harm, Overwhelm, Petrify, Poison, Vanish};
use super::creature::{
    Become, Heal, HeldBy, Polymorph, Rescue, SapHealth, SetIntrinsic, SetTimer, Shift, Stuck, Timer,
};
use super::hero::{DrainLevel, GainLevel};
use super::items::{
    Alter, Animate, Discard, Enchant, NewItem, RemoveCurse, RuinItems, Steal, Whither, roll_kit,
};
use super::journey::{Alarm, Harass, TeleportToVault};
use super::monsters::{Near, Pose, SpawnMonster, TeleportToStairs};
use super::pets::Sway;
use super::prelude::*;
use super::report::Probe;
use super::senses::{Illuminate, Noise, line_of_sight};
use super::triggers::{Count, Fuse, Judge, Unwind};
use super::world::{
    Displace, DropBoulders, Fall, HideTrap, LayTrap, LevelTeleport, Recall, RemoveTrap, Rise, RollBoulder,
    Teleport, Vent,
};

mod cause;
mod heroic;

pub use cause::{Agent, Cause};

const MOST_MADE_AT_ONCE: i32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.add_step(befall).add_step(spread).add_step(ask);
}

step! {
    /// Runs effects on a creature, one to a step, so that each sees what the last one did.
    Befall(target) { effects: Effects, next: usize, cause: Cause }
}

impl Befall {
    pub fn new(target: Entity, effects: &Effects, cause: Cause) -> Self {
        Self { target, effects: effects.clone(), next: 0, cause }
    }
}

fn befall(
    step: InRef<Befall>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut fuse: ResMut<Fuse>,
    judge: Judge,
    creatures: Query<(&Position, &Properties, &Health, Has<Hero>)>,
) {
    let (target, cause) = (step.target, step.cause.clone());
    let creature = creatures.get(target).ok().filter(|(position, ..)| position.0.on_map());
    let (Some(effect), Some((&Position(at), properties, health, is_hero))) =
        (step.effects.get(step.next), creature)
    else {
        return;
    };
    let mut roll = |dice| rng.roll_at_level(dice, step.cause.level);
    match *effect {
        Effect::If { ref test, ref then, ref otherwise } => {
            let holds = judge.holds(test, target, &cause, &mut rng);
            agenda.then(Befall::new(target, if holds { then } else { otherwise }, cause));
        }
        Effect::Ask { ref question, ref then, ref otherwise } if is_hero => {
            let question = capitalised(&narrator.filled(question, cause.by)).into();
            agenda.then(Ask { target, question, then: then.clone(), otherwise: otherwise.clone(), cause });
        }
        Effect::Ask { ref otherwise, .. } => _ = agenda.then(Befall::new(target, otherwise, cause)),
        Effect::OneOf(ref choices) => {
            _ = agenda.then(Befall::new(target, &rng.pick(choices).unwrap_or_default(), cause))
        }
        Effect::ByLevel(ref choices) => {
            let roll = rng.below(cause.level);
            let chosen = choices.iter().rfind(|(least, _)| i32::from(*least) <= roll);
            chosen
                .into_iter()
                .for_each(|(_, effects)| _ = agenda.then(Befall::new(target, effects, cause.clone())));
        }
        Effect::Do(routine) => {
            let is_admitted = fuse.admits(&mut agenda, || {
                format!("the effects of {}", Routine::KIND.with_id(content.id_of(routine)))
            });
            if is_admitted {
                agenda.then(Befall::new(target, &content[routine].effects, cause)).then(Unwind);
            }
        }
        Effect::Deal(element, is_halved) => {
            let amount = if is_halved { (cause.potency + 1) / 2 } else { cause.potency };
            agenda.then(Harm { target, amount, element, cause });
        }
        Effect::Gather(ref breeds, count) => {
            for _ in 0..roll(count).min(MOST_MADE_AT_ONCE) {
                let Some(breed) = rng.pick(breeds) else { break };
                agenda.then(SpawnMonster::lone_enemy(breed, at));
            }
        }
        Effect::Steal { ref loot, ref then } => {
            _ = agenda.then(Steal { target, loot: loot.clone(), then: then.clone(), cause })
        }
        Effect::TeleportToStairs => _ = agenda.then(TeleportToStairs { monster: target }),
        Effect::Petrify => _ = agenda.then(Petrify { target, cause }),
        Effect::Become(species) => _ = agenda.then(Become { target, species }),
        Effect::Around(steps, ref effects) => {
            _ = agenda.then(Spread { at, steps, effects: effects.clone(), cause })
        }
        Effect::ToSource(ref effects) => _ = agenda.then(Befall::new(cause.by, effects, cause)),
        Effect::Count(counter, dice) => {
            _ = agenda.then(Count {
                keeper: judge.keeper(counter, target, &cause),
                counter,
                amount: Some(roll(dice)),
            })
        }
        Effect::Reset(counter) => {
            _ = agenda.then(Count { keeper: judge.keeper(counter, target, &cause), counter, amount: None })
        }
        Effect::Flash(colour) if narrator.sight().sees(at) => narrator.cue(Cue::Blast { at, colour }),
        Effect::Say { hero: Some(ref text), .. } if is_hero => {
            let tone = if matches!(cause.agent, Agent::Item(_)) { Tone::Magic } else { Tone::Warning };
            narrator.recite(tone, text, target);
            narrator.note_effect(&cause, effect);
        }
        Effect::Say { seen: Some(ref text), .. } if !is_hero && narrator.senses(target) => {
            narrator.recite(Tone::Plain, text, target);
            narrator.note_effect(&cause, effect);
        }
        Effect::Say { .. } | Effect::Flash(_) => {}
        Effect::Teach(ref lesson) if is_hero => narrator.teach(lesson.clone()),
        Effect::Reveal => {
            if let Agent::Item(kind) = cause.agent
                && cause.seen
                && narrator.senses(target)
            {
                narrator.discover(kind);
            }
        }
        Effect::Damage { dice, element } => {
            let rolled = roll(dice);
            agenda.then(Harm {
                target,
                amount: (rolled + i32::from(cause.bonus)).max(rolled.min(1)),
                element,
                cause,
            });
        }
        Effect::Heal { dice, raise_max } => {
            _ = agenda.then(Heal { target, amount: roll(dice), raise_max: raise_max.into() })
        }
        Effect::Mend(percent) => {
            _ = agenda.then(Heal {
                target,
                amount: (health.max - health.hp) * i32::from(percent) / 100,
                raise_max: 0,
            })
        }
        Effect::Absorb(share) => {
            _ = agenda.then(Heal {
                target,
                amount: 1 + cause.potency.checked_div(share.into()).unwrap_or(0),
                raise_max: 0,
            })
        }
        Effect::Overwhelm { condition, turns } => {
            _ = agenda.then(Overwhelm { target, source: cause.by, condition, turns: roll(turns) })
        }
        Effect::Wake => _ = commands.entity(target).remove::<Asleep>(),
        Effect::Shift(species) => _ = agenda.then(Shift { monster: target, species }),
        Effect::Pose(ref guises) => {
            agenda.then_any(rng.pick(guises).map(|species| Pose { monster: target, species }.into()))
        }
        Effect::Vanish if !is_hero => _ = agenda.then(Vanish { monster: target }),
        Effect::Forfeit(ref test) => {
            let is_given =
                |item: &Item| item.passes(&content, test) && !content[item.kind].is(ItemTrait::Unique);
            for (item, _) in judge.items.held_by(target).filter(|(_, item)| is_given(item)) {
                agenda.then(Discard { item });
            }
        }
        Effect::HideTrap(kind) => _ = agenda.then(HideTrap { at, kind }),
        Effect::DrainMaxHp(dice) => _ = agenda.then(SapHealth { target, amount: roll(dice) }),
        Effect::Inflict { condition, .. }
            if content[condition].resisted_by.is_some_and(|resistance| properties.has(resistance)) => {}
        Effect::Inflict { condition, turns } => {
            _ = agenda.then(SetTimer { target, condition, timer: Timer::Extend(roll(turns)) })
        }
        Effect::Cure(condition) => _ = agenda.then(SetTimer { target, condition, timer: Timer::Set(0) }),
        Effect::Grant(intrinsic) => _ = agenda.then(SetIntrinsic { target, intrinsic, present: true }),
        Effect::Revoke(intrinsic) => _ = agenda.then(SetIntrinsic { target, intrinsic, present: false }),
        Effect::Poison(attribute) => _ = agenda.then(Poison { target, attribute, is_mild: false, cause }),

        Effect::GainLevel => _ = agenda.then(GainLevel { target }),
        Effect::DrainLevel => _ = agenda.then(DrainLevel { target, cause }),
        Effect::Dazzle(dice) => _ = agenda.then(Dazzle { target, source: cause.by, turns: roll(dice) }),
        Effect::Bewilder(dice) => _ = agenda.then(Bewilder { target, turns: roll(dice) }),
        Effect::Noise(reach) => _ = agenda.then(Noise { at, reach_squared: reach.into() }),
        Effect::Light(radius) => _ = agenda.then(Illuminate { target, radius, lit: true }),
        Effect::Darken(radius) => _ = agenda.then(Illuminate { target, radius, lit: false }),
        Effect::Teleport => {
            let forced = !is_hero && cause.by == narrator.hero();
            agenda.then(Teleport { target, forced });
        }
        Effect::LevelTeleport => _ = agenda.then(LevelTeleport { target }),
        Effect::Rise => _ = agenda.then(Rise { target }),
        Effect::Fall => _ = agenda.then(Fall { target }),
        Effect::Summon(dice) => {
            for _ in 0..roll(dice).min(MOST_MADE_AT_ONCE) {
                agenda.then(SpawnMonster::random(Near::Square(at)));
            }
        }
        Effect::Create { monster, count, temper, traits } => {
            for _ in 0..roll(count).min(MOST_MADE_AT_ONCE) {
                agenda.then(SpawnMonster { intrinsics: traits, ..SpawnMonster::of(monster, at, temper) });
            }
        }
        Effect::Grab
            if cause.by != target
                && creatures.contains(cause.by)
                && !properties.has_any(traits![Slippery | Engulfed]) =>
        {
            commands.entity(target).insert(HeldBy(cause.by));
        }
        Effect::Grab => {}
        Effect::Ensnare(dice) => _ = commands.entity(target).insert(Stuck { struggles: roll(dice) }),
        Effect::Leave(kind) => _ = agenda.then(NewItem { item: Item::plain(kind), to: Whither::Floor(at) }),
        Effect::RemoveCurse(reach) => _ = agenda.then(RemoveCurse { target, reach }),
        Effect::Enchant(gear, dice) => {
            _ = agenda.then(Enchant { target, gear, amount: roll(dice), blessing: cause.blessing })
        }
        Effect::RuinItems(element) => _ = agenda.then(RuinItems { target, element, cause }),
        Effect::Alter { ref pick, ref changes, ref then, ref otherwise } => {
            let (pick, changes, then, otherwise) =
                (pick.clone(), changes.clone(), then.clone(), otherwise.clone());
            agenda.then(Alter { target, pick, changes, then, otherwise, cause });
        }
        Effect::Give(ref kit) => {
            for item in roll_kit(&content, kit, &mut rng) {
                agenda.then(NewItem { item: Item { slot: None, ..item }, to: Whither::Gift(target) });
            }
        }
        Effect::Displace => _ = agenda.then(Displace { who: target }),
        Effect::Rescue => _ = agenda.then(Rescue { target }),
        Effect::Slay if properties.has(Trait::Invulnerable) => {}
        Effect::Slay => _ = agenda.then(Die { victim: target, cause }),
        Effect::Probe => _ = agenda.then(Probe { target, thorough: true }),
        Effect::Polymorph => _ = agenda.then(Polymorph { target, cause }),
        Effect::Sway(temper) => _ = agenda.then(Sway { target, attitude: temper.into() }),
        Effect::DropBoulders(overhead) => _ = agenda.then(DropBoulders { at, overhead, cause }),
        Effect::SetTrap(kind) => _ = agenda.then(LayTrap { at, kind }),
        Effect::RemoveTrap => _ = agenda.then(RemoveTrap { at }),
        Effect::TeleportToVault => _ = agenda.then(TeleportToVault { who: target }),
        Effect::RollBoulder { ref hit, ref otherwise } => {
            _ = agenda.then(RollBoulder { target, at, hit: hit.clone(), otherwise: otherwise.clone(), cause })
        }
        Effect::Animate => _ = agenda.then(Animate { statue: Entity::PLACEHOLDER, at }),
        Effect::Vent { radius, turns, ref effects } => {
            _ = agenda.then(Vent { radius, turns: roll(turns), effects: effects.clone() })
        }
        Effect::Alarm => _ = agenda.then(Alarm),
        Effect::Recall(species) => _ = agenda.then(Recall { species }),
        Effect::Harass(turns) => _ = agenda.then(Harass { turns: roll(turns) }),
        ref heroic if is_hero => agenda.then_any(heroic::step_for(heroic, target, cause, roll)),
        // A monster learns nothing, prays to nobody and has no attributes.
        _ => {}
    }
    if step.next + 1 < step.effects.len() {
        agenda.then(Befall { next: step.next + 1, ..step.clone() });
    }
}

step! {
    /// Runs effects on everyone near a square, but for whoever is on it.
    Spread { at: Pos, steps: u8, effects: Effects, cause: Cause }
}

fn spread(
    step: InRef<Spread>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut fuse: ResMut<Fuse>,
    mut agenda: ResMut<Agenda>,
) {
    if fuse.admits(&mut agenda, || "effects of `Around`".to_owned()) {
        line_of_sight(&level, step.at).for_each(|pos| {
            if let Some(target) =
                crowd.at(pos).filter(|_| (1..=step.steps.into()).contains(&pos.steps_to(step.at)))
            {
                agenda.then(Befall::new(target, &step.effects, step.cause.clone()));
            }
        });
        agenda.then(Unwind);
    }
}

step! { Ask(target) { question: Text, then: Effects, otherwise: Effects, cause: Cause } }

fn ask(step: InRef<Ask>, mut agenda: ResMut<Agenda>) {
    if let Some(answer) = agenda.ask(&*step, QuestionKind::Confirm, step.question.clone()) {
        let effects = if answer == Answer::Yes { &step.then } else { &step.otherwise };
        agenda.then(Befall::new(step.target, effects, step.cause.clone()));
    }
}
