//! Wiping out a species, or a class of them.

use gehennom_content::{Monster, Temper, from_name};
use gehennom_view::Outcome;

use super::{Annals, SpawnMonster, species_named};
use crate::combat::Vanish;
use crate::hero::{Reversion, Revert};
use crate::pets::{Dismount, Riding};
use crate::prelude::*;
use crate::report::{as_sentence, plural};
use crate::turn::EndGame;

pub(super) fn plugin(app: &mut App) {
    app.add_step(genocide).add_step(purge);
}

step! { Genocide { extent: gehennom_content::Genocide } }

fn genocide(
    step: InRef<Genocide>,
    content: Res<Rulebook>,
    mut annals: ResMut<Annals>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(&Hero, &Position, &Properties)>,
) {
    use gehennom_content::Genocide::*;
    let (hero, &Position(at), properties) = *hero;
    let role = &content[hero.role];
    let question = if step.extent == Class {
        "Wipe out which class of monster? Give its letter, or one of them."
    } else {
        "Wipe out which species?"
    };
    let own = (step.extent == Own)
        .then(|| properties.form.map_or(role.name.clone(), |form| content[form].name.clone()));
    let Some(words) = agenda.words(&*step, &own, question) else { return };
    let wanted = from_name(&words);
    if ["none", "nothing"].contains(&&*wanted) {
        agenda.tell(Tone::Plain, "You spare them all.");
        return;
    }

    let is_own_kind = [content.id_of(hero.race), &role.name]
        .iter()
        .any(|name| from_name(name) == wanted || from_name(&plural(name)) == wanted);
    let named = if step.extent == Class {
        class_named(&content, &words)
    } else {
        species_named(&content, &words).map(|species| vec![species])
    };
    // Every role counts as an `@`, and a race as of the class of its living kin.
    let kin = content[hero.race]
        .kin
        .and_then(|kin| content.all::<Monster>().find(|(_, form)| form.is(kin) && !form.is(Trait::Undead)));
    let is_akin =
        |&species: &Id<Monster>| content[species].symbol == '@' || kin.is_some_and(|(kin, _)| kin == species);
    let is_own_class = step.extent == Class && named.as_ref().is_ok_and(|class| class.iter().any(is_akin));
    if (is_own_kind || is_own_class) && step.extent != Reverse {
        // No amulet brings back one whose whole kind is gone.
        agenda.tell(Tone::Danger, "Your kind is struck from the world, and you with it.");
        agenda.then(EndGame { how: Outcome::Died, cause: "was undone by a genocide".into() });
        return;
    }
    let doomed = named.and_then(|mut named| {
        named.retain(|species| !annals.genocided.contains(species));
        let are_gone = named.is_empty();
        named.retain(|&species| !content[species].is(Trait::NoGenocide));
        if named.is_empty() {
            Err(if are_gone { "none of those is left" } else { "those are beyond this magic" }.to_owned())
        } else {
            Ok(named)
        }
    });
    match doomed {
        Err(_) if step.extent == Own => {
            _ = agenda.tell(Tone::Warning, "Something reaches for your kind, and fails.")
        }
        Err(cause) => _ = agenda.tell(Tone::Warning, as_sentence(&cause)).then(step.clone()),
        Ok(doomed) if step.extent == Reverse => {
            agenda.tell(Tone::Danger, format!("The air fills with {}!", plural(&content[doomed[0]].name)));
            (0..rng.between(4, 6))
                .for_each(|_| _ = agenda.then(SpawnMonster::of(doomed[0], at, Some(Temper::Hostile))));
        }
        Ok(doomed) => {
            for &species in &doomed {
                agenda
                    .tell(Tone::Magic, format!("There are no {} any more.", plural(&content[species].name)));
            }
            agenda.then(Purge);
            if properties.form.is_some_and(|form| doomed.contains(&form)) {
                agenda.then(Revert { reason: Reversion::Spent });
            }
            annals.genocided.extend(doomed);
        }
    }
}

/// By its letter, by one of its species, or by the last word of their names: "lights".
fn class_named(content: &Content, words: &str) -> Result<Vec<Id<Monster>>, String> {
    let ends_so = |name: &str| from_name(name).rsplit('_').next() == Some(&*from_name(words));
    let by_word = || {
        content
            .all::<Monster>()
            .find(|(_, form)| ends_so(&form.name) || ends_so(&plural(&form.name)))
            .map(|(id, _)| id)
    };
    let symbol = match words.parse() {
        Ok(symbol) => symbol,
        Err(_) => content[species_named(content, words).or_else(|cause| by_word().ok_or(cause))?].symbol,
    };
    let class: Vec<_> =
        content.all::<Monster>().filter(|(_, form)| form.symbol == symbol).map(|(id, _)| id).collect();
    if class.is_empty() { Err(format!("no monster has the letter {symbol}")) } else { Ok(class) }
}

step! {
/// Those here whose species is wiped out are gone. Other levels are purged when the hero comes to them.
Purge
}

fn purge(
    _: InRef<Purge>,
    annals: Res<Annals>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<&Species>,
    riders: Query<&Riding>,
) {
    if riders
        .iter()
        .any(|riding| monsters.get(riding.0).is_ok_and(|steed| annals.genocided.contains(&steed.0)))
    {
        agenda.then(Dismount { is_thrown: true }).then(Purge);
        return;
    }
    for &monster in crowd.roster() {
        if monsters.get(monster).is_ok_and(|species| annals.genocided.contains(&species.0)) {
            agenda.then(Vanish { monster });
        }
    }
}
