//! Beams and bouncing rays, from wands, spells and breath.

use super::Provoke;
use crate::content::{AttackKind, Bolt, BoltPath, Effect, Effects};
use crate::sim::prelude::*;
use crate::sim::world::Dig;
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(discharge).add_observer(breathe).add_observer(fly_bolt);
}

step! {
    /// Lets loose a wand's or a spell's effects.
    Discharge { kind: Id<ItemKind>, aim: Aim, to_hit: i32, cause: Cause }
}

fn discharge(
    on: On<Discharge>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    positions: Query<&Position>,
) {
    let (kind, user, cause) = (&content[on.kind], on.cause.by, on.cause.clone());
    let Ok(&Position(at)) = positions.get(user) else { return };
    let Some(bolt) = &kind.bolt else {
        agenda.then(Befall::new(user, &kind.effects, cause));
        return;
    };
    let shows = (bolt.path == BoltPath::Dig && on.aim != Aim::Myself)
        || (bolt.path == BoltPath::Ray && !narrator.sight().hero_has(Trait::Blind));
    if shows && narrator.senses(user) {
        narrator.discover(on.kind);
    }
    match (bolt.path, on.aim) {
        (_, Aim::Myself) => {
            narrator.say(format!("You turn the {} on yourself.", bolt.name.as_deref().unwrap_or("magic")));
            agenda.then(Befall::new(user, &kind.effects, cause));
        }
        (BoltPath::Dig, aim) => _ = agenda.then(Dig { digger: user, aim }),
        (path, Aim::Toward(dir)) => {
            let range = rng.between(if path == BoltPath::Ray { 7 } else { 6 }, 13);
            agenda.then(FlyBolt {
                bolt: bolt.clone(),
                at,
                dir,
                range,
                to_hit: on.to_hit,
                effects: kind.effects.clone(),
                cause,
            });
        }
        _ => narrator.say("The magic spends itself on bare stone."),
    }
}

step! { Breathe(monster) { dir: Dir } }

fn breathe(
    on: On<Breathe>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Species, &Position, &Rank)>,
) {
    let Ok((&Species(species), &Position(at), rank)) = monsters.get(on.monster) else { return };
    let Some(attack) = content[species].attacks.iter().find(|attack| attack.kind == AttackKind::Breath)
    else {
        return;
    };
    if narrator.senses(on.monster) {
        let name = narrator.name(on.monster);
        narrator.say_in(Tone::Warning, format!("{name} draws breath, and lets it go!"));
    }
    let damage = Effect::Damage { dice: attack.damage, element: attack.element };
    agenda.then(FlyBolt {
        bolt: Bolt { path: BoltPath::Ray, name: Some("breath".into()), colour: attack.colour },
        at,
        dir: on.dir,
        range: rng.between(7, 13),
        to_hit: 0,
        effects: std::iter::once(damage).chain(attack.effects.iter().cloned()).collect(),
        cause: Cause::new(on.monster, Agent::Monster(species), rank.0),
    });
}

step! {
    /// A bolt's flight as far as the next creature; it schedules the rest.
    FlyBolt { bolt: Bolt, at: Pos, dir: Dir, range: i32, to_hit: i32, effects: Effects, cause: Cause }
}

fn fly_bolt(
    on: On<FlyBolt>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<&Properties>,
) {
    let (mut flight, is_ray) = (on.clone(), on.bolt.path == BoltPath::Ray);
    let mut squares = Vec::new();
    let mut struck = None;
    while flight.range > 0 && struck.is_none() {
        flight.range -= 1;
        flight.at = flight.at + flight.dir;
        squares.push(flight.at);
        if level.terrain(flight.at).is_walkable() {
            struck = crowd.at(flight.at);
        } else if is_ray {
            flight.dir = bounce(&level, flight.at, flight.dir, &mut rng);
            flight.range -= 1;
        } else {
            flight.range = 0;
        }
    }
    let sight = narrator.sight();
    squares.retain(|&pos| sight.in_line(pos) && !sight.hero_has(Trait::Blind));
    if let Some(colour) = on.bolt.colour.filter(|_| !squares.is_empty()) {
        narrator.cue(Cue::Ray { squares, colour });
    }
    let Some((target, properties)) = struck.and_then(|target| Some((target, creatures.get(target).ok()?)))
    else {
        return;
    };

    let hit = !is_ray || ray_hits(properties.ac, on.to_hit, &mut rng);
    let reflected = hit && is_ray && properties.has(Trait::Reflecting);
    if is_ray && narrator.senses(target) {
        let (what, name) = (on.bolt.name.as_deref().unwrap_or("ray"), narrator.name(target));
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
    } else if hit {
        agenda.then(Befall::new(target, &on.effects, on.cause.clone()));
        if on.cause.by == narrator.hero() {
            agenda.then(Provoke { target });
        }
    }
    if hit {
        flight.range -= if is_ray { 2 } else { 3 };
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
