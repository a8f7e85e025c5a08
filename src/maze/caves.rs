//! Caves by a cellular automaton: noise, smoothed by majority vote. Tiny pockets are filled. The connected floor starts
//! as the largest cavern, and the others join it in rounds that allow ever longer tunnels, so that tunnels stay short.

use super::tiles::Tiles;
use super::{MazeOptions, Rect, Tile};
use crate::batch::memory::{TryVec, filled};
use crate::random::Random;
use crate::{Result, pages};
use glam::IVec2;
use std::ops::Range;

const SMALLEST_CAVERN: usize = 16;
const FIRST_REACH: i32 = 6;
/// A little under what the default options give.
const CELLS_PER_RUN: usize = 12;

pub(super) fn generate(tiles: &mut Tiles, random: &mut Random, options: &MazeOptions) -> Result {
    let mut open = noise(tiles.width, tiles.height, random, options.cave_fill)?;
    for _ in 0..options.cave_smoothing {
        smooth(&mut open, tiles.width)?;
    }
    for (tile, &open) in tiles.cells.iter_mut().zip(&open) {
        *tile = if open == 1 { Tile::Room } else { Tile::Void };
    }
    let (mut runs, mut caverns, mut first) = (Vec::new(), Vec::new(), 0);
    pages::reserve(&mut runs, open.len() / CELLS_PER_RUN)?;
    while let Some(skipped) = open[first..].iter().position(|&open| open == 1) {
        first += skipped;
        let start = runs.len();
        let area = take_cavern(&mut open, tiles.width, first, &mut runs)?;
        if area >= SMALLEST_CAVERN {
            caverns.try_push((area, start..runs.len()))?;
        } else {
            paint(tiles, &runs[start..], Tile::Void);
            runs.truncate(start);
        }
    }
    if let Some(largest) = (0..caverns.len()).max_by_key(|&index| (caverns[index].0, index)) {
        caverns.remove(largest);
    } else {
        let sides = [tiles.width as u32, tiles.height as u32];
        let size = sides.map(|side| (side - 2).min(4));
        tiles.fill(Rect::new([0, 1].map(|axis| (sides[axis] - size[axis]) / 2), size), Tile::Room);
    }
    caverns.iter().for_each(|(_, cavern)| paint(tiles, &runs[cavern.clone()], Tile::Void));
    let mut reach = FIRST_REACH;
    while !caverns.is_empty() {
        caverns.retain(|(_, cavern)| !join(tiles, &runs[cavern.clone()], reach, random, options.corridor_width));
        // A round carries the connected floor far in its own direction only.
        caverns.reverse();
        reach += reach / 2;
    }
    tiles.raise_walls()
}

fn paint(tiles: &mut Tiles, runs: &[Range<u32>], tile: Tile) {
    runs.iter().for_each(|run| tiles.cells[run.start as usize..run.end as usize].fill(tile));
}

/// 1 for open and 0 for rock, with rock on the border.
fn noise(width: usize, height: usize, random: &mut Random, fill: f32) -> Result<Vec<u8>> {
    let (mut open, threshold) = (pages::filled(0, width * height)?, (fill * 256.0) as u8);
    let mut four_cells = || random.next_u32().to_le_bytes().map(|byte| u8::from(byte >= threshold));
    for row in open.chunks_exact_mut(width).skip(1).take(height - 2) {
        // With a fixed length, the four bytes stay in a register.
        let (fours, rest) = row[1..width - 1].as_chunks_mut();
        fours.fill_with(&mut four_cells);
        if !rest.is_empty() {
            rest.copy_from_slice(&four_cells()[..rest.len()]);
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

/// Moves the cavern that holds `first` out of `open`, as runs along rows, and returns its area.
fn take_cavern(open: &mut [u8], width: usize, first: usize, runs: &mut Vec<Range<u32>>) -> Result<usize> {
    let take_run = |open: &mut [u8], at: usize| {
        let start = at - open[..at].iter().rev().take_while(|&&open| open == 1).count();
        let end = at + open[at..].iter().take_while(|&&open| open == 1).count();
        open[start..end].fill(0);
        start as u32..end as u32
    };
    let (mut next, mut area) = (runs.len(), 0);
    runs.try_push(take_run(open, first))?;
    while let Some(run) = runs.get(next).cloned() {
        for start in [run.start as usize - width, run.start as usize + width] {
            for at in start..start + run.len() {
                if open[at] == 1 {
                    runs.try_push(take_run(open, at))?;
                }
            }
        }
        (next, area) = (next + 1, area + run.len());
    }
    Ok(area)
}

/// Digs a cavern and a tunnel to it, if there is floor within reach of one of its four tips.
fn join(tiles: &mut Tiles, cavern: &[Range<u32>], reach: i32, random: &mut Random, width: u32) -> bool {
    let ends = || cavern.iter().flat_map(|run| [run.start, run.end - 1]).map(|at| tiles.cell(at as usize));
    let tips = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y]
        .map(|side| ends().max_by_key(|cell| (cell.dot(side), cell.perp_dot(side))).unwrap_or_default());
    let way = |distance| tips.iter().find_map(|&tip| Some((tip, floor_at(tiles, tip, distance)?)));
    let Some((tip, goal)) = (0..=reach).find_map(way) else { return false };
    tunnel(tiles, tip, goal, random, width);
    paint(tiles, cavern, Tile::Room);
    true
}

/// Some floor that lies exactly this many steps from a cell.
fn floor_at(tiles: &Tiles, from: IVec2, distance: i32) -> Option<IVec2> {
    let is_floor = |cell: &IVec2| (cell.y as usize) < tiles.height && tiles.cells[tiles.index(*cell)].is_floor();
    ((from.x - distance).max(0)..(from.x + distance + 1).min(tiles.width as i32)).find_map(|x| {
        let rise = distance - (x - from.x).abs();
        [IVec2::new(x, from.y - rise), IVec2::new(x, from.y + rise)].into_iter().find(is_floor)
    })
}

/// Staggers from one cell to another.
fn tunnel(tiles: &mut Tiles, mut at: IVec2, goal: IVec2, random: &mut Random, width: u32) {
    let size = IVec2::new(tiles.width as i32, tiles.height as i32);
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
