//! Monsters in stone.

use gehennom_content::{Breed, ItemTrait, Monster};

use super::{Consume, Corpse, MoveItem, NewItem, Whither};
use crate::monsters::SpawnMonster;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_step(leave_statue).add_step(break_statue).add_step(animate);
}

step! {
    /// The victim has turned to stone, unless something has saved it.
    LeaveStatue(victim) { species: Id<Monster>, at: Pos }
}

fn leave_statue(
    step: InRef<LeaveStatue>,
    content: Res<Rulebook>,
    mut agenda: ResMut<Agenda>,
    monsters: Query<(), With<Species>>,
) {
    if !monsters.contains(step.victim) {
        let corpse = Some(Corpse { species: step.species, died: 0, was_pet: false });
        agenda.then(NewItem {
            item: Item { corpse, ..Item::plain(content.rules().statue) },
            to: Whither::Floor(step.at),
        });
    }
}

fn spill(agenda: &mut Agenda, items: &Items, statue: Entity, at: Pos) {
    items.held_by(statue).for_each(|(item, _)| _ = agenda.then(MoveItem::quietly(item, Whither::Floor(at))));
    agenda.then(Consume { item: statue });
}

step! { BreakStatue(statue) }

fn break_statue(step: InRef<BreakStatue>, sight: Res<Sight>, mut agenda: ResMut<Agenda>, items: Items) {
    let Some(at) = items.square_of(step.statue) else { return };
    spill(&mut agenda, &items, step.statue, at);
    if sight.sees(at) || at.steps_to(sight.eye()) <= 1 {
        agenda.tell(Tone::Plain, "The statue falls to pieces.");
    }
}

step! {
    /// That statue, or else one that stands on the square, comes to life.
    Animate(statue) { at: Pos }
}

fn animate(
    step: InRef<Animate>,
    content: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    items: Items,
) {
    let statue = items.get(step.statue).map(|_| step.statue);
    let Some(statue) = statue.or(items.find_at(step.at, |item| content[item.kind].is(ItemTrait::Statue)))
    else {
        return;
    };
    let species = items.get(statue).and_then(|item| item.corpse).map(|corpse| corpse.species);
    spill(&mut agenda, &items, statue, step.at);
    if sight.sees(step.at) {
        agenda.tell(Tone::Warning, "The statue blinks, and steps down!");
    }
    let breed = species.filter(|&species| !content[species].is(Trait::Unique)).map_or(Breed::Any, Breed::Is);
    agenda.then(SpawnMonster::lone_enemy(breed, step.at));
}
