//! Turning the undead.

use gehennom_content::{Alignment, LevelTrait};

use super::Piety;
use crate::combat::Die;
use crate::creature::{SetTimer, Timer};
use crate::journey::Conduct;
use crate::monsters::Disposition;
use crate::pets::Sway;
use crate::prelude::*;
use crate::senses::Wake;

pub(super) fn plugin(app: &mut App) {
    app.add_step(turn_undead);
}

step! { TurnUndead }

fn turn_undead(
    _: InRef<TurnUndead>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: Single<(Entity, &Hero, &Position, &Rank, &Properties, &Piety)>,
    monsters: Query<(&Species, &Position, &Rank, &Disposition)>,
) {
    let ((who, hero, &Position(at), &Rank(xl), properties, piety), known) =
        (*hero, &content.rules().conditions);
    if !properties.has(Trait::TurnsUndead) {
        return narrator.say("You were never taught to turn the undead.");
    }
    let god = content[hero.role].gods.of(properties.alignment);
    agenda.spend_move().then(Conduct::Atheist);
    if level.is(LevelTrait::Infernal) || piety.anger > 0 || properties.has_any(traits![Undead | Demon]) {
        return narrator.say_in(Tone::Warning, format!("You call on {god}, and no answer comes."));
    }
    narrator.say_in(Tone::Magic, format!("You begin the rite against the dead, in the name of {god}."));
    for &monster in crowd.roster() {
        let Ok((species, &Position(pos), rank, disposition)) = monsters.get(monster) else { continue };
        let form = &content[species.0];
        let is_reached = narrator.sight().in_line(pos) && pos.distance_squared(at) <= (8 + xl / 5).pow(2);
        if !is_reached || !form.is(Trait::Undead) || disposition.0 != Attitude::Hostile {
            continue;
        }
        agenda.then(Wake { sleeper: monster });
        if properties.has(Trait::Confused) || rng.resists(form.magic_resistance, rank.0, xl) {
            continue;
        }
        let is_overcome =
            xl >= 6 + i32::from(form.level) / 2 && !rng.resists(form.magic_resistance, rank.0, xl);
        if !is_overcome {
            if narrator.senses(monster) {
                let name = narrator.name(monster);
                narrator.say(format!("{name} cowers, and turns away."));
            }
            agenda.then(SetTimer {
                target: monster,
                condition: known.fleeing,
                timer: Timer::Set(rng.between(20, 50)),
            });
        } else if properties.alignment == Alignment::Chaotic {
            agenda.then(Sway { target: monster, attitude: Attitude::Peaceful });
        } else {
            agenda.then(Die { victim: monster, cause: Cause { by: who, ..Cause::fate("was turned") } });
        }
    }
    agenda.then(SetTimer { target: who, condition: known.busy, timer: Timer::Set(5 - (xl - 1) / 6) });
}
