//! The types, names and conventions of 3D.

use super::twins::Crowd;
use super::twins::region::Region;
use crate::dynamic::{Dynamic, instantiate};
use godot::classes::Mesh;
use godot::prelude::*;
use igra::glam::{Affine3A, IVec2, Mat3, Quat, Vec3};
use igra::navmesh::BakeOptions;
use igra::path::{GridPlane, WalkOptions};

pub type Spatial = Node3D;
pub type Notification = godot::classes::notify::Node3DNotification;
pub type Vector = Vector3;
pub type Vectors = PackedVector3Array;
pub type Rotations = PackedVector4Array;
pub type Transform = Transform3D;
pub type Bounds = Aabb;
pub type Point = Vec3;

pub const SUFFIX: &str = "3D";
pub const PLANE: GridPlane = GridPlane::Xz;
pub const UP: Vector = Vector3::UP;
/// Default lengths are multiples of this.
pub const METRE: f32 = 1.0;
/// The way that things stand up from the floor.
pub const HEIGHT_AXIS: Vec3 = Vec3::Y;
pub const TRANSFORM_FLOATS: usize = 12;
pub const MULTIMESH_FORMAT: i32 = 1;

pub const SHAPE_CLASS: &str = "Shape3D";
pub const SEPARATION_RAY_CLASS: &str = "SeparationRayShape3D";
pub const COLLISION_OBJECT_CLASS: &str = "CollisionObject3D";
pub const STATIC_BODY_CLASS: &str = "StaticBody3D";
pub const MOVING_CLASSES: [&str; 2] = ["RigidBody3D", "CharacterBody3D"];
pub const MESH_INSTANCE_CLASS: &str = "MeshInstance3D";
pub const MULTIMESH_INSTANCE_CLASS: &str = "MultiMeshInstance3D";
pub const TILES_CLASS: &str = "GridMap";

pub fn widen(vector: Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}

pub fn narrow(vector: Vec3) -> Vector {
    Vector3::new(vector.x, vector.y, vector.z)
}

pub fn affine(transform: Transform) -> Affine3A {
    let [x, y, z] = transform.basis.to_cols().map(widen);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, y, z), widen(transform.origin))
}

pub fn quaternions(rotations: &Rotations) -> Vec<Quat> {
    rotations.as_slice().iter().map(|turn| Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w)).collect()
}

pub fn corners(bounds: Bounds) -> [Vec3; 2] {
    [bounds.position, bounds.position + bounds.size].map(widen)
}

pub fn tile_coordinates(cell: IVec2) -> Vector3i {
    Vector3i::new(cell.x, 0, cell.y)
}

/// Turns -z to a direction seen from above.
pub fn looking_along(direction: Vec3) -> Mat3 {
    let back = (-direction).with_y(0.0).normalize_or(Vec3::Z);
    Mat3::from_cols(Vec3::Y.cross(back), Vec3::Y, back)
}

pub fn turn(node: &mut Gd<Spatial>, direction: Vec3) {
    let [x, y, z] = looking_along(direction).to_cols_array_2d().map(Vector3::from_array);
    let basis = node.get_global_basis();
    let [width, height, depth] = basis.to_cols().map(Vector3::length);
    // Godot's own scale puts a mirror on all three axes, which would turn the node upside down.
    let scale = match basis.determinant() < 0.0 {
        true if basis.col_b().y < 0.0 => Vector3::new(width, -height, depth),
        true => Vector3::new(-width, height, depth),
        false => Vector3::new(width, height, depth),
    };
    node.set_global_basis(Basis::from_cols(x * scale.x, y * scale.y, z * scale.z));
}

pub fn complete_recipe(region: &Region, walk: &mut WalkOptions, bake: &mut BakeOptions) {
    (walk.height, walk.step_height) = (region.agent_height, region.agent_max_climb);
    walk.max_slope = region.agent_max_slope.to_radians();
    (bake.max_drop, bake.max_jump) = (region.max_drop, region.max_jump);
}

fn vertex_color_material() -> Gd<Resource> {
    let material: Gd<Resource> = instantiate("StandardMaterial3D");
    material.write("vertex_color_use_as_albedo", true);
    material.write("vertex_color_is_srgb", true);
    material
}

pub fn as_overlay(instance: Gd<Spatial>) -> Gd<Spatial> {
    const UNSHADED: i32 = 0;
    const ALPHA: i32 = 1;
    const BOTH_SIDES: i32 = 2;
    const NO_SHADOW: i32 = 0;
    let material = vertex_color_material();
    material.write("shading_mode", UNSHADED);
    material.write("transparency", ALPHA);
    material.write("cull_mode", BOTH_SIDES);
    instance.write("material_override", material);
    instance.write("cast_shadow", NO_SHADOW);
    instance
}

/// The renderer follows a 3D MultiMesh's bounds by itself.
pub fn show_moved_instances(_: &mut Gd<Spatial>) {}

/// A mesh's material has its textures.
pub fn agent_texture(_: &Crowd) -> Option<&Gd<Resource>> {
    None
}

pub fn plain_agent(_texture: Option<&Gd<Resource>>) -> Gd<Mesh> {
    let capsule: Gd<Mesh> = instantiate("CapsuleMesh");
    capsule.write("radial_segments", 8);
    capsule.write("rings", 2);
    capsule.write("material", vertex_color_material());
    capsule
}
