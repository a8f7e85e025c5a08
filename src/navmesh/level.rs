//! What a mesh is made of, tile by tile: floors, obstacles, volumes and links. All else is a function of this.

use super::cells::{CellId, Cells, Side};
use super::flood::Flood;
use super::floor::Floor;
use super::plan::{flat, lift, rounding};
use super::shape::Shape;
use super::tiling::Tiling;
use super::{AREAS, NavLink};
use crate::Result;
use crate::batch::memory::{copied, filled};
use crate::geometry::{Aabb, GridPlane};
use glam::{DVec2, Vec3};
use std::sync::Arc;

/// A tile, and the part of it that changed. That is empty where only its links did.
pub type Change = (usize, Aabb);

/// The agent that a mesh was made for. What lies between `low` and `high` above the floor is in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentSize {
    pub radius: f32,
    pub low: f32,
    pub high: f32,
}

/// A link that is switched on, with y up.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub id: u32,
    pub link: NavLink,
    /// How far from the mesh an end may be.
    pub reach: f32,
    /// For a drop or a jump, the most clearance that the world leaves room for. An added link is never in a body's way.
    pub flight: Option<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub floor: Arc<Floor>,
    /// The floor, joined to those round it.
    pub joined: Arc<Cells>,
    /// Those whose boxes touch the tile, by rank.
    pub shapes: Vec<Arc<Shape>>,
    /// Those whose boxes touch the tile, by id.
    pub links: Vec<Link>,
}

#[derive(Debug)]
pub struct Level {
    pub plane: GridPlane,
    pub agent: AgentSize,
    /// Edges this close count as one.
    pub weld_distance: f32,
    pub tiling: Arc<Tiling>,
    pub tiles: Vec<Tile>,
    /// The given triangles that were too large for a tile, by their indices in the input.
    pub divided: Arc<Vec<(u32, [Vec3; 3])>>,
    /// How many floors, volumes and links use each area.
    pub area_users: [u32; AREAS],
}

impl Link {
    /// How many clearances farther a wide agent's ends and flight reach.
    pub const SPREAD: f32 = 2.2;

    /// Where a change can matter to it.
    pub fn boxes(&self, clearance: f32) -> impl Iterator<Item = Aabb> + use<> {
        let margin = Vec3::splat(self.reach + Self::SPREAD * clearance);
        let [from, to] = [self.link.from, self.link.to].map(|end| Aabb::around(end, margin));
        if self.flight.is_some() { [Some(from.merge(&to)), None] } else { [Some(from), Some(to)] }.into_iter().flatten()
    }
}

impl Tile {
    pub fn try_clone(&self) -> Result<Self> {
        let (floor, joined) = (self.floor.clone(), self.joined.clone());
        Ok(Self { floor, joined, shapes: copied(&self.shapes)?, links: copied(&self.links)? })
    }
}

impl Level {
    pub fn new(plane: GridPlane, agent: AgentSize, weld_distance: f32, tiling: Tiling) -> Result<Self> {
        let (tiles, divided) = (filled(Tile::default(), tiling.len())?, Arc::default());
        Ok(Self { plane, agent, weld_distance, tiling: Arc::new(tiling), tiles, divided, area_users: [0; AREAS] })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut tiles = Vec::new();
        tiles.try_reserve_exact(self.tiles.len())?;
        self.tiles.iter().try_for_each(|tile| tile.try_clone().map(|tile| tiles.push(tile)))?;
        Ok(Self { tiling: self.tiling.clone(), tiles, divided: self.divided.clone(), ..*self })
    }

    /// The sides of a polygon before carving.
    #[inline]
    pub fn sides_of(&self, polygon: CellId) -> &[Side] {
        let joined = &self.tiles[polygon.tile()].joined;
        joined.sides_of(&joined.cells[polygon.index()])
    }

    /// Leaves in `flood` the polygons that are joined to one by portals that are near enough.
    pub fn flood(&self, first: CellId, flood: &mut Flood, is_near: impl Fn([DVec2; 2]) -> bool) -> Result {
        flood.fill(first, |polygon| self.sides_of(polygon), |_, side| !side.is_wall() && is_near(side.ends()))
    }

    /// The polygon nearest to a point before carving, of those whose boxes are within a reach.
    pub fn nearest_polygon(&self, point: Vec3, reach: f32) -> Result<Option<CellId>> {
        let (near, at, mut nearest) = (Aabb::around(point, Vec3::splat(reach)), flat(point), None);
        self.tiling.under(&near, &mut |tile| {
            let Tile { floor, joined, .. } = &self.tiles[tile];
            for (index, cell) in joined.cells.iter().enumerate().filter(|(_, cell)| cell.bounds.touches(&near)) {
                let closest = joined.closest(cell, at);
                let own =
                    (lift(closest, floor.height(index, closest).0).distance(point).to_bits(), CellId::new(tile, index));
                nearest = Some(nearest.map_or(own, |other| own.min(other)));
            }
            Ok(())
        })?;
        Ok(nearest.map(|nearest| nearest.1))
    }

    /// The corners of a given triangle, if it was divided.
    pub fn undivided(&self, id: u32) -> Option<[Vec3; 3]> {
        Some(self.divided[self.divided.binary_search_by_key(&id, |entry| entry.0).ok()?].1)
    }

    /// Where a shape can change the floor. The corners of a grown shape reach a little past its round outline.
    pub fn reach_of(&self, shape: &Shape) -> Aabb {
        let size = flat(shape.bounds.half_extents()).length() as f32;
        shape.bounds.grown(1.1 * self.agent.radius + 0.03 * size + 8.0 * rounding(&shape.bounds))
    }

    /// Counts, or discounts, a user of each area in a set.
    pub fn count_users(&mut self, areas: u32, change: i32) {
        for (area, users) in self.area_users.iter_mut().enumerate() {
            *users = users.wrapping_add_signed(change * (areas >> area & 1) as i32);
        }
    }
}
