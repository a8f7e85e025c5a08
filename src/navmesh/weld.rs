//! Welds edges to find the triangles' adjacency. Edges with the very same ends pair up by sorting. The rest, which
//! T-junctions, seams and steps leave over, are joined wherever two run against each other within the tolerances.

use super::{NavMeshOptions, Triangle};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::collision::{Pair, aabb_pairs};
use crate::error::check_limit;
use crate::geometry::{Aabb, nearest_t, xz};
use glam::Vec3;

/// Loose edges that nearly touch, per loose edge, before the input is refused as a pile and not a surface.
const MOST_NEIGHBORS: usize = 256;

/// A stretch of an edge that leads into another triangle.
pub struct Connection {
    /// Three times the triangle, plus the corner that the edge starts from.
    pub edge: u32,
    /// The range of t, which is 0 at the edge's start and 1 at its end.
    pub span: [f32; 2],
    pub into: u32,
}

fn ends(triangles: &[Triangle], edge: u32) -> [Vec3; 2] {
    [edge % 3, (edge + 1) % 3].map(|corner| triangles[edge as usize / 3].corners[corner as usize])
}

/// Sorted by edge, and then along it.
pub fn weld(triangles: &[Triangle], options: &NavMeshOptions) -> Result<Vec<Connection>> {
    let mut connections = Vec::new();
    let loose = weld_exactly(triangles, &mut connections)?;
    let reach = Vec3::new(options.weld_distance, options.step_height, options.weld_distance) * 0.5;
    let mut boxes = Vec::new();
    for &edge in &loose {
        let Aabb { min, max } = Aabb::from_points(ends(triangles, edge));
        boxes.try_push(Aabb::new(min - reach, max + reach))?;
    }
    let (count, mut pairs) = (aabb_pairs(&boxes, &mut [])?, Vec::new());
    check_limit("overlapping loose edges", count, (MOST_NEIGHBORS * loose.len()).max(1 << 22))?;
    pairs.try_resize(count, Pair::default())?;
    aabb_pairs(&boxes, &mut pairs)?;
    for [a, b] in
        pairs.iter().map(|pair| [loose[pair.a as usize], loose[pair.b as usize]]).filter(|[a, b]| a / 3 != b / 3)
    {
        let [a_ends, b_ends] = [a, b].map(|edge| ends(triangles, edge));
        if let Some((of_a, of_b)) = overlap(a_ends, b_ends, options).zip(overlap(b_ends, a_ends, options)) {
            connections.try_push(Connection { edge: a, span: of_a, into: b / 3 })?;
            connections.try_push(Connection { edge: b, span: of_b, into: a / 3 })?;
        }
    }
    connections
        .sort_unstable_by_key(|connection| (connection.edge, connection.span.map(f32::to_bits), connection.into));
    Ok(connections)
}

/// Returns the edges that have no exact twin.
fn weld_exactly(triangles: &[Triangle], connections: &mut Vec<Connection>) -> Result<Vec<u32>> {
    let (mut keyed, mut loose) = (Vec::new(), Vec::new());
    for edge in 0..3 * triangles.len() as u32 {
        let [from, to] = ends(triangles, edge).map(|end| end.to_array().map(f32::to_bits));
        keyed.try_push(([from.min(to), from.max(to)], from > to, edge))?;
    }
    keyed.sort_unstable();
    for same in keyed.chunk_by(|a, b| a.0 == b.0) {
        let (forward, backward) = same.split_at(same.partition_point(|edge| !edge.1));
        for (own, twins) in [(forward, backward), (backward, forward)] {
            for (index, &(.., edge)) in own.iter().enumerate() {
                // Copies of a triangle share out the twins, so none is cut off and none is joined to them all.
                match twins.get(index).or(twins.last()) {
                    Some(&(.., twin)) => connections.try_push(Connection { edge, span: [0.0, 1.0], into: twin / 3 })?,
                    None => loose.try_push(edge)?,
                }
            }
        }
    }
    Ok(loose)
}

/// The stretch of an edge that another runs against.
fn overlap(edge: [Vec3; 2], other: [Vec3; 2], options: &NavMeshOptions) -> Option<[f32; 2]> {
    let span = [nearest_t(edge, other[1]), nearest_t(edge, other[0])];
    let is_close = |t: f32| {
        let point = edge[0].lerp(edge[1], t);
        let gap = other[0].lerp(other[1], nearest_t(other, point)) - point;
        let rounding = point.abs().max_element() * 4e-7;
        xz(gap).length() <= options.weld_distance + rounding && gap.y.abs() <= options.step_height + rounding
    };
    let length = xz(edge[1] - edge[0]).length();
    // Edges that only meet at a corner overlap by no more than the tolerance itself.
    let is_long = (span[1] - span[0]) * length > options.weld_distance.min(0.5 * length);
    (is_long && span.into_iter().all(is_close)).then_some(span)
}
