//! Caves: noise, smoothed by majority vote. Tiny pockets are filled, and each other cavern tunnels to the nearest floor
//! that is already connected.

use super::tiles::Tiles;
use super::{MazeOptions, Rect, Tile};
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::random::Random;
use glam::IVec2;
use std::ops::Range;

const SMALLEST_CAVERN: usize = 16;

pub(super) fn generate(tiles: &mut Tiles, random: &mut Random, options: &MazeOptions) -> Result {
    let mut open = noise(tiles.width, tiles.height, random, options.cave_fill)?;
    for _ in 0..options.cave_smoothing {
        smooth(&mut open, tiles.width)?;
    }
    let (mut runs, mut has_floor, mut first) = (Vec::new(), false, 0);
    while let Some(skipped) = open[first..].iter().position(|&open| open == 1) {
        first += skipped;
        take_cavern(&mut open, tiles.width, first, &mut runs)?;
        if runs.iter().map(Range::len).sum::<usize>() >= SMALLEST_CAVERN {
            if has_floor {
                // The widest run lies in the cavern's body, where the first may be the tip of a crack.
                let widest = runs
                    .iter()
                    .max_by_key(|run| (run.len(), run.start))
                    .map_or(0, |run| run.start.midpoint(run.end - 1));
                tunnel(tiles, tiles.cell(widest as usize), random, options.corridor_width);
            }
            runs.iter().for_each(|run| tiles.cells[run.start as usize..run.end as usize].fill(Tile::Room));
            has_floor = true;
        }
    }
    if !has_floor {
        let sides = [tiles.width as u32, tiles.height as u32];
        let size = sides.map(|side| (side - 2).min(4));
        tiles.fill(Rect::new([0, 1].map(|axis| (sides[axis] - size[axis]) / 2), size), Tile::Room);
    }
    tiles.raise_walls()
}

/// 1 for open and 0 for rock, with rock on the border.
fn noise(width: usize, height: usize, random: &mut Random, fill: f32) -> Result<Vec<u8>> {
    let (mut open, threshold) = (filled(0, width * height)?, (fill * 256.0) as u8);
    for row in open.chunks_exact_mut(width).skip(1).take(height - 2) {
        for cells in row[1..width - 1].chunks_mut(4) {
            cells
                .iter_mut()
                .zip(random.next_u32().to_le_bytes())
                .for_each(|(cell, byte)| *cell = (byte >= threshold).into());
        }
    }
    Ok(open)
}

fn smooth(open: &mut [u8], width: usize) -> Result {
    let (mut old_above, mut columns) = (filled(0, width)?, filled(0, width)?);
    for start in (width..open.len() - width).step_by(width) {
        let (row, below) = open[start..][..2 * width].split_at_mut(width);
        for (((sum, above), here), below) in columns.iter_mut().zip(&mut old_above).zip(&*row).zip(&*below) {
            *sum = std::mem::replace(above, *here) + here + below;
        }
        for (((cell, left), middle), right) in row[1..].iter_mut().zip(&columns).zip(&columns[1..]).zip(&columns[2..]) {
            *cell = (left + middle + right >= 5).into();
        }
    }
    Ok(())
}

/// Moves the cavern that holds `first` out of `open`, as runs along rows.
fn take_cavern(open: &mut [u8], width: usize, first: usize, runs: &mut Vec<Range<u32>>) -> Result {
    let take_run = |open: &mut [u8], at: usize| {
        let start = at - open[..at].iter().rev().take_while(|&&open| open == 1).count();
        let end = at + open[at..].iter().take_while(|&&open| open == 1).count();
        open[start..end].fill(0);
        start as u32..end as u32
    };
    runs.clear();
    runs.try_push(take_run(open, first))?;
    let mut next = 0;
    while let Some(run) = runs.get(next).cloned() {
        for start in [run.start as usize - width, run.start as usize + width] {
            for at in start..start + run.len() {
                if open[at] == 1 {
                    runs.try_push(take_run(open, at))?;
                }
            }
        }
        next += 1;
    }
    Ok(())
}

/// Staggers from a cell to the nearest floor, of which there must be some.
fn tunnel(tiles: &mut Tiles, mut at: IVec2, random: &mut Random, width: u32) {
    let size = IVec2::new(tiles.width as i32, tiles.height as i32);
    let ring = |reach: i32| {
        ((at.x - reach).max(0)..(at.x + reach + 1).min(size.x)).flat_map(move |x| {
            let rise = reach - (x - at.x).abs();
            [IVec2::new(x, at.y - rise), IVec2::new(x, at.y + rise)]
        })
    };
    let is_floor = |cell: &IVec2| (0..size.y).contains(&cell.y) && tiles.cells[tiles.index(*cell)].is_floor();
    let goal = (0..size.x + size.y).flat_map(ring).find(is_floor).unwrap_or(at);
    loop {
        let corner = (at - width as i32 / 2).clamp(IVec2::ONE, size - 1 - width as i32);
        for y in 0..width as i32 {
            let start = tiles.index(corner + IVec2::Y * y);
            let rock = tiles.cells[start..][..width as usize].iter_mut().filter(|tile| !tile.is_floor());
            rock.for_each(|tile| *tile = Tile::Corridor);
        }
        if at == goal {
            return;
        }
        let left = (goal - at).abs().as_uvec2();
        let axis = usize::from(random.below(left.x + left.y) >= left.x);
        at[axis] += (goal - at)[axis].signum();
    }
}
