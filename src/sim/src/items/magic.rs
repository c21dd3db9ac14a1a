//! Effects that act on what a creature carries.

use gehennom_content::{Blessing, Element, Gear, ItemClass, ItemTrait, Reach, Slot};
use gehennom_view::QuestionKind;

use super::Consume;
use crate::combat::Harm;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(identify).add_step(remove_curse).add_step(enchant).add_step(ruin_items);
}

step! {
    /// Identifies so many items of the hero's choosing, or all of them.
    Identify { count: Option<i32> }
}

fn identify(
    step: InRef<Identify>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let is_puzzling = |item: &Item| {
        let has_figures = item.is_enchantable(&content)
            || item.is_charged(&content)
            || content[item.kind].is(ItemTrait::Tin);
        let known = narrator.knows(item.kind)
            && item.seen
            && item.knows_blessing
            && (item.knows_figures || !has_figures);
        !known && content[item.kind].class != ItemClass::Gold
    };
    let puzzling = items.held_by(narrator.hero()).filter(|(_, item)| is_puzzling(item));
    let mut chosen: Vec<_> = puzzling.filter_map(|(entity, item)| Some((item.letter?, entity))).collect();
    chosen.sort();
    if chosen.is_empty() {
        return narrator.say("Nothing in your pack holds any secret.");
    }
    if let Some(count) = step.count.filter(|&count| (count as usize) < chosen.len()) {
        let letters = QuestionKind::Item(chosen.iter().map(|(letter, _)| *letter).collect());
        let Some(Answer::Item(answer)) = agenda.ask(&*step, letters, "Identify which item?") else {
            return;
        };
        chosen.retain(|(letter, _)| *letter == answer);
        if count > 1 {
            agenda.then(Identify { count: Some(count - 1) });
        }
    }
    for (letter, entity) in chosen {
        items.update(entity, |item| {
            item.identify();
            narrator.learn(item.kind);
            narrator.say_in(Tone::Good, format!("You have {} ({letter}).", narrator.full_name(item)));
        });
    }
}

step! { RemoveCurse(target) { reach: Reach } }

fn remove_curse(
    step: InRef<RemoveCurse>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut items: Items,
) {
    agenda.then(Refresh { who: step.target });
    let reached = items.held_by(step.target).filter(|(_, item)| {
        item.is_cursed()
            && (step.reach == Reach::WholePack
                || item.slot.is_some()
                || content[item.kind].is(ItemTrait::Clings))
    });
    for entity in reached.map(|(entity, _)| entity).collect::<Vec<_>>() {
        items.update(entity, |item| item.blessing = Blessing::Uncursed);
    }
}

step! { Enchant(target) { gear: Gear, amount: i32, blessing: Blessing } }

fn enchant(
    step: InRef<Enchant>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
) {
    let fits = |item: &Item| match step.gear {
        Gear::Weapon => {
            item.slot == Some(Slot::Hand)
                && content[item.kind].weapon.is_some()
                && item.is_enchantable(&content)
        }
        Gear::Armor => item.is_worn() && content[item.kind].class == ItemClass::Armor,
    };
    let chosen = rng.pick_from(
        items.held_by(step.target).filter(|(_, item)| fits(item)).map(|(entity, item)| (entity, *item)),
    );
    let noun = chosen.map(|(_, item)| narrator.bare_name(&item.one())).unwrap_or_default();
    let mut tell = |tone, text: String| {
        if step.target == narrator.hero() {
            narrator.say_in(tone, text);
        }
    };
    let Some((entity, item)) = chosen else {
        return tell(Tone::Plain, "The magic finds nothing to settle on.".to_owned());
    };
    let (safe_up_to, survives_one_in) = match step.gear {
        Gear::Weapon => (5, 3),
        Gear::Armor => (3, item.enchantment),
    };
    if step.amount > 0 && item.enchantment > safe_up_to && !rng.one_in(survives_one_in) {
        tell(Tone::Danger, format!("Your {noun} can hold no more magic, and boils away!"));
        agenda.then(Consume { item: entity });
        return;
    }
    match step.amount {
        ..0 => tell(Tone::Warning, format!("Your {noun} dulls.")),
        _ => tell(Tone::Good, format!("Your {noun} takes on a new gleam.")),
    }
    items.update(entity, |item| {
        item.enchantment = (item.enchantment + step.amount).clamp(-99, 99);
        item.blessing = match (step.gear, step.blessing) {
            (Gear::Armor, Blessing::Blessed | Blessing::Cursed) => step.blessing,
            (_, Blessing::Cursed) => item.blessing,
            _ if item.is_cursed() => Blessing::Uncursed,
            _ => item.blessing,
        };
    });
    agenda.then(Refresh { who: step.target });
}

step! { RuinItems(target) { element: Element, cause: Cause } }

fn ruin_items(
    step: InRef<RuinItems>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    creatures: Query<&Properties>,
) {
    let target = step.target;
    if creatures.get(target).is_ok_and(|properties| properties.has(Trait::Invulnerable)) {
        return;
    }
    // Each class that is at risk, how it goes, and the die of the damage that does.
    let classes: &[(ItemClass, &str, i32)] = match step.element {
        Element::Fire => &[
            (ItemClass::Potion, "boils over", 6),
            (ItemClass::Scroll, "burns up", 1),
            (ItemClass::Spellbook, "burns up", 1),
        ],
        Element::Cold => &[(ItemClass::Potion, "freezes and cracks", 4)],
        Element::Shock => &[(ItemClass::Wand, "bursts", 10), (ItemClass::Ring, "melts", 1)],
        _ => &[],
    };
    for &(class, fate, die) in classes {
        if !rng.one_in(3) {
            continue;
        }
        for (entity, item) in items
            .held_by(target)
            .filter(|(_, item)| content[item.kind].class == class && !content[item.kind].is_precious())
        {
            for _ in (0..item.count.min(100)).filter(|_| rng.one_in(3)).collect::<Vec<_>>() {
                if target == narrator.hero() {
                    let noun = narrator.one_of(item);
                    narrator.say_in(Tone::Danger, format!("{noun} in your pack {fate}!"));
                }
                agenda.then(Consume { item: entity });
                agenda.then(Harm {
                    target,
                    amount: rng.die(die),
                    element: Element::Physical,
                    cause: step.cause.clone(),
                });
            }
        }
    }
}
