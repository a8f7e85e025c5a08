//! What a mesh is made of, tile by tile: floors, obstacles, volumes and links. All else is a function of this.

use super::cells::{CellId, Cells};
use super::floor::Floor;
use super::plan::{closest_on, flat, lift, rounding};
use super::shape::Shape;
use super::tiling::Tiling;
use super::{AREAS, NavLink};
use crate::Result;
use crate::batch::memory::{TryVec, copied, filled};
use crate::geometry::{Aabb, GridPlane};
use glam::Vec3;
use std::sync::Arc;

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
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    pub floor: Arc<Floor>,
    /// The floor, joined to those round it.
    pub joined: Arc<Cells>,
    /// Those whose boxes touch the tile, by rank.
    pub shapes: Vec<Arc<Shape>>,
    /// Those with an end in reach of the tile, by id.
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
    /// How many floors, volumes and links use each area.
    pub area_users: [u32; AREAS],
}

impl Link {
    pub fn end_boxes(&self, clearance: f32) -> [Aabb; 2] {
        [self.link.from, self.link.to].map(|end| Aabb::around(end, Vec3::splat(self.reach + clearance)))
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
        let tiles = filled(Tile::default(), tiling.len())?;
        Ok(Self { plane, agent, weld_distance, tiling: Arc::new(tiling), tiles, area_users: [0; AREAS] })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut tiles = Vec::new();
        tiles.try_reserve_exact(self.tiles.len())?;
        self.tiles.iter().try_for_each(|tile| tile.try_clone().map(|tile| tiles.push(tile)))?;
        Ok(Self { tiling: self.tiling.clone(), tiles, ..*self })
    }

    /// The sides of a polygon before carving.
    #[inline]
    pub fn sides_of(&self, polygon: CellId) -> &[super::cells::Side] {
        let joined = &self.tiles[polygon.tile()].joined;
        joined.sides_of(&joined.cells[polygon.index()])
    }

    /// The polygon nearest to a point before carving, and those joined to it within a reach of the point. Sorted.
    pub fn polygons_round(&self, point: Vec3, reach: f32) -> Result<Vec<CellId>> {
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
        let (mut found, mut next) = (Vec::from_iter(nearest.map(|nearest| nearest.1)), 0);
        while let Some(&polygon) = found.get(next) {
            for side in self.sides_of(polygon).iter().filter(|side| !side.is_wall()) {
                let is_near = closest_on(flat(side.from), flat(side.to), at).distance(at) <= f64::from(reach);
                if is_near && !found.contains(&side.across) {
                    found.try_push(side.across)?;
                }
            }
            next += 1;
        }
        found.sort_unstable();
        Ok(found)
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
