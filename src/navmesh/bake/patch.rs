//! A *patch* has one sample of floor for each column of a block, a lane each.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{i32x8, prelude::*, u32x8};

/// In a sample's kind: the column's centre is inside a solid there.
pub const BURIED: u32 = 1 << 30;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Patch {
    /// The x, and the z in the upper half.
    pub column: [u32; 8],
    pub height: [f32; 8],
    /// The lowest and the highest that the floor goes within the column.
    pub low: [f32; 8],
    pub high: [f32; 8],
    /// [`ABSENT`](super::raster::ABSENT) where there is no floor.
    pub ceiling: [f32; 8],
    /// Where in the column there is floor.
    pub floor: [u32; 8],
    /// The area, and [`BURIED`].
    pub kind: [u32; 8],
    /// Where in the column something is in the way.
    pub wall: [u32; 8],
}

impl Patch {
    /// Their x and z.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S) -> [i32x8<S>; 2] {
        let columns = u32x8::load_array_ref(simd, &self.column).bitcast::<i32x8<S>>();
        [columns & 0xffff, columns >> 16]
    }
}
