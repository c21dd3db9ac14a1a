//! Hunger, and the other things that come round at the very end of a turn.

use gehennom_content::LevelTrait;
use gehennom_content::{Attribute, Slot};
use gehennom_view::Burden;

use super::{Review, Search};
use crate::combat::Die;
use crate::creature::{Polymorph, SetTimer, Timer};
use crate::gods::FadeLuck;
use crate::journey::{StirRiders, Torment, WatchVault};
use crate::prelude::*;
use crate::shops::Overhear;
use crate::world::{Drift, FeelForPortal, Scorch};
use crate::world::{Plunge, Scuff, Teleport};

const WELL_FED: i32 = 900;
const TELEPORTITIS_ONE_IN: i32 = 85;
const OVERHEARS_ONE_IN: i32 = 200;
const POLYMORPHITIS_ONE_IN: i32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.saved::<Nutrition>("nutrition").add_step(nourish).add_step(nourish_to);
}

#[derive(Component, Serialize, Deserialize)]
pub struct Nutrition(i32);

impl Default for Nutrition {
    fn default() -> Self {
        Self(WELL_FED)
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Hunger {
    Satiated,
    Fed,
    Hungry,
    Weak,
    Fainting,
}

impl Hunger {
    fn at(points: i32) -> Self {
        match points {
            1001.. => Self::Satiated,
            151.. => Self::Fed,
            51.. => Self::Hungry,
            1.. => Self::Weak,
            _ => Self::Fainting,
        }
    }

    pub fn label(self) -> Option<(String, Tone)> {
        let (label, tone) = match self {
            Self::Satiated => ("Satiated", Tone::Plain),
            Self::Fed => return None,
            Self::Hungry => ("Hungry", Tone::Warning),
            Self::Weak => ("Weak", Tone::Danger),
            Self::Fainting => ("Fainting", Tone::Danger),
        };
        Some((label.to_owned(), tone))
    }
}

impl Nutrition {
    pub fn points(&self) -> i32 {
        self.0
    }

    pub fn hunger(&self) -> Hunger {
        Hunger::at(self.0)
    }

    pub fn set(&mut self, points: i32) {
        self.0 = points;
    }

    pub fn restore(&mut self) {
        self.0 = WELL_FED;
    }
}

step! {
    /// Teleportitis, polymorphitis, automatic searching, what wears and fades, hunger, the vault count, then harassment.
    HeroUpkeep
}

impl Routine for HeroUpkeep {
    fn perform(self, board: &mut Board) {
        let Board { level, sight, clock, harassment, restless, rng, agenda, items, hero, .. } = board;
        let (target, properties, nutrition) = (hero.entity, hero.own, &mut hero.nutrition);
        if properties.has(Trait::Teleportitis) && rng.one_in(TELEPORTITIS_ONE_IN) {
            agenda.then(Teleport { target, forced: false });
        }
        if properties.has(Trait::Polymorphitis)
            && !properties.has(Trait::Unchanging)
            && rng.one_in(POLYMORPHITIS_ONE_IN)
        {
            agenda.then(Polymorph { target, cause: Cause::fate("changed shape once too often") });
        }
        if properties.has(Trait::Searching) && !properties.is_helpless() {
            agenda.then(Search { deliberate: false });
        }
        if level.inscription_at(sight.eye()).is_some()
            && rng.one_in(40 + 3 * properties.attribute(Attribute::Dexterity))
        {
            agenda.then(Scuff { at: sight.eye(), letters: rng.die(3) });
        }
        if level.drowns(sight.eye(), properties) {
            agenda.then(Plunge);
        } else if level.burns(sight.eye(), properties) {
            agenda.then(Scorch);
        }
        if level.is(LevelTrait::Drifting) {
            agenda.then(Drift);
        }
        if level.is(LevelTrait::Elemental) {
            agenda.then(FeelForPortal);
        }
        if restless.0 {
            agenda.then(StirRiders);
        }
        if !level.premises.is_empty() && rng.one_in(OVERHEARS_ONE_IN) {
            agenda.then(Overhear);
        }
        if clock.every(10) {
            agenda.then(Review);
        }
        if clock.every(300) {
            agenda.then(FadeLuck);
        }
        let digests =
            !properties.has(Trait::SlowDigestion) && (!properties.has(Trait::Unconscious) || rng.one_in(10));
        let mut cost = i32::from(digests);
        if clock.every(2) {
            let strains = [
                properties.has(Trait::Regenerates),
                properties.has(Trait::Voracious),
                properties.has(Trait::Conflict),
                properties.burden >= Burden::Stressed,
            ];
            cost += strains.into_iter().map(i32::from).sum::<i32>();
        }
        if clock.every(20) {
            let jewels = items
                .held_by(target)
                .filter(|(_, item)| matches!(item.slot, Some(Slot::Finger | Slot::Neck)));
            cost += jewels.count() as i32 + i32::from(items.has_amulet(target));
        }
        if nutrition.hunger() == Hunger::at(nutrition.0 - cost) && nutrition.0 > 0 {
            nutrition.0 -= cost;
        } else {
            agenda.then(Nourish { target, amount: -cost });
        }
        if level
            .fixtures
            .vault
            .is_some_and(|vault| vault.contains(sight.eye()) || !level.fixtures.tunnel.is_empty())
        {
            agenda.then(WatchVault);
        }
        if harassment.is_due(clock) {
            agenda.then(Torment);
        }
    }
}

step! { Nourish(target) { amount: i32 } }

fn nourish(
    step: InRef<Nourish>,
    content: Res<Rulebook>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut heroes: Query<(&mut Nutrition, &Properties)>,
) {
    const MOST: i32 = 1_000_000;
    let target = step.target;
    let Ok((mut nutrition, properties)) = heroes.get_mut(target) else { return };
    let (before, points) = (nutrition.hunger(), nutrition.0.saturating_add(step.amount).clamp(-MOST, MOST));
    if step.amount < 0 && properties.has(Trait::Invulnerable) && Hunger::at(points) >= Hunger::Weak {
        return;
    }
    nutrition.0 = points;
    let now = nutrition.hunger();
    if now != before {
        agenda.then(Refresh { who: target });
    }
    match now {
        Hunger::Hungry if now > before => _ = agenda.tell(Tone::Warning, "Your stomach growls."),
        Hunger::Weak if now > before => {
            _ = agenda.tell(Tone::Danger, "Hunger is sapping your strength. Eat soon!")
        }
        Hunger::Fainting if step.amount < 0 => {
            let deficit = -points / 10;
            if points < -(100 + 10 * properties.attribute(Attribute::Constitution)) {
                agenda.then(Die { victim: target, cause: Cause::fate("starved to death") });
            } else if !properties.has(Trait::Unconscious)
                && (now > before || rng.below(20 + deficit) <= deficit)
            {
                let condition = content.rules().conditions.fainted;
                agenda.tell(Tone::Danger, "You faint with hunger.").then(SetTimer {
                    target,
                    condition,
                    timer: Timer::Set(10 + deficit),
                });
            }
        }
        _ => {}
    }
}

step! { NourishTo { points: i32 } }

fn nourish_to(step: InRef<NourishTo>, mut agenda: ResMut<Agenda>, hero: Single<(Entity, &Nutrition)>) {
    agenda.then(Nourish { target: hero.0, amount: (step.points - hero.1.0).max(0) });
}
