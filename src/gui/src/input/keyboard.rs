//! From a key event to a chord, by the character that the player's layout makes.

use bevy::input::keyboard::{Key, KeyboardInput};

use crate::config::Chord;
use crate::prelude::*;

/// The modifiers that are down.
#[derive(Default)]
pub struct Keyboard {
    control: bool,
    shift: bool,
    /// Either key beside the space bar.
    alt: bool,
    /// One of them that the layout has as Alt, and not as AltGr.
    meta: bool,
    /// Cmd, Super or the Windows key, whose chords are the desktop's.
    command: bool,
}

impl Keyboard {
    pub fn read(&mut self, event: &KeyboardInput) -> Option<Chord> {
        let down = event.state.is_pressed();
        match event.key_code {
            KeyCode::ControlLeft | KeyCode::ControlRight => self.control = down,
            KeyCode::ShiftLeft | KeyCode::ShiftRight => self.shift = down,
            KeyCode::AltLeft | KeyCode::AltRight => {
                (self.alt, self.meta) = (down, down && event.logical_key == Key::Alt)
            }
            _ if event.logical_key == Key::Control => self.control = down,
            _ if event.logical_key == Key::Super => self.command = down,
            _ if down && !self.command => return self.chord(event),
            _ => {}
        }
        None
    }

    /// A letter is a capital only by Shift, so that Caps Lock does not turn a step into a run.
    pub fn without_caps_lock(&self, chord: Chord) -> Chord {
        match chord {
            Chord::Typed(letter) if self.shift => Chord::Typed(letter.to_ascii_uppercase()),
            Chord::Typed(letter) => Chord::Typed(letter.to_ascii_lowercase()),
            chord => chord,
        }
    }

    fn chord(&self, event: &KeyboardInput) -> Option<Chord> {
        // No named key goes with Alt, and it must not then act as the bare key.
        let named = |name: &str| Chord::named(name, self.control, self.shift).filter(|_| !self.meta);
        // The number pad is known by place, so that Num Lock makes no difference.
        let place = format!("{:?}", event.key_code);
        if place.starts_with("Numpad") && place.ends_with(|last: char| last.is_ascii_digit()) {
            return named(&place);
        }
        match &event.logical_key {
            // Windows reports AltGr as Control and Alt together.
            Key::Character(text) if self.control && !self.alt => {
                text.chars().next().map(|letter| Chord::Control(letter.to_ascii_lowercase()))
            }
            Key::Character(text)
                if let Some(letter) = text.chars().next().filter(char::is_ascii_alphabetic)
                    && self.meta
                    && !self.control =>
            {
                Some(Chord::Alt(letter.to_ascii_lowercase()))
            }
            Key::Character(text) => event.text.as_ref().unwrap_or(text).chars().next().map(Chord::Typed),
            // A dead key and then Space types the accent itself.
            Key::Space
                if let Some(accent) = event.text.as_ref().and_then(|text| text.trim().chars().next()) =>
            {
                Some(Chord::Typed(accent))
            }
            key => named(format!("{key:?}").trim_start_matches("Arrow")),
        }
    }
}
