//! Merges triangles into convex polygons, by Hertel and Mehlhorn's method: the longest edge that can go goes first.

use super::weld::Connection;
use super::{Triangle, ends};
use crate::Result;
use crate::batch::memory::{TryVec, collected, filled};
use crate::geometry::union_find;
use crate::navmesh::plan::{flat, orient};

/// A height is found by trying a polygon's triangles in turn.
const MOST_TRIANGLES: u8 = 8;

/// The polygons, as rings of the triangles' edges.
pub struct Merged {
    /// The edge after each in its ring.
    pub next: Vec<u32>,
    pub is_inner: Vec<bool>,
    /// Each triangle's polygon, named by its lowest triangle.
    pub polygons: Vec<u32>,
}

pub fn merge(triangles: &[Triangle], connections: &[Connection], most_cover: f64) -> Result<Merged> {
    let count = 3 * triangles.len();
    let (mut next, mut previous, mut uses) = (filled(0, count)?, filled(0, count)?, filled(0u8, count)?);
    for edge in 0..count {
        (next[edge], previous[edge]) =
            ((edge - edge % 3 + (edge + 1) % 3) as u32, (edge - edge % 3 + (edge + 2) % 3) as u32);
    }
    connections
        .iter()
        .for_each(|connection| uses[connection.edge as usize] = uses[connection.edge as usize].saturating_add(1));
    let mut shared = Vec::new();
    for &Connection { edge, other, .. } in connections {
        let ([from, to], [own, theirs]) = (ends(triangles, edge), [edge, other].map(|edge| edge as usize));
        let is_plain = uses[own] == 1 && uses[theirs] == 1 && ends(triangles, other) == [to, from];
        if edge < other && is_plain && triangles[own / 3].area == triangles[theirs / 3].area {
            shared.try_push((!from.distance_squared(to).to_bits(), own, theirs))?;
        }
    }
    shared.sort_unstable();

    let (mut polygons, mut sizes) = (union_find::singletons(triangles.len())?, filled(1, triangles.len())?);
    let (mut is_inner, mut covers) = (filled(false, count)?, collected(triangles.iter().map(Triangle::cover))?);
    for (_, own, theirs) in shared {
        let [a, b] = [own, theirs].map(|edge| union_find::find(&mut polygons, edge as u32 / 3));
        let joints = [(previous[own], next[theirs]), (previous[theirs], next[own])];
        let is_convex = |(before, after): (u32, u32)| {
            let ([from, corner], to) = (ends(triangles, before).map(flat), flat(ends(triangles, after)[1]));
            let turn = orient(from, corner, to);
            turn > 0.0 || (turn == 0.0 && (corner - from).dot(to - corner) > 0.0)
        };
        let (size, cover) = (sizes[a as usize] + sizes[b as usize], covers[a as usize] + covers[b as usize]);
        if a != b && size <= MOST_TRIANGLES && cover <= most_cover && joints.into_iter().all(is_convex) {
            union_find::union(&mut polygons, a, b);
            (sizes[a.min(b) as usize], covers[a.min(b) as usize]) = (size, cover);
            (is_inner[own], is_inner[theirs]) = (true, true);
            for (before, after) in joints {
                (next[before as usize], previous[after as usize]) = (after, before);
            }
        }
    }
    (0..triangles.len()).for_each(|triangle| polygons[triangle] = union_find::find(&mut polygons, triangle as u32));
    Ok(Merged { next, is_inner, polygons })
}
