//! The hero's figures in the view.

use super::pack::{ShowPack, ShowUnderfoot};
use crate::hero::{Energy, Experience, Skills, Spells, experience_for};
use crate::items::{Discoveries, Inside};
use crate::prelude::*;
use crate::report::Report;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_status);
}

#[derive(Event)]
pub struct ShowStatus;

fn show_status(
    _: On<ShowStatus>,
    mut commands: Commands,
    clock: Res<Clock>,
    sight: Res<Sight>,
    agenda: Res<Agenda>,
    discoveries: Res<Discoveries>,
    mut report: ResMut<Report>,
    hero: Single<(&Position, &Health, &Energy, &Rank, &Experience), With<Hero>>,
    changed_hero: Query<(), (With<Hero>, Or<(Changed<Properties>, Changed<Skills>, Changed<Spells>)>)>,
    changed_items: Query<(), (With<Inside>, Changed<Item>)>,
) {
    let (position, health, energy, rank, experience) = *hero;
    let view = &mut report.view;
    (view.turn, view.question) = (clock.turn, agenda.question().cloned());
    let shown = &mut view.hero;
    (shown.pos, shown.hp, shown.max_hp) = (position.0, health.hp.max(0), health.max);
    (shown.energy, shown.max_energy) = (energy.now, energy.max);
    (shown.xl, shown.experience) = (rank.0, experience.points);
    shown.level_span = (experience_for(rank.0), experience_for(rank.0 + 1));

    // Naming things is slow, so it is done only when the names may have changed.
    if discoveries.is_changed() || !changed_hero.is_empty() || !changed_items.is_empty() {
        commands.trigger(ShowPack);
    }
    let is_unfelt = sight.hero_has(Trait::Blind) && sight.hero_has(Trait::Levitates);
    if !is_unfelt && view.map.get(position.0).is_some_and(|cell| cell.item.is_some()) {
        commands.trigger(ShowUnderfoot);
    } else {
        view.underfoot.clear();
    }
}
