//! Traces the outline of the floor by marching squares. A *quad* is the square between four linked samples. Quads are
//! first flooded into regions, each of one area and never above itself, so that each can be treated as a flat drawing.

use super::heightfield::Heightfield;
use super::recipe::Window;
use crate::batch::memory::TryVec;
use crate::geometry::{clamp, max, min};
use crate::{NO_ID, Result};
use glam::{I64Vec2, IVec2};
use std::ops::Range;

/// Contours are in integers, with this many to a cell, so that every test on them is exact.
pub const UNIT: i64 = 256;
/// A sample is inside with this much room, so that no two contours touch.
const LEAST_ROOM: f32 = 0.08;

/// What lies beyond an edge, unless it is a region.
pub const WALL: u32 = u32::MAX;
pub const BORDER: u32 = u32::MAX - 1;

#[derive(Clone, Copy)]
pub struct Point {
    /// From the tile's corner.
    pub at: I64Vec2,
    /// The same for each copy of one vertex: three times a sample, plus 1 or 2 on its link to the east or north.
    pub key: u32,
    /// Beyond the edge that starts here.
    pub beyond: u32,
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
    /// For the quad of each sample.
    states: Vec<State>,
    /// The last region to take each column, and at what height.
    owners: Vec<(u32, f32)>,
}

#[derive(Clone, Copy)]
struct State {
    region: u32,
    /// A bit for each corner that is inside.
    inside: u8,
    /// A bit for each side that has been traced, and then for the chord after it.
    traced: u8,
    area: u8,
}

/// A region while it is flooded.
struct Growth {
    region: u32,
    area: u8,
    /// Of the window.
    width: usize,
    storey: f32,
    /// The lowest and the highest so far.
    heights: [f32; 2],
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
        self.quads.clear();
        self.rings.clear();
        self.rims.clear();
        self.points.clear();
        self.states.clear();
        self.states.try_reserve(field.samples.len())?;
        for (owner, sample) in (0..).zip(&field.samples) {
            let (mut state, own) =
                (State { region: NO_ID, inside: 0, traced: 0, area: 0 }, cell_of(window, sample.column));
            if let Some(corners) =
                field.quad(owner).filter(|_| own.cmpge(IVec2::ZERO).all() && own.cmplt(window.cells).all())
            {
                let inside = |corner: usize| u8::from(field.room[corners[corner] as usize] >= LEAST_ROOM) << corner;
                state.inside = inside(0) | inside(1) | inside(2) | inside(3);
                state.area = field.samples[corners[state.inside.trailing_zeros() as usize % 4] as usize].area;
            }
            self.states.push(state);
        }
        self.owners.clear();
        self.owners.try_resize(window.size.element_product() as usize, (NO_ID, 0.0))?;
        self.quads.try_reserve(field.samples.len())?;
        self.rims.try_reserve(field.samples.len())?;
        for owner in 0..self.states.len() {
            if self.states[owner].inside != 0 && self.states[owner].region == NO_ID {
                self.flood(window, field, owner as u32, storey)?;
            }
        }
        let mut rims = 0;
        for region in 0..self.regions.len() {
            let first = self.rings.len();
            while let Some(&quad) =
                self.rims.get(rims).filter(|&&quad| self.states[quad as usize].region == region as u32)
            {
                rims += 1;
                for edge in 0..8 {
                    let state = self.states[quad as usize];
                    let exists = if edge < 4 {
                        state.has_side(edge)
                    } else {
                        state.has_corner(edge) && !state.has_corner(edge + 1)
                    };
                    if exists && state.traced >> edge & 1 == 0 && self.beyond(field, (quad, edge)) != state.region {
                        self.trace_ring(window, field, (quad, edge))?;
                    }
                }
            }
            self.regions[region].rings = first..self.rings.len();
        }
        Ok(())
    }

    fn flood(&mut self, window: &Window, field: &Heightfield, seed: u32, storey: f32) -> Result {
        let (region, first, area) = (self.regions.len() as u32, self.quads.len(), self.states[seed as usize].area);
        let growth = &mut Growth { region, area, width: window.size.x as usize, storey, heights: [f32::MAX, f32::MIN] };
        self.take(field, growth, seed);
        let mut next = first;
        while let Some(&quad) = self.quads.get(next) {
            let (state, links) = (self.states[quad as usize], field.samples[quad as usize].links);
            let mut is_inner = state.inside == 15;
            for side in 0..4 {
                let neighbor = links[(side + 3) % 4];
                let owner = self.states.get(neighbor as usize).map_or(BORDER, |state| state.region);
                is_inner &=
                    owner == region || (owner == NO_ID && state.has_side(side) && self.take(field, growth, neighbor));
            }
            if !is_inner {
                self.rims.push(quad);
            }
            next += 1;
        }
        self.regions.try_push(Region { quads: first..self.quads.len(), rings: 0..0, area })
    }

    /// Adds a free quad to a region, if it may.
    #[inline(always)]
    fn take(&mut self, field: &Heightfield, growth: &mut Growth, quad: u32) -> bool {
        let Growth { region, area, width, storey, heights: [low, high] } = *growth;
        let (state, sample) = (&mut self.states[quad as usize], &field.samples[quad as usize]);
        if state.inside == 0 || state.area != area {
            return false;
        }
        let (column, height) = (usize::from(sample.column[1]) * width + usize::from(sample.column[0]), sample.height);
        // Outlines may stray, so a region keeps two cells from itself on another floor.
        let is_near_itself = (height - low >= storey || high - height >= storey) && {
            let is_itself = |owner: &(u32, f32)| owner.0 == region && (owner.1 - height).abs() >= storey;
            (0..5).any(|row| self.owners[column + row * width - 2 * width - 2..][..5].iter().any(is_itself))
        };
        let is_taken = self.owners[column].0 != region && !is_near_itself;
        if is_taken {
            (state.region, self.owners[column]) = (region, (region, height));
            growth.heights = [min(low, height), max(high, height)];
            self.quads.push(quad);
        }
        is_taken
    }

    #[inline(always)]
    fn beyond(&self, field: &Heightfield, (quad, edge): HalfEdge) -> u32 {
        if edge >= 4 {
            return WALL;
        }
        let neighbor = self.states.get(field.samples[quad as usize].links[(edge + 3) % 4] as usize);
        neighbor.filter(|neighbor| neighbor.inside != 0).map_or(BORDER, |neighbor| neighbor.region)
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
                let neighbor = field.samples[at.0 as usize].links[(at.1 + 3) % 4];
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
        let (corners, state) = (field.quad(quad).expect("it has corners inside"), self.states[quad as usize]);
        let (from, to, beyond) = (corners[edge % 4], corners[(edge + 1) % 4], self.beyond(field, (quad, edge)));
        let place = |sample: u32| cell_of(window, field.samples[sample as usize].column).as_i64vec2();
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

/// A column's place from the tile's corner.
#[inline(always)]
pub fn cell_of(window: &Window, [x, z]: [u16; 2]) -> IVec2 {
    IVec2::new(x.into(), z.into()) - window.margin
}
