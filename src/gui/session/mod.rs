//! The game being played in the window: its save, its log and the errand under way.

mod flow;

pub use flow::Settled;

use std::path::Path;
use std::sync::Arc;

use super::config::Treatment;
use super::log::Log;
use super::menus::Sheet;
use super::prelude::*;
use super::tags::{mode_of, rules_tag};
use super::widgets::differs;
use crate::art::Artbook;
use crate::assist::{Errand, Goal, Player, Policy, threats};
use crate::content::{Content, ContentError, Text};
use crate::sim::Game;
use crate::store::{Custody, FileError, Home, Keeper, News, Score, Scores};
use crate::view::{Cue, Message};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(flow::plugin);
}

/// How a session came about.
#[derive(Clone, Copy, PartialEq)]
pub enum Outset {
    New,
    Resumed,
    TakenOver,
    /// A wizard game that shows an entry of a mod.
    Trial,
    /// The autoplayer has the controls until the player takes them.
    Watched,
}

#[derive(Resource)]
pub struct Session {
    keeper: Keeper,
    scores: Scores,
    errand: Option<Errand>,
    autoplayer: Option<Player>,
    /// The climb or journey that was cut short.
    pub unfinished: Option<Goal>,
    /// What this game was last told to pick up.
    wants: Option<Command>,
    outset: Outset,
    pub art: Arc<Artbook>,
    rule_sets: Vec<Text>,
    pub log: Log,
    /// Why the game will not enter the scores.
    pub unscored: Option<&'static str>,
    /// Cues that the scene has yet to show.
    pub cues: Vec<Cue>,
    pub last_order: Option<Command>,
    /// A danger that the player must acknowledge before moving on.
    pub alarm: Option<Text>,
    /// The last order brought something that a held key should not run past.
    pub startled: bool,
    /// How many times to do what is typed next.
    pub count: u32,
    pub score: Option<Score>,
    /// What the last command left to be shown, once no question is open.
    pending: Option<Sheet>,
    /// What is wrong with the mods' files as they now stand.
    pub mod_fault: Option<ContentError>,
}

impl Session {
    pub fn begin(game: Game, home: &Home, outset: Outset) -> Result<Self, FileError> {
        let custody = Custody { home: Some(home.clone()), record: None, scored: outset == Outset::New };
        let mut keeper = Keeper::begin(game, custody)?;
        // Trials are many and short, and would crowd the real heroes under Continue.
        if matches!(outset, Outset::Trial | Outset::Watched) {
            keeper.give_up_saving()?;
        }
        Ok(Self::new(keeper, home, outset))
    }

    pub fn resume(path: &Path, home: &Home) -> Result<Self, FileError> {
        let custody = Custody { home: Some(home.clone()), record: None, scored: true };
        Ok(Self::new(Keeper::resume(path, custody, false)?, home, Outset::Resumed))
    }

    fn new(keeper: Keeper, home: &Home, outset: Outset) -> Self {
        let (game, scores) = (keeper.game(), Scores::of(home));
        let mut session = Self {
            art: Arc::new(Artbook::of(game.content())),
            log: Log::of(game.view()),
            rule_sets: game.content().rule_sets(),
            unscored: scores.objection(&keeper),
            autoplayer: (outset == Outset::Watched).then(|| Player::new(Policy::Hero, game)),
            keeper,
            scores,
            errand: None,
            unfinished: None,
            wants: None,
            outset,
            cues: vec![Cue::Arrived],
            last_order: None,
            alarm: None,
            startled: false,
            count: 0,
            score: None,
            pending: None,
            mod_fault: None,
        };
        if outset == Outset::TakenOver {
            let turn = session.view().turn;
            session.log.order += 1;
            session.note(
                Tone::Good,
                format!("The controls are yours, from turn {turn}. This game is not scored."),
            );
        }
        if outset == Outset::Trial {
            session.note(Tone::Good, "Save a file of the mod, and the game follows it. # gives wizard commands, such as: create 44 10 jackal");
        }
        session.take_stock();
        session
    }

    pub fn game(&self) -> &Game {
        self.keeper.game()
    }

    pub fn view(&self) -> &View {
        self.game().view()
    }

    pub fn summary_path(&self) -> Option<&Path> {
        self.keeper.summary.as_deref()
    }

    pub fn replay_path(&self) -> Option<&Path> {
        self.keeper.replay_path()
    }

    /// What the status line says of the game as a whole.
    pub fn tags(&self) -> Vec<(Text, Tone)> {
        let setup = self.game().setup();
        let kind = (self.outset == Outset::Trial)
            .then_some("Wizard trial: not saved")
            .or(self.autoplayer.as_ref().map(|_| "The computer is playing: any key takes over"))
            .or((self.outset == Outset::Watched).then_some("Not saved"))
            .or(mode_of(setup))
            .or(self.unscored.map(|_| "Unscored"));
        let failing = self.keeper.is_failing().then_some(("Not being saved", Tone::Danger));
        let tags = kind
            .map(|kind| (kind, Tone::Plain))
            .into_iter()
            .chain(failing)
            .map(|(name, tone)| (name.into(), tone));
        tags.chain(rules_tag(&self.rule_sets)).collect()
    }

    pub fn note(&mut self, tone: Tone, text: impl Into<Text>) {
        self.log.note(tone, text.into());
    }

    /// Carries out a command that the player gave.
    pub fn order(&mut self, command: Command, options: &Options) {
        self.errand = None;
        if !matches!(command, Command::Answer(_) | Command::Cancel) {
            self.log.order += 1;
            self.last_order = Some(command.clone());
        }
        self.apply(command, options);
    }

    pub fn pursue(&mut self, goal: Goal) {
        if matches!(goal, Goal::Journey(_) | Goal::Climb(_)) {
            self.unfinished = Some(goal.clone());
        }
        self.log.order += 1;
        self.errand = Some(Errand::new(goal, self.view()));
    }

    /// Stops any errand, and says whether there was one.
    pub fn halt(&mut self) -> bool {
        self.errand.take().is_some() | self.autoplayer.take().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.errand.is_some() || self.autoplayer.is_some()
    }

    /// Goes on under the mods as they now stand, or else keeps the last that were good.
    pub fn reload(&mut self, loaded: Result<Arc<Content>, ContentError>) {
        let outcome = loaded.and_then(|content| self.keeper.reload(content));
        self.mod_fault = outcome.clone().err();
        if let Ok(true) = outcome {
            let content = self.game().content().clone();
            (self.art, self.errand) = (Arc::new(Artbook::of(&content)), None);
            self.log.order += 1;
            self.note(Tone::Good, "The mods are reloaded.");
            content
                .warnings()
                .iter()
                .take(2)
                .for_each(|warning| self.note(Tone::Warning, warning.headline()));
            self.take_stock();
        }
    }

    pub fn save(&mut self) -> Result<(), FileError> {
        self.keeper.close()
    }

    fn apply(&mut self, command: Command, options: &Options) {
        if matches!(command, Command::Move(_))
            && differs(&mut self.wants, options.wants())
            && let Err(error) = self.keeper.apply(options.wants())
        {
            self.note(Tone::Warning, format!("The options for picking up were not taken: {error}"));
        }
        let is_a_search = matches!(command, Command::Find(_));
        let branch = self.view().place.branch.clone();
        let (hp, danger, foes) = (self.view().hero.hp, danger(self.view()), threats(self.view()).count());
        if let Err(error) = self.keeper.apply(command) {
            return self.note(Tone::Warning, error.to_string());
        }
        let view = self.keeper.game().view();
        let worrying = view
            .messages
            .iter()
            .any(|message| matches!(message.tone, Tone::Danger | Tone::Warning | Tone::Magic));
        self.startled = worrying || view.hero.hp < hp || threats(view).count() > foes;
        self.alarm = self::danger(view).filter(|now| self.alarm.is_some() || Some(now) != danger.as_ref());
        self.cues.extend(view.cues.iter().cloned());
        if view.cues.iter().any(|cue| matches!(cue, Cue::Force { .. }))
            && !matches!(self.unfinished, Some(Goal::Journey(_)))
        {
            self.unfinished = Some(Goal::Climb(branch));
        } else if matches!(&self.unfinished, Some(Goal::Climb(branch)) if *branch != view.place.branch) {
            self.unfinished = None;
        }
        let sheet = view.cues.iter().rev().find_map(|cue| match *cue {
            Cue::Page(ref page) => Some(Sheet::Page(page.clone())),
            Cue::Opened { container } => Some(Sheet::Container(container)),
            _ => None,
        });
        // What a sheet is about to show would only flood the log.
        let is_news = |message: &&Message| {
            (sheet.is_none() && !is_a_search)
                || view.history.iter().rev().take(view.messages.len()).any(|kept| kept == *message)
        };
        for message in view.messages.iter().filter(is_news) {
            let (mut tone, mut is_hidden) = (message.tone, false);
            for treatment in options.treatments(&message.text) {
                match treatment {
                    Treatment::Stop if view.over.is_none() => {
                        (self.alarm, self.errand, self.startled) = (Some(message.text.clone()), None, true)
                    }
                    Treatment::Stop => {}
                    Treatment::Hide => is_hidden = true,
                    Treatment::Colour(own) => tone = own,
                }
            }
            if !is_hidden {
                self.log.note(tone, message.text.clone());
            }
        }
        self.pending = sheet.or(self.pending.take());
        self.take_stock();
    }

    /// Scores a game that has ended, and passes on what there is to say about its files.
    fn take_stock(&mut self) {
        if let Some(score) = Score::of(&self.keeper).filter(|_| self.score.is_none()) {
            // The score goes in before the save goes, so that a crash between them loses neither.
            self.unscored = self.scores.objection(&self.keeper);
            if self.unscored.is_none()
                && let Err(error) = self.scores.add(&score)
            {
                self.note(Tone::Danger, format!("The score could not be kept: {error}"));
            }
            self.score = Some(score);
            self.keeper.tidy_up();
        }
        for news in self.keeper.take_news() {
            self.note(if news == News::Relief { Tone::Good } else { Tone::Danger }, news.to_string());
        }
    }
}

/// Saves on every way out, a render error and a signal among them.
impl Drop for Session {
    fn drop(&mut self) {
        // A panic may have left the game half way through a step.
        if !std::thread::panicking()
            && let Err(error) = self.save()
        {
            eprintln!("error: the game could not be saved: {error}");
        }
    }
}

fn danger(view: &View) -> Option<Text> {
    let hero = &view.hero;
    let wounds = hero.is_near_death().then(|| "You are close to death".into());
    let alarm = wounds.or_else(|| hero.conditions.iter().find_map(|condition| condition.alarm.clone()));
    alarm.filter(|_| view.over.is_none() && hero.hp > 0)
}
