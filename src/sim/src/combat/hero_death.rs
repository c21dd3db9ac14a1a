//! The hero's death: what may undo it, and what the gravestone says.

use gehennom_view::{Outcome, QuestionKind};

use crate::Plan;
use crate::creature::{Conditions, SetTimer, Timer};
use crate::hero::Nutrition;
use crate::items::Consume;
use crate::prelude::*;
use crate::report::indefinite;
use crate::turn::{EndGame, Tally};

pub(super) fn plugin(app: &mut App) {
    app.add_step(hero_dies);
}

step! { HeroDies { cause: Cause } }

fn hero_dies(
    step: InRef<HeroDies>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut tally: ResMut<Tally>,
    plan: Res<Plan>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &mut Health, &mut Nutrition, &Conditions), With<Hero>>,
) {
    let (hero, mut health, mut nutrition, conditions) = hero.into_inner();
    let mut revive = |health: &mut Health, agenda: &mut Agenda| {
        health.hp = health.max;
        nutrition.restore();
        for (condition, _) in conditions
            .iter()
            .filter(|(id, _)| !content[*id].traits().is_disjoint(traits![Unconscious | Paralysed]))
        {
            agenda.then(SetTimer { target: hero, condition, timer: Timer::Set(0) });
        }
    };

    if let Some((amulet, item)) =
        items.held_by(hero).find(|(_, item)| item.grants(&content, Trait::LifeSaved))
    {
        narrator.say_in(
            Tone::Magic,
            format!("Death takes you, and lets go. Your {} falls to dust.", narrator.bare_name(item)),
        );
        narrator.discover(item.kind);
        revive(&mut health, &mut agenda);
        agenda.then(Consume { item: amulet });
        return;
    }
    health.hp = 0;
    if plan.setup.explore {
        let question = "That would be your death. Do you accept it?";
        let Some(answer) = agenda.ask(&*step, QuestionKind::Confirm, question) else { return };
        if answer != Answer::Yes {
            narrator.say_in(Tone::Magic, "You decline to die, and get up again.");
            revive(&mut health, &mut agenda);
            agenda.then(Refresh { who: hero });
            return;
        }
    }
    narrator.say_in(Tone::Danger, "You are dead.");
    let rules = content.rules();
    if clock.turn == 1 {
        let currency = narrator.perceived(&rules.currency, &rules.imagined_currencies);
        narrator.say(rules.first_turn_death.replace("{currency}", &currency));
    }
    tally.killer = if let Agent::Monster(species) = step.cause.agent { Some(species) } else { None };
    let killed_by = |name: &str| format!("killed by {}", indefinite(name)).into();
    let cause = match &step.cause.agent {
        Agent::Monster(species) if content[*species].is(Trait::Named) => {
            format!("killed by {}", content[*species].name).into()
        }
        Agent::Monster(species) if content[*species].is(Trait::Unique) => {
            format!("killed by the {}", content[*species].name).into()
        }
        Agent::Monster(species) => killed_by(&content[*species].name),
        Agent::Item(kind) if let Some(spell) = &content[*kind].spell => {
            format!("killed by a spell of {}", spell.name).into()
        }
        Agent::Item(kind) if content[*kind].artifact.is_some() => {
            format!("killed by {}", content[*kind].name).into()
        }
        Agent::Item(kind) => killed_by(&content[*kind].name),
        Agent::Trap(kind) => killed_by(&content[*kind].name),
        Agent::Fate(phrase) => phrase.clone(),
    };
    agenda.then(EndGame { how: Outcome::Died, cause });
}
