//! Making tins, and opening them.

use gehennom_content::{Blessing, ItemTrait, Slot};

use super::{Consume, Corpse, Digest, NewItem, Whither};
use crate::hero::{Nourish, Toil};
use crate::prelude::*;

const STYLES: [(&str, i32); 8] = [
    ("pickled", 40),
    ("boiled", 50),
    ("smoked", 50),
    ("dried", 55),
    ("deep-fried", 60),
    ("stewed", 70),
    ("candied", 100),
    ("puréed", 500),
];

pub(super) fn plugin(app: &mut App) {
    app.add_step(preserve).add_step(open_tin);
}

step! { Preserve(kit) { tin: Id<ItemKind> } }

fn preserve(
    step: InRef<Preserve>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
) {
    let is_whole = |item: &Item| item.kind == content.rules().corpse && item.bites == 0;
    let underfoot = items.find_at(sight.eye(), is_whole).filter(|_| sight.hero_reaches_floor());
    if underfoot.is_none() && items.find(sight.hero(), is_whole).is_none() {
        agenda.tell(Tone::Plain, "You have no whole corpse to put in a tin.");
        return;
    }
    let chosen = underfoot.or_else(|| {
        agenda.choose(
            &*step,
            items.held_by(sight.hero()).filter(|(_, item)| is_whole(item)),
            "Tin which corpse?",
        )
    });
    let Some((item, corpse)) = chosen.and_then(|item| Some((item, items.get(item)?.corpse?))) else { return };
    let blessing = items.get(step.kit).map_or(Blessing::Uncursed, |kit| kit.blessing);
    items.update(step.kit, |kit| kit.charges = (kit.charges - 1).max(0));
    let tin = Item {
        corpse: Some(Corpse { died: 0, ..corpse }),
        blessing,
        knows_figures: true,
        ..Item::plain(step.tin)
    };
    agenda.then(Consume { item }).then(NewItem { item: tin, to: Whither::Gift(sight.hero()) });
}

step! { OpenTin(tin) { moves: i32 } }

fn open_tin(
    step: InRef<OpenTin>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Rank), With<Hero>>,
) {
    let ((target, rank), Some(tin)) = (*hero, items.get(step.tin)) else { return };
    let needed = match items.in_slot(target, Slot::Hand).map(|(_, held)| &content[held.kind]) {
        _ if tin.blessing == Blessing::Blessed => 0,
        Some(held) if held.is(ItemTrait::OpensTins) => 0,
        Some(held) if held.is(ItemTrait::Edged) => 3,
        _ => 12,
    };
    if step.moves < needed {
        if step.moves == 0 {
            agenda.tell(Tone::Plain, "You start to work the tin open.");
        }
        agenda.then(Toil { next: OpenTin { moves: step.moves + 1, ..*step }.into() });
        return;
    }
    let (kind, cause) = (&content[tin.kind], Cause::item(target, tin, rank.0));
    agenda.spend_move().then(Consume { item: step.tin });
    let Some(Corpse { species, .. }) = tin.corpse else {
        agenda.then(Nourish { target, amount: kind.food.as_ref().map_or(0, |food| food.nutrition.into()) });
        agenda.then(Befall::new(target, &kind.effects, cause));
        return;
    };
    let (style, amount) =
        if tin.is_cursed() { ("rotten", 0) } else { STYLES[rng.below(STYLES.len() as i32) as usize] };
    agenda
        .tell(Tone::Plain, format!("It holds {style} {}, which you eat.", content[species].name))
        .then(Befall::new(
            target,
            &content[species].when_tasted,
            Cause::new(Entity::PLACEHOLDER, Agent::Monster(species), 0),
        ))
        .then(Nourish { target, amount });
    if tin.is_cursed() {
        agenda.then(Befall::new(target, &content.rules().spoiled_food, cause.clone()));
    }
    agenda.then(Digest { species, cause });
}
