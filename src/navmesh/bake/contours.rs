//! Traces the outline of the floor by marching squares. A *quad* is the square between four linked samples. Quads are
//! first flooded into regions, each of one area and never above itself, so that each can be treated as a flat drawing.

use super::buffers::{at_least, refill};
use super::extent::only_if;
use super::heightfield::{EAST, Heightfield, NORTH, NOWHERE};
use super::recipe::Window;
use crate::batch::memory::TryVec;
use crate::batch::simd::dispatch;
use crate::geometry::{clamp, max, min};
use crate::navmesh::AREAS;
use crate::{NO_ID, Result};
use fearless_simd::{f32x8, prelude::*, u32x8};
use glam::{I64Vec2, IVec2};
use std::hint::select_unpredictable;
use std::ops::Range;

/// Contours are in integers, with this many to a cell, so that every test on them is exact.
pub const UNIT: i64 = 256;
/// A sample is inside with this much room, so that no two contours touch.
const LEAST_ROOM: f32 = 0.08;

/// What lies beyond an edge, unless it is a region.
pub const WALL: u32 = u32::MAX;
pub const BORDER: u32 = u32::MAX - 1;

const AREA: u32 = AREAS as u32 - 1;
const IN_TILE: u32 = 0x40;
const INSIDE: u32 = 0x80;

#[derive(Clone, Copy)]
pub struct Point {
    /// From the tile's corner.
    pub at: I64Vec2,
    /// The same for each copy of one vertex: three times a sample, plus 1 or 2 on its link to the east or north.
    pub key: u32,
    /// Beyond the edge that starts here.
    pub beyond: u32,
}

/// A rectangle round some points.
#[derive(Clone, Copy)]
pub struct Bounds {
    low: I64Vec2,
    high: I64Vec2,
}

impl Bounds {
    #[inline(always)]
    pub fn of(a: I64Vec2, b: I64Vec2) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    #[inline(never)]
    pub fn around(points: &[Point]) -> Self {
        points.iter().fold(Self { low: I64Vec2::splat(1 << 40), high: I64Vec2::splat(-1 << 40) }, |bounds, point| {
            bounds.with(point.at)
        })
    }

    #[inline(always)]
    pub fn with(self, point: I64Vec2) -> Self {
        Self { low: self.low.min(point), high: self.high.max(point) }
    }

    /// With one branch, where four would be hard to predict.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        let gaps = (self.high - other.low) | (other.high - self.low);
        gaps.x | gaps.y >= 0
    }
}

pub struct Region {
    pub quads: Range<usize>,
    pub rings: Range<usize>,
    pub area: u8,
}

#[derive(Default)]
pub struct Contours {
    pub regions: Vec<Region>,
    /// Each by the sample at its lowest corner.
    pub quads: Vec<u32>,
    /// Ranges of points, with the floor on their left.
    pub rings: Vec<Range<usize>>,
    pub points: Vec<Point>,
    /// The quads that may lie on their region's outline.
    rims: Vec<u32>,
    /// For each sample: its area, and whether it is [`INSIDE`] and [`IN_TILE`].
    marks: Vec<[u32; 8]>,
    /// For the quad of each sample.
    states: Vec<State>,
    /// The last region to take each column, and at what height.
    owners: Vec<(u32, f32)>,
}

#[derive(Clone, Copy)]
struct State {
    /// [`NO_ID`] until it is flooded, and [`BORDER`] if no corner is inside.
    region: u32,
    /// A bit for each corner that is inside.
    inside: u8,
    /// A bit for each side that has been traced, and then for the chord after it.
    traced: u8,
    area: u8,
}

/// A region while it is flooded.
#[derive(Clone, Copy)]
struct Growth {
    region: u32,
    area: u8,
    /// Of the window.
    width: usize,
    storey: f32,
}

impl Growth {
    #[inline(always)]
    fn place(self, field: &Heightfield, quad: u32) -> usize {
        let column = field.column(quad);
        column.y as usize * self.width + column.x as usize
    }
}

/// A quad, and one of its sides or, from 4 on, the chord that follows that side.
type HalfEdge = (u32, usize);

#[inline(always)]
pub fn orient(a: I64Vec2, b: I64Vec2, c: I64Vec2) -> i64 {
    (b - a).perp_dot(c - a)
}

impl State {
    #[inline(always)]
    fn has_corner(self, corner: usize) -> bool {
        self.inside >> (corner % 4) & 1 == 1
    }

    #[inline(always)]
    fn has_side(self, side: usize) -> bool {
        self.has_corner(side) | self.has_corner(side + 1)
    }

    /// A saddle is joined up: both of its chords end on the outline, so they clear the walls as any other does.
    #[inline]
    fn after(self, edge: usize) -> usize {
        match edge {
            0..4 if self.has_corner(edge + 1) => (edge + 1) % 4,
            0..4 => edge + 4,
            _ => (edge + 1..edge + 4).find(|side| self.has_corner(side + 1)).unwrap_or(edge) % 4,
        }
    }
}

impl Contours {
    /// Floors are at least `storey` apart.
    pub fn trace(&mut self, window: &Window, field: &Heightfield, storey: f32) -> Result {
        self.regions.clear();
        self.rings.clear();
        self.points.clear();
        self.classify(window, field)?;
        refill(&mut self.owners, window.size.element_product() as usize, (NO_ID, 0.0))?;
        at_least(&mut self.quads, field.len(), NOWHERE)?;
        at_least(&mut self.rims, field.len(), NOWHERE)?;
        let mut ends = [0; 2];
        for seed in 0..field.len() as u32 {
            let State { region: NO_ID, area, .. } = self.states[seed as usize] else { continue };
            let growth = Growth { region: self.regions.len() as u32, area, width: window.size.x as usize, storey };
            let starts = ends;
            ends = self.flood(field, growth, seed, starts, false);
            let [quads, rims] = [0, 1].map(|list| starts[list]..ends[list]);
            if self.is_above_itself(field, growth, quads.clone(), rims) {
                for &quad in &self.quads[quads] {
                    (self.states[quad as usize].region, self.owners[growth.place(field, quad)].0) = (NO_ID, NO_ID);
                }
                ends = self.flood(field, growth, seed, starts, true);
            }
            self.regions.try_push(Region { quads: starts[0]..ends[0], rings: 0..0, area })?;
        }
        let mut rims = 0;
        for region in 0..self.regions.len() {
            let first = self.rings.len();
            while let Some(&quad) =
                self.rims[..ends[1]].get(rims).filter(|&&quad| self.states[quad as usize].region == region as u32)
            {
                rims += 1;
                let (inside, links) = (self.states[quad as usize].inside, field.links[quad as usize]);
                let after = inside >> 1 | inside << 3 & 15;
                let is_foreign =
                    |side: usize| u8::from(self.states[links[(side + 3) % 4] as usize].region != region as u32) << side;
                let sides = (inside | after) & (is_foreign(0) | is_foreign(1) | is_foreign(2) | is_foreign(3));
                while let edges @ 1.. = (sides | (inside & !after) << 4) & !self.states[quad as usize].traced {
                    self.trace_ring(window, field, (quad, edges.trailing_zeros() as usize))?;
                }
            }
            self.regions[region].rings = first..self.rings.len();
        }
        Ok(())
    }

    /// Finds each quad's state.
    #[inline(never)]
    fn classify(&mut self, window: &Window, field: &Heightfield) -> Result {
        at_least(&mut self.marks, field.patches.len(), [0; 8])?;
        let (low, high) = (window.margin, window.cells + window.margin);
        dispatch!(256: simd => {
            for ((marks, patch), room) in self.marks.iter_mut().zip(&field.patches).zip(field.room.as_chunks().0) {
                let ([x, z], kinds) = (patch.columns(simd), u32x8::load_array_ref(simd, &patch.kind));
                let is_in_tile = x.min(z).simd_ge(low) & x.simd_lt(high.x) & z.simd_lt(high.y);
                let is_inside = f32x8::load_array_ref(simd, room).simd_ge(LEAST_ROOM);
                let own = kinds & AREA | only_if(u32x8::splat(simd, IN_TILE), is_in_tile);
                (own | only_if(u32x8::splat(simd, INSIDE), is_inside)).store_array(marks);
            }
        });
        let marks = self.marks.as_flattened();
        self.states.clear();
        self.states.try_reserve(field.len())?;
        self.states.extend(marks.iter().zip(&field.links).zip(&field.diagonals).map(|((&own, links), &far)| {
            let mark = |sample: u32| marks[sample as usize];
            let corners = own | mark(links[EAST]) << 8 | mark(far) << 16 | mark(links[NORTH]) << 24;
            let is_quad = (far != NOWHERE) & (corners & IN_TILE != 0);
            let flags = corners & select_unpredictable(is_quad, INSIDE * 0x0101_0101, 0);
            // The product brings the four flags together.
            let inside = (flags.wrapping_mul(0x0020_4081) >> 28) as u8;
            let area = (corners.wrapping_shr(flags.trailing_zeros() & 24) & AREA) as u8;
            State { region: select_unpredictable(flags == 0, BORDER, NO_ID), inside, traced: 0, area }
        }));
        Ok(())
    }

    /// Adds a region's quads and rims to their lists, which end as given, and returns the new ends. Few regions get
    /// above themselves, so only a second try is careful of that.
    #[inline(never)]
    fn flood(
        &mut self,
        field: &Heightfield,
        growth: Growth,
        seed: u32,
        ends: [usize; 2],
        is_careful: bool,
    ) -> [usize; 2] {
        let (Growth { region, area, .. }, [mut next, mut rims]) = (growth, ends);
        let (states, quads, owners) = (&mut self.states[..], &mut self.quads[..], &mut self.owners[..]);
        let mut claim = |quad: u32| {
            let (place, height) = (growth.place(field, quad), field.height(quad));
            let is_free = owners[place].0 != region && !is_near_itself(owners, growth, place, height);
            owners[place] = if is_free { (region, height) } else { owners[place] };
            is_free
        };
        if is_careful {
            claim(seed);
        }
        (states[seed as usize].region, quads[next]) = (region, seed);
        let mut end = next + 1;
        while next < end {
            let quad = quads[next];
            let (own, links) = (states[quad as usize], &field.links[quad as usize]);
            let mut is_inner = own.inside == 15;
            for side in 0..4 {
                let neighbor = links[(side + 3) % 4];
                let state = &mut states[neighbor as usize];
                if state.region != region {
                    let is_taken = (state.region == NO_ID) & (state.area == area) & own.has_side(side);
                    if is_taken && (!is_careful || claim(neighbor)) {
                        (state.region, quads[end], end) = (region, neighbor, end + 1);
                    } else {
                        is_inner = false;
                    }
                }
            }
            self.rims[rims] = quad;
            (next, rims) = (next + 1, rims + usize::from(!is_inner));
        }
        [end, rims]
    }

    /// Gives a region its columns. If it comes near itself on another floor, then it does so at a rim.
    fn is_above_itself(
        &mut self,
        field: &Heightfield,
        growth: Growth,
        quads: Range<usize>,
        rims: Range<usize>,
    ) -> bool {
        let (mut low, mut high, mut overlaps) = (f32::MAX, f32::MIN, false);
        for &quad in &self.quads[quads] {
            let (owner, height) = (&mut self.owners[growth.place(field, quad)], field.height(quad));
            overlaps |= owner.0 == growth.region;
            (*owner, low, high) = ((growth.region, height), min(low, height), max(high, height));
        }
        let is_near = |&quad: &u32| is_near_itself(&self.owners, growth, growth.place(field, quad), field.height(quad));
        overlaps || (high - low >= growth.storey && self.rims[rims].iter().any(is_near))
    }

    #[inline(always)]
    fn beyond(&self, field: &Heightfield, (quad, edge): HalfEdge) -> u32 {
        if edge >= 4 { WALL } else { self.states[field.links[quad as usize][(edge + 3) % 4] as usize].region }
    }

    fn trace_ring(&mut self, window: &Window, field: &Heightfield, first: HalfEdge) -> Result {
        let (start, region, mut at) = (self.points.len(), self.states[first.0 as usize].region, first);
        let is_straight = |[a, b, c]: [Point; 3]| a.beyond == b.beyond && orient(a.at, b.at, c.at) == 0;
        while self.states[at.0 as usize].traced >> at.1 & 1 == 0 {
            self.states[at.0 as usize].traced |= 1 << at.1;
            let point = self.start_of(window, field, at);
            if let [.., a, b] = self.points[start..]
                && is_straight([a, b, point])
            {
                self.points.pop();
            }
            self.points.try_push(point)?;
            at.1 = self.states[at.0 as usize].after(at.1);
            while self.beyond(field, at) == region {
                let neighbor = field.links[at.0 as usize][(at.1 + 3) % 4];
                at = (neighbor, self.states[neighbor as usize].after((at.1 + 2) % 4));
            }
        }
        // The ring began anywhere, perhaps in the middle of a straight run.
        for _ in 0..2 {
            if let [first, .., a, b] = self.points[start..]
                && is_straight([a, b, first])
            {
                self.points.pop();
            }
            self.points[start..].rotate_left(1);
        }
        self.rings.try_push(start..self.points.len())
    }

    fn start_of(&self, window: &Window, field: &Heightfield, (quad, edge): HalfEdge) -> Point {
        let (corners, state) = (field.quad(quad), self.states[quad as usize]);
        let (from, to, beyond) = (corners[edge % 4], corners[(edge + 1) % 4], self.beyond(field, (quad, edge)));
        let place = |sample: u32| cell_of(window, field, sample).as_i64vec2();
        if edge < 4 && state.has_corner(edge) {
            return Point { at: place(from) * UNIT, key: 3 * from, beyond };
        }
        let (inner, outer) = if edge < 4 { (to, from) } else { (from, to) };
        let (room, lack) = (field.room[inner as usize], -min(field.room[outer as usize], 0.0));
        let reach = (clamp(room / (room + lack), LEAST_ROOM, 0.96) * UNIT as f32) as i64;
        let key = 3 * if edge % 4 < 2 { from } else { to } + 1 + edge as u32 % 2;
        Point { at: place(inner) * UNIT + (place(outer) - place(inner)) * reach, key, beyond }
    }
}

/// Outlines may stray, so a region keeps two cells from itself on another floor.
#[inline(never)]
fn is_near_itself(
    owners: &[(u32, f32)],
    Growth { region, width, storey, .. }: Growth,
    place: usize,
    height: f32,
) -> bool {
    let is_itself = |owner: &(u32, f32)| (owner.0 == region) & ((owner.1 - height).abs() >= storey);
    let near = (0..5).flat_map(|row| &owners[place + row * width - 2 * width - 2..][..5]);
    near.fold(false, |is_near, owner| is_near | is_itself(owner))
}

/// A sample's place from the tile's corner.
#[inline(always)]
pub fn cell_of(window: &Window, field: &Heightfield, sample: u32) -> IVec2 {
    field.column(sample) - window.margin
}
