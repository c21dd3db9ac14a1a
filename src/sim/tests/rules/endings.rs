//! How games end, on turn 1 and in victory.

use gehennom_sim::CommandError;
use gehennom_testkit::*;
use gehennom_view::{Outcome, Terrain};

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
