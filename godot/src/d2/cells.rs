//! Reads TileMapLayers of any shape and layout as cells.

use super::space::{affine, widen};
use super::tiles::{self, Kind, Tile};
use super::twins::grid_region::GridRegion;
use super::twins::grid_region::lattice::{Cells, tile_cost};
use crate::dynamic::Dynamic;
use anyhow::{Context, Result, ensure};
use godot::prelude::*;
use igra::glam::{IVec2, Mat2, Vec2};
use std::collections::HashMap;

// TileSet's shapes.
const SQUARE: i32 = 0;
const ISOMETRIC: i32 = 1;
const HEXAGON: i32 = 3;

/// The enabled layers, with their tile sets.
fn layers(source: &Gd<Node>) -> Result<Vec<(Gd<Node2D>, Gd<Resource>)>> {
    let nodes =
        if source.is_a("TileMapLayer") { vec![source.clone()] } else { source.get_children().iter_shared().collect() };
    let layers = nodes.into_iter().filter(|node| node.is_a("TileMapLayer")).map(Gd::cast::<Node2D>);
    let layers = Vec::from_iter(layers.filter_map(|layer| Some((layer.clone(), tiles::tile_set(&layer)?))));
    ensure!(!layers.is_empty(), "set `source_path` to an enabled TileMapLayer that has a TileSet, or to its parent");
    Ok(layers)
}

/// All that the cells depend on, but for what the tile sets say of each tile.
pub fn fingerprint(region: &GridRegion, source: &Gd<Node>) -> Result<Vec<Variant>> {
    let mut all = vslice![region.cost_layer, region.collision_mask].to_vec();
    for (layer, set) in layers(source)? {
        all.extend_from_slice(vslice![layer.instance_id(), set.instance_id()]);
        all.extend(["tile_map_data", "collision_enabled"].map(|property| layer.get(property)));
        all.extend(["tile_shape", "tile_size", "tile_layout", "tile_offset_axis"].map(|property| set.get(property)));
        all.extend((layer.clone().upcast() != *source).then(|| layer.get_transform().to_variant()));
    }
    Ok(all)
}

/// The steps along a row and between rows, and whether odd rows are shifted by half a step.
fn lattice(set: &Gd<Resource>) -> ([Vec2; 2], bool) {
    let (shape, size) =
        (set.read::<i32>("tile_shape"), widen(set.read::<Vector2i>("tile_size").cast_float()).truncate());
    let (across, down) = (Vec2::X * size.x, Vec2::Y * size.y);
    let overlap = if shape == HEXAGON { 0.75 } else { 1.0 };
    match shape {
        SQUARE => ([across, down], false),
        ISOMETRIC => ([0.5 * (down + across), 0.5 * (down - across)], false),
        _ if set.read::<i32>("tile_offset_axis") == 0 => ([across, overlap * down], true),
        _ => ([down, overlap * across], true),
    }
}

fn cost(region: &GridRegion, layer: &Gd<Node2D>, set: &Gd<Resource>, kind: Kind) -> Result<u8> {
    if layer.read("collision_enabled") && !kind.polygons(set, region.collision_mask).is_empty() {
        return Ok(0);
    }
    let name = &region.cost_layer;
    let Some(data) = kind.data(set).filter(|_| set.ask::<i32>("get_custom_data_layer_by_name", vslice![name]) >= 0)
    else {
        return Ok(1);
    };
    let value: Variant = data.ask("get_custom_data", vslice![name]);
    let cost = value.try_to::<i64>().or_else(|_| value.try_to::<f64>().map(|cost| cost.round() as i64)).ok();
    cost.or(value.is_nil().then_some(0))
        .map(tile_cost)
        .with_context(|| format!("the custom data \"{name}\" is not a number"))
}

pub fn read(region: &GridRegion, source: &Gd<Node>) -> Result<Cells> {
    let layers = layers(source)?;
    let (first, (steps, is_hex)) = (&layers[0].0, lattice(&layers[0].1));
    let centre = widen(first.ask("map_to_local", vslice![Vector2i::ZERO]));
    let (to_cells, mut costs) = (Mat2::from_cols(steps[0], steps[1]).inverse(), Vec::new());
    for (layer, set) in &layers {
        ensure!(
            lattice(set) == (steps, is_hex),
            "the layer {} has tiles of another shape or size than the first",
            layer.get_name()
        );
        let to_first = affine(first.get_transform()).inverse() * affine(layer.get_transform());
        let is_plain = set.read::<i32>("tile_shape") == SQUARE && layer.get_transform() == first.get_transform();
        let nearest_cell = |tile: Vector2i| {
            let at = to_cells
                * (to_first.transform_point3(widen(layer.ask("map_to_local", vslice![tile]))) - centre).truncate();
            let row = at.y.round() as i32;
            IVec2::new((at.x - if is_hex { 0.5 * (row & 1) as f32 } else { 0.0 }).round() as i32, row)
        };
        let mut known = HashMap::new();
        for Tile { cell, kind } in tiles::read(layer)? {
            let cost = known.get(&kind).copied().map_or_else(|| cost(region, layer, set, kind), Ok)?;
            known.insert(kind, cost);
            costs.push((if is_plain { crate::convert::cell(cell) } else { nearest_cell(cell) }, cost));
        }
    }
    Ok(Cells { costs, is_hex, anchor: first.instance_id(), centre, steps: steps.map(|step| step.extend(0.0)) })
}
