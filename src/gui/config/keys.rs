//! Which key does what.

use std::fmt;

use bevy::prelude::Resource;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Action;
use crate::content::{Problem, nearest};

pub(super) const FILE: &str = "keys.ron";

const NAMES: &[&str] = &[
    "up",
    "down",
    "left",
    "right",
    "home",
    "end",
    "pageup",
    "pagedown",
    "enter",
    "escape",
    "space",
    "tab",
    "backspace",
    "delete",
    "insert",
    "f1",
    "f2",
    "f3",
    "f4",
    "f5",
    "f6",
    "f7",
    "f8",
    "f9",
    "f10",
    "f11",
    "f12",
    "numpad0",
    "numpad1",
    "numpad2",
    "numpad3",
    "numpad4",
    "numpad5",
    "numpad6",
    "numpad7",
    "numpad8",
    "numpad9",
];

/// One of [`NAMES`]. Serde would try to borrow a bare `&str` from the file.
type Name = &'static str;

/// A key with its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Chord {
    /// A character, however the keyboard's layout makes it.
    Typed(char),
    Control(char),
    Named {
        name: Name,
        control: bool,
        shift: bool,
    },
}

impl Chord {
    pub fn named(name: &str, control: bool, shift: bool) -> Option<Self> {
        let name = NAMES.iter().find(|known| known.eq_ignore_ascii_case(name))?;
        Some(Self::Named { name, control, shift })
    }

    /// Its name, whatever is held with it; empty for a character.
    pub fn name(self) -> &'static str {
        if let Self::Named { name, .. } = self { name } else { "" }
    }
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        fn strip<'a>(text: &'a str, prefix: &str) -> (bool, &'a str) {
            let rest =
                text.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix));
            rest.map_or((false, text), |(_, rest)| (true, rest))
        }
        let (control, rest) = strip(&text, "ctrl+");
        let (shift, key) = strip(rest, "shift+");
        match key.parse::<char>() {
            Ok(_) if shift => Err(format!("for `{text}`, write the character that Shift types")),
            Ok(letter) if control => Ok(Self::Control(letter.to_ascii_lowercase())),
            Ok(letter) => Ok(Self::Typed(letter)),
            Err(_) => Self::named(key, control, shift)
                .ok_or_else(|| format!("there is no key `{text}`{}", nearest(key, NAMES.iter().copied()))),
        }
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Typed(letter) => write!(f, "{letter}"),
            Self::Control(letter) => write!(f, "^{}", letter.to_ascii_uppercase()),
            Self::Named { name, control, shift } => {
                let name = if name == "escape" { "esc" } else { name };
                let held = [(control, "Ctrl+"), (shift, "Shift+")]
                    .map(|(held, prefix)| if held { prefix } else { "" })
                    .concat();
                write!(f, "{held}{}{}", name[..1].to_uppercase(), &name[1..])
            }
        }
    }
}

/// The bindings, in the order that they were written.
#[derive(Resource, Default)]
pub struct Keys(Vec<(Chord, Action)>);

impl Keys {
    pub(super) fn defaults() -> Result<Self, Problem> {
        super::embedded(FILE, include_str!("../../../config/keys.ron"))
    }

    pub(super) fn change(&mut self, changes: Self) {
        self.0.retain(|(chord, _)| changes.action(*chord).is_none());
        self.0.splice(0..0, changes.0);
    }

    pub fn action(&self, chord: Chord) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == chord).map(|(_, action)| *action)
    }

    pub fn chords(&self, action: Action) -> impl Iterator<Item = Chord> {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|(chord, _)| *chord)
    }

    /// The key to show beside an action; empty when it has none.
    pub fn label(&self, action: Action) -> String {
        self.chords(action).next().map(|chord| chord.to_string()).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bindings;

        impl<'de> Visitor<'de> for Bindings {
            type Value = Keys;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("keys and their actions, such as `{\"x\": Explore}`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Keys, A::Error> {
                let mut keys = Keys::default();
                while let Some((chord, action)) = map.next_entry()? {
                    if keys.action(chord).is_some() {
                        return Err(serde::de::Error::custom(format!("the key `{chord}` is bound twice")));
                    }
                    keys.0.push((chord, action));
                }
                Ok(keys)
            }
        }

        deserializer.deserialize_map(Bindings)
    }
}
