//! Reads one level of a GridMap as cells.

use super::shapes::{grid_map_cells, item_mesh};
use super::space::widen;
use super::twins::grid_region::GridRegion;
use super::twins::grid_region::lattice::{Cells, tile_cost};
use crate::dynamic::Dynamic;
use anyhow::{Context, Result, ensure};
use godot::prelude::*;
use igra::glam::{IVec2, Vec3};

/// All that the cells depend on, but for the library's contents.
pub fn fingerprint(region: &GridRegion, source: &Gd<Node>) -> Result<Vec<Variant>> {
    ensure!(source.is_a("GridMap"), "its source is a {}: set `source_path` to a GridMap", source.get_class());
    let library = source.read::<Option<Gd<Resource>>>("mesh_library").map(|library| library.instance_id().to_i64());
    let own = vslice![region.floor_level, region.max_climb.to_bits(), region.item_costs, library.unwrap_or(0)].to_vec();
    let properties = ["data", "cell_size", "cell_scale", "cell_center_x", "cell_center_y", "cell_center_z"];
    Ok([own, properties.map(|property| source.get(property)).into(), vec![source.instance_id().to_variant()]].concat())
}

pub fn read(region: &GridRegion, source: &Gd<Node>) -> Result<Cells> {
    let map = source.clone().cast::<Node3D>();
    let library = map.read::<Option<Gd<Resource>>>("mesh_library").context("the GridMap has no MeshLibrary")?;
    let (level, size) = (region.floor_level, widen(map.read("cell_size")));
    let (mut costs, mut floors) = (Vec::new(), Vec::new());
    for (cell, item, transform) in grid_map_cells(&map, &library) {
        let flat = IVec2::new(cell.x, cell.z);
        let cost = tile_cost(region.item_costs.get(item as usize).unwrap_or(0).into());
        if cell.y == level && cost != 0 {
            let top = item_mesh(&library, item).map_or(transform.translation.y, |(mesh, within)| {
                let (bounds, to_map) = (mesh.get_aabb(), transform * within);
                let reach = Vec3::from(to_map.matrix3.row(1)).abs().dot(0.5 * widen(bounds.size));
                to_map.transform_point3(widen(bounds.center())).y + reach
            });
            floors.push((flat, cost, top));
        } else if cell.y == level || cell.y - 1 == level {
            costs.push((flat, 0));
        }
    }
    // Where empty cells are floor, that is the bottom of the level.
    let lowest = floors.iter().map(|&(_, _, top)| top).reduce(f32::min).filter(|_| !region.empty_is_open);
    let height = lowest.unwrap_or(level as f32 * size.y);
    costs.extend(
        floors.into_iter().map(|(cell, cost, top)| (cell, if top - height > region.max_climb { 0 } else { cost })),
    );
    let centre = widen(map.ask("map_to_local", vslice![Vector3i::ZERO])).with_y(height);
    Ok(Cells { costs, is_hex: false, anchor: map.instance_id(), centre, steps: [Vec3::X * size.x, Vec3::Z * size.z] })
}
