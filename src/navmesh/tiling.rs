//! Where a mesh's tiles lie. That never changes, so a tile's index is the same whatever has been baked or loaded.

use super::plan::flat;
use crate::Result;
use crate::collision::bvh::Bvh;
use crate::geometry::{Aabb, clamp};
use glam::{DVec2, IVec2, Vec3};

/// The squares of a baked mesh, in rows along x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileGrid {
    pub bounds: Aabb,
    pub side: f64,
    pub size: IVec2,
}

#[derive(Debug)]
pub enum Tiling {
    Grid(TileGrid),
    /// Groups of the given triangles, with each one's box.
    Tree(Bvh, Vec<Aabb>),
}

impl TileGrid {
    pub fn square_of(&self, tile: usize) -> IVec2 {
        IVec2::new(tile as i32 % self.size.x, tile as i32 / self.size.x)
    }

    #[inline]
    pub fn tile_at(&self, square: IVec2) -> Option<usize> {
        (square.cmpge(IVec2::ZERO).all() && square.cmplt(self.size).all())
            .then(|| (square.y * self.size.x + square.x) as usize)
    }

    #[inline]
    pub fn corner(&self, square: IVec2) -> DVec2 {
        flat(self.bounds.min) + square.as_dvec2() * self.side
    }

    /// The square that holds a point, or the nearest one.
    #[inline]
    fn nearest_square(&self, point: DVec2) -> IVec2 {
        let squares = (point - flat(self.bounds.min)) / self.side;
        IVec2::new(clamp(squares.x as i32, 0, self.size.x - 1), clamp(squares.y as i32, 0, self.size.y - 1))
    }

    pub fn bounds_of(&self, tile: usize) -> Aabb {
        let [low, high] = [0, 1].map(|step| self.corner(self.square_of(tile) + step).as_vec2());
        Aabb::new(Vec3::new(low.x, self.bounds.min.y, low.y), Vec3::new(high.x, self.bounds.max.y, high.y))
    }
}

impl Tiling {
    pub fn len(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.size.element_product() as usize,
            Self::Tree(_, boxes) => boxes.len(),
        }
    }

    pub fn bounds_of(&self, tile: usize) -> Aabb {
        match self {
            Self::Grid(grid) => grid.bounds_of(tile),
            Self::Tree(_, boxes) => boxes[tile],
        }
    }

    /// Visits the tiles that a box touches seen from above, in no fixed order.
    pub fn under(&self, bounds: &Aabb, visit: &mut dyn FnMut(usize) -> Result) -> Result {
        let bounds = super::plan::column(bounds);
        match self {
            Self::Grid(grid) if bounds.touches(&grid.bounds) => {
                let [low, high] = [bounds.min, bounds.max].map(|corner| grid.nearest_square(flat(corner)));
                let mut tiles = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| y * grid.size.x + x));
                tiles.try_for_each(|tile| visit(tile as usize))
            }
            Self::Grid(_) => Ok(()),
            Self::Tree(tree, boxes) => {
                let mut result = Ok(());
                tree.touching(&bounds, u32::MAX, &mut |tile| {
                    if boxes[tile as usize].touches(&bounds) {
                        result = visit(tile as usize);
                    }
                    result.is_ok()
                });
                result
            }
        }
    }

    /// Visits at least the tiles within a limit of an upright segment, nearer ones first. A visit gives the new limit.
    #[inline]
    pub fn near(&self, segment: &Aabb, mut limit: f32, visit: &mut dyn FnMut(usize) -> f32) {
        let grid = match self {
            Self::Grid(grid) => grid,
            Self::Tree(tree, _) if tree.is_empty() => return,
            Self::Tree(tree, _) => return tree.near(segment, u32::MAX, limit, &mut |tile| visit(tile as usize)),
        };
        let (point, rounding) = (flat(segment.min), f64::from(super::plan::rounding(&grid.bounds)));
        let middle = grid.nearest_square(point);
        // Most points lie farther from the edge of their own tile than from its floor.
        let is_done = |ring: i32, limit: f32| {
            let inset = (point - grid.corner(middle - ring)).min(grid.corner(middle + ring + 1) - point).min_element();
            inset - rounding > f64::from(limit)
        };
        limit = visit((middle.y * grid.size.x + middle.x) as usize);
        let gap = |square: IVec2| point.distance(point.clamp(grid.corner(square), grid.corner(square + 1))) - rounding;
        for ring in 1..grid.size.max_element() {
            if is_done(ring - 1, limit) {
                break;
            }
            let mut is_within = false;
            for y in (middle.y - ring).max(0)..=(middle.y + ring).min(grid.size.y - 1) {
                let stride = if (y - middle.y).abs() == ring { 1 } else { 2 * ring };
                for x in (middle.x - ring..=middle.x + ring).step_by(stride as usize) {
                    if let Some(tile) = grid.tile_at(IVec2::new(x, y))
                        && gap(IVec2::new(x, y)) <= f64::from(limit)
                    {
                        (limit, is_within) = (visit(tile), true);
                    }
                }
            }
            if !is_within {
                break;
            }
        }
    }
}
