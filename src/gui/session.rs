//! The game being played in the window: its save, its log and the errand under way.

use std::collections::VecDeque;
use std::path::Path;

use super::menus::Sheet;
use super::mode::{Pointing, Purpose};
use super::prelude::*;
use crate::assist::{Errand, Goal, Stop, targets, threats};
use crate::content::Text;
use crate::sim::Game;
use crate::store::{Home, SaveError, SaveSlot, Score, Scores};
use crate::view::{Cue, QuestionKind};

const COMMANDS_BETWEEN_SAVES: u32 = 200;
const LINES_KEPT: usize = 300;
const SECONDS_PER_ERRAND_STEP: f32 = 0.018;
const MOST_ERRAND_STEPS_PER_FRAME: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (greet.run_if(resource_added::<Session>), run_errand).chain().in_set(Frame::Play),
    );
    app.add_observer(follow_game);
}

#[derive(Clone, PartialEq)]
pub struct LogLine {
    pub text: Text,
    pub tone: Tone,
    pub times: u32,
    /// Which order of the player's it came from.
    pub order: u64,
}

impl LogLine {
    pub fn counted(&self) -> String {
        if self.times > 1 { format!("{}\u{a0}×{}", self.text, self.times) } else { self.text.to_string() }
    }
}

#[derive(Resource)]
pub struct Session {
    game: Game,
    slot: SaveSlot,
    scores: Scores,
    unsaved_commands: u32,
    errand: Option<Errand>,
    pub is_new: bool,
    pub log: VecDeque<LogLine>,
    pub orders: u64,
    /// Cues that the scene has yet to show.
    pub cues: Vec<Cue>,
    pub last_order: Option<Command>,
    /// A danger that the player must acknowledge before moving on.
    pub alarm: Option<&'static str>,
    /// The last order brought something that a held key should not run past.
    pub startled: bool,
    /// How many times to do what is typed next.
    pub count: u32,
    pub score: Option<Score>,
}

impl Session {
    pub fn begin(game: Game, home: &Home) -> Self {
        let mut session = Self::new(game, SaveSlot::fresh(home), home, true);
        session.autosave();
        session
    }

    pub fn resume(path: &Path, home: &Home) -> Result<Self, SaveError> {
        let (slot, game) = SaveSlot::open(path)?;
        Ok(Self::new(game, slot, home, false))
    }

    fn new(game: Game, slot: SaveSlot, home: &Home, is_new: bool) -> Self {
        let history = game.view().history.clone();
        let mut session = Self {
            game,
            slot,
            scores: Scores::of(home),
            unsaved_commands: is_new.into(),
            errand: None,
            is_new,
            log: VecDeque::new(),
            orders: 0,
            cues: vec![Cue::Arrived],
            last_order: None,
            alarm: None,
            startled: false,
            count: 0,
            score: None,
        };
        for message in history {
            session.orders = message.turn.unsigned_abs();
            session.note(message.tone, message.text);
        }
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn view(&self) -> &View {
        self.game.view()
    }

    pub fn note(&mut self, tone: Tone, text: impl Into<Text>) {
        let (text, order) = (text.into(), self.orders);
        match self.log.back_mut().filter(|last| last.text == text) {
            Some(last) => (last.times, last.order) = (last.times + 1, order),
            None => self.log.push_back(LogLine { text, tone, times: 1, order }),
        }
        if self.log.len() > LINES_KEPT {
            self.log.pop_front();
        }
    }

    /// Carries out a command that the player gave.
    pub fn order(&mut self, command: Command) {
        self.errand = None;
        if !matches!(command, Command::Answer(_) | Command::Cancel) {
            self.orders += 1;
            self.last_order = Some(command.clone());
        }
        self.apply(command);
    }

    pub fn pursue(&mut self, goal: Goal) {
        self.orders += 1;
        self.errand = Some(Errand::new(goal, self.view()));
    }

    /// Stops any errand, and says whether there was one.
    pub fn halt(&mut self) -> bool {
        self.errand.take().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        if self.unsaved_commands > 0 && self.view().over.is_none() {
            self.slot.save(&self.game)?;
            self.unsaved_commands = 0;
        }
        Ok(())
    }

    fn autosave(&mut self) {
        if let Err(error) = self.save() {
            self.unsaved_commands = 1;
            self.note(Tone::Danger, format!("The game could not be saved: {error}"));
        }
    }

    fn apply(&mut self, command: Command) {
        let (hp, depth, danger, foes) =
            (self.view().hero.hp, self.view().place.depth, danger(self.view()), threats(self.view()).count());
        if let Err(error) = self.game.apply(command) {
            return self.note(Tone::Warning, error.to_string());
        }
        self.unsaved_commands += 1;
        let view = self.game.view();
        let worrying = view
            .messages
            .iter()
            .any(|message| matches!(message.tone, Tone::Danger | Tone::Warning | Tone::Magic));
        self.startled = worrying || view.hero.hp < hp || threats(view).count() > foes;
        self.alarm = self::danger(view).filter(|&now| self.alarm.is_some() || Some(now) != danger);
        self.cues.extend(view.cues.iter().cloned());
        let moved_level = view.place.depth != depth;
        for message in view.messages.clone() {
            self.note(message.tone, message.text);
        }
        if let Some(score) = Score::of(&self.game).filter(|_| self.score.is_none()) {
            self.finish(score);
        } else if moved_level || self.unsaved_commands >= COMMANDS_BETWEEN_SAVES {
            self.autosave();
        }
    }

    fn finish(&mut self, score: Score) {
        self.slot.end();
        let is_scored = !self.game.setup().wizard;
        if is_scored && let Err(error) = self.scores.add(&score) {
            self.note(Tone::Danger, format!("The score could not be kept: {error}"));
        }
        self.score = Some(score);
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

fn danger(view: &View) -> Option<&'static str> {
    let hero = &view.hero;
    if view.over.is_some() {
        None
    } else if hero.hp < hero.max_hp && (hero.hp <= 5 || hero.hp * 4 <= hero.max_hp) {
        Some("You are close to death")
    } else {
        hero.conditions.iter().find_map(|condition| match &*condition.id {
            "ill" => Some("You are dying of sickness"),
            "fainting" => Some("You are fainting with hunger"),
            _ => None,
        })
    }
}

fn greet(mut commands: Commands, session: Res<Session>) {
    commands.trigger(if session.is_new { Intent::Show(Sheet::Briefing) } else { Intent::Back });
}

fn run_errand(
    mut commands: Commands,
    time: Res<Time>,
    session: Option<ResMut<Session>>,
    mut redraw: ResMut<Redraw>,
    mut owed: Local<f32>,
) {
    let Some(mut session) = session.filter(|session| session.is_busy()) else {
        *owed = 1.0;
        return;
    };
    redraw.soon();
    while *owed >= 1.0
        && let Some(mut errand) = session.errand.take()
    {
        *owed -= 1.0;
        match errand.next(session.view()) {
            Ok(command) => {
                session.apply(command);
                session.errand = Some(errand);
            }
            Err(Stop::Because(reason)) => session.note(Tone::Plain, reason),
            Err(Stop::Quietly) => {}
        }
    }
    *owed = (*owed + time.delta_secs() / SECONDS_PER_ERRAND_STEP).min(MOST_ERRAND_STEPS_PER_FRAME);
    if !session.is_busy() {
        commands.trigger(Settled);
    }
}

/// The game is waiting for the player again.
#[derive(Event)]
pub struct Settled;

/// Opens whatever the game's question or ending calls for.
fn follow_game(
    _: On<Settled>,
    mut commands: Commands,
    session: Option<Res<Session>>,
    mut mode: ResMut<Mode>,
) {
    let Some(view) = session.as_ref().map(|session| session.view()) else { return };
    match view.question.as_ref().map(|question| &question.kind) {
        _ if view.over.is_some() => commands.trigger(Intent::Show(Sheet::End)),
        Some(QuestionKind::Direction) => {
            *mode = Mode::Aiming(Purpose::Answer, targets(view).first().copied())
        }
        Some(QuestionKind::Square) => *mode = Mode::Pointing(Pointing::Answer, view.hero.pos),
        Some(QuestionKind::Confirm | QuestionKind::Item(_)) => {
            commands.trigger(Intent::Show(Sheet::Question))
        }
        None => {}
    }
}
