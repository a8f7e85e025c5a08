//! Moves a convex shape through a world, keeping a skin of air round it. A sweep looks for half a skin and stops a whole
//! one short, so a shape that glides along a surface never meets the seams in it. Every move is swept, even the push out
//! of an overlap, so nothing passes through a wall.

use super::World;
use crate::collision::bvh::Region;
use crate::collision::convex::{Convex, Gap, Impact};
use crate::collision::shape::placed::Placed;
use crate::collision::{greater, lesser};
use glam::DVec3;

const MAX_SLIDES: usize = 5;
const MAX_PUSHES: usize = 4;

pub struct Mover<'a> {
    pub world: &'a World,
    /// Round the origin; a position moves it.
    pub shape: Convex<'a>,
    pub skin: f64,
    pub layers: u32,
    pub ignore: u32,
    /// Whether what it starts inside stops it even on the way out. It may still leave what it only touches.
    pub is_sticky: bool,
}

/// What stopped a sweep.
#[derive(Clone, Copy)]
pub struct Block {
    /// Where the shape stops.
    pub position: DVec3,
    pub impact: Impact,
    pub id: u32,
    pub part: u32,
}

/// The least skin that the rounding of an f32 position cannot use up.
pub fn skin_at(position: DVec3, wanted: f64) -> f64 {
    greater(wanted, position.abs().element_sum() * 4.0 * f64::from(f32::EPSILON))
}

/// Drops the rounding noise in a normal's z, so that a 2D mover stays exactly in its plane, where chains are.
fn in_plane(normal: DVec3, is_planar: bool) -> DVec3 {
    if is_planar && normal.z != 0.0 && normal.z.abs() < 1e-4 { normal.with_z(0.0).normalize() } else { normal }
}

/// Up to three surfaces that a motion must not go into; a fourth replaces the oldest.
#[derive(Clone, Copy, Default)]
pub struct Walls {
    normals: [DVec3; 3],
    count: usize,
}

impl Walls {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn add(&mut self, normal: DVec3) {
        self.normals[self.count % 3] = normal;
        self.count += 1;
    }

    /// The nearest motion that goes into none of them: itself, along one, along the crease of two, or none.
    pub fn clip(&self, motion: DVec3) -> DVec3 {
        let normals = &self.normals[..self.count.min(3)];
        let is_free = |clipped: &DVec3| normals.iter().all(|normal| clipped.dot(*normal) >= -1e-9 * motion.length());
        let along_one = normals
            .iter()
            .filter(|normal| motion.dot(**normal) < 0.0)
            .map(|normal| motion.reject_from_normalized(*normal));
        let creases = [(0, 1), (0, 2), (1, 2)]
            .into_iter()
            .filter_map(|(a, b)| normals.get(a)?.cross(*normals.get(b)?).try_normalize());
        let along_two = creases.map(|crease| motion.project_onto_normalized(crease));
        let longer = |a: DVec3, b: DVec3| if b.length_squared() > a.length_squared() { b } else { a };
        std::iter::once(motion)
            .chain(along_one)
            .find(is_free)
            .unwrap_or_else(|| along_two.filter(is_free).fold(DVec3::ZERO, longer))
    }
}

impl Mover<'_> {
    /// What stops the shape before it has made the whole move, if anything does.
    pub fn sweep(&self, from: DVec3, motion: DVec3) -> Option<Block> {
        let (direction, length) = motion.normalize_and_length();
        if length == 0.0 {
            return None;
        }
        let own = Placed::Convex(Convex { radius: self.shape.radius + 0.5 * self.skin, ..self.shape.moved(from) });
        // What is already too close may be passed, if that can cost no more than a tenth of the skin.
        let grazing = lesser(1e-3, 0.1 * self.skin / length);
        let is_sunk = |impact: &Impact| (impact.point - from).dot(impact.normal) + self.shape.radius > 0.5 * self.skin;
        let counts = |impact: &Impact, _| {
            !impact.started_inside || -impact.normal.dot(direction) > grazing || self.is_sticky && is_sunk(impact)
        };
        let (region, mut best) =
            (Region::new(own.bounds(), Some(direction.as_vec3()), self.layers), None::<(Impact, u32, u32)>);
        self.world.search(&region, (length + self.skin) as f32, self.ignore, false, |id, other, limit| {
            let Some(strike) = own.cast(direction, other, limit, &counts) else { return limit };
            if best.is_none_or(|(_, best_id, _)| (strike.impact.travel as f32, id) < (limit, best_id)) {
                best = Some((strike.impact, id, strike.part));
            }
            strike.impact.travel as f32
        });
        let (mut impact, id, part) = best?;
        impact.normal = in_plane(impact.normal, from.z == 0.0 && motion.z == 0.0);
        let travel = greater(impact.travel - 0.5 * self.skin / greater(-impact.normal.dot(direction), 1e-9), 0.0);
        (travel <= length).then_some(Block { position: from + direction * travel, impact, id, part })
    }

    /// Where a sweep ends.
    pub fn advance(&self, from: DVec3, motion: DVec3) -> DVec3 {
        self.sweep(from, motion).map_or(from + motion, |block| block.position)
    }

    /// Moves, gliding along what it meets. `wall` gives the normal to glide along, or none to stop there.
    pub fn slide(
        &self,
        mut position: DVec3,
        mut motion: DVec3,
        wall: &mut dyn FnMut(&Block) -> Option<DVec3>,
    ) -> DVec3 {
        let (mut walls, wish) = (Walls::default(), motion);
        for _ in 0..MAX_SLIDES {
            let Some(block) = self.sweep(position, motion) else { return position + motion };
            let Some(normal) = wall(&block) else { return block.position };
            let left = motion - (block.position - position);
            walls.add(if left.dot(normal) < -1e-9 * left.length() { normal } else { block.impact.normal });
            (position, motion) = (block.position, walls.clip(left));
            if motion.dot(wish) <= 1e-12 * wish.length_squared() {
                break;
            }
        }
        position
    }

    /// The gap to whatever has come farthest within the shape's skin.
    pub fn intruder(&self, position: DVec3) -> Option<Gap> {
        let (own, mut deepest) = (Placed::Convex(self.shape.moved(position)), None::<(Gap, u32)>);
        let reach = (0.75 * self.skin) as f32;
        let region = Region::new(own.bounds().grown(reach), None, self.layers);
        self.world.search(&region, 0.0, self.ignore, false, |id, other, _| {
            if let Some((gap, _)) = own.gap(other, reach)
                && deepest.is_none_or(|(deepest, deepest_id)| (gap.distance, id) < (deepest.distance, deepest_id))
            {
                deepest = Some((gap, id));
            }
            0.0
        });
        deepest.map(|(gap, _)| gap)
    }

    /// Pushes the shape out of whatever has come within its skin.
    pub fn recover(&self, mut position: DVec3) -> DVec3 {
        for _ in 0..MAX_PUSHES {
            let Some(gap) = self.intruder(position) else { break };
            let push = in_plane(gap.normal, position.z == 0.0) * (gap.distance - self.skin);
            position = self.slide(position, push, &mut |block| Some(block.impact.normal));
        }
        position
    }
}
