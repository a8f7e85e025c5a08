//! Collision queries: touching boxes, meshes, tests between shapes, and a [`World`] to move, sweep and shoot through.
//!
//! Shapes are closed, so touching counts. Ties go to the lowest id.

pub(crate) mod bvh;
mod cast;
mod contact;
mod convex;
mod culling;
mod fit;
mod frame;
mod hit_lists;
mod lines;
mod mesh;
mod pairs;
mod planar;
mod push_out;
mod ray;
mod raycast;
mod shape;
mod tessellation;
mod world;

pub use crate::geometry::{Aabb, MAX_COORDINATE};
pub use cast::{CastOptions, Hit, Ray};
pub use contact::Contact;
pub use culling::{MAX_PLANES, Plane, Side, cull_boxes, cull_spheres, frustum_planes};
pub use fit::{Fit, Sphere};
pub use frame::Placement;
pub(crate) use hit_lists::gather_hits;
pub use lines::Line;
pub use mesh::{Heightfield, HeightfieldEdit, MAX_HULL_POINTS, MAX_TRIANGLES, Mesh, Samples};
pub use pairs::{Pair, aabb_pairs};
pub use planar::{MAX_POLYGON_POINTS, rotation_2d};
pub use shape::{Body, Compound, Shape};
pub(crate) use tessellation::{Facet, Tessellation};
pub use world::{
    CharacterMove, CharacterOptions, CharacterTouch, Collider, ContactPhase, MAX_GROUP, MAX_OBJECTS, ShapeQuery,
    SweepQuery, World, whole_group,
};
pub use world::{Projectile, ProjectileEvent, ProjectileOptions};

use crate::batch::{Out, Output};

/// Replaces the items. It grows by an eighth to spare, not by doubling, and fails before it changes anything.
fn copy_into<T: Copy>(items: &mut Vec<T>, source: &[T]) -> crate::Result {
    if items.capacity() < source.len() {
        crate::pages::reserve(items, source.len() + source.len() / 8 - items.len())?;
    }
    source.clone_into(items);
    Ok(())
}

/// Fills in the answer to each of a batch of shape queries, on the pool if there are many.
pub(crate) fn answer_each<T: bytemuck::Pod + Send>(answers: &mut [Out<T>], answer: &(dyn Fn(usize) -> T + Sync)) {
    const QUERIES_PER_TASK: usize = 64;
    const NANOS_PER_QUERY: usize = 200;
    let nanos = answers.len().saturating_mul(NANOS_PER_QUERY);
    crate::batch::pool::for_each(nanos, answers.chunks_mut(QUERIES_PER_TASK).enumerate(), |(task, answers)| {
        answers.set_each((task * QUERIES_PER_TASK..).map(answer));
    });
}
