//! The player that measures the climb's balance, and that recorded the demo.

use super::route::{Obstacles, route_round};
use super::threats;
use crate::view::{Aim, Attitude, Burden, Command, Cue, Pos, Terrain, View};

/// A plain way to play the climb: fight what is adjacent, drink when low, cure blindness, go up, and wait on
/// the stairs for a thief.
#[derive(Default)]
pub struct Veteran {
    obstacles: Obstacles,
    /// The depth that the Amulet was last known to be at, while another has it.
    thief_at: Option<i32>,
}

impl Veteran {
    pub fn choose(&mut self, view: &View) -> Command {
        if view.cues.contains(&Cue::Arrived) {
            self.obstacles = Obstacles::default();
        }
        self.obstacles.update(view);
        let (depth, said) =
            (view.place.depth, |words| view.messages.iter().any(|message| message.text.contains(words)));
        self.thief_at = match self.thief_at.unwrap_or(depth) {
            _ if view.hero.has_amulet => None,
            _ if said("Amulet pass to the level above") => Some(depth - 1),
            _ if said("Amulet pass to the level below") => Some(depth + 1),
            known => Some(known),
        };
        next_move(view, &self.obstacles, self.thief_at)
    }
}

fn next_move(view: &View, obstacles: &Obstacles, thief_at: Option<i32>) -> Command {
    let (hero, here) = (&view.hero, view.hero.pos);
    let carried =
        |name: &str| view.inventory.iter().find(|item| item.name.contains(name)).map(|item| item.letter);
    let potion = |of: &str| carried(&format!("potion of {of}")).or(carried(&format!("potions of {of}")));
    let has = |id: &str| hero.conditions.iter().any(|condition| &*condition.id == id);
    let foe = threats(view)
        .map(|monster| monster.pos)
        .chain(here.neighbours().filter(|&pos| view.map[pos].unseen.is_some()))
        .find(|pos| pos.steps_to(here) == 1);
    let is_amulet = |look| view.look(look).is_some_and(|look| &*look.name == "Amulet of Yendor");
    let is_behind = thief_at.is_some_and(|depth| depth > view.place.depth);
    let (stairs, onto) =
        if is_behind { (Terrain::StairsDown, Command::Down) } else { (Terrain::StairsUp, Command::Up) };
    let is_lost = |pos: Pos| {
        thief_at.is_some()
            && (view.map[pos].pile && !view.map[pos].visited || view.map[pos].item.is_some_and(is_amulet))
    };
    let lost = view.map.iter().map(|(pos, _)| pos).filter(|&pos| pos != here && is_lost(pos));
    let loot = lost.min_by_key(|pos| pos.distance_squared(here));
    let is_on_stairs = view.map[here].terrain == stairs && loot.is_none();
    let ballast = view.inventory.iter().rfind(|item| item.slot.is_none() && !is_amulet(item.look));
    let remedies = [
        (hero.burden >= Burden::Stressed && hero.form.is_some(), Some(Command::Search)),
        (
            hero.burden >= Burden::Stressed,
            Some(ballast.map_or(Command::Search, |item| Command::Drop(item.letter, None))),
        ),
        (has("stoning"), potion("acid").map(Command::Quaff)),
        (has("sliming"), carried("wand of fire").map(|wand| Command::Zap(wand, Some(Aim::Myself)))),
        (
            true,
            view.underfoot
                .iter()
                .find(|item| is_amulet(item.look))
                .map(|item| Command::Pickup(vec![item.letter])),
        ),
        (hero.hp * 3 < hero.max_hp, potion("full healing").or(potion("extra healing")).map(Command::Quaff)),
        (threats(view).count() > 2 && !has("very_fast"), potion("speed").map(Command::Quaff)),
        (foe.is_some(), foe.and_then(|foe| here.line_to(foe)).map(Command::Fight)),
        (hero.blind && !has("satiated"), carried("carrot").map(|carrot| Command::Eat(Some(carrot)))),
        (has("hungry") || has("weak"), carried("lembas").map(|wafer| Command::Eat(Some(wafer)))),
        (
            is_on_stairs && (hero.hp * 3 < hero.max_hp * 2 || thief_at == Some(view.place.depth)),
            Some(Command::Search),
        ),
        (is_on_stairs, Some(onto)),
    ];
    let onward = || {
        let goal = loot.or(view.map.iter().find(|(_, cell)| cell.terrain == stairs).map(|(pos, _)| pos))?;
        let Some(route) = route_round(view, obstacles, goal) else {
            let toward = crate::view::Dir::from_offset(goal.x - here.x, goal.y - here.y)?;
            let wand = carried("wand of digging").filter(|_| carried("wand of digging (0").is_none())?;
            return Some(Command::Zap(wand, Some(Aim::Toward(toward))));
        };
        let step = *route.first()?;
        let is_blocked = view.monster_at(step).is_some_and(|monster| monster.attitude != Attitude::Tame);
        here.line_to(step).map(match () {
            () if is_blocked => Command::Fight,
            () if view.map[step].locked => Command::Kick,
            () => Command::Move,
        })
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
            && known.turn < 2_600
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
            let (mut recorder, mut veteran) = (Recorder::create(path, &game).unwrap(), Veteran::default());
            while game.view().over.is_none() && game.view().turn < 3_000 {
                let command = veteran.choose(game.view());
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
