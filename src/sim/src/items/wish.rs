//! A wish, and how much of it is granted.

use gehennom_content::{Blessing, Effect, ItemClass, ItemTrait, from_name};

use super::generate::charged;
use super::{NewItem, Whither, parse_wish};
use crate::gods::Piety;
use crate::journey::Conduct;
use crate::monsters::Annals;
use crate::prelude::*;
use crate::report::as_sentence;

const MOST_MISSILES: u32 = 20;
const MOST_GOLD: u32 = 5_000;

pub(super) fn plugin(app: &mut App) {
    app.add_step(wish);
}

step! { Wish }

fn wish(
    step: InRef<Wish>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    annals: Res<Annals>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    hero: Single<(&Properties, &mut Piety)>,
) {
    let (properties, mut piety) = hero.into_inner();
    let Some(words) = agenda.words(&*step, &None, "What do you wish for?") else { return };
    if ["nothing", "none", "nil"].contains(&&*from_name(&words)) {
        return narrator.say("You let the wish go.");
    }
    let mut item = match parse_wish(&content, narrator.discoveries(), &words, &mut rng) {
        Ok(item) => modest(&content, item, properties.luck, &mut rng),
        Err(cause) => {
            agenda.tell(Tone::Warning, as_sentence(&cause)).then(Wish);
            return;
        }
    };
    item.corpse
        .iter_mut()
        .filter(|_| item.kind == content.rules().corpse)
        .for_each(|corpse| corpse.died = clock.turn);
    piety.welcome_from = piety.welcome_from.max(clock.turn).saturating_add(rng.between(50, 149).into());
    agenda
        .then(Conduct::Wishless)
        .then_any(content[item.kind].artifact.as_ref().map(|_| Conduct::ArtifactWishless.into()));
    let made = annals.artifacts.len() as i32;
    if content[item.kind].artifact.is_some()
        && (annals.artifacts.contains(&item.kind) || rng.below(made + 1) > 1)
    {
        return narrator.say_in(Tone::Warning, "Something is in your grasp for an instant, and slips away.");
    }
    agenda.then(NewItem { item, to: Whither::Wisher });
}

/// What is left of a wish that asks too much, or that the unlucky make.
fn modest(content: &Content, mut item: Item, luck: i32, rng: &mut Rng) -> Item {
    if item.kind == content.rules().amulet {
        item.kind = content.rules().imitation;
    }
    if let Some(lesser) = content[item.kind].wished_as {
        item = Item { blessing: item.blessing, ..charged(content, lesser, rng) };
    }
    let kind = &content[item.kind];
    let is_missile = kind.class == ItemClass::Weapon
        && !kind.traits.is_disjoint(ItemTrait::Missile | ItemTrait::Ammunition);
    item.count = match item.count {
        count if kind.class == ItemClass::Gold => count.min(MOST_GOLD),
        count if count < rng.die(6) as u32 || (is_missile && count <= MOST_MISSILES) => count,
        _ => 1,
    };
    if item.enchantment > rng.die(5) {
        item.enchantment = 0;
    }
    if let Some(charges) = kind.charges {
        item.charges = item.charges.min(rng.roll(charges));
    }
    if kind.class == ItemClass::Wand && content.involves(&kind.effects, |effect| *effect == Effect::Wish) {
        (item.charges, item.state.uses) = (0, 1);
    }
    if luck < 0 {
        item.state.proof = false;
        if item.blessing == Blessing::Blessed {
            item.blessing = Blessing::Cursed;
        }
        if item.enchantment > 2 {
            item.enchantment = -item.enchantment;
        }
    }
    item
}
