//! What stops a monster at the last moment: the ward underfoot, a scroll that scares, or a temple.

use gehennom_content::ItemTrait;

use crate::combat::Assault;
use crate::creature::{SetTimer, Timer};
use crate::pets::Riding;
use crate::prelude::*;
use crate::shops::Keepers;

pub(super) fn plugin(app: &mut App) {
    app.add_step(menace);
}

step! {
/// A monster is about to attack the square where it believes the hero is.
Menace(monster) { at: Pos }
}

fn menace(
    step: InRef<Menace>,
    content: Res<Rulebook>,
    level: Res<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    monsters: Query<&Properties>,
    keepers: Keepers,
    riders: Query<&Riding>,
) {
    let (monster, here, Ok(own)) = (step.monster, narrator.sight().eye(), monsters.get(step.monster)) else {
        return;
    };
    let scares =
        |item: &Entity| items.get(*item).is_some_and(|item| content[item.kind].is(ItemTrait::Scares));
    let hero = narrator.hero();
    let is_sanctuary = || {
        keepers
            .of_temple(here)
            .zip(monsters.get(hero).ok())
            .is_some_and(|(creed, hero)| creed == hero.alignment)
    };
    let is_daunted = !own.has(Trait::Dauntless)
        && (level.wards(&content, here, own) || items.lying_at(here).iter().any(scares) || is_sanctuary());
    if narrator.sight().hero_has(Trait::Engulfed) {
        return;
    }
    if !is_daunted {
        let steed = riders.get(hero).ok().filter(|_| rng.one_in(if own.has(Trait::Orc) { 2 } else { 4 }));
        agenda.then(Assault::begin(monster, steed.map_or(hero, |riding| riding.0), step.at));
    } else if !own.has(Trait::Fleeing) {
        let longest = if rng.one_in(7) { 100 } else { 10 };
        agenda.then(SetTimer {
            target: monster,
            condition: content.rules().conditions.fleeing,
            timer: Timer::Set(rng.die(longest)),
        });
        if narrator.senses(monster) {
            let name = narrator.name(monster);
            narrator.say(format!("{name} shrinks from you."));
        }
    }
}
