//! Reads Godot's 3D shapes, and the nodes that have geometry without being bodies.

use super::space::{affine, widen};
use super::twins::geometry::{Reader, Wanted, triangles_of};
use crate::dynamic::Dynamic;
use crate::report::is_editor;
use crate::solid::{Form, Part, Solid};
use anyhow::{Result, bail};
use godot::classes::Mesh;
use godot::prelude::*;
use igra::glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

const CYLINDER_SIDES: u8 = 32;

pub fn read(shape: &Gd<Resource>) -> Result<Arc<Solid>> {
    let points = |property| {
        Vec::from_iter(shape.read::<PackedVector3Array>(property).as_slice().iter().map(|&point| widen(point)))
    };
    Ok(match shape.get_class().to_string().as_str() {
        "BoxShape3D" => Solid::new(Form::Box, [0.5 * widen(shape.read("size"))]),
        "SphereShape3D" => Solid::capsule(shape.read("radius"), 0.0),
        "CapsuleShape3D" => Solid::capsule(shape.read("radius"), shape.read("height")),
        "CylinderShape3D" => cylinder(shape.read("radius"), shape.read("height")),
        "ConvexPolygonShape3D" => Solid::new(Form::Hull, points("points")),
        "ConcavePolygonShape3D" => {
            let corners = points("data");
            let count = corners.len() as u32 / 3;
            Solid::mesh(corners, (0..count).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner)))
        }
        "HeightMapShape3D" => height_map(shape.read("map_width"), shape.read("map_depth"), &shape.read("map_data")),
        "WorldBoundaryShape3D" => {
            let plane: Plane = shape.read("plane");
            Solid::new(Form::Plane, [widen(plane.normal), Vec3::X * plane.d])
        }
        other => bail!("a {other} is not a solid 3D shape"),
    })
}

/// A prism round the cylinder, at most 0.5% wider.
fn cylinder(radius: f32, height: f32) -> Arc<Solid> {
    let turn = |sides: f32| Quat::from_rotation_y(std::f32::consts::TAU * sides / f32::from(CYLINDER_SIDES));
    let corner = Vec3::X * radius / (turn(0.5) * Vec3::X).x;
    let ring = (0..CYLINDER_SIDES).map(|side| turn(f32::from(side) + 0.5) * corner);
    Solid::new(Form::Hull, Vec::from_iter(ring.flat_map(|point| [-0.5, 0.5].map(|end| point.with_y(end * height)))))
}

/// Godot splits a cell along the other diagonal than Igra's heightfields do. A height that is not a number is a hole.
fn height_map(width: u32, depth: u32, heights: &PackedFloat32Array) -> Arc<Solid> {
    let (heights, centre) = (heights.as_slice(), 0.5 * Vec3::new(width as f32 - 1.0, 0.0, depth as f32 - 1.0));
    let point = |(at, &y): (u32, &f32)| {
        Vec3::new((at % width) as f32, if y.is_finite() { y } else { 0.0 }, (at / width) as f32)
    };
    let cells = (0..depth.saturating_sub(1)).flat_map(|z| (0..width.saturating_sub(1)).map(move |x| z * width + x));
    let triangles = cells.flat_map(|at| [[at, at + 1, at + width], [at + 1, at + width + 1, at + width]]);
    let is_solid =
        |corners: &[u32; 3]| corners.iter().all(|&at| heights.get(at as usize).is_some_and(|y| y.is_finite()));
    Solid::mesh((0..).zip(heights).map(|sample| point(sample) - centre).collect(), triangles.filter(is_solid))
}

fn read_mesh(reader: &mut Reader, mesh: &Gd<Mesh>) -> Result<Arc<Solid>> {
    reader.once(mesh.instance_id(), || {
        let (points, triangles) = triangles_of(mesh);
        Ok(Solid::mesh(points, triangles))
    })
}

/// Gives `add` each part with its layers.
pub fn read_node(node: &Gd<Node3D>, wanted: Wanted, reader: &mut Reader, add: &mut dyn FnMut(Part, u32)) -> Result<()> {
    let place = || affine(node.get_global_transform());
    if node.is_a("GridMap") {
        return read_grid_map(node, wanted, reader, add);
    }
    if node.is_a("CSGShape3D") && node.ask("is_root_shape", &[]) {
        let layers = if node.read("use_collision") { node.read("collision_layer") } else { 0 };
        if wanted.meshes || layers & wanted.mask != 0 {
            // CSG is built at the end of the frame, which is too late for a bake in this one. The editor can wait.
            if !is_editor() && node.has_method("_update_shape") {
                node.tell("_update_shape", &[]);
            }
            if let Some(mesh) = node.ask::<VarArray>("get_meshes", &[]).get(1) {
                add(read_mesh(reader, &mesh.to())?.at(place()), layers);
            }
        }
    } else if wanted.meshes && node.is_a("MeshInstance3D") {
        if let Some(mesh) = node.read::<Option<Gd<Mesh>>>("mesh") {
            add(read_mesh(reader, &mesh)?.at(place()), 1);
        }
    } else if wanted.meshes
        && node.is_a("MultiMeshInstance3D")
        && let Some(multimesh) = node.read::<Option<Gd<Resource>>>("multimesh")
        && let Some(mesh) = multimesh.read::<Option<Gd<Mesh>>>("mesh")
    {
        let (solid, visible) = (read_mesh(reader, &mesh)?, multimesh.read::<i32>("visible_instance_count"));
        for index in 0..if visible < 0 { multimesh.read("instance_count") } else { visible } {
            add(solid.at(place() * affine(multimesh.ask("get_instance_transform", vslice![index]))), 1);
        }
    }
    Ok(())
}

/// A GridMap's cells, each with its item and the item's transform within the map. Items that the library lacks are left out.
pub fn grid_map_cells(map: &Gd<Node3D>, library: &Gd<Resource>) -> Vec<(Vector3i, i32, Affine3A)> {
    let (scale, items) = (map.read::<f32>("cell_scale"), library.ask::<PackedInt32Array>("get_item_list", &[]));
    let read = |cell: Vector3i| {
        let item = Some(map.ask("get_cell_item", vslice![cell])).filter(|item| items.as_slice().contains(item))?;
        let basis = map.ask::<Basis>("get_cell_item_basis", vslice![cell]) * scale;
        Some((cell, item, affine(Transform3D::new(basis, map.ask("map_to_local", vslice![cell])))))
    };
    map.ask::<Array<Vector3i>>("get_used_cells", &[]).iter_shared().filter_map(read).collect()
}

pub fn item_mesh(library: &Gd<Resource>, item: i32) -> Option<(Gd<Mesh>, Affine3A)> {
    let mesh = library.ask::<Option<Gd<Mesh>>>("get_item_mesh", vslice![item])?;
    Some((mesh, affine(library.ask("get_item_mesh_transform", vslice![item]))))
}

fn read_grid_map(map: &Gd<Node3D>, wanted: Wanted, reader: &mut Reader, add: &mut dyn FnMut(Part, u32)) -> Result<()> {
    let Some(library) = map.read::<Option<Gd<Resource>>>("mesh_library") else { return Ok(()) };
    let (place, layers) = (affine(map.get_global_transform()), map.read::<u32>("collision_layer"));
    for (_, item, cell) in grid_map_cells(map, &library) {
        if layers & wanted.mask != 0 {
            let shapes = Vec::from_iter(library.ask::<VarArray>("get_item_shapes", vslice![item]).iter_shared());
            for [shape, transform] in shapes.as_chunks().0 {
                add(reader.shape(&shape.to())?.at(place * cell * affine(transform.to())), layers);
            }
        }
        if let Some((mesh, transform)) = wanted.meshes.then(|| item_mesh(&library, item)).flatten() {
            add(read_mesh(reader, &mesh)?.at(place * cell * transform), layers);
        }
    }
    Ok(())
}
