//! Blindness, from any source: a timer, a blindfold or a flash.

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.derived::<Blind>().add_step(sight_changes);
}

/// The creature cannot see. A blind hero feels only the adjacent squares; a blind monster has to
/// guess where the hero is.
#[derive(Component)]
pub struct Blind;

pub fn mark_blindness(commands: &mut Commands, who: Entity, traits: Traits) {
    if traits.contains(Trait::Blind) {
        commands.entity(who).insert(Blind);
    } else {
        commands.entity(who).remove::<Blind>();
    }
}

step! {
    /// A creature has lost or regained its sight.
    SightChanges(who)
}

fn sight_changes(
    step: InRef<SightChanges>,
    mut commands: Commands,
    mut narrator: Narrator,
    creatures: Query<&Properties>,
) {
    let Ok(properties) = creatures.get(step.who) else { return };
    mark_blindness(&mut commands, step.who, properties.traits);
    if step.who != narrator.hero() && narrator.senses(step.who) {
        let name = narrator.name(step.who);
        let news = if properties.has(Trait::Blind) { "is blinded" } else { "can see again" };
        narrator.say(format!("{name} {news}."));
    }
}
