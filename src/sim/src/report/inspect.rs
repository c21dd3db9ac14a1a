//! Commands that only ask.

use super::Report;
use super::grammar::capitalised;
use crate::prelude::*;
use crate::senses::Blind;
use crate::world::ReadFloor;

pub(super) fn plugin(app: &mut App) {
    app.add_step(look_here)
        .add_step(farlook)
        .add_step(look_up)
        .add_step(list_inventory)
        .add_step(repeat_history);
}

step! { LookHere }

fn look_here(
    _: InRef<LookHere>,
    level: Res<Level>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(&Position, &Properties, Has<Blind>), With<Hero>>,
) {
    let (&Position(at), properties, blind) = *hero;
    if blind && !properties.reaches_floor() {
        return narrator.say("You grope about, but the floor is out of reach.");
    }
    if blind {
        agenda.spend_move();
    }
    agenda.then(ReadFloor);
    let trap =
        level.trap_at(at).filter(|trap| trap.known).map(|trap| narrator.content[trap.kind].name.to_string());
    let pile = items.lying_at(at).into_iter().filter_map(|item| Some(narrator.full_name(items.get(item)?)));
    let here: Vec<_> = pile.chain(trap).chain([level.terrain(at).name().to_owned()]).collect();
    narrator.say(format!(
        "{}: {}.",
        if blind { "You grope about and find" } else { "Here" },
        here.join("; ")
    ));
}

step! { Farlook { at: Pos } }

fn farlook(step: InRef<Farlook>, mut narrator: Narrator) {
    let there = narrator.report.view.describe(step.at).join("; ");
    narrator.say(format!("There: {there}."));
}

step! { LookUp { words: String } }

fn look_up(step: InRef<LookUp>, mut narrator: Narrator) {
    match narrator.content.look_up(&step.words) {
        Ok(page) => {
            [capitalised(&page.title)].iter().chain(&page.paragraphs).for_each(|line| narrator.list(line))
        }
        Err(advice) => narrator.list(&advice),
    }
}

step! { ListInventory }

fn list_inventory(_: InRef<ListInventory>, mut narrator: Narrator) {
    let inventory = narrator.report.view.inventory.clone();
    if inventory.is_empty() {
        narrator.list("Your pack is empty.");
    }
    for item in inventory {
        narrator.list(&format!("{} - {}", item.letter, item.name));
    }
}

step! { RepeatHistory }

fn repeat_history(_: InRef<RepeatHistory>, mut report: ResMut<Report>) {
    let view = &mut report.view;
    view.messages.extend(view.history.iter().cloned());
}
