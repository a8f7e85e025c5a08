//! Connected components that an edit repairs locally, after Eppstein, "Dynamic Connectivity in Digital Images" (1997).
//!
//! The grid is halved down to small rectangles, which share their borders so that every step lies in one. Each keeps
//! only the components of its rim, numbered in the order in which they appear there. An edit labels its own leaves
//! again, and merges upwards for as long as a rim has changed. A step that has no way back still joins its two cells.

use super::Steps;
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::{set_bits, union_find};
use crate::path::grid::lattice::{DIRECTIONS, Lattice, Node, pack};
use crate::path::grid::rect::CellRect;
use glam::IVec2;
use std::ops::Range;

const LEAF_SIDE: i32 = 16;
const LEAF_STRIDE: usize = LEAF_SIDE as usize + 2;
const ROOT: usize = 0;

/// A component's number in one part: from 1 for those on the rim, then the enclosed ones. Walls have 0. The rims of two
/// halves of the largest grid have fewer than 2¹⁶ cells.
type Label = u16;

/// The smallest part that encloses a component, and its label there.
pub type Region = (usize, Label);

#[derive(Clone, Copy)]
struct Part {
    rect: CellRect,
    parent: u32,
    /// 0 for a leaf.
    halves: [u32; 2],
    /// Where its entries of `rims` and `promotions` start.
    first: u32,
    /// How many components touch the rim.
    open: Label,
    is_stale: bool,
}

impl Part {
    /// The entries of the low or the high one of the two sides that run along an axis.
    fn side(&self, axis: usize, is_high: bool) -> Range<usize> {
        let size = self.rect.size();
        let first = self.first as usize + axis * 2 * size.x as usize + usize::from(is_high) * size[axis] as usize;
        first..first + size[axis] as usize
    }

    fn rim(&self) -> Range<usize> {
        self.first as usize..self.side(1, true).end
    }
}

pub struct Regions {
    lattice: Lattice,
    /// Each cell's label in its own leaf, which on a shared border is the higher one.
    labels: Vec<Label>,
    parts: Vec<Part>,
    leaves: Vec<u32>,
    leaf_counts: IVec2,
    rims: Vec<Label>,
    /// For each component on a part's rim, its label in the parent.
    promotions: Vec<Label>,
    /// Working memory: a union-find, and the label of each of its sets.
    sets: Vec<u32>,
    numbers: Vec<Label>,
}

/// Labels the sets of a union-find in the order in which they are asked for.
struct Numbering<'a> {
    sets: &'a mut [u32],
    numbers: &'a mut [Label],
    count: Label,
}

impl Numbering<'_> {
    #[inline]
    fn label(&mut self, item: Label) -> Label {
        if item != 0 && self.numbers[usize::from(item)] == 0 {
            let root = union_find::find(self.sets, item.into()) as usize;
            if self.numbers[root] == 0 {
                self.count += 1;
                self.numbers[root] = self.count;
            }
            self.numbers[usize::from(item)] = self.numbers[root];
        }
        self.numbers[usize::from(item)]
    }
}

impl Regions {
    pub fn new(lattice: &Lattice) -> Result<Self> {
        let leaf_counts = ((lattice.bounds().high + LEAF_SIDE - 1) / LEAF_SIDE).max(IVec2::ONE);
        let most_sets = 4 * (lattice.width + lattice.height + 2) as usize + LEAF_STRIDE * LEAF_STRIDE;
        let mut regions = Self {
            lattice: *lattice,
            labels: filled(0, lattice.len())?,
            parts: Vec::new(),
            leaves: filled(0, leaf_counts.element_product() as usize)?,
            leaf_counts,
            rims: Vec::new(),
            promotions: Vec::new(),
            sets: filled(0, most_sets)?,
            numbers: filled(0, most_sets)?,
        };
        regions.parts.try_reserve_exact(2 * regions.leaves.len())?;
        regions.add_part(IVec2::ZERO, leaf_counts, 0)?;
        let entries = regions.parts[regions.parts.len() - 1].rim().end;
        (regions.rims, regions.promotions) = (filled(0, entries)?, filled(0, entries)?);
        Ok(regions)
    }

    /// Adds the part that has the leaves from `low` up to `end`.
    fn add_part(&mut self, low: IVec2, end: IVec2, parent: u32) -> Result<u32> {
        let rect = CellRect { low: low * LEAF_SIDE, high: end * LEAF_SIDE }.within(self.lattice.bounds());
        let (number, first) = (self.parts.len(), self.parts.last().map_or(0, |last| last.rim().end as u32));
        self.parts.try_push(Part { rect, parent, halves: [0; 2], first, open: 0, is_stale: false })?;
        let axis = (end - low).max_position();
        if end[axis] - low[axis] == 1 {
            self.leaves[(low.y * self.leaf_counts.x + low.x) as usize] = number as u32;
        } else {
            let (mut first_end, mut second_low, middle) = (end, low, (low[axis] + end[axis]) / 2);
            (first_end[axis], second_low[axis]) = (middle, middle);
            self.parts[number].halves =
                [self.add_part(low, first_end, number as u32)?, self.add_part(second_low, end, number as u32)?];
        }
        Ok(number as u32)
    }

    #[inline]
    fn leaf_at(&self, place: IVec2) -> usize {
        let place = place.min(self.leaf_counts - 1);
        self.leaves[(place.y * self.leaf_counts.x + place.x) as usize] as usize
    }

    /// The cells whose labels are those of a leaf.
    fn own_cells(&self, leaf: CellRect) -> CellRect {
        let is_shared = leaf.high.cmplt(self.lattice.bounds().high);
        CellRect { low: leaf.low, high: leaf.high - IVec2::from(is_shared) }
    }

    /// The region of a cell of the grid, unless the unit cannot stand there.
    #[inline]
    pub fn at(&self, cell: IVec2) -> Option<Region> {
        let label = self.labels[self.lattice.index_of(cell)];
        (label != 0).then(|| self.region_of(self.leaf_at(cell / LEAF_SIDE), label))
    }

    #[inline]
    fn region_of(&self, mut number: usize, mut label: Label) -> Region {
        while let Part { open, first, parent, .. } = self.parts[number]
            && number != ROOT
            && label <= open
        {
            (number, label) = (parent as usize, self.promotions[first as usize + usize::from(label) - 1]);
        }
        (number, label)
    }

    pub fn repair(&mut self, steps: &Steps, rects: impl Iterator<Item = CellRect>) {
        for rect in rects {
            let places = CellRect { low: (rect.low - 1) / LEAF_SIDE, high: rect.high / LEAF_SIDE };
            for place in places.cells() {
                let mut number = self.leaf_at(place);
                while !std::mem::replace(&mut self.parts[number].is_stale, true) {
                    number = self.parts[number].parent as usize;
                }
            }
        }
        self.refresh(steps, ROOT);
    }

    /// Returns whether the part's rim has changed.
    fn refresh(&mut self, steps: &Steps, number: usize) -> bool {
        match (std::mem::take(&mut self.parts[number].is_stale), self.parts[number].halves) {
            (false, _) => false,
            (true, [0, _]) => self.label_leaf(steps, number),
            (true, [a, b]) => (self.refresh(steps, a as usize) | self.refresh(steps, b as usize)) && self.merge(number),
        }
    }

    #[inline(never)]
    fn label_leaf(&mut self, steps: &Steps, number: usize) -> bool {
        const EARLIER: u8 = 0b1100_1100;
        let (part, lattice) = (self.parts[number], self.lattice);
        // Row and column 0 stay empty, and stand for all cells outside the leaf.
        let mut items = [0; LEAF_STRIDE * LEAF_STRIDE + 1];
        let place = |cell: IVec2| (cell - part.rect.low + 1).dot(IVec2::new(1, LEAF_STRIDE as i32)) as usize;
        let offsets = DIRECTIONS.map(|step| step.dot(IVec2::new(1, LEAF_STRIDE as i32)) as isize);
        let mut count = 0;
        for y in part.rect.rows() {
            let links = lattice.links(pack(IVec2::new(0, y))) & EARLIER;
            for (at, index) in (place(part.rect.low.with_y(y))..).zip(lattice.row_of(part.rect, y)) {
                let (mut item, joined) = (0, (steps.moves[index] | steps.entries(index)) & links);
                // Most cells are amid open ground.
                if joined == 0b1100 && items[at - 1] == items[at - LEAF_STRIDE] && items[at - 1] != 0 {
                    items[at] = items[at - 1];
                    continue;
                }
                for direction in set_bits(joined) {
                    match items[at.wrapping_add_signed(offsets[direction])] {
                        other if other == item || other == 0 => {}
                        other if item == 0 => item = other,
                        other => {
                            union_find::union(&mut self.sets, u32::from(item), u32::from(other));
                            item = other;
                        }
                    }
                }
                if item == 0 && steps.ground[index] != 0 {
                    count += 1;
                    (item, self.sets[usize::from(count)]) = (count, u32::from(count));
                }
                items[at] = item;
            }
        }
        let own = self.own_cells(part.rect);
        self.numbers[..=usize::from(count)].fill(0);
        let (mut numbering, mut is_changed) =
            (Numbering { sets: &mut self.sets, numbers: &mut self.numbers, count: 0 }, false);
        for (axis, is_high) in [(0, false), (0, true), (1, false), (1, true)] {
            let mut cell = part.rect.low;
            cell[1 - axis] = if is_high { part.rect.high[1 - axis] } else { cell[1 - axis] };
            let along = (place(cell)..).step_by([1, LEAF_STRIDE][axis]);
            for (entry, at) in self.rims[part.side(axis, is_high)].iter_mut().zip(along) {
                let label = numbering.label(items[at]);
                is_changed |= std::mem::replace(entry, label) != label;
            }
        }
        self.parts[number].open = numbering.count;
        (1..=count).for_each(|item| _ = numbering.label(item));
        for y in own.rows() {
            let labels = self.labels[lattice.row_of(own, y)].iter_mut().zip(&items[place(own.low.with_y(y))..]);
            labels.for_each(|(label, &item)| *label = self.numbers[usize::from(item)]);
        }
        is_changed
    }

    #[inline(never)]
    fn merge(&mut self, number: usize) -> bool {
        let part = self.parts[number];
        let halves @ [low, high] = part.halves.map(|half| self.parts[half as usize]);
        let (split, count) = (usize::from(low.rect.low.x == high.rect.low.x), usize::from(low.open + high.open));
        // The higher half's components follow the lower one's.
        let item = |half: usize, label: Label| if label == 0 { 0 } else { label + half as Label * low.open };
        (0..).zip(&mut self.sets[..=count]).for_each(|(item, parent)| *parent = item);
        self.numbers[..=count].fill(0);
        let mut last = (0, 0);
        for (&a, &b) in self.rims[low.side(1 - split, true)].iter().zip(&self.rims[high.side(1 - split, false)]) {
            if std::mem::replace(&mut last, (a, b)) != (a, b) {
                union_find::union(&mut self.sets, a.into(), item(1, b).into());
            }
        }
        let (mut numbering, mut is_changed) =
            (Numbering { sets: &mut self.sets, numbers: &mut self.numbers, count: 0 }, false);
        for (axis, is_high) in [(0, false), (0, true), (1, false), (1, true)] {
            for half in (0..2).filter(|&half| axis == split || half == usize::from(is_high)) {
                let first = part.side(axis, is_high).start + (halves[half].rect.low - part.rect.low)[axis] as usize;
                for (to, from) in (first..).zip(halves[half].side(axis, is_high)) {
                    let label = numbering.label(item(half, self.rims[from]));
                    is_changed |= std::mem::replace(&mut self.rims[to], label) != label;
                }
            }
        }
        self.parts[number].open = numbering.count;
        for (half, Part { first, open, .. }) in halves.into_iter().enumerate() {
            let promotions = (1..=open).zip(&mut self.promotions[first as usize..]);
            promotions.for_each(|(label, promotion)| *promotion = numbering.label(item(half, label)));
        }
        is_changed
    }

    /// Visits cells of the start's region that are within a radius of `aim`, each with its separation, which is never
    /// more than the last one's. All of the closest are among them.
    pub fn visit_closest(&self, start: IVec2, aim: IVec2, radius: u32, visit: &mut dyn FnMut(i64, Node)) {
        const FAR: i32 = 1 << 28;
        if let Some(region) = self.at(start) {
            let mut best = 4 * i64::from(radius.min(2 * FAR as u32)).pow(2);
            self.descend(region.0, region, aim.clamp(IVec2::splat(-FAR), IVec2::splat(FAR)), &mut best, visit);
        }
    }

    /// No cell of the rectangle has a lower separation from the aim.
    fn least_separation(&self, rect: CellRect, aim: IVec2) -> i64 {
        let gap = (aim.clamp(rect.low, rect.high) - aim).abs().as_i64vec2();
        if self.lattice.is_hex() { (2 * gap.x - 1).max(0).pow(2) + 3 * gap.y.pow(2) } else { 4 * gap.length_squared() }
    }

    /// Branch and bound, through the parts that hold some of the region.
    fn descend(&self, number: usize, region: Region, aim: IVec2, best: &mut i64, visit: &mut dyn FnMut(i64, Node)) {
        let Part { rect, halves, open, .. } = self.parts[number];
        let is_wanted = |label: Label| self.region_of(number, label) == region;
        if self.least_separation(rect, aim) > *best || number != region.0 && !(1..=open).any(is_wanted) {
            return;
        }
        if halves[0] != 0 {
            let mut halves = halves.map(|half| (self.least_separation(self.parts[half as usize].rect, aim), half));
            halves.sort_compact();
            return halves.into_iter().for_each(|(_, half)| self.descend(half as usize, region, aim, best, visit));
        }
        let (own, mut known) = (self.own_cells(rect), (0, false));
        for y in own.rows() {
            if self.least_separation(CellRect { low: own.low.with_y(y), high: own.high.with_y(y) }, aim) > *best {
                continue;
            }
            for (x, &label) in (own.low.x..).zip(&self.labels[self.lattice.row_of(own, y)]) {
                let separation = self.lattice.separation(IVec2::new(x, y), aim);
                if label != 0 && separation <= *best {
                    known = if known.0 == label { known } else { (label, is_wanted(label)) };
                    if known.1 {
                        *best = separation;
                        visit(separation, pack(IVec2::new(x, y)));
                    }
                }
            }
        }
    }
}
