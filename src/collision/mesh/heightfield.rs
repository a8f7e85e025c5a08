//! Terrain. Only the heights are stored: a leaf is a block of two by two cells, whose triangles are made on demand.

use super::packet::{Spare, TrianglePacket};
use super::{Bvh, Item, Leaves, MAX_TRIANGLES, Mesh, Triangles};
use crate::batch::memory::copied;
use crate::error::{check_length, check_limit};
use crate::geometry::{Aabb, check_vectors, is_in_range};
use crate::{Error, Result};
use glam::Vec3;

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

#[derive(Clone, Debug)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
    pub heights: Vec<f32>,
    /// Empty if there are no holes.
    pub solid: Vec<u8>,
    pub scale: Vec3,
}

impl Mesh {
    /// A surface that faces up. Cell `c` has triangles `2c` and `2c + 1`, which meet on the diagonal from its lowest x
    /// and z to its highest.
    pub fn heightfield(&Heightfield { columns, rows, heights, solid, scale }: &Heightfield) -> Result<Self> {
        let cells = Heightfield::cell_count(columns, rows)?;
        check_length("heights", heights.len(), columns as usize * rows as usize)?;
        check_length("solid", solid.map_or(cells, <[u8]>::len), cells)?;
        if !is_in_range(Vec3::new(columns as f32, 1.0, rows as f32) * scale) || scale.x <= 0.0 || scale.z <= 0.0 {
            return Err(Error::invalid("scale", "must be above 0 in x and z, and keep the field within 1e9"));
        }
        check_vectors("heights", heights.iter().map(|height| Vec3::splat(height * scale.y)))?;
        let solid = solid.filter(|solid| solid.contains(&0)).unwrap_or_default();
        let grid = Grid { columns, rows, heights: copied(heights)?, solid: copied(solid)?, scale };

        let (blocks, mut items, mut bounds) = ((columns / 2) * (rows / 2), Vec::new(), Aabb::EMPTY);
        items.try_reserve_exact(blocks as usize)?;
        for block in 0..blocks {
            let own = Aabb::from_points(grid.cells(block).flat_map(|cell| grid.corners(cell)));
            if own.is_valid() {
                bounds = bounds.merge(&own);
                items.push(Item::new(own, block));
            }
        }
        let mut tree = Bvh::default();
        tree.build(&mut items, Leaves::Single)?;
        tree.shrink_to_fit();
        Ok(Self::assemble(tree, Triangles::Grid(grid), 2 * cells, bounds))
    }
}

impl Grid {
    fn index(&self, (x, z): (u32, u32)) -> u32 {
        z * (self.columns - 1) + x
    }

    /// The cells of a block that are on the grid and not holes.
    fn cells(&self, block: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
        let (x, z) = (block % (self.columns / 2) * 2, block / (self.columns / 2) * 2);
        [(x, z), (x + 1, z), (x, z + 1), (x + 1, z + 1)].into_iter().filter(|&(x, z)| {
            x + 1 < self.columns && z + 1 < self.rows && self.solid.get(self.index((x, z)) as usize) != Some(&0)
        })
    }

    fn corners(&self, (x, z): (u32, u32)) -> [Vec3; 4] {
        let at =
            |x: u32, z: u32| Vec3::new(x as f32, self.heights[(z * self.columns + x) as usize], z as f32) * self.scale;
        [at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z)]
    }

    pub fn packet<'a>(&self, block: u32, spare: &'a mut Spare) -> TrianglePacket<'a> {
        let (cells, rows) = (self.cells(block), spare.get_or_insert([0.0; _]));
        let count = 2 * cells.clone().count();
        for (slot, cell) in cells.enumerate() {
            let ([a, b, c, d], id) = (self.corners(cell), 2 * self.index(cell));
            TrianglePacket::write(rows, count, 2 * slot, [a, b, c], id);
            TrianglePacket::write(rows, count, 2 * slot + 1, [a, c, d], id + 1);
        }
        TrianglePacket::new(rows, count)
    }
}
