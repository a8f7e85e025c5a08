//! Symmetric shadowcasting (Albert Ford, 2020), in four sectors on squares and six on hexagons.
//!
//! A sector is scanned row by row, outwards. An opaque cell shades the width of a cell across its own row. A clear cell
//! is seen if light reaches its centre, so sight between two of them is mutual; an opaque one if light reaches any of it.

use super::viewer::{SightOptions, Viewer};
use super::window::Window;
use crate::Result;
use crate::geometry::set_bits;
use crate::path::grid::rect::CellRect;
use crate::path::grid::terrain::Terrain;
use glam::{DVec2, IVec2};

/// Slopes, in columns a row, are fixed-point.
const BITS: u32 = 48;
const ONE: i64 = 1 << BITS;
/// More than the rounding of a slope times a depth, and less than the gap between any two such products.
const SLACK: i64 = 1 << 32;

/// How many cells of a row are looked up at a time, since where a wall begins cannot be predicted.
const CHUNK: i32 = 6;

/// The steps to the next row and to the next column of each sector, in straightened coordinates.
const QUADRANTS: [[[i32; 2]; 2]; 4] = [[[1, 0], [0, 1]], [[0, 1], [-1, 0]], [[-1, 0], [0, -1]], [[0, -1], [1, 0]]];
const SEXTANTS: [[[i32; 2]; 2]; 6] = [
    [[1, 0], [-1, 1]],
    [[0, 1], [-1, 0]],
    [[-1, 1], [0, -1]],
    [[-1, 0], [1, -1]],
    [[0, -1], [1, 0]],
    [[1, -1], [0, 1]],
];

/// Light between two slopes, which has come as far as a row.
#[derive(Clone, Copy)]
pub struct Beam {
    depth: i32,
    low: i64,
    high: i64,
}

/// Makes room for all the beams that a radius can split into, so that looking cannot fail.
pub fn reserve(beams: &mut Vec<Beam>, radius: u32) -> Result {
    beams.clear();
    Ok(beams.try_reserve(2 * radius as usize + 2)?)
}

/// The slope to the low edge of a cell.
#[inline(always)]
fn edge(depth: i32, column: i32) -> i64 {
    static HALF_CELLS: [i64; Viewer::MAX_RADIUS as usize + 1] = {
        let (mut slopes, mut depth) = ([0; _], 1);
        while depth <= Viewer::MAX_RADIUS as usize {
            slopes[depth] = ONE / 2 / depth as i64;
            depth += 1;
        }
        slopes
    };
    i64::from(2 * column - 1) * HALF_CELLS[depth as usize]
}

/// The last column of a row that is within a radius. A root would delay every row after a mispredicted branch.
#[inline(always)]
fn half_chord(radius: i32, depth: i32) -> i32 {
    static SHORT: [[u8; 32]; 32] = {
        let (mut chords, mut entry) = ([[0; _]; _], 0usize);
        while entry < 32 * 32 {
            let (radius, depth) = (entry / 32, entry % 32);
            chords[radius][depth] = (radius * radius).saturating_sub(depth * depth).isqrt() as u8;
            entry += 1;
        }
        chords
    };
    match SHORT.get(radius as usize) {
        Some(chords) => chords[depth as usize % 32].into(),
        None => ((radius * radius - depth * depth) as f32).sqrt() as i32,
    }
}

/// One viewer, who is on the grid.
pub struct View<'a> {
    terrain: &'a Terrain,
    options: &'a SightOptions,
    viewer: &'a Viewer,
    origin: IVec2,
    /// The facing at length 1, and the cosine of the half angle.
    cone: Option<(DVec2, f64)>,
    uses_heights: bool,
}

impl<'a> View<'a> {
    pub fn new(terrain: &'a Terrain, options: &'a SightOptions, viewer: &'a Viewer) -> Option<Self> {
        let has_cone = viewer.facing != glam::Vec2::ZERO && viewer.half_angle < std::f32::consts::PI;
        // The margin lets a cell exactly on the edge count.
        let cone =
            has_cone.then(|| (viewer.facing.as_dvec2().normalize(), libm::cos(f64::from(viewer.half_angle) + 1e-6)));
        let uses_heights = options.use_heights && !terrain.heights.is_empty();
        let origin = terrain.lattice.contains(viewer.cell).then(|| terrain.lattice.straighten(viewer.cell))?;
        Some(Self { terrain, options, viewer, origin, cone, uses_heights })
    }

    fn sectors(&self) -> impl Iterator<Item = [IVec2; 2]> + use<> {
        let sectors: &[_] = if self.terrain.lattice.is_hex() { &SEXTANTS } else { &QUADRANTS };
        sectors.iter().map(|steps| steps.map(IVec2::from))
    }

    /// The slope of a sector's low edge, which belongs to the sector before. That of its high edge is 1.
    fn lowest_slope(&self) -> i64 {
        if self.terrain.lattice.is_hex() { 0 } else { -ONE }
    }

    /// Whether it is on squares, and nothing but walls and its radius bounds it.
    fn is_plain(&self) -> bool {
        self.cone.is_none() && !self.uses_heights && !self.terrain.lattice.is_hex()
    }

    /// The cells that [`View::visit_all`] would visit, where they can be found all at once.
    #[inline]
    pub fn window(&self) -> Option<Window> {
        self.is_plain()
            .then(|| Window::around(self.terrain, self.options, self.viewer.cell, self.viewer.radius as i32))?
    }

    /// Visits each cell that is seen, once, in runs: a first cell, a step and a count.
    #[inline(always)]
    pub fn visit_all(&self, beams: &mut Vec<Beam>, mut visit: impl FnMut(IVec2, IVec2, i32)) {
        visit(self.viewer.cell, IVec2::ZERO, 1);
        let (whole, radius) = (Beam { depth: 1, low: self.lowest_slope(), high: ONE }, self.viewer.radius as i32);
        if !self.is_plain() {
            let visit = &mut |cell| visit(cell, IVec2::ZERO, 1);
            return self.sectors().for_each(|sector| self.cast_and_check(sector, whole, radius, beams, visit));
        }
        for sector @ [forward, side] in self.sectors() {
            self.cast::<false>(sector, whole, radius, beams, |depth, first, last| {
                visit(self.origin + forward * depth + side * first, side, last - first + 1)
            });
        }
    }

    /// Sets the bit of each cell that is seen. The bits are those of a rectangle that holds them all, row by row.
    pub fn mark(&self, beams: &mut Vec<Beam>, rect: CellRect, bits: &mut [u64]) {
        let row = IVec2::new(1, rect.size().x);
        let Some(window) = self.window() else {
            return self.visit_all(beams, |first, step, count| {
                let (first, step) = ((first - rect.low).dot(row), step.dot(row));
                (0..count)
                    .map(|steps| (first + step * steps) as usize)
                    .for_each(|bit| bits[bit / 64] |= 1 << (bit % 64));
            });
        };
        for (first, run) in window.rows().chain([(self.viewer.cell, 1)]) {
            let first = (first - rect.low).dot(row) as usize;
            let run = u128::from(run) << (first % 64);
            bits[first / 64..].iter_mut().zip([run as u64, (run >> 64) as u64]).for_each(|(word, part)| *word |= part);
        }
    }

    /// Whether [`View::visit_all`] would visit a cell of the grid. It casts only the beam that falls on it.
    pub fn sees(&self, target: IVec2, beams: &mut Vec<Beam>) -> bool {
        let (span, mut is_seen) = (self.terrain.lattice.straighten(target) - self.origin, target == self.viewer.cell);
        for sector @ [forward, side] in self.sectors() {
            let (depth, column) = (span.perp_dot(side), forward.perp_dot(span));
            if (1..=self.viewer.radius as i32).contains(&depth) && column.abs() <= depth {
                let (low, high) = (edge(depth, column).max(self.lowest_slope()), edge(depth, column + 1).min(ONE));
                if low < high {
                    let beam = Beam { depth: 1, low, high };
                    self.cast_and_check(sector, beam, depth, beams, &mut |cell| is_seen |= cell == target);
                }
            }
        }
        is_seen
    }

    #[inline(never)]
    fn cast_and_check(
        &self,
        sector: [IVec2; 2],
        beam: Beam,
        last_depth: i32,
        beams: &mut Vec<Beam>,
        visit: &mut dyn FnMut(IVec2),
    ) {
        let check = |depth: i32, first: i32, last: i32| {
            for column in first..=last {
                let cell = self.cell(sector, depth, column);
                if self.terrain.lattice.contains(cell)
                    && self.is_in_cone(cell)
                    && self.clears_ground(sector, depth, column)
                {
                    visit(cell);
                }
            }
        };
        match self.terrain.lattice.is_hex() {
            true => self.cast::<true>(sector, beam, last_depth, beams, check),
            false => self.cast::<false>(sector, beam, last_depth, beams, check),
        }
    }

    #[inline(always)]
    fn cell(&self, [forward, side]: [IVec2; 2], depth: i32, column: i32) -> IVec2 {
        self.terrain.lattice.unstraighten(self.origin + forward * depth + side * column)
    }

    /// For a depth, a first and a last column: a bit for the first cell and for each of the next `CHUNK`, if it is opaque.
    #[inline(always)]
    fn walls<const HEX: bool>(&self, sector: [IVec2; 2]) -> impl Fn(i32, i32, i32) -> u32 {
        let (lattice, bytes, opaque) = (&self.terrain.lattice, &self.terrain.bytes[..], &self.options.opaque);
        let [row_step, column_step] = sector.map(|step| step.y as isize * lattice.stride as isize + step.x as isize);
        let centre = lattice.index_of(self.viewer.cell);
        move |depth, first, last| {
            let row = centre.wrapping_add_signed(depth as isize * row_step);
            let is_opaque = |column: i32| match HEX {
                true => {
                    let cell = self.cell(sector, depth, column);
                    !lattice.contains(cell) || opaque[usize::from(bytes[lattice.index_of(cell)])]
                }
                false => opaque[usize::from(bytes[row.wrapping_add_signed(column as isize * column_step)])],
            };
            if first == last {
                return is_opaque(first).into();
            }
            (0..=CHUNK).fold(0, |walls, at| walls | u32::from(is_opaque(last.min(first + at))) << at)
        }
    }

    /// Gives `lit` each row's depth and the first and last of a run of its columns. Squares are cut to the grid.
    /// Hexagons, whose border zigzags, count as opaque beyond it.
    #[inline(always)]
    fn cast<const HEX: bool>(
        &self,
        sector: [IVec2; 2],
        beam: Beam,
        last_depth: i32,
        beams: &mut Vec<Beam>,
        mut lit: impl FnMut(i32, i32, i32),
    ) {
        let ([forward, side], lattice, radius) = (sector, &self.terrain.lattice, self.viewer.radius as i32);
        let room = |way: IVec2| (lattice.bounds().high - self.origin).dot(way).max(-self.origin.dot(way));
        let (last_depth, room) =
            if HEX { (last_depth, [0; 2]) } else { (last_depth.min(room(forward)), [room(-side), room(side)]) };
        let (walls, mut next) = (self.walls::<HEX>(sector), Some(beam));
        while let Some(Beam { depth, mut low, high }) = next.take().or_else(|| beams.pop()) {
            let (from, to) = (i64::from(depth) * low, i64::from(depth) * high);
            let (mut first, mut last) =
                (((from + ONE / 2 + SLACK) >> BITS) as i32, ((to + ONE / 2 - SLACK) >> BITS) as i32);
            if !HEX {
                let reach = half_chord(radius, depth);
                (first, last) = (first.max(-reach.min(room[0])), last.min(reach.min(room[1])));
            }
            if depth > last_depth || first > last {
                continue;
            }
            let (mut from_column, mut bits) = (first, walls(depth, first, last));
            let starts_opaque = bits & 1 != 0;
            let was_opaque = loop {
                let count = CHUNK.min(last - from_column);
                for at in set_bits((bits ^ bits >> 1) & ((1 << count) - 1)) {
                    let slope = edge(depth, from_column + 1 + at as i32);
                    if bits >> at & 1 != 0 {
                        low = slope;
                    } else {
                        beams.push(Beam { depth: depth + 1, low, high: slope });
                    }
                }
                from_column += count;
                if from_column == last {
                    break bits >> count & 1 != 0;
                }
                bits = walls(depth, from_column, last);
            };
            next = (!was_opaque).then_some(Beam { depth: depth + 1, low, high });
            let first = first + i32::from(!starts_opaque && i64::from(first) * ONE < from - SLACK);
            let last = last - i32::from(!was_opaque && i64::from(last) * ONE > to + SLACK);
            let first = first.max(if HEX { 1 } else { 1 - depth });
            if first <= last {
                lit(depth, first, last);
            }
        }
    }

    fn is_in_cone(&self, cell: IVec2) -> bool {
        self.cone.is_none_or(|(facing, cosine)| {
            let span = (self.terrain.lattice.straighten(cell) - self.origin).as_dvec2();
            let span = if self.terrain.lattice.is_hex() {
                DVec2::new(span.x + span.y / 2.0, span.y * 0.75f64.sqrt())
            } else {
                span
            };
            span.dot(facing) >= cosine * span.length()
        })
    }

    /// Whether the line from eye to eye is nowhere below the cell that it crosses in each row. Exactly between two
    /// cells, it need only clear the lower.
    fn clears_ground(&self, sector: [IVec2; 2], depth: i32, column: i32) -> bool {
        if !self.uses_heights {
            return true;
        }
        let height = |depth, column| {
            let cell = self.cell(sector, depth, column);
            if self.terrain.lattice.contains(cell) { f64::from(self.terrain.height(cell)) } else { f64::INFINITY }
        };
        let eye = |depth, column| height(depth, column) + f64::from(self.options.eye_height);
        let (near, far) = (eye(0, 0) + f64::from(self.viewer.elevation), eye(depth, column));
        let (mut crossed, mut remainder) = (0, depth);
        (1..depth).all(|row| {
            remainder += 2 * column;
            let carry = i32::from(remainder >= 2 * depth) - i32::from(remainder < 0);
            (crossed, remainder) = (crossed + carry, remainder - 2 * depth * carry);
            let line = near * f64::from(depth - row) + far * f64::from(row);
            let clears = |column| height(row, column) * f64::from(depth) <= line;
            clears(crossed) || remainder == 0 && clears(crossed - 1)
        })
    }
}
