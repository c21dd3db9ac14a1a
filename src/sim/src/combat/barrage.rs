//! What monsters throw, shoot and spit.

use gehennom_content::{AttackKind, Attribute, Element, ItemTrait};

use super::monster_melee::roll_and_land;
use super::{Harm, Poison, weapon};
use crate::hero::Interrupt;
use crate::items::{Consume, MoveItem, Whither};
use crate::prelude::*;

const RANGE: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_step(hurl).add_step(spit);
}

/// The squares that a missile crosses, as far as the first creature.
fn flight(level: &Level, crowd: &Crowd, from: Pos, dir: Dir) -> Vec<Pos> {
    let onward = |&at: &Pos| {
        Some(at + dir)
            .filter(|&next| level.terrain(next).is_walkable() && (at == from || crowd.at(at).is_none()))
    };
    std::iter::successors(onward(&from), onward).take(RANGE).collect()
}

fn hits(foe: &Properties, distance: i32, bonus: i32, rng: &mut Rng) -> bool {
    foe.ac + 8 + bonus + (3 - distance).max(-4) > rng.die(20)
}

step! { Hurl(thrower, item) { dir: Dir } }

fn hurl(
    step: InRef<Hurl>,
    content: Res<Rulebook>,
    (level, crowd): (Res<Level>, Res<Crowd>),
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    creatures: Query<(&Position, &Properties, &Rank)>,
) {
    items.update(step.item, |stack| stack.seen |= !narrator.sight().hero_has(Trait::Blind));
    let (Some(missile), Ok((&Position(from), _, rank))) =
        (items.get(step.item).map(Item::one), creatures.get(step.thrower))
    else {
        return;
    };
    let (kind, at) = (&content[missile.kind], flight(&level, &crowd, from, step.dir).pop().unwrap_or(from));
    if narrator.senses(step.thrower) {
        let (name, verb) =
            (narrator.name(step.thrower), if kind.is(ItemTrait::Ammunition) { "shoots" } else { "throws" });
        narrator.say(format!("{name} {verb} {}.", narrator.one_of(&missile)));
    }
    if !narrator.sight().hero_has(Trait::Blind) {
        let look = narrator.item_look(&missile);
        narrator.cue(Cue::Missile { from, to: at, look });
    }
    let mut is_spent = kind.is_fragile();
    let victim = crowd.at(at).filter(|&target| target != step.thrower);
    if let Some((target, (_, foe, _))) = victim.and_then(|target| Some((target, creatures.get(target).ok()?)))
    {
        let (hit, is_hero) = (
            is_spent || hits(foe, from.steps_to(at), missile.enchantment, &mut rng),
            target == narrator.hero(),
        );
        if narrator.senses(target) {
            let (name, tone) =
                (narrator.name(target), if hit && is_hero { Tone::Warning } else { Tone::Plain });
            narrator.say_in(
                tone,
                format!("{} {} {name}.", narrator.the(&missile), if hit { "hits" } else { "misses" }),
            );
        }
        if hit {
            let cause = Cause::item(step.thrower, &missile, rank.0);
            let form = foe.form.map(|form| &content[form]);
            let amount =
                weapon::damage(&content, &missile, form, &mut rng).unwrap_or_else(|| rng.die(2)).max(1);
            agenda.then(Harm { target, amount, element: Element::Physical, cause: cause.clone() });
            if missile.state.poisoned {
                agenda.then(Poison {
                    target,
                    attribute: Attribute::Strength,
                    is_mild: true,
                    cause: cause.clone(),
                });
            }
            agenda.then(Befall::new(target, if is_hero { &kind.broken } else { &kind.splash }, cause));
            is_spent |= !kind.traits.is_disjoint(ItemTrait::Missile | ItemTrait::Ammunition) && rng.one_in(3);
        } else if is_hero {
            agenda.then(Interrupt);
        }
    }
    match is_spent {
        true => agenda.then(Consume { item: step.item }),
        false => agenda.then(MoveItem { count: Some(1), ..MoveItem::quietly(step.item, Whither::Floor(at)) }),
    };
}

step! { Spit(spitter) { dir: Dir } }

fn spit(
    step: InRef<Spit>,
    content: Res<Rulebook>,
    (level, crowd): (Res<Level>, Res<Crowd>),
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<(&Position, &Properties, &Rank)>,
) {
    let Ok((&Position(from), &Properties { form: Some(species), .. }, rank)) = creatures.get(step.spitter)
    else {
        return;
    };
    let Some(attack) = content[species].attack(AttackKind::Spit) else { return };
    let squares = flight(&level, &crowd, from, step.dir);
    let victim = squares
        .last()
        .and_then(|&at| crowd.at(at))
        .and_then(|target| Some((target, creatures.get(target).ok()?.1)));
    let hit = victim.filter(|(_, foe)| hits(foe, squares.len() as i32, 0, &mut rng));
    let name = narrator.name(step.spitter);
    let outcome = victim.map(|(target, _)| {
        format!(", and {} {}", if hit.is_some() { "spatters" } else { "misses" }, narrator.name(target))
    });
    narrator.say_in(
        Tone::Warning,
        format!("{}. The venom flies{}.", name.does("spit"), outcome.unwrap_or_default()),
    );
    if let Some(colour) = attack.colour.filter(|_| !narrator.sight().hero_has(Trait::Blind)) {
        narrator.cue(Cue::Ray { squares, colour });
    }
    if let Some((target, _)) = hit {
        let cause = Cause::new(step.spitter, Agent::Monster(species), rank.0);
        roll_and_land(&mut agenda, &mut rng, attack, target, cause);
    }
}
