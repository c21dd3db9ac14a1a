//! The mysterious force, which throws the Amulet's bearer back down.

use super::{ChangeLevel, Displace, Dungeon, Landing, Place};
use crate::content::LevelTrait;
use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(climb);
}

step! {
    /// The hero is on the way up to `to`, by stairs or through the ceiling.
    Climb { to: Place, landing: Landing }
}

fn climb(
    on: On<Climb>,
    content: Res<Rulebook>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    items: Items,
    hero: Single<(Entity, &Properties), With<Hero>>,
) {
    let (force, from, (who, hero)) = (&content.rules().force, level.place, *hero);
    let levels_below = dungeon.levels_in(from.branch) - from.level;
    let at_risk = level.is(LevelTrait::MysteriousForce)
        && on.to.branch == from.branch
        && levels_below >= force.exempt_deepest.into()
        && items.has_amulet(who);
    if !at_risk || !rng.chance(force.chance) {
        agenda.then(ChangeLevel::with_followers(on.to, on.landing));
        return;
    }
    let rolled = roll_drop(force.limits.of(hero.alignment).into(), |low, high| rng.between(low, high));
    let to = dungeon.down_within_branch(from, rolled);
    narrator.say_in(Tone::Magic, &*force.message);
    narrator.cue(Cue::Force { from_depth: dungeon.depth(from), drop: to.level - from.level });
    if to == from {
        // Not a teleport: it works where teleporting does not.
        agenda.then(Displace { who });
    } else {
        agenda.then(ChangeLevel::with_followers(to, Landing::Anywhere));
    }
}

/// Two rolls, so that small drops are the likeliest.
fn roll_drop(limit: i32, mut between: impl FnMut(i32, i32) -> i32) -> i32 {
    match between(0, limit) {
        0 => 0,
        first => between(1, first),
    }
}

#[cfg(test)]
mod tests {
    use num_rational::Ratio;

    use super::*;
    use crate::content::{Alignment, ForceOdds};

    #[test]
    fn every_way_the_dice_can_fall_adds_up_to_the_exact_odds() {
        let content = Content::load(Vec::new()).unwrap();
        let force = &content.rules().force;
        for alignment in Alignment::ALL {
            let limit = i32::from(force.limits.of(alignment));
            let mut drops = vec![Ratio::from(0_i128); limit as usize + 1];
            // 6 tickets divide evenly among the 1, 2 or 3 faces of any second roll.
            for (first, second) in (0..=limit).flat_map(|first| (0..6).map(move |second| (first, second))) {
                let mut tickets = [first, second].into_iter();
                let drop = roll_drop(limit, |low, high| low + tickets.next().unwrap() % (high - low + 1));
                drops[drop as usize] += Ratio::new(1, 4 * 6 * i128::from(limit + 1));
            }
            assert_eq!(drops, ForceOdds::new(force, alignment).drops);
        }
    }
}
