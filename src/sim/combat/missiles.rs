//! Throwing.

use super::{Harm, Provoke, weapon};
use crate::content::{Attribute, Element, ItemClass, ItemTrait, Occasion, Proficiency, Size};
use crate::sim::hero::{Skills, damage_bonus, dexterity_to_hit, plain_strength};
use crate::sim::items::{Consume, Manner, MoveItem, Whither};
use crate::sim::prelude::*;
use crate::sim::triggers::Owner;
use crate::view::Aim;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(throw).add_observer(launch);
}

step! {
    /// Throws a volley from one stack.
    Throw(item) { aim: Option<Aim> }
}

fn throw(
    on: On<Throw>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(&Hero, &Skills)>,
) {
    let (hero, skills) = *hero;
    let Some(item) = items.get(on.item) else { return };
    if let Some(refusal) = item.cannot_leave_hands() {
        agenda.tell(Tone::Plain, refusal);
        return;
    }
    let dir = match agenda.aim(on.event(), on.aim) {
        Some(Aim::Toward(dir)) => dir,
        Some(_) => {
            agenda.spend_move().then(Launch { item: on.item, dir: None });
            return;
        }
        None => return,
    };
    let (kind, role) = (&content[item.kind], &content[hero.role]);
    let bonus = kind.weapon.as_ref().filter(|_| kind.is(ItemTrait::Throwable)).map_or(0, |weapon| {
        let skill = skills.proficiency(weapon.skill) as i32 - Proficiency::Basic as i32;
        (skill - i32::from(role.casting.scholar)).max(0)
            + role.volley_bonus.get(&weapon.skill).map_or(0, |&bonus| bonus.into())
    });
    let volley = (rng.die(1 + bonus) as u32).min(item.count);
    if volley > 1 {
        agenda.tell(Tone::Plain, format!("You loose a volley of {volley}."));
    }
    agenda.spend_move();
    for _ in 0..volley {
        agenda.then(Launch { item: on.item, dir: Some(dir) });
    }
}

step! {
    /// One missile's flight. With no direction it comes down at the hero's feet.
    Launch(item) { dir: Option<Dir> }
}

fn launch(
    on: On<Launch>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Rank, &Properties, &mut Skills), With<Hero>>,
    monsters: Query<(&Species, &Properties, Has<Asleep>)>,
) {
    let (thrower, &Position(from), rank, own, mut skills) = hero.into_inner();
    let Some(missile) = items.get(on.item).map(|stack| Item { count: 1, ..*stack }) else { return };
    let kind = &content[missile.kind];
    let range = (plain_strength(own.attributes) / 2 - missile.weight(&content) / 40).max(1);
    let mut at = from;
    while let Some(dir) = on.dir
        && at.steps_to(from) < range
        && level.terrain(at + dir).is_walkable()
        && (at == from || crowd.at(at).is_none())
    {
        at = at + dir;
    }
    let (look, noun) = (narrator.item_look(&missile), narrator.bare_name(&missile));
    if !own.has(Trait::Blind) {
        narrator.cue(Cue::Missile { from, to: at, look });
    }
    let mut breaks = kind.class == ItemClass::Potion;
    if let Some(target) = crowd.at(at)
        && let Ok((species, foe, asleep)) = monsters.get(target)
    {
        let (form, cause) = (&content[species.0], Cause::item(thrower, &missile, rank.0));
        let (skill_to_hit, skill_damage) =
            kind.weapon.as_ref().map_or((0, 0), |weapon| skills.bonuses(&content, weapon.skill));
        let size = if form.size == Size::Gigantic { 5 } else { form.size as i32 - Size::Medium as i32 };
        let to_hit = -1
            + rank.0
            + foe.ac
            + own.to_hit
            + skill_to_hit
            + size
            + dexterity_to_hit(own.attributes)
            + (3 - from.steps_to(at)).max(-4)
            + weapon::to_hit(&content, &missile, Some(form))
            + if kind.is(ItemTrait::Throwable) { 2 } else { -2 }
            + 2 * i32::from(asleep)
            + 4 * i32::from(foe.is_helpless());
        let hit = match &kind.weapon {
            Some(_) => to_hit >= rng.die(20),
            None => breaks && own.attribute(Attribute::Dexterity) > rng.die(25),
        };
        let name = narrator.name(target);
        narrator.say(format!("The {noun} {} {name}.", if hit { "hits" } else { "misses" }));
        if hit {
            narrator.notice(target);
            agenda.then(Provoke { target });
            match (weapon::damage(&content, &missile, Some(form), &mut rng), &kind.weapon) {
                (Some(roll), Some(weapon)) => {
                    skills.practise(weapon.skill, i32::from(roll > 1));
                    let amount = roll
                        + damage_bonus(own.attributes)
                        + own.damage
                        + if roll > 1 { skill_damage } else { 0 };
                    agenda.then(Harm { target, amount: amount.max(1), element: Element::Physical, cause });
                    breaks = kind.is(ItemTrait::Missile) && !rng.one_in(3 - missile.enchantment.clamp(0, 2));
                }
                _ => _ = agenda.then(Befall::new(target, &kind.splash, cause)),
            }
            Owner::item(&missile).announce(&mut agenda, &content, Occasion::Hit, thrower, target);
        } else if rng.one_in(3) {
            agenda.then(Provoke { target });
        }
    }
    if kind.class == ItemClass::Potion {
        narrator.say(format!("The {noun} shatters."));
    } else if at == from || crowd.at(at).is_none() {
        narrator.say(format!("The {noun} clatters to the floor."));
    }
    if breaks {
        agenda.then(Consume { item: on.item });
    } else {
        agenda.then(MoveItem {
            item: on.item,
            to: Whither::Floor(at),
            count: Some(1),
            manner: Manner::Thrown,
        });
    }
}
