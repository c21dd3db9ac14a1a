//! Coloured light: one smooth map over the whole level, which the terrain's material samples.

use bevy::asset::uuid_handle;
use bevy::image::ImageSampler;
use bevy::render::render_resource::{AsBindGroup, TextureFormat};
use bevy::shader::ShaderRef;
use bevy_ecs_tilemap::prelude::MaterialTilemap;

use crate::content::Theme;
use crate::gui::art::{Canvas, hash};
use crate::gui::prelude::*;
use crate::view::{Grid, Knowledge, Terrain};

const SHADER: Handle<Shader> = uuid_handle!("5b0f7d0e-64a1-4b56-9d0c-0c3f6f1a7a10");
const TEXELS_PER_SQUARE: i32 = 4;
const AMBIENT: Vec3 = Vec3::new(0.62, 0.66, 0.82);
/// The share of the ambient light that an unlit square gets.
const GLOOM: f32 = 0.78;
const BRIGHTEST: f32 = 1.75;
const SECONDS_TO_GO_BLIND: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("terrain.wgsl"), "terrain.wgsl");
    _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    app.init_resource::<Lighting>().add_systems(PreStartup, make_material);
    app.add_systems(Update, (relight, set_mood).in_set(Frame::Animate).after(super::particles::age));
}

#[derive(Asset, AsBindGroup, TypePath, Clone, Default)]
pub struct LitTerrain {
    #[uniform(0)]
    mood: Vec4,
    #[texture(1)]
    #[sampler(2)]
    light_map: Handle<Image>,
}

impl MaterialTilemap for LitTerrain {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

#[derive(Resource)]
pub struct TerrainMaterial {
    pub handle: Handle<LitTerrain>,
    light_map: Handle<Image>,
}

/// A passing light, such as a blast's. It shows the ground even to a hero whom it has blinded.
#[derive(Component, Clone, Copy)]
pub struct Flare {
    pub at: Pos,
    pub colour: Vec3,
    pub reach: f32,
    /// From 1 down to 0 as it dies.
    pub strength: f32,
}

#[derive(Resource, Default)]
pub struct Lighting {
    squares: Grid<Vec3>,
    /// The walls that bear a torch.
    pub sconces: Vec<Pos>,
}

impl Lighting {
    /// What a sprite on this square is multiplied by.
    pub fn tint(&self, pos: Pos) -> Color {
        theme::of_shares(0.78 + 0.22 * self.squares.get(pos).copied().unwrap_or(AMBIENT))
    }
}

fn light_image(canvas: Canvas) -> Image {
    Image { sampler: ImageSampler::linear(), ..canvas.into_image_of(TextureFormat::Rgba8Unorm) }
}

fn make_material(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<LitTerrain>>,
) {
    let light_map = images.add(light_image(Canvas::new(
        Pos::WIDTH * TEXELS_PER_SQUARE,
        Pos::HEIGHT * TEXELS_PER_SQUARE,
        |_, _| [0; 4],
    )));
    let handle = materials.add(LitTerrain { mood: Vec4::ZERO, light_map: light_map.clone() });
    commands.insert_resource(TerrainMaterial { handle, light_map });
}

pub(super) fn relight(
    stage: Res<Stage>,
    material: Res<TerrainMaterial>,
    flares: Query<&Flare>,
    mut lighting: ResMut<Lighting>,
    mut pictures: Pictures,
    mut was_flaring: Local<bool>,
) {
    if !std::mem::replace(&mut *was_flaring, !flares.is_empty()) && flares.is_empty() && !stage.is_changed() {
        return;
    }
    let (view, content) = (&stage.view, pictures.content());
    let torchlight =
        content.find::<Theme>(&view.place.theme).map_or(Vec3::ONE, |id| theme::shares(content[id].torch));
    lighting.sconces = Pos::all().filter(|&pos| bears_torch(view, pos)).collect();

    let mut map = LightMap::ambient(view);
    for &pos in lighting.sconces.iter().filter(|&&pos| view.map[pos].knowledge == Knowledge::Seen) {
        map.add(view, pos, 4.0, (torchlight * 0.85).extend(0.0));
    }
    for light in &view.lights {
        let strength = if light.radius > 1 { 1.0 } else { 1.45 };
        map.add(
            view,
            light.pos,
            2.2 + 0.7 * f32::from(light.radius.min(9)),
            (theme::shares(light.colour) * strength).extend(0.0),
        );
    }
    if !view.hero.blind {
        map.add(view, view.hero.pos, 2.5, Vec4::new(0.3, 0.26, 0.18, 0.0));
    }
    for flare in &flares {
        map.add(view, flare.at, flare.reach, (flare.colour * 3.0).extend(2.0) * flare.strength);
    }

    for pos in Pos::all() {
        lighting.squares[pos] = capped(
            map.texels[LightMap::index(pos.x * TEXELS_PER_SQUARE + 2, pos.y * TEXELS_PER_SQUARE + 2)]
                .truncate(),
        );
    }
    let canvas = Canvas::new(Pos::WIDTH * TEXELS_PER_SQUARE, Pos::HEIGHT * TEXELS_PER_SQUARE, |x, y| {
        let texel = map.texels[LightMap::index(x, y)];
        ((capped(texel.truncate()) / 2.0).extend(texel.w) * 255.0).to_array().map(|channel| channel as u8)
    });
    if let Some(mut image) = pictures.images.get_mut(&material.light_map) {
        *image = light_image(canvas);
    }
}

fn bears_torch(view: &View, pos: Pos) -> bool {
    let is_due = (pos.x as u32).wrapping_add(hash([pos.y, view.place.depth, 0]) % 6).is_multiple_of(6);
    let faces_lit_floor =
        view.map.get(pos + Dir::S).is_some_and(|below| below.lit && below.terrain == Terrain::Floor);
    is_due && view.map[pos].terrain == Terrain::Wall && faces_lit_floor
}

/// Eases the brightest channel toward its limit, keeping the hue.
fn capped(light: Vec3) -> Vec3 {
    let (brightest, headroom) = (light.max_element(), BRIGHTEST - 1.0);
    if brightest <= 1.0 {
        light
    } else {
        light * (1.0 + headroom * ((brightest - 1.0) / headroom).tanh()) / brightest
    }
}

/// Light in the first three channels, and how much is perceived in the fourth.
struct LightMap {
    texels: Vec<Vec4>,
}

impl LightMap {
    fn index(x: i32, y: i32) -> usize {
        (y * Pos::WIDTH * TEXELS_PER_SQUARE + x) as usize
    }

    /// Each texel of a square, with its place counted in squares.
    fn texels_of(pos: Pos) -> impl Iterator<Item = (usize, Vec2)> {
        (0..TEXELS_PER_SQUARE.pow(2)).map(move |part| {
            let (x, y) = (
                pos.x * TEXELS_PER_SQUARE + part % TEXELS_PER_SQUARE,
                pos.y * TEXELS_PER_SQUARE + part / TEXELS_PER_SQUARE,
            );
            (Self::index(x, y), (Vec2::new(x as f32, y as f32) + 0.5) / TEXELS_PER_SQUARE as f32 - 0.5)
        })
    }

    /// Blends the values of the four squares around a place.
    fn blend(place: Vec2, value: impl Fn(Pos) -> Vec4) -> Vec4 {
        let (corner, share) = (place.floor(), place - place.floor());
        let at = |dx, dy| value(Pos::new(corner.x as i32 + dx, corner.y as i32 + dy));
        at(0, 0).lerp(at(1, 0), share.x).lerp(at(0, 1).lerp(at(1, 1), share.x), share.y)
    }

    fn ambient(view: &View) -> Self {
        let mut texels =
            vec![AMBIENT.extend(0.0); (Pos::WIDTH * Pos::HEIGHT * TEXELS_PER_SQUARE.pow(2)) as usize];
        let is_perceived = |pos| {
            view.map.get(pos).is_some_and(|cell| matches!(cell.knowledge, Knowledge::Seen | Knowledge::Felt))
        };
        for pos in Pos::all()
            .filter(|&pos| view.map[pos].knowledge != Knowledge::Unknown && pos.block(1).any(is_perceived))
        {
            // The unknown takes after its neighbour, so that nothing dims toward it.
            let value = |near| {
                let near = if view.map.get(near).is_some_and(|cell| cell.knowledge != Knowledge::Unknown) {
                    near
                } else {
                    pos
                };
                (AMBIENT * if view.map[near].lit { 1.0 } else { GLOOM }).extend(is_perceived(near).into())
            };
            for (index, place) in Self::texels_of(pos) {
                texels[index] = Self::blend(place, value);
            }
        }
        Self { texels }
    }

    fn add(&mut self, view: &View, source: Pos, reach: f32, light: Vec4) {
        let mut reached = Grid::filled(false);
        let block = || source.block(reach.ceil() as i32);
        block().for_each(|pos| reached[pos] = shines_on(view, source, pos));
        let origin = Vec2::new(source.x as f32, source.y as f32);
        for (index, place) in block().flat_map(Self::texels_of) {
            let falloff = (1.0 - place.distance_squared(origin) / (reach * reach)).max(0.0).powi(2);
            if falloff > 0.0 {
                self.texels[index] += falloff
                    * Self::blend(
                        place,
                        |near| if reached.get(near) == Some(&true) { light } else { Vec4::ZERO },
                    );
            }
        }
    }
}

/// Whether light gets from one square to another, by either of the two nearest lines.
fn shines_on(view: &View, source: Pos, target: Pos) -> bool {
    let steps = source.steps_to(target);
    let is_clear = |bias: f32| {
        (1..steps).all(|step| {
            let along = |from: i32, to: i32| {
                (from as f32 + ((to - from) * step) as f32 / steps as f32 + bias).round() as i32
            };
            view.map[Pos::new(along(source.x, target.x), along(source.y, target.y))].terrain.is_walkable()
        })
    };
    is_clear(0.2) || is_clear(-0.2)
}

/// Blindness falls slowly enough for a blast to be seen first, and lifts at once.
fn set_mood(
    time: Res<Time>,
    stage: Res<Stage>,
    material: Res<TerrainMaterial>,
    mut materials: ResMut<Assets<LitTerrain>>,
    mut redraw: ResMut<Redraw>,
    mut darkness: Local<f32>,
) {
    let hero = &stage.view.hero;
    *darkness = match hero.blind {
        true if stage.is_new_scene() => 1.0,
        true => (*darkness + time.delta_secs().min(0.1) / SECONDS_TO_GO_BLIND).min(1.0),
        false => 0.0,
    };
    let hue = if hero.hallucinating { 1.0 + (stage.view.turn % 628) as f32 * 0.3 } else { 0.0 };
    let mood = Vec4::new(darkness.powi(3), hue, 0.0, 0.0);
    if materials.get(&material.handle).is_some_and(|terrain| terrain.mood != mood)
        && let Some(mut terrain) = materials.get_mut(&material.handle)
    {
        terrain.mood = mood;
        redraw.soon();
    }
}
