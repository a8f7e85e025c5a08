//! The peer's side, which `recast.cpp` holds.

use crate::{OBSTACLE_HEIGHT, OBSTACLE_RADIUS, Triangles, igra};
use glam::Vec3;
use std::ffi::c_void;

#[link(name = "recast_peer", kind = "static")]
#[link(name = "Recast")]
#[link(name = "DetourCrowd")]
#[link(name = "Detour")]
#[link(name = "DetourTileCache")]
#[link(name = "stdc++")]
unsafe extern "C" {
    fn peer_level(
        vertices: *const Vec3,
        vertex_count: i32,
        indices: *const [u32; 3],
        count: i32,
        tile_cells: i32,
    ) -> *mut c_void;
    fn peer_level_free(level: *mut c_void);
    fn peer_bake(level: *mut c_void) -> *mut c_void;
    fn peer_free(mesh: *mut c_void);
    fn peer_navmesh(mesh: *mut c_void) -> *mut c_void;
    fn peer_bytes(mesh: *mut c_void) -> usize;
    fn peer_triangles(mesh: *mut c_void, corners: *mut [Vec3; 3], capacity: i32) -> i32;
    fn peer_locate(mesh: *mut c_void, position: &Vec3, point: &mut Vec3) -> u32;
    fn peer_path(mesh: *mut c_void, start: &Vec3, goal: &Vec3) -> f32;
    fn peer_raycast(mesh: *mut c_void, polygon: u32, start: &Vec3, goal: &Vec3, end: &mut Vec3) -> f32;
    fn peer_cache(level: *mut c_void) -> *mut c_void;
    fn peer_add(cache: *mut c_void, foot: &Vec3, radius: f32, height: f32) -> u32;
    fn peer_remove(cache: *mut c_void, obstacle: u32);
    fn peer_cache_mesh(cache: *mut c_void) -> *mut c_void;
}

pub struct Level(*mut c_void);
pub struct Mesh(*mut c_void);
pub struct Cache(*mut c_void);

impl Level {
    /// A `tile_cells` of 0 bakes it whole.
    pub fn new((vertices, indices): &Triangles, tile_cells: i32) -> Self {
        Self(unsafe {
            peer_level(vertices.as_ptr(), vertices.len() as i32, indices.as_ptr(), indices.len() as i32, tile_cells)
        })
    }

    pub fn bake(&self) -> Mesh {
        Mesh(unsafe { peer_bake(self.0) })
    }

    pub fn cache(&self) -> Cache {
        Cache(unsafe { peer_cache(self.0) })
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        unsafe { peer_level_free(self.0) }
    }
}

impl Mesh {
    /// Its `dtNavMesh`.
    pub fn detour(&self) -> *mut c_void {
        unsafe { peer_navmesh(self.0) }
    }

    pub fn bytes(&self) -> usize {
        unsafe { peer_bytes(self.0) }
    }

    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut corners = vec![[Vec3::ZERO; 3]; unsafe { peer_triangles(self.0, std::ptr::null_mut(), 0) } as usize];
        unsafe { peer_triangles(self.0, corners.as_mut_ptr(), corners.len() as i32) };
        corners
    }

    pub fn locate(&self, position: Vec3) -> (u32, Vec3) {
        let mut point = Vec3::ZERO;
        (unsafe { peer_locate(self.0, &position, &mut point) }, point)
    }

    pub fn path(&self, [start, goal]: &[Vec3; 2]) -> Option<f32> {
        Some(unsafe { peer_path(self.0, start, goal) }).filter(|length| *length >= 0.0)
    }

    pub fn raycast(&self, (polygon, start): (u32, Vec3), shift: Vec3) -> f32 {
        unsafe { peer_raycast(self.0, polygon, &start, &(start + shift), &mut Vec3::default()) }
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        unsafe { peer_free(self.0) }
    }
}

impl Cache {
    /// Adds an upright cylinder, looks, and removes it. The cache leaves growing it by the agent to its caller.
    pub fn with_obstacle<R>(&self, foot: Vec3, look: impl FnOnce() -> R) -> R {
        let (base, radius) = (foot - Vec3::Y * 0.5, OBSTACLE_RADIUS + igra::RADIUS);
        let (obstacle, seen) = (unsafe { peer_add(self.0, &base, radius, OBSTACLE_HEIGHT + 0.5) }, look());
        unsafe { peer_remove(self.0, obstacle) };
        seen
    }

    /// Whether there is floor straight above or below.
    pub fn covers(&self, position: Vec3) -> bool {
        let mut point = Vec3::ZERO;
        let polygon = unsafe { peer_locate(peer_cache_mesh(self.0), &position, &mut point) };
        polygon != 0 && (point - position).with_y(0.0).length() < 1e-3
    }
}
