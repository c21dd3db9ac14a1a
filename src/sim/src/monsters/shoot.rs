//! Attacks from a distance, which a monster makes after its step.

use gehennom_content::{AttackKind, ItemClass, ItemTrait, Purpose, Slot};

use super::scheme::{is_usable, is_wasted};
use super::{Mind, MonsterUses, is_handy};
use crate::combat::{Breathe, CastSpell, Gaze, Hurl, Spit};
use crate::prelude::*;

pub const REACH: i32 = 8;
const CASTS_WITHIN_SQUARED: i32 = 49;

pub(super) fn plugin(app: &mut App) {
    app.add_step(shoot);
}

pub fn is_ranged(kind: AttackKind) -> bool {
    matches!(kind, AttackKind::Breath | AttackKind::Spit | AttackKind::Gaze | AttackKind::Cast)
}

pub fn line_of_fire(from: Pos, to: Pos) -> Option<Dir> {
    from.line_to(to).filter(|_| from.steps_to(to) <= REACH)
}

step! { Shoot(monster) }

fn shoot(
    step: InRef<Shoot>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    mut monsters: Query<(&Species, &Position, &Properties, &mut Mind)>,
) {
    let (monster, Ok((species, &Position(at), own, mut mind))) =
        (step.monster, monsters.get_mut(step.monster))
    else {
        return;
    };
    let (form, belief) = (&content[species.0], mind.belief.unwrap_or(sight.eye()));
    let distance = at.steps_to(belief);
    if distance <= 1 || own.is_helpless() || !sight.in_line(at) || sight.hero_has(Trait::Invulnerable) {
        return;
    }
    let index_of = |kind| form.attacks.iter().position(|attack| attack.kind == kind);
    let is_able = |kind| index_of(kind).filter(|_| !own.has(Trait::Cancelled));
    if let Some(index) = is_able(AttackKind::Gaze) {
        agenda.then(Gaze { gazer: monster, target: sight.hero(), index });
    }
    if let Some(index) = is_able(AttackKind::Cast)
        && mind.winded == 0
        && at.distance_squared(belief) <= CASTS_WITHIN_SQUARED
        && rng.one_in(3)
    {
        agenda.then(CastSpell { caster: monster, index, from_afar: true });
        return;
    }
    let Some(dir) = line_of_fire(at, belief).filter(|_| !own.has(Trait::Fleeing)) else { return };
    let between = std::iter::successors(Some(at + dir), |&pos| Some(pos + dir)).take(distance as usize - 1);
    let is_clear = { between }.all(|pos| crowd.at(pos).is_none());
    let has_a_shot = is_clear && is_handy(own.traits);
    let is_weapon = |item: &Item| {
        let kind = &content[item.kind];
        kind.tactic.is_some_and(|tactic| tactic.purpose == Purpose::Attack)
            && kind.class != ItemClass::Scroll
            && is_usable(kind, item, own)
            && !is_wasted(&content, kind, &sight)
    };
    let is_missile = |item: &Item| {
        let kind = &content[item.kind];
        let is_spare = item.slot != Some(Slot::Hand) || item.count > 1;
        (kind.is(ItemTrait::Throwable) && is_spare && !kind.is_precious())
            || items.held_by(monster).any(|(_, launcher)| launcher.shoots(&content, item))
    };
    if is_able(AttackKind::Breath).is_some() && mind.winded == 0 && !rng.one_in(3) {
        mind.winded = if rng.one_in(3) { rng.between(10, 29) } else { 0 };
        agenda.then(Breathe { breather: monster, dir });
    } else if is_able(AttackKind::Spit).is_some() && is_clear && rng.one_in(distance) {
        agenda.then(Spit { spitter: monster, dir });
    } else if has_a_shot && let Some(item) = items.find(monster, is_weapon) {
        agenda.then(MonsterUses { monster, item, toward: Some(dir) });
    } else if let Some(item) =
        items.find(monster, is_missile).filter(|_| has_a_shot && index_of(AttackKind::Weapon).is_some())
    {
        agenda.then(Hurl { thrower: monster, item, dir });
    }
}
