//! Divides triangles that are too large for a tile, by longest-edge bisection. An edit costs more the more obstacles
//! share its polygon and its tile, and so neither may cover much ground.

use super::{NavMeshOptions, Triangle};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::geometry::{max, narrow};
use crate::navmesh::plan::flat;
use glam::Vec3;

/// A polygon covers at most a square of this many agents' heights,
const SIDE: f64 = 8.0;
/// unless the whole mesh would then need more polygons than this.
const MOST_POLYGONS: f64 = 1024.0;

/// The most ground that one polygon may cover.
pub fn most_cover(triangles: &[Triangle], options: &NavMeshOptions) -> f64 {
    // A game in other units that has no obstacles may have set the step alone.
    let side = SIDE * f64::from(max(options.height, 5.0 * options.step_height));
    max(side * side, triangles.iter().map(Triangle::cover).sum::<f64>() / MOST_POLYGONS)
}

/// Returns the index in the input and the corners of each that it has divided.
pub fn divide(triangles: &mut Vec<Triangle>, most_cover: f64) -> Result<Vec<(u32, [Vec3; 3])>> {
    let (mut divided, mut next) = (Vec::new(), 0);
    for triangle in triangles.iter().filter(|triangle| halves(triangle, most_cover).is_some()) {
        divided.try_push((triangle.id, triangle.corners))?;
    }
    while let Some(triangle) = triangles.get_mut(next) {
        match halves(triangle, most_cover) {
            Some([first, second]) => {
                *triangle = first;
                triangles.try_push(second)?;
            }
            None => next += 1,
        }
    }
    Ok(divided)
}

fn halves(triangle: &Triangle, most_cover: f64) -> Option<[Triangle; 2]> {
    if triangle.cover() <= most_cover {
        return None;
    }
    let turns = [0, 1, 2].map(|first| [0, 1, 2].map(|step| triangle.corners[(first + step) % 3]));
    let [a, b, c] = turns.into_iter().max_by_key(|[a, b, _]| flat(*a).distance_squared(flat(*b)).to_bits())?;
    let middle = narrow(a.as_dvec3().midpoint(b.as_dvec3())) + Vec3::ZERO;
    let halves = [[a, middle, c], [middle, b, c]].map(|corners| Triangle { corners, ..*triangle });
    halves.iter().all(Triangle::has_width).then_some(halves)
}
