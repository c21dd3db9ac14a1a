//! The strips over the map: what the game is waiting for, and dangers to acknowledge.

use super::refill;
use crate::gui::mode::{Pointing, Purpose};
use crate::gui::prelude::*;
use crate::gui::scene::Eye;
use crate::gui::theme::Type;
use crate::gui::widgets::{OnClick, card, column, differs, label};

#[derive(Component)]
pub struct Banners;

fn prompt(mode: &Mode, session: &Session, keys: &Keys) -> Option<(String, String)> {
    let view = session.view();
    let question = || view.question.as_ref().map(|question| question.text.to_string()).unwrap_or_default();
    Some(match mode {
        Mode::Aiming(purpose, suggested) => {
            let title = match purpose {
                Purpose::Answer => question(),
                Purpose::Fight => "Attack which way?".to_owned(),
                Purpose::Open => "Open which door?".to_owned(),
                Purpose::Close => "Close which door?".to_owned(),
                Purpose::Kick => "Kick which way?".to_owned(),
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
            };
            (title, "Move the cursor, then Enter   ·   Tab jumps to monsters, < and > to stairs   ·   Esc cancels".to_owned())
        }
        Mode::Typing(line) => {
            (format!("# {line}▌"), "Type a command, such as: enhance, kick n, quit".to_owned())
        }
        Mode::Map if session.count > 0 => (
            format!("{} times", session.count),
            "Now a step, a search or a wait   ·   Esc cancels".to_owned(),
        ),
        Mode::Map | Mode::Menu(_) | Mode::Creation(_) => return None,
    })
}

pub fn draw(
    mut commands: Commands,
    mode: Res<Mode>,
    keys: Res<Keys>,
    session: Res<Session>,
    (eye, layout): (Res<Eye>, Res<Layout>),
    mut panel: Single<(Entity, &mut Node), With<Banners>>,
    mut drawn: Local<Option<(Option<&'static str>, Option<(String, String)>)>>,
) {
    let prompt = prompt(&mode, &session, &keys);
    if !differs(&mut drawn, (session.alarm, prompt.clone())) {
        return;
    }
    let strip = |title: String, kind, hint: String, colour| {
        let node =
            Node { padding: UiRect::axes(px(20), px(8)), align_items: AlignItems::Center, ..column(2.0) };
        (card(node, colour), children![label(title, kind, colour), label(hint, Type::Small, theme::DIM)])
    };
    // They keep to the end of the map that the hero is not at.
    let hero_is_high = eye.pixel_of(&layout, session.view().hero.pos).y < layout.map.y * 0.4;
    (panel.1.top, panel.1.bottom) = if hero_is_high { (Val::Auto, px(14)) } else { (px(14), Val::Auto) };
    refill(&mut commands, panel.0, |panel| {
        if let Some(alarm) = session.alarm {
            let hint = "Press Space or click before you move on".to_owned();
            panel.spawn((
                strip(alarm.to_owned(), Type::Heading, hint, theme::DANGER),
                OnClick(Intent::Acknowledge),
            ));
        }
        if let Some((title, hint)) = prompt {
            panel.spawn((strip(title, Type::Bold, hint, theme::AMBER), OnClick(Intent::Do(Command::Cancel))));
        }
    });
}
