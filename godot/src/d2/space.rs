//! The types, names and conventions of 2D, which lies in Igra's XY plane.

use super::twins::Crowd;
use super::twins::overlay::add_surface;
use super::twins::region::Region;
use crate::dynamic::Dynamic;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh};
use godot::prelude::*;
use igra::glam::{Affine3A, IVec2, Mat3, Quat, Vec2, Vec3};
use igra::navmesh::BakeOptions;
use igra::path::{GridPlane, WalkOptions};

pub type Spatial = Node2D;
pub type Notification = godot::classes::notify::CanvasItemNotification;
pub type Vector = Vector2;
pub type Vectors = PackedVector2Array;
pub type Rotations = PackedFloat32Array;
pub type Transform = Transform2D;
pub type Bounds = Rect2;
pub type Point = Vec2;

pub const SUFFIX: &str = "2D";
pub const PLANE: GridPlane = GridPlane::Xy;
pub const UP: Vector = Vector2::UP;
/// Default lengths are multiples of this many pixels, which gives agents the radius of Godot's own.
pub const METRE: f32 = 20.0;
/// Nothing stands up from the floor.
pub const HEIGHT_AXIS: Vec3 = Vec3::ZERO;
pub const TRANSFORM_FLOATS: usize = 8;
pub const MULTIMESH_FORMAT: i32 = 0;

pub const SHAPE_CLASS: &str = "Shape2D";
pub const SEPARATION_RAY_CLASS: &str = "SeparationRayShape2D";
pub const COLLISION_OBJECT_CLASS: &str = "CollisionObject2D";
pub const STATIC_BODY_CLASS: &str = "StaticBody2D";
pub const MOVING_CLASSES: [&str; 2] = ["RigidBody2D", "CharacterBody2D"];
pub const MESH_INSTANCE_CLASS: &str = "MeshInstance2D";
pub const MULTIMESH_INSTANCE_CLASS: &str = "MultiMeshInstance2D";
pub const TILES_CLASS: &str = "TileMapLayer";

pub fn widen(vector: Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, 0.0)
}

pub fn narrow(vector: Vec3) -> Vector {
    Vector2::new(vector.x, vector.y)
}

/// A circle takes the greatest factor of a scale, so that of z must not be it.
pub fn affine(transform: Transform) -> Affine3A {
    let [x, y] = [transform.a, transform.b].map(widen);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, y, Vec3::Z * x.length()), widen(transform.origin))
}

pub fn quaternions(rotations: &Rotations) -> Vec<Quat> {
    rotations.as_slice().iter().map(|&angle| igra::collision::rotation_2d(angle)).collect()
}

pub fn corners(bounds: Bounds) -> [Vec3; 2] {
    [bounds.position, bounds.position + bounds.size].map(widen)
}

pub fn tile_coordinates(cell: IVec2) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

/// Turns +x to a direction.
pub fn looking_along(direction: Vec3) -> Mat3 {
    let ahead = direction.normalize_or(Vec3::X);
    Mat3::from_cols(ahead, Vec3::Z.cross(ahead), Vec3::Z)
}

pub fn turn(node: &mut Gd<Spatial>, direction: Vec3) {
    node.set_global_rotation(narrow(direction).angle());
    // A negative `scale.x` points +x away from the rotation.
    if node.get_global_transform().a.dot(narrow(direction)) < 0.0 {
        node.rotate(std::f32::consts::PI);
    }
}

/// All that no collider covers is floor. Finer cells let the default agent through a gap of 32 pixels.
pub fn complete_recipe(_: &Region, walk: &mut WalkOptions, bake: &mut BakeOptions) {
    (walk.on_ground, walk.height) = (false, 2.0 * walk.radius);
    if bake.cell_size == 0.0 {
        bake.cell_size = 0.25 * walk.radius;
    }
}

pub fn as_overlay(mut instance: Gd<Spatial>) -> Gd<Spatial> {
    instance.set_z_index(1);
    instance
}

/// A canvas item is culled by the bounds that it had when it last drew. At the top level, it would cover its crowd's siblings.
pub fn show_moved_instances(instance: &mut Gd<Spatial>) {
    instance.set_as_top_level(false);
    instance.set_global_transform(Transform2D::IDENTITY);
    instance.queue_redraw();
}

pub fn agent_texture(crowd: &Crowd) -> Option<&Gd<Resource>> {
    crowd.texture.as_ref()
}

/// A rectangle for a texture, or else a disc.
pub fn plain_agent(texture: Option<&Gd<Resource>>) -> Gd<Mesh> {
    const SIDES: u8 = 16;
    let size = texture.map_or(Vector2::ONE, |texture| texture.ask("get_size", &[]));
    let outline: Vec<Vector2> = match texture {
        Some(_) => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(Vector2::from_array).into(),
        None => {
            let angles = (0..SIDES).map(|side| std::f32::consts::TAU * f32::from(side) / f32::from(SIDES));
            angles.map(|angle| (Vector2::from_angle(angle) + Vector2::ONE) * 0.5).collect()
        }
    };
    let uvs = PackedVector2Array::from_iter(outline[1..].windows(2).flat_map(|side| [outline[0], side[0], side[1]]));
    let points = PackedVector2Array::from_iter(uvs.as_slice().iter().map(|&uv| (uv - Vector2::splat(0.5)) * size));
    let (mut mesh, arrays) =
        (ArrayMesh::new_gd(), [(ArrayType::VERTEX, points.to_variant()), (ArrayType::TEX_UV, uvs.to_variant())]);
    add_surface(&mut mesh, PrimitiveType::TRIANGLES, &arrays);
    mesh.upcast()
}
