//! Names and letters that the player chooses. None of it takes time.

use super::Discard;
use crate::monsters::{Annals, Nickname};
use crate::prelude::*;

/// Given as a name, it takes the name away.
const NAMELESS: &str = "-";

pub(super) fn plugin(app: &mut App) {
    app.add_step(name_item).add_step(call_kind).add_step(christen).add_step(adjust);
}

step! { NameItem(item) { text: Option<Text> } }

fn name_item(
    step: InRef<NameItem>,
    content: Res<Rulebook>,
    mut annals: ResMut<Annals>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let Some(mut item) = items.get(step.item).copied() else { return };
    if content[item.kind].is_precious() {
        return narrator.say("It has a name already, and means to keep it.");
    } else if item.kind == content.rules().gold {
        return narrator.say("One coin is much like another.");
    }
    let Some(name) = agenda.words(&*step, &step.text, format!("Name {} what?", narrator.the_stack(&item)))
    else {
        return;
    };
    let is_made = |kind: &ItemKind| {
        kind.name.eq_ignore_ascii_case(&name)
            && kind.artifact.as_ref().is_some_and(|artifact| artifact.by_naming && artifact.base == item.kind)
    };
    match content
        .all::<ItemKind>()
        .find(|(_, kind)| item.count == 1 && is_made(kind))
        .filter(|(id, _)| annals.artifacts.insert(*id))
    {
        Some((artifact, _)) => (item.kind, item.state.label) = (artifact, None),
        None => item.state.label = (&*name != NAMELESS).then(|| narrator.discoveries().number_of(&name)),
    }
    items.update(step.item, |old| *old = item);
    narrator.say(format!("You have {}.", narrator.full_name(&item)));
    agenda.then(Refresh { who: narrator.hero() });
}

step! { CallKind(item) { text: Option<Text> } }

fn call_kind(step: InRef<CallKind>, mut agenda: ResMut<Agenda>, mut narrator: Narrator, items: Items) {
    let Some(item) = items.get(step.item) else { return };
    if narrator.knows(item.kind) {
        return narrator.say("You know what that is.");
    }
    if !item.seen {
        return narrator.say("You would not know another if you saw it.");
    }
    let Some(name) = agenda.words(
        &*step,
        &step.text,
        format!("What will you call every {}?", narrator.bare_name(&item.one())),
    ) else {
        return;
    };
    let called = &mut narrator.discoveries().called;
    if &*name == NAMELESS {
        called.remove(&item.kind)
    } else {
        called.insert(item.kind, name)
    };
    narrator.say(format!("You have {}.", narrator.full_name(item)));
}

step! { Christen { at: Pos, text: Option<Text> } }

fn christen(
    step: InRef<Christen>,
    mut commands: Commands,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<&Properties, With<Species>>,
) {
    let seen = crowd.at(step.at).filter(|&monster| narrator.senses(monster));
    let Some((monster, properties)) = seen.and_then(|monster| Some((monster, monsters.get(monster).ok()?)))
    else {
        return narrator.say("You see nobody there to name.");
    };
    if properties.has(Trait::Named) && !narrator.sight().hero_has(Trait::Hallucinating) {
        return narrator.say("That one has a name already.");
    }
    let former = narrator.name(monster);
    let Some(name) = agenda.words(&*step, &step.text, format!("Name {former} what?")) else { return };
    if properties.has(Trait::Named) {
        narrator.say("The name does not stick.");
    } else if &*name == NAMELESS {
        commands.entity(monster).remove::<Nickname>();
        narrator.say(format!("{former} has no name now."));
    } else {
        narrator.say(format!("{former} is {name} from now on."));
        commands.entity(monster).insert(Nickname(name));
    }
}

step! { Adjust(item) { to: Option<char> } }

fn adjust(
    step: InRef<Adjust>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let Some(&item) = items.get(step.item) else { return };
    let Some(words) =
        agenda.words(&*step, &step.to.map(|to| to.to_string().into()), "Move it to which letter?")
    else {
        return;
    };
    let Some(to) =
        words.parse().ok().filter(|to: &char| to.is_ascii_alphabetic() && item.letter != Some('$'))
    else {
        return narrator.say("It cannot go there.");
    };
    if let Some(other) = items.lettered(narrator.hero(), to).filter(|&other| other != step.item) {
        if items.get(other).is_some_and(|other| other.stacks_with(&item, &content)) {
            items.update(other, |other| {
                (other.count, other.slot) = (other.count.saturating_add(item.count), other.slot.or(item.slot))
            });
            agenda
                .tell(Tone::Plain, format!("They are all under {to} now."))
                .then(Discard { item: step.item });
            return;
        }
        items.update(other, |other| other.letter = item.letter);
    }
    items.update(step.item, |item| item.letter = Some(to));
    narrator.say(format!("You have {} ({to}).", narrator.full_name(&item)));
}
