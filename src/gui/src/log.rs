//! The messages as the window shows them: repeats counted, and grouped by the order that caused them.

use std::collections::VecDeque;

use gehennom_content::Text;

use super::prelude::*;

const LINES_KEPT: usize = 300;
/// A stranger's replay could hold a message too long to lay out.
const LONGEST_LINE: usize = 600;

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

#[derive(Clone, Default)]
pub struct Log {
    pub lines: VecDeque<LogLine>,
    /// Counts the orders given.
    pub order: u64,
}

impl Log {
    /// The view's history, a turn to an order, and then the last command's own messages.
    pub fn of(view: &View) -> Self {
        let is_repeated = view.history.iter().rev().take(view.messages.len()).eq(view.messages.iter().rev());
        let older = view.history.len() - if is_repeated { view.messages.len() } else { 0 };
        let (mut log, mut turn) = (Self::default(), None);
        for message in view.history.iter().take(older) {
            log.order += u64::from(turn.replace(message.turn) != Some(message.turn));
            log.note(message.tone, message.text.clone());
        }
        log.order += 1;
        view.messages.iter().for_each(|message| log.note(message.tone, message.text.clone()));
        log
    }

    pub fn note(&mut self, tone: Tone, text: Text) {
        let text = text.char_indices().nth(LONGEST_LINE).map_or(text.clone(), |(end, _)| text[..end].into());
        match self.lines.back_mut().filter(|last| last.text == text) {
            Some(last) => (last.times, last.order) = (last.times + 1, self.order),
            None => self.lines.push_back(LogLine { text, tone, times: 1, order: self.order }),
        }
        if self.lines.len() > LINES_KEPT {
            self.lines.pop_front();
        }
    }

    /// The last so many lines.
    pub fn latest(&self, count: usize) -> impl Iterator<Item = &LogLine> {
        self.lines.iter().skip(self.lines.len().saturating_sub(count))
    }
}
