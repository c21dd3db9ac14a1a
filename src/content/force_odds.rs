//! The mysterious force's odds, worked out from the rules' figures.

use num_rational::Ratio;

use super::{Alignment, ForceRules};

pub type Fraction = Ratio<i64>;

/// What becomes of one climb at risk.
#[derive(Debug, PartialEq)]
pub struct ForceOdds {
    pub climbs: Fraction,
    /// The chance of each drop, from 0 levels up to the alignment's limit.
    pub drops: Vec<Fraction>,
}

/// How many climbs it takes to get from the bottom of a branch out of its top.
#[derive(Debug)]
pub struct Escape {
    pub mean: f64,
    pub nine_in_ten: u32,
}

impl ForceOdds {
    pub fn new(force: &ForceRules, alignment: Alignment) -> Self {
        let hit = Fraction::new(force.chance.times().into(), force.chance.out_of().into());
        let limit = i64::from(force.limits.of(alignment));
        let each_first_roll = hit / (limit + 1);
        let drops = (0..=limit).map(|drop| match drop {
            0 => each_first_roll,
            _ => (drop..=limit).map(|first_roll| each_first_roll / first_roll).sum(),
        });
        Self { climbs: Fraction::from(1) - hit, drops: drops.collect() }
    }

    /// The mean change of level; a climb counts as -1.
    pub fn mean(&self) -> Fraction {
        let down: Fraction = self.drops.iter().zip(0..).map(|(chance, drop)| chance * drop).sum();
        down - self.climbs
    }

    pub fn as_float(fraction: Fraction) -> f64 {
        *fraction.numer() as f64 / *fraction.denom() as f64
    }

    /// The way out from level `levels`, when only the levels that `at_risk` accepts feel the
    /// force. `None` when the force is too strong for anyone to be sure of getting out.
    pub fn escape(&self, levels: usize, at_risk: impl Fn(usize) -> bool) -> Option<Escape> {
        const MOST_CLIMBS: u32 = 100_000;
        let mut on_level = vec![0.0; levels + 1];
        on_level[levels] = 1.0;
        let (mut mean, mut nine_in_ten) = (0.0, None);
        for climbs in 0..MOST_CLIMBS {
            let inside: f64 = on_level[1..].iter().sum();
            if inside <= 0.1 {
                nine_in_ten.get_or_insert(climbs);
            }
            if inside < 1e-12 {
                return Some(Escape { mean, nine_in_ten: nine_in_ten? });
            }
            mean += inside;
            let mut next = vec![0.0; levels + 1];
            for (level, &share) in on_level.iter().enumerate().skip(1) {
                if !at_risk(level) {
                    next[level - 1] += share;
                    continue;
                }
                next[level - 1] += share * Self::as_float(self.climbs);
                for (drop, &chance) in self.drops.iter().enumerate() {
                    next[(level + drop).min(levels)] += share * Self::as_float(chance);
                }
            }
            on_level = next;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    fn odds(alignment: Alignment) -> ForceOdds {
        ForceOdds::new(&Content::load(Vec::new()).unwrap().rules().force, alignment)
    }

    #[test]
    fn the_distribution_is_these_exact_fractions() {
        let table = [
            (Alignment::Lawful, &[(1, 16), (11, 96), (5, 96), (1, 48)][..], (-15, 32)),
            (Alignment::Neutral, &[(1, 12), (1, 8), (1, 24)], (-13, 24)),
            (Alignment::Chaotic, &[(1, 8), (1, 8)], (-5, 8)),
        ];
        for (alignment, drops, mean) in table {
            let odds = odds(alignment);
            assert_eq!(odds.climbs, Fraction::new(3, 4));
            assert_eq!(odds.drops, drops.iter().map(|&d| d.into()).collect::<Vec<_>>());
            assert_eq!(odds.mean(), mean.into());
        }
    }

    #[test]
    fn climbs_out_of_22_levels_match_the_known_table() {
        let row = |at_risk: fn(usize) -> bool| {
            Alignment::ALL.map(|alignment| {
                let escape = odds(alignment).escape(22, at_risk).unwrap();
                format!("{:.2} / {}", escape.mean, escape.nine_in_ten)
            })
        };
        assert_eq!(row(|_| true), ["45.13 / 63", "39.76 / 53", "34.88 / 43"]);
        assert_eq!(row(|level| level > 1), ["44.00 / 62", "38.92 / 51", "34.28 / 43"]);
        assert_eq!(row(|level| (2..=18).contains(&level)), ["40.31 / 56", "35.99 / 47", "32.08 / 40"]);
    }
}
