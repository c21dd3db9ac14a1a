//! The map and the monsters on it, as the hero perceives and remembers them.

use gehennom_content::LevelTrait;
use gehennom_view::{Knowledge, LightView, MonsterView, PlaceView};

use super::looks::Mark;
use crate::items::Lying;
use crate::monsters::{Disguise, Disposition};
use crate::pets::Leashed;
use crate::prelude::*;
use crate::senses::{Glowing, Look, Sense, Squares};
use crate::turn::Speed;
use crate::world::Dungeon;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_map).add_step(enter_map).add_step(map_level).add_step(remember_light);
}

#[derive(Event)]
pub struct ShowMap;

fn show_map(
    _: On<ShowMap>,
    mut level: ResMut<Level>,
    crowd: Res<Crowd>,
    mut narrator: Narrator,
    mut floor: Query<(&Lying, &mut Item)>,
    monsters: Query<(&Uid, &Position, &Properties, &Disposition, (&Speed, &Rank), Has<Asleep>, Has<Glowing>)>,
    glows: Query<(&Glowing, AnyOf<(&Position, &Lying)>)>,
    mimics: Query<(&Position, &Disguise)>,
    leashed: Query<(), With<Leashed>>,
    mut piles: Local<Vec<(Pos, u64, Item)>>,
) {
    let (eye, blind) = (narrator.sight.eye(), narrator.sight.hero_has(Trait::Blind));
    let hallucinating = narrator.sight.hero_has(Trait::Hallucinating);
    // A blind hero feels the ground all round, but finds items only underfoot.
    let (ground, searched) = match blind {
        true if narrator.sight.hero_has(Trait::Levitates) => (Squares::disc(eye, 1), Squares::default()),
        true => (Squares::disc(eye, 1), Squares::disc(eye, 0)),
        false => (*narrator.sight.seen(), *narrator.sight.seen()),
    };

    piles.clear();
    let mut piled = Squares::default();
    for (lying, mut item) in floor.iter_mut().filter(|(lying, _)| searched.contains(lying.at)) {
        if !blind && !item.seen {
            item.seen = true;
        }
        piled.set(lying.at, true);
        piles.push((lying.at, lying.order, *item));
    }
    for (&Position(at), disguise) in mimics.iter().filter(|(position, _)| searched.contains(position.0)) {
        piled.set(at, true);
        piles.push((at, u64::MAX, Item { seen: true, ..Item::plain(disguise.0) }));
    }
    piles.sort_unstable_by_key(|&(at, order, _)| (at, order));

    let (content, report) = (&*narrator.content, &mut *narrator.report);
    report.perceive(ground);
    let (bare, level) = (searched - piled, &mut *level);
    ground.for_each(|pos| {
        let cell = &mut report.view.map[pos];
        cell.terrain = match level.terrain(pos) {
            Terrain::Altar(_)
                if level.is(LevelTrait::HighAltars)
                    && pos.steps_to(eye) > 1
                    && !matches!(cell.terrain, Terrain::Altar(_)) =>
            {
                Terrain::HighAltar
            }
            terrain => terrain,
        };
        cell.locked &= cell.terrain == Terrain::ClosedDoor;
        cell.divined = false;
        cell.knowledge = if blind { Knowledge::Felt } else { Knowledge::Seen };
        cell.lit = if blind { cell.lit } else { level.lit.contains(pos) };
        (cell.trap, cell.obstacle, cell.engraving) = (None, None, cell.engraving.filter(|_| blind));
        if bare.contains(pos) {
            (cell.item, cell.pile, cell.visited) = (None, false, false);
        }
    });
    (ground & *level.boulders())
        .for_each(|pos| report.view.map[pos].obstacle = Some(report.mark_look(content, Mark::Boulder)));
    for cloud in level.clouds.iter().filter(|_| !blind) {
        ground.for_each(|pos| {
            if cloud.covers(level, pos) {
                report.view.map[pos].obstacle = Some(report.mark_look(content, Mark::Cloud))
            }
        });
    }
    for inscription in
        level.inscriptions.iter().filter(|inscription| !blind && ground.contains(inscription.at))
    {
        report.view.map[inscription.at].engraving = Some(report.mark_look(content, Mark::Engraving));
    }
    narrator.dismiss(eye);
    for trap in level.traps.iter_mut().filter(|trap| ground.contains(trap.at)) {
        trap.known |= narrator.content[trap.kind].obvious;
        if trap.known {
            narrator.remember_trap(trap);
        }
    }
    for pile in piles.chunk_by(|a, b| a.0 == b.0) {
        let (at, _, top) = pile[pile.len() - 1];
        let imagined = narrator.imagine().map(|kind| Item { seen: true, ..Item::plain(kind) });
        let look = narrator.item_look(&imagined.unwrap_or(top));
        let cell = &mut narrator.report.view.map[at];
        cell.visited = at == eye || (cell.visited && (hallucinating || cell.item == Some(look)));
        (cell.item, cell.pile) = (Some(look), pile.len() > 1);
    }

    narrator.report.view.monsters.clear();
    for &monster in crowd.roster() {
        let Ok((uid, &Position(pos), properties, disposition, (speed, rank), asleep, glows)) =
            monsters.get(monster)
        else {
            continue;
        };
        let Some(sense) = narrator.sight.sense(pos, properties.traits, glows) else {
            if narrator.sight.is_warned_of(pos) && disposition.0 == Attitude::Hostile && rank.0 >= 4 {
                let look =
                    narrator.report.mark_look(&narrator.content, Mark::Warning((rank.0 / 4).min(5) as u8));
                let (attitude, no) = (Attitude::Hostile, false);
                narrator.report.view.monsters.push(MonsterView {
                    id: uid.0,
                    pos,
                    look,
                    attitude,
                    asleep: no,
                    fleeing: no,
                    seen: no,
                    sessile: no,
                    leashed: no,
                });
            }
            continue;
        };
        let look = narrator.look_of(monster);
        narrator.dismiss(pos);
        narrator.report.view.monsters.push(MonsterView {
            id: uid.0,
            pos,
            look,
            attitude: disposition.0,
            asleep: asleep || properties.has(Trait::Unconscious),
            fleeing: properties.has(Trait::Fleeing),
            seen: sense == Sense::Eyes,
            sessile: speed.0 == 0 && !hallucinating,
            leashed: leashed.contains(monster),
        });
    }

    let lights = &mut narrator.report.view.lights;
    lights.clear();
    for (glow, (standing, lying)) in &glows {
        let at = standing.map(|position| position.0).or(lying.map(|lying| lying.at));
        if let Some(pos) = at.filter(|&at| !blind && narrator.sight.in_line(at)) {
            lights.push(LightView { pos, radius: glow.0.radius, colour: glow.0.colour });
        }
    }
    lights.sort_unstable_by_key(|light| (light.pos, light.radius, light.colour.channels()));
}

step! {
    /// The hero has come to another level.
    EnterMap { mapped: bool }
}

fn enter_map(
    step: InRef<EnterMap>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    let (content, place) = (&*narrator.content, level.place);
    let name = match level.temporary {
        true => {
            level.drawing.map_or("The Arena".into(), |map| format!("The map {}", content.id_of(map)).into())
        }
        false => dungeon.name(content, place),
    };
    narrator.report.view.place = PlaceView {
        branch: content.id_of(place.branch).clone(),
        level: place.level,
        depth: dungeon.depth(place),
        name,
        theme: content.id_of(dungeon.character(content, place).theme()).clone(),
        is_puzzle: level.is(LevelTrait::Puzzle),
    };
    narrator.cue(Cue::Arrived);
    if step.mapped {
        agenda.then(MapLevel { extent: Extent::Given });
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Extent {
    /// Secret ways included.
    Whole,
    /// The same, with its boulders and known traps, and whatever the level.
    Given,
    /// One square in seven.
    Patches,
    Near(u8),
}

step! {
/// Puts the level on the hero's map.
MapLevel { extent: Extent }
}

fn map_level(
    step: InRef<MapLevel>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    if level.is(LevelTrait::Unmappable) && !matches!(step.extent, Extent::Given) {
        if !matches!(step.extent, Extent::Near(_)) {
            narrator.say_in(Tone::Warning, "The shape of this place slides out of your mind.");
        }
        return;
    } else if let Extent::Given = step.extent {
        let boulder = narrator.report.mark_look(&narrator.content, Mark::Boulder);
        level.boulders().for_each(|pos| narrator.report.view.map[pos].obstacle = Some(boulder));
        level.traps.iter().filter(|trap| trap.known).for_each(|trap| narrator.remember_trap(trap));
    }
    if let Extent::Whole | Extent::Given = step.extent {
        Pos::all().for_each(|pos| _ = level.uncover(pos));
    }
    Pos::all().filter(|&pos| !level.terrain(pos).is_stone()).collect::<Squares>().grown().for_each(|pos| {
        let is_shown = match step.extent {
            Extent::Whole | Extent::Given => true,
            Extent::Patches => rng.one_in(7),
            Extent::Near(steps) => pos.steps_to(narrator.sight.eye()) <= steps.into(),
        };
        if is_shown {
            let cell = &mut narrator.report.view.map[pos];
            cell.divined |= cell.knowledge == Knowledge::Unknown && !matches!(step.extent, Extent::Given);
            narrator.remember_terrain(&level, pos);
        }
    });
    agenda.then(Look);
}

step! {
    /// The hero watched these squares grow light or dark.
    RememberLight { squares: Box<Squares> }
}

fn remember_light(step: InRef<RememberLight>, level: Res<Level>, mut narrator: Narrator) {
    if !narrator.sight.hero_has(Trait::Blind) {
        (*step.squares & *narrator.sight.line())
            .for_each(|pos| narrator.report.view.map[pos].lit = level.lit.contains(pos));
    }
}
