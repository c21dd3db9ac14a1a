//! A monster's round of melee attacks, at the hero or another monster, and passive answers.

use gehennom_content::{Attack, AttackKind, Element, Occasion, Size, Slot};

use super::{CastSpell, Explode, Gaze, Harm, weapon};
use crate::creature::{HeldBy, Stuck, Swallow};
use crate::hero::Interrupt;
use crate::monsters::{Mind, Unmask};
use crate::prelude::*;
use crate::triggers::announce;

pub(super) fn plugin(app: &mut App) {
    app.add_step(assault).add_step(retaliate).add_step(contact);
}

step! {
    /// One attack of a round; it schedules the next.
    Assault(attacker, target) {
        /// Where the attacker believes the target is.
        at: Pos,
        index: usize,
        hits_in_a_row: u8,
        /// The target's armour class, rolled once for the round.
        ac: Option<i32>,
    }
}

impl Assault {
    pub fn begin(attacker: Entity, target: Entity, at: Pos) -> Self {
        Self { attacker, target, at, index: 0, hits_in_a_row: 0, ac: None }
    }
}

fn assault(
    step: InRef<Assault>,
    mut commands: Commands,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    mut attackers: Query<(&Species, &Position, &Rank, &Properties, &mut Mind, Has<Stuck>)>,
    targets: Query<(&Position, &Properties, Option<&Species>, Option<&HeldBy>)>,
) {
    let Assault { attacker, target, at, index, .. } = *step;
    let (
        Ok((&Species(species), &Position(from), &Rank(level), own, mut mind, stuck)),
        Ok((position, foe, foe_species, held_by)),
    ) = (attackers.get_mut(attacker), targets.get(target))
    else {
        return;
    };
    let Some(attack) = content[species].attacks.get(index) else { return };
    if foe.has(Trait::Invulnerable) || own.is_helpless() || from.steps_to(at) > 1 {
        return;
    }
    let (at_hero, on_target) = (foe_species.is_none(), position.0 == at);
    let holds = held_by.is_some_and(|holder| holder.0 == attacker);
    let (is_inside, is_able) = (holds && foe.has(Trait::Engulfed), !own.has(Trait::Cancelled));
    mind.has_attacked |= at_hero;
    let usable = match attack.kind {
        _ if level < attack.from_level.into() => false,
        AttackKind::Engulf => {
            is_inside
                || (mind.winded == 0
                    && foe.form.is_none_or(|form| !at_hero || content[form].size < Size::Huge))
        }
        _ if is_inside => false,
        AttackKind::Explode | AttackKind::Gaze => is_able,
        AttackKind::Cast => is_able && at_hero && mind.winded == 0,
        AttackKind::Cry => at_hero,
        AttackKind::Hug => holds || step.hits_in_a_row >= 2,
        kind => kind.is_blow(),
    };
    let cause = Cause::new(attacker, Agent::Monster(species), level);
    match attack.kind {
        _ if !usable => {}
        AttackKind::Gaze => _ = agenda.then(Gaze { gazer: attacker, target, index }),
        AttackKind::Cast if on_target => {
            _ = agenda.then(CastSpell { caster: attacker, index, from_afar: false })
        }
        AttackKind::Cry => roll_and_land(&mut agenda, &mut rng, attack, target, cause.clone()),
        _ => {}
    }
    if !usable || !(attack.kind.is_blow() || attack.kind == AttackKind::Explode) {
        agenda.then(Assault { index: index + 1, ..*step });
        return;
    }
    if attack.kind == AttackKind::Explode {
        agenda.then(Unmask { monster: attacker }).then(Explode { monster: attacker, target, at, index });
        return;
    }
    let witnessed = at_hero || narrator.senses(attacker) || narrator.senses(target);
    if !on_target {
        if index == 0 && narrator.senses(attacker) {
            let name = narrator.name(attacker);
            narrator.say(format!("{name} lunges at a spot where you are not."));
            narrator.cue(Cue::Swung { from, at });
        }
        return;
    }

    let foe_form = foe.form.map(|species| &content[species]);
    let in_hand = items.in_slot(attacker, Slot::Hand).filter(|_| attack.kind == AttackKind::Weapon);
    let wielded = in_hand.map(|(_, item)| item);
    let ac = step.ac.unwrap_or_else(|| if at_hero { rng.effective_ac(foe.ac) } else { foe.ac });
    let base = if at_hero {
        let unseen = own.has(Trait::Blind) || (foe.has(Trait::Invisible) && !own.has(Trait::SeesInvisible));
        (10 + ac + level + 4 * i32::from(foe.is_helpless()) - 2 * i32::from(unseen) - 2 * i32::from(stuck))
            .max(1)
    } else {
        ac + level + 4 * i32::from(foe.is_helpless() || foe.has(Trait::Confused))
    };
    let to_hit = base + wielded.map_or(0, |item| weapon::to_hit(&content, item, foe_form, &mut rng));
    let hit = attack.kind == AttackKind::Hug || is_inside || to_hit > rng.die(20 + index as i32);

    if witnessed {
        let (name, foe_name) = (narrator.name(attacker), narrator.name(target));
        let tone = if hit && at_hero { Tone::Warning } else { Tone::Plain };
        let deed = match (hit, is_inside) {
            (false, _) => "miss",
            (true, true) if own.has(Trait::Digests) => "digest",
            (true, true) => "buffet",
            (true, false) => verb(attack.kind),
        };
        narrator.say_in(tone, format!("{} {foe_name}.", name.does(deed)));
        narrator.notice(attacker);
        narrator.cue(Cue::Swung { from, at });
    }
    if at_hero {
        agenda.then(Interrupt);
    } else {
        commands.entity(target).remove::<Asleep>();
        agenda.then(Unmask { monster: target });
    }
    if hit {
        let mut amount = rng.roll_at_level(attack.damage, level);
        amount += wielded.and_then(|item| weapon::damage(&content, item, foe_form, &mut rng)).unwrap_or(0);
        if attack.element != Element::Physical
            && !is_inside
            && (own.has(Trait::Cancelled) || foe.wards_off(&mut rng))
        {
            amount = 0;
        }
        if at_hero && amount > 0 && foe.ac < 0 {
            amount = (amount - rng.die(-foe.ac)).max(1);
        }
        if attack.kind == AttackKind::Hug && attack.effects.is_empty() && !foe.has(Trait::Slippery) {
            commands.entity(target).insert(HeldBy(attacker));
        } else if attack.kind == AttackKind::Engulf && at_hero && !is_inside {
            agenda.then(Swallow { monster: attacker });
        }
        let with = in_hand.map_or(Entity::PLACEHOLDER, |(weapon, _)| weapon);
        agenda.then(Contact { defender: target, attacker, with });
        land(&mut agenda, attack, target, amount, cause);
        announce(&mut agenda, &content, Occasion::Hit, attacker, target);
    }
    if foe.form.is_some() {
        agenda.then(Retaliate { defender: target, attacker, hit });
    }
    let hits_in_a_row = if hit { step.hits_in_a_row.saturating_add(1) } else { 0 };
    agenda.then(Assault { index: index + 1, hits_in_a_row, ac: Some(ac), ..*step });
}

/// An attack's damage, then its effects.
fn land(agenda: &mut Agenda, attack: &Attack, target: Entity, amount: i32, cause: Cause) {
    agenda.then(Harm { target, amount, element: attack.element, cause: cause.clone() });
    agenda.then(Befall::new(target, &attack.effects, cause));
}

/// The same, for the attack's own dice at the level of its cause.
pub(super) fn roll_and_land(
    agenda: &mut Agenda,
    rng: &mut Rng,
    attack: &Attack,
    target: Entity,
    cause: Cause,
) {
    land(agenda, attack, target, rng.roll_at_level(attack.damage, cause.level), cause);
}

pub(super) fn verb(kind: AttackKind) -> &'static str {
    match kind {
        AttackKind::Bite => "bite",
        AttackKind::Claw => "claw",
        AttackKind::Butt => "butt",
        AttackKind::Kick => "kick",
        AttackKind::Sting => "sting",
        AttackKind::Touch => "touch",
        AttackKind::Hug => "crush",
        AttackKind::Tentacle => "lash",
        AttackKind::Engulf => "engulf",
        _ => "hit",
    }
}

step! {
    /// A creature that has survived a melee attack answers with its passive one.
    Retaliate(defender, attacker) { hit: bool }
}

fn retaliate(
    step: InRef<Retaliate>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Rank, &Properties)>,
) {
    let Ok((&Rank(level), properties @ &Properties { form: Some(species), .. })) =
        creatures.get(step.defender)
    else {
        return;
    };
    for attack in content[species].attacks.iter().filter(|attack| attack.kind == AttackKind::Passive) {
        let answers = match attack.element {
            Element::Acid => step.hit && rng.one_in(2),
            _ => !properties.has(Trait::Cancelled) && !rng.one_in(3),
        };
        if answers {
            let cause = Cause::new(step.defender, Agent::Monster(species), level);
            roll_and_land(&mut agenda, &mut rng, attack, step.attacker, cause);
        }
    }
}

step! {
    /// A blow has touched a creature, with this item or with bare flesh.
    Contact(defender, attacker, with)
}

fn contact(
    step: InRef<Contact>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    creatures: Query<(&Rank, &Properties)>,
) {
    let Ok((&Rank(level), &Properties { form: Some(species), .. })) = creatures.get(step.defender) else {
        return;
    };
    for attack in content[species].attacks.iter().filter(|attack| attack.kind == AttackKind::Contact) {
        let cause = Cause::new(step.defender, Agent::Monster(species), level).upon(step.with);
        roll_and_land(&mut agenda, &mut rng, attack, step.attacker, cause);
    }
}
