//! What a moment's cues look like in a GIF, at some phase of it from 0 to 1.

use gehennom_art::{Artbook, Finish, Flare, Shape, ink, shares};
use gehennom_view::{Cue, LookId, Pos, View};
use glam::{Vec3, Vec4};

use super::still::{Painter, Still};

const MOST_CUES: usize = 24;
/// The widest ring worth drawing, in squares.
const WIDEST_RING: f32 = 14.0;

pub fn paint(painter: &mut Painter, view: &View, art: &Artbook, phase: f32) -> Still {
    let cues = &Cue::on_this_level(&view.cues, MOST_CUES);
    let (hero, violet) = (view.hero.pos, ink::shares(ink::VIOLET));
    let (eased, strength) = (1.0 - (1.0 - phase).powi(3), ((1.0 - phase) / 0.7).min(1.0));
    let flares: Vec<_> = (cues.iter())
        .filter_map(|cue| match **cue {
            Cue::Blast { at, colour } => Some(Flare { at, colour: shares(colour), reach: 7.0, strength }),
            Cue::Force { .. } => Some(Flare { at: hero, colour: violet * 0.6, reach: 5.0, strength }),
            _ => None,
        })
        .collect();
    // A blast is seen before the blindness that it brings.
    let darkness = f32::from(view.hero.blind) * if flares.is_empty() { 1.0 } else { phase.powi(3) };
    let mut still = painter.paint(view, art, &flares, darkness);
    for light in view.lights.iter().filter(|light| light.radius == 1) {
        still.shape(Shape::Glow, light.pos, 3.0, 0.0, shares(light.colour).extend(0.3));
    }
    let ghost = |still: &mut Still, look: LookId, at: Pos, tint: Vec4| {
        let sprite = view.look(look).map_or(&[][..], |look| std::slice::from_ref(&look.sprite));
        still.figure(art, sprite, at, Finish::Colour, tint, false);
    };
    let between = |from: f32, to: f32| from + (to - from) * eased;
    for &cue in cues {
        match *cue {
            Cue::Blast { at, colour } => {
                let (colour, pale) = (shares(colour), shares(colour).lerp(Vec3::ONE, 0.7));
                still.shape(Shape::Glow, at, between(5.0, 13.0), 0.0, colour.extend(0.8 * strength));
                still.shape(Shape::Burst, at, between(4.0, 15.0), 0.35 * phase, pale.extend(strength));
                still.shape(Shape::Glow, at, between(5.0, 2.5), 0.0, Vec3::ONE.extend(strength));
            }
            Cue::Noise { at, reach_squared } if !flares.is_empty() => {
                let squares = between(1.0, 2.0 * (reach_squared.max(1) as f32).sqrt().min(WIDEST_RING));
                still.shape(Shape::Ring, at, squares, 0.0, ink::shares(ink::TEXT).extend(0.5 * strength));
            }
            Cue::Force { .. } => {
                for (squares, spin, colour) in [(11.0, 7.0, violet), (6.0, 11.0, ink::shares(ink::MAGIC))] {
                    let squares = between(squares, 0.45 * squares);
                    still.shape(Shape::Swirl, hero, squares, spin * phase, colour.extend(0.85 * strength));
                }
            }
            Cue::Woke { at, look } if view.monsters.is_empty() => {
                ghost(&mut still, look, at, Vec3::ONE.extend(strength))
            }
            Cue::Died { at, look } => {
                ghost(&mut still, look, at, ink::shares(ink::DANGER).extend(0.6 * strength))
            }
            Cue::Missile { to, look, .. } => ghost(&mut still, look, to, Vec3::ONE.extend(strength)),
            Cue::Hurt { at, damage } => {
                let colour = ink::shares(if damage.is_some() { ink::DANGER } else { ink::TEXT });
                still.shape(Shape::Burst, at, 1.8, 0.3, colour.extend(strength));
            }
            Cue::Ray { ref squares, colour } => {
                for &pos in squares.iter().take(MOST_CUES) {
                    still.shape(Shape::Glow, pos, 2.5, 0.0, shares(colour).extend(strength));
                }
            }
            Cue::Heard { at } => {
                still.shape(Shape::Ring, at, 1.2, 0.0, ink::shares(ink::TEXT).extend(strength))
            }
            Cue::Shimmer { at } => {
                still.shape(Shape::Burst, at, 2.5, 0.0, ink::shares(ink::MAGIC).extend(strength))
            }
            _ => {}
        }
    }
    still
}
