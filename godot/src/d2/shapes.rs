//! Reads Godot's 2D shapes, and the nodes that have geometry without being bodies.

use super::space::{affine, widen};
use super::tiles::{self, Tile};
use super::twins::geometry::{Reader, Wanted, triangles_of};
use crate::dynamic::Dynamic;
use crate::solid::{Form, Part, Solid};
use anyhow::{Result, bail};
use godot::classes::Mesh;
use godot::prelude::*;
use igra::glam::{Affine3A, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

pub fn outline(points: &PackedVector2Array) -> Vec<Vec3> {
    points.as_slice().iter().map(|&point| widen(point)).collect()
}

pub fn read(shape: &Gd<Resource>) -> Result<Arc<Solid>> {
    Ok(match shape.get_class().to_string().as_str() {
        "RectangleShape2D" => Solid::new(Form::Rectangle, [0.5 * widen(shape.read("size"))]),
        "CircleShape2D" => Solid::capsule(shape.read("radius"), 0.0),
        "CapsuleShape2D" => Solid::capsule(shape.read("radius"), shape.read("height")),
        "ConvexPolygonShape2D" => Solid::new(Form::ConvexPolygon, outline(&shape.read("points"))),
        "ConcavePolygonShape2D" => Solid::new(Form::Segments, outline(&shape.read("segments"))),
        "SegmentShape2D" => Solid::new(Form::Segments, ["a", "b"].map(|end| widen(shape.read(end)))),
        "WorldBoundaryShape2D" => {
            Solid::new(Form::Plane, [widen(shape.read("normal")), Vec3::X * shape.read::<f32>("distance")])
        }
        other => bail!("a {other} is not a solid 2D shape"),
    })
}

/// Gives `add` each part with its layers.
pub fn read_node(node: &Gd<Node2D>, wanted: Wanted, _: &mut Reader, add: &mut dyn FnMut(Part, u32)) -> Result<()> {
    let place = || affine(node.get_global_transform());
    if node.is_a("TileMapLayer") {
        if let Some(set) = tiles::tile_set(node).filter(|_| node.read("collision_enabled")) {
            let (place, mut polygons) = (place(), HashMap::new());
            for Tile { cell, kind } in tiles::read(node)? {
                let polygons = polygons.entry(kind).or_insert_with(|| kind.polygons(&set, wanted.mask));
                if !polygons.is_empty() {
                    let centre = Affine3A::from_translation(widen(node.ask("map_to_local", vslice![cell])));
                    polygons
                        .iter()
                        .for_each(|(part, layers)| add(Part { transform: place * centre, ..part.clone() }, *layers));
                }
            }
        }
    } else if wanted.meshes && node.is_a("Polygon2D") {
        let mut points = outline(&node.read("polygon"));
        points.truncate(points.len().saturating_sub(node.read::<u32>("internal_vertex_count") as usize));
        if points.len() >= 3 {
            add(
                Solid::new(Form::Polygon, points).at(place() * Affine3A::from_translation(widen(node.read("offset")))),
                1,
            );
        }
    } else if wanted.meshes
        && node.is_a("MeshInstance2D")
        && let Some(mesh) = node.read::<Option<Gd<Mesh>>>("mesh")
    {
        let (points, triangles) = triangles_of(&mesh);
        for corners in triangles {
            let corners = Vec::from_iter(corners.iter().filter_map(|&at| points.get(at as usize).copied()));
            add(Solid::new(Form::ConvexPolygon, corners).at(place()), 1);
        }
    }
    Ok(())
}
