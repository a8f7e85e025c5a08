//! Batched traversal by a packet of box queries, one in each SIMD lane. Boxes that lie near each other share most of
//! their cells, and each item is read once for all of them.

use super::buckets::{BLOCK, Chain, Item, NONE};
use super::cells::{Cell, Cells, LOOSENESS, ROOT};
use crate::Result;
use crate::batch::memory::prefetch;
use crate::geometry::Aabb;
use crate::spatial::lists::PACKET;
use crate::spatial::selects;
use fearless_simd::{f32x16, prelude::*, u16x32};

/// How many cells are opened together, without a branch between them.
const ROUND: usize = 16;
/// With more cells waiting, they are opened one at a time, and so at most seven more wait on each level.
const WIDE_UP_TO: usize = 256;
/// Cells halve from 2⁶⁰ to 2⁻²⁴ at most, which is fewer than 90 levels.
const STACK: usize = (WIDE_UP_TO + 7 * (ROUND + 90)).next_power_of_two();
/// How many chains are fetched from memory while the walk goes on.
const FETCHING: usize = 64;
const HALF: usize = BLOCK / 2;
/// A set of the items in this many half blocks is one `u64`.
const SCANNED: usize = 64 / HALF;
const UNUSED: [Item; HALF] = [Item { region: Aabb::EVERYWHERE, id: 0, layers: 0 }; _];

struct Lanes<S: Simd, const AXES: usize> {
    min: [f32x16<S>; AXES],
    max: [f32x16<S>; AXES],
}

impl<S: Simd, const AXES: usize> Lanes<S, AXES> {
    /// Lanes without a box touch nothing.
    #[inline(always)]
    fn new(simd: S, boxes: &[Aabb]) -> Self {
        let nothing = [f32x16::splat(simd, f32::NAN); AXES];
        let mut lanes = Self { min: nothing, max: nothing };
        for (lane, region) in boxes.iter().enumerate().take(PACKET) {
            for axis in 0..AXES {
                (lanes.min[axis][lane], lanes.max[axis][lane]) = (region.min[axis], region.max[axis]);
            }
        }
        lanes
    }

    #[inline(always)]
    fn touching(&self, region: &Aabb) -> u16 {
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
    pub fn collect_packet<S: Simd, const AXES: usize>(
        &self,
        simd: S,
        boxes: &[Aabb],
        layers: u32,
        found: &mut Vec<u64>,
    ) -> Result {
        let lanes = Lanes::<S, AXES>::new(simd, boxes);
        // Cells, each with the lanes that reach it.
        let (mut stack, mut waiting) = ([[0u32; 2]; STACK], 1);
        stack[0] = [ROOT, u16::MAX.into()];
        let (mut chains, mut fetching) = ([Chain::default(); FETCHING], 0);
        let mut parents = [[0; 2]; ROUND];
        while waiting > 0 {
            let round = if waiting <= WIDE_UP_TO { waiting.min(ROUND) } else { 1 };
            waiting -= round;
            let mut parent_count = 0;
            for &[at, reaching] in &stack[waiting..][..round] {
                let cell = &self.cells[at as usize];
                self.buckets.prefetch(cell.chain);
                (chains[fetching % FETCHING], parents[parent_count % ROUND]) = (cell.chain, [at, reaching]);
                fetching += usize::from(cell.chain.len > 0);
                parent_count += usize::from(cell.child_bits != 0);
            }
            let first_new = waiting;
            for &[at, reaching] in &parents[..parent_count] {
                let cell = &self.cells[at as usize];
                let sides = lanes.sides(cell);
                for (octant, &child) in cell.children[..1 << AXES].iter().enumerate() {
                    let reaching =
                        (0..AXES).fold(reaching as u16, |lanes, axis| lanes & sides[axis][octant >> axis & 1]);
                    stack[waiting % STACK] = [child, reaching.into()];
                    waiting += usize::from((reaching != 0) & (child != NONE));
                }
            }
            stack[first_new..waiting].iter().for_each(|&[at, _]| prefetch(&self.cells[at as usize]));
            // Longer chains go on with the next cells, so that their next blocks have time to arrive.
            while fetching > FETCHING - ROUND || (waiting == 0 && fetching > 0) {
                fetching = self.scan_lanes(&lanes, &mut chains[..fetching], layers, found)?;
            }
        }
        Ok(())
    }

    /// Takes one block from each chain. Moves the chains that have more to the front, and counts them.
    #[inline(always)]
    fn scan_lanes<S: Simd, const AXES: usize>(
        &self,
        lanes: &Lanes<S, AXES>,
        chains: &mut [Chain],
        layers: u32,
        found: &mut Vec<u64>,
    ) -> Result<usize> {
        // A chain's first block is often half empty, and then its other half is left out.
        let (mut halves, mut used_bits) = ([&UNUSED; 2 * FETCHING], [0u8; 2 * FETCHING]);
        let (mut kept, mut count) = (0, 0);
        for index in 0..chains.len() {
            let mut chain = chains[index];
            let Some((items, used)) = self.buckets.next_block(&mut chain) else { continue };
            self.buckets.prefetch(chain);
            chains[kept] = chain;
            kept += usize::from(chain.len > 0);
            for (side, half) in items.as_chunks().0.iter().enumerate() {
                let bits = ((1 << used) - 1) >> (HALF * side) & ((1 << HALF) - 1);
                (halves[count % halves.len()], used_bits[count % halves.len()]) = (half, bits as u8);
                count += usize::from(bits != 0);
            }
        }
        for (halves, used_bits) in halves[..count].chunks(SCANNED).zip(used_bits.chunks(SCANNED)) {
            let (mut touching, mut in_use) = ([[0; HALF]; SCANNED], 0);
            for (place, ((half, &bits), touching)) in halves.iter().zip(used_bits).zip(&mut touching).enumerate() {
                for (touching, item) in touching.iter_mut().zip(*half) {
                    *touching = lanes.touching(&item.region);
                }
                in_use |= u64::from(bits) << (HALF * place);
            }
            let mut touched = 0;
            for (part, masks) in touching.as_flattened().chunks_exact(32).enumerate() {
                touched |= u16x32::from_slice(lanes.min[0].simd, masks).simd_ne(0).to_bitmask() << (32 * part);
            }
            append(halves, &mut touching, touched & in_use, layers, found)?;
        }
        Ok(kept)
    }
}

/// `items` has a bit for each item that some lane touches. Each round takes one lane from every item, since a loop over
/// an item's own lanes mispredicts.
#[inline(never)]
fn append(
    halves: &[&[Item; HALF]],
    touching: &mut [[u16; HALF]; SCANNED],
    mut items: u64,
    layers: u32,
    found: &mut Vec<u64>,
) -> Result {
    let (mut keys, touching) = ([0; SCANNED * HALF], touching.as_flattened_mut());
    while items != 0 {
        let (mut round, mut count) = (std::mem::take(&mut items), 0);
        while round != 0 {
            let place = round.trailing_zeros() as usize;
            let (item, lanes) = (&halves[place / HALF][place % HALF], &mut touching[place]);
            keys[count % keys.len()] = u64::from(lanes.trailing_zeros()) << 32 | u64::from(item.id);
            count += usize::from(selects(layers, item.layers));
            *lanes &= *lanes - 1;
            items |= u64::from(*lanes != 0) << place;
            round &= round - 1;
        }
        found.try_reserve(count)?;
        found.extend_from_slice(&keys[..count]);
    }
    Ok(())
}
