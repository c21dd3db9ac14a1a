//! From scroll events to whole notches. A touchpad sends many small ones.

use bevy::input::mouse::MouseScrollUnit;

#[derive(Default)]
pub struct Wheel {
    /// The part of a notch that has been turned so far.
    turned: f32,
}

impl Wheel {
    /// The notches that this event completes; upward is positive.
    pub fn turn(&mut self, unit: MouseScrollUnit, amount: f32) -> i32 {
        let notches = match unit {
            MouseScrollUnit::Line => amount,
            MouseScrollUnit::Pixel => amount / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
        };
        let has_reversed = notches * self.turned < 0.0;
        let total = if has_reversed { notches } else { self.turned + notches };
        self.turned = total.fract();
        total as i32
    }
}
