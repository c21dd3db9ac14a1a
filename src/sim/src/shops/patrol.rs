//! A peaceful keeper's move: minding the door or the altar.

use gehennom_content::ItemTrait;

use super::{Keepers, Repair};
use crate::monsters::{Advance, Heading};
use crate::pets::{Riding, Sway};
use crate::prelude::*;
use crate::world::{Premises, Relocate};

/// A shopkeeper makes way for a customer this near the door.
const EXPECTS_WITHIN: i32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_step(patrol);
}

step! { Patrol(keeper) }

fn patrol(
    step: InRef<Patrol>,
    content: Res<Rulebook>,
    crowd: Res<Crowd>,
    sight: Res<Sight>,
    mut rng: ResMut<Rng>,
    mut agenda: ResMut<Agenda>,
    items: Items,
    keepers: Keepers,
    riders: Query<(), With<Riding>>,
) {
    let (who, level, hero) = (step.keeper, &*keepers.level, sight.eye());
    let advance = Advance::of(who, Attitude::Peaceful);
    let room = level.premises.iter().find(|premises| keepers.of(premises) == Some(who));
    let (Some(room), Ok((_, keeper, _, &Position(at), _))) = (room, keepers.all.get(who)) else {
        agenda.then(advance);
        return;
    };
    let is_free = |pos: Pos| pos == at || crowd.at(pos).is_none();
    if keeper.creed.is_some_and(|creed| level.terrain(room.post) != Terrain::Altar(creed)) {
        agenda.then(Sway { target: who, attitude: Attitude::Hostile });
        return;
    } else if !room.holds(at) && !sight.in_line(at) && is_free(room.post) {
        agenda.then(Relocate { who, to: room.post });
        return;
    } else if !room.is_shop {
        let goal = rng.pick_from(room.post.neighbours().filter(|&pos| room.holds(pos))).unwrap_or(at);
        agenda.then(advance.heading(if at == goal || rng.one_in(2) {
            Heading::Nowhere
        } else {
            Heading::Toward(goal)
        }));
        return;
    }
    for &breach in &keeper.breaches {
        if breach.steps_to(hero) > 1
            && crowd.at(breach).is_none()
            && items.lying_at(breach).is_empty()
            && rng.one_in(5)
        {
            agenda.then(Repair { keeper: who, breach, is_door: breach == room.door });
            return;
        }
    }
    let is_unwelcome = !room.holds(hero)
        && (sight.hero_has(Trait::Invisible)
            || !riders.is_empty()
            || items.find(sight.hero(), |item| content[item.kind].is(ItemTrait::Digs)).is_some());
    let is_expected = room.is_visited || hero.steps_to(room.door) <= EXPECTS_WITHIN;
    let makes_way =
        is_expected && !is_unwelcome && (!room.holds(hero) || keepers.bill(who, &items, sight.hero()) == 0);
    let goal = if makes_way { nook(room, at, hero, is_free) } else { Some(room.post) };
    agenda.then(advance.heading(match goal.filter(|&goal| goal != at) {
        Some(goal) if is_free(goal) || goal.steps_to(at) > 1 => Heading::Toward(goal),
        _ => Heading::Nowhere,
    }));
}

/// A square beside the post that leaves the way clear: along the wall, unless the hero is coming that way.
fn nook(room: &Premises, at: Pos, hero: Pos, is_free: impl Fn(Pos) -> bool) -> Option<Pos> {
    let beside = room.post.neighbours().filter(|&pos| room.holds(pos) && is_free(pos));
    let is_in_the_way =
        |pos: Pos| room.holds(hero) && hero.steps_to(room.post) > 1 && pos.steps_to(hero) == 1;
    beside.min_by_key(|&pos| (!room.is_aisle(pos), pos != at, is_in_the_way(pos)))
}
