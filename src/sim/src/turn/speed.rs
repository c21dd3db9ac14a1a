//! How many movement points a turn brings.

use gehennom_content::Chance;
use gehennom_content::SpeedRules;
use gehennom_view::Burden;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Speed>("speed").saved::<Movement>("movement");
}

/// The speed of a creature's form, before haste and load.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Speed(pub u8);

#[derive(Component, Default, Serialize, Deserialize)]
pub struct Movement {
    pub points: i32,
}

step! { MonstersGainPoints }

impl Routine for MonstersGainPoints {
    fn perform(self, board: &mut Board) {
        let Board { content, crowd, rng, monsters, .. } = board;
        let mut paces = monsters.paces();
        for &monster in crowd.roster().iter().rev() {
            let Ok((speed, own, mut movement)) = paces.get_mut(monster) else { continue };
            movement.points += allowance(&content.rules().speed, *speed, own, rng);
        }
    }
}

/// A monster's points for a turn, in whole moves.
fn allowance(rules: &SpeedRules, speed: Speed, properties: &Properties, rng: &mut Rng) -> i32 {
    let (speed, cost) = (adjusted(speed.0.into(), properties.traits), i32::from(rules.move_cost));
    if rules.steady_monsters {
        return speed;
    }
    let (whole, part) = (speed / cost, speed % cost);
    cost * (whole + i32::from(part > 0 && rng.below(cost) < part))
}

pub fn adjusted(speed: i32, traits: Traits) -> i32 {
    if traits.contains(Trait::Slow) {
        (2 * speed + 1) / 3
    } else if !traits.is_disjoint(traits![Fast | VeryFast]) {
        (4 * speed + 2) / 3
    } else {
        speed
    }
}

step! { HeroGainsPoints }

impl Routine for HeroGainsPoints {
    fn perform(self, board: &mut Board) {
        let Board { content, rng, hero, monsters, .. } = board;
        let (rules, riding) = (&content.rules().speed, hero.riding.filter(|_| hero.footprints.has_walked()));
        let gain = match riding.and_then(|riding| monsters.paces().get_inner(riding.0).ok()) {
            Some((&speed, steed, _)) => allowance(rules, speed, steed, rng),
            // A form that cannot move would leave the player with no say at all.
            None => i32::from(hero.speed.0.max(1)) + haste_bonus(rules, hero.own, rng),
        };
        hero.movement.points += after_load(gain, hero.own.burden);
    }
}

/// What haste may add to the hero's points each turn, each gain with its chance.
fn haste_gains<'a>(
    rules: &'a SpeedRules,
    properties: &Properties,
) -> impl Iterator<Item = (u8, Chance)> + use<'a> {
    let (gains, extra_move) = match (properties.has(Trait::VeryFast), properties.has(Trait::Fast)) {
        (true, _) => (rules.very_fast_gains.as_ref(), Some(rules.very_fast)),
        (_, true) => (rules.fast_gains.as_ref(), Some(rules.fast)),
        _ => (None, None),
    };
    let whole = extra_move.filter(|_| gains.is_none()).map(|chance| (rules.move_cost, chance));
    gains.into_iter().flatten().copied().chain(whole)
}

fn haste_bonus(rules: &SpeedRules, properties: &Properties, rng: &mut Rng) -> i32 {
    haste_gains(rules, properties)
        .filter(|&(_, chance)| rng.chance(chance))
        .map(|(gain, _)| i32::from(gain))
        .sum()
}

impl Speed {
    /// A monster's mean points in 100 turns.
    pub fn monster_pace(self, traits: Traits) -> i32 {
        100 * adjusted(self.0.into(), traits)
    }

    /// The hero's, on foot.
    pub fn hero_pace(self, rules: &SpeedRules, own: &Properties) -> i32 {
        let haste = haste_gains(rules, own)
            .map(|(gain, chance)| 100 * i32::from(gain) * chance.times() / chance.out_of());
        after_load(100 * i32::from(self.0.max(1)) + haste.sum::<i32>(), own.burden)
    }
}

pub fn after_load(gain: i32, burden: Burden) -> i32 {
    gain - match burden {
        Burden::Unencumbered | Burden::Overloaded => 0,
        Burden::Burdened => gain / 4,
        Burden::Stressed => gain / 2,
        Burden::Strained => gain * 3 / 4,
        Burden::Overtaxed => gain * 7 / 8,
    }
}
