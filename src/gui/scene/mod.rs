//! The map: tiles, light, figures, markers and effects.

mod camera;
mod effects;
mod figures;
mod lighting;
mod markers;
mod particles;
mod tilemap;
mod title;

pub use camera::Eye;
pub use effects::Flourish;
pub use particles::Hurry;

use super::layout::SQUARE;
use super::prelude::*;
use crate::view::Cue;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>().add_systems(Update, set_stage.in_set(Frame::Stage));
    app.add_plugins((
        camera::plugin,
        effects::plugin,
        figures::plugin,
        lighting::plugin,
        markers::plugin,
        particles::plugin,
        tilemap::plugin,
    ));
}

/// What is being shown. Drawing reads this, and does not care where it came from.
#[derive(Resource, Default)]
pub struct Stage {
    pub view: View,
    /// What has happened since the stage last changed.
    pub cues: Vec<Cue>,
}

impl Stage {
    /// The hero is somewhere else entirely, so nothing should glide there.
    fn is_new_scene(&self) -> bool {
        self.cues.contains(&Cue::Arrived)
    }
}

fn set_stage(
    session: Option<ResMut<Session>>,
    library: Res<Library>,
    mut stage: ResMut<Stage>,
    mut pictures: Pictures,
    mut on_title: Local<bool>,
    mut redraw: ResMut<Redraw>,
) {
    match session {
        Some(mut session) if session.is_changed() => {
            let session = session.bypass_change_detection();
            pictures.use_content(session.game().content());
            *stage = Stage { view: session.view().clone(), cues: std::mem::take(&mut session.cues) };
            *on_title = false;
        }
        None if !*on_title => {
            pictures.use_content(&library.content);
            *stage = Stage { view: title::scene().unwrap_or_default(), cues: vec![Cue::Arrived] };
            *on_title = true;
        }
        _ => return,
    }
    redraw.soon();
}

/// Depths, from the floor up.
mod layer {
    pub const ITEM: f32 = 1.0;
    pub const MARKER: f32 = 2.0;
    pub const CREATURE: f32 = 3.0;
    pub const EFFECT: f32 = 5.0;
}

/// The middle of a square, in pixels of art. Up is positive.
fn centre(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32, -pos.y as f32) * SQUARE
}

fn square_at(point: Vec2) -> Pos {
    Pos::new((point.x / SQUARE).round() as i32, (-point.y / SQUARE).round() as i32)
}
