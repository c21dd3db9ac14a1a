//! Learning what is out of sight, and what a creature is.

use gehennom_content::{Alignment, Condition, Effects, Sought};

use crate::creature::{Conditions, Stuck};
use crate::monsters::Disposition;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(detect).add_step(probe);
}

step! { Detect { sought: Sought, then: Effects, underfoot: Effects, otherwise: Effects, cause: Cause } }

fn detect(
    step: InRef<Detect>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    positions: Query<&Position>,
) {
    let mut found = Vec::new();
    match &step.sought {
        Sought::Items(classes) => {
            let mut lying: Vec<_> = items
                .all_lying()
                .filter(|(_, item)| classes.is_empty() || classes.contains(&content[item.kind].class))
                .collect();
            lying.sort_by_key(|(lying, _)| lying.order);
            for (lying, item) in lying {
                narrator.report.view.map[lying.at].item = Some(narrator.item_look(item));
                found.push(lying.at);
            }
        }
        Sought::Traps => {
            for trap in &mut level.traps {
                trap.known = true;
                narrator.remember_trap(trap);
                found.push(trap.at);
            }
        }
        Sought::Monsters | Sought::Unseen => {
            for (monster, &Position(at)) in
                crowd.roster().iter().filter_map(|&monster| Some((monster, positions.get(monster).ok()?)))
            {
                if step.sought == Sought::Monsters
                    || (narrator.sight.in_line(at) && !narrator.senses(monster))
                {
                    narrator.notice(monster);
                    found.push(at);
                }
            }
        }
    }
    let effects = match () {
        () if found.is_empty() => &step.otherwise,
        () if !step.underfoot.is_empty() && found.iter().all(|&at| at == narrator.sight.eye()) => {
            &step.underfoot
        }
        () => &step.then,
    };
    agenda.then(Befall::new(narrator.hero(), effects, step.cause.clone()));
}

step! {
Probe(target) {
/// What a monster carries is told too.
thorough: bool,
}
}

fn probe(
    step: InRef<Probe>,
    content: Res<Rulebook>,
    mut narrator: Narrator,
    items: Items,
    creatures: Query<(
        &Rank,
        &Health,
        &Properties,
        &Conditions,
        Option<&Disposition>,
        Has<Asleep>,
        Has<Stuck>,
    )>,
) {
    let Ok((rank, health, properties, conditions, disposition, asleep, stuck)) = creatures.get(step.target)
    else {
        return;
    };
    let form = properties.form.filter(|_| disposition.is_some()).map(|form| &content[form]);
    let alignment = form.map_or(Some(properties.alignment), |form| {
        Alignment::ALL.into_iter().find(|own| own.sign() == form.alignment.signum())
    });
    let attitude = disposition.map(|disposition| disposition.0);
    let states = [
        (attitude == Some(Attitude::Tame), "tame"),
        (attitude == Some(Attitude::Peaceful), "peaceful"),
        (asleep, "asleep"),
        (stuck, "trapped"),
        (properties.has(Trait::Cancelled), "cancelled"),
        (properties.has(Trait::Slow), "slow"),
        (properties.has(Trait::Fleeing), "fleeing"),
    ];
    let timed = content.all::<Condition>().filter(|(id, condition)| {
        condition.stands_for.map_or(conditions.turns_left(*id) > 0, |own| properties.has(own))
    });
    let states = states
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, word)| word.to_owned())
        .chain(timed.filter_map(|(_, condition)| Some(condition.label.as_ref()?.to_lowercase())));
    let states: String = states.map(|state| format!(", {state}")).collect();
    let name = match form {
        Some(form) if !narrator.senses(step.target) => format!("an unseen {}", form.name),
        Some(_) => narrator.name(step.target).to_string(),
        None => narrator.report.view.hero.name.to_string(),
    };
    narrator.notice(step.target);
    narrator.say(format!(
        "Status of {name} ({}): level {}, HP {}({}), AC {}{states}.",
        alignment.unwrap_or_default(),
        rank.0,
        health.hp,
        health.max,
        properties.ac
    ));
    if step.thorough && form.is_some() {
        let carried: Vec<_> = items
            .held_by(step.target)
            .map(|(_, item)| narrator.full_name(&Item { seen: true, ..*item }))
            .collect();
        narrator.say(format!(
            "It carries {}.",
            if carried.is_empty() { "nothing".to_owned() } else { carried.join(", ") }
        ));
    }
}
