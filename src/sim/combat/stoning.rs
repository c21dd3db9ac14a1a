//! Turning to stone, and touching what does it.

use super::Die;
use crate::content::Slot;
use crate::sim::creature::SetIntrinsic;
use crate::sim::items::LeaveStatue;
use crate::sim::prelude::*;
use crate::sim::report::indefinite;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(petrify).add_observer(handle);
}

step! { Petrify(target) { cause: Cause } }

fn petrify(
    on: On<Petrify>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    mut narrator: Narrator,
    creatures: Query<&Properties>,
    monsters: Query<(&Species, &Position)>,
) {
    let victim = on.target;
    if creatures.get(victim).ok().is_none_or(|own| own.has_any(traits![StoneResistant | Invulnerable])) {
        return;
    }
    if narrator.senses(victim) {
        let name = narrator.name(victim);
        narrator.say_in(Tone::Danger, format!("{} to stone.", name.does("turn")));
    }
    let culprit = match on.cause.agent {
        Agent::Monster(species) => format!(" by {}", indefinite(&content[species].name)),
        _ => String::new(),
    };
    if victim != narrator.hero() {
        agenda.then(SetIntrinsic { target: victim, intrinsic: Trait::NoCorpse, present: true });
    }
    agenda.then(Die {
        victim,
        cause: Cause { by: on.cause.by, ..Cause::fate(&format!("turned to stone{culprit}")) },
    });
    if let Ok((&Species(species), &Position(at))) = monsters.get(victim) {
        agenda.then(LeaveStatue { victim, species, at });
    }
}

/// What befalls whoever this item touches, if it is the corpse of something that stones.
pub fn touch_of(content: &Content, item: &Item, by: Entity, target: Entity) -> Option<Petrify> {
    let species = item.corpse.filter(|_| item.kind == content.rules().corpse)?.species;
    content[species]
        .is(Trait::StoningFlesh)
        .then(|| Petrify { target, cause: Cause::new(by, Agent::Monster(species), 0) })
}

step! {
    /// The hero takes hold of an item, with gloves or without.
    Handle(item)
}

fn handle(
    on: On<Handle>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let touched = items.get(on.item).filter(|_| items.in_slot(sight.hero(), Slot::Gloves).is_none());
    agenda.then_any(
        touched.and_then(|item| touch_of(&content, item, Entity::PLACEHOLDER, sight.hero())).map(Into::into),
    );
}
