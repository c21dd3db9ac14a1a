//! The options. None of them changes a rule.

use bevy::prelude::Resource;
use gehennom_content::{ItemClass, Problem};
use gehennom_store::Home;
use gehennom_view::{Command, Tone};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

pub(super) const FILE: &str = "options.ron";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Zoom {
    Auto,
    Times(u8),
}

impl Zoom {
    pub const MOST: u8 = 8;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum InterfaceScale {
    Auto,
    Percent(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapStyle {
    Tiles,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Colours {
    Standard,
    ColourBlind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Animation {
    Slow,
    Normal,
    Fast,
    Off,
}

/// Words of an item's name that overrule its class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PickupException {
    Take(String),
    Leave(String),
}

/// What becomes of a message.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Treatment {
    Stop,
    Hide,
    Colour(Tone),
}

macro_rules! options {
    ($($name:ident: $type:ty),+) => {
        #[derive(Resource, Clone, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Options {
            $(pub $name: $type,)+
        }

        /// The player's file, which holds only what differs from the defaults.
        #[derive(Default, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Changes {
            $(#[serde(skip_serializing_if = "Option::is_none")] $name: Option<$type>,)+
        }

        impl Options {
            pub(super) fn change(&mut self, changes: Changes) {
                $(if let Some(value) = changes.$name { self.$name = value; })+
            }

            fn changes_from(&self, defaults: Self) -> Changes {
                Changes { $($name: (self.$name != defaults.$name).then(|| Clone::clone(&self.$name)),)+ }
            }
        }
    };
}

options!(time: bool, zoom: Zoom, interface_scale: InterfaceScale, full_screen: bool, map: MapStyle, colours: Colours, animation: Animation, flashes: bool,
    idle_motion: bool, volume: u8, hints: bool, vi_keys: bool, number_pad: bool, autopickup: Vec<ItemClass>, pickup_thrown: bool,
    pickup_exceptions: Vec<PickupException>, messages: Vec<(String, Treatment)>);

impl Options {
    pub(super) fn defaults(config: super::DefaultConfig) -> Result<Self, Problem> {
        super::parse_default(FILE, config.options)
    }

    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Box<Self> {
        let mut changed = Box::new(self.clone());
        change(&mut changed);
        changed
    }

    /// What the player's rules do with this message.
    pub fn treatments(&self, message: &str) -> impl Iterator<Item = Treatment> {
        let message = message.to_lowercase();
        let fitting = self
            .messages
            .iter()
            .filter(move |(words, _)| !words.trim().is_empty() && message.contains(&words.to_lowercase()));
        fitting.map(|&(_, treatment)| treatment)
    }

    /// The command that tells a game what to pick up.
    pub fn wants(&self) -> Command {
        let symbols =
            self.autopickup.iter().map(|class| class.symbol()).chain(self.pickup_thrown.then_some('t'));
        let exceptions = self.pickup_exceptions.iter().filter_map(|exception| {
            let (sign, words) = match exception {
                PickupException::Take(words) => ('+', words),
                PickupException::Leave(words) => ('-', words),
            };
            let words = words.replace(|letter: char| letter == ',' || letter.is_control(), " ");
            (!words.trim().is_empty()).then(|| format!(", {sign}{}", words.trim()))
        });
        Command::Autopickup(String::from_iter(symbols) + &String::from_iter(exceptions))
    }

    /// Writes the player's file, unless it holds something that could not be read.
    pub fn save(&self, defaults: super::DefaultConfig, home: &Home) -> Result<(), String> {
        let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let changes = self.changes_from(Self::defaults(defaults).map_err(|problem| problem.headline())?);
        let text = ron
            .to_string_pretty(&changes, ron::ser::PrettyConfig::default())
            .map_err(|error| error.to_string())?;
        super::write_own::<Changes>(home, FILE, &text)
    }
}
