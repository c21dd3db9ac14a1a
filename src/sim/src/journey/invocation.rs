//! The Bell, the Book and the Candelabrum, and the stairs that they open.

use gehennom_content::Effects;

use crate::items::resettle;
use crate::prelude::*;
use crate::senses::Look;
use crate::world::{Displace, Dungeon, TrapSite};

pub(super) fn plugin(app: &mut App) {
    app.saved_resource::<Tolled>("tolled").add_step(toll).add_step(invoke);
}

/// The turn on which the Bell was last rung on the vibrating square.
#[derive(Resource, Default, Serialize, Deserialize)]
struct Tolled(Option<i64>);

step! { Toll }

fn toll(
    _: InRef<Toll>,
    level: Res<Level>,
    clock: Res<Clock>,
    mut tolled: ResMut<Tolled>,
    mut narrator: Narrator,
) {
    if level.fixtures.seal == Some(narrator.sight().eye()) {
        tolled.0 = Some(clock.turn);
        narrator.say_in(Tone::Magic, "The floor takes up the note, and holds it.");
    }
}

step! { Invoke { elsewhere: Effects, cause: Cause } }

fn invoke(
    step: InRef<Invoke>,
    content: Res<Rulebook>,
    (clock, tolled, sight, crowd): (Res<Clock>, Res<Tolled>, Res<Sight>, Res<Crowd>),
    mut level: ResMut<Level>,
    mut dungeon: ResMut<Dungeon>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let (rules, hero, centre) = (&content.rules().invocation, sight.hero(), sight.eye());
    if level.fixtures.seal != Some(centre) {
        agenda.then(Befall::new(hero, &step.elsewhere, step.cause.clone()));
        return;
    }
    let candelabrum = items.held_by(hero).map(|(_, item)| item).filter(|item| item.kind == rules.candelabrum);
    let lack = match candelabrum.max_by_key(|item| item.lit) {
        Some(item) if item.is_cursed() => Some("a cursed light is no light at all"),
        Some(item) if item.lit && item.state.uses < rules.candles => {
            Some("there are too few flames to read by")
        }
        Some(item) if item.lit => {
            let is_ringing =
                tolled.0.is_some_and(|turn| clock.turn.saturating_sub(turn) <= rules.turns.into());
            (!is_ringing).then_some("they want a bell still ringing behind them")
        }
        _ => Some("they want a light of their own to be read by"),
    };
    if let Some(lack) = lack {
        agenda.tell(Tone::Warning, format!("The words fall dead: {lack}."));
        return;
    }
    level.fixtures.seal = None;
    dungeon.unseal();
    for at in centre.block(5) {
        if !Level::is_diggable(at) || level.terrain(at).is_stairs() || level.is_a_way(at) {
            continue;
        }
        let terrain = match at.steps_to(centre) {
            0 => Terrain::StairsDown,
            3 | 4 => Terrain::Pool,
            _ => Terrain::Floor,
        };
        level.remove_trap(at);
        level.set_boulder(at, false);
        level.set(at, terrain);
        level.lit.set(at, true);
        if at.steps_to(centre) == 1 {
            level.traps.push(TrapSite { at, kind: rules.ring, known: true });
        } else if terrain == Terrain::Pool {
            crowd.at(at).into_iter().for_each(|who| _ = agenda.then(Displace { who }));
            resettle(&mut agenda, &items, at);
        }
    }
    agenda.tell(
        Tone::Magic,
        "The walls sink, the floor splits, and you stand at the head of a stair, ringed with fire and water.",
    );
    agenda.then(Look).then(Befall::new(hero, &rules.aftermath, step.cause.clone()));
}
