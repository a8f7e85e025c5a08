//! What agents stand on: where they may be, which walls are near, and what a straight walk costs.

mod grid;
mod mesh;
mod survey;

pub use grid::{FIT, GridTerrain, away_from_segment, cells_round};
pub use mesh::{MeshTerrain, Widths};
pub use survey::{GroundKind, Survey};

use super::body::{Body, PLACED};
use super::profiles::Profiles;
use crate::Result;
use crate::crowd::clamp_length;
use crate::geometry::{clamp, min, xz};
use crate::navmesh::{Flood, MeshPosition, NavMesh};
use crate::path::{FlowField, Grid};
use glam::{IVec2, Vec2, Vec3};
use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

/// The points of the compass, each before its opposite.
pub const DIRECTIONS: [Vec2; 8] = [
    Vec2::X,
    Vec2::NEG_X,
    Vec2::Y,
    Vec2::NEG_Y,
    Vec2::splat(DIAGONAL),
    Vec2::splat(-DIAGONAL),
    Vec2::new(-DIAGONAL, DIAGONAL),
    Vec2::new(DIAGONAL, -DIAGONAL),
];
/// Two can pass where there is this much more room than they need.
const SPARE: f32 = 1.15;

/// What a crowd walks on in a step. A change to it disturbs only the agents whose way it touches.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Ground<'a> {
    /// An endless plane with no walls.
    Open,
    /// Squares or hexagons, with the flow fields that agents may follow. Whole discs keep out of walls.
    Grid(&'a Grid, &'a [&'a FlowField]),
    /// A navigation mesh. Centres stay on it.
    Mesh(&'a NavMesh),
}

/// All that the ground needs to know of an agent.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Footprint {
    pub radius: f32,
    pub profile: u8,
    pub surface: u8,
}

impl Body {
    #[inline]
    pub fn footprint(&self) -> Footprint {
        Footprint { radius: self.radius, profile: self.profile, surface: self.surface }
    }
}

/// The ground, made ready for one step.
#[expect(clippy::large_enum_variant, reason = "there is one, and a step must not allocate")]
pub enum Terrain<'a> {
    Open,
    Grid(GridTerrain<'a>),
    Mesh(MeshTerrain<'a>),
}

#[inline]
pub fn lifted(flat: Vec2, height: f32) -> Vec3 {
    Vec3::new(flat.x, height, flat.y)
}

impl<'a> Terrain<'a> {
    pub fn new(ground: Ground<'a>, profiles: &'a Profiles, widths: &Widths) -> Result<Self> {
        Ok(match ground {
            Ground::Open => Self::Open,
            Ground::Grid(grid, fields) => Self::Grid(GridTerrain::new(grid, fields, profiles)),
            Ground::Mesh(mesh) => Self::Mesh(MeshTerrain::new(mesh, profiles, widths)?),
        })
    }

    /// Moves an agent out of walls or onto the mesh. It stays unplaced if there is nowhere to stand.
    pub fn place(&mut self, body: &mut Body, survey: &Survey, widths: &mut Widths, flood: &mut Flood) -> Result {
        let place = match self {
            Self::Open => Some(body.place()),
            Self::Grid(grid) => {
                let point = grid.place(body.footprint(), body.position, &|cell| survey.was_open(cell))?;
                point.map(|point| MeshPosition { point, ..body.place() })
            }
            Self::Mesh(mesh) => mesh.place(body, widths, flood)?,
        };
        body.flags &= !PLACED;
        if let Some(place) = place {
            body.put_at(place);
            body.flags |= PLACED;
        }
        Ok(())
    }

    /// Only a forged save can name a cell that is not there.
    #[inline]
    pub fn holds(&self, footprint: Footprint, place: MeshPosition) -> bool {
        !matches!(self, Self::Mesh(mesh) if !mesh.view(footprint).contains(place.cell))
    }

    /// The place of a point of a path.
    pub fn locate(&self, footprint: Footprint, point: Vec3, flood: &mut Flood) -> Result<Option<MeshPosition>> {
        match self {
            Self::Mesh(mesh) => mesh.view(footprint).locate(point, mesh.snap(footprint, 0.0), flood),
            _ => Ok(Some(MeshPosition { point, ..MeshPosition::default() })),
        }
    }

    /// Where an agent would stand at a point that the game gave.
    pub fn ground(&self, body: &Body, point: Vec3, flood: &mut Flood) -> Result<Vec3> {
        Ok(match self {
            Self::Open => point.with_y(body.height),
            Self::Grid(grid) => grid.place(body.footprint(), xz(point), &|_| false)?.unwrap_or(point),
            Self::Mesh(mesh) => {
                mesh.view(body.footprint()).locate(point, 1e9, flood)?.map_or(point, |place| place.point)
            }
        })
    }

    /// Visits the normal of, and the gap to, each wall that the agent could touch within a distance.
    pub fn walls(&self, body: &Body, travel: f32, flood: &mut Flood, visit: &mut dyn FnMut(Vec2, f32)) -> Result {
        match self {
            Self::Open => {}
            Self::Grid(grid) => grid.walls(body.footprint(), body.position, travel, visit),
            Self::Mesh(mesh) => mesh.walls(body, travel, flood, visit)?,
        }
        Ok(())
    }

    /// Moves a centre, which stops short where it would leave the ground.
    #[inline]
    pub fn advance(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec2,
        flood: &mut Flood,
    ) -> Result<MeshPosition> {
        Ok(match self {
            Self::Open => MeshPosition { point: lifted(to, from.point.y), ..from },
            Self::Grid(grid) => MeshPosition { point: grid.advance(footprint, xz(from.point), to), ..from },
            Self::Mesh(mesh) => mesh.advance(footprint, from, to, flood)?.0,
        })
    }

    /// Where a straight walk to a point seen from above ends, unless a wall is in its way.
    #[inline]
    pub fn walk(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec2,
        flood: &mut Flood,
    ) -> Result<Option<MeshPosition>> {
        Ok(match self {
            Self::Open => Some(MeshPosition { point: lifted(to, from.point.y), ..from }),
            Self::Grid(grid) => {
                grid.price(footprint, xz(from.point), to).map(|_| MeshPosition { point: grid.on_floor(to), ..from })
            }
            Self::Mesh(mesh) => {
                let (end, is_clear) = mesh.advance(footprint, from, to, flood)?;
                is_clear.then_some(end)
            }
        })
    }

    /// Whether a straight walk meets no wall, and ends within `rise` of a point.
    #[inline]
    pub fn is_clear(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec3,
        rise: f32,
        flood: &mut Flood,
    ) -> Result<bool> {
        match self {
            Self::Mesh(mesh) => Ok(mesh.look(footprint, from, to, rise, flood)?.1),
            _ => Ok(self.price(footprint, from, to, rise, flood)?.is_some()),
        }
    }

    /// Roughly how far a centre can go along an offset.
    #[inline]
    pub fn room(&self, footprint: Footprint, from: MeshPosition, offset: Vec2, flood: &mut Flood) -> Result<f32> {
        Ok(match self {
            Self::Open => offset.length(),
            Self::Grid(grid) => grid.room(footprint, xz(from.point), offset),
            Self::Mesh(mesh) => mesh
                .look(footprint, from, from.point + lifted(offset, 0.0), f32::MAX, flood)?
                .0
                .distance(xz(from.point)),
        })
    }

    /// Whether some line through a place is too short for two whose radii have some sum. At a corner, only a diagonal is.
    pub fn is_narrow(&self, footprint: Footprint, place: MeshPosition, radii: f32, flood: &mut Flood) -> Result<bool> {
        // A mesh has a radius taken off each side already.
        let needed = SPARE * radii * if matches!(self, Self::Mesh(_)) { 1.0 } else { 2.0 };
        for axis in DIRECTIONS.into_iter().step_by(2) {
            let lacking = needed - self.room(footprint, place, axis * needed, flood)?;
            if lacking > 0.01 * needed && self.room(footprint, place, axis * -needed, flood)? < lacking {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Visits the centres of the grid's cells round a place, or points up to a stride towards and through the portals
    /// of its cell of a mesh. A flood by these finds any passage, however narrow.
    pub fn for_each_exit(
        &self,
        footprint: Footprint,
        place: MeshPosition,
        stride: f32,
        visit: &mut dyn FnMut(Vec2) -> Result,
    ) -> Result {
        let (at, radius) = (xz(place.point), footprint.radius);
        match self {
            Self::Open => {}
            Self::Grid(grid) => {
                let size = grid.unit_size(radius);
                for step in (0..9).map(|at| IVec2::new(at % 3 - 1, at / 3 - 1)) {
                    visit(xz(grid.centre_of_unit(grid.unit_at(at, size).saturating_add(step), size)))?;
                }
            }
            Self::Mesh(mesh) => {
                let (view, open) = (mesh.view(footprint), mesh.open_areas(footprint));
                for side in view.sides(place.cell).iter().filter(|side| view.is_open(place.cell, side, open)) {
                    let (from, along) = (xz(side.from), xz(side.to - side.from));
                    let inset = min(0.5, radius / along.length());
                    let on_side =
                        from + along * clamp((at - from).dot(along) / along.length_squared(), inset, 1.0 - inset);
                    let beyond = (on_side - at).normalize_or_zero() - along.perp().normalize_or_zero();
                    let to = on_side + beyond * (0.002 * radius + 2.0 * view.slack(place.cell) as f32);
                    visit(at + clamp_length(to - at, stride))?;
                }
            }
        }
        Ok(())
    }

    /// What a unit of length costs on a straight walk, unless it meets a wall, or ends more than `rise` above or below.
    #[inline]
    pub fn price(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec3,
        rise: f32,
        flood: &mut Flood,
    ) -> Result<Option<f32>> {
        match self {
            Self::Open => Ok(Some(1.0)),
            Self::Grid(grid) => Ok(grid.price(footprint, xz(from.point), xz(to))),
            Self::Mesh(mesh) => mesh.price(footprint, from, to, rise, flood),
        }
    }

    /// A footprint that may brush a grid's corners, round which an agent slides.
    #[inline]
    pub fn narrowed(&self, footprint: Footprint, share: f32) -> Footprint {
        let Self::Grid(grid) = self else { return footprint };
        Footprint { radius: share * grid.clearance(footprint.radius) * grid.size, ..footprint }
    }

    /// Whether an agent fits wherever another's route goes.
    pub fn fits_way_of(&self, own: Footprint, other: Footprint) -> bool {
        match self {
            Self::Open => true,
            Self::Grid(grid) => grid.unit_size(own.radius) <= grid.unit_size(other.radius),
            Self::Mesh(_) => own.surface == 0 || own.radius <= other.radius,
        }
    }

    /// No walk has a lower price.
    pub fn least_price(&self, footprint: Footprint) -> f32 {
        match self {
            Self::Open => 1.0,
            Self::Grid(grid) => grid.profiles.get(footprint.profile).cheapest_terrain,
            Self::Mesh(mesh) => mesh.least_price(footprint),
        }
    }

    /// How far wide of its way an agent may swing, where there is room.
    #[inline]
    pub fn leeway(&self, radius: f32) -> f32 {
        match self {
            Self::Open => 0.5 * radius,
            Self::Grid(grid) => 0.25 * grid.size,
            Self::Mesh(_) => radius,
        }
    }

    /// The length by which an agent judges what is near.
    #[inline]
    pub fn pace(&self, radius: f32) -> f32 {
        if let Self::Grid(grid) = self { crate::geometry::max(radius, 0.5 * grid.size) } else { radius }
    }
}
