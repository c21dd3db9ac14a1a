//! Monsters in stone.

use super::{Consume, Corpse, MoveItem, NewItem, Whither};
use crate::content::{Breed, ItemTrait, Monster};
use crate::sim::monsters::SpawnMonster;
use crate::sim::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(leave_statue).add_observer(break_statue).add_observer(animate);
}

step! {
    /// The victim has turned to stone, unless something has saved it.
    LeaveStatue(victim) { species: Id<Monster>, at: Pos }
}

fn leave_statue(
    on: On<LeaveStatue>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<(), With<Species>>,
) {
    if !monsters.contains(on.victim) {
        let corpse = Some(Corpse { species: on.species, died: 0, was_pet: false });
        agenda.then(NewItem {
            item: Item { corpse, ..Item::plain(content.rules().statue) },
            to: Whither::Floor(on.at),
        });
    }
}

fn spill(agenda: &mut Agenda, items: &Items, statue: Entity, at: Pos) {
    items.held_by(statue).for_each(|(item, _)| _ = agenda.then(MoveItem::quietly(item, Whither::Floor(at))));
    agenda.then(Consume { item: statue });
}

step! { BreakStatue(statue) }

fn break_statue(on: On<BreakStatue>, sight: Res<Sight>, mut agenda: ResMut<Agenda>, items: Items) {
    let Some(at) = items.square_of(on.statue) else { return };
    spill(&mut agenda, &items, on.statue, at);
    if sight.sees(at) || at.steps_to(sight.eye()) <= 1 {
        agenda.tell(Tone::Plain, "The statue falls to pieces.");
    }
}

step! {
    /// That statue, or else one that stands on the square, comes to life.
    Animate(statue) { at: Pos }
}

fn animate(
    on: On<Animate>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let statue = items.get(on.statue).map(|_| on.statue);
    let Some(statue) = statue.or(items.find_at(on.at, |item| content[item.kind].is(ItemTrait::Statue)))
    else {
        return;
    };
    let species = items.get(statue).and_then(|item| item.corpse).map(|corpse| corpse.species);
    spill(&mut agenda, &items, statue, on.at);
    if sight.sees(on.at) {
        agenda.tell(Tone::Warning, "The statue blinks, and steps down!");
    }
    let breed = species.filter(|&species| !content[species].is(Trait::Unique)).map_or(Breed::Any, Breed::Is);
    agenda.then(SpawnMonster::lone_enemy(breed, on.at));
}
