//! An eight-wide bounding volume hierarchy (BVH, or AABB tree). A node holds its children's boxes by axis, so one SIMD
//! step tests all eight. Boxes are padded, a child's index is above its parent's, and no path is longer than
//! [`MAX_DEPTH`].

mod box_packet;
mod build;
mod dynamic;
mod merge;
mod ray_packet;
mod region;
mod slab_test;
mod traversal;
mod wavefront;

pub use box_packet::{BoxTraversal, PACKET_BOXES};
pub use build::{Item, Leaves};
pub use dynamic::{DynamicBvh, Leaf};
pub use ray_packet::{Column, PACKET_RAYS, RayPacket, at, at_mut};
pub use region::Region;
pub use slab_test::SlabRay;
pub use traversal::{LeafData, STOP};
pub use wavefront::{IN_FLIGHT, Wavefront};

use crate::geometry::Aabb;
use crate::pages;
use bytemuck::{Pod, Zeroable};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::Vec3;

pub const WIDTH: usize = 8;
const MAX_DEPTH: usize = 30;
/// Marks a child that is a leaf; the other bits are its owner's.
const LEAF: u32 = 1 << 31;
/// The child that ends a traversal.
const DONE: u32 = u32::MAX;
/// Node 0 has no boxes and only [`DONE`] children, which lets a wavefront step without branching.
const ROOT: u32 = 1;
/// The reach of a box that stands for a half-space.
pub const UNBOUNDED: f32 = 1e15;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
struct Node {
    /// The lowest x, y and z, then the highest.
    bounds: [[f32; WIDTH]; 6],
    children: [u32; WIDTH],
    /// The union of the layers below each child.
    layers: [u32; WIDTH],
}

impl Node {
    const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
        Self { bounds: [low, low, low, high, high, high], children: [DONE; WIDTH], layers: [0; WIDTH] }
    };

    /// A bit for each child on one of the layers that touches a box.
    #[inline(always)]
    fn touching<S: Simd>(&self, simd: S, bounds: &Aabb, layers: u32) -> u32 {
        let mut met = (u32x8::load_array_ref(simd, &self.layers) & layers).simd_ne(0);
        for axis in 0..3 {
            met &= f32x8::load_array_ref(simd, &self.bounds[axis]).simd_le(bounds.max[axis])
                & f32x8::load_array_ref(simd, &self.bounds[axis + 3]).simd_ge(bounds.min[axis]);
        }
        met.to_bitmask() as u32
    }

    #[inline]
    fn lane(&self, lane: usize) -> Aabb {
        let [x, y, z, far_x, far_y, far_z] = &self.bounds;
        Aabb::new(Vec3::new(x[lane], y[lane], z[lane]), Vec3::new(far_x[lane], far_y[lane], far_z[lane]))
    }

    #[inline]
    fn set_lane(&mut self, lane: usize, bounds: &Aabb) {
        for (row, value) in self.bounds.iter_mut().zip(bytemuck::must_cast::<Aabb, [f32; 6]>(*bounds)) {
            row[lane] = value;
        }
    }
}

#[derive(Debug, Default)]
pub struct Bvh {
    /// Empty, or node 0 and then the root.
    nodes: Vec<Node>,
}

impl Bvh {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn leaves(&self) -> impl Iterator<Item = u32> {
        let children = self.nodes.iter().flat_map(|node| node.children);
        children.filter(|&child| child >= LEAF && child != DONE).map(|child| child - LEAF)
    }

    /// Aligned memory shrinks by copying, which `Vec`'s own method would abort on failing.
    pub fn shrink_to_fit(&mut self) {
        let mut nodes = Vec::new();
        if pages::reserve(&mut nodes, self.nodes.len()).is_ok() {
            nodes.extend_from_slice(&self.nodes);
            self.nodes = nodes;
        }
    }
}

/// A ray or a box of a packet, and a node or a leaf whose bounds it meets.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub struct Candidate {
    pub query: u32,
    pub item: u32,
}
