//! The player that measures the climb's balance, and that recorded the demo.

use super::route::{Obstacles, route_round};
use super::threats;
use crate::view::{Attitude, Command, Cue, Terrain, View};

/// A plain way to play the climb: fight what is adjacent, drink when low, cure blindness, go up.
pub fn veteran(view: &View, obstacles: &mut Obstacles) -> Command {
    if view.cues.contains(&Cue::Arrived) {
        *obstacles = Obstacles::default();
    }
    obstacles.update(view);
    let (hero, here) = (&view.hero, view.hero.pos);
    let carried =
        |name: &str| view.inventory.iter().find(|item| item.name.contains(name)).map(|item| item.letter);
    let potion = |of: &str| carried(&format!("potion of {of}")).or(carried(&format!("potions of {of}")));
    let has = |id: &str| hero.conditions.iter().any(|condition| &*condition.id == id);
    let foe = threats(view)
        .map(|monster| monster.pos)
        .chain(here.neighbours().filter(|&pos| view.map[pos].unseen.is_some()))
        .find(|pos| pos.steps_to(here) == 1);
    let remedies = [
        (hero.hp * 3 < hero.max_hp, potion("full healing").or(potion("extra healing")).map(Command::Quaff)),
        (threats(view).count() > 2 && !has("very_fast"), potion("speed").map(Command::Quaff)),
        (foe.is_some(), foe.and_then(|foe| here.line_to(foe)).map(Command::Fight)),
        (hero.blind && !has("satiated"), carried("carrot").map(|carrot| Command::Eat(Some(carrot)))),
        (has("hungry") || has("weak"), carried("lembas").map(|wafer| Command::Eat(Some(wafer)))),
        (view.map[here].terrain == Terrain::StairsUp && hero.hp * 3 < hero.max_hp * 2, Some(Command::Search)),
        (view.map[here].terrain == Terrain::StairsUp, Some(Command::Up)),
    ];
    let onward = || {
        let stairs = view.map.iter().find(|(_, cell)| cell.terrain == Terrain::StairsUp)?.0;
        let step = *route_round(view, obstacles, stairs)?.first()?;
        let is_blocked = view.monster_at(step).is_some_and(|monster| monster.attitude != Attitude::Tame);
        here.line_to(step).map(if is_blocked { Command::Fight } else { Command::Move })
    };
    match view.question {
        Some(_) => Command::Answer("yes".into()),
        None => remedies
            .into_iter()
            .find_map(|(needed, command)| command.filter(|_| needed))
            .or_else(onward)
            .unwrap_or(Command::Search),
    }
}

/// The demo must be a game under today's rules, so that it can be taken over.
#[cfg(feature = "gui")]
mod demo {
    use std::path::Path;

    use super::*;
    use crate::store::replay::MarkKind;
    use crate::view::Outcome;
    use crate::{Content, Game, Recorder, Replay, Setup};

    const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo.replay");
    const NOTES: [(MarkKind, &str); 3] = [
        (MarkKind::Blast, "A light bursts. It blinds, and its noise wakes every sleeper inside the ring."),
        (MarkKind::Force, "The mysterious force. One climb in four with the Amulet goes wrong like this."),
        (MarkKind::NearDeath, "Could you do better from here? Press t to take over."),
    ];

    fn is_worth_watching(replay: &Replay) -> bool {
        let count = |kind| replay.marks().iter().filter(|mark| mark.kind == kind).count();
        let known = &replay.index().synopsis;
        known.ending.as_ref().is_some_and(|ending| ending.how == Outcome::Ascended)
            && known.turn < 2_200
            && count(MarkKind::Blast) >= 8
            && count(MarkKind::Force) >= 5
            && count(MarkKind::NearDeath) >= 2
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
        let takes = (0..200).map(|seed| {
            let (name, role, scenario) =
                (Some("Sigrun".into()), Some("valkyrie".into()), Some("climb".into()));
            let mut game =
                Game::new(content.clone(), &Setup { name, role, scenario, ..Setup::with_seed(seed) })
                    .unwrap();
            let (mut recorder, mut obstacles) =
                (Recorder::create(path, &game).unwrap(), Obstacles::default());
            while game.view().over.is_none() && game.view().turn < 3_000 {
                let command = veteran(game.view(), &mut obstacles);
                recorder.apply(&mut game, command).unwrap();
            }
            recorder.finish(&game).unwrap();
            Replay::open(path).unwrap()
        });
        let mut demo = { takes }.find(is_worth_watching).unwrap();
        let marks = demo.marks();
        for (kind, text) in NOTES {
            let is_telling = |mark: &crate::store::replay::Mark| {
                mark.kind == kind
                    && demo.seek(mark.moment).is_ok()
                    && (kind != MarkKind::Blast || demo.view().hero.blind)
            };
            assert!(marks.iter().any(is_telling));
            demo.set_note(text).unwrap();
        }
    }
}
