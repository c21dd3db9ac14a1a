//! Throwing and shooting.

use gehennom_content::{Attribute, Element, ItemTrait, Occasion, Proficiency, Size, Slot};
use gehennom_view::Aim;

use super::{Die, Harm, Provoke, weapon};
use crate::hero::{Exercise, Skills, damage_bonus, dexterity_to_hit, plain_strength};
use crate::items::{Break, Consume, Manner, MoveItem, Whither};
use crate::pets::{Pet, Treat, takes_treat};
use crate::prelude::*;
use crate::shops::{Deposit, Keeper};
use crate::triggers::Owner;
use crate::world::Scuff;

const FAILS_TO_RETURN_ONE_IN: i32 = 100;
const VENOM_KILLS_ONE_IN: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_step(throw).add_step(launch).add_step(impact);
}

/// The wielded item, if it shoots this one.
fn launcher_for<'a>(content: &Content, items: &'a Items, who: Entity, missile: &Item) -> Option<&'a Item> {
    items.in_slot(who, Slot::Hand).map(|(_, held)| held).filter(|held| held.shoots(content, missile))
}

step! {
/// Throws a volley from one stack.
Throw(item) { aim: Option<Aim> }
}

fn throw(
    step: InRef<Throw>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    hero: Single<(Entity, &Hero, &Position, &Properties, &Skills)>,
) {
    let (who, hero, &Position(at), own, skills) = *hero;
    let Some(item) = items.get(step.item) else { return };
    if let Some(refusal) = item.cannot_leave_hands(&content) {
        agenda.tell(Tone::Plain, refusal);
        return;
    }
    let dir = match agenda.aim(&*step, step.aim) {
        Some(Aim::Toward(dir)) => dir,
        Some(aim) => {
            agenda.spend_move().then(Launch { item: step.item, dir: None });
            let missile = item.one();
            if aim == Aim::Up && !content[item.kind].is_fragile() {
                let by_weight = (missile.weight(&content) / 100).clamp(1, 6);
                let amount = weapon::damage(&content, &missile, None, &mut rng).unwrap_or(by_weight);
                agenda.tell(Tone::Warning, "It came down by way of your head.").then(Harm {
                    target: who,
                    amount: if own.has(Trait::Helmeted) { 1 } else { amount.max(1) },
                    element: Element::Physical,
                    cause: Cause::fate("stood under a falling object"),
                });
            }
            return;
        }
        None => return,
    };
    let (kind, launcher) = (&content[item.kind], launcher_for(&content, &items, who, item));
    let is_native = |item: &Item| content[hero.race].gear.values().any(|&own| own == item.kind);
    let bonus = kind.weapon.as_ref().filter(|_| kind.is(ItemTrait::Throwable) || launcher.is_some()).map_or(
        0,
        |weapon| {
            let skill = (skills.proficiency(weapon.skill).min(Proficiency::Expert) as i32
                - Proficiency::Basic as i32)
                .max(0);
            let calling =
                content[hero.role].volley_bonus.get(&weapon.skill).map_or(0, |&bonus| i32::from(bonus));
            (skill + calling).max(0) + i32::from(launcher.is_some_and(is_native) && is_native(item))
        },
    );
    let volley = (rng.die(1 + bonus) as u32).min(item.count);
    if volley > 1 {
        agenda.tell(Tone::Plain, format!("You loose a volley of {volley}."));
    }
    agenda.spend_move().then(Scuff { at, letters: 2 });
    (0..volley).for_each(|_| _ = agenda.then(Launch { item: step.item, dir: Some(dir) }));
}

step! {
/// One missile's flight. With no direction it comes down at the hero's feet.
Launch(item) { dir: Option<Dir> }
}

fn launch(
    step: InRef<Launch>,
    content: Res<Rulebook>,
    level: Res<Level>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Properties), With<Hero>>,
) {
    let (thrower, &Position(from), own) = *hero;
    let Some(missile) = items.get(step.item).map(Item::one) else { return };
    let range = plain_strength(own.attributes) / 2 - missile.weight(&content) / 40;
    let range = match launcher_for(&content, &items, thrower, &missile) {
        Some(_) => range + 1,
        None if content[missile.kind].is(ItemTrait::Ammunition) => range / 2,
        None => range,
    };
    let mut at = from;
    while let Some(dir) = step.dir.map(|dir| narrator.sight().gullet().unwrap_or(dir))
        && at.steps_to(from) < range.max(1)
        && level.terrain(at + dir).is_walkable()
        && (at == from || crowd.at(at).is_none())
    {
        at = at + dir;
    }
    if !own.has(Trait::Blind) {
        let look = narrator.item_look(&missile);
        narrator.cue(Cue::Missile { from, to: at, look });
    }
    agenda.then(Impact { item: step.item, at });
}

step! {
/// A missile comes to the end of its flight, and to whoever is there.
Impact(item) { at: Pos }
}

fn impact(
    step: InRef<Impact>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Rank, &Properties, &mut Skills), With<Hero>>,
    monsters: Query<(&Species, &Properties, Has<Asleep>)>,
    (pets, keepers): (Query<(), With<Pet>>, Query<(), With<Keeper>>),
    clock: Res<Clock>,
) {
    let (at, (thrower, &Position(from), rank, own, mut skills)) = (step.at, hero.into_inner());
    let Some(missile) = items.get(step.item).map(Item::one) else { return };
    let (kind, noun, launcher) =
        (&content[missile.kind], narrator.the(&missile), launcher_for(&content, &items, thrower, &missile));
    let (victim, mut is_spent) =
        (crowd.at(at).and_then(|target| Some((target, monsters.get(target).ok()?))), false);
    if let Some((target, (species, foe, asleep))) = victim {
        if takes_treat(&content, foe, pets.contains(target), &missile, clock.turn) {
            agenda.then(Treat { monster: target, item: step.item });
            return;
        } else if missile.kind == content.rules().gold && keepers.contains(target) && !foe.is_helpless() {
            agenda.then(Deposit { keeper: target, gold: step.item });
            return;
        }
        let (form, cause) = (&content[species.0], Cause::item(thrower, &missile, rank.0));
        let is_misused = kind.is(ItemTrait::Ammunition) && launcher.is_none();
        let skill = kind.weapon.as_ref().filter(|_| !is_misused).map(|weapon| weapon.skill);
        let (skill_to_hit, skill_damage) = skill.map_or((0, 0), |skill| skills.bonuses(&content, skill));
        let handling = match launcher {
            Some(launcher) => {
                let aim =
                    content[launcher.kind].artifact.as_ref().map_or(0, |artifact| rng.roll(artifact.to_hit));
                launcher.enchantment - launcher.erosion() + aim
            }
            None if is_misused => -4,
            None => {
                if kind.is(ItemTrait::Throwable) {
                    2
                } else {
                    -2
                }
            }
        };
        let size = if form.size == Size::Gigantic { 5 } else { form.size as i32 - Size::Medium as i32 };
        let aim = -1
            + own.luck
            + rank.0
            + own.to_hit
            + dexterity_to_hit(own.attributes)
            + (3 - from.steps_to(at)).max(-4);
        let mark = foe.ac
            + size
            + 2 * i32::from(asleep)
            + 4 * i32::from(foe.is_helpless())
            + if own.has(Trait::Engulfed) { 1_000 } else { 0 };
        let hit = match &kind.weapon {
            Some(_) => {
                aim + mark
                    + handling
                    + skill_to_hit
                    + weapon::to_hit(&content, &missile, Some(form), &mut rng)
                    >= rng.die(20)
            }
            None => kind.is_fragile() && own.attribute(Attribute::Dexterity) > rng.die(25),
        };
        let name = narrator.name(target);
        narrator.say(format!("{noun} {} {name}.", if hit { "hits" } else { "misses" }));
        if hit {
            narrator.notice(target);
            if let Some(roll) = weapon::damage(&content, &missile, Some(form), &mut rng) {
                let roll = if is_misused { rng.die(2) } else { roll };
                skill.into_iter().for_each(|skill| skills.practise(skill, i32::from(roll > 1)));
                let muscle = if launcher.is_some() { 0 } else { damage_bonus(own.attributes) };
                let mut amount =
                    (roll + muscle + own.damage + if roll > 1 { skill_damage } else { 0 }).max(1);
                if missile.state.poisoned && !foe.has(Trait::PoisonResistant) {
                    amount += rng.die(6);
                    if rng.one_in(VENOM_KILLS_ONE_IN) {
                        agenda
                            .tell(Tone::Good, "The venom is deadly.")
                            .then(Die { victim: target, cause: cause.clone() });
                    }
                }
                agenda
                    .then(Harm { target, amount, element: Element::Physical, cause })
                    .then(Exercise::of(Attribute::Dexterity));
                let is_brittle = !kind.traits.is_disjoint(ItemTrait::Missile | ItemTrait::Ammunition)
                    && kind.traits.is_disjoint(ItemTrait::Returns | ItemTrait::Magical);
                is_spent =
                    is_brittle && !rng.one_in(3 - (missile.enchantment - missile.erosion()).clamp(0, 2));
            } else {
                agenda.then(Befall::new(target, &kind.splash, cause));
            }
            if !kind.is(ItemTrait::Soothes) {
                agenda.then(Provoke { target });
            }
            Owner::item(&missile).announce(&mut agenda, &content, Occasion::Hit, thrower, target);
        } else if !pets.contains(target) && rng.one_in(3) {
            agenda.then(Provoke { target });
        }
    }
    if kind.is_fragile() {
        agenda.then(Break { item: step.item, at });
    } else if is_spent {
        agenda.then(Consume { item: step.item });
    } else if kind.is(ItemTrait::Returns)
        && missile.slot == Some(Slot::Hand)
        && at != from
        && !rng.one_in(FAILS_TO_RETURN_ONE_IN)
    {
        agenda.tell(Tone::Plain, format!("{noun} comes back to you."));
    } else {
        if victim.is_none() {
            narrator.say(format!("{noun} clatters to the floor."));
        }
        agenda.then(MoveItem {
            item: step.item,
            to: Whither::Floor(at),
            count: (missile.kind != content.rules().gold).then_some(1),
            manner: Manner::Thrown,
        });
    }
}
