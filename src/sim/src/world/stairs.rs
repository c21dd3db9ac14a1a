//! Stair climbing, and the other ways between levels: rising through ceilings and falling through
//! floors. Each only asks for a change of level; the mysterious force may redirect a climb.

use gehennom_content::{Effect, Element, LevelTrait};
use gehennom_view::{Burden, Outcome, Stairs};

use super::{ChangeLevel, Climb, Dungeon, EnterPortal, Landing, Migrate};
use crate::Plan;
use crate::combat::Harm;
use crate::creature::{Conditions, HeldBy, SetTimer, Stuck, Timer};
use crate::journey::QuestGate;
use crate::prelude::*;
use crate::steps::Step;
use crate::turn::EndGame;

const DEAD_END: &str = "These stairs end in solid rock.";

pub(super) fn plugin(app: &mut App) {
    app.add_step(take_stairs).add_step(rise).add_step(fall).add_step(reach_goal);
}

step! { TakeStairs { stairs: Stairs } }

fn take_stairs(
    step: InRef<TakeStairs>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Position, &Properties, Option<&HeldBy>, Has<Stuck>, &Conditions), With<Hero>>,
    positions: Query<&Position>,
    gate: QuestGate,
) {
    let (hero, &Position(at), properties, held_by, stuck, conditions) = *hero;
    if step.stairs == Stairs::Down && properties.has(Trait::Levitates) {
        match conditions.iter().find(|&(condition, _)| content[condition].at_will) {
            Some((condition, _)) => {
                agenda.spend_move().then(SetTimer { target: hero, condition, timer: Timer::Set(0) })
            }
            None => agenda.tell(Tone::Plain, "You are floating, and cannot go down."),
        };
        return;
    } else if level.trap_at(at).is_some_and(|trap| trap.kind == content.rules().portal && trap.known) {
        agenda.spend_move().then(EnterPortal);
        return;
    } else if step.stairs == Stairs::Down
        && level.trap_at(at).is_some_and(|trap| {
            trap.known && content.involves(&content[trap.kind].effects, |effect| *effect == Effect::Fall)
        })
    {
        agenda.spend_move().then(Fall { target: hero });
        return;
    }
    if level.terrain(at).leads() != Some(step.stairs) {
        agenda.tell(Tone::Plain, format!("There are no {} here.", step.stairs.terrain().name()));
        return;
    }
    let held = held_by
        .and_then(|holder| positions.get(holder.0).ok())
        .is_some_and(|holder| holder.0.steps_to(at) <= 1);
    if held || stuck {
        agenda.tell(Tone::Warning, "You are held fast, and cannot take the stairs.").spend_move();
        return;
    }
    let landing = Landing::beyond(&level, at, step.stairs);
    match (step.stairs, dungeon.leads(&level, at, step.stairs)) {
        (Stairs::Up, _) if properties.burden >= Burden::Stressed => {
            agenda.tell(Tone::Warning, "You cannot haul this much up the stairs.").spend_move();
        }
        (Stairs::Up, Some(to)) => _ = agenda.spend_move().then(Climb { to, landing }),
        (Stairs::Up, None) if !dungeon.is_summit(level.place) => _ = agenda.tell(Tone::Plain, DEAD_END),
        (Stairs::Up, None) if items.has_amulet(hero) => {
            _ = agenda.spend_move().then(way_out(&content, &plan, &dungeon))
        }
        (Stairs::Up, None) => {
            if agenda
                .confirm(&*step, "These stairs lead out, and the game will end. Leave without the Amulet?")
            {
                agenda.then(EndGame {
                    how: Outcome::Escaped,
                    cause: "left the dungeon without the Amulet".into(),
                });
            }
        }
        (Stairs::Down, Some(_)) if gate.is_shut() => {
            _ = agenda.spend_move().tell(Tone::Magic, QuestGate::REFUSAL)
        }
        (Stairs::Down, Some(to)) => {
            agenda.spend_move().then(ChangeLevel::with_followers(to, landing));
            if properties.burden >= Burden::Burdened && !properties.has(Trait::Flies) {
                let cause = Cause::fate("tumbled down a flight of stairs");
                agenda.tell(Tone::Warning, "Your load drags you down the stairs head first.");
                agenda.then(Harm { target: hero, amount: rng.die(3), element: Element::Physical, cause });
            }
        }
        (Stairs::Down, None) => _ = agenda.tell(Tone::Plain, DEAD_END),
    }
}

step! {
    /// The hero has come to a level, or come by the Amulet, and so may have won.
    ReachGoal
}

fn reach_goal(
    _: InRef<ReachGoal>,
    content: Res<Rulebook>,
    (plan, level, dungeon, sight): (Res<Plan>, Res<Level>, Res<Dungeon>, Res<Sight>),
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    if sight.eye().on_map()
        && dungeon.is_goal(&content[plan.scenario], level.place)
        && items.has_amulet(sight.hero())
    {
        agenda.then(victory(&content, &plan));
    }
}

/// What comes of carrying the Amulet out of the top level.
fn way_out(content: &Content, plan: &Plan, dungeon: &Dungeon) -> Step {
    match dungeon.beyond() {
        Some(to) => ChangeLevel::with_followers(to, Landing::Anywhere).into(),
        None => victory(content, plan).into(),
    }
}

pub fn victory(content: &Content, plan: &Plan) -> EndGame {
    EndGame { how: Outcome::Ascended, cause: content[plan.scenario].victory.clone() }
}

step! { Rise(target) }

fn rise(
    step: InRef<Rise>,
    content: Res<Rulebook>,
    plan: Res<Plan>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    positions: Query<&Position>,
) {
    let (who, is_hero) = (step.target, step.target == narrator.hero());
    let above = dungeon.above(level.place);
    let is_inside = positions.get(who).is_ok_and(|position| level.is_in_the_tower(position.0));
    let is_roofed =
        is_inside && !above.is_some_and(|above| dungeon.traits(&content, above).contains(LevelTrait::Tower));
    let leads_somewhere = match (is_hero, items.has_amulet(who)) {
        (true, true) if dungeon.is_summit(level.place) => true,
        (false, true) if dungeon.is_goal(&content[plan.scenario], level.place) => false,
        _ => above.is_some(),
    };
    let rises = leads_somewhere && !level.is(LevelTrait::HardCeiling) && !is_roofed;
    if narrator.senses(who) {
        let name = narrator.name(who);
        match (rises, is_hero) {
            (true, _) => {
                narrator.say_in(Tone::Magic, format!("{} up and through the ceiling!", name.does("float")))
            }
            (false, true) => {
                narrator.say_in(Tone::Warning, "An uneasy lightness comes over you, and passes.")
            }
            (false, false) => narrator.say(format!("{name} seems uneasy.")),
        }
    }
    match above {
        _ if !rises => {}
        Some(to) if is_hero => {
            _ = agenda
                .then(Climb { to, landing: if is_inside { Landing::Inside } else { Landing::FromBelow } })
        }
        Some(to) => _ = agenda.then(Migrate { who, to, by: None }),
        None => _ = agenda.then(way_out(&content, &plan, &dungeon)),
    }
}

step! { Fall(target) }

fn fall(
    step: InRef<Fall>,
    content: Res<Rulebook>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    positions: Query<&Position>,
    gate: QuestGate,
) {
    let is_hero = step.target == sight.hero();
    let is_on_a_trap = positions.get(step.target).is_ok_and(|position| level.trap_at(position.0).is_some());
    let chute = dungeon.below(level.place).filter(|_| level.is(LevelTrait::Chute) && is_on_a_trap);
    if is_hero && gate.is_shut() {
        agenda.tell(Tone::Magic, QuestGate::REFUSAL);
        return;
    } else if level.is(LevelTrait::HardFloor) && chute.is_none() {
        if is_hero {
            agenda.tell(Tone::Plain, "The rock below holds firm.");
        }
        return;
    }
    let mut levels = 1;
    while is_hero && !level.is(LevelTrait::Puzzle) && rng.one_in(4) {
        levels += 1;
    }
    let to = chute.unwrap_or_else(|| dungeon.down_to_the_seal(&content, level.place, levels));
    if is_hero {
        agenda.then(ChangeLevel::with_followers(to, Landing::Anywhere));
    } else {
        agenda.then(Migrate { who: step.target, to, by: None });
    }
}
