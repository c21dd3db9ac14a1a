//! What is in the hands and the quiver.

use gehennom_content::{BodyPart, Element, ItemTrait, Slot};
use gehennom_view::Aim;

use super::equipment::Dresser;
use super::{NO_HANDS, Usage, UseItem};
use crate::combat::{Harm, is_feeble};
use crate::prelude::*;

const BLASTS_ONE_IN: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Twinned>("twinned");
    app.add_step(wield)
        .add_step(wield_nothing)
        .add_step(tell_weapon)
        .add_step(swap_weapons)
        .add_step(two_weapon);
    app.add_step(quiver).add_step(empty_quiver).add_step(fire);
}

step! { Wield(item) }

fn wield(
    step: InRef<Wield>,
    mut rng: ResMut<Rng>,
    mut dresser: Dresser,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let Some(&item) = dresser.items.get(step.item) else { return };
    if item.slot == Some(Slot::Hand) {
        dresser.narrator.say("That is in your hand already.");
    } else if item.is_worn() {
        dresser.narrator.say("You would have to take that off first.");
    } else if dresser.content[item.kind].is(ItemTrait::TwoHanded) && dresser.in_slot(Slot::Shield).is_some() {
        dresser.narrator.say("That takes both hands, and you bear a shield.");
    } else if dresser.free_hand() {
        dresser.narrator.say(format!("You take up {}.", dresser.narrator.the_stack(&item)));
        dresser.put(step.item, Some(Slot::Hand));
        dresser.is_stuck_fast(step.item, &Item { slot: Some(Slot::Hand), ..item });
        dresser.agenda.spend_move();
        let ((target, properties), artifact) = (*hero, dresser.content[item.kind].artifact.as_ref());
        if artifact.and_then(|artifact| artifact.alignment).is_some_and(|own| own != properties.alignment)
            && rng.one_in(BLASTS_ONE_IN)
        {
            let amount = rng.dice(if properties.has(Trait::MagicResistant) { 2 } else { 4 }, 4);
            dresser.agenda.tell(Tone::Danger, "It wants another master, and sears you!");
            dresser.agenda.then(Harm {
                target,
                amount,
                element: Element::Physical,
                cause: Cause::item(Entity::PLACEHOLDER, &item, 0),
            });
        }
    }
}

step! { WieldNothing }

fn wield_nothing(_: InRef<WieldNothing>, mut dresser: Dresser) {
    if dresser.in_slot(Slot::Hand).is_none() {
        dresser.agenda.then(TellWeapon);
    } else if dresser.free_hand() {
        dresser.agenda.spend_move().then(TellWeapon);
    }
}

step! { TellWeapon }

fn tell_weapon(_: InRef<TellWeapon>, mut dresser: Dresser) {
    let news = match dresser.in_slot(Slot::Hand) {
        Some((_, item)) => format!("You hold {}.", dresser.narrator.full_name(&Item { slot: None, ..item })),
        None => format!("You are empty {}.", dresser.narrator.part(BodyPart::Handed)),
    };
    dresser.narrator.say(news);
}

step! { SwapWeapons }

fn swap_weapons(_: InRef<SwapWeapons>, mut dresser: Dresser) {
    let (held, other) = (dresser.in_slot(Slot::Hand), dresser.in_slot(Slot::Offhand));
    let is_barred = other.is_some_and(|(_, other)| dresser.content[other.kind].is(ItemTrait::TwoHanded))
        && dresser.in_slot(Slot::Shield).is_some();
    if dresser.narrator.sight().hero_has(Trait::NoHands) {
        dresser.narrator.say(NO_HANDS);
    } else if is_barred {
        dresser.narrator.say("Your other weapon takes both hands, and you bear a shield.");
    } else if held.is_none() && other.is_none() {
        dresser.agenda.then(TellWeapon);
    } else if dresser.free_hand() {
        held.into_iter().for_each(|(held, _)| dresser.put(held, Some(Slot::Offhand)));
        match other {
            Some((item, _)) => dresser.agenda.then(Wield { item }),
            None => dresser.agenda.spend_move().then(TellWeapon),
        };
    }
}

/// The hero means to fight with both weapons, whenever nothing is against it.
#[derive(Component, Serialize, Deserialize)]
pub struct Twinned;

impl Twinned {
    pub fn objection(content: &Content, items: &Items, who: Entity) -> Option<&'static str> {
        let is_fit = |slot| {
            items.in_slot(who, slot).map(|(_, item)| &content[item.kind]).is_some_and(|kind| {
                kind.weapon.is_some() && !is_feeble(kind) && !kind.is(ItemTrait::TwoHanded)
            })
        };
        let other = items.in_slot(who, Slot::Offhand).map(|(_, item)| item);
        match () {
            () if !is_fit(Slot::Hand) || !is_fit(Slot::Offhand) => {
                Some("You need two one-handed weapons: wield one, swap, and wield the other.")
            }
            () if items.in_slot(who, Slot::Shield).is_some() => Some("Your shield is in the way."),
            () if other.is_some_and(|item| item.is_cursed() || content[item.kind].artifact.is_some()) => {
                Some("Your other weapon will not come second.")
            }
            () => None,
        }
    }
}

step! { TwoWeapon }

fn two_weapon(
    _: InRef<TwoWeapon>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Hero, Has<Twinned>)>,
) {
    let (who, hero, twinned) = *hero;
    let untaught = (!content[hero.role].skill_caps.contains_key(&content.rules().two_weapons))
        .then_some("You were never taught to fight with two weapons.");
    let objection = untaught.or(Twinned::objection(&content, &items, who));
    if twinned || objection.is_some() {
        commands.entity(who).remove::<Twinned>();
        agenda.tell(Tone::Plain, objection.unwrap_or("You go back to one weapon."));
    } else {
        commands.entity(who).insert(Twinned);
        agenda.tell(Tone::Plain, "You take a weapon in each hand.");
    }
    agenda.then(Refresh { who });
}

step! { Quiver(item) }

fn quiver(
    step: InRef<Quiver>,
    mut commands: Commands,
    mut dresser: Dresser,
    twinned: Query<Entity, With<Twinned>>,
) {
    let Some(&item) = dresser.items.get(step.item) else { return };
    let (is_allowed, is_wielded) =
        (dresser.content.rules().costs.quivering_a_weapon, item.slot == Some(Slot::Hand));
    if item.is_worn() || (is_wielded && !is_allowed) {
        return dresser.narrator.say("That is in use.");
    } else if is_wielded && !dresser.free_hand() {
        return;
    } else if is_allowed && (is_wielded || (item.slot == Some(Slot::Offhand) && !twinned.is_empty())) {
        twinned.iter().for_each(|hero| _ = commands.entity(hero).remove::<Twinned>());
        dresser.agenda.spend_move();
    }
    if let Some((former, _)) = dresser.in_slot(Slot::Quiver) {
        dresser.put(former, None);
    }
    dresser.put(step.item, Some(Slot::Quiver));
    dresser.narrator.say(format!("You ready the {} to fire.", dresser.narrator.bare_name(&item)));
}

step! { EmptyQuiver }

fn empty_quiver(_: InRef<EmptyQuiver>, mut dresser: Dresser) {
    if let Some((former, _)) = dresser.in_slot(Slot::Quiver) {
        dresser.put(former, None);
    }
    dresser.narrator.say("Your quiver is empty.");
}

step! {
    /// Throws from the quiver, or failing that whatever in the pack suits. If its launcher is the other weapon,
/// this move goes to taking that up.
Fire { aim: Option<Aim> }
}

fn fire(step: InRef<Fire>, mut dresser: Dresser) {
    let shoots = |slot, missile: &Item| {
        dresser.in_slot(slot).is_some_and(|(_, launcher)| launcher.shoots(&dresser.content, missile))
    };
    let spare = |item: &Item| {
        item.slot.is_none_or(|slot| slot == Slot::Offhand)
            && (dresser.content[item.kind].is(ItemTrait::Throwable) || shoots(Slot::Hand, item))
    };
    let chosen = dresser
        .in_slot(Slot::Quiver)
        .map(|(entity, _)| entity)
        .or(dresser.items.find(dresser.narrator.hero(), spare));
    match chosen.and_then(|item| dresser.items.get(item)) {
        Some(missile) if shoots(Slot::Offhand, missile) && !shoots(Slot::Hand, missile) => {
            _ = dresser.agenda.then(SwapWeapons)
        }
        Some(&Item { letter: Some(letter), .. }) => {
            _ = dresser.agenda.then(UseItem { letter, usage: Usage::Throw(step.aim) })
        }
        _ => dresser.narrator.say("You have nothing ready to fire."),
    }
}
