//! Beams and bouncing rays, from wands, spells and breath.

use gehennom_content::{AttackKind, Bolt, BoltPath, Colour, Effect, Effects, Element, ItemClass};
use gehennom_view::Aim;

use super::{Provoke, Spit};
use crate::effects::Spread;
use crate::hero::Energy;
use crate::prelude::*;
use crate::world::{BewitchWriting, Dig, EnchantDoor, Weather};

const ENERGY_OF_BREATH: i32 = 15;
const REACH_OF_A_GLANCE: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(discharge).add_step(exhale).add_step(breathe).add_step(fly_bolt);
}

step! {
    /// Lets loose a wand's or a spell's effects.
    Discharge { kind: Id<ItemKind>, aim: Aim, to_hit: i32, cause: Cause }
}

fn discharge(
    step: InRef<Discharge>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    level: Res<Level>,
    items: Items,
    positions: Query<&Position>,
) {
    let (kind, user, cause) = (&content[step.kind], step.cause.by, step.cause.clone());
    let Ok(&Position(at)) = positions.get(user) else { return };
    let Some(bolt) = &kind.bolt else {
        agenda.then(Befall::new(user, &kind.effects, cause));
        return;
    };
    let is_blind = narrator.sight().hero_has(Trait::Blind);
    let shows = shows_itself(bolt, step.aim, is_blind);
    if user == narrator.hero() && cause.seen && kind.class == ItemClass::Wand {
        let would_show = |bolt: &Bolt| shows_itself(bolt, step.aim, is_blind);
        narrator.deduce(step.kind, |other| {
            content[other].bolt.as_ref().is_some_and(|bolt| would_show(bolt) == shows)
        });
    }
    if shows && bolt.path == BoltPath::Ray && step.aim != Aim::Myself && narrator.senses(user) {
        narrator.say(format!("The {} leaps out.", bolt.name.as_deref().unwrap_or("ray")));
    }
    if shows && cause.seen && narrator.senses(user) {
        narrator.discover(step.kind);
    }
    match (bolt.path, step.aim) {
        (_, Aim::Myself) if user != narrator.hero() => {
            _ = agenda.then(Befall::new(user, &kind.effects, cause))
        }
        (_, Aim::Myself) => {
            narrator.say(format!(
                "You turn the {} on yourself.",
                bolt.name.as_deref().unwrap_or(if bolt.path == BoltPath::Glance {
                    &kind.name
                } else {
                    "magic"
                })
            ));
            agenda.then(Befall::new(user, &kind.effects, cause));
        }
        (BoltPath::Dig, aim) => _ = agenda.then(Dig { digger: user, aim }),
        (path, Aim::Toward(dir)) => {
            let gullet = narrator.sight().gullet().filter(|_| user == narrator.hero());
            let dir = gullet.unwrap_or(dir);
            let range = match path {
                _ if gullet.is_some() => 1,
                BoltPath::Glance => REACH_OF_A_GLANCE,
                BoltPath::Beam => rng.between(6, 13),
                _ => rng.between(7, 13),
            };
            agenda.then(FlyBolt {
                bolt: bolt.clone(),
                at,
                dir,
                range,
                to_hit: step.to_hit,
                effects: kind.effects.clone(),
                cause,
            });
        }
        (_, Aim::Down)
            if level.inscription_at(at).is_some()
                && let Some(tampering) = kind.engraving.as_ref().and_then(|engraving| engraving.tampers) =>
        {
            agenda.then(BewitchWriting { at, tampering });
            sweep(&mut agenda, &items, bolt, at, &cause)
        }
        (_, Aim::Down) if !bolt.floor.is_empty() && !items.lying_at(at).is_empty() => {
            sweep(&mut agenda, &items, bolt, at, &cause)
        }
        _ => narrator.say("It spends itself on bare stone."),
    }
}

fn shows_itself(bolt: &Bolt, aim: Aim, is_blind: bool) -> bool {
    (bolt.path == BoltPath::Dig && aim != Aim::Myself)
        || (matches!(bolt.path, BoltPath::Ray | BoltPath::Ball) && !is_blind)
}

/// Lets a bolt act on what lies at a square.
fn sweep(agenda: &mut Agenda, items: &Items, bolt: &Bolt, at: Pos, cause: &Cause) {
    for item in if bolt.floor.is_empty() { Vec::new() } else { items.lying_at(at) } {
        agenda.then(Befall::new(cause.by, &bolt.floor, cause.clone().upon(item)));
    }
}

step! {
/// The hero breathes or spits, in a form that can.
Exhale { aim: Option<Aim> }
}

fn exhale(
    step: InRef<Exhale>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &Properties, &mut Energy)>,
) {
    let (breather, properties, mut energy) = hero.into_inner();
    let has = |kind| properties.form.is_some_and(|form| content[form].attack(kind).is_some());
    if has(AttackKind::Spit) {
        if let Some(Aim::Toward(dir)) = agenda.aim(&*step, step.aim) {
            agenda.spend_move().then(Spit { spitter: breather, dir });
        }
    } else if !has(AttackKind::Breath) {
        agenda.tell(Tone::Plain, "Your breath harms nobody.");
    } else if energy.now < ENERGY_OF_BREATH {
        agenda.tell(Tone::Plain, format!("That takes {ENERGY_OF_BREATH} energy."));
    } else if let Some(Aim::Toward(dir)) = agenda.aim(&*step, step.aim) {
        energy.now -= ENERGY_OF_BREATH;
        agenda.spend_move().then(Breathe { breather, dir });
    }
}

step! { Breathe(breather) { dir: Dir } }

fn breathe(
    step: InRef<Breathe>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<(&Properties, &Position, &Rank)>,
) {
    let Ok((&Properties { form: Some(species), .. }, &Position(at), rank)) = creatures.get(step.breather)
    else {
        return;
    };
    let Some(attack) = content[species].attack(AttackKind::Breath) else {
        return;
    };
    if narrator.senses(step.breather) {
        let name = narrator.name(step.breather);
        narrator.say_in(Tone::Warning, format!("{} out a great breath!", name.does("let")));
    }
    let damage = Effect::Damage { dice: attack.damage, element: attack.element };
    agenda.then(FlyBolt {
        bolt: Bolt {
            path: BoltPath::Ray,
            name: Some("breath".into()),
            colour: attack.colour,
            floor: Effects::default(),
            doors: None,
            kindly: false,
        },
        at,
        dir: step.dir,
        range: rng.between(7, 13),
        to_hit: 0,
        effects: std::iter::once(damage).chain(attack.effects.iter().cloned()).collect(),
        cause: Cause::new(step.breather, Agent::Monster(species), rank.0),
    });
}

step! {
    /// A bolt's flight as far as the next creature; it schedules the rest.
    FlyBolt { bolt: Bolt, at: Pos, dir: Dir, range: i32, to_hit: i32, effects: Effects, cause: Cause }
}

fn fly_bolt(
    step: InRef<FlyBolt>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    creatures: Query<&Properties>,
) {
    let (mut flight, is_ray) = (step.clone(), step.bolt.path == BoltPath::Ray);
    let mut squares = Vec::new();
    let mut struck = None;
    while flight.range > 0 && struck.is_none() {
        flight.range -= 1;
        flight.at = flight.at + flight.dir;
        squares.push(flight.at);
        sweep(&mut agenda, &items, &step.bolt, flight.at, &step.cause);
        if matches!(level.terrain(flight.at), Terrain::Pool | Terrain::Lava | Terrain::Ice) {
            let deals = |wanted| {
                content.involves(
                    &step.effects,
                    |effect| matches!(effect, Effect::Damage { element, .. } if *element == wanted),
                )
            };
            let element = [Element::Cold, Element::Fire].into_iter().find(|&element| deals(element));
            agenda.then_any(element.map(|element| Weather { at: flight.at, element }.into()));
        }
        if let Some(magic) = step.bolt.doors {
            agenda.then(EnchantDoor { at: flight.at, magic, cause: step.cause.clone() });
        }
        if level.terrain(flight.at).is_walkable() || crowd.at(flight.at).is_some() {
            struck = crowd.at(flight.at);
        } else if is_ray {
            flight.dir = bounce(&level, flight.at, flight.dir, &mut rng);
            flight.range -= 1;
        } else {
            (flight.at, flight.range) = (flight.at + flight.dir.opposite(), 0);
        }
    }
    let sight = narrator.sight();
    squares.retain(|&pos| sight.in_line(pos) && !sight.hero_has(Trait::Blind));
    if let Some(colour) = step.bolt.colour.filter(|_| !squares.is_empty()) {
        narrator.cue(Cue::Ray { squares, colour });
    }
    if step.bolt.path == BoltPath::Ball {
        if narrator.sight().sees(flight.at) {
            narrator.cue(Cue::Blast { at: flight.at, colour: step.bolt.colour.unwrap_or(Colour::WHITE) });
            narrator.say(format!("The {} bursts!", step.bolt.name.as_deref().unwrap_or("ball")));
        }
        crowd
            .at(flight.at)
            .into_iter()
            .for_each(|target| _ = agenda.then(Befall::new(target, &step.effects, step.cause.clone())));
        agenda.then(Spread {
            at: flight.at,
            steps: 1,
            effects: step.effects.clone(),
            cause: step.cause.clone(),
        });
        return flight
            .at
            .block(1)
            .filter_map(|pos| crowd.at(pos))
            .for_each(|target| _ = agenda.then(Provoke { target }));
    }
    let Some((target, properties)) = struck.and_then(|target| Some((target, creatures.get(target).ok()?)))
    else {
        return;
    };

    let hit = !is_ray || ray_hits(properties.ac, step.to_hit, &mut rng);
    let reflected = hit && is_ray && properties.has(Trait::Reflecting);
    if is_ray && narrator.senses(target) {
        let (what, name) = (step.bolt.name.as_deref().unwrap_or("ray"), narrator.name(target));
        let verb = if reflected {
            "rebounds from"
        } else if hit {
            "strikes"
        } else {
            "streaks past"
        };
        let tone = if hit && !reflected && target == narrator.hero() { Tone::Danger } else { Tone::Plain };
        narrator.say_in(tone, format!("The {what} {verb} {name}."));
    }
    if reflected {
        flight.dir = flight.dir.opposite();
        let mirror = items.held_by(target).find(|(_, item)| item.grants(&content, Trait::Reflecting));
        if let Some((_, mirror)) =
            mirror.filter(|_| target == narrator.hero() && !properties.has(Trait::Blind))
        {
            narrator.discover(mirror.kind);
        }
    } else if hit {
        agenda.then(Befall::new(target, &step.effects, step.cause.clone()));
        if step.cause.by == narrator.hero() && !step.bolt.kindly {
            agenda.then(Provoke { target });
        }
    }
    if hit {
        flight.range -= match step.bolt.path {
            BoltPath::Ray => 2,
            BoltPath::Glance => REACH_OF_A_GLANCE,
            _ => 3,
        };
    }
    agenda.then(flight);
}

fn ray_hits(ac: i32, bonus: i32, rng: &mut Rng) -> bool {
    match rng.below(20) {
        0 => rng.die(10) < ac + bonus,
        roll => roll + rng.effective_ac(ac) + bonus > 3,
    }
}

/// The direction in which a ray leaves the wall at `at`.
fn bounce(level: &Level, at: Pos, dir: Dir, rng: &mut Rng) -> Dir {
    let (dx, dy) = dir.offset();
    let reverses = !dir.is_diagonal() || rng.one_in(if level.terrain(at) == Terrain::Rock { 10 } else { 75 });
    let deflections = [(Pos::new(at.x, at.y - dy), (dx, -dy)), (Pos::new(at.x - dx, at.y), (-dx, dy))];
    let open = deflections.into_iter().filter(|(side, _)| !reverses && level.terrain(*side).is_walkable());
    rng.pick_from(open.filter_map(|(_, (dx, dy))| Dir::from_offset(dx, dy))).unwrap_or(dir.opposite())
}
