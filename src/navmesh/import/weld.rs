//! Welds edges to find the triangles' adjacency. Edges with the very same ends pair up by sorting. The rest, which
//! T-junctions, seams and steps leave over, are joined wherever two run against each other within the tolerances.

use super::{NavMeshOptions, Triangle, ends};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::collision::{Pair, aabb_pairs};
use crate::error::check_limit;
use crate::geometry::Aabb;
use crate::navmesh::plan::{closest_t, flat, rounding};
use glam::Vec3;

/// Loose edges that nearly touch, per loose edge, before the input is refused as a pile and not a surface.
const MOST_NEIGHBORS: usize = 256;

/// A stretch of an edge that leads to another. An edge is three times its triangle, plus the corner that it starts at.
#[derive(Clone, Copy)]
pub struct Connection {
    pub edge: u32,
    pub other: u32,
    pub stretch: [Vec3; 2],
}

/// Sorted by edge. Each has its reverse.
pub fn weld(triangles: &[Triangle], options: &NavMeshOptions) -> Result<Vec<Connection>> {
    let mut connections = Vec::new();
    let loose = weld_exactly(triangles, &mut connections)?;
    let mut boxes = Vec::new();
    for &edge in &loose {
        let bounds = Aabb::from_points(ends(triangles, edge));
        let reach =
            Vec3::new(options.weld_distance, options.step_height, options.weld_distance) * 0.5 + rounding(&bounds);
        boxes.try_push(Aabb::new(bounds.min - reach, bounds.max + reach))?;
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
            connections.try_push(Connection { edge: a, other: b, stretch: of_a })?;
            connections.try_push(Connection { edge: b, other: a, stretch: of_b })?;
        }
    }
    connections.sort_unstable_by_key(|connection| (connection.edge, connection.other));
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
        if forward.is_empty() || backward.is_empty() {
            same.iter().try_for_each(|entry| loose.try_push(entry.2))?;
            continue;
        }
        // Copies of a triangle share out the twins, so none is cut off and none is joined to them all.
        for index in 0..forward.len().max(backward.len()) {
            let [a, b] = [forward, backward].map(|edges| edges[index.min(edges.len() - 1)].2);
            connections.try_push(Connection { edge: a, other: b, stretch: ends(triangles, a) })?;
            connections.try_push(Connection { edge: b, other: a, stretch: ends(triangles, b) })?;
        }
    }
    Ok(loose)
}

/// The stretch of an edge that another runs against.
fn overlap(edge: [Vec3; 2], other: [Vec3; 2], options: &NavMeshOptions) -> Option<[Vec3; 2]> {
    let closest = |[from, to]: [Vec3; 2], point: Vec3| {
        let t = closest_t(flat(from), flat(to), flat(point));
        (t, if t == 1.0 { to } else { from.as_dvec3().lerp(to.as_dvec3(), t).as_vec3() })
    };
    let rounding = 2.0 * rounding(&Aabb::from_points(edge));
    let is_close = |point: Vec3| {
        let gap = closest(other, point).1 - point;
        flat(gap).length() as f32 <= options.weld_distance + rounding
            && gap.y.abs() <= options.step_height + point.y.abs() * 4e-7
    };
    let [(start, from), (end, to)] = [other[1], other[0]].map(|corner| {
        let (t, point) = closest(edge, corner);
        // At a T-junction both sides take the very same corner, so that a search sees no crack between them.
        let is_junction = t > 0.0 && t < 1.0 && flat(point).distance(flat(corner)) as f32 <= rounding;
        (t, if is_junction { corner.with_y(point.y) } else { point })
    });
    let length = flat(edge[0]).distance(flat(edge[1]));
    // Edges that only meet at a corner overlap by no more than the tolerance itself.
    let is_long = (end - start) * length > f64::from(options.weld_distance + rounding).min(0.5 * length);
    (is_long && is_close(from) && is_close(to)).then_some([from, to])
}
