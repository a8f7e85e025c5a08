//! Whether an obstacle is in the way of a drop or a jump.

use super::footprint::Footprint;
use crate::Result;
use crate::batch::scratch::Scratch;
use crate::geometry::{Aabb, max};
use crate::navmesh::level::Level;
use crate::navmesh::plan::{column, flat, rounding};
use glam::Vec3;

/// A footprint is a little wider than its obstacle, and a link that starts on its outline is still clear of it.
const SLIMMER: f32 = 0.97;

/// The agent goes level to above the landing, and then down to it.
pub fn blocks_flight(level: &Level, [start, landing]: [Vec3; 2], clearance: f32) -> Result<bool> {
    static FOOTPRINTS: Scratch<Footprint> = Scratch::new();
    let (agent, mut is_blocked) = (level.agent, false);
    let (radius, top) = (SLIMMER * (agent.radius + clearance), max(start.y, landing.y) + agent.high);
    let near = column(&Aabb::from_points([start, landing]).grown(radius));
    level.tiling.under(&near, &mut |tile| {
        let obstacles = level.tiles[tile].shapes.iter().filter(|shape| shape.area.is_none());
        for part in obstacles.flat_map(|shape| &shape.parts).filter(|part| part.bounds.touches(&near)) {
            for from in [start, landing].into_iter().filter(|from| part.bounds.max.y > from.y + agent.low) {
                is_blocked = is_blocked
                    || FOOTPRINTS.with(|footprint| {
                        let least = f64::from(4.0 * rounding(&part.bounds));
                        let is_met = footprint.of_part(part, [from.y + agent.low, top], radius.into(), least)?;
                        Ok(is_met && footprint.meets([from, landing].map(flat)))
                    })?;
            }
        }
        Ok(())
    })?;
    Ok(is_blocked)
}
