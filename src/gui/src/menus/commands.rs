//! The prompt: every action with its key, narrowed by what is typed.

use super::Sheet;
use super::menu::{Menu, Row, Style, has_words};
use crate::prelude::*;

/// How a wizard's commands are typed.
const WIZARDRY: [&str; 12] = [
    "wish TEXT",
    "create X Y NAME",
    "goto BRANCH LEVEL",
    "visit MAP",
    "arena",
    "clear",
    "give X Y TEXT",
    "hurt X Y HP",
    "trap X Y NAME",
    "condition NAME TURNS",
    "set hp|xl|turn N",
    "polyself NAME",
];

pub fn menu(keys: &Keys, is_wizard: bool) -> Menu {
    let keys = keys.clone();
    Menu::searching(
        "Commands",
        Style::Table(3),
        "type to search, or type a whole command such as: kick n",
        move |typed| rows(typed, &keys, is_wizard),
    )
}

pub fn rows(typed: &str, keys: &Keys, is_wizard: bool) -> Vec<Row> {
    let word = typed.to_lowercase();
    let listed =
        Action::LISTED.iter().copied().filter(|action| !matches!(action, Action::More | Action::Prompt));
    let mut actions: Vec<_> =
        listed.filter(|action| has_words(&format!("{} {}", action.name(), action.word()), typed)).collect();
    actions.sort_by_key(|action| (action.word() != word, !action.word().starts_with(&word)));
    let mut rows: Vec<_> = (actions.iter())
        .map(|&action| {
            Row { shortcut: keys.label(action), ..Row::choice(None, action.name(), Intent::Act(action)) }
                .detailed(action.cost())
        })
        .collect();
    rows.extend(
        has_words("quit: give up this game", typed)
            .then(|| Row::choice(None, "Give up this game", Intent::Show(Sheet::GiveUp))),
    );
    let whole = |intent| Row::choice(None, format!("“{typed}”"), intent).detailed("as typed");
    let is_listed = actions.first().is_some_and(|action| action.word() == word);
    match typed.parse::<Command>() {
        Ok(Command::Lookup(words)) => rows.insert(0, whole(Intent::Show(Sheet::Article(words)))),
        _ if word == "name" || word == "call" => rows.insert(0, whole(Intent::Act(Action::Naming))),
        Ok(Command::Enhance(None)) => rows.insert(0, whole(Intent::Act(Action::Skills))),
        Ok(Command::Find(_)) if !is_listed => {
            rows.insert(0, Row::choice(None, Action::Find.name(), Intent::Act(Action::Find)))
        }
        // The action of this name shows the whole level.
        Ok(command @ Command::Overview) => rows.insert(0, whole(Intent::Do(command))),
        Ok(command) if !is_listed && command != Command::Quit => rows.insert(0, whole(Intent::Do(command))),
        Err(error) if rows.is_empty() => rows.extend(
            error
                .to_string()
                .split_inclusive([';', ':'])
                .map(|part| Row { colour: Some(theme::DIM), ..Row::plain(part.trim()) }),
        ),
        _ => {}
    }
    let first = word.split(' ').next().unwrap_or_default();
    let wizardry = WIZARDRY.into_iter().filter(|usage| is_wizard && usage.starts_with(first));
    rows.extend(
        wizardry.map(|usage| Row { colour: Some(theme::DIM), ..Row::plain(usage) }.detailed("wizard")),
    );
    rows
}
