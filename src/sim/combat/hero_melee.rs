//! The hero's melee attack.

use super::{Harm, Provoke, Retaliate, weapon};
use crate::content::{Element, ItemTrait, Occasion, Slot};
use crate::sim::creature::{SetTimer, Stuck, Timer};
use crate::sim::hero::{Nourish, Skills, damage_bonus, dexterity_to_hit, strength_to_hit};
use crate::sim::monsters::Disposition;
use crate::sim::prelude::*;
use crate::sim::triggers::announce;
use crate::view::Burden;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fight).add_observer(strike).add_observer(reel);
}

step! {
    /// Attacks a square, whatever is or is not there.
    Fight { dir: Dir }
}

fn fight(
    on: On<Fight>,
    crowd: Res<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<&Disposition>,
    hero: Single<&Properties, With<Hero>>,
) {
    let from = narrator.sight().eye();
    if hero.burden >= Burden::Overtaxed {
        return narrator.say("You cannot fight under such a load.");
    }
    let Some(target) = crowd.at(from + on.dir) else {
        narrator.dismiss(from + on.dir);
        narrator.cue(Cue::Swung { from, at: from + on.dir });
        agenda.spend_move();
        return narrator.say("Your blow meets nothing.");
    };
    let harmless = narrator.senses(target)
        && monsters.get(target).is_ok_and(|disposition| disposition.0 != Attitude::Hostile);
    if harmless && !agenda.confirm(on.event(), "It means you no harm. Attack it anyway?") {
        return;
    }
    agenda.spend_move().then(Strike { target });
}

step! { Strike(target) }

fn strike(
    on: On<Strike>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Rank, &Properties, &mut Skills, Has<Stuck>), With<Hero>>,
    monsters: Query<(&Species, &Position, &Health, &Properties, Has<Asleep>)>,
) {
    let (attacker, &Position(from), &Rank(level), own, mut skills, stuck) = hero.into_inner();
    let target = on.target;
    let Ok((species, &Position(at), health, foe, asleep)) = monsters.get(target) else { return };
    let form = Some(&content[species.0]);
    let wielded = items.in_slot(attacker, Slot::Hand).map(|(_, item)| item);
    let proper = wielded.filter(|item| !content[item.kind].is(ItemTrait::Missile));
    let skill = match wielded {
        None => Some(content.rules().bare_hands),
        Some(_) => proper.and_then(|item| content[item.kind].weapon.as_ref()).map(|weapon| weapon.skill),
    };
    let (skill_to_hit, skill_damage) = skill.map_or((0, 0), |skill| skills.bonuses(&content, skill));

    let openings =
        [asleep, foe.has(Trait::Stunned), foe.has(Trait::Fleeing)].into_iter().filter(|&open| open).count()
            as i32;
    let to_hit = 1
        + level
        + foe.ac
        + own.to_hit
        + skill_to_hit
        + strength_to_hit(own.attributes)
        + dexterity_to_hit(own.attributes)
        + wielded.map_or(0, |item| weapon::to_hit(&content, item, form))
        + i32::from(level < 3)
        + 2 * openings
        + 4 * i32::from(foe.is_helpless())
        - 3 * i32::from(stuck)
        - (2 * own.burden as i32 - 1).max(0);

    let name = narrator.name(target);
    narrator.notice(target);
    narrator.cue(Cue::Swung { from, at });
    agenda.then(Nourish { target: attacker, amount: -1 });
    let hit = to_hit > rng.die(20);
    if hit {
        let roll = proper
            .and_then(|item| weapon::damage(&content, item, form, &mut rng))
            .unwrap_or_else(|| rng.die(2));
        let mut amount = roll + damage_bonus(own.attributes) + own.damage;
        if let Some(skill) = skill.filter(|_| roll > 1) {
            amount += skill_damage;
            skills.practise(skill, 1);
        }
        if own.has(Trait::Backstabs) && foe.has(Trait::Fleeing) {
            narrator.say_in(Tone::Good, format!("You find an opening as {name} turns to run!"));
            amount += rng.die(level);
        }
        if amount.max(1) < health.hp {
            narrator.say(format!("You hit {name}."));
        }
        let cause = Cause { by: attacker, ..Cause::fate("struck down") };
        agenda
            .then(Harm { target, amount: amount.max(1), element: Element::Physical, cause })
            .then(Reel { target });
        announce(&mut agenda, &content, Occasion::Hit, attacker, target);
    } else {
        narrator.say(format!("You miss {name}."));
    }
    agenda.then(Provoke { target }).then(Retaliate { defender: target, attacker, hit });
    if own.burden >= Burden::Strained && !rng.one_in(3) {
        agenda.then(Harm {
            target: attacker,
            amount: 1,
            element: Element::Physical,
            cause: Cause::fate("collapsed from exhaustion"),
        });
    }
}

step! {
    /// A monster that has just been hit may lose heart.
    Reel(target)
}

fn reel(
    on: On<Reel>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Health, &Species)>,
) {
    let Ok((health, species)) = monsters.get(on.target) else { return };
    if health.hp < health.max / 2 && content[species.0].speed > 0 && rng.one_in(25) {
        let condition = content.rules().conditions.fleeing;
        agenda.then(SetTimer { target: on.target, condition, timer: Timer::Set(rng.die(50)) });
        if narrator.senses(on.target) {
            let name = narrator.name(on.target);
            narrator.say(format!("{name} loses its nerve."));
        }
    }
}
