//! Pictures, as grids of palette letters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Colour, require};
use crate::content::{Content, Entry};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    /// 16 rows of 16 letters, or 24 of 24. A `.` is clear.
    pub rows: Vec<String>,
    #[serde(default)]
    pub style: SpriteStyle,
    /// Letters to draw in another letter's colour.
    #[serde(default)]
    pub swap: BTreeMap<char, char>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpriteStyle {
    /// Gets an outline and a shadow.
    #[default]
    Solid,
    /// Gives its own light.
    Glowing,
    /// Lies on the floor as it is drawn.
    Flat,
}

impl Sprite {
    /// Row by row; `None` is clear.
    pub fn pixels(&self, content: &Content) -> impl Iterator<Item = Option<Colour>> {
        self.letters().map(|letter| content.colour_of(letter?))
    }

    /// Its letters after swapping.
    fn letters(&self) -> impl Iterator<Item = Option<char>> {
        let letters = self.rows.iter().flat_map(|row| row.chars());
        letters.map(|letter| Some(*self.swap.get(&letter).unwrap_or(&letter)).filter(|&letter| letter != '.'))
    }
}

impl Entry for Sprite {
    fn check(&self, content: &Content) -> Result<(), String> {
        let size = self.rows.len();
        require(size == 16 || size == 24, &format!("a sprite has 16 or 24 rows, not {size}"))?;
        if let Some(row) = self.rows.iter().position(|row| row.chars().count() != size) {
            return Err(format!("row {} is not {size} letters long", row + 1));
        }
        match self.letters().flatten().find(|&letter| content.colour_of(letter).is_none()) {
            Some(letter) => Err(format!("`{letter}` is in no palette")),
            None => Ok(()),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub colours: BTreeMap<char, Colour>,
}

impl Entry for Palette {}

impl Content {
    /// The colour of a sprite's letter. A later palette overrides an earlier one.
    fn colour_of(&self, letter: char) -> Option<Colour> {
        self.tables.palettes.iter().rev().find_map(|palette| palette.colours.get(&letter).copied())
    }
}

/// The colours that a branch's terrain is generated from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// Void, mortar, joint, floor, fleck, wall top and rim.
    pub ramp: [Colour; 7],
    /// Fills the tops of walls, which are otherwise black inside their rims.
    #[serde(default)]
    pub wall_fill: Option<Colour>,
    /// Moss, embers or whatever else dots the floor.
    pub decal: Colour,
    /// The light of the sconces in lit rooms.
    pub torch: Colour,
}

impl Entry for Theme {}
