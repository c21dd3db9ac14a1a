//! The colours of the interface that an exported picture shares with the window.

use gehennom_view::Tone;

pub type Ink = [u8; 3];

pub const VOID: Ink = [8, 7, 14];
pub const PANEL: Ink = [14, 16, 28];
pub const LINE: Ink = [46, 51, 78];
pub const TEXT: Ink = [240, 231, 212];
pub const DIM: Ink = [148, 154, 178];
pub const AMBER: Ink = [244, 186, 76];
pub const DANGER: Ink = [255, 110, 96];
pub const GOOD: Ink = [148, 214, 124];
pub const MAGIC: Ink = [204, 150, 246];
pub const HEALTH: Ink = [176, 44, 56];
/// The mysterious force.
pub const VIOLET: Ink = [168, 82, 255];

pub fn of_tone(tone: Tone) -> Ink {
    match tone {
        Tone::Plain => TEXT,
        Tone::Good => GOOD,
        Tone::Warning => AMBER,
        Tone::Danger => DANGER,
        Tone::Magic => MAGIC,
    }
}

/// Red, green and blue from 0 to 1.
pub fn shares(ink: Ink) -> glam::Vec3 {
    glam::Vec3::from(ink.map(f32::from)) / 255.0
}
