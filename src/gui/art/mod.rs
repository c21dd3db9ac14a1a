//! Textures, made on demand from the content's palette-letter grids.

mod canvas;
mod shapes;
mod sprites;
mod terrain;

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;

pub use canvas::Canvas;
pub use shapes::Shape;
pub use terrain::{Ground, TileKey, hash, paint_tile};

use super::prelude::*;
use crate::content::{Content, Sprite as Drawing, SpriteStyle, Text};

pub(super) fn plugin(app: &mut App) {
    let content = app.world().resource::<Library>().content.clone();
    app.insert_resource(Gallery { content, pictures: HashMap::new(), shapes: HashMap::new() });
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    Colour,
    /// As something is remembered.
    Grey,
}

#[derive(Clone)]
pub struct Picture {
    pub image: Handle<Image>,
    /// Its side, in pixels of art.
    pub size: f32,
    pub glows: bool,
}

#[derive(Resource)]
pub struct Gallery {
    content: Arc<Content>,
    pictures: HashMap<(Vec<Text>, Finish), Picture>,
    shapes: HashMap<Shape, Handle<Image>>,
}

#[derive(SystemParam)]
pub struct Pictures<'w> {
    gallery: ResMut<'w, Gallery>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl Pictures<'_> {
    pub fn content(&self) -> &Arc<Content> {
        &self.gallery.content
    }

    /// Draws from this content from now on.
    pub fn use_content(&mut self, content: &Arc<Content>) {
        if !Arc::ptr_eq(content, &self.gallery.content) {
            self.gallery.content = content.clone();
            self.gallery.pictures.clear();
        }
    }

    /// Sprites stacked bottom first, and outlined as one.
    pub fn stacked(&mut self, layers: &[Text], finish: Finish) -> Picture {
        let Gallery { content, pictures, .. } = &mut *self.gallery;
        let picture = pictures.entry((layers.to_vec(), finish)).or_insert_with(|| {
            let drawings: Vec<&Drawing> =
                layers.iter().filter_map(|id| Some(&content[content.find::<Drawing>(id).ok()?])).collect();
            let canvas = sprites::finished(content, &drawings, finish);
            let glows = drawings.first().is_some_and(|drawing| drawing.style == SpriteStyle::Glowing);
            Picture { size: canvas.width() as f32, glows, image: self.images.add(canvas.into_image()) }
        });
        picture.clone()
    }

    pub fn image(&mut self, id: &str) -> Handle<Image> {
        self.stacked(&[id.into()], Finish::Colour).image
    }

    pub fn of_look(&mut self, view: &View, look: crate::view::LookId, finish: Finish) -> Picture {
        self.stacked(view.look(look).map_or(&[], |look| std::slice::from_ref(&look.sprite)), finish)
    }

    pub fn shape(&mut self, shape: Shape) -> Handle<Image> {
        self.gallery.shapes.entry(shape).or_insert_with(|| self.images.add(shape.image())).clone()
    }
}
