//! A level as a TileMapLayer's tiles, or as a flat mesh and a static body.

use super::space::{narrow, tile_coordinates};
use super::twins::dungeon::{Dungeon, add_shape, cells_of};
use super::twins::overlay::add_surface;
use crate::dynamic::{Dynamic, instantiate};
use anyhow::{Context, Result, ensure};
use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::prelude::*;
use igra::collision::Aabb;
use igra::glam::Vec3;
use igra::maze::{GeometryOptions, Maze, Tile};

pub fn properties(dungeon: &Dungeon) -> Vec<Variant> {
    vslice![dungeon.source_id, dungeon.floor_tile, dungeon.wall_tile].to_vec()
}

pub fn paint(dungeon: &Dungeon, maze: &Maze, layer: &Gd<Node2D>) -> Result<()> {
    let (set, id) =
        (layer.read::<Option<Gd<Resource>>>("tile_set").context("the layer has no TileSet")?, dungeon.source_id);
    ensure!(set.ask::<bool>("has_source", vslice![id]), "`source_id` is {id}, which the TileSet lacks");
    let source: Gd<Resource> = set.ask("get_source", vslice![id]);
    for (property, tile) in [("floor_tile", dungeon.floor_tile), ("wall_tile", dungeon.wall_tile)] {
        ensure!(source.ask::<bool>("has_tile", vslice![tile]), "`{property}` is {tile}, where the source has no tile");
    }
    layer.tell("clear", &[]);
    for (cell, is_floor) in cells_of(maze) {
        layer.tell(
            "set_cell",
            vslice![tile_coordinates(cell), id, if is_floor { dungeon.floor_tile } else { dungeon.wall_tile }],
        );
    }
    Ok(())
}

/// The rock beyond the walls. In 2D, a bake would take it for floor if nothing covered it.
fn void_runs(maze: &Maze, cell_size: f32) -> Vec<Aabb> {
    let mut runs = Vec::new();
    for (y, row) in maze.tiles().chunks(maze.width() as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            let corner = |x: usize, y: usize| Vec3::new(x as f32, y as f32, 0.0) * cell_size;
            runs.extend((run[0] == Tile::Void).then(|| Aabb::new(corner(x, y), corner(x + run.len(), y + 1))));
            x += run.len();
        }
    }
    runs
}

pub fn walls(_: &Dungeon, maze: &Maze, options: GeometryOptions) -> Result<Gd<Node2D>> {
    let (level, boxes) = (maze.mesh(&options)?, maze.boxes(&options)?);
    let (mut body, (floor, walls)) =
        (instantiate::<Node2D>("StaticBody2D"), level.indices.split_at(level.floor_index_count));
    for (indices, shade) in [(floor, 0.75), (walls, 0.2)] {
        // The sides of walls have no area from above.
        let flat = indices.iter().map(|&at| at as usize).filter(|&at| level.normals[at].z != 0.0);
        let points = PackedVector2Array::from_iter(flat.map(|at| narrow(level.positions[at])));
        let (mut mesh, mut instance) = (ArrayMesh::new_gd(), instantiate::<Node2D>("MeshInstance2D"));
        add_surface(&mut mesh, PrimitiveType::TRIANGLES, &[(ArrayType::VERTEX, points.to_variant())]);
        instance.write("mesh", mesh);
        instance.set_modulate(Color::from_rgb(shade, shade, shade));
        // A mesh in 2D is baked as a wall, and the floor is none.
        if indices == floor {
            instance.add_to_group(super::twins::geometry::NOT_BAKED);
        }
        body.add_child(&instance);
    }
    for bounds in boxes.into_iter().chain(void_runs(maze, options.cell_size)) {
        let shape: Gd<Resource> = instantiate("RectangleShape2D");
        shape.write("size", narrow(bounds.max - bounds.min));
        add_shape(&body, shape, Transform2D::IDENTITY.translated(narrow(bounds.center())));
    }
    Ok(body)
}
