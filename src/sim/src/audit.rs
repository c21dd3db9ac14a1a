//! Checks that a restored world is one that the rules could have made. A save may be a stranger's.

use super::creature::{Conditions, Intrinsics};
use super::gods::Piety;
use super::hero::{
    BaseAttributes, Energy, Experience, Footprints, Form, Nutrition, Skills, Spells, Training,
};
use super::items::{Discoveries, Lying};
use super::monsters::{Disposition, Mind};
use super::pets::Pet;
use super::prelude::*;
use super::report::Report;
use super::turn::{Movement, Speed, Tally};
use super::world::Dungeon;

/// Far beyond any figure in play, and small enough that sums and products of them cannot overflow.
const LARGEST: i32 = 2 * Health::MOST;

fn require(holds: bool, what: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{what} is impossible")) }
}

fn is_modest(figure: i32) -> bool {
    (-LARGEST..=LARGEST).contains(&figure)
}

pub fn check(world: &mut World) -> Result<(), String> {
    require(
        world.query_filtered::<(), (With<Hero>, Allow<Disabled>)>().iter(world).count() == 1,
        "the number of heroes",
    )?;
    require(world.query_filtered::<(), With<Hero>>().iter(world).count() == 1, "the hero's level")?;
    let (view, level, dungeon) =
        (&world.resource::<Report>().view, world.resource::<Level>(), world.resource::<Dungeon>());
    require(view.is_sound(), "what the hero sees")?;
    require(world.resource::<Clock>().turn > 0 && world.resource::<Uids>().issued() < 1 << 60, "a counter")?;
    let tallies = [world.resource::<Tally>().experience, world.resource::<Discoveries>().made_by_use()];
    require(tallies.iter().all(|tally| (0..1 << 50).contains(tally)), "the score")?;
    require(dungeon.is_sound(level), "the dungeon")?;
    for thing in world.query_filtered::<EntityRef, (With<Uid>, Allow<Disabled>)>().iter(world) {
        match thing.get::<Item>() {
            Some(item) => check_item(item, thing),
            None => check_creature(thing),
        }?;
    }
    Ok(())
}

fn check_item(item: &Item, thing: EntityRef) -> Result<(), String> {
    let is_placed = thing.get::<Lying>().is_none_or(|lying| lying.at.on_map());
    let is_sound = [item.enchantment, item.charges, item.bites].into_iter().all(is_modest)
        && item.count > 0
        && item.erosion() <= 3;
    let is_dated = item.corpse.is_none_or(|corpse| corpse.died >= -LARGEST as i64);
    require(
        is_placed && is_sound && is_dated && !thing.contains::<Position>() && !thing.contains::<Hero>(),
        "an item",
    )
}

fn check_creature(thing: EntityRef) -> Result<(), String> {
    let body =
        thing.get_components::<(&Position, &Health, &Rank, &Speed, &Movement, &Conditions, &Intrinsics)>();
    let is_sound = body.is_ok_and(|(position, health, rank, _, movement, conditions, _)| {
        position.0.on_map()
            && [health.hp, health.max, movement.points].into_iter().all(is_modest)
            && (health.max > 0 && movement.points < 10_000 && (0..=1_000).contains(&rank.0))
            && conditions.iter().all(|(_, turns)| turns > 0)
    });
    if !thing.contains::<Hero>() {
        let mind = thing.get_components::<(&Species, &Disposition, &Mind)>();
        return require(
            is_sound
                && thing.get::<Pet>().is_none_or(Pet::is_sound)
                && mind.is_ok_and(|(.., mind)| mind.belief.is_none_or(Pos::on_map)),
            "a monster",
        );
    }
    let own = thing.get_components::<(&Rank, &Energy, &Experience, &Nutrition, &BaseAttributes, &Skills, &Spells, &Footprints)>();
    let is_hero = own.is_ok_and(|(rank, energy, experience, nutrition, ..)| {
        (1..=30).contains(&rank.0)
            && [energy.now, energy.max, nutrition.points()].into_iter().all(is_modest)
            && (0..1 << 60).contains(&experience.points)
    });
    let is_pious = thing.get::<Piety>().is_some_and(Piety::is_sound) && thing.contains::<Training>();
    let is_formed = thing
        .get::<Form>()
        .is_none_or(|Form { own, .. }| own.max > 0 && is_modest(own.max) && is_modest(own.hp));
    require(is_sound && is_hero && is_pious && is_formed && !thing.contains::<Species>(), "the hero")
}
