//! The spells that the hero knows, and casting them.

use gehennom_content::{Attribute, Blessing, ItemTrait, Proficiency, Slot};
use gehennom_view::{Aim, Burden};

use super::{Energy, Exercise, Nourish, Nutrition, Skills, dexterity_to_hit};
use crate::combat::Discharge;
use crate::items::{NO_FREE_HAND, letters};
use crate::prelude::*;

const REMEMBERED_FOR: i64 = 20_000;
const TOO_HUNGRY_TO_CAST: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Spells>("spells").add_step(cast).add_step(forget);
}

/// Each spell by its book, with the turn on which it was last studied.
#[derive(Component, Default, Serialize, Deserialize)]
pub struct Spells(Vec<(Id<ItemKind>, i64)>);

impl Spells {
    pub fn known(&self) -> impl Iterator<Item = Id<ItemKind>> {
        self.0.iter().map(|(book, _)| *book)
    }

    pub fn learn(&mut self, book: Id<ItemKind>, turn: i64) {
        match self.0.iter_mut().find(|(known, _)| *known == book) {
            Some((_, studied)) => *studied = turn,
            None => self.0.push((book, turn)),
        }
    }
}

pub fn failure_percent(
    content: &Content,
    book: Id<ItemKind>,
    (who, hero, rank, properties, skills): (Entity, &Hero, &Rank, &Properties, &Skills),
    items: &Items,
) -> i32 {
    let Some(spell) = &content[book].spell else { return 100 };
    let (casting, level) = (&content[hero.role].casting, i32::from(spell.level));
    let worn = |slot| items.in_slot(who, slot).map(|(_, item)| &content[item.kind]);
    let is_own = casting.own_spell == Some(book);

    let hardness = 4 * (level - 1) - 6 * skills.proficiency(spell.school) as i32 - rank.0 / 3 - 1;
    let aptitude = 11 * properties.attribute(casting.attribute) / 2;
    let mut chance = aptitude
        + if hardness > 0 { -(900 * hardness + 2000).isqrt() } else { (-15 * hardness / level).min(20) };
    chance = chance.clamp(0, 120);
    if worn(Slot::Shield).is_some_and(|shield| shield.is(ItemTrait::Bulky)) {
        chance /= if is_own { 2 } else { 4 };
    }

    let is_metal =
        |slot| worn(slot).is_some_and(|kind| kind.material.is_metal() && !kind.is(ItemTrait::Lucid));
    let is_robed = worn(Slot::Cloak).is_some_and(|cloak| cloak.is(ItemTrait::Robe));
    let suit = i32::from(casting.armor) / if is_robed { 2 } else { 1 };
    let metal = [(Slot::Suit, suit), (Slot::Helmet, 4), (Slot::Gloves, 6), (Slot::Boots, 2)];
    let hindrance: i32 =
        metal.into_iter().filter(|&(slot, _)| is_metal(slot)).map(|(_, cost): (_, i32)| cost).sum();
    let penalty = i32::from(casting.base)
        + hindrance
        + worn(Slot::Shield).map_or(0, |_| casting.shield.into())
        + if spell.heals { casting.healing.into() } else { 0 }
        - if is_robed && !is_metal(Slot::Suit) { casting.armor.into() } else { 0 }
        - if is_own { 4 } else { 0 };
    let penalty = penalty.min(20);
    100 - (chance * (20 - penalty) / 15 - penalty).clamp(0, 100)
}

step! { Cast { letter: char, aim: Option<Aim> } }

fn cast(
    step: InRef<Cast>,
    content: Res<Rulebook>,
    clock: Res<Clock>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Hero, &Rank, &Properties, &Spells, &mut Skills, &mut Energy, &Nutrition)>,
) {
    let (who, hero, rank, properties, spells, mut skills, mut energy, nutrition) = hero.into_inner();
    let chosen = spells.0.iter().zip(letters()).find(|(_, letter)| *letter == step.letter);
    let Some((book, studied, spell)) =
        chosen.and_then(|(&(book, studied), _)| Some((book, studied, content[book].spell.as_ref()?)))
    else {
        agenda.tell(Tone::Plain, "You know no such spell.");
        return;
    };
    let cost = 5 * i32::from(spell.level);
    let refusal = if clock.turn.saturating_sub(studied) > REMEMBERED_FOR {
        Some("That spell has faded from your mind. Study its book again.".to_owned())
    } else if properties.has(Trait::Stunned) {
        Some("You are reeling too much to cast.".to_owned())
    } else if properties
        .form
        .is_some_and(|form| content[form].chatter.is_none() && content[form].is(Trait::NoHands))
    {
        Some("This shape can neither speak a spell nor sign one.".to_owned())
    } else if !items.has_free_hand(who) {
        Some(NO_FREE_HAND.to_owned())
    } else if nutrition.points() <= TOO_HUNGRY_TO_CAST {
        Some("You are too hungry to cast.".to_owned())
    } else if properties.burden >= Burden::Overtaxed {
        Some("You cannot cast under such a load.".to_owned())
    } else {
        (energy.now < cost).then(|| format!("That spell takes {cost} energy."))
    };
    if let Some(refusal) = refusal {
        agenda.tell(Tone::Plain, refusal);
        return;
    }
    let aim = if content[book].bolt.is_some() { agenda.aim(&*step, step.aim) } else { Some(Aim::Myself) };
    let Some(aim) = aim else { return };

    let hunger = match properties.attribute(Attribute::Intelligence) {
        intelligence @ 15..=16 if content[hero.role].casting.scholar => (2 * cost) >> (intelligence - 14),
        17.. if content[hero.role].casting.scholar => 0,
        _ => 2 * cost,
    };
    agenda.spend_move().then(Nourish { target: who, amount: -hunger.min(nutrition.points() - 3) });
    if items.has_amulet(who) {
        agenda.tell(Tone::Warning, "The Amulet drinks from your spell.");
        energy.now = (energy.now - rng.die(2 * cost)).max(cost);
    }
    if properties.has(Trait::Confused)
        || rng.below(100) < failure_percent(&content, book, (who, hero, rank, properties, &skills), &items)
    {
        energy.now -= cost / 2;
        agenda.tell(Tone::Warning, "The spell slips away from you.");
        return;
    }
    energy.now -= cost;
    agenda.tell(Tone::Plain, format!("You cast {}.", spell.name));
    let to_hit = skills.bonuses(&content, spell.school).0 + dexterity_to_hit(properties.attributes);
    skills.practise(spell.school, spell.level.into());
    let blessing = if skills.proficiency(spell.school) >= Proficiency::Skilled {
        Blessing::Blessed
    } else {
        Blessing::Uncursed
    };
    let bonus = match properties.attribute(Attribute::Intelligence) {
        ..=9 => -3,
        14..=18 if rank.0 >= 5 => 1,
        19.. if rank.0 >= 5 => 2,
        _ => 0,
    };
    let cause = Cause { blessing, bonus, ..Cause::new(who, Agent::Item(book), rank.0) };
    agenda.then(Exercise::of(Attribute::Wisdom)).then(Discharge { kind: book, aim, to_hit, cause });
}

step! { Forget { percent: u8 } }

fn forget(
    step: InRef<Forget>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut narrator: Narrator,
    mut spells: Single<&mut Spells>,
) {
    let mut is_lost = || rng.below(100) < step.percent.into();
    spells.0.retain(|_| !is_lost());
    let disguised = content.all::<ItemKind>().filter(|(_, kind)| kind.appearance.is_some());
    narrator.forget(disguised.map(|(id, _)| id).filter(|_| is_lost()));
}
