//! Where on a level the hero arrives.

use gehennom_view::Stairs;

use super::{Dungeon, Migrate, Place, ReachGoal, Relocate};
use crate::creature::{HeldBy, Loosen, Stuck};
use crate::hero::{Footprints, Tread};
use crate::levelgen;
use crate::pets::Riding;
use crate::prelude::*;
use crate::senses::Look;
use crate::turn::Tally;

pub(super) fn plugin(app: &mut App) {
    app.add_step(land).add_step(alight);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Landing {
    Stairs(Stairs),
    /// The stairs that go this way and lead back to that level.
    StairsTo(Place, Stairs),
    Ladder(Stairs),
    /// The portal back to that level, if there is one.
    PortalTo(Place),
    Square(Pos),
    /// A random free square with no trap and no stairs, where the level takes arrivals from above.
    Anywhere,
    /// The same, for arrivals from below.
    FromBelow,
    /// The same, inside the sealed area.
    Inside,
    /// As far from the stairs up as there is.
    FarEnd,
}

impl Landing {
    /// Where stairs or a ladder on this square of the level being left come out.
    pub fn beyond(level: &Level, at: Pos, stairs: Stairs) -> Self {
        match level.terrain(at).is_ladder() {
            true => Self::Ladder(stairs.opposite()),
            false => Self::StairsTo(level.place, stairs.opposite()),
        }
    }

    /// `None` where it is left to chance.
    pub(super) fn square(self, level: &Level) -> Option<Pos> {
        let exit =
            |to, way| level.exits.iter().find(|exit| exit.to == to && level.terrain(exit.at).leads() == way);
        match self {
            Self::Stairs(stairs) => level.stairs(stairs),
            Self::StairsTo(to, stairs) => {
                exit(to, Some(stairs)).map(|exit| exit.at).or_else(|| level.stairs(stairs))
            }
            Self::Ladder(stairs) => level.find(stairs.ladder()).or_else(|| level.stairs(stairs)),
            Self::PortalTo(to) => exit(to, None).map(|exit| exit.at),
            Self::Square(pos) => Some(pos),
            Self::FarEnd => levelgen::far_end(level),
            Self::Anywhere | Self::FromBelow | Self::Inside => None,
        }
    }

    pub(super) fn random_square(self, level: &Level, crowd: &Crowd, rng: &mut Rng) -> Option<Pos> {
        let area = match self {
            Self::Inside => level.fixtures.sealed,
            Self::FromBelow | Self::Stairs(Stairs::Down) | Self::StairsTo(_, Stairs::Down) => {
                level.fixtures.from_below
            }
            _ => level.fixtures.from_above,
        };
        let is_outside = |pos| !level.is_sealed_off(pos) && !level.is_in_the_vault(pos);
        area.and_then(|area| {
            crowd
                .random_free(level, rng, |pos| area.contains(pos))
                .or_else(|| crowd.free_near(level, rng, area.low))
        })
        .or_else(|| crowd.random_free(level, rng, is_outside))
        .or_else(|| crowd.random_free(level, rng, |_| true))
    }
}

step! { Land { landing: Landing } }

fn land(
    step: InRef<Land>,
    level: Res<Level>,
    dungeon: Res<Dungeon>,
    crowd: Res<Crowd>,
    mut tally: ResMut<Tally>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    hero: Single<(Entity, &mut Footprints), With<Hero>>,
) {
    let (who, mut footprints) = hero.into_inner();
    *footprints = Footprints::default();
    tally.deepest = tally.deepest.max(dungeon.depth(level.place));
    let wanted = step.landing.square(&level).or_else(|| step.landing.random_square(&level, &crowd, &mut rng));
    // On a level with no free square at all, the stairs' occupant has to make way.
    let to = wanted.or(level.stairs(Stairs::Up)).unwrap_or_default();
    if let Some(occupant) = crowd.at(to).filter(|&occupant| occupant != who) {
        match crowd.free_near(&level, &mut rng, to) {
            Some(aside) => agenda.then(Relocate { who: occupant, to: aside }),
            None => agenda.then(Migrate { who: occupant, to: level.place, by: None }),
        };
    }
    match step.landing {
        Landing::PortalTo(_) => agenda.then(Alight { at: to }),
        _ => agenda.then(Relocate { who, to }),
    };
    agenda.then(ReachGoal);
}

step! {
    /// The hero comes out of a portal, without falling straight back in.
    Alight { at: Pos }
}

fn alight(
    step: InRef<Alight>,
    mut level: ResMut<Level>,
    mut crowd: ResMut<Crowd>,
    mut agenda: ResMut<Agenda>,
    mut commands: Commands,
    hero: Single<(Entity, &mut Position, Option<&Riding>), With<Hero>>,
) {
    let (who, mut position, riding) = hero.into_inner();
    crowd.shift(who, &mut position, step.at);
    commands.entity(who).remove::<(Stuck, HeldBy)>();
    riding.into_iter().for_each(|riding| _ = commands.entity(riding.0).try_insert(Position(step.at)));
    level.traps.iter_mut().filter(|trap| trap.at == step.at).for_each(|trap| trap.known = true);
    agenda.then(Look).then(Loosen).then(Tread);
}
