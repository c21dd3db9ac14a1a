//! The display options. None of them changes a rule.

use std::fs;

use bevy::prelude::Resource;
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use crate::content::Problem;
use crate::store::{Home, write_atomically};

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

macro_rules! options {
    ($($name:ident: $type:ty),+) => {
        #[derive(Resource, Clone, Copy, Debug, PartialEq, Deserialize)]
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
                $(self.$name = changes.$name.unwrap_or(self.$name);)+
            }

            fn changes_from(self, defaults: Self) -> Changes {
                Changes { $($name: (self.$name != defaults.$name).then_some(self.$name),)+ }
            }
        }
    };
}

options!(time: bool, zoom: Zoom, interface_scale: InterfaceScale, flashes: bool);

impl Options {
    pub(super) fn defaults() -> Result<Self, Problem> {
        super::embedded(FILE, include_str!("../../../config/options.ron"))
    }

    /// Writes the player's file, unless it holds something that could not be read.
    pub fn save(self, home: &Home) -> Result<(), String> {
        let unsaved =
            |cause: &dyn std::fmt::Display| format!("The option holds for now, but was not saved: {cause}");
        let defaults = super::own::<Changes>(home, FILE)
            .and_then(|_| Self::defaults())
            .map_err(|problem| unsaved(&problem.headline()))?;
        let ron = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let text = ron
            .to_string_pretty(&self.changes_from(defaults), ron::ser::PrettyConfig::default())
            .map_err(|error| unsaved(&error))?;
        let path = home.config_file(FILE).unwrap_or_else(|| home.config.join(FILE));
        let written = fs::create_dir_all(&home.config)
            .and_then(|()| write_atomically(&path, format!("{text}\n").as_bytes()));
        written.map_err(|error| unsaved(&format!("{}: {error}", path.display())))
    }
}
