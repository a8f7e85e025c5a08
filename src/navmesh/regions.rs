//! Connected components, so that a goal out of reach is known at once.

use super::cells::CellId;
use super::hash::Visited;
use super::view::View;
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::union_find;

/// Within a region, every place can be reached from every other.
#[derive(Debug)]
pub struct Regions {
    /// A bit for each area that may be entered.
    pub open: u32,
    /// Where each tile's components start in `labels`.
    firsts: Vec<u32>,
    labels: Vec<u32>,
    /// Links, and the ways out of closed areas, from one region to another. Sorted.
    one_way: Vec<(u32, u32)>,
}

/// A step from a component of one tile to another component, with their areas and the link's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Join {
    from: u16,
    to: (u32, u16),
    areas: [u8; 2],
    link_area: Option<u8>,
}

/// All that regions depend on in one tile. While that stays the same, they still hold.
pub fn joins(view: View, tile: usize, found: &mut Vec<Join>) -> Result {
    found.clear();
    let join = |from: CellId, to: CellId, link_area| {
        let (own, other) = (view.cell(from), view.cell(to));
        Join { from: own.component, to: (to.tile() as u32, other.component), areas: [own.area, other.area], link_area }
    };
    for (id, cell) in view.cells_of(tile) {
        let is_other = |across: CellId| across.tile() != tile || view.cell(across).component != cell.component;
        let others =
            view.sides(id).iter().filter(|side| !side.is_wall() && is_other(side.across)).map(|side| side.across);
        for step in others.chain([id]).map(|other| join(id, other, None)) {
            if found.iter().rev().take(8).all(|known| *known != step) {
                found.try_push(step)?;
            }
        }
    }
    view.tiles[tile]
        .exits()
        .iter()
        .try_for_each(|exit| found.try_push(join(exit.from.cell, exit.to.cell, Some(exit.area))))?;
    found.sort_compact();
    found.dedup();
    Ok(())
}

impl Regions {
    pub fn new(view: View, open: u32) -> Result<Self> {
        let (mut firsts, mut count) = (filled(0, view.tiles.len())?, 0);
        for (first, tile) in firsts.iter_mut().zip(view.tiles) {
            (*first, count) = (count, count + tile.cells.component_count);
        }
        let (mut labels, mut one_way, mut found) = (union_find::singletons(count as usize)?, Vec::new(), Vec::new());
        let is_open = |area: u8| open >> area & 1 == 1;
        for tile in 0..view.tiles.len() {
            joins(view, tile, &mut found)?;
            for &Join { from, to, areas: [own, other], link_area } in &found {
                let ends = (firsts[tile] + u32::from(from), firsts[to.0 as usize] + u32::from(to.1));
                if link_area.is_none() && (own == other || (is_open(own) && is_open(other))) {
                    union_find::union(&mut labels, ends.0, ends.1);
                } else if (own == other || is_open(other)) && link_area.is_none_or(is_open) {
                    one_way.try_push(ends)?;
                }
            }
        }
        (0..count).for_each(|component| labels[component as usize] = union_find::find(&mut labels, component));
        one_way.iter_mut().for_each(|ends| *ends = (labels[ends.0 as usize], labels[ends.1 as usize]));
        one_way.retain(|ends| ends.0 != ends.1);
        one_way.sort_compact();
        one_way.dedup();
        Ok(Self { open, firsts, labels, one_way })
    }

    #[inline]
    pub fn of(&self, view: View, cell: CellId) -> u32 {
        self.labels[self.firsts[cell.tile()] as usize + usize::from(view.cell(cell).component)]
    }
}

/// The regions that can be reached from one.
#[derive(Default)]
pub struct Reach {
    visited: Visited,
    pending: Vec<u32>,
}

impl Reach {
    pub fn fill(&mut self, regions: &Regions, start: u32) -> Result {
        self.visited.clear();
        self.visited.add(start)?;
        self.pending.clear();
        self.pending.try_push(start)?;
        while let Some(region) = self.pending.pop() {
            let ways = &regions.one_way[regions.one_way.partition_point(|ends| ends.0 < region)..];
            for &(_, next) in ways.iter().take_while(|ends| ends.0 == region) {
                if self.visited.add(next)? {
                    self.pending.try_push(next)?;
                }
            }
        }
        Ok(())
    }

    pub fn has(&self, region: u32) -> bool {
        self.visited.has(region)
    }
}
