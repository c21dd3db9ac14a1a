//! The invariants that can only be checked from inside the world.

use bevy::ecs::observer::ObservedBy;
use bevy::ecs::resource::IsResource;

use super::*;
use crate::assist::Player;
use crate::sim::steps::Step;
use crate::sim::{Game, Plan, Setup};

fn climb(seed: u64) -> Setup {
    Setup { scenario: Some("short_climb".into()), wizard: true, ..Setup::with_seed(seed) }
}

fn state(game: &Game) -> String {
    serde_json::to_string(&game.snapshot().unwrap()).unwrap()
}

fn play(game: &mut Game, commands: u32) {
    let mut monkey = Player::monkey(game.setup().seed);
    for number in 0..commands {
        let command = if number % 100 == 99 {
            format!("goto gehennom {}", 1 + number / 100 % 5).parse().unwrap()
        } else {
            monkey.choose(game.view())
        };
        _ = game.apply(command);
    }
}

#[test]
fn every_type_in_a_played_world_is_saved_or_derived() {
    let mut game = Game::new(Content::load(Vec::new()).unwrap(), &climb(0)).unwrap();
    for seed in 0..10 {
        game.restart(&climb(seed)).unwrap();
        play(&mut game, 700);
    }
    let bevys_own = [
        TypeId::of::<Observer>(),
        TypeId::of::<ObservedBy>(),
        TypeId::of::<IsResource>(),
        TypeId::of::<Schedules>(),
    ];
    let (world, registry) = (&game.world, game.world.resource::<Registry>());
    let in_use = world.archetypes().iter().flat_map(|archetype| archetype.components());
    let strays: Vec<_> = (in_use.filter_map(|&id| world.components().get_info(id)))
        .filter(|info| {
            info.type_id().is_none_or(|id| !registry.accounted_for.contains(&id) && !bevys_own.contains(&id))
        })
        .map(|info| info.name().to_string())
        .filter(|name| !name.ends_with("DefaultQueryFilters"))
        .collect();
    assert_eq!(strays, Vec::<String>::new());
    assert!(registry.accounted_for.contains(&TypeId::of::<Plan>()));
}

#[test]
fn every_step_has_exactly_one_observer() {
    let game = Game::empty(Content::load(Vec::new()).unwrap());
    for (name, event) in Step::events(&game.world) {
        let observers = event.and_then(|event| game.world.observers().try_get_observers(event));
        assert_eq!(observers.map(|observers| observers.global_observers().len()), Some(1), "{name}");
    }
}

#[test]
fn spare_entities_and_earlier_games_change_nothing() {
    let content = Content::load(Vec::new()).unwrap();
    let mut used = Game::new(content.clone(), &climb(99)).unwrap();
    for seed in 0..6 {
        let spares: Vec<_> = (0..37).map(|_| used.world.spawn_empty().id()).collect();
        spares.into_iter().step_by(3).for_each(|spare| _ = used.world.despawn(spare));
        used.restart(&climb(seed)).unwrap();
        let mut fresh = Game::new(content.clone(), &climb(seed)).unwrap();
        play(&mut used, 1000);
        play(&mut fresh, 1000);
        assert!(state(&used) == state(&fresh), "seed {seed}");
    }
}

#[test]
fn what_is_on_other_levels_is_disabled_with_all_that_it_holds() {
    let mut game = Game::new(
        Content::load(Vec::new()).unwrap(),
        &Setup { wizard: true, no_pet: true, ..Setup::with_seed(1) },
    )
    .unwrap();
    for line in ["goto dungeon 9", "goto gehennom 4", "goto gehennom -1", "arena"] {
        game.apply(line.parse().unwrap()).unwrap();
    }
    let active = game.world.query::<&Uid>().iter(&game.world).count();
    assert_eq!(active, 1 + game.view().inventory.len());
    assert!(things(&game.world).len() > active + 50);
}
