//! A level as a GridMap's items, or as a mesh and a static body.

use super::space::{narrow, tile_coordinates};
use super::twins::dungeon::{Dungeon, add_shape, cells_of};
use super::twins::overlay::add_surface;
use crate::dynamic::{Dynamic, instantiate};
use anyhow::{Context, Result, ensure};
use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::prelude::*;
use igra::glam::Vec3;
use igra::maze::{GeometryOptions, Maze};

pub fn properties(dungeon: &Dungeon) -> Vec<Variant> {
    vslice![dungeon.floor_item, dungeon.wall_item, dungeon.wall_height.to_bits()].to_vec()
}

pub fn paint(dungeon: &Dungeon, maze: &Maze, map: &Gd<Node3D>) -> Result<()> {
    let library = map.read::<Option<Gd<Resource>>>("mesh_library").context("the GridMap has no MeshLibrary")?;
    for (property, item) in [("floor_item", dungeon.floor_item), ("wall_item", dungeon.wall_item)] {
        let is_known = library.ask::<PackedInt32Array>("get_item_list", &[]).contains(item);
        ensure!(is_known, "`{property}` is {item}, which the MeshLibrary lacks");
    }
    map.tell("clear", &[]);
    for (cell, is_floor) in cells_of(maze) {
        map.tell(
            "set_cell_item",
            vslice![tile_coordinates(cell), if is_floor { dungeon.floor_item } else { dungeon.wall_item }],
        );
    }
    Ok(())
}

pub fn walls(dungeon: &Dungeon, maze: &Maze, mut options: GeometryOptions) -> Result<Gd<Node3D>> {
    (options.wall_height, options.floor_thickness) = (dungeon.wall_height, 0.5 * options.cell_size);
    let (level, boxes) = (maze.mesh(&options)?, maze.boxes(&options)?);
    let vectors = |all: &[Vec3]| PackedVector3Array::from_iter(all.iter().map(|&vector| narrow(vector))).to_variant();
    let uvs = PackedVector2Array::from_iter(level.uvs.iter().map(|uv| Vector2::new(uv.x, -uv.y)));
    let (mut mesh, (floor, walls)) = (ArrayMesh::new_gd(), level.indices.split_at(level.floor_index_count));
    for (surface, (indices, shade)) in (0..).zip([(floor, 0.75), (walls, 0.4)]) {
        let clockwise = PackedInt32Array::from_iter(
            indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b].map(|at| at as i32)),
        );
        let arrays = [
            (ArrayType::VERTEX, vectors(&level.positions)),
            (ArrayType::NORMAL, vectors(&level.normals)),
            (ArrayType::TEX_UV, uvs.to_variant()),
            (ArrayType::INDEX, clockwise.to_variant()),
        ];
        add_surface(&mut mesh, PrimitiveType::TRIANGLES, &arrays);
        let material: Gd<Resource> = instantiate("StandardMaterial3D");
        material.write("albedo_color", Color::from_rgb(shade, shade, shade));
        mesh.tell("surface_set_material", vslice![surface, material]);
    }
    let (mut body, instance): (Gd<Node3D>, Gd<Node3D>) = (instantiate("StaticBody3D"), instantiate("MeshInstance3D"));
    instance.write("mesh", mesh);
    body.add_child(&instance);
    for bounds in boxes {
        let shape: Gd<Resource> = instantiate("BoxShape3D");
        shape.write("size", narrow(bounds.max - bounds.min));
        add_shape(&body, shape, Transform3D::IDENTITY.translated(narrow(bounds.center())));
    }
    Ok(body)
}
