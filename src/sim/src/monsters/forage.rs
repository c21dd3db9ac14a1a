//! Monsters going after items, picking them up, and putting the best to use.

use gehennom_content::{AttackKind, ItemClass, ItemTrait, Slot};

use super::{Advance, Heading, is_handy};
use crate::combat::is_feeble;
use crate::creature::{Heal, fits};
use crate::items::is_metal_meal;
use crate::items::{Discard, MoveItem, Whither};
use crate::prelude::*;

const NOTICES_WITHIN: i32 = 4;
/// An enemy this near the hero, and in sight, goes out of its way for nothing.
const INTENT_SQUARED: i32 = 36;
const MOST_STACKS: usize = 20;
const HEAVIEST: i32 = 450;

pub(super) fn plugin(app: &mut App) {
    app.add_step(grab).add_step(arm);
}

pub fn is_acquisitive(traits: Traits) -> bool {
    !traits.is_disjoint(traits![LikesGold | LikesGems | LikesMagic | Collects | EatsMetal])
        || is_handy(traits)
}

fn wants(content: &Content, own: &Properties, item: &Item) -> bool {
    use ItemClass::*;
    let kind = &content[item.kind];
    let is_liked = match kind.class {
        Gold => own.has(Trait::LikesGold),
        Stone => own.has(Trait::LikesGems) && kind.appearance.is_some() && !kind.is(ItemTrait::Clings),
        Weapon | Armor | Food => own.has(Trait::Collects),
        Amulet | Potion | Scroll | Spellbook | Ring | Wand => own.has(Trait::LikesMagic),
        Tool => own.has(Trait::NeedsPick) && kind.is(ItemTrait::Digs),
    };
    (is_liked || is_metal_meal(kind, own) || (kind.tactic.is_some() && is_handy(own.traits)))
        && item.state.ware.is_none()
        && item.kind != content.rules().corpse
        && !kind.is(ItemTrait::Scares)
        && item.weight(content) <= HEAVIEST
}

/// Whether stepping straight at `to` gets there.
pub fn is_clear_way(level: &Level, from: Pos, to: Pos) -> bool {
    let toward = |pos: &Pos| Some(Pos::new(pos.x + (to.x - pos.x).signum(), pos.y + (to.y - pos.y).signum()));
    let mut way = std::iter::successors(toward(&from), toward).take(from.steps_to(to) as usize);
    way.all(|pos| level.is_dry(pos) && level.trap_at(pos).is_none())
}

/// Whether a monster is on that square, or has it free and a clear way there.
pub fn can_get_to(level: &Level, crowd: &Crowd, from: Pos, to: Pos) -> bool {
    to == from || (crowd.at(to).is_none() && is_clear_way(level, from, to))
}

step! { Forage { advance: Advance } }

impl Routine for Forage {
    fn perform(self, board: &mut Board) {
        let Board { content, level, crowd, sight, agenda, items, monsters, .. } = board;
        let Ok(actor) = monsters.sketches().get_inner(self.advance.monster) else { return };
        let (monster, at, own) = (self.advance.monster, actor.position.0, actor.own);
        let distance = at.distance_squared(sight.eye());
        let is_intent =
            self.advance.attitude == Attitude::Hostile && sight.in_line(at) && distance <= INTENT_SQUARED;
        let reach = if is_intent || own.has(Trait::Blind) { 0 } else { NOTICES_WITHIN };
        let nearest = items
            .lying_near(at, reach)
            .filter(|(lying, item)| wants(content, own, item) && can_get_to(level, crowd, at, lying.at))
            .map(|(lying, _)| (lying.at.distance_squared(at), lying.at))
            .min()
            .filter(|_| !(is_intent && distance <= 2) && items.held_by(monster).count() < MOST_STACKS);
        match nearest {
            Some((0, _)) if let Some(item) = items.find_at(at, |item| wants(content, own, item)) => {
                agenda.then(Grab { monster, item })
            }
            Some((_, pos)) => agenda.then(self.advance.heading(Heading::Toward(pos))),
            None => agenda.then(self.advance),
        };
    }
}

step! {
    /// A monster picks up, or eats, an item on the floor.
    Grab(monster, item)
}

fn grab(
    step: InRef<Grab>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    monsters: Query<&Properties>,
) {
    let (monster, Some(item), Ok(own)) = (step.monster, items.get(step.item), monsters.get(step.monster))
    else {
        return;
    };
    let (kind, is_eaten) = (&content[item.kind], is_metal_meal(&content[item.kind], own));
    if narrator.senses(monster) && items.square_of(step.item).is_some_and(|at| narrator.sight().sees(at)) {
        let (name, verb) = (narrator.name(monster), if is_eaten { "crunches up" } else { "picks up" });
        let tone = if kind.is_precious() { Tone::Warning } else { Tone::Plain };
        narrator.say_in(tone, format!("{name} {verb} {}.", narrator.full_name(item)));
    }
    if is_eaten {
        agenda.then(Discard { item: step.item }).then(Heal {
            target: monster,
            amount: kind.weight.into(),
            raise_max: 0,
        });
    } else {
        agenda.then(MoveItem::quietly(step.item, Whither::Holder(monster))).then(Arm { monster });
    }
}

step! {
    /// A monster wields and wears the best that it has, unless a curse holds something in place.
    Arm(monster)
}

fn arm(
    step: InRef<Arm>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    monsters: Query<&Species>,
) {
    let (who, Ok(species)) = (step.monster, monsters.get(step.monster)) else { return };
    let form = &content[species.0];
    let use_of = |item: &Item| {
        let kind = &content[item.kind];
        let (slot, worth) = match (&kind.wear, &kind.weapon) {
            (Some(wear), _) if kind.class == ItemClass::Armor => {
                (wear.slot, i32::from(wear.ac) + item.enchantment)
            }
            (Some(wear), _) if !wear.grants.is_disjoint(traits![LifeSaved | Reflecting]) => (wear.slot, 1),
            (None, Some(weapon)) if !is_feeble(kind) && kind.class != ItemClass::Stone => form
                .attack(AttackKind::Weapon)
                .map(|_| (Slot::Hand, weapon.small.most() + item.enchantment))?,
            _ => return None,
        };
        (fits(form, slot) && is_handy(form.traits)).then_some((slot, worth))
    };
    let uses: Vec<_> =
        items.held_by(who).filter_map(|(entity, item)| Some((entity, use_of(item)?))).collect();
    for (entity, (slot, worth)) in uses {
        let in_use = items.in_slot(who, slot).map(|(entity, item)| (entity, *item));
        if in_use.is_some_and(|(_, old)| old.is_cursed() || use_of(&old).is_some_and(|(_, old)| old >= worth))
        {
            continue;
        }
        in_use.into_iter().for_each(|(old, _)| items.update(old, |old| old.slot = None));
        items.update(entity, |item| item.slot = Some(slot));
        if let Some(item) = items.get(entity).filter(|_| narrator.senses(who)) {
            let (name, verb) = (narrator.name(who), if slot == Slot::Hand { "takes up" } else { "puts on" });
            narrator.say(format!("{name} {verb} {}.", narrator.one_of(item)));
        }
        agenda.then(Refresh { who });
    }
}
