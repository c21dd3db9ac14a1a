//! What a thinking enemy weighs before it steps: the stairs, and its potions, scrolls and wands.

use gehennom_content::{BoltPath, Effect, ItemClass, LevelTrait, Purpose};
use gehennom_view::Aim;

use super::{Advance, FleeByStairs, Forage, flight, is_handy, shoot};
use crate::combat::{Discharge, Hurl};
use crate::items::Consume;
use crate::prelude::*;
use crate::senses::Sense;
use crate::world::is_moored;

const BOOSTS_WITHIN_SQUARED: i32 = 36;

pub(super) fn plugin(app: &mut App) {
    app.add_step(monster_uses);
}

step! { Scheme { advance: Advance } }

impl Routine for Scheme {
    fn perform(self, board: &mut Board) {
        let Board { content, plan, dungeon, level, sight, crowd, rng, agenda, items, monsters, hero, .. } =
            board;
        let (monster, monsters) = (self.advance.monster, monsters.sketches());
        let Ok(actor) = monsters.get(monster) else { return };
        let (at, own, is_keeper) = (actor.position.0, actor.own, actor.is_keeper);
        let belief = actor.mind.belief.unwrap_or(sight.eye());
        let distance = at.distance_squared(belief);
        let is_desperate = flight::is_desperate(*actor.health, distance, hero.rank.0);
        if is_desperate
            && !actor.is_stuck
            && !is_keeper
            && let Some((stairs, to)) =
                flight::way_out(content, plan, dungeon, level, at, items.has_amulet(monster))
        {
            agenda.then(FleeByStairs { monster, stairs, to });
            return;
        }
        let escapes = |kind: &ItemKind| {
            if kind.bolt.as_ref().is_some_and(|bolt| bolt.path == BoltPath::Dig) {
                return Some(level.is_plain(at) && !level.is(LevelTrait::HardFloor) && !own.is_airborne());
            }
            let residents = crowd.roster().iter().filter_map(|&other| Some(monsters.get(other).ok()?.own));
            content
                .involves(&kind.effects, |effect| *effect == Effect::Teleport)
                .then(|| !is_moored(level, residents))
        };
        let suits = |item: &Item| {
            let kind = &content[item.kind];
            let is_due = kind.tactic.is_some_and(|tactic| match tactic.purpose {
                Purpose::Rescue => is_desperate && escapes(kind).is_none_or(|works| works && !is_keeper),
                Purpose::Boost => !is_keeper,
                Purpose::Gain(wanted) => !own.has(wanted),
                Purpose::Attack => {
                    distance <= 2
                        && !sight.hero_has(Trait::Invulnerable)
                        && !sight.hero_has(Trait::Engulfed)
                        && !is_wasted(content, kind, sight)
                }
            });
            is_due && is_usable(kind, item, own)
        };
        let is_alert =
            is_handy(own.traits) && distance <= BOOSTS_WITHIN_SQUARED && (is_desperate || sight.in_line(at));
        let urgent_first = |(_, item): &(Entity, &Item)| {
            content[item.kind].tactic.is_none_or(|tactic| tactic.purpose != Purpose::Rescue)
        };
        let choice =
            is_alert.then(|| items.held_by(monster).filter(|(_, item)| suits(item)).min_by_key(urgent_first));
        match choice.flatten().filter(|_| is_desperate || rng.one_in(2)) {
            Some((item, _)) => {
                agenda.then(MonsterUses { monster, item, toward: shoot::line_of_fire(at, belief) })
            }
            None if distance > 2 && self.advance.heading.is_none() => {
                agenda.then(Forage { advance: self.advance })
            }
            None => agenda.then(self.advance),
        };
    }
}

/// A hero who lies helpless already is not put to sleep or paralysed again.
pub fn is_wasted(content: &Content, kind: &ItemKind, sight: &Sight) -> bool {
    let inflicts = |effects| content.involves(effects, |effect| matches!(effect, Effect::Inflict { .. }));
    (sight.hero_has(Trait::Unconscious) || sight.hero_has(Trait::Paralysed))
        && (inflicts(&kind.effects) || inflicts(&kind.splash))
}

pub fn is_usable(kind: &ItemKind, item: &Item, user: &Properties) -> bool {
    match kind.class {
        ItemClass::Wand => item.charges > 0,
        ItemClass::Scroll => !user.has_any(traits![Blind | Eyeless]),
        class => class == ItemClass::Potion,
    }
}

step! {
    /// A monster quaffs, reads, zaps or throws an item, by its tactic.
    MonsterUses(monster, item) { toward: Option<Dir> }
}

fn monster_uses(
    step: InRef<MonsterUses>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    mut items: Items,
    ranks: Query<&Rank>,
) {
    let (monster, is_watched) = (step.monster, narrator.sense(step.monster) == Some(Sense::Eyes));
    items.update(step.item, |item| item.seen |= is_watched);
    let (Some(&item), Ok(rank)) = (items.get(step.item), ranks.get(monster)) else { return };
    let kind = &content[item.kind];
    let aim = match (kind.tactic.map(|tactic| tactic.purpose), step.toward, &kind.bolt) {
        (Some(Purpose::Attack), Some(dir), _) if kind.class == ItemClass::Potion => {
            agenda.then(Hurl { thrower: monster, item: step.item, dir });
            return;
        }
        (Some(Purpose::Attack), Some(dir), Some(_)) => Aim::Toward(dir),
        (Some(Purpose::Attack), None, _) => return,
        (.., Some(bolt)) if bolt.path == BoltPath::Dig => Aim::Down,
        _ => Aim::Myself,
    };
    let (verb, sound) = match kind.class {
        ItemClass::Potion => ("gulps", "Something nearby gulps."),
        ItemClass::Scroll => ("reads out", "A voice nearby gabbles something."),
        _ => ("points", "Something nearby hums."),
    };
    if is_watched {
        let (name, what) = (narrator.name(monster), narrator.one_of(&item));
        let whither = match aim {
            Aim::Toward(_) => " at you",
            Aim::Down => " at the floor",
            _ => "",
        };
        narrator.say_in(Tone::Warning, format!("{name} {verb} {what}{whither}!"));
    } else if !narrator.sight().hero_has(Trait::Deaf) {
        narrator.say(sound);
    }
    if kind.class == ItemClass::Wand {
        items.update(step.item, |wand| wand.charges -= 1);
    } else {
        agenda.then(Consume { item: step.item });
    }
    let cause = Cause { seen: is_watched, ..Cause::item(monster, &item, rank.0) };
    agenda.then(Discharge { kind: item.kind, aim, to_hit: 0, cause });
}
