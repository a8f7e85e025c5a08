//! The tree in memory. Leaves of 32 points lie in KD order, by axis. Above them, each node holds the bounding boxes of
//! 16 children, so one SIMD step does the work of four binary levels. Node `i`'s children are `16 i ..` one level down.

use crate::NO_ID;
use crate::batch::memory::prefetch;
use crate::spatial::ALL_LAYERS;
use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::Vec3;

pub const LEAF_SIZE: usize = 32;
pub const FANOUT: usize = 16;
/// 32 × 16⁶ points is past the limit on a tree's size.
pub const MAX_LEVELS: usize = 6;

/// An empty lane has [`NO_ID`] and NaN coordinates, which fail every comparison.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Leaf {
    pub ids: [u32; LEAF_SIZE],
    pub axes: [[f32; LEAF_SIZE]; 3],
    pub layers: [u32; LEAF_SIZE],
}

/// What is below each child. After a removal it may overstate that, but never understates it.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Node {
    /// [`NO_ID`] where there is no child. It lets a search skip ties, such as a million points in one place.
    pub lowest_ids: [u32; FANOUT],
    /// For each axis, the least and the greatest coordinates.
    pub bounds: [[[f32; FANOUT]; 2]; 3],
    pub layers: [u32; FANOUT],
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub id: u32,
    pub position: Vec3,
    pub layers: u32,
}

/// Leaves and the nodes above them.
#[derive(Clone, Debug, Default)]
pub struct Tier {
    pub leaves: Vec<Leaf>,
    pub nodes: Vec<Node>,
    /// Where each level starts in `nodes`, from the one above the leaves to the root.
    pub level_starts: [usize; MAX_LEVELS],
    /// With no levels, the leaves are in no order and a search scans them all.
    pub levels: usize,
}

impl Entry {
    pub const EMPTY: Self = Self { id: NO_ID, position: Vec3::NAN, layers: 0 };
}

impl Leaf {
    pub const EMPTY: Self = Self { ids: [NO_ID; _], axes: [[f32::NAN; _]; 3], layers: [0; _] };

    #[inline(always)]
    pub fn prefetch<const D: usize>(&self) {
        prefetch(&self.ids);
        self.axes[..D].iter().for_each(prefetch);
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Entry {
        let position = Vec3::new(self.axes[0][lane], self.axes[1][lane], self.axes[2][lane]);
        Entry { id: self.ids[lane], position, layers: self.layers[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, entry: Entry) {
        (self.ids[lane], self.layers[lane]) = (entry.id, entry.layers);
        (0..3).for_each(|axis| self.axes[axis][lane] = entry.position[axis]);
    }
}

impl Node {
    pub const EMPTY: Self =
        Self { lowest_ids: [NO_ID; _], bounds: [[[f32::INFINITY; _], [f32::NEG_INFINITY; _]]; 3], layers: [0; _] };

    /// The lanes that have a child with something on these layers.
    #[inline(always)]
    pub fn occupied<S: Simd>(&self, simd: S, layers: u32) -> fearless_simd::mask32x16<S> {
        if layers == ALL_LAYERS {
            u32x16::load_array_ref(simd, &self.lowest_ids).simd_ne(NO_ID)
        } else {
            (u32x16::load_array_ref(simd, &self.layers) & layers).simd_ne(0)
        }
    }

    #[inline(always)]
    pub fn bounds<S: Simd>(&self, simd: S, axis: usize) -> [f32x16<S>; 2] {
        [f32x16::load_array_ref(simd, &self.bounds[axis][0]), f32x16::load_array_ref(simd, &self.bounds[axis][1])]
    }

    pub fn contains(&self, lane: usize, point: Vec3) -> bool {
        (0..3).all(|axis| (self.bounds[axis][0][lane]..=self.bounds[axis][1][lane]).contains(&point[axis]))
    }
}

impl Tier {
    pub fn clear(&mut self) {
        self.leaves.clear();
        self.nodes.clear();
        self.levels = 0;
    }

    /// Every entry with its index.
    pub fn entries(&self) -> impl Iterator<Item = (usize, Entry)> {
        let lanes = self.leaves.iter().flat_map(|leaf| (0..LEAF_SIZE).map(|lane| leaf.get(lane)));
        lanes.enumerate().filter(|(_, entry)| entry.id != NO_ID)
    }
}

/// The two halves of one of a leaf's arrays.
#[inline(always)]
pub fn halves<S: Simd, V: SimdBase<S>>(simd: S, lanes: &[V::Element; LEAF_SIZE]) -> [V; 2] {
    [V::from_slice(simd, &lanes[..16]), V::from_slice(simd, &lanes[16..])]
}

#[inline(always)]
pub fn lane_bits<S: Simd>(low: fearless_simd::mask32x16<S>, high: fearless_simd::mask32x16<S>) -> u32 {
    low.to_bitmask() as u32 | (high.to_bitmask() as u32) << 16
}
