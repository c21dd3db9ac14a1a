//! The notebook, in words.

use std::collections::BTreeSet;

use crate::prelude::*;

/// On an item's card, more than this are only counted.
const MOST_ON_A_CARD: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(open_notebook);
}

/// "healing, levitation or speed": what comes before "of" is left to the item's own name.
fn alternatives(names: &[&str]) -> String {
    let short: Vec<_> =
        names.iter().map(|name| name.split_once(" of ").map_or(*name, |(_, rest)| rest)).collect();
    let is_one_class = names.iter().all(|name| {
        name.split_once(" of ").map(|(class, _)| class) == names[0].split_once(" of ").map(|(class, _)| class)
    });
    match if is_one_class { &short[..] } else { names } {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        only => only.concat(),
    }
}

/// The line on the card of an item that is not identified.
pub(super) fn guess(narrator: &Narrator, item: &Item) -> String {
    let names = narrator.discoveries.candidates(&narrator.content, item.kind);
    match names.len() {
        _ if !item.seen || names.is_empty() => "Not yet identified".to_owned(),
        1 => format!("Not yet identified, but it can only be: {}", names[0]),
        ..=MOST_ON_A_CARD => format!("Not yet identified. It could be: {}", alternatives(&names)),
        count => format!("Not yet identified. It could be any of {count} kinds"),
    }
}

step! { OpenNotebook }

fn open_notebook(_: InRef<OpenNotebook>, mut narrator: Narrator, items: Items) {
    let carried = items.all_inside(narrator.hero()).into_iter().map(|(_, entity)| entity);
    let at_hand =
        carried.chain(items.lying_at(narrator.sight().eye())).filter_map(|entity| items.get(entity));
    let kinds = at_hand
        .filter(|item| item.seen)
        .map(|item| item.kind)
        .chain(narrator.discoveries.ruled_out.keys().copied());
    let entries: BTreeSet<_> = (kinds.filter(|&kind| !narrator.knows(kind)))
        .map(|kind| {
            let (look, names) = (
                Item { seen: true, ..Item::plain(kind) },
                narrator.discoveries.candidates(&narrator.content, kind),
            );
            (narrator.content[kind].class, narrator.bare_name(&look), alternatives(&names))
        })
        .collect();
    let lines: Vec<Text> =
        entries.into_iter().map(|(_, name, guesses)| format!("{name}: {guesses}").into()).collect();
    match lines.is_empty() {
        true => narrator.list("You have nothing unknown to take notes on."),
        false => narrator.page("Notebook", lines),
    }
}
