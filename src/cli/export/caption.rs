//! The strip under a GIF's map: the messages, and who, where and how hurt the hero is.

use gehennom_art::ink::{self, Ink};

use super::Shot;
use crate::cli::lettering::{Face, Strip, length};

pub const HEIGHT: usize = 56;
const PADDING: f32 = 10.0;

pub struct Lettering {
    regular: Face,
    bold: Face,
}

impl Lettering {
    pub fn new() -> std::io::Result<Self> {
        let font = |bytes| Face::new(bytes, 17.0);
        Ok(Self { regular: font(dejavu::sans::regular())?, bold: font(dejavu::sans::bold())? })
    }

    /// `pixels` are the strip's own, `width` to a row.
    pub fn draw(&self, shot: &Shot, pixels: &mut [Ink], width: usize) {
        pixels.fill(ink::PANEL);
        pixels[..width].fill(ink::LINE);
        let (mut strip, view, hero) = (Strip { pixels, width }, shot.replay.view(), &shot.replay.view().hero);
        let (said, right) = (shot.said(), width as f32 - PADDING);

        // When they do not all fit, the last ones are shown.
        let (mut room, mut x) = (right - PADDING, PADDING);
        let fitting = said.iter().rev().take_while(|(text, _)| {
            room -= length(&self.regular, text) + 8.0;
            room > -8.0
        });
        for (text, ink) in &said[said.len().saturating_sub(fitting.count().max(1))..] {
            x = strip.write(&self.regular, text, x, 21.0, *ink) + 8.0;
        }

        let filled = (140.0 * hero.hp as f32 / hero.max_hp.max(1) as f32) as usize;
        for row in strip.pixels.chunks_mut(width).skip(32).take(18) {
            for (along, pixel) in row[PADDING as usize..][..140].iter_mut().enumerate() {
                *pixel = if along < filled { ink::HEALTH } else { ink::LINE };
            }
        }
        strip.write(&self.bold, &format!("HP {} / {}", hero.hp, hero.max_hp), PADDING + 6.0, 46.0, ink::TEXT);
        x = strip.write(&self.bold, &view.place.name, PADDING + 152.0, 46.0, ink::TEXT) + 14.0;
        let amulet = hero.has_amulet.then_some(("Amulet", ink::MAGIC));
        for (label, ink) in amulet
            .into_iter()
            .chain(hero.conditions.iter().map(|shown| (&*shown.label, ink::of_tone(shown.tone))))
        {
            x = strip.write(&self.regular, label, x, 46.0, ink) + 12.0;
        }
        let (counter, who) = (format!("T:{}", view.turn), format!("{} the {}", hero.name, hero.role));
        let counter_at = right - length(&self.bold, &counter);
        strip.write(&self.bold, &counter, counter_at, 46.0, ink::TEXT);
        let who_at = right - 84.0 - length(&self.regular, &who);
        if who_at > x && counter_at > right - 80.0 {
            strip.write(&self.regular, &who, who_at, 46.0, ink::DIM);
        }
    }
}
