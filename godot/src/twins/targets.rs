//! Nearest points, from a KD-tree.

use super::*;
use crate::convert::{ALL_LAYERS, listed, packed_ids};
use crate::objects::history::Stateful;
use igra::rollback::State;
use igra::spatial::{KdTree, NearestOptions, Neighbor, Point as _, Seeker};

object! {
    IgraTargets2D IgraTargets3D,
    /// Finds the nearest of many points, such as the enemy that each tower should aim at.
    ///
    /// A target is its index in the array that `set_points` took. Setting them all in every frame is cheap. Ties go to the
    /// lowest index.
    pub struct Targets {
        tree: KdTree<Point>,
    }
}

fn points(argument: &str, vectors: &Vectors) -> Result<Vec<Point>> {
    Ok(all_finite(argument, vectors)?.into_iter().map(Point::narrow).collect())
}

fn indices(neighbors: &[Neighbor]) -> PackedInt32Array {
    packed_ids(&Vec::from_iter(neighbors.iter().map(|neighbor| neighbor.id)))
}

#[godot_api]
impl Targets {
    /// Replaces the targets. Each may have layers, such as a bit for its team. Without them, it is on all.
    #[func]
    fn set_points(&mut self, positions: Vectors, #[opt(default = &PackedInt32Array::new())] layers: PackedInt32Array) {
        Self::guard("set_points", || {
            Ok(self
                .tree
                .rebuild(&points("positions", &positions)?, (!layers.is_empty()).then(|| convert::ids(&layers)))?)
        });
    }

    /// The `count` nearest targets to each position, nearest first, on all cores. Where there are too few, the rest are -1.
    #[func]
    fn find_nearest(
        &self,
        positions: Vectors,
        #[opt(default = 1)] count: i64,
        #[opt(default = f32::INFINITY)] max_distance: f32,
        #[opt(default = ALL_LAYERS)] mask: i64,
    ) -> PackedInt32Array {
        Self::guard("find_nearest", || {
            let (queries, count) = (points("positions", &positions)?, unsigned("count", count)? as usize);
            ensure!(queries.len() * count <= 1 << 28, "`count` is {count}, which gives more than {} results", 1 << 28);
            let options = options(|it: &mut NearestOptions| (it.max_distance, it.layers) = (max_distance, mask as u32));
            let mut neighbors = zeroed(queries.len() * count)?;
            self.tree.nearest(&queries, count, &options, &mut neighbors, &mut zeroed(queries.len())?)?;
            Ok(indices(&neighbors))
        })
    }

    /// The targets within a distance, nearest first. A facing narrows that to a cone which reaches `half_angle` radians to
    /// each side.
    #[func]
    fn find_within(
        &self,
        position: Vector,
        distance: f32,
        #[opt(default = ALL_LAYERS)] mask: i64,
        #[opt(default = Vector::ZERO)] facing: Vector,
        #[opt(default = std::f32::consts::FRAC_PI_4)] half_angle: f32,
    ) -> PackedInt32Array {
        Self::guard("find_within", || {
            let (all_round, forward) = (Seeker::at(finite("position", position)?), finite("facing", facing)?);
            let seekers = [Seeker { range: distance, forward, half_angle, layers: mask as u32, ..all_round }];
            let mut slots = [igra::batch::Slots::default()];
            let found = listed(64, |neighbors| self.tree.within(&seekers, &mut slots, neighbors))?;
            ensure!(!slots[0].outcome.is_invalid(), "`distance` or `half_angle` is out of range");
            Ok(indices(&found))
        })
    }
}

#[godot_dyn]
impl Stateful for Targets {
    fn state(&mut self) -> Result<&mut dyn State> {
        Ok(&mut self.tree)
    }
}
