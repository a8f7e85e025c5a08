//! Collects the static bodies and meshes below a node.

use super::agent::Agent;
use super::obstacle::Obstacle;
use super::*;
use crate::level::Piece;
use crate::solid::{Part, Solid};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh, Viewport};
use std::collections::HashMap;
use std::sync::Arc;

/// The group that keeps a node and all below it out of bakes.
pub const NOT_BAKED: &str = "igra_not_baked";

/// Only 2D has it.
const IS_ONE_WAY: &str = "is_shape_owner_one_way_collision_enabled";

#[derive(Clone, Copy, PartialEq)]
pub struct Wanted {
    /// The layers of static bodies.
    pub mask: u32,
    pub meshes: bool,
}

/// Reads each resource once, however many nodes share it.
#[derive(Default)]
pub struct Reader(HashMap<InstanceId, Arc<Solid>>);

impl Reader {
    pub fn shape(&mut self, shape: &Gd<Resource>) -> Result<Arc<Solid>> {
        self.once(shape.instance_id(), || shapes::read(shape))
    }

    pub fn once(&mut self, id: InstanceId, read: impl FnOnce() -> Result<Arc<Solid>>) -> Result<Arc<Solid>> {
        let solid = self.0.get(&id).cloned().map_or_else(read, Ok)?;
        self.0.insert(id, solid.clone());
        Ok(solid)
    }

    /// The enabled shapes of a collision object. Rays that separate bodies are not solid.
    pub fn collision_parts(&mut self, object: &Gd<Spatial>) -> Result<Vec<Part>> {
        let (mut parts, place) = (Vec::new(), global_transform(object));
        for &owner in object.ask::<PackedInt32Array>("get_shape_owners", &[]).as_slice() {
            if object.ask("is_shape_owner_disabled", vslice![owner]) {
                continue;
            }
            let transform = place * affine(object.ask("shape_owner_get_transform", vslice![owner]));
            let is_one_way = object.has_method(IS_ONE_WAY) && object.ask(IS_ONE_WAY, vslice![owner]);
            for index in 0..object.ask::<i32>("shape_owner_get_shape_count", vslice![owner]) {
                let shape: Gd<Resource> = object.ask("shape_owner_get_shape", vslice![owner, index]);
                if !shape.is_a(SEPARATION_RAY_CLASS) {
                    parts.push(Part { is_one_way, ..self.shape(&shape)?.at(transform) });
                }
            }
        }
        Ok(parts)
    }
}

/// The points of all surfaces, and their clockwise triangles.
pub fn triangles_of(mesh: &Gd<Mesh>) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for surface in 0..mesh.get_surface_count() {
        let built = mesh.clone().try_cast::<ArrayMesh>();
        let primitive = built.map_or(PrimitiveType::TRIANGLES, |mesh| mesh.surface_get_primitive_type(surface));
        let arrays = mesh.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let first = points.len() as u32;
        if let Ok(solid) = array(ArrayType::VERTEX).try_to::<PackedVector3Array>() {
            points.extend(solid.as_slice().iter().map(|point| Vec3::from(point.to_array())));
        } else if let Ok(flat) = array(ArrayType::VERTEX).try_to::<PackedVector2Array>() {
            points.extend(flat.as_slice().iter().map(|point| Vec3::new(point.x, point.y, 0.0)));
        }
        let indices: Vec<u32> = match array(ArrayType::INDEX).try_to::<PackedInt32Array>() {
            Ok(given) if !given.is_empty() => convert::ids(&given).iter().map(|index| first + index).collect(),
            _ => (first..points.len() as u32).collect(),
        };
        if primitive == PrimitiveType::TRIANGLES {
            triangles.extend(indices.as_chunks::<3>().0);
        } else if primitive == PrimitiveType::TRIANGLE_STRIP {
            triangles
                .extend(indices.windows(3).enumerate().map(|(at, three)| [three[at % 2], three[1 - at % 2], three[2]]));
        }
    }
    (points, triangles)
}

/// Whether a node is one that moves, or is about to go.
fn is_left_out(node: &Gd<Node>, children: &Array<Gd<Node>>) -> bool {
    let claims_parent = |child: Gd<Node>| match child.try_cast::<Obstacle>() {
        Ok(obstacle) if obstacle.is_queued_for_deletion() => false,
        Ok(obstacle) => obstacle.bind().takes_parent() && node.is_a(COLLISION_OBJECT_CLASS),
        Err(child) => child.try_cast::<Agent>().is_ok(),
    };
    node.is_queued_for_deletion()
        || node.is_in_group(NOT_BAKED)
        || MOVING_CLASSES.iter().any(|class| node.is_a(class))
        || node.clone().try_cast::<Viewport>().is_ok()
        || children.iter_shared().any(claims_parent)
}

/// A node that cannot be read is logged and left out.
pub fn collect(root: &Gd<Node>, wanted: Wanted) -> Vec<Piece> {
    let (mut pieces, mut reader, mut waiting) = (Vec::new(), Reader::default(), vec![root.clone()]);
    while let Some(node) = waiting.pop() {
        let children = node.get_children_ex().include_internal(true).done();
        if node != *root && is_left_out(&node, &children) {
            continue;
        }
        waiting.extend(Vec::from_iter(children.iter_shared()).into_iter().rev());
        let Ok(spatial) = node.clone().try_cast::<Spatial>() else { continue };
        let mut add = |part: Part, layers: u32| {
            if !part.solid.is_empty() {
                pieces.push(Piece { part, node: node.clone(), layers });
            }
        };
        let read = if node.is_a(STATIC_BODY_CLASS) {
            let layers: u32 = node.read("collision_layer");
            let parts = if layers & wanted.mask == 0 { Ok(Vec::new()) } else { reader.collision_parts(&spatial) };
            parts.map(|parts| parts.into_iter().for_each(|part| add(part, layers)))
        } else {
            shapes::read_node(&spatial, wanted, &mut reader, &mut add)
        };
        if let Err(error) = read {
            blame(&node, error.context("it is left out"));
        }
    }
    pieces
}
