//! The interface's one set of colours, fonts and sizes.

use bevy::asset::uuid_handle;

use super::prelude::*;
use crate::content::Colour;

pub const VOID: Color = Color::srgb_u8(8, 7, 14);
pub const PANEL: Color = Color::srgb_u8(14, 16, 28);
pub const RAISED: Color = Color::srgb_u8(26, 29, 48);
pub const CHOSEN: Color = Color::srgb_u8(52, 46, 48);
pub const LINE: Color = Color::srgb_u8(46, 51, 78);
pub const TEXT: Color = Color::srgb_u8(240, 231, 212);
pub const DIM: Color = Color::srgb_u8(148, 154, 178);
pub const AMBER: Color = Color::srgb_u8(244, 186, 76);
pub const DANGER: Color = Color::srgb_u8(255, 110, 96);
pub const GOOD: Color = Color::srgb_u8(148, 214, 124);
pub const MAGIC: Color = Color::srgb_u8(204, 150, 246);
pub const HEALTH: Color = Color::srgb_u8(176, 44, 56);
pub const ENERGY: Color = Color::srgb_u8(47, 95, 192);
pub const EXPERIENCE: Color = Color::srgb_u8(140, 100, 34);

pub const PADDING: f32 = 12.0;
pub const GAP: f32 = 6.0;

const REGULAR: Handle<Font> = uuid_handle!("5b0f7d0e-64a1-4b56-9d0c-0c3f6f1a7a01");
const BOLD: Handle<Font> = uuid_handle!("5b0f7d0e-64a1-4b56-9d0c-0c3f6f1a7a02");
const DISPLAY: Handle<Font> = uuid_handle!("5b0f7d0e-64a1-4b56-9d0c-0c3f6f1a7a03");

pub(super) fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in
        [(REGULAR, dejavu::sans::regular()), (BOLD, dejavu::sans::bold()), (DISPLAY, dejavu::serif::bold())]
    {
        // Only an id with a stale generation is refused, and these have none.
        _ = fonts.insert(&handle, Font::from_bytes(bytes.to_vec()));
    }
}

/// The type scale.
#[derive(Clone, Copy)]
pub enum Type {
    Tiny,
    Small,
    SmallBold,
    Body,
    Bold,
    Heading,
    Title,
}

impl Type {
    pub fn font(self) -> TextFont {
        let (font, size) = match self {
            Self::Tiny => (BOLD, 9.0),
            Self::Small => (REGULAR, 12.0),
            Self::SmallBold => (BOLD, 12.0),
            Self::Body => (REGULAR, 15.0),
            Self::Bold => (BOLD, 15.0),
            Self::Heading => (DISPLAY, 22.0),
            Self::Title => (DISPLAY, 76.0),
        };
        TextFont { font: font.into(), font_size: FontSize::Px(size), ..default() }
    }
}

pub fn of_tone(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => GOOD,
        Tone::Warning => AMBER,
        Tone::Danger => DANGER,
        Tone::Magic => MAGIC,
    }
}

/// A colour from the content, as red, green and blue from 0 to 1.
pub fn shares(colour: Colour) -> Vec3 {
    Vec3::from(colour.channels().map(f32::from)) / 255.0
}

pub fn of_shares(shares: Vec3) -> Color {
    Color::srgb(shares.x, shares.y, shares.z)
}
