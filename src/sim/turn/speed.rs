//! How many movement points a turn brings.

use crate::content::SpeedRules;
use crate::sim::hero::Footprints;
use crate::sim::pets::Riding;
use crate::sim::prelude::*;
use crate::view::Burden;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Speed>("speed").saved::<Movement>("movement");
    app.add_observer(monsters_gain_points).add_observer(hero_gains_points);
}

/// The speed of a creature's form, before haste and load.
#[derive(Component, Clone, Copy, Serialize, Deserialize)]
pub struct Speed(pub u8);

#[derive(Component, Default, Serialize, Deserialize)]
pub struct Movement {
    pub points: i32,
}

step! { MonstersGainPoints }

fn monsters_gain_points(
    _: On<MonstersGainPoints>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    mut rng: ResMut<Rng>,
    mut monsters: Query<(&Speed, &Properties, &mut Movement)>,
) {
    for &monster in crowd.roster().iter().rev() {
        let Ok((speed, properties, mut movement)) = monsters.get_mut(monster) else { continue };
        movement.points += allowance(&content.rules().speed, *speed, properties, &mut rng);
    }
}

/// A monster's points for a turn, in whole moves.
fn allowance(rules: &SpeedRules, speed: Speed, properties: &Properties, rng: &mut Rng) -> i32 {
    let (speed, cost) = (adjusted(speed.0.into(), properties.traits), i32::from(rules.move_cost));
    let (whole, part) = (speed / cost, speed % cost);
    cost * (whole + i32::from(part > 0 && rng.below(cost) < part))
}

fn adjusted(speed: i32, traits: Traits) -> i32 {
    if traits.contains(Trait::Slow) {
        (2 * speed + 1) / 3
    } else if !traits.is_disjoint(Trait::Fast | Trait::VeryFast) {
        (4 * speed + 2) / 3
    } else {
        speed
    }
}

step! { HeroGainsPoints }

fn hero_gains_points(
    _: On<HeroGainsPoints>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    hero: Single<(&Speed, &Properties, &mut Movement, &Footprints, Option<&Riding>), With<Hero>>,
    steeds: Query<(&Speed, &Properties)>,
) {
    let ((speed, properties, mut movement, footprints, riding), rules) =
        (hero.into_inner(), &content.rules().speed);
    let gain = match riding.filter(|_| footprints.has_walked()).and_then(|riding| steeds.get(riding.0).ok()) {
        Some((&speed, steed)) => allowance(rules, speed, steed, &mut rng),
        // A form that cannot move would leave the player with no say at all.
        None => i32::from(speed.0.max(1)) + haste_bonus(rules, properties, &mut rng),
    };
    movement.points += after_load(gain, properties.burden);
}

fn haste_bonus(rules: &SpeedRules, properties: &Properties, rng: &mut Rng) -> i32 {
    let extra_move = if properties.has(Trait::VeryFast) {
        rng.chance(rules.very_fast)
    } else {
        properties.has(Trait::Fast) && rng.chance(rules.fast)
    };
    if extra_move { rules.move_cost.into() } else { 0 }
}

fn after_load(gain: i32, burden: Burden) -> i32 {
    gain - match burden {
        Burden::Unencumbered | Burden::Overloaded => 0,
        Burden::Burdened => gain / 4,
        Burden::Stressed => gain / 2,
        Burden::Strained => gain * 3 / 4,
        Burden::Overtaxed => gain * 7 / 8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn load_cuts_the_gain_bonus_included() {
        use Burden::*;
        let gains = [Unencumbered, Burdened, Stressed, Strained, Overtaxed, Overloaded]
            .map(|burden| (after_load(12, burden), after_load(24, burden)));
        assert_eq!(gains, [(12, 24), (9, 18), (6, 12), (3, 6), (2, 3), (12, 24)]);
    }

    #[test]
    fn slowing_and_hasting_a_monster_round_down() {
        let speeds = [0, 1, 12, 15, 18];
        assert_eq!(speeds.map(|speed| adjusted(speed, Trait::Slow.into())), [0, 1, 8, 10, 12]);
        assert_eq!(speeds.map(|speed| adjusted(speed, Trait::Fast.into())), [0, 2, 16, 20, 24]);
    }
}
