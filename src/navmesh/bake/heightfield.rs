//! The floors in each column, as samples that are linked to those beside them wherever an agent can step across.
//! Where a patch has no floor for a column, that sample has no links.

use super::buffers::{at_least, refill, resize};
use super::extent::{Extent, STEPS};
use super::floors::{self, Treads};
use super::patch::{BURIED, Patch};
use super::raster::{ABSENT, Raster};
use super::recipe::Limits;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::error::check_limit;
use crate::geometry::set_bits;
use bytemuck::{Zeroable, must_cast_ref};
use fearless_simd::{f32x8, i32x8, mask32x8, prelude::*, u32x8};
use glam::IVec2;
use std::array::from_fn;
use std::mem::offset_of;
use std::ops::Range;

/// The links of a sample, anticlockwise.
pub const EAST: usize = 0;
pub const NORTH: usize = 1;
pub const WEST: usize = 2;
pub const SOUTH: usize = 3;

/// Where a missing link leads. It is a sample with no links of its own, so a walk along links needs no checks.
pub const NOWHERE: u32 = 0;

#[derive(Default)]
pub struct Heightfield {
    /// By block, after one that has no floors.
    pub patches: Vec<Patch>,
    /// By sample.
    pub links: Vec<[u32; 4]>,
    /// For each sample, the far corner of the quad whose lowest corner it is.
    pub diagonals: Vec<u32>,
    /// For each sample, how many cells there are to spare between it and the outline. Negative is outside.
    pub room: Vec<f32>,
    /// For each patch, a bit for each sample whose floor may vary by more than a step, together with a linked one.
    pub steep: Vec<u8>,
    /// Where each block's patches start.
    starts: Vec<u32>,
    blocks: IVec2,
    /// For each patch, the samples that it would be linked to on its west, and on its south.
    choices: Vec<[[i32; 8]; 2]>,
    treads: Vec<Treads>,
}

/// The samples one column behind a patch's, from a patch of its own block and one of the block behind.
struct Behind<'a, S: Simd> {
    patches: [&'a Patch; 2],
    /// The lanes that look into the block behind.
    is_rim: mask32x8<S>,
    /// How many lanes back the others look, and how many ahead these do.
    shift: usize,
    wrap: usize,
}

impl<S: Simd> Behind<'_, S> {
    /// The field at an offset in a patch, which is neither its first nor its last.
    #[inline(always)]
    fn row(&self, simd: S, offset: usize) -> u32x8<S> {
        let words = |patch: usize, start: usize| &must_cast_ref::<_, [u32; 64]>(self.patches[patch])[start..][..8];
        let (inner, outer) = (words(0, offset / 4 - self.shift), words(1, offset / 4 + self.wrap));
        self.is_rim.select(u32x8::from_slice(simd, outer), u32x8::from_slice(simd, inner))
    }

    #[inline(always)]
    fn floats(&self, simd: S, offset: usize) -> f32x8<S> {
        self.row(simd, offset).bitcast()
    }
}

impl Heightfield {
    pub fn fill(&mut self, limits: &Limits, raster: &Raster) -> Result {
        self.blocks = raster.blocks;
        self.patches.clear();
        self.patches.try_push(Patch {
            low: [-ABSENT; 8],
            high: [ABSENT; 8],
            ceiling: [ABSENT; 8],
            ..Patch::zeroed()
        })?;
        resize(&mut self.starts, self.blocks.element_product() as usize + 1, 0)?;
        dispatch!(256: simd => self.find_floors(simd, limits, raster))?;
        let count = 8 * self.patches.len();
        check_limit("the floors of one tile at this `options.tile_cells`", count, u32::MAX / 3)?;
        at_least(&mut self.choices, self.patches.len(), [[NOWHERE as i32; 8]; 2])?;
        refill(&mut self.steep, self.patches.len(), 0)?;
        dispatch!(256: simd => self.choose(simd, limits));
        self.link()?;

        resize(&mut self.diagonals, count, NOWHERE)?;
        let links = &self.links[..];
        for (own, diagonal) in links.iter().zip(&mut self.diagonals) {
            let far = links[own[EAST] as usize][NORTH];
            *diagonal = if far == links[own[NORTH] as usize][EAST] { far } else { NOWHERE };
        }
        Ok(())
    }

    #[inline(always)]
    fn find_floors<S: Simd>(&mut self, simd: S, limits: &Limits, raster: &Raster) -> Result {
        let (lanes, mut block) = (u32x8::from_fn(simd, |lane| (lane % 4 + (lane / 4) * 0x1_0000) as u32), 0);
        self.starts[0] = 1;
        for z in 0..self.blocks.y as u32 {
            for x in 0..self.blocks.x as u32 {
                let columns = lanes + (4 * x + 0x2_0000 * z);
                floors::find(simd, (raster, limits), (block, columns), &mut self.treads, &mut self.patches)?;
                block += 1;
                self.starts[block] = self.patches.len() as u32;
            }
        }
        Ok(())
    }

    /// Each sample chooses the closest in height to its west and to its south. But a free one prefers a free one: the
    /// ground buried under a stair may be as close to a tread as the next tread is.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, limits: &Limits) {
        let (width, lanes) = (self.blocks.x as usize, i32x8::from_fn(simd, |lane| lane as i32));
        let patches = &self.patches[..];
        for axis in 0..2u32 {
            let (shift, wrap, behind) = if axis == 0 { (1, 3, 1) } else { (4, 4, width) };
            let is_rim = (lanes & wrap as i32).simd_eq(0);
            let mut x = 0;
            for block in 0..self.starts.len() - 1 {
                let patches_of = |block: usize| self.starts[block] as usize..self.starts[block + 1] as usize;
                let has_behind = if axis == 0 { x > 0 } else { block >= width };
                let (own, others) = (patches_of(block), if has_behind { patches_of(block - behind) } else { 0..0 });
                x = if x + 1 < width { x + 1 } else { 0 };
                for patch in own.clone() {
                    let (a, mut best, mut chosen) =
                        (&patches[patch], i32x8::splat(simd, i32::MAX), i32x8::splat(simd, NOWHERE as i32));
                    let load = |values| f32x8::load_array_ref(simd, values);
                    let mut relief = load(&a.high) - load(&a.low);
                    for layer in 0..own.len().max(others.len()) {
                        let pick = |range: &Range<usize>| if layer < range.len() { range.start + layer } else { 0 };
                        let (inner, outer) = (pick(&own), pick(&others));
                        let view = Behind { patches: [&patches[inner], &patches[outer]], is_rim, shift, wrap };
                        let height = view.floats(simd, offset_of!(Patch, height));
                        let rise = (load(&a.height) - height).abs();
                        let (low, high) =
                            (view.floats(simd, offset_of!(Patch, low)), view.floats(simd, offset_of!(Patch, high)));
                        let step = (load(&a.low) - high).max(low - load(&a.high));
                        let headroom = load(&a.ceiling).min(view.floats(simd, offset_of!(Patch, ceiling)))
                            - load(&a.height).max(height);
                        // How much of a cell is left of a gap between the two floors.
                        let floors =
                            [u32x8::load_array_ref(simd, &a.floor), view.row(simd, offset_of!(Patch, floor)) >> 16];
                        let cover = (floors[0] >> (8 * axis) & 0xff) + (floors[1] >> (8 * axis) & 0xff);
                        let kinds = u32x8::load_array_ref(simd, &a.kind) ^ view.row(simd, offset_of!(Patch, kind));
                        let rank = (kinds & BURIED | rise.bitcast::<u32x8<S>>() >> 1).bitcast::<i32x8<S>>();
                        let is_better = rise.simd_le(limits.stride)
                            & step.simd_le(limits.step)
                            & headroom.simd_ge(limits.height)
                            & cover.bitcast::<i32x8<S>>().simd_ge(i32::from(STEPS))
                            & rank.simd_lt(best);
                        let other =
                            is_rim.select(lanes + (8 * outer + wrap) as i32, lanes + (8 * inner as i32 - shift as i32));
                        (best, chosen) = (is_better.select(rank, best), is_better.select(other, chosen));
                        relief = is_better.select(load(&a.high).max(high) - load(&a.low).min(low), relief);
                    }
                    chosen.store_array(&mut self.choices[patch][axis as usize]);
                    for lane in set_bits(relief.simd_gt(limits.step).to_bitmask() as u32) {
                        self.steep[patch] |= 1 << lane;
                        self.steep[chosen[lane] as usize / 8] |= 1 << (chosen[lane] % 8);
                    }
                }
            }
        }
    }

    /// Links samples to those that they have chosen.
    #[inline(never)]
    fn link(&mut self) -> Result {
        resize(&mut self.links, 8 * self.patches.len(), [NOWHERE; 4])?;
        let links = &mut self.links[..];
        for (links, [west, south]) in links.as_chunks_mut::<8>().0.iter_mut().zip(&self.choices) {
            *links = from_fn(|lane| [NOWHERE, NOWHERE, west[lane] as u32, south[lane] as u32]);
        }
        for own in 0..links.len() {
            for back in [EAST, NORTH] {
                let other = links[own][WEST + back];
                let rival = std::mem::replace(&mut links[other as usize][back], own as u32);
                if rival.min(other) != NOWHERE {
                    settle(&self.patches, links, other, [rival, own as u32], back);
                }
            }
        }
        links[NOWHERE as usize] = [NOWHERE; 4];
        Ok(())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// The patches of each row of blocks.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let start = |row: i32| self.starts[(row * self.blocks.x) as usize] as usize;
        (0..self.blocks.y).map(move |row| start(row)..start(row + 1))
    }

    #[inline(always)]
    pub fn patch(&self, sample: u32) -> (&Patch, usize) {
        (&self.patches[sample as usize / 8], sample as usize % 8)
    }

    #[inline(always)]
    pub fn column(&self, sample: u32) -> IVec2 {
        let (patch, lane) = self.patch(sample);
        IVec2::new((patch.column[lane] & 0xffff) as i32, (patch.column[lane] >> 16) as i32)
    }

    #[inline(always)]
    pub fn height(&self, sample: u32) -> f32 {
        let (patch, lane) = self.patch(sample);
        patch.height[lane]
    }

    #[inline(always)]
    pub fn floor(&self, sample: u32) -> Extent {
        let (patch, lane) = self.patch(sample);
        Extent(patch.floor[lane])
    }

    /// The corners of the square whose lowest corner a sample is, anticlockwise. It is a quad if they are all linked,
    /// and otherwise the third is [`NOWHERE`].
    #[inline(always)]
    pub fn quad(&self, owner: u32) -> [u32; 4] {
        let links = &self.links[owner as usize];
        [owner, links[EAST], self.diagonals[owner as usize], links[NORTH]]
    }
}

/// A sample that two have chosen takes the better.
#[cold]
fn settle(patches: &[Patch], links: &mut [[u32; 4]], chosen: u32, [first, second]: [u32; 2], back: usize) {
    let of = |sample: u32| {
        let (patch, lane) = (&patches[sample as usize / 8], sample as usize % 8);
        (patch.kind[lane] & BURIED, patch.height[lane])
    };
    let rank = |(kind, height): (u32, f32)| (kind != of(chosen).0, (height - of(chosen).1).abs());
    let (winner, loser) = if rank(of(first)) <= rank(of(second)) { (first, second) } else { (second, first) };
    (links[chosen as usize][back], links[loser as usize][WEST + back]) = (winner, NOWHERE);
}
