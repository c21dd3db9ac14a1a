//! Things that glow, and magic that lights or darkens a place for good.

use gehennom_content::Glow;

use super::line_of_sight::line_of_sight;
use super::{Look, Squares};
use crate::items::SetLamp;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.derived::<Glowing>().add_step(illuminate);
}

/// Lights the squares around it: a light, a burning lamp, or whoever carries one.
#[derive(Component)]
pub struct Glowing(pub Glow);

step! { Illuminate(target) { radius: u8, lit: bool } }

fn illuminate(
    step: InRef<Illuminate>,
    mut level: ResMut<Level>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    positions: Query<&Position>,
) {
    let Ok(&Position(at)) = positions.get(step.target) else { return };
    let reached = Squares::disc(at, step.radius.into()) & line_of_sight(&level, at);
    if step.lit {
        level.lit |= reached;
    } else {
        level.lit = level.lit - reached;
        for (lamp, _) in items.held_by(step.target).filter(|(_, item)| item.lit) {
            agenda.then(SetLamp { lamp, lit: false });
        }
    }
    agenda.then(crate::report::RememberLight { squares: Box::new(reached) }).then(Look);
}
