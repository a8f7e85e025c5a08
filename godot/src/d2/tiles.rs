//! A TileMapLayer's tiles, read from the bytes that it is saved as: one call, in place of several for each cell.

use super::shapes::outline;
use crate::dynamic::Dynamic;
use crate::solid::{Form, Part, Solid};
use anyhow::{Result, ensure};
use godot::prelude::*;
use igra::glam::{Affine3A, Vec3};

const FLIP_H: u16 = 1 << 12;
const FLIP_V: u16 = 1 << 13;
const TRANSPOSE: u16 = 1 << 14;
/// The source of a cell that has been erased.
const NO_SOURCE: u16 = u16::MAX;

pub struct Tile {
    pub cell: Vector2i,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    source: u16,
    atlas: [u16; 2],
    /// With the flips in its high bits.
    alternative: u16,
}

/// That of a layer which is enabled.
pub fn tile_set(layer: &Gd<Node2D>) -> Option<Gd<Resource>> {
    layer.read::<Option<Gd<Resource>>>("tile_set").filter(|_| layer.read("enabled"))
}

pub fn read(layer: &Gd<Node2D>) -> Result<Vec<Tile>> {
    let bytes: PackedByteArray = layer.read("tile_map_data");
    let words = Vec::from_iter(bytes.as_slice().as_chunks().0.iter().map(|&word| u16::from_le_bytes(word)));
    let Some((&format, cells)) = words.split_first() else { return Ok(Vec::new()) };
    ensure!(format == 0, "the layer's tiles have the format {format}, which is newer than this addon");
    let tile = |&[x, y, source, column, row, alternative]: &[u16; 6]| Tile {
        cell: Vector2i::new((x as i16).into(), (y as i16).into()),
        kind: Kind { source, atlas: [column, row], alternative },
    };
    Ok(cells.as_chunks().0.iter().map(tile).filter(|tile| tile.kind.source != NO_SOURCE).collect())
}

impl Kind {
    /// Its TileData. A scene has none, and nor has a tile that the set has lost.
    pub fn data(self, set: &Gd<Resource>) -> Option<Gd<Object>> {
        let source = set
            .ask::<bool>("has_source", vslice![self.source])
            .then(|| set.ask::<Gd<Resource>>("get_source", vslice![self.source]))?;
        let (atlas, alternative) =
            (Vector2i::new(self.atlas[0].into(), self.atlas[1].into()), self.alternative % FLIP_H);
        let has_data = source.is_a("TileSetAtlasSource")
            && source.ask("has_tile", vslice![atlas])
            && source.ask("has_alternative_tile", vslice![atlas, alternative]);
        has_data.then(|| source.ask("get_tile_data", vslice![atlas, alternative]))
    }

    /// Its collision polygons round its centre, with their layers.
    pub fn polygons(self, set: &Gd<Resource>, mask: u32) -> Vec<(Part, u32)> {
        let Some(data) = self.data(set) else { return Vec::new() };
        let mut polygons = Vec::new();
        let sign = |flag: u16| if self.alternative & flag == 0 { 1.0 } else { -1.0 };
        let flipped = |point: Vec3| {
            let point = if self.alternative & TRANSPOSE == 0 { point } else { Vec3::new(point.y, point.x, 0.0) };
            point * Vec3::new(sign(FLIP_H), sign(FLIP_V), 1.0)
        };
        for layer in 0..set.ask::<i32>("get_physics_layers_count", &[]) {
            let layers: u32 = set.ask("get_physics_layer_collision_layer", vslice![layer]);
            let count = if layers & mask == 0 { 0 } else { data.ask("get_collision_polygons_count", vslice![layer]) };
            for index in 0..count {
                let points = outline(&data.ask("get_collision_polygon_points", vslice![layer, index]));
                if points.len() >= 3 {
                    let solid = Solid::new(Form::Polygon, Vec::from_iter(points.into_iter().map(flipped)));
                    let is_one_way = data.ask("is_collision_polygon_one_way", vslice![layer, index]);
                    polygons.push((Part { solid, transform: Affine3A::IDENTITY, is_one_way }, layers));
                }
            }
        }
        polygons
    }
}
