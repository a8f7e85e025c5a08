//! Igra's side, for the agent of Recast's demo.

use crate::{OBSTACLE_HEIGHT, OBSTACLE_RADIUS, Triangles};
use bytemuck::{Zeroable, must_cast};
use glam::Vec3;
use igra_bench::abi::*;
use igra_bench::call;
use std::ptr::{null, null_mut};

pub const RADIUS: f32 = 0.6;

pub struct Level {
    world: IgraWorld,
    bounds: IgraAabb,
}

pub struct Mesh(pub IgraNavMesh);

fn body(kind: u32) -> IgraBody {
    IgraBody { kind, ..Zeroable::zeroed() }
}

pub fn allocated_bytes() -> u64 {
    unsafe { igra_allocated_bytes() }
}

impl Level {
    pub fn new((vertices, indices): &Triangles) -> Self {
        let (mut mesh, mut world, mut collider) = Zeroable::zeroed();
        call!(igra_mesh_create(
            vertices.as_ptr().cast(),
            12,
            vertices.len() as u32,
            indices.as_ptr().cast(),
            indices.len() as u32,
            null(),
            &mut mesh
        ));
        call!(igra_world_create(&mut world));
        call!(igra_collider_init(&mut collider));
        collider.body = IgraBody { geometry: mesh.bits, b: must_cast(Vec3::ONE), ..body(IGRA_SHAPE_MESH) };
        collider.flags = IGRA_COLLIDER_STATIC;
        call!(igra_world_add(world, &collider, 1, &mut 0));
        call!(igra_mesh_destroy(mesh));
        let corners = [Vec3::min, Vec3::max].map(|pick| vertices.iter().copied().reduce(pick).unwrap());
        Self { world, bounds: must_cast(corners) }
    }

    pub fn bake(&self) -> Mesh {
        let (mut walk, mut mesh) = Zeroable::zeroed();
        call!(igra_walk_options_init(&mut walk, size_of::<IgraWalkOptions>() as u32));
        (walk.radius, walk.step_height) = (RADIUS, 0.9);
        call!(igra_navmesh_bake(self.world, &self.bounds, &walk, null(), &mut mesh));
        Mesh(mesh)
    }

    /// How far a point is above or below the ground.
    pub fn height_error(&self, point: Vec3) -> f32 {
        let (mut ray, mut hit) = Zeroable::zeroed();
        call!(igra_ray_init(&mut ray));
        (ray.origin, ray.direction) = (must_cast(point + Vec3::Y), must_cast(Vec3::NEG_Y));
        call!(igra_world_raycast(self.world, &ray, null(), 1, null(), &mut hit));
        if hit.outcome == IGRA_FOUND { (hit.distance - 1.0).abs() } else { f32::INFINITY }
    }
}

impl Mesh {
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut needed = 0;
        unsafe { igra_navmesh_triangles(self.0, null_mut(), 0, &mut needed) };
        let mut corners = vec![[Vec3::ZERO; 3]; needed as usize / 3];
        call!(igra_navmesh_triangles(self.0, corners.as_mut_ptr().cast(), needed, &mut needed));
        corners
    }

    pub fn locate(&self, position: Vec3) -> IgraNavPlace {
        let mut place = Zeroable::zeroed();
        call!(igra_navmesh_locate(self.0, &must_cast(position), 12, 1, null(), &mut place));
        place
    }

    /// Whether there is floor straight above or below, within a step.
    pub fn covers(&self, position: Vec3) -> bool {
        let place = self.locate(position);
        let offset = must_cast::<_, Vec3>(place.point) - position;
        place.outcome == IGRA_FOUND && offset.with_y(0.0).length() < 1e-3 && offset.y.abs() < 0.9
    }

    /// Corners only.
    pub fn paths(&self, requests: &[[Vec3; 2]], paths: &mut [IgraPath], steps: &mut [IgraNavStep]) {
        let mut options = Zeroable::zeroed();
        call!(igra_nav_path_options_init(&mut options, size_of::<IgraNavPathOptions>() as u32));
        options.corners_only = 1;
        call!(igra_navmesh_find_paths(
            self.0,
            requests.as_ptr().cast(),
            requests.len() as u32,
            &options,
            paths.as_mut_ptr(),
            steps.as_mut_ptr(),
            steps.len() as u32,
            &mut 0
        ));
    }

    pub fn raycast(&self, starts: &[IgraNavPlace], shifts: &[Vec3], hits: &mut [IgraNavHit]) {
        call!(igra_navmesh_raycast(
            self.0,
            starts.as_ptr(),
            shifts.as_ptr().cast(),
            starts.len() as u32,
            null(),
            hits.as_mut_ptr()
        ));
    }

    /// Adds an upright capsule, looks, and removes it.
    pub fn with_obstacle<R>(&self, foot: Vec3, look: impl FnOnce() -> R) -> R {
        let (position, b, mut id) = (must_cast(foot), must_cast(Vec3::Y * OBSTACLE_HEIGHT), 0);
        let capsule = IgraBody { position, b, radius: OBSTACLE_RADIUS, ..body(IGRA_SHAPE_CAPSULE) };
        call!(igra_navmesh_add_obstacles(self.0, &capsule, 1, &mut id));
        let seen = look();
        call!(igra_navmesh_remove_obstacles(self.0, &id, 1));
        seen
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        call!(igra_world_destroy(self.world));
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        call!(igra_navmesh_destroy(self.0));
    }
}
