//! From a sprite's letters to pixels, with the outline and shadow that the data leaves out.

use super::Finish;
use super::canvas::{Canvas, Rgba};
use crate::content::{Content, Sprite, SpriteStyle};

const INK: Rgba = [18, 14, 26, 255];
const SHADOW: Rgba = [6, 4, 12, 120];

/// Paints a sprite's fills over whatever is on the canvas.
pub fn stamp(content: &Content, sprite: &Sprite, canvas: &mut Canvas, alpha: u8) {
    let size = sprite.rows.len() as i32;
    for (index, letter) in (0..).zip(sprite.letters()) {
        if let Some([red, green, blue]) =
            letter.and_then(|letter| content.colour_of(letter)).map(|colour| colour.channels())
        {
            canvas.set(index % size, index / size, [red, green, blue, alpha]);
        }
    }
}

pub fn finished(content: &Content, layers: &[&Sprite], finish: Finish) -> Canvas {
    let size = layers.first().map_or(16, |sprite| sprite.rows.len() as i32);
    let mut fills = Canvas::new(size, size, |_, _| [0; 4]);
    for sprite in layers {
        stamp(content, sprite, &mut fills, 255);
    }
    let is_solid = layers.first().is_some_and(|sprite| sprite.style == SpriteStyle::Solid);
    let is_filled = |x, y| fills.get(x, y)[3] > 0;
    let feet = (0..size).rev().find(|&y| (0..size).any(|x| is_filled(x, y))).unwrap_or(0);
    Canvas::new(size, size, |x, y| {
        let (across, down) = ((2 * x + 1 - size) as f32 / (0.8 * size as f32), (y - feet) as f32 / 1.9);
        match fills.get(x, y) {
            [red, green, blue, 255] if finish == Finish::Grey => {
                let grey = ((30 * u32::from(red) + 59 * u32::from(green) + 11 * u32::from(blue)) / 100) as u8;
                [grey, grey, grey, 255]
            }
            fill if is_filled(x, y) || !is_solid => fill,
            _ if [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| is_filled(x + dx, y + dy)) => INK,
            _ if across * across + down * down <= 1.0 => SHADOW,
            clear => clear,
        }
    })
}
