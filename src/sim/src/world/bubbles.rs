//! The bubbles of the Plane of Water.

use gehennom_view::Grid;

use crate::items::Lying;
use crate::pets::Riding;
use crate::prelude::*;
use crate::senses::{Look, Squares};

const VEERS_ONE_IN: i32 = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_step(drift);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bubble {
    pub squares: Vec<Pos>,
    pub heading: Dir,
}

impl Bubble {
    /// The way from its middle to that square.
    fn lean(&self, at: Pos) -> Option<Dir> {
        let count = self.squares.len() as i32;
        let (dx, dy) =
            self.squares.iter().fold((0, 0), |(dx, dy), pos| (dx + at.x - pos.x, dy + at.y - pos.y));
        Dir::from_offset(2 * dx / count.max(1) / 2, 2 * dy / count.max(1) / 2)
    }

    fn can_go(&self, dir: Dir) -> bool {
        self.squares.iter().all(|&pos| Level::is_diggable(pos + dir))
    }
}

step! {
    /// Each bubble may move a square, with all that is in it. The hero's goes the way that the hero leans.
    Drift
}

fn drift(
    _: InRef<Drift>,
    mut level: ResMut<Level>,
    mut crowd: ResMut<Crowd>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    mut creatures: Query<(&mut Position, Option<&Riding>)>,
    mut floor: Query<&mut Lying>,
) {
    let mut bubbles = std::mem::take(&mut level.fixtures.bubbles);
    let before: Squares = bubbles.iter().flat_map(|bubble| bubble.squares.iter().copied()).collect();
    // Where bubbles overlap, what is there goes with the earlier one; so the portal keeps to its own.
    let own = bubbles.iter().position(|bubble| bubble.squares.contains(&sight.eye()));
    let mut moves = Grid::<Option<Option<Dir>>>::default();
    for (index, bubble) in bubbles.iter_mut().enumerate() {
        let lean = bubble.lean(sight.eye()).filter(|_| own == Some(index));
        if rng.one_in(VEERS_ONE_IN) || !bubble.can_go(bubble.heading) {
            bubble.heading = Dir::ALL[rng.below(8) as usize];
        }
        let dir = lean.or(rng.one_in(3).then_some(bubble.heading)).filter(|&dir| bubble.can_go(dir));
        for pos in &mut bubble.squares {
            moves[*pos].get_or_insert(dir);
            *pos = dir.map_or(*pos, |dir| *pos + dir);
        }
    }
    let carried = |pos: Pos| moves.get(pos).copied().flatten().flatten().map_or(pos, |dir| pos + dir);
    let after: Squares = bubbles.iter().flat_map(|bubble| bubble.squares.iter().copied()).collect();
    (before - after).for_each(|pos| level.set(pos, Terrain::Pool));
    (after - before).for_each(|pos| level.set(pos, Terrain::Air));
    level.fixtures.bubbles = bubbles;
    level.traps.iter_mut().for_each(|trap| trap.at = carried(trap.at));
    level.exits.iter_mut().for_each(|exit| exit.at = carried(exit.at));
    floor.iter_mut().for_each(|mut lying| lying.at = carried(lying.at));
    // The hero goes last, so that nobody can then change places with the hero.
    let travellers = crowd.roster().iter().copied().chain([sight.hero()]);
    let trips: Vec<_> = travellers.filter_map(|who| Some((who, creatures.get(who).ok()?.0.0))).collect();
    for (who, to) in
        trips.into_iter().filter(|&(_, from)| carried(from) != from).map(|(who, from)| (who, carried(from)))
    {
        let other = crowd.at(to).filter(|&other| other != who);
        let Ok((mut position, riding)) = creatures.get_mut(who) else { continue };
        let (from, steed) = (position.0, riding.map(|riding| riding.0));
        if other == Some(sight.hero()) {
            continue;
        }
        crowd.shift(who, &mut position, to);
        if let Some((other, (mut position, _))) =
            other.and_then(|other| Some((other, creatures.get_mut(other).ok()?)))
        {
            crowd.shift(other, &mut position, from);
        }
        if let Some((mut position, _)) = steed.and_then(|steed| creatures.get_mut(steed).ok()) {
            position.0 = to;
        }
    }
    agenda.then(Look);
}
