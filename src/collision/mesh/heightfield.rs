//! Terrain. Only the heights are stored: a leaf of a tile's tree is a block of two by two cells, whose triangles are
//! made on demand. A larger field is a tree of tiles, each a mesh of its own, so an edit builds the tiles that it
//! touches and shares the rest with the field that it came from (path copying).

use super::packet::{Spare, TrianglePacket};
use super::{Bvh, Item, Leaves, MAX_TRIANGLES, Mesh, Triangles};
use crate::batch::Output;
use crate::batch::memory::{TryVec, copied, filled, prefetch_at, with_capacity};
use crate::error::{check_length, check_limit};
use crate::geometry::{Aabb, check_vectors, is_in_range};
use crate::state::{digest, mix};
use crate::{Error, Result};
use glam::{UVec2, Vec3};
use std::sync::Arc;

/// The cells along a side of the smallest tiles.
const TILE_SIDE: u32 = 32;
/// The most tiles that a larger one is made of. The largest field is then four levels deep.
const MAX_TILES: u32 = 256;

/// Heights on a regular grid. Sample (x, z) lies at `(x, heights[z * columns + x], z) * scale`.
#[derive(Clone, Copy, Debug)]
pub struct Heightfield<'a> {
    /// Samples along x, at least 2.
    pub columns: u32,
    /// Samples along z, at least 2.
    pub rows: u32,
    /// One for each sample.
    pub heights: &'a [f32],
    /// One for each cell, at `z * (columns - 1) + x`: 0 is a hole.
    pub solid: Option<&'a [u8]>,
    /// The distance between samples in x and z, and the factor on heights.
    pub scale: Vec3,
}

impl Heightfield<'_> {
    /// The number of cells, if the size is allowed.
    pub(crate) fn cell_count(columns: u32, rows: u32) -> Result<usize> {
        if let Some((argument, size)) = [("columns", columns), ("rows", rows)].into_iter().find(|(_, size)| *size < 2) {
            return Err(Error::invalid(argument, format_args!("is {size}, but a cell takes 2 samples a side")));
        }
        let cells = u64::from(columns - 1) * u64::from(rows - 1);
        check_limit("(columns - 1) * (rows - 1)", cells, MAX_TRIANGLES / 2)?;
        Ok(cells as usize)
    }
}

/// A rectangle of a heightfield's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Samples {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub z: u32,
    /// How many it has along x.
    pub columns: u32,
    /// How many it has along z.
    pub rows: u32,
}

impl Samples {
    /// The number of samples and of the cells between them, if a heightfield can have so many.
    pub(crate) fn counts(self) -> Result<(usize, usize)> {
        check_limit("columns * rows", u64::from(self.columns) * u64::from(self.rows), MAX_TRIANGLES + 2)?;
        Ok((self.len(), self.cells().len()))
    }

    fn len(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The cells between the samples, each by its lowest one.
    fn cells(self) -> Self {
        Self { columns: self.columns.saturating_sub(1), rows: self.rows.saturating_sub(1), ..self }
    }

    fn meet(self, other: Self) -> Self {
        let (x, z) = (self.x.max(other.x), self.z.max(other.z));
        let columns = (self.x + self.columns).min(other.x + other.columns).saturating_sub(x);
        Self { x, z, columns, rows: (self.z + self.rows).min(other.z + other.rows).saturating_sub(z) }
    }

    /// For each row that two rectangles share, where it lies in the arrays of each.
    fn shared_rows(self, other: Self) -> impl Iterator<Item = [std::ops::Range<usize>; 2]> {
        let shared = self.meet(other);
        let row = move |z: u32, of: Self| {
            let start = (z - of.z) as usize * of.columns as usize + (shared.x - of.x) as usize;
            start..start + shared.columns as usize
        };
        (shared.z..shared.z + shared.rows * u32::from(shared.columns > 0)).map(move |z| [row(z, self), row(z, other)])
    }
}

/// New heights and holes for part of a heightfield.
#[derive(Clone, Copy, Debug)]
pub struct HeightfieldEdit<'a> {
    /// The part.
    pub samples: Samples,
    /// One for each sample, row by row. Without them, the heights stay.
    pub heights: Option<&'a [f32]>,
    /// One for each cell between the samples: 0 is a hole. Without them, the holes stay.
    pub solid: Option<&'a [u8]>,
}

/// Where a tile lies in its heightfield.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub samples: Samples,
    /// The cells in a row of the whole field.
    pitch: u32,
    pub scale: Vec3,
}

/// One of the smallest tiles.
#[derive(Debug)]
pub struct Grid {
    pub layout: Layout,
    heights: Vec<f32>,
    /// Empty if there are no holes.
    solid: Vec<u8>,
}

impl Mesh {
    /// A surface that faces up. Cell `c` has triangles `2c` and `2c + 1`, which meet on the diagonal from its lowest x
    /// and z to its highest.
    pub fn heightfield(&Heightfield { columns, rows, heights, solid, scale }: &Heightfield) -> Result<Self> {
        Heightfield::cell_count(columns, rows)?;
        if !is_in_range(Vec3::new(columns as f32, 1.0, rows as f32) * scale) || scale.x <= 0.0 || scale.z <= 0.0 {
            return Err(Error::invalid("scale", "must be above 0 in x and z, and keep the field within 1e9"));
        }
        let samples = Samples { x: 0, z: 0, columns, rows };
        let (layout, edit) =
            (Layout { samples, pitch: columns - 1, scale }, HeightfieldEdit { samples, heights: Some(heights), solid });
        layout.check(&edit)?;
        layout.build(None, &edit)
    }

    /// This heightfield with a part changed. It shares the rest with this one.
    pub fn edited(&self, edit: &HeightfieldEdit) -> Result<Self> {
        let layout = self.checked_layout()?;
        layout.check(edit)?;
        layout.build(Some(self), edit)
    }

    /// Whether it is a heightfield.
    pub fn is_heightfield(&self) -> bool {
        self.layout().is_some()
    }

    /// Writes some samples of a heightfield, row by row and unscaled.
    pub fn read_heights(&self, samples: Samples, heights: &mut (impl Output<f32> + ?Sized)) -> Result {
        self.checked_layout()?.check_within(samples)?;
        let heights = heights.room_for("heights", samples.len())?;
        self.for_each_grid(samples, &mut |grid| {
            grid.layout.samples.shared_rows(samples).for_each(|[from, to]| heights[to].copy_from(&grid.heights[from]));
        });
        Ok(())
    }

    /// A heightfield's flag for each cell, or none if it has no holes.
    pub(super) fn solid_cells(&self, Layout { samples, .. }: &Layout) -> Result<Vec<u8>> {
        let mut has_holes = false;
        self.for_each_grid(*samples, &mut |grid| has_holes |= !grid.solid.is_empty());
        let mut solid = filled(1, samples.cells().len() * usize::from(has_holes))?;
        self.for_each_grid(*samples, &mut |grid| {
            let rows = grid.layout.samples.cells().shared_rows(samples.cells()).filter(|_| !grid.solid.is_empty());
            rows.for_each(|[from, to]| solid[to].copy_from_slice(&grid.solid[from]));
        });
        Ok(solid)
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        match &self.triangles {
            Triangles::Packed(_) => None,
            Triangles::Grid(Grid { layout, .. }) | Triangles::Tiles(layout, _) => Some(layout),
        }
    }

    fn checked_layout(&self) -> Result<&Layout> {
        self.layout().ok_or_else(|| Error::invalid("mesh", "is not a heightfield"))
    }

    fn for_each_grid(&self, samples: Samples, visit: &mut dyn FnMut(&Grid)) {
        match &self.triangles {
            Triangles::Grid(grid) => visit(grid),
            Triangles::Tiles(layout, tiles) if layout.samples.meet(samples).len() > 0 => {
                tiles.iter().for_each(|tile| tile.for_each_grid(samples, visit));
            }
            _ => {}
        }
    }
}

impl Layout {
    fn check_within(&self, Samples { x, z, columns, rows }: Samples) -> Result {
        let sides = [("x", x, "columns", columns, self.samples.columns), ("z", z, "rows", rows, self.samples.rows)];
        match sides.into_iter().find(|&(_, first, _, count, all)| first > all || count > all - first) {
            Some((argument, first, name, count, all)) => Err(Error::invalid(
                argument,
                format_args!("is {first} and `{name}` is {count}, but the heightfield has {all} {name}"),
            )),
            None => Ok(()),
        }
    }

    fn check(&self, &HeightfieldEdit { samples, heights, solid }: &HeightfieldEdit) -> Result {
        self.check_within(samples)?;
        heights.map_or(Ok(()), |heights| check_length("heights", heights.len(), samples.len()))?;
        solid.map_or(Ok(()), |solid| check_length("solid", solid.len(), samples.cells().len()))?;
        check_vectors("heights", heights.unwrap_or_default().iter().map(|height| Vec3::splat(height * self.scale.y)))
    }

    /// The tile that an edit makes of an old one. Without that, the edit covers it.
    fn build(&self, old: Option<&Mesh>, edit: &HeightfieldEdit) -> Result<Mesh> {
        let cells = self.samples.cells();
        let (mut items, mut bounds, mut tree) = (Vec::new(), Aabb::EMPTY, Bvh::default());
        let mut add_leaf = |own: Aabb, leaf: u32| {
            bounds = bounds.merge(&own);
            if own.is_valid() { items.try_push(Item::new(own, leaf)) } else { Ok(()) }
        };
        let triangles = if cells.columns.max(cells.rows) <= TILE_SIDE {
            let grid = self.grid(old, edit)?;
            let row = |z: u32| (0..self.samples.columns / 2).map(move |x| z * TILE_SIDE + x);
            (0..self.samples.rows / 2).flat_map(row).try_for_each(|block| add_leaf(grid.bounds(block), block))?;
            Triangles::Grid(grid)
        } else {
            let tiles = self.tiles(old, edit)?;
            let mut solid = (0..).zip(&tiles).filter(|(_, tile)| !tile.tree.is_empty());
            solid.try_for_each(|(index, tile)| add_leaf(tile.bounds, index))?;
            Triangles::Tiles(*self, tiles)
        };
        tree.build(&mut items, Leaves::Single)?;
        tree.shrink_to_fit();
        Ok(Mesh::assemble(tree, triangles, 2 * cells.len(), bounds))
    }

    fn tiles(&self, old: Option<&Mesh>, edit: &HeightfieldEdit) -> Result<Vec<Arc<Mesh>>> {
        let (cells, mut side) = (self.samples.cells(), TILE_SIDE);
        let counts = |side: u32| UVec2::new(cells.columns.div_ceil(side), cells.rows.div_ceil(side));
        while counts(side).element_product() > MAX_TILES {
            side *= 2;
        }
        let (counts, old) = (counts(side), old.map_or(&[][..], Mesh::tiles));
        let mut tiles = with_capacity(counts.element_product() as usize)?;
        for index in 0..counts.element_product() {
            let (x, z) = (cells.x + index % counts.x * side, cells.z + index / counts.x * side);
            let samples = self.samples.meet(Samples { x, z, columns: side + 1, rows: side + 1 });
            tiles.push(match old.get(index as usize) {
                Some(old) if samples.meet(edit.samples).len() == 0 => old.clone(),
                old => Arc::new(Self { samples, ..*self }.build(old.map(|old| &**old), edit)?),
            });
        }
        Ok(tiles)
    }

    fn grid(&self, old: Option<&Mesh>, edit: &HeightfieldEdit) -> Result<Grid> {
        let (mut heights, mut solid) = match old.map(|old| &old.triangles) {
            Some(Triangles::Grid(old)) => (copied(&old.heights)?, copied(&old.solid)?),
            _ => (filled(0.0, self.samples.len())?, Vec::new()),
        };
        if let Some(given) = edit.heights {
            edit.samples.shared_rows(self.samples).for_each(|[from, to]| heights[to].copy_from_slice(&given[from]));
        }
        if let Some(given) = edit.solid {
            let cells = self.samples.cells();
            solid.try_resize(cells.len(), 1)?;
            edit.samples.cells().shared_rows(cells).for_each(|[from, to]| solid[to].copy_from_slice(&given[from]));
        }
        Ok(Grid { layout: *self, heights, solid: if solid.contains(&0) { solid } else { Vec::new() } })
    }
}

impl Grid {
    pub fn digest(&self) -> u64 {
        let Layout { samples: Samples { x, z, columns, rows }, pitch, scale } = self.layout;
        let holes = (0..).zip(&self.solid).filter(|(_, solid)| **solid == 0).map(|(cell, _)| cell);
        [digest(&[x, z, columns, rows, pitch]), digest(&[scale]), digest(&self.heights)]
            .into_iter()
            .chain(holes)
            .fold(0, mix)
    }

    /// The cells of a block that are on the tile and not holes.
    fn cells(&self, block: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
        let Samples { columns, rows, .. } = self.layout.samples;
        let (x, z) = (block % TILE_SIDE * 2, block / TILE_SIDE * 2);
        [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)]
            .into_iter()
            .filter(move |&(x, z)| x + 1 < columns && z + 1 < rows && !self.is_hole((x, z)))
    }

    #[inline]
    pub fn is_hole(&self, (x, z): (u32, u32)) -> bool {
        self.solid.get((z * (self.layout.samples.columns - 1) + x) as usize) == Some(&0)
    }

    #[inline]
    pub fn first_triangle(&self, (x, z): (u32, u32)) -> u32 {
        let Layout { samples, pitch, .. } = self.layout;
        2 * ((samples.z + z) * pitch + samples.x + x)
    }

    /// Asks for a cell's heights. Any cell is harmless.
    #[inline(always)]
    pub fn prefetch(&self, x: u32, z: u32) {
        let columns = self.layout.samples.columns as usize;
        let first = (z as usize).wrapping_mul(columns).wrapping_add(x as usize);
        [0, columns].into_iter().for_each(|row| prefetch_at(&self.heights, first.wrapping_add(row)));
    }

    #[inline(always)]
    pub fn corners(&self, (x, z): (u32, u32)) -> [Vec3; 4] {
        let Layout { samples, scale, .. } = self.layout;
        let at = |x: u32, z: u32| {
            let height = self.heights[(z * samples.columns + x) as usize];
            Vec3::new((samples.x + x) as f32, height, (samples.z + z) as f32) * scale
        };
        [at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)]
    }

    fn bounds(&self, block: u32) -> Aabb {
        Aabb::from_points(self.cells(block).flat_map(|cell| self.corners(cell)))
    }

    /// Writes a block's eight triangles a row at a time, unless some may be missing.
    #[inline(always)]
    fn write_whole(&self, block: u32, rows: &mut [f32; TrianglePacket::ROOM]) -> bool {
        /// For each corner, how far along x and along z it lies in each lane's triangle.
        const STEPS: [[[usize; 8]; 2]; 3] = [
            [[0, 0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 0, 1, 1, 1, 1]],
            [[0, 1, 1, 2, 0, 1, 1, 2], [1, 1, 1, 1, 2, 2, 2, 2]],
            [[1, 1, 2, 2, 1, 1, 2, 2], [1, 0, 1, 0, 2, 1, 2, 1]],
        ];
        let (Layout { samples, pitch, scale }, x, z) = (self.layout, block % TILE_SIDE * 2, block / TILE_SIDE * 2);
        if !self.solid.is_empty() || x + 2 >= samples.columns || z + 2 >= samples.rows {
            return false;
        }
        let heights = [0, 1, 2].map(|row| {
            let row = &self.heights[((z + row) * samples.columns + x) as usize..][..3];
            [row[0] * scale.y, row[1] * scale.y, row[2] * scale.y]
        });
        let (x, z) = (samples.x + x, samples.z + z);
        let [xs, zs] =
            [(x, scale.x), (z, scale.z)].map(|(first, scale)| [0, 1, 2].map(|step| (first + step) as f32 * scale));
        for lane in 0..8 {
            let corner = |[along_x, along_z]: [[usize; 8]; 2]| {
                Vec3::new(xs[along_x[lane]], heights[along_z[lane]][along_x[lane]], zs[along_z[lane]])
            };
            let cell = (z + lane as u32 / 4) * pitch + x + lane as u32 / 2 % 2;
            TrianglePacket::write(
                rows,
                8,
                lane,
                [corner(STEPS[0]), corner(STEPS[1]), corner(STEPS[2])],
                2 * cell + lane as u32 % 2,
            );
        }
        true
    }

    pub fn packet<'a>(&self, block: u32, spare: &'a mut Spare) -> TrianglePacket<'a> {
        let (cells, rows) = (self.cells(block), spare.get_or_insert([0.0; _]));
        if self.write_whole(block, rows) {
            return TrianglePacket::new(rows, 8);
        }
        let count = 2 * cells.clone().count();
        for (slot, cell) in cells.enumerate() {
            let ([a, b, c, d], id) = (self.corners(cell), self.first_triangle(cell));
            TrianglePacket::write(rows, count, 2 * slot, [a, b, c], id);
            TrianglePacket::write(rows, count, 2 * slot + 1, [a, c, d], id + 1);
        }
        TrianglePacket::new(rows, count)
    }
}
