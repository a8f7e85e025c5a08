//! Triangle meshes, heightfields and convex hulls: a BVH whose leaves hold up to eight triangles.

mod batch;
mod crossings;
mod graze;
mod heightfield;
mod hull;
mod march;
mod packet;
mod raycast;
mod save;
mod solids;

pub use heightfield::{Heightfield, HeightfieldEdit, Samples};
pub use hull::MAX_HULL_POINTS;
pub(super) use {graze::fin_tip, hull::check_point_cloud, save::MeshV1, solids::Shell};

use super::bvh::{Bvh, Item, Leaves, Region};
use crate::batch::Strided;
use crate::batch::memory::filled;
use crate::error::check_limit;
use crate::geometry::{Aabb, check_vectors};
use crate::state::{Memo, digest, mix, term};
use crate::{Error, Result, pages};
use glam::Vec3;
use heightfield::{Grid, Layout};
use packet::{Spare, TrianglePacket};
use std::sync::Arc;

/// The most triangles in a mesh or a heightfield.
pub const MAX_TRIANGLES: usize = 1 << 26;

/// Triangles, ready for queries. It never changes, so any number of colliders and threads can share one.
#[derive(Debug)]
pub struct Mesh {
    tree: Bvh,
    triangles: Triangles,
    triangle_count: usize,
    bounds: Aabb,
    /// Empty unless it is a solid convex hull.
    hull: Vec<Vec3>,
    /// Whether every triangle stands for an edge in the plane.
    is_chain: bool,
    /// Worked out by the first bake that needs them.
    solids: std::sync::OnceLock<solids::Solids>,
    digest: Memo,
}

#[derive(Debug)]
enum Triangles {
    /// Each leaf's [`TrianglePacket`], end to end.
    Packed(Vec<f32>),
    Grid(Grid),
    /// A large heightfield. Each leaf is a tile.
    Tiles(Layout, Vec<Arc<Mesh>>),
}

impl Mesh {
    /// Copies the triangles. A triangle's id is its place in `indices`. Degenerate ones are welcome.
    pub fn new<'a>(vertices: impl Into<Strided<'a, Vec3>>, indices: &[[u32; 3]]) -> Result<Self> {
        Self::from_indexed(vertices.into(), indices)
    }

    fn from_indexed(vertices: Strided<Vec3>, indices: &[[u32; 3]]) -> Result<Self> {
        check_limit("indices", indices.len(), MAX_TRIANGLES)?;
        check_vectors("vertices", vertices.iter())?;
        if let Some((index, vertex)) =
            indices.as_flattened().iter().enumerate().find(|(_, i)| **i as usize >= vertices.len())
        {
            let reason =
                format_args!("is {vertex}, in triangle {}, but there are {} vertices", index / 3, vertices.len());
            return Err(Error::invalid_item("indices.as_flattened()", index, reason));
        }
        let corners = |triangle: u32| indices[triangle as usize].map(|index| vertices.get(index as usize));
        let (mut items, mut bounds) = (Vec::new(), Aabb::EMPTY);
        pages::reserve(&mut items, indices.len())?;
        items.extend((0..indices.len() as u32).map(|triangle| {
            let own = Aabb::from_points(corners(triangle));
            bounds = bounds.merge(&own);
            Item::new(own, triangle)
        }));
        let mut tree = Bvh::default();
        tree.build(&mut items, Leaves::Runs)?;
        tree.shrink_to_fit();

        let mut rows = pages::filled(0.0, indices.len() * TrianglePacket::ROWS + TrianglePacket::ROOM)?;
        for (start, count) in tree.leaves().map(run_of) {
            for (lane, item) in items[start..][..count].iter().enumerate() {
                TrianglePacket::write(
                    &mut rows[start * TrianglePacket::ROWS..],
                    count,
                    lane,
                    corners(item.id()),
                    item.id(),
                );
            }
        }
        let is_chain = (0..indices.len() as u32).map(corners).all(graze::is_fin);
        Ok(Self { is_chain, ..Self::assemble(tree, Triangles::Packed(rows), indices.len(), bounds) })
    }

    fn assemble(tree: Bvh, triangles: Triangles, triangle_count: usize, bounds: Aabb) -> Self {
        let bounds = if tree.is_empty() { Aabb::default() } else { bounds };
        Self {
            tree,
            triangles,
            triangle_count,
            bounds,
            hull: Vec::new(),
            is_chain: false,
            solids: std::sync::OnceLock::new(),
            digest: Memo::default(),
        }
    }

    /// Of its content. An edited heightfield reads only its new tiles.
    pub(super) fn digest(&self) -> u64 {
        self.digest.get_or(|| match &self.triangles {
            Triangles::Packed(_) => {
                let mut sum = digest(&self.hull);
                self.for_each_triangle(&mut |corners, id| sum = sum.wrapping_add(term(id.into(), digest(&corners))));
                sum
            }
            Triangles::Grid(grid) => grid.digest(),
            Triangles::Tiles(_, tiles) => tiles.iter().map(|tile| tile.digest()).fold(0, mix),
        })
    }

    /// How many triangles it has. A heightfield's holes are counted.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// The smallest box round the triangles. Without any, it is the origin.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Which triangles bound solids, unless it is a hull or a heightfield.
    pub(super) fn solids(&self) -> Result<Option<&solids::Solids>> {
        if self.solids.get().is_none() && self.hull.is_empty() && matches!(self.triangles, Triangles::Packed(_)) {
            _ = self.solids.set(solids::Solids::find(self)?);
        }
        Ok(self.solids.get())
    }

    /// Visits every triangle, with its id.
    pub(super) fn for_each_triangle(&self, visit: &mut dyn FnMut([Vec3; 3], u32)) {
        if !self.tiles().is_empty() {
            return self.tiles().iter().for_each(|tile| tile.for_each_triangle(visit));
        }
        let mut spare = None;
        for leaf in self.tree.leaves() {
            let packet = self.packet(leaf, &mut spare);
            (0..packet.count()).for_each(|lane| visit(packet.corners(lane), packet.id(lane)));
        }
    }

    fn corners_by_id(&self) -> Result<Vec<[Vec3; 3]>> {
        let mut corners = filled([Vec3::ZERO; 3], self.triangle_count())?;
        self.for_each_triangle(&mut |triangle, id| corners[id as usize] = triangle);
        Ok(corners)
    }

    /// Visits the triangles whose boxes are within the limit. Each visit returns the new limit, and so does this.
    pub(super) fn triangles_in(
        &self,
        region: &Region,
        mut limit: f32,
        visit: &mut dyn FnMut([Vec3; 3], u32) -> f32,
    ) -> f32 {
        let mut spare = None;
        self.tree.search(region, limit, &mut |leaf| {
            if let Some(tile) = self.tiles().get(leaf as usize) {
                limit = tile.triangles_in(region, limit, visit);
                return limit;
            }
            let packet = self.packet(leaf, &mut spare);
            for lane in 0..packet.count() {
                let corners = packet.corners(lane);
                if limit >= 0.0 && region.admits(&Aabb::from_points(corners), limit) {
                    limit = visit(corners, packet.id(lane));
                }
            }
            limit
        });
        limit
    }

    /// Empty unless it is a large heightfield.
    #[inline(always)]
    fn tiles(&self) -> &[Arc<Self>] {
        if let Triangles::Tiles(_, tiles) = &self.triangles { tiles } else { &[] }
    }

    #[inline(always)]
    fn packet<'a>(&'a self, leaf: u32, spare: &'a mut Spare) -> TrianglePacket<'a> {
        match &self.triangles {
            Triangles::Packed(rows) => TrianglePacket::of_leaf(rows, leaf),
            Triangles::Grid(grid) => grid.packet(leaf, spare),
            Triangles::Tiles(..) => unreachable!("its leaves are tiles"),
        }
    }
}

#[inline(always)]
fn run_of(leaf: u32) -> (usize, usize) {
    (leaf as usize >> 3, (leaf as usize & 7) + 1)
}
