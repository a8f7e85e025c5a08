//! Collision queries against slow, obvious versions, parry3d in f64, and known answers.

mod bodies;
mod bounds;
mod cases;
mod characters;
mod depths;
mod growth;
mod mesh;
mod pairs;
mod parts;
mod planar;
mod platforms;
mod projectiles;
mod push_out;
mod shapes;
mod sharing;
mod sweeps;
mod terrain;
mod walking;
mod world;

use igra::glam::Vec3;
use igra::random::Random;

fn point(random: &mut Random, extent: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.range(-extent, extent)))
}

/// A point with whole coordinates, so that things touch exactly.
fn lattice_point(random: &mut Random, extent: u32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.between(0, 2 * extent) as f32 - extent as f32))
}

fn published_mesh(name: &str) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    testkit::data::mesh(name).map(|(vertices, triangles)| (bytemuck::cast_vec(vertices), triangles))
}
