//! Digging, by magic and by hand.

use gehennom_content::{Element, ItemTrait, Layout, LevelTrait};
use gehennom_view::Aim;

use super::earth::roll_upheaval;
use super::{Cheat, Dungeon, Fall, LayTrap, TrapSite, Upheave};
use crate::combat::{Fight, Harm};
use crate::creature::{SetTimer, Timer};
use crate::hero::{Toil, strength_to_hit};
use crate::items::{BreakStatue, OUT_OF_REACH};
use crate::prelude::*;
use crate::senses::Look;

const EFFORT_FOR_A_PIT: i32 = 50;
const EFFORT_FOR_A_WALL: i32 = 100;
const EFFORT_FOR_A_HOLE: i32 = 250;

pub(super) fn plugin(app: &mut App) {
    app.add_step(dig).add_step(hew);
}

step! { Dig(digger) { aim: Aim } }

fn dig(
    step: InRef<Dig>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    positions: Query<&Position>,
    crowd: Res<Crowd>,
    mut healths: Query<&mut Health>,
) {
    let Ok(&Position(mut at)) = positions.get(step.digger) else { return };
    if step.digger != narrator.hero() {
        if narrator.senses(step.digger) {
            let name = narrator.name(step.digger);
            narrator.say_in(Tone::Warning, format!("The floor melts, and {name} drops through it!"));
        }
        level.traps.push(TrapSite { at, kind: content.rules().hole, known: narrator.sight().sees(at) });
        agenda.then(Fall { target: step.digger });
        return;
    } else if let Some(mut health) =
        narrator.sight().gullet().and_then(|dir| healths.get_mut(crowd.at(at + dir)?).ok())
    {
        health.hp = 1;
        let condition = content.rules().conditions.engulfed;
        agenda.tell(Tone::Good, "You bore a way out through its side!");
        agenda.then(SetTimer { target: step.digger, condition, timer: Timer::Set(0) });
        return;
    }
    let on_stairs = level.terrain(at).is_stairs();
    let dir = match step.aim {
        Aim::Toward(dir) => dir,
        Aim::Down
            if level.terrain(at).is_altar()
                || level.terrain(at).is_liquid()
                || matches!(
                    level.terrain(at),
                    Terrain::Throne | Terrain::Air | Terrain::Cloud | Terrain::Drawbridge
                ) =>
        {
            agenda.tell(Tone::Plain, "What is under you does not yield.");
            return;
        }
        Aim::Down if !on_stairs => {
            if !level.is(LevelTrait::HardFloor) {
                agenda
                    .tell(Tone::Magic, "The floor melts away beneath you.")
                    .then(LayTrap { at, kind: content.rules().hole });
            }
            if !narrator.sight().hero_has(Trait::Levitates) {
                agenda.then(Fall { target: step.digger });
            }
            return;
        }
        _ => {
            let cause = Cause::fate("brought the ceiling down");
            agenda.tell(Tone::Warning, "A stone drops from the ceiling onto your head.");
            agenda.then(Harm { target: step.digger, amount: rng.die(6), element: Element::Physical, cause });
            return;
        }
    };
    let layout = dungeon.layout(&content, level.place);
    let in_maze = matches!(layout, Layout::Maze);
    let mut reach = rng.between(8, 25);
    while reach > 0 && Level::is_diggable(at + dir) {
        at = at + dir;
        reach -= 1;
        match level.terrain(at) {
            _ if !level.yields(at) => {
                agenda.tell(Tone::Plain, "Something there is too hard to dig.");
                break;
            }
            Terrain::Tree => level.set(at, Terrain::Floor),
            Terrain::Wall if !matches!(layout, Layout::Maze | Layout::Rooms | Layout::Drawn(_)) => {
                level.set(at, Terrain::Floor)
            }
            Terrain::Wall if in_maze => {
                level.set(at, Terrain::Floor);
                break;
            }
            Terrain::Wall | Terrain::ClosedDoor => {
                level.set(at, Terrain::Doorway);
                reach -= 2;
            }
            Terrain::Rock => {
                level.set(at, Terrain::Corridor);
                reach -= 1;
            }
            _ => {}
        }
    }
    agenda.tell(Tone::Magic, "Stone hisses away before the wand.").then(Look);
}

step! {
/// One move's work with a pick.
Hew(pick) { aim: Aim, effort: i32 }
}

fn hew(
    step: InRef<Hew>,
    content: Res<Rulebook>,
    dungeon: Res<Dungeon>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let ((target, &Position(from), properties), rules) = (*hero, content.rules());
    let Some(pick) = items.get(step.pick).filter(|_| items.owner(step.pick) == Some(target)) else { return };
    let at = if let Aim::Toward(dir) = step.aim { from + dir } else { from };
    let (terrain, is_down) = (level.terrain(at), step.aim == Aim::Down);
    let statue = items.find_at(at, |item| content[item.kind].is(ItemTrait::Statue));
    let refusal = match step.aim {
        Aim::Toward(dir) if crowd.at(at).is_some() => {
            agenda.then(Fight { dir });
            return;
        }
        Aim::Toward(_) if level.is_open(at) && statue.is_none() => Some("There is nothing there to dig."),
        Aim::Toward(_) if !level.yields(at) || terrain == Terrain::Bars => Some("This is too hard to dig."),
        Aim::Down if !properties.reaches_floor() => Some(OUT_OF_REACH),
        Aim::Down if !matches!(terrain, Terrain::Floor | Terrain::Corridor) || level.is_a_way(at) => {
            Some("You cannot dig here.")
        }
        Aim::Up | Aim::Myself => Some("You think better of it."),
        _ => None,
    };
    if let Some(refusal) = refusal {
        agenda.tell(Tone::Plain, refusal);
        return;
    }
    if step.effort == 0 {
        agenda.tell(Tone::Plain, "You start to dig.");
    }
    let stroke = (10 + rng.below(5) + strength_to_hit(properties.attributes) + pick.enchantment
        - pick.erosion()
        + properties.damage)
        .max(1);
    let effort = step.effort.saturating_add(stroke * if properties.has(Trait::Dwarf) { 2 } else { 1 });
    let is_pit = level.trap_at(at).is_some_and(|trap| trap.kind == rules.pit);
    agenda.spend_move();
    match is_down {
        true if !is_pit && effort > EFFORT_FOR_A_PIT => {
            level.traps.retain(|trap| trap.at != at);
            agenda
                .tell(Tone::Plain, "You have dug a pit. Dig on, and it will be a hole.")
                .then(LayTrap { at, kind: rules.pit });
        }
        true if effort > EFFORT_FOR_A_HOLE - EFFORT_FOR_A_PIT => {
            if !level.is(LevelTrait::HardFloor) {
                level.traps.retain(|trap| trap.at != at);
                agenda
                    .tell(Tone::Warning, "You break through the floor!")
                    .then(LayTrap { at, kind: rules.hole });
            }
            agenda.then(Fall { target });
        }
        false
            if effort > EFFORT_FOR_A_WALL
                && let Some(statue) = statue =>
        {
            _ = agenda.then(BreakStatue { statue })
        }
        false if effort > EFFORT_FOR_A_WALL => {
            if level.has_boulder(at) {
                agenda.then(Cheat);
            } else if terrain == Terrain::Rock
                && level.is(LevelTrait::Earthen)
                && let Some(opens) = roll_upheaval(pick.blessing, &mut rng)
            {
                agenda.then(Upheave { opens });
                return;
            }
            let news = match level.tile(at).true_terrain() {
                _ if level.has_boulder(at) => "The boulder falls to pieces.",
                Terrain::ClosedDoor => "You hack through the door.",
                Terrain::Wall => "You break through the wall.",
                Terrain::Tree => "You fell the tree.",
                _ => "You cut away the rock.",
            };
            let layout = dungeon.layout(&content, level.place);
            level.dig_out(at, layout);
            agenda.tell(Tone::Plain, news).then(Look);
        }
        _ => _ = agenda.then(Toil { next: Hew { effort, ..*step }.into() }),
    }
}
