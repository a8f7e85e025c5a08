//! Which triangles of a mesh bound a solid. A level is often one mesh of many shells, some closed and some not.
//!
//! A shell is a set of triangles that share edges. It is closed if each edge is run along as often one way as the other.
//! A closed shell that faces out is a solid, and one that faces in is a room, or a cavity if it lies in a solid. A shell
//! that is open only along a flat bottom, as a crate or a rock often is, is a solid too while it stands that way up.

use super::Mesh;
use crate::batch::memory::{TryVec, collected, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::{Aabb, hash_point, union_find};
use crate::{NO_ID, Result};
use glam::Vec3;

/// Only so many solids are tried as the one that a cavity lies in, the largest first.
const MOST_HOSTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Open,
    Closed,
    /// Open at the low end of this axis.
    Bottomless(u8),
}

#[derive(Debug, Default)]
pub struct Solids {
    /// By triangle. It is empty if all are open.
    shells: Vec<Shell>,
    /// The triangles that close the bottomless shells, for y and for z.
    pub bottoms: [Option<Box<Mesh>>; 2],
}

#[derive(Clone, Copy)]
struct Tally {
    bounds: Aabb,
    /// The box round its open edges.
    rim: Aabb,
    volume: f64,
}

impl Solids {
    #[inline]
    pub fn of_triangle(&self, id: u32) -> Shell {
        self.shells.get(id as usize).copied().unwrap_or(Shell::Open)
    }

    pub fn find(mesh: &Mesh) -> Result<Self> {
        let (vertices, triangles) = weld(mesh)?;
        let corners = |triangle: &[u32; 3]| triangle.map(|vertex| vertices[vertex as usize]);
        let (mut shells, open_edges) = join(&triangles, &vertices)?;
        let mut tallies = Vec::new();
        // A triangle's parent comes before it, and so has its shell's number by now.
        for (index, triangle) in triangles.iter().enumerate() {
            if shells[index] as usize == index {
                shells[index] = tallies.len() as u32;
                tallies.try_push(Tally { bounds: Aabb::EMPTY, rim: Aabb::EMPTY, volume: 0.0 })?;
            } else {
                shells[index] = shells[shells[index] as usize];
            }
            let bounds = &mut tallies[shells[index] as usize].bounds;
            *bounds = bounds.merge(&Aabb::from_points(corners(triangle)));
        }
        for &(triangle, ends) in &open_edges {
            let rim = &mut tallies[shells[triangle as usize] as usize].rim;
            *rim = rim.merge(&Aabb::from_points(ends));
        }
        // Measured from the lowest corner, a missing bottom adds nothing.
        for (triangle, shell) in triangles.iter().zip(&shells) {
            let tally = &mut tallies[*shell as usize];
            let [a, b, c] = corners(triangle).map(|corner| corner.as_dvec3() - tally.bounds.min.as_dvec3());
            tally.volume += a.dot(b.cross(c));
        }

        let mut hosts = Vec::new();
        tallies
            .iter()
            .filter(|tally| tally.volume > 0.0 && !tally.rim.is_valid())
            .try_for_each(|tally| hosts.try_push(tally.bounds))?;
        hosts.sort_compact_by_key(|bounds| (!bounds.area().to_bits(), bytemuck::must_cast::<_, [u32; 6]>(*bounds)));
        let kind = |tally: &Tally| {
            let size = (tally.bounds.max - tally.bounds.min).as_dvec3();
            let is_flat_bottom = |axis: &u8| {
                f64::from(tally.rim.max[usize::from(*axis)] - tally.bounds.min[usize::from(*axis)])
                    <= 1e-3 * size[usize::from(*axis)]
            };
            let is_cavity = || hosts.iter().take(MOST_HOSTS).any(|host| host.merge(&tally.bounds) == *host);
            match (
                tally.rim.is_valid(),
                tally.volume > 1e-6 * size.element_product().max(1e-3 * size.length_squared() * size.length()),
            ) {
                (false, true) => Shell::Closed,
                (false, false) if tally.volume < 0.0 && is_cavity() => Shell::Closed,
                (true, true) => [1, 2].into_iter().find(is_flat_bottom).map_or(Shell::Open, Shell::Bottomless),
                _ => Shell::Open,
            }
        };
        let kinds = collected(tallies.iter().map(kind))?;
        let kinds = collected(shells.iter().map(|&shell| kinds[shell as usize]))?;

        let mut solids = Self::default();
        for (axis, bottom) in (1..).zip(&mut solids.bottoms) {
            let (mut corners, mut indices) = (Vec::new(), Vec::new());
            for (triangle, [from, to]) in
                open_edges.iter().filter(|edge| kinds[edge.0 as usize] == Shell::Bottomless(axis))
            {
                indices.try_push([0, 1, 2].map(|corner| 3 * corners.len() as u32 + corner))?;
                corners.try_push([*to, *from, tallies[shells[*triangle as usize] as usize].rim.center()])?;
            }
            *bottom =
                (!indices.is_empty()).then(|| Mesh::new(corners.as_flattened(), &indices).map(Box::new)).transpose()?;
        }
        solids.shells = if kinds.iter().all(|kind| *kind == Shell::Open) { Vec::new() } else { kinds };
        Ok(solids)
    }
}

/// An edge that nothing runs back along, and its triangle.
type OpenEdge = (u32, [Vec3; 2]);

/// The distinct corners, and the triangles by id as indices of those.
fn weld(mesh: &Mesh) -> Result<(Vec<Vec3>, Vec<[u32; 3]>)> {
    let mut triangles = filled([0; 3], mesh.triangle_count())?;
    let (mut vertices, indices) = (mesh.corners_by_id()?.into_flattened(), triangles.as_flattened_mut());
    // A hash table of the first of each kind of corner, with linear probing. It is at most three quarters full.
    let mut slots = filled(NO_ID, 4 * mesh.triangle_count() + 1)?;
    for ((place, corner), first) in (0..).zip(&vertices).zip(&mut *indices) {
        let mut slot = ((u64::from(hash_point(*corner)) * slots.len() as u64) >> 32) as usize;
        // An empty slot leads to the corner itself. Which kind of slot it will find is hard to predict.
        while vertices[slots[slot].min(place) as usize] != *corner {
            slot = if slot + 1 < slots.len() { slot + 1 } else { 0 };
        }
        *first = slots[slot].min(place);
        slots[slot] = *first;
    }
    let mut count = 0;
    for place in 0..indices.len() {
        let first = std::mem::replace(&mut indices[place], count) as usize;
        (indices[place], vertices[count as usize]) = (indices[first], vertices[place] + 0.0);
        count += u32::from(first == place);
    }
    vertices.truncate(count as usize);
    Ok((vertices, triangles))
}

/// The union-find parents of the triangles, and the open edges.
fn join(triangles: &[[u32; 3]], vertices: &[Vec3]) -> Result<(Vec<u32>, Vec<OpenEdge>)> {
    // A counting sort by each edge's lower end. An edge is its higher end, and twice its triangle plus its direction.
    let (mut starts, mut edges) = (filled(0u32, vertices.len() + 1)?, filled([0; 2], 3 * triangles.len())?);
    let sides = |&[a, b, c]: &[u32; 3]| [(a, b), (b, c), (c, a)];
    triangles
        .iter()
        .for_each(|corners| sides(corners).into_iter().for_each(|(from, to)| starts[from.min(to) as usize] += 1));
    let mut end = 0;
    starts.iter_mut().for_each(|start| (end, *start) = (end + *start, end + *start));
    for (triangle, corners) in (0u32..).zip(triangles) {
        for (from, to) in sides(corners) {
            let start = &mut starts[from.min(to) as usize];
            *start -= 1;
            edges[*start as usize] = [from.max(to), 2 * triangle + u32::from(from > to)];
        }
    }

    let (mut shells, mut open) = (union_find::singletons(triangles.len())?, Vec::new());
    // For each higher end: the last lower end that led to it, a triangle of that edge, and that edge's balance.
    let mut uses = filled((NO_ID, 0, 0i32), vertices.len())?;
    for (low, range) in (0u32..).zip(starts.windows(2)) {
        let edges = || edges[range[0] as usize..range[1] as usize].iter().filter(|[high, _]| *high != low);
        let mut unpaired = 0;
        for &[high, edge] in edges() {
            let (last, other, balance) = uses[high as usize];
            let (before, step) = (if last == low { balance } else { 0 }, 1 - 2 * (edge % 2) as i32);
            if last == low {
                union_find::union(&mut shells, other, edge / 2);
            }
            uses[high as usize] = (low, edge / 2, before + step);
            unpaired += (before + step).abs() - before.abs();
        }
        if unpaired == 0 {
            continue;
        }
        for &[high, edge] in edges() {
            let (balance, ends) = (std::mem::take(&mut uses[high as usize].2), [low, high]);
            let ends = if balance > 0 { ends } else { [high, low] }.map(|end| vertices[end as usize]);
            (0..balance.abs()).try_for_each(|_| open.try_push((edge / 2, ends)))?;
        }
    }
    Ok((shells, open))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn shells_and_open_edges_are_those_of_every_pair() {
        for seed in 0..200 {
            let random = &mut Random::new(seed);
            // Few places, so that many edges are shared, some by three or more, and some have no length.
            let places = Vec::from_iter((0..4 + seed % 12).map(|_| (random.direction() * 1.4).round()));
            let soup = Vec::from_iter((0..90).map(|_| places[random.below(places.len() as u32) as usize]));
            let indices = Vec::from_iter(0..90);
            let (vertices, triangles) = weld(&Mesh::new(&soup[..], indices.as_chunks().0).unwrap()).unwrap();
            assert_eq!(Vec::from_iter(triangles.as_flattened().iter().map(|&own| vertices[own as usize])), soup);
            let (mut shells, open) = join(&triangles, &vertices).unwrap();

            let edge = |start: u32| [start, start / 3 * 3 + (start + 1) % 3].map(|end| soup[end as usize]);
            let mut expected = union_find::singletons(30).unwrap();
            for own in (0..90).filter(|&own| edge(own)[0] != edge(own)[1]) {
                let [from, to] = edge(own);
                let [along, back] =
                    [[from, to], [to, from]].map(|ends| Vec::from_iter((0..90).filter(|&other| edge(other) == ends)));
                along.iter().chain(&back).for_each(|other| _ = union_find::union(&mut expected, own / 3, other / 3));
                let found = Vec::from_iter(open.iter().filter(|edge| edge.1 == [from, to]).map(|edge| edge.0));
                assert_eq!(found.len(), along.len().saturating_sub(back.len()), "seed {seed}");
                assert!(
                    found
                        .iter()
                        .all(|&other| union_find::find(&mut shells, other) == union_find::find(&mut shells, own / 3))
                );
            }
            for own in 0..30 {
                assert_eq!(union_find::find(&mut shells, own), union_find::find(&mut expected, own), "seed {seed}");
            }
        }
    }
}
