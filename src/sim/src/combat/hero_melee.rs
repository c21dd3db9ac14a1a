//! The hero's melee attack.

use gehennom_content::{AttackKind, Attribute, Element, ItemTrait, Material, Occasion, Slot, capitalised};
use gehennom_view::Burden;

use super::{Burst, Contact, Gaze, Harm, Maul, Provoke, Retaliate, stoning, weapon};
use crate::creature::{SetTimer, Stuck, Timer};
use crate::gods::Judged;
use crate::hero::{Exercise, Nourish, Skills, damage_bonus, dexterity_to_hit, strength_to_hit};
use crate::items::Twinned;
use crate::journey::Conduct;
use crate::monsters::{Disposition, Divide, Unmask};
use crate::prelude::*;
use crate::triggers::{Happen, announce};
use crate::world::Scuff;

pub(super) fn plugin(app: &mut App) {
    app.add_step(fight).add_step(reach).add_step(strike).add_step(reel);
}

step! {
    /// Attacks a square, whatever is or is not there.
    Fight { dir: Dir }
}

fn fight(
    step: InRef<Fight>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut level: ResMut<Level>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    monsters: Query<(&Disposition, &Properties)>,
    hero: Single<(Entity, &Position, &Properties, Has<Twinned>), With<Hero>>,
) {
    let (attacker, &Position(from), own, twinned) = *hero;
    if own.burden >= Burden::Overtaxed {
        return narrator.say("You cannot fight under such a load.");
    }
    let at = from + narrator.sight().gullet().unwrap_or(step.dir);
    let attacks = own.form.map(|form| &content[form].attacks);
    let blast =
        attacks.and_then(|attacks| attacks.iter().position(|attack| attack.kind == AttackKind::Explode));
    let Some((target, (disposition, foe))) =
        crowd.at(at).and_then(|target| Some((target, monsters.get(target).ok()?)))
    else {
        narrator.dismiss(at);
        narrator.cue(Cue::Swung { from, at });
        agenda.spend_move();
        return match blast {
            Some(index) => _ = agenda.then(Burst { target: Entity::PLACEHOLDER, index }),
            None => narrator.say("Your blow meets nothing."),
        };
    };
    let harmless = narrator.senses(target) && disposition.0 != Attitude::Hostile;
    if harmless
        && !agenda.confirm(
            &*step,
            capitalised(&format!("{} means you no harm. Attack anyway?", narrator.name(target))),
        )
    {
        return;
    }
    agenda
        .spend_move()
        .then(Unmask { monster: target })
        .then(Nourish { target: attacker, amount: -1 })
        .then(Exercise::of(Attribute::Strength));
    if level.wards(&content, from, foe) {
        level.inscriptions.retain(|inscription| inscription.at != from);
        agenda
            .tell(Tone::Warning, "The word that sheltered you fades in shame.")
            .then(Judged { amount: -rng.die(5) });
    }
    agenda.then(Scuff { at: from, letters: 3 });

    let strike = |hand, paired| Strike { target, hand, paired, at_reach: false };
    match (attacks, blast) {
        (_, Some(index)) => _ = agenda.then(Burst { target, index }),
        (None, _) if twinned && Twinned::objection(&content, &items, attacker).is_none() => {
            _ = agenda.then(strike(Slot::Hand, true)).then(strike(Slot::Offhand, true))
        }
        (None, _) => _ = agenda.then(strike(Slot::Hand, false)),
        (Some(attacks), _) => {
            let mut blows = attacks
                .iter()
                .enumerate()
                .filter(|(_, attack)| attack.kind.is_blow() || attack.kind == AttackKind::Gaze)
                .filter(|(_, attack)| own.form.is_some_and(|form| attack.from_level <= content[form].level))
                .peekable();
            if blows.peek().is_none() {
                narrator.say("In this shape you have nothing to fight with.");
            }
            for (index, attack) in blows {
                let is_armed =
                    attack.kind == AttackKind::Weapon || (index == 0 && attack.kind == AttackKind::Claw);
                if attack.kind == AttackKind::Gaze {
                    agenda.then(Gaze { gazer: attacker, target, index }).then(Provoke { target })
                } else if is_armed && items.in_slot(attacker, Slot::Hand).is_some() {
                    agenda.then(strike(Slot::Hand, false))
                } else {
                    agenda.then(Maul { target, index })
                };
            }
        }
    }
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
/// Strikes two squares away with a wielded polearm.
Reach { aim: Option<Dir> }
}

fn reach(step: InRef<Reach>, crowd: Res<Crowd>, mut agenda: ResMut<Agenda>, mut narrator: Narrator) {
    let from = narrator.sight().eye();
    let Some(at) = agenda.square(&*step, step.aim.map(|dir| from + dir + dir), "Strike which square?") else {
        return;
    };
    if from.steps_to(at) != 2 || !narrator.sight().sees(at) {
        return narrator.say("It reaches a square that you can see, two steps away.");
    }
    match crowd.at(at) {
        Some(target) => {
            agenda.spend_move().then(Strike { target, hand: Slot::Hand, paired: false, at_reach: true })
        }
        None => agenda.spend_move().tell(Tone::Plain, "Your blow meets nothing."),
    };
}

/// All of a roll to hit in melee but the weapon and the skill.
pub fn accuracy(level: i32, own: &Properties, stuck: bool, foe: &Properties, asleep: bool) -> i32 {
    const CANNOT_MISS: i32 = 1_000;
    if own.has(Trait::Engulfed) {
        return CANNOT_MISS;
    }
    let openings =
        [asleep, foe.has(Trait::Stunned), foe.has(Trait::Fleeing)].into_iter().filter(|&open| open).count()
            as i32;
    let knack = 1
        + own.luck
        + level
        + own.to_hit
        + strength_to_hit(own.attributes)
        + dexterity_to_hit(own.attributes)
        + i32::from(level < 3);
    knack + foe.ac + 2 * openings + 4 * i32::from(foe.is_helpless())
        - 3 * i32::from(stuck)
        - (2 * own.burden as i32 - 1).max(0)
}

step! { Strike(target) { hand: Slot, paired: bool, at_reach: bool } }

fn strike(
    step: InRef<Strike>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Position, &Rank, &Properties, &mut Skills, Has<Stuck>), With<Hero>>,
    monsters: Query<(&Species, &Position, &Health, &Properties, Has<Asleep>)>,
) {
    let (attacker, &Position(from), &Rank(level), own, mut skills, stuck) = hero.into_inner();
    let target = step.target;
    let Ok((species, &Position(at), health, foe, asleep)) = monsters.get(target) else { return };
    if at.steps_to(from) > 1 + i32::from(step.at_reach) {
        return;
    }
    let form = Some(&content[species.0]);
    let wielded = items.in_slot(attacker, step.hand).map(|(_, item)| item);
    let proper = wielded.filter(|item| step.at_reach || !is_feeble(&content[item.kind]));
    let skill = match wielded {
        None => Some(content.rules().bare_hands),
        Some(_) => proper.and_then(|item| content[item.kind].weapon.as_ref()).map(|weapon| weapon.skill),
    };
    let bonuses = if step.paired { Skills::paired_bonuses } else { Skills::bonuses };
    let (skill_to_hit, skill_damage) = skill.map_or((0, 0), |skill| bonuses(&skills, &content, skill));
    let to_hit = accuracy(level, own, stuck, foe, asleep)
        + skill_to_hit
        + wielded.map_or(0, |item| weapon::to_hit(&content, item, form, &mut rng));

    let name = narrator.name(target);
    narrator.notice(target);
    narrator.cue(Cue::Swung { from, at });
    let hit = to_hit > rng.die(20);
    if hit {
        agenda.then_any(
            wielded.filter(|item| content[item.kind].weapon.is_some()).map(|_| Conduct::Weaponless.into()),
        );
        let roll = proper
            .and_then(|item| weapon::damage(&content, item, form, &mut rng))
            .unwrap_or_else(|| rng.die(2));
        let mut amount = roll + damage_bonus(own.attributes) + own.damage;
        if let Some(skill) = skill.filter(|_| roll > 1) {
            amount += skill_damage;
            skills.practise(if step.paired { content.rules().two_weapons } else { skill }, 1);
        }
        if own.has(Trait::Backstabs) && foe.has(Trait::Fleeing) && !step.paired {
            narrator.say_in(Tone::Good, format!("You find an opening as {name} turns to run!"));
            amount += rng.die(level);
        }
        if amount.max(1) < health.hp {
            narrator.say(format!("You hit {name}."));
        }
        if content.heeds(Occasion::Strike) {
            agenda.then(Happen {
                bearer: attacker,
                other: target,
                occasion: Occasion::Strike,
                potency: roll,
            });
        }
        let cause = Cause { by: attacker, ..Cause::fate("struck down") };
        let with = items.in_slot(attacker, step.hand).or(items.in_slot(attacker, Slot::Gloves));
        agenda.then(Contact {
            defender: target,
            attacker,
            with: with.map_or(Entity::PLACEHOLDER, |(item, _)| item),
        });
        agenda.then_any(
            wielded.and_then(|item| stoning::touch_of(&content, item, attacker, target)).map(Into::into),
        );
        agenda
            .then(Harm { target, amount: amount.max(1), element: Element::Physical, cause })
            .then(Reel { target })
            .then(Exercise::of(Attribute::Dexterity));
        if foe.has(Trait::Splits) && wielded.is_some_and(|item| content[item.kind].material == Material::Iron)
        {
            agenda.then(Divide { monster: target });
        }
        if step.hand == Slot::Hand {
            announce(&mut agenda, &content, Occasion::Hit, attacker, target);
        }
    } else {
        narrator.say(format!("You miss {name}."));
    }
    agenda.then(Provoke { target });
    if !step.at_reach {
        agenda.then(Retaliate { defender: target, attacker, hit });
    }
}

/// Not made for striking a neighbour.
pub fn is_feeble(kind: &ItemKind) -> bool {
    !kind
        .traits
        .is_disjoint(ItemTrait::Missile | ItemTrait::Ammunition | ItemTrait::Launcher | ItemTrait::Polearm)
}

step! {
    /// A monster that has just been hit may lose heart.
    Reel(target)
}

fn reel(
    step: InRef<Reel>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    monsters: Query<(&Health, &Species)>,
) {
    let Ok((health, species)) = monsters.get(step.target) else { return };
    if health.hp < health.max / 2 && content[species.0].speed > 0 && rng.one_in(25) {
        let condition = content.rules().conditions.fleeing;
        agenda.then(SetTimer { target: step.target, condition, timer: Timer::Set(rng.die(50)) });
        if narrator.senses(step.target) {
            let name = narrator.name(step.target);
            narrator.say(format!("{name} loses its nerve."));
        }
    }
}
