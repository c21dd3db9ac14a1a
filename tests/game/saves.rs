//! The same game every time, and saves that change nothing.

use std::fs;

use gehennom::{Game, load_game, save_game};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

const COMMANDS: &[&str] = &[
    "move n",
    "move e",
    "move s",
    "move w",
    "move ne",
    "move sw",
    "search",
    "up",
    "down",
    "pickup",
    "fire e",
    "zap s",
    "zap u",
    "answer e",
    "answer yes",
    "answer y",
    "cancel",
    "quaff o",
    "quaff q",
    "read r",
    "wear i",
    "remove i",
    "eat x",
    "drop c 2",
    "apply k",
    "drop j",
    "wish potion of hallucination",
    "wish scroll of identify",
    "read y",
    "quaff y",
    "goto gehennom 3",
    "goto gehennom 2",
    "arena",
    "look",
];

fn climber(seed: u64) -> Game {
    let mut setup = valkyrie(seed);
    setup.scenario = Some("short_climb".into());
    Game::new(BASE.clone(), &setup).unwrap()
}

fn reloaded(game: &Game) -> Game {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a save.sav");
    save_game(game, &path).unwrap();
    load_game(&path).unwrap()
}

fn bytes(game: &Game) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    save_game(game, file.path()).unwrap();
    fs::read(file.path()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn the_same_seed_and_commands_give_the_same_game_whether_or_not_it_is_saved_and_loaded(
        seed: u64,
        script in prop::collection::vec((prop::sample::select(COMMANDS), prop::bool::weighted(0.02)), 200),
    ) {
        let (mut straight, mut broken) = (climber(seed), climber(seed));
        for (line, reload) in script {
            if reload {
                broken = reloaded(&broken);
            }
            let outcome = straight.apply(line.parse().unwrap());
            prop_assert_eq!(&outcome, &broken.apply(line.parse().unwrap()));
            prop_assert!(outcome.is_err() || straight.view() == broken.view(), "the views differ after `{}`", line);
        }
        prop_assert!(bytes(&straight) == bytes(&broken));
    }
}

#[test]
fn a_seed_gives_this_very_game_on_every_machine() {
    let mut play = Play::of(&BASE, &valkyrie(7));
    let start = play.run("condition invulnerable 99").pos();
    (0..40).for_each(|_| _ = play.run("search"));
    let monsters: Vec<_> = play
        .truth()
        .monsters
        .iter()
        .map(|monster| format!("{} {},{}", monster.name, monster.pos.x, monster.pos.y))
        .collect();
    assert_eq!(format!("{},{} {monsters:?}", start.x, start.y), r#"3,17 ["newt 3,16", "newt 14,13"]"#);
}

#[test]
fn a_game_saved_at_a_question_with_a_huge_counter_and_a_mod_resumes_there() {
    let mut play = Play::arena_with(r#"Monster(id: "blue_light", like: "yellow_light", name: "blue light")"#);
    play.run("set turn 5000000000; create 43 10 asleep blue light; wish wand of striking; zap it");
    play.game = reloaded(&play.game);
    assert!(play.run("answer e").said("blue light"));
    assert_eq!(play.turn(), 5_000_000_001);
}

#[test]
fn a_bad_file_gets_an_error_that_names_it_and_the_cause() {
    let (folder, good) = (tempfile::tempdir().unwrap(), bytes(&climber(1)));
    let changed = |index: usize, byte: u8| [&good[..index], &[byte], &good[index + 1..]].concat();
    let cases = [
        (Vec::new(), "empty"),
        (b"hello".to_vec(), "not a Gehennom save"),
        (good[..16].to_vec(), "cut short"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (changed(500, !good[500]), "damaged"),
        (changed(14, 9), "newer"),
    ];
    for (contents, cause) in cases {
        let path = folder.path().join("bad.sav");
        fs::write(&path, &contents).unwrap();
        let error = load_game(&path).err().unwrap().to_string();
        assert!(error.contains("bad.sav") && error.contains(cause), "{error}");
        assert_eq!(fs::read(&path).unwrap(), contents);
    }
}
