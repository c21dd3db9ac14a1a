//! Finding secret doors, traps and unseen monsters.

use gehennom_content::Attribute;

use super::Exercise;
use crate::monsters::Unmask;
use crate::prelude::*;
use crate::senses::{Look, Squares};

const FIND_WAY_ONE_IN: i32 = 7;
const FIND_TRAP_ONE_IN: i32 = 8;
const MAGIC_RADIUS: i32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(search).add_step(find_secrets);
}

step! {
    Search {
        /// It takes a move, and also feels for unseen monsters.
        deliberate: bool,
    }
}

fn search(
    step: InRef<Search>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: Single<&Properties, With<Hero>>,
    monsters: Query<&Properties>,
) {
    let way_one_in = FIND_WAY_ONE_IN - 2 * i32::from(hero.has(Trait::KeenEyed));
    if step.deliberate {
        agenda.spend_move();
        narrator.remember_search();
    }
    for pos in narrator.sight().eye().neighbours() {
        let way = level.tile(pos).secret.is_some() && rng.lucky(way_one_in, hero.luck) == 0;
        let trap =
            level.trap_at(pos).is_some_and(|trap| !trap.known) && rng.lucky(FIND_TRAP_ONE_IN, hero.luck) == 0;
        if way || trap {
            reveal(pos, &mut level, &mut narrator);
            agenda.then(Look).then(Exercise::of(Attribute::Wisdom));
        }
        match crowd.at(pos) {
            Some(monster) if monsters.get(monster).is_ok_and(|own| own.has(Trait::Hidden)) => {
                agenda.then_any(step.deliberate.then(|| Unmask { monster }.into()))
            }
            Some(monster) if step.deliberate && !narrator.senses(monster) && !narrator.suspects(pos) => {
                narrator.notice(monster);
                narrator.say_in(Tone::Warning, "Your hand brushes something unseen!");
            }
            None if step.deliberate => narrator.dismiss(pos),
            _ => {}
        }
    }
}

fn reveal(pos: Pos, level: &mut Level, narrator: &mut Narrator) {
    if let Some(terrain) = level.uncover(pos) {
        narrator.remember_terrain(level, pos);
        narrator.say_in(
            Tone::Good,
            if terrain.has_door() { "You uncover a secret door." } else { "You uncover a secret passage." },
        );
    }
    if let Some(trap) = level.traps.iter_mut().find(|trap| trap.at == pos && !trap.known) {
        trap.known = true;
        narrator.remember_trap(trap);
        narrator.announce_trap(trap);
    }
}

step! {
    /// Shows every secret nearby and in line of sight.
    FindSecrets
}

fn find_secrets(
    _: InRef<FindSecrets>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
) {
    let reach = Squares::disc(narrator.sight().eye(), MAGIC_RADIUS) & *narrator.sight().line();
    reach.for_each(|pos| reveal(pos, &mut level, &mut narrator));
    agenda.then(Look);
}
