//! Answers several box queries in one walk, with a query in each lane of a vector. Boxes that lie near each other
//! share most of their cells, and each item is read once for all of them.

use super::buckets::{BLOCK, Chain};
use super::cells::{Cell, Cells, LOOSENESS, ROOT};
use super::region::Region;
use super::walk::set_bits;
use crate::Result;
use crate::batch::memory::{TryVec, prefetch};
use crate::spatial::lists::TOGETHER;
use crate::spatial::selects;
use fearless_simd::{f32x16, prelude::*};

/// Seven cells can wait on each of fewer than 128 levels.
const STACK: usize = 1024;
/// How many chains are fetched from memory while the walk goes on.
const FETCHING: usize = 32;
const MATCHES: usize = 256;

struct Lanes<S: Simd, const AXES: usize> {
    min: [f32x16<S>; AXES],
    max: [f32x16<S>; AXES],
}

impl<S: Simd, const AXES: usize> Lanes<S, AXES> {
    /// Lanes without a box touch nothing.
    #[inline(always)]
    fn new(simd: S, boxes: &[Region]) -> Self {
        let nothing = [f32x16::splat(simd, f32::NAN); AXES];
        let mut lanes = Self { min: nothing, max: nothing };
        for (lane, region) in boxes.iter().enumerate().take(TOGETHER) {
            for axis in 0..AXES {
                (lanes.min[axis][lane], lanes.max[axis][lane]) = (region.min[axis], region.max[axis]);
            }
        }
        lanes
    }

    #[inline(always)]
    fn touching(&self, region: &Region) -> u16 {
        let mut touches = self.min[0].simd_le(region.max.x) & self.max[0].simd_ge(region.min.x);
        for axis in 1..AXES {
            touches &= self.min[axis].simd_le(region.max[axis]) & self.max[axis].simd_ge(region.min[axis]);
        }
        touches.to_bitmask() as u16
    }

    /// For each axis, the lanes that reach the loose bounds of a cell's low children, and of its high ones.
    #[inline(always)]
    fn sides(&self, cell: &Cell) -> [[u16; 2]; AXES] {
        let (overlap, mut sides) = (cell.half * (0.5 * (LOOSENESS - 1.0)), [[0; 2]; AXES]);
        for (axis, side) in sides.iter_mut().enumerate() {
            let low = self.min[axis].simd_le(cell.center[axis] + overlap).to_bitmask();
            *side = [low as u16, self.max[axis].simd_ge(cell.center[axis] - overlap).to_bitmask() as u16];
        }
        sides
    }
}

impl Cells {
    /// Appends each id under the place of each box that touches it.
    #[inline(always)]
    pub fn sift<S: Simd, const AXES: usize>(
        &self,
        simd: S,
        boxes: &[Region],
        layers: u32,
        found: &mut Vec<u64>,
    ) -> Result {
        let lanes = Lanes::<S, AXES>::new(simd, boxes);
        let (mut stack, mut waiting) = ([(ROOT, 0); STACK], 1);
        stack[0].1 = u16::MAX;
        let (mut chains, mut fetching) = ([Chain::default(); FETCHING], 0);
        while waiting > 0 {
            waiting -= 1;
            let (at, reaching) = stack[waiting % STACK];
            let cell = &self.cells[at as usize];
            self.buckets.prefetch(cell.chain);
            chains[fetching % FETCHING] = cell.chain;
            fetching += usize::from(cell.chain.len > 0);
            let sides = lanes.sides(cell);
            for octant in set_bits(cell.child_bits) {
                let reaching = (0..AXES).fold(reaching, |lanes, axis| lanes & sides[axis][octant >> axis & 1]);
                prefetch(&self.cells[cell.children[octant] as usize]);
                stack[waiting % STACK] = (cell.children[octant], reaching);
                waiting += usize::from(reaching != 0);
            }
            if fetching == FETCHING || waiting == 0 {
                self.scan_lanes(&lanes, &mut chains, std::mem::take(&mut fetching), layers, found)?;
            }
        }
        Ok(())
    }

    /// Takes one block from each chain in turn, so that its next has time to arrive.
    #[inline(always)]
    fn scan_lanes<S: Simd, const AXES: usize>(
        &self,
        lanes: &Lanes<S, AXES>,
        chains: &mut [Chain; FETCHING],
        mut count: usize,
        layers: u32,
        found: &mut Vec<u64>,
    ) -> Result {
        while count > 0 {
            let (mut matches, mut matched) = ([(0, 0); MATCHES], 0);
            const { assert!(FETCHING * BLOCK <= MATCHES) };
            for index in 0..std::mem::take(&mut count) {
                let mut chain = chains[index];
                let Some((items, used)) = self.buckets.next_block(&mut chain) else { continue };
                self.buckets.prefetch(chain);
                chains[count % FETCHING] = chain;
                count += usize::from(chain.len > 0);
                for (place, item) in items.iter().enumerate() {
                    let touching = lanes.touching(&item.region);
                    matches[matched % MATCHES] = (item.id, touching);
                    matched += usize::from((touching != 0) & (place < used) & selects(layers, item.layers));
                }
            }
            append(&matches[..matched], found)?;
        }
        Ok(())
    }
}

#[inline(never)]
fn append(matches: &[(u32, u16)], found: &mut Vec<u64>) -> Result {
    for &(id, mut lanes) in matches {
        while lanes != 0 {
            found.try_push(u64::from(lanes.trailing_zeros()) << 32 | u64::from(id))?;
            lanes &= lanes - 1;
        }
    }
    Ok(())
}
