//! What the hero can be told of the hero, and of what has been discovered.

use gehennom_content::{Appearance, Attribute};

use super::grammar::indefinite;
use super::item_names::guise;
use crate::gods::Piety;
use crate::hero::write_attribute;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(introspect).add_step(list_discoveries);
}

/// What is otherwise hidden: traits, Luck, and the hero's standing.
pub fn insights(content: &Content, properties: &Properties, piety: &Piety, turn: i64) -> Vec<Text> {
    let standing = match piety.record {
        ..0 => "have sinned",
        0 => "have done nothing to speak of",
        1..Piety::DEVOUT => "are in good standing",
        Piety::DEVOUT..Piety::PIOUS => "are devout",
        _ => "are pious",
    };
    let prayer = match () {
        () if piety.anger > 0 => "Your god is angry with you.",
        () if piety.timeout(turn) > 0 || piety.record < 0 || properties.luck < 0 => {
            "It is not safe to pray without need."
        }
        () => "It is safe to pray.",
    };
    let fortune = [
        Some(format!("You {standing}: your alignment record is {}.", piety.record)),
        Some(prayer.to_owned()),
        Some(format!("Your Luck is {}.", properties.luck)),
        (piety.protection > 0).then(|| format!("The gods add {} to your armour.", piety.protection)),
        piety.crowned.then(|| "You have been crowned.".to_owned()),
    ];
    let traits =
        content.rules().insights.iter().filter(|(own, _)| properties.has(*own)).map(|(_, text)| text.clone());
    fortune.into_iter().flatten().map(Text::from).chain(traits).collect()
}

step! { Introspect { enlightened: bool } }

fn introspect(
    step: InRef<Introspect>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut narrator: Narrator,
    hero: Single<(&Hero, &Rank, &Properties, &Piety)>,
) {
    let (hero, rank, properties, piety) = *hero;
    if step.enlightened {
        return narrator
            .page("You see yourself as you are", insights(&content, properties, piety, clock.turn));
    }
    let (role, alignment) = (&content[hero.role], properties.alignment);
    let who = [
        format!("You are a level {} {} {} {}.", rank.0, hero.gender, content[hero.race].name, role.name),
        format!("You are {alignment}, and serve {}.", role.gods.of(alignment)),
        format!("You carry {} of the {} that you can with ease.", properties.load, properties.capacity),
    ];
    let form =
        properties.form.map(|form| format!("You have the shape of {}.", indefinite(&content[form].name)));
    let attributes = Attribute::ALL
        .map(|attribute| format!("{attribute:?}: {}", write_attribute(properties.attributes, attribute)));
    narrator.page(&hero.name, who.into_iter().chain(form).chain(attributes).map(Text::from).collect());
}

step! { ListDiscoveries }

fn list_discoveries(_: InRef<ListDiscoveries>, content: Res<Rulebook>, mut narrator: Narrator) {
    let (discoveries, mut kinds) = (&*narrator.discoveries, content.all::<ItemKind>().collect::<Vec<_>>());
    let look = |id, kind: &ItemKind| match kind.appearance.as_ref()? {
        Appearance::Fixed(look) => Some(look.to_string()),
        Appearance::Shuffled(_) => Some(discoveries.guise(id)?.name.to_string()),
    };
    // The order of the entries would tell which unknown kind is which.
    kinds.sort_by_cached_key(|&(id, kind)| {
        (kind.class, guise(&content, discoveries, &Item { seen: true, ..Item::plain(id) }).0)
    });
    let lines = kinds.into_iter().filter_map(|(id, kind)| match discoveries.knows(id) {
        true => Some(format!("{} ({})", kind.name, look(id, kind)?)),
        false => Some(format!("{} called {}", look(id, kind)?, discoveries.called.get(&id)?)),
    });
    let mut lines: Vec<_> = lines.map(Text::from).collect();
    if lines.is_empty() {
        lines.push("You have discovered nothing yet.".into());
    }
    narrator.page("Discoveries", lines);
}
