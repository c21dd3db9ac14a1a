//! How games end, on turn 1 and in victory.

use gehennom::{CommandError, Outcome, Terrain};

use crate::support::*;

const GO: &str = "Do not pass go. Do not collect 200 zorkmids.";

fn ending(play: &Play) -> Option<(Outcome, i64)> {
    play.view().over.as_ref().map(|ending| (ending.how, ending.turn))
}

#[test]
fn quitting_takes_no_time() {
    let mut play = Play::new();
    assert_eq!(ending(play.run("quit")), Some((Outcome::Quit, 1)));
    assert!(!play.said("pass go"));
    assert_eq!(play.game.apply("wait".parse().unwrap()), Err(CommandError::GameOver));
}

#[test]
fn climbing_out_without_the_amulet_asks_first_and_is_an_escape_on_turn_1() {
    let mut play = Play::new();
    assert_eq!(play.view().map[play.pos()].terrain, Terrain::StairsUp);
    assert!(play.run("up").view().question.is_some());
    assert_eq!((ending(play.run("answer no")), play.turn()), (None, 1));
    assert_eq!(
        ending(play.run("wish imitation Amulet of Yendor; up; answer yes")),
        Some((Outcome::Escaped, 1))
    );
    assert!(!play.said("pass go"));
}

#[test]
fn a_first_step_onto_a_trap_can_kill_while_the_counter_reads_1() {
    let mut play = Play::arena();
    assert_eq!(ending(play.run("set hp 1; trap 41 10 falling rock trap; move e")), Some((Outcome::Died, 1)));
    assert_eq!(play.heard.last().unwrap(), GO);
    assert_eq!(&*play.view().over.as_ref().unwrap().cause, "killed by a falling rock trap");
}

#[test]
fn only_a_true_death_on_turn_1_is_told_not_to_pass_go() {
    let die = "set hp 1; wish wand of striking; zap it self";
    assert!(Play::arena().run(die).said(GO));

    let mut late = Play::arena();
    assert_eq!(
        (ending(late.run(&format!("wait; {die}"))), late.said("pass go")),
        (Some((Outcome::Died, 2)), false)
    );

    let mut saved = Play::arena_with(r#"Role(id: "valkyrie", kit: [(item: Is("amulet_of_life_saving"))])"#);
    assert_eq!(
        (ending(saved.run(die)), saved.said("pass go"), saved.carries("amulet")),
        (None, false, false)
    );

    let mut seeing_things = Play::arena();
    seeing_things.run(&format!("condition hallucinating 9; {die}"));
    assert!(seeing_things.said("Do not pass go. Do not collect 200 ") && !seeing_things.said("zorkmids"));
}

#[test]
fn the_full_game_is_won_by_carrying_the_amulet_from_the_bottom_up_every_staircase() {
    let mut play = Play::new();
    play.run("condition invulnerable 999999; goto gehennom -1; clear");
    let depth = play.view().place.depth;
    assert!((45..=53).contains(&depth));
    let amulets = |play: &mut Play| play.truth().map.concat().matches('"').count();
    assert!(amulets(&mut play) >= 1);
    walk_until(&mut play, '"', |play| play.run("pickup").carries("Amulet of Yendor"));
    while play.view().over.is_none() {
        let place = play.view().place.clone();
        play.run(&format!("goto {} {} upstairs; up", place.branch, place.level));
    }
    assert_eq!((ending(&play).unwrap().0, play.view().place.depth), (Outcome::Ascended, 1));
    assert!(play.turn() > i64::from(depth) && !play.said("pass go"));
}

/// Walks to each square that has this symbol, until `done`.
fn walk_until(play: &mut Play, symbol: char, done: impl Fn(&mut Play) -> bool) {
    let map: Vec<Vec<char>> = play.truth().map.iter().map(|row| row.chars().collect()).collect();
    let mut seen = std::collections::HashSet::from([play.pos()]);
    let mut trail = Vec::new();
    while !(map[play.pos().y as usize][play.pos().x as usize] == symbol && done(play)) {
        let is_new = |&(dir, _): &(gehennom::Dir, gehennom::Dir)| {
            let to = play.pos() + dir;
            !"-| ".contains(map[to.y as usize][to.x as usize]) && seen.insert(to)
        };
        use gehennom::Dir::{E, N, S, W};
        let dir = match [(N, S), (E, W), (S, N), (W, E)].into_iter().find(is_new) {
            Some((dir, back)) => {
                trail.push(back);
                dir
            }
            None => trail.pop().expect("the whole level was walked"),
        };
        play.run(&format!("clear; move {dir}"));
    }
}

#[test]
fn the_climb_starts_mapped_at_the_bottom_and_is_won_on_reaching_the_castle_with_the_amulet() {
    for (scenario, levels) in [("climb", 22), ("short_climb", 5)] {
        let mut setup = valkyrie(4);
        setup.scenario = Some(scenario.into());
        let mut play = Play::of(&BASE, &setup);
        assert_eq!((&*play.view().place.branch, play.view().place.level), ("gehennom", levels));
        assert!(play.view().hero.has_amulet && play.view().text_map().concat().contains('<'));
        assert_eq!(ending(play.run("goto gehennom 1; up")).unwrap().0, Outcome::Ascended);
        assert_eq!(&*play.view().place.name, "The Castle");
        assert_eq!(ending(play.again().run("drop a; goto gehennom 1; up")), None);
    }
}

#[test]
fn the_score_counts_experience_gold_and_depth() {
    let mut play = Play::new();
    play.run("goto dungeon 5; arena; wish 1000 gold; create 41 10 asleep newt; hurt 41 10 1; wish +20 long sword; wield it; move e; quit");
    assert_eq!(play.view().over.as_ref().unwrap().score, 4 + 1000 + 50 * 4);
}
