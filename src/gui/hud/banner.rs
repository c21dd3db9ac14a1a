//! The strips over the map: what the game is waiting for, and dangers to acknowledge.

use super::refill;
use crate::content::{Problem, Text};
use crate::gui::hints::Hints;
use crate::gui::mode::{Pointing, Purpose, Typed};
use crate::gui::prelude::*;
use crate::gui::scene::Eye;
use crate::gui::theme::Type;
use crate::gui::widgets::{OnClick, card, column, differs, problems, text};

const FAULTS_SHOWN: usize = 2;
const LONGEST_LESSON: usize = 600;

#[derive(Component)]
pub struct Banners;

#[derive(Clone, PartialEq)]
pub enum Advice {
    Lesson(String),
    Hint(String),
}

fn prompt(mode: &Mode, view: &View, count: u32, keys: &Keys) -> Option<(String, String)> {
    let question = || view.question.as_ref().map(|question| question.text.to_string()).unwrap_or_default();
    Some(match mode {
        Mode::Aiming(purpose, suggested) => {
            let title = match purpose {
                Purpose::Answer => question(),
                Purpose::Fight => "Attack which way?".to_owned(),
                Purpose::Open => "Open which door?".to_owned(),
                Purpose::Close => "Close which door?".to_owned(),
                Purpose::Kick => "Kick which way?".to_owned(),
                Purpose::Run => "Run which way?".to_owned(),
                Purpose::Tiptoe => "Step which way, taking nothing and striking nobody?".to_owned(),
            };
            let marked = if suggested.is_some() { "Enter for the marked way   ·   " } else { "" };
            let oneself = if *purpose == Purpose::Answer {
                format!("“{}” for yourself   ·   ", keys.label(Action::Wait))
            } else {
                String::new()
            };
            (title, format!("A direction or a click   ·   {marked}{oneself}Esc cancels"))
        }
        Mode::Pointing(purpose, _) => {
            let title = match purpose {
                Pointing::Answer => question(),
                Pointing::Look => "Look at what?".to_owned(),
                Pointing::Travel => "Travel where?".to_owned(),
                Pointing::Christen => "Name which creature?".to_owned(),
            };
            (title, "Move the cursor, then Enter   ·   Tab jumps to monsters, and < > _ { to stairs, altars and fountains   ·   Esc cancels".to_owned())
        }
        Mode::Typing(field, line) => {
            let question = question();
            let (lead, hint) = match field {
                Typed::Answer => (&*question, "Type the answer, then Enter · Esc gives none"),
                Typed::Topic => ("Look up:", "A monster, an item, a trap or a rule   ·   Esc cancels"),
                Typed::Turn => ("Go to turn:", "Enter goes there   ·   Esc cancels"),
                Typed::Words => ("Search for:", "Enter lists the messages that have it   ·   Esc cancels"),
                Typed::Note => {
                    ("Note:", "Enter marks this moment with it   ·   an empty note removes the mark")
                }
            };
            (format!("{lead} {line}▌"), hint.to_owned())
        }
        Mode::Map if count > 0 => {
            (format!("{count} times"), "Now a step, a search or a wait   ·   Esc cancels".to_owned())
        }
        Mode::Map | Mode::Menu(_) | Mode::Creation(_) | Mode::Shelf | Mode::Mods => return None,
    })
}

pub fn draw(
    mut commands: Commands,
    mode: Res<Mode>,
    keys: Res<Keys>,
    stage: Res<Stage>,
    (session, viewer): (Option<Res<Session>>, Option<Res<Viewer>>),
    (eye, layout, hints): (Res<Eye>, Res<Layout>, Res<Hints>),
    mut panel: Single<(Entity, &mut Node), With<Banners>>,
    mut drawn: Local<Option<(Option<Text>, Option<(String, String)>, Vec<Problem>, Option<Advice>)>>,
) {
    let faults = session
        .as_ref()
        .and_then(|session| session.mod_fault.as_ref())
        .map_or(Vec::new(), |fault| fault.problems().to_vec());
    let (alarm, count) = session.map_or((None, 0), |session| (session.alarm.clone(), session.count));
    let prompt = prompt(&mode, &stage.view, count, &keys).or_else(|| viewer?.caption());
    let lesson =
        Some(&stage.view.hero.lesson).filter(|lesson| !lesson.is_empty() && stage.view.over.is_none());
    let lesson = lesson
        .map(|lesson| Advice::Lesson(keys.spelled(&lesson.chars().take(LONGEST_LESSON).collect::<String>())));
    let advice = lesson.or(hints.shown().map(|hint| Advice::Hint(keys.spelled(hint))));
    // They keep to the end of the map that the hero is not at.
    let hero_is_high = eye.pixel_of(&layout, stage.view.hero.pos).y < layout.map.y * 0.4;
    let ends = if hero_is_high { (Val::Auto, px(14)) } else { (px(14), Val::Auto) };
    if (panel.1.top, panel.1.bottom) != ends {
        (panel.1.top, panel.1.bottom) = ends;
    }
    if !differs(&mut drawn, (alarm.clone(), prompt.clone(), faults.clone(), advice.clone())) {
        return;
    }
    let strip = |title: String, kind, hint: String, colour| {
        let node = Node {
            padding: UiRect::axes(px(20), px(8)),
            max_width: percent(92),
            align_items: AlignItems::Center,
            ..column(2.0)
        };
        (card(node, colour), children![text(title, kind, colour), text(hint, Type::Small, theme::DIM)])
    };
    refill(&mut commands, panel.0, |panel| {
        if !faults.is_empty() {
            let node =
                Node { padding: UiRect::all(px(14)), width: px(800), max_width: percent(96), ..column(8.0) };
            panel.spawn(card(node, theme::DANGER)).with_children(|card| {
                card.spawn(text(
                    "The mods were not reloaded. The last good ones are still in play.",
                    Type::Bold,
                    theme::DANGER,
                ));
                problems(card, &faults, FAULTS_SHOWN, theme::TEXT);
            });
        }
        let note = || {
            card(
                Node {
                    padding: UiRect::axes(px(16), px(10)),
                    width: px(700),
                    max_width: percent(92),
                    ..column(4.0)
                },
                theme::GOOD,
            )
        };
        match advice {
            Some(Advice::Lesson(lesson)) => {
                _ = panel.spawn((note(), children![text(lesson, Type::Body, theme::TEXT)]))
            }
            Some(Advice::Hint(hint)) => {
                let foot = text("A hint, shown once. A click or Esc closes it.", Type::Small, theme::DIM);
                panel.spawn((
                    note(),
                    OnClick(Intent::DismissHint),
                    children![text(hint, Type::Body, theme::TEXT), foot],
                ));
            }
            None => {}
        }
        if let Some(alarm) = alarm {
            let hint = "Press Space or click before you move on".to_owned();
            panel.spawn((
                strip(alarm.to_string(), Type::Heading, hint, theme::DANGER),
                OnClick(Intent::Acknowledge),
            ));
        }
        if let Some((title, hint)) = prompt {
            panel.spawn((strip(title, Type::Bold, hint, theme::AMBER), OnClick(Intent::Do(Command::Cancel))));
        }
    });
}
