//! The stethoscope, whose first use on each turn is free.

use gehennom_view::Aim;

use crate::items::NO_FREE_HAND;
use crate::monsters::Unmask;
use crate::prelude::*;
use crate::report::Probe;
use crate::senses::Look;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Listened>("listened").add_step(listen);
}

/// The turn of the last use or, where the rules count by moves, the move.
#[derive(Component, Serialize, Deserialize)]
struct Listened(i64);

step! { Listen(tool) { aim: Option<Aim> } }

fn listen(
    step: InRef<Listen>,
    content: Res<Rulebook>,
    mut commands: Commands,
    clock: Res<Clock>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Properties, Option<&Listened>), With<Hero>>,
    creatures: Query<&Properties>,
) {
    let (who, &Position(from), properties, listened) = *hero;
    if !items.has_free_hand(who) {
        return narrator.say(NO_FREE_HAND);
    } else if properties.has(Trait::Deaf) {
        return narrator.say("You cannot hear a thing.");
    }
    let Some(aim) = agenda.aim(&*step, step.aim) else { return };
    let now = if content.rules().costs.stethoscope_by_move { clock.moves as i64 } else { clock.turn };
    if listened.is_some_and(|listened| listened.0 == now) {
        agenda.spend_move();
    }
    commands.entity(who).insert(Listened(now));

    let at = match aim {
        Aim::Up | Aim::Down => return narrator.say("The stone has nothing to say."),
        _ if items.get(step.tool).is_some_and(Item::is_cursed) && rng.one_in(2) => {
            return narrator.say("You hear only your own heartbeat.");
        }
        Aim::Myself => from,
        Aim::Toward(dir) => from + narrator.sight().gullet().unwrap_or(dir),
    };
    if let Some(target) = crowd.at(at) {
        if !narrator.senses(target) && creatures.get(target).is_ok_and(|own| !own.has(Trait::Hidden)) {
            narrator.say_in(Tone::Warning, "Something unseen is there!");
        }
        agenda.then(Unmask { monster: target }).then(Probe { target, thorough: false });
    } else if let Some(terrain) = level.uncover(at) {
        narrator.remember_terrain(&level, at);
        narrator.say_in(
            Tone::Good,
            format!("It rings hollow: a secret {}!", if terrain.has_door() { "door" } else { "passage" }),
        );
        agenda.then(Look);
    } else {
        narrator.dismiss(at);
        narrator.say("You hear nothing there.");
    }
}
