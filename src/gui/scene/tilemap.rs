//! Tilemap rendering: the terrain, as tiles whose pictures are painted when first needed.

use std::collections::HashMap;

use bevy_ecs_tilemap::prelude::*;

use super::centre;
use super::lighting::{LitTerrain, TerrainMaterial};
use crate::content::{Content, Text, Theme};
use crate::gui::art::{Canvas, Ground, TileKey, hash, paint_tile};
use crate::gui::layout::SQUARE;
use crate::gui::prelude::*;
use crate::view::{Grid, Knowledge, Terrain};

/// Tiles to a side of the atlas: room for every square of a level to differ, twice over.
const ATLAS_SIDE: u32 = 64;
const FLOOR_VARIANTS: u32 = 32;
const WALL_VARIANTS: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((TilemapPlugin, MaterialTilemapPlugin::<LitTerrain>::default()));
    app.add_systems(Startup, lay_tiles)
        .add_systems(Update, show_terrain.run_if(resource_changed::<Stage>).in_set(Frame::Draw));
}

#[derive(Resource)]
struct Atlas {
    image: Handle<Image>,
    theme: Text,
    painted: HashMap<TileKey, u32>,
    tiles: Grid<Entity>,
}

fn lay_tiles(mut commands: Commands, material: Res<TerrainMaterial>, mut images: ResMut<Assets<Image>>) {
    let size = TilemapSize { x: Pos::WIDTH as u32, y: Pos::HEIGHT as u32 };
    let (tilemap, mut storage, mut tiles) =
        (commands.spawn_empty().id(), TileStorage::empty(size), Grid::filled(Entity::PLACEHOLDER));
    for pos in Pos::all() {
        let position = TilePos { x: pos.x as u32, y: (Pos::HEIGHT - 1 - pos.y) as u32 };
        tiles[pos] = commands
            .spawn(TileBundle {
                position,
                tilemap_id: TilemapId(tilemap),
                visible: TileVisible(false),
                ..default()
            })
            .id();
        storage.set(&position, tiles[pos]);
    }
    let side = (ATLAS_SIDE as f32 * SQUARE) as i32;
    let image = images.add(Canvas::new(side, side, |_, _| [0; 4]).into_image());
    let tile_size = TilemapTileSize { x: SQUARE, y: SQUARE };
    commands.entity(tilemap).insert(MaterialTilemapBundle {
        size,
        storage,
        tile_size,
        grid_size: tile_size.into(),
        texture: TilemapTexture::Single(image.clone()),
        material: material.handle.clone().into(),
        transform: Transform::from_translation(centre(Pos::new(0, Pos::HEIGHT - 1)).extend(0.0)),
        // One chunk, so that the shader's tile positions are the level's.
        render_settings: TilemapRenderSettings { render_chunk_size: size.into(), y_sort: false },
        ..default()
    });
    commands.insert_resource(Atlas { image, theme: Text::default(), painted: HashMap::new(), tiles });
}

fn show_terrain(
    stage: Res<Stage>,
    mut atlas: ResMut<Atlas>,
    mut pictures: Pictures,
    mut tiles: Query<(&mut TileTextureIndex, &mut TileVisible)>,
) {
    let (view, content) = (&stage.view, pictures.content().clone());
    let Ok(theme) = content.find::<Theme>(&view.place.theme) else { return };
    let may_overflow = atlas.painted.len() as i32 > ATLAS_SIDE.pow(2) as i32 - Pos::WIDTH * Pos::HEIGHT;
    if atlas.theme != view.place.theme || may_overflow {
        atlas.theme = view.place.theme.clone();
        atlas.painted.clear();
    }
    for pos in Pos::all() {
        let Ok((mut index, mut visible)) = tiles.get_mut(atlas.tiles[pos]) else { continue };
        let key = tile_key(view, pos);
        visible.set_if_neq(TileVisible(key.is_some()));
        if let Some(key) = key {
            index.set_if_neq(TileTextureIndex(atlas.index_of(
                key,
                &content,
                &content[theme],
                &mut pictures.images,
            )));
        }
    }
}

impl Atlas {
    fn index_of(
        &mut self,
        key: TileKey,
        content: &Content,
        theme: &Theme,
        images: &mut Assets<Image>,
    ) -> u32 {
        let next = self.painted.len() as u32;
        *self.painted.entry(key).or_insert_with_key(|key| {
            let (tile, side) = (paint_tile(content, theme, key), SQUARE as u32);
            if let Some(mut image) = images.get_mut(&self.image)
                && let Some(bytes) = &mut image.data
            {
                for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
                    let pixel =
                        (next / ATLAS_SIDE * side + y) * ATLAS_SIDE * side + next % ATLAS_SIDE * side + x;
                    bytes[4 * pixel as usize..][..4].copy_from_slice(&tile.get(x as i32, y as i32));
                }
            }
            next
        })
    }
}

fn tile_key(view: &View, pos: Pos) -> Option<TileKey> {
    let cell = Some(view.map[pos]).filter(|cell| cell.knowledge != Knowledge::Unknown)?;
    let terrain = |pos| view.map.get(pos).map_or(Terrain::Rock, |cell| cell.terrain);
    let variant = hash([pos.x, pos.y, view.place.depth]) >> 8;
    if cell.terrain.is_solid() {
        let open =
            [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| !terrain(Pos::new(pos.x + dx, pos.y + dy)).is_solid()));
        return Some(TileKey {
            ground: Ground::Wall { open },
            variant: variant % WALL_VARIANTS,
            feature: None,
        });
    }
    let sideways = !Terrain::runs_across(pos, terrain);
    let feature = match cell.terrain {
        Terrain::ClosedDoor => Some(if sideways { "door_closed_side" } else { "door_closed" }),
        Terrain::OpenDoor => Some(if sideways { "door_open_side" } else { "door_open" }),
        Terrain::BrokenDoor => Some("door_broken"),
        Terrain::StairsUp => Some("stairs_up"),
        Terrain::StairsDown => Some("stairs_down"),
        _ => None,
    };
    let shadowed = terrain(pos + Dir::N).is_solid();
    Some(TileKey {
        ground: if cell.terrain == Terrain::Corridor {
            Ground::Rubble { shadowed }
        } else {
            Ground::Flagstones { shadowed }
        },
        variant: variant % FLOOR_VARIANTS,
        feature: feature.map(Text::from).or_else(|| Some(view.look(cell.trap?)?.sprite.clone())),
    })
}
