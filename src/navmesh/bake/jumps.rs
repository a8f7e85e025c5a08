//! Links down ledges and over gaps. From points along each wall of a floor it probes outward for ground to land on, and
//! sweeps the agent's capsule there through the world.

use super::recipe::{BakeOptions, MOST_CLEARANCE, Recipe};
use crate::batch::memory::TryVec;
use crate::collision::{CastOptions, Ray, Shape, ShapeQuery, World};
use crate::navmesh::NavLink;
use crate::navmesh::floor::{BakedLink, Beyond, Floor, indices};
use crate::navmesh::plan::{flat, lift};
use crate::{NO_ID, Result};
use glam::{Mat3, Quat, Vec3};

/// The most that start in one tile.
pub const MAX_BAKED_LINKS: usize = 1 << 12;
/// How many radii apart they start.
const SPACING: f32 = 4.0;
const BISECTIONS: usize = 7;

struct Prober<'a> {
    recipe: &'a Recipe,
    world: &'a World,
}

pub fn find(recipe: &Recipe, world: &World, floor: &Floor) -> Result<Vec<BakedLink>> {
    let (mut links, prober, options) = (Vec::new(), Prober { recipe, world }, &recipe.options);
    if !recipe.walk.on_ground || (options.max_drop == 0.0 && options.max_jump == 0.0) {
        return Ok(links);
    }
    for (index, polygon) in floor.polygons.iter().enumerate() {
        let walls = floor
            .edges(index)
            .zip(&floor.beyond[indices(&polygon.corners)])
            .filter(|(_, beyond)| **beyond == Beyond::Wall);
        for [from, to] in walls.map(|(ends, _)| ends.map(flat)) {
            let radii = from.distance(to) as f32 / recipe.agent.radius;
            let count = if radii < 1.0 { 0 } else { (radii / SPACING) as u32 + 1 };
            for point in (0..count).map(|step| from.lerp(to, (f64::from(step) + 0.5) / f64::from(count))) {
                let (start, outward) =
                    (lift(point, floor.height(index, point).0), lift(-(to - from).perp().normalize(), 0.0));
                for landing in prober.landings(start, outward).into_iter().flatten().take(MAX_BAKED_LINKS - links.len())
                {
                    let link = NavLink { from: start, to: landing, area: options.link_area, two_way: 0 };
                    links.try_push(BakedLink { link, clearance: prober.clearance(start, landing, outward) })?;
                }
            }
        }
    }
    Ok(links)
}

impl Prober<'_> {
    /// Where a drop and a jump from a point of a wall land. With y up.
    fn landings(&self, start: Vec3, outward: Vec3) -> [Option<Vec3>; 2] {
        let (Recipe { agent, options, cell, .. }, step) =
            (self.recipe, self.recipe.agent.low + self.recipe.height_error);
        // The outline is this far from a ledge at most.
        let (inset, stride) = (agent.radius + 1.5 * cell, 0.5 * cell.min(agent.radius));
        let ground = |distance: f32, depth: f32| self.ground(start + outward * distance + Vec3::Y * step, step + depth);
        let ahead = |from: f32, most: f32| (0..=(most / stride) as u32).map(move |count| from + count as f32 * stride);
        let Some(ledge) = ahead(stride, inset + cell).find(|&distance| ground(distance, step).is_none()) else {
            return [None; 2];
        };

        let drop = ground(ledge + inset, options.max_drop).filter(|landing| start.y - landing.y > step);
        let far_side = ahead(ledge, options.max_jump).find(|&distance| ground(distance, step).is_some());
        let jump = far_side.and_then(|distance| ground(distance + inset, step));
        [drop, jump].map(|landing| landing.filter(|landing| self.is_clear(start, *landing, step)))
    }

    /// The most clearance with which an agent still gets there, by bisection.
    fn clearance(&self, start: Vec3, landing: Vec3, outward: Vec3) -> f32 {
        let (mut fits, mut too_wide) = (0.0, MOST_CLEARANCE * self.recipe.agent.radius);
        if self.has_room(start, landing, outward, too_wide) {
            return too_wide;
        }
        for _ in 0..BISECTIONS {
            let middle = too_wide.midpoint(fits);
            *(if self.has_room(start, landing, outward, middle) { &mut fits } else { &mut too_wide }) = middle;
        }
        fits
    }

    /// Whether a wider agent's way out, and its way down, are empty. While it stands at either end, the mesh knows.
    fn has_room(&self, start: Vec3, landing: Vec3, outward: Vec3, clearance: f32) -> bool {
        let Recipe { agent, options: BakeOptions { plane, .. }, walk, height_error, .. } = *self.recipe;
        let (radius, top) = (0.98 * (agent.radius + clearance), start.y.max(landing.y));
        let length = flat(landing - start).length() as f32 + clearance;
        let (forward, up) = (plane.swap_up(outward), plane.swap_up(Vec3::Y));
        let turn = Quat::from_mat3(&Mat3::from_cols(forward, up, forward.cross(up))).normalize();
        let is_empty = |[near, far]: [f32; 2], [low, high]: [f32; 2]| {
            let centre = plane.swap_up((start + outward * near.midpoint(far)).with_y(low.midpoint(high)));
            let body = Shape::cuboid(Vec3::new(0.5 * (far - near), 0.5 * (high - low), radius)).at(centre).turned(turn);
            let query = ShapeQuery::new(body).on_layers(walk.layers);
            low >= high
                || !self.world.nearest_one(&query.along(Vec3::ZERO, 0.0), &CastOptions::default()).outcome.is_found()
        };
        is_empty([0.0, length], [top + agent.low + height_error, top + agent.high])
            && is_empty([length - radius, length + radius], [landing.y + agent.high, top + agent.high])
    }

    /// Walkable ground below a point.
    fn ground(&self, from: Vec3, depth: f32) -> Option<Vec3> {
        let (plane, walk) = (self.recipe.options.plane, &self.recipe.walk);
        let ray = Ray {
            max_distance: depth,
            layers: walk.layers,
            ..Ray::new(plane.swap_up(from), plane.swap_up(Vec3::NEG_Y))
        };
        let hit = self.world.raycast_one(&ray, NO_ID, &CastOptions::default());
        let is_floor = hit.outcome.is_found()
            && hit.distance > 0.0
            && plane.swap_up(hit.normal).y >= libm::cosf(walk.max_slope) - 1e-5;
        is_floor.then(|| plane.swap_up(hit.point))
    }

    /// Whether the agent, held a step off the ground, can go level to above the landing, and then down to it.
    fn is_clear(&self, start: Vec3, landing: Vec3, step: f32) -> bool {
        let (agent, plane) = (self.recipe.agent, self.recipe.options.plane);
        let (radius, above) = (0.98 * agent.radius, landing.with_y(start.y.max(landing.y)));
        let [a, b] =
            [step + radius, (agent.high - radius).max(step + radius)].map(|height| plane.swap_up(Vec3::Y * height));
        [(start, above), (above, landing)].into_iter().filter(|(from, to)| from != to).all(|(from, to)| {
            let query = ShapeQuery::new(Shape::Capsule { a, b, radius }.at(plane.swap_up(from)))
                .on_layers(self.recipe.walk.layers);
            !self
                .world
                .cast_one(&query.along(plane.swap_up(to - from), from.distance(to)), &CastOptions::default())
                .outcome
                .is_found()
        })
    }
}
