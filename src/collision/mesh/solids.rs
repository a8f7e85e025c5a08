//! Which triangles of a mesh bound a solid. A level is often one mesh of many shells, some closed and some not.
//!
//! A shell is a set of triangles that share edges. It is closed if each edge is run along as often one way as the other.
//! A closed shell that faces out is a solid, and one that faces in is a room, or a cavity if it lies in a solid. A shell
//! that is open only along a flat bottom, as a crate or a rock often is, is a solid too while it stands that way up.

use super::Mesh;
use crate::Result;
use crate::batch::memory::{TryVec, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::{Aabb, union_find};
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
        let mut triangles = filled([Vec3::ZERO; 3], mesh.triangle_count())?;
        mesh.for_each_triangle(&mut |corners, id| triangles[id as usize] = corners.map(|corner| corner + 0.0));
        let (mut shells, open_edges) = join(&triangles)?;
        let mut tallies = filled(Tally { bounds: Aabb::EMPTY, rim: Aabb::EMPTY, volume: 0.0 }, triangles.len())?;
        for (triangle, corners) in (0..).zip(&triangles) {
            let shell = union_find::find(&mut shells, triangle);
            shells[triangle as usize] = shell;
            tallies[shell as usize].bounds = tallies[shell as usize].bounds.merge(&Aabb::from_points(*corners));
        }
        for &(triangle, ends) in &open_edges {
            let rim = &mut tallies[shells[triangle as usize] as usize].rim;
            *rim = rim.merge(&Aabb::from_points(ends));
        }
        // Measured from the lowest corner, a missing bottom adds nothing.
        for (corners, shell) in triangles.iter().zip(&shells) {
            let tally = &mut tallies[*shell as usize];
            let [a, b, c] = corners.map(|corner| corner.as_dvec3() - tally.bounds.min.as_dvec3());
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
        let mut kinds = filled(Shell::Open, triangles.len())?;
        for (triangle, &shell) in shells.iter().enumerate() {
            kinds[triangle] = if shell as usize == triangle { kind(&tallies[triangle]) } else { kinds[shell as usize] };
        }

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

/// The union-find parents of the triangles, and the open edges.
fn join(triangles: &[[Vec3; 3]]) -> Result<(Vec<u32>, Vec<OpenEdge>)> {
    let mut vertices = rustc_hash::FxHashMap::default();
    let mut edges = Vec::new();
    edges.try_reserve_exact(3 * triangles.len())?;
    for (triangle, corners) in (0u32..).zip(triangles) {
        vertices.try_reserve(3)?;
        let numbers = corners.map(|corner| {
            let next = vertices.len() as u64;
            *vertices.entry(corner.to_array().map(f32::to_bits)).or_insert(next)
        });
        for (corner, (from, to)) in (0..).zip([0, 1, 2].map(|corner| (numbers[corner], numbers[(corner + 1) % 3]))) {
            if from != to {
                edges.push((from.min(to) << 33 | from.max(to) << 1 | u64::from(from > to), 3 * triangle + corner));
            }
        }
    }
    edges.sort_unstable();
    let (mut shells, mut open) = (union_find::singletons(triangles.len())?, Vec::new());
    for same in edges.chunk_by(|a, b| a.0 >> 1 == b.0 >> 1) {
        let (forward, backward) = same.split_at(same.partition_point(|edge| edge.0 & 1 == 0));
        same.iter().for_each(|edge| _ = union_find::union(&mut shells, same[0].1 / 3, edge.1 / 3));
        let paired = forward.len().min(backward.len());
        for &(_, edge) in forward[paired..].iter().chain(&backward[paired..]) {
            open.try_push((
                edge / 3,
                [edge % 3, (edge + 1) % 3].map(|corner| triangles[edge as usize / 3][corner as usize]),
            ))?;
        }
    }
    Ok((shells, open))
}
