//! The message log: the latest order's messages are brightest, and repeats are counted.

use super::refill;
use crate::log::LogLine;
use crate::prelude::*;
use crate::theme::Type;
use crate::widgets::{differs, text};

const ORDERS_SHOWN: usize = 5;
const MESSAGES_SHOWN: usize = 24;

#[derive(Component)]
pub struct LogPanel;

/// Each order's messages run on as one paragraph, so that a busy turn still fits.
pub fn draw(
    mut commands: Commands,
    stage: Res<Stage>,
    panel: Single<Entity, With<LogPanel>>,
    mut drawn: Local<Option<(Vec<LogLine>, bool)>>,
) {
    let lines: Vec<_> = stage.log.latest(MESSAGES_SHOWN).cloned().collect();
    let is_fresh = lines.last().is_some_and(|line| line.order == stage.log.order);
    if !differs(&mut drawn, (lines.clone(), is_fresh)) {
        return;
    }
    let paragraphs: Vec<_> = lines.chunk_by(|a, b| a.order == b.order).collect();
    refill(&mut commands, *panel, |panel| {
        for (age, paragraph) in paragraphs.iter().rev().take(ORDERS_SHOWN).enumerate().rev() {
            let brightness = if age == 0 && is_fresh { 1.0 } else { 0.6 - 0.06 * age as f32 };
            panel
                .spawn((text("", Type::Body, theme::TEXT), Node { flex_shrink: 0.0, ..default() }))
                .with_children(|spans| {
                    for line in *paragraph {
                        let colour = theme::PANEL.mix(&theme::of_tone(line.tone), brightness);
                        spans.spawn((
                            TextSpan(format!("{}  ", line.counted())),
                            Type::Body.font(),
                            TextColor(colour),
                        ));
                    }
                });
        }
    });
}
