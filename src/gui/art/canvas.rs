//! Pixels on their way to a texture.

use bevy::asset::RenderAssetUsages;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::gui::prelude::*;

pub type Rgba = [u8; 4];

#[derive(Clone)]
pub struct Canvas {
    width: i32,
    pixels: Vec<Rgba>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, mut paint: impl FnMut(i32, i32) -> Rgba) -> Self {
        Self { width, pixels: (0..width * height).map(|index| paint(index % width, index / width)).collect() }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.pixels.len() as i32 / self.width).contains(&y);
        inside.then_some((y * self.width + x) as usize)
    }

    /// Clear, off the canvas.
    pub fn get(&self, x: i32, y: i32) -> Rgba {
        self.index(x, y).map_or([0; 4], |index| self.pixels[index])
    }

    pub fn set(&mut self, x: i32, y: i32, colour: Rgba) {
        if let Some(index) = self.index(x, y) {
            self.pixels[index] = colour;
        }
    }

    pub fn into_image(self) -> Image {
        self.into_image_of(TextureFormat::Rgba8UnormSrgb)
    }

    pub fn into_image_of(self, format: TextureFormat) -> Image {
        let size = Extent3d {
            width: self.width as u32,
            height: self.pixels.len() as u32 / self.width as u32,
            depth_or_array_layers: 1,
        };
        Image::new(
            size,
            TextureDimension::D2,
            self.pixels.into_flattened(),
            format,
            RenderAssetUsages::default(),
        )
    }
}
