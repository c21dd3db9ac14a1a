//! The demo must be a game under today's rules, so that it can be taken over.

use std::path::Path;

use super::{Player, Policy};
use crate::content::Content;
use crate::sim::{Game, Setup};
use crate::store::replay::{Mark, MarkKind};
use crate::store::{Recorder, Replay};
use crate::view::Outcome;

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.replay");
const NOTES: [(MarkKind, &str); 3] = [
    (MarkKind::Blast, "A light bursts. It blinds, and its noise wakes every sleeper inside the ring."),
    (MarkKind::Force, "The mysterious force. One climb in four with the Amulet goes wrong like this."),
    (MarkKind::Level, "The computer is playing. Could you do better? Press t at any moment to take over."),
];

fn is_worth_watching(replay: &Replay) -> bool {
    let count = |kind| replay.marks().iter().filter(|mark| mark.kind == kind).count();
    let known = &replay.index().synopsis;
    known.ending.as_ref().is_some_and(|ending| ending.how == Outcome::Ascended)
        && known.turn < 2_600
        && count(MarkKind::Blast) >= 8
        && count(MarkKind::Force) >= 5
}

#[test]
fn the_demo_is_an_eventful_win_that_verifies() {
    let mut demo = Replay::open(Path::new(DEMO)).unwrap();
    let advice = "record it again: cargo test --lib record_the_demo -- --ignored";
    assert_eq!(demo.verify(), Ok(()), "{advice}");
    assert!(demo.take_over().is_ok() && is_worth_watching(&demo), "{advice}");
}

#[test]
#[ignore = "rewrites assets/demo.replay"]
fn record_the_demo() {
    let (content, path) = (Content::load(Vec::new()).unwrap(), Path::new(DEMO));
    let takes = (0..20).map(|seed| {
        let (name, role, scenario) = (Some("Sigrun".into()), Some("valkyrie".into()), Some("climb".into()));
        let mut game =
            Game::new(content.clone(), &Setup { name, role, scenario, ..Setup::with_seed(seed) }).unwrap();
        let (mut recorder, mut player) =
            (Recorder::create(path, &game).unwrap(), Player::new(Policy::Hero, &game));
        while game.view().over.is_none() && game.view().turn < 3_000 {
            let command = player.choose(game.view());
            recorder.apply(&mut game, command).unwrap();
        }
        recorder.finish(&game).unwrap();
        Replay::open(path).unwrap()
    });
    let mut demo = { takes }.find(is_worth_watching).unwrap();
    let marks = demo.marks();
    for (kind, text) in NOTES {
        let is_telling = |mark: &Mark| {
            mark.kind == kind
                && demo.seek(mark.moment).is_ok()
                && (kind != MarkKind::Blast || demo.view().hero.blind)
        };
        assert!(marks.iter().any(is_telling));
        demo.set_note(text).unwrap();
    }
}
