//! The Euclidean distance from each floor sample to the nearest rim, along links, so that no other floor is touched.
//! Each rim is stamped on the samples to the east and west of its own, together with its distances from the samples
//! north and south of those. Two sweeps then carry these to where they belong.

use super::buffers::refill;
use super::extent::STEPS;
use super::heightfield::{EAST, Heightfield, NORTH, NOWHERE, SOUTH, WEST};
use super::recipe::{Recipe, Window};
use super::rims::Rim;
use crate::Result;
use crate::batch::simd::dispatch;
use crate::geometry::{max, min};
use crate::navmesh::plan::flat;
use fearless_simd::{f32x8, prelude::*};
use std::array::from_fn;
use std::ops::Range;

/// How far from a sample each of the distances in [`Erosion::ahead`] is for.
const AHEAD: [f32; 8] = [1.0, 2.0, 3.0, 4.0, -1.0, -2.0, -3.0, -4.0];

#[derive(Default)]
pub struct Erosion {
    /// For each sample, the square of its distance.
    squares: Vec<f32>,
    /// For each sample, squares for the next four samples to its north, and then for those to its south.
    ahead: Vec<[f32; 8]>,
}

impl Erosion {
    /// Fills in the room round each sample.
    pub fn erode(&mut self, recipe: &Recipe, window: &Window, rims: &[Rim], field: &mut Heightfield) -> Result {
        let inset = recipe.inset();
        // The outline runs between samples, so those a cell beyond it need their distance too.
        let squares = self.measure(field, rims, inset + 1.15)?;
        let end = ((flat(recipe.grid.bounds.max) - window.origin) / window.cell - 0.5).as_vec2();
        dispatch!(256: simd => {
            for (squares, patch) in squares.as_chunks_mut::<8>().0.iter_mut().zip(&field.patches) {
                let [x, z] = patch.columns(simd);
                let within = (-x.to_float::<f32x8<_>>() + end.x).min(-z.to_float::<f32x8<_>>() + end.y);
                (f32x8::load_array_ref(simd, squares).sqrt() - inset).min(within).store_array(squares);
            }
        });
        std::mem::swap(&mut field.room, &mut self.squares);
        Ok(())
    }

    /// Finds the squares of distances up to `limit`.
    pub fn measure(&mut self, field: &Heightfield, rims: &[Rim], limit: f32) -> Result<&mut [f32]> {
        refill(&mut self.squares, field.len(), limit * limit)?;
        refill(&mut self.ahead, field.len(), [limit * limit; 8])?;
        dispatch!(256: simd => self.stamp(simd, &field.links, rims, (limit + 0.5) as i32));
        self.ahead[NOWHERE as usize] = [f32::MAX; 8];
        field.rows().for_each(|row| (0..2).for_each(|half| self.carry::<0>(&field.links, row.clone(), half)));
        field
            .rows()
            .rev()
            .for_each(|row| (0..2).rev().for_each(|half| self.carry::<1>(&field.links, row.clone(), half)));
        Ok(&mut self.squares)
    }

    /// A rim matters up to `reach` columns from the one that it lies in.
    #[inline(always)]
    fn stamp<S: Simd>(&mut self, simd: S, links: &[[u32; 4]], rims: &[Rim], reach: i32) {
        let (squares, ahead) = (&mut self.squares[..links.len()], &mut self.ahead[..links.len()]);
        for &Rim { sample, extent, offset } in rims {
            let side = |direction: usize| f32::from(extent.reach(direction)) / f32::from(STEPS) - 0.5;
            let (x, z) = (offset.x as f32, offset.y as f32);
            let ([left, right], along) = ([x - side(WEST), x + side(EAST)], [z - side(SOUTH), z + side(NORTH)]);
            let gaps = (f32x8::splat(simd, along[0]) - f32x8::load_array(simd, AHEAD))
                .max(f32x8::load_array(simd, AHEAD) - along[1])
                .max(0.0);
            let (level, nearest, rows) = (square(0.0, along), gaps * gaps, reach + offset.y.abs());
            let west = links[sample as usize][WEST];
            for (way, mut at, mut x, step, count) in
                [(EAST, sample, 0.0, 1.0, reach + offset.x + 1), (WEST, west, -1.0, -1.0, reach - offset.x)]
            {
                for _ in 0..count {
                    let (across, own) = (square(x, [left, right]), at as usize);
                    (at, x, squares[own]) = (links[own][way], x + step, min(squares[own], across + level));
                    f32x8::load_array_ref(simd, &ahead[own]).min(nearest + across).store_array(&mut ahead[own]);
                    if rows > 4 {
                        stamp_far(links, ahead, own, across, along, rows);
                    }
                }
            }
        }
    }

    /// Brings squares one sample on, north or south, into one of the two rows of some patches.
    #[inline(never)]
    fn carry<const WAY: usize>(&mut self, links: &[[u32; 4]], patches: Range<usize>, half: usize) {
        let (squares, ahead) = (&mut self.squares[..links.len()], &mut self.ahead[..links.len()]);
        for first in patches.map(|patch| 8 * patch + 4 * half) {
            let (links, squares) = (&links[first..first + 4], &mut squares[first..first + 4]);
            for lane in 0..4 {
                let [own, a, b, c] = ahead[links[lane][SOUTH - 2 * WAY] as usize].as_chunks().0[WAY];
                squares[lane] = min(squares[lane], own);
                lower(&mut ahead[first + lane].as_chunks_mut().0[WAY], [a, b, c, f32::MAX]);
            }
        }
    }
}

/// For a wide agent, stamps every fourth sample to the north and the south too.
#[cold]
#[inline(never)]
fn stamp_far(links: &[[u32; 4]], ahead: &mut [[f32; 8]], base: usize, across: f32, along: [f32; 2], rows: i32) {
    for way in 0..2 {
        let (mut at, sign) = (base, AHEAD[4 * way]);
        for skipped in (4..rows).step_by(4) {
            (0..4).for_each(|_| at = links[at][NORTH + 2 * way] as usize);
            let squares = from_fn(|lane| across + square(sign * (skipped as f32 + AHEAD[lane]), along));
            lower(&mut ahead[at].as_chunks_mut().0[way], squares);
        }
    }
}

/// Of the distance from a number to a range.
#[inline(always)]
fn square(at: f32, [low, high]: [f32; 2]) -> f32 {
    let gap = max(max(low - at, at - high), 0.0);
    gap * gap
}

#[inline(always)]
fn lower(known: &mut [f32; 4], squares: [f32; 4]) {
    *known = from_fn(|lane| min(known[lane], squares[lane]));
}
