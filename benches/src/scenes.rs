//! Meshes, worlds and rays that the collision suites share.

use crate::abi::{IgraBody, IgraCollider, IgraHit, IgraMesh, IgraRay, IgraWorld};
use crate::call;
use bytemuck::{Zeroable, cast};
use fastrand::Rng;
use glam::Vec3;
use std::ptr::null;

/// A point in the cube from -1 to 1.
pub fn point(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// Endless rays in every direction, from points spread through a box.
pub fn rays(count: usize, center: Vec3, half_extents: Vec3) -> Vec<IgraRay> {
    let random = &mut Rng::with_seed(7);
    let ray = |_| {
        let (origin, direction) = (cast(center + point(random) * half_extents), cast(point(random).normalize()));
        IgraRay { origin, direction, max_distance: f32::INFINITY, layers: u32::MAX }
    };
    (0..count).map(ray).collect()
}

/// Checks a peer's distances against Igra's hits. One in a thousand may differ, by grazing an edge.
pub fn assert_agree(hits: &[IgraHit], distances: impl Iterator<Item = Option<f32>>) {
    assert_agree_within(hits, distances, 1e-2);
}

/// Like [`assert_agree`], for a peer whose iteration stops short.
pub fn assert_agree_within(hits: &[IgraHit], distances: impl Iterator<Item = Option<f32>>, tolerance: f32) {
    let agrees = |(hit, distance): &(&IgraHit, Option<f32>)| match distance {
        Some(distance) => hit.outcome == 1 && (hit.distance - distance).abs() <= tolerance,
        None => hit.outcome == 0,
    };
    let differences = hits.len() - hits.iter().zip(distances).filter(agrees).count();
    assert!(differences <= hits.len() / 1000, "{differences} of {} answers differ", hits.len());
    assert!(hits.iter().filter(|hit| hit.outcome == 1).count() > hits.len() / 10, "too few hits to compare");
}

pub struct Triangles {
    pub name: &'static str,
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// A bumpy ring of 74k triangles, long thin triangles, and the Recast dungeon where there is a copy.
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::ring(), Self::slivers()];
        all.extend(testkit::data::mesh("dungeon.obj").map(|(vertices, indices)| Self {
            name: "dungeon.obj",
            vertices: bytemuck::cast_vec(vertices),
            indices,
        }));
        all
    }

    fn ring() -> Self {
        const SIDE: u32 = 192;
        let cells = || (0..SIDE * SIDE).map(|index| (index / SIDE, index % SIDE));
        let vertex = |(i, j): (u32, u32)| {
            let [u, v] = [i, j].map(|step| step as f32 * std::f32::consts::TAU / SIDE as f32);
            let tube = 4.0 + (7.0 * u).sin() * (5.0 * v).cos() + 0.2 * (31.0 * u + 17.0 * v).sin();
            Vec3::new((10.0 + tube * v.cos()) * u.cos(), tube * v.sin(), (10.0 + tube * v.cos()) * u.sin())
        };
        let at = |i, j| i % SIDE * SIDE + j % SIDE;
        let quad = |(i, j)| [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]];
        Self {
            name: "a 74k-triangle mesh",
            vertices: cells().map(vertex).collect(),
            indices: cells().flat_map(quad).collect(),
        }
    }

    /// The triangles of [`Mesh::hills`].
    pub fn hills() -> Self {
        let grid = |side: usize| (0..side * side).map(move |index| (index % side, index / side));
        let at = |x, z| (z * HILLS_SIDE + x) as u32;
        let cell = |(x, z)| [[at(x, z), at(x, z + 1), at(x + 1, z + 1)], [at(x, z), at(x + 1, z + 1), at(x + 1, z)]];
        Self {
            name: "a heightfield of 512² cells",
            vertices: grid(HILLS_SIDE).map(|(x, z)| Vec3::new(x as f32, hill_height(x, z), z as f32)).collect(),
            indices: grid(HILLS_SIDE - 1).flat_map(cell).collect(),
        }
    }

    fn slivers() -> Self {
        let random = &mut Rng::with_seed(3);
        let sliver = |_| {
            let corner = point(random) * 50.0;
            [corner, corner + point(random) * 15.0, corner + point(random) * 0.5]
        };
        let indices = (0..10_000).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
        Self { name: "10k long thin triangles", vertices: (0..10_000).flat_map(sliver).collect(), indices }
    }

    pub fn rays(&self, count: usize) -> Vec<IgraRay> {
        let (min, max) =
            self.vertices.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
        rays(count, (min + max) / 2.0, (max - min) / 2.0)
    }

    pub fn build(&self) -> Mesh {
        let (mut mesh, vertices, indices) =
            (IgraMesh::zeroed(), self.vertices.as_ptr().cast(), self.indices.as_ptr().cast());
        let (vertex_count, triangle_count) = (self.vertices.len() as u32, self.indices.len() as u32);
        call!(igra_mesh_create(vertices, 12, vertex_count, indices, triangle_count, null(), &mut mesh));
        Mesh(mesh)
    }
}

/// The samples along a side of [`Mesh::hills`], which are 1 apart.
pub const HILLS_SIDE: usize = 513;

pub fn hill_height(x: usize, z: usize) -> f32 {
    (x as f32 * 0.2).sin() * (z as f32 * 0.15).cos() * 2.0
}

pub struct Mesh(pub IgraMesh);

impl Mesh {
    /// A heightfield.
    pub fn hills() -> Self {
        let heights = Vec::from_iter((0..HILLS_SIDE.pow(2)).map(|at| hill_height(at % HILLS_SIDE, at / HILLS_SIDE)));
        let (mut mesh, side) = (IgraMesh::zeroed(), HILLS_SIDE as u32);
        call!(igra_mesh_create_heightfield(side, side, heights.as_ptr(), null(), &cast(Vec3::ONE), null(), &mut mesh));
        Self(mesh)
    }

    pub fn raycast(&self, rays: &[IgraRay], hits: &mut [IgraHit]) {
        call!(igra_mesh_raycast(self.0, rays.as_ptr(), rays.len() as u32, null(), hits[..rays.len()].as_mut_ptr()));
    }
}

impl Drop for Mesh {
    fn drop(&mut self) {
        call!(igra_mesh_destroy(self.0));
    }
}

pub struct World(pub IgraWorld);

impl World {
    /// Moving colliders on layer 0, with ids from 0.
    pub fn new(bodies: &[IgraBody]) -> Self {
        Self::flagged(bodies, 0)
    }

    pub fn flagged(bodies: &[IgraBody], flags: u32) -> Self {
        let colliders = Vec::from_iter(bodies.iter().map(|&body| IgraCollider { body, layers: 1, flags, user: 0 }));
        let (mut world, mut ids) = (IgraWorld::zeroed(), vec![0; bodies.len()]);
        call!(igra_world_create(&mut world));
        call!(igra_world_add(world, colliders.as_ptr(), bodies.len() as u32, ids.as_mut_ptr()));
        Self(world)
    }

    pub fn raycast(&self, rays: &[IgraRay], hits: &mut [IgraHit]) {
        let (count, hits) = (rays.len() as u32, hits[..rays.len()].as_mut_ptr());
        call!(igra_world_raycast(self.0, rays.as_ptr(), null(), count, null(), hits));
    }
}

impl Drop for World {
    fn drop(&mut self) {
        call!(igra_world_destroy(self.0));
    }
}
