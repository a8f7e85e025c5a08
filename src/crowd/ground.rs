//! What agents stand on: where they may be, which walls are near, and how they move along it.

use super::agent::{CrowdAgent, PLACED};
use crate::Result;
use crate::geometry::{clamp, min, xz};
use crate::navmesh::{CellId, Flood, MeshPosition, NavMesh};
use crate::path::{FlowField, Grid};
use glam::{IVec2, Vec2, Vec3};

/// Walls are looked for, and a step may go, at most this many cells away.
const MAX_CELLS: f32 = 32.0;
/// A mesh is baked with the agents' radius taken off, so they keep only this fraction of it from the edge.
const MESH_MARGIN: f32 = 0.05;

/// What a crowd walks on in a step. When it changes, agents find their footing and their paths again.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Ground<'a> {
    /// An endless plane with no walls.
    Open,
    /// Square cells, with the flow fields that agents may follow. Whole discs keep out of walls.
    Grid(&'a Grid, &'a [&'a FlowField]),
    /// A navigation mesh. Centres stay on it.
    Mesh(&'a NavMesh),
}

impl CrowdAgent {
    pub(super) fn location(&self) -> MeshPosition {
        MeshPosition { point: self.point(), cell: CellId(self.cell) }
    }

    fn put_on_mesh(&mut self, location: MeshPosition) {
        self.put(location.point);
        self.cell = location.cell.0;
    }
}

#[inline]
pub(super) fn cell_of(grid: &Grid, position: Vec2) -> IVec2 {
    grid.cell_at(grid.layout().plane.lift(position, 0.0))
}

/// With y up.
#[inline]
pub(super) fn centre_of(grid: &Grid, cell: IVec2) -> Vec3 {
    grid.layout().plane.swap_up(grid.position_of(cell))
}

/// The open cell whose centre is nearest, among those in the first ring that has any.
fn nearest_open(grid: &Grid, position: Vec2) -> Option<IVec2> {
    let last = IVec2::new(grid.width() as i32, grid.height() as i32) - 1;
    let middle = cell_of(grid, position).clamp(IVec2::ZERO, last);
    (0..=last.max_element()).find_map(|ring| {
        let sides = |along| [[along, -ring], [along, ring], [-ring, along], [ring, along]].map(IVec2::from);
        let open = (-ring..=ring).flat_map(sides).map(|offset| middle + offset).filter(|&cell| grid.is_open(cell));
        open.min_by_key(|&cell| xz(centre_of(grid, cell)).distance_squared(position).to_bits())
    })
}

impl Ground<'_> {
    /// Moves a new agent out of walls or onto the mesh. It stays unplaced if there is nowhere to stand.
    pub(super) fn place(&self, agent: &mut CrowdAgent, flood: &mut Flood) -> Result {
        match *self {
            Self::Open => {}
            Self::Grid(grid, _) => {
                if !grid.is_open(cell_of(grid, agent.position)) {
                    let Some(cell) = nearest_open(grid, agent.position) else { return Ok(()) };
                    agent.put(centre_of(grid, cell));
                }
                for _ in 0..4 {
                    let mut deepest = (0.0, Vec2::ZERO);
                    self.walls(agent, 0.0, flood, &mut |normal, gap| {
                        deepest = if gap < deepest.0 { (gap, normal) } else { deepest };
                    })?;
                    self.slide(agent, deepest.1 * -deepest.0, u32::MAX, flood)?;
                    if deepest.0 == 0.0 {
                        break;
                    }
                }
            }
            Self::Mesh(mesh) => {
                let Some(location) = mesh.view().locate(agent.point(), 1e9, flood)? else { return Ok(()) };
                agent.put_on_mesh(location);
            }
        }
        agent.flags |= PLACED;
        Ok(())
    }

    /// Visits the normal of, and the gap to, each wall that the agent could touch within a distance.
    pub(super) fn walls(
        &self,
        agent: &CrowdAgent,
        travel: f32,
        flood: &mut Flood,
        visit: &mut dyn FnMut(Vec2, f32),
    ) -> Result {
        match *self {
            Self::Open => Ok(()),
            Self::Grid(grid, _) => {
                grid_walls(grid, agent, travel, visit);
                Ok(())
            }
            Self::Mesh(mesh) => {
                let margin = MESH_MARGIN * agent.radius;
                let reach = f64::from(margin + travel);
                mesh.view().flood_circle(agent.location(), reach, u32::MAX, flood, |_, wall, _| {
                    let (along, offset) = (xz(wall.to - wall.from), agent.position - xz(wall.from));
                    let t = clamp(offset.dot(along) / along.length_squared(), 0.0, 1.0);
                    let away = offset - along * t;
                    let distance = away.length();
                    let normal =
                        if distance > 0.1 * margin { away / distance } else { along.perp().normalize_or_zero() };
                    visit(normal, distance - margin);
                    reach
                })
            }
        }
    }

    /// Moves the agent, stopping short where its centre would leave the ground.
    pub(super) fn slide(&self, agent: &mut CrowdAgent, shift: Vec2, open_areas: u32, flood: &mut Flood) -> Result {
        match *self {
            Self::Open => agent.position += shift,
            Self::Grid(grid, _) => {
                let size = grid.layout().cell_size;
                let shift = super::clamp_length(shift, MAX_CELLS * size);
                let strides = (2.0 * shift.length() / size) as u32 + 1;
                let mut cell = cell_of(grid, agent.position);
                for _ in 0..strides {
                    let next = agent.position + shift / strides as f32;
                    let to = cell_of(grid, next);
                    if !grid.is_open(to) || !(grid.is_open(to.with_x(cell.x)) || grid.is_open(to.with_y(cell.y))) {
                        break;
                    }
                    (agent.position, cell) = (next, to);
                }
                agent.height = centre_of(grid, cell).y;
            }
            Self::Mesh(mesh) => {
                agent.put_on_mesh(mesh.view().raycast(agent.location(), shift.as_dvec2(), open_areas, flood)?.0);
            }
        }
        Ok(())
    }

    /// Whether the agent could walk straight to a point.
    pub(super) fn sees(&self, agent: &CrowdAgent, point: Vec3, open_areas: u32, flood: &mut Flood) -> Result<bool> {
        Ok(match *self {
            Self::Open => true,
            Self::Grid(grid, _) => grid.line_of_sight(cell_of(grid, agent.position), cell_of(grid, xz(point))),
            Self::Mesh(mesh) => {
                let shift = xz(point).as_dvec2() - agent.position.as_dvec2();
                let (end, _) = mesh.view().raycast(agent.location(), shift, open_areas, flood)?;
                xz(end.point - point).length() <= 0.1 * agent.radius
                    && (end.point.y - point.y).abs() <= 2.0 * agent.radius
            }
        })
    }
}

fn grid_walls(grid: &Grid, agent: &CrowdAgent, travel: f32, visit: &mut dyn FnMut(Vec2, f32)) {
    let layout = grid.layout();
    let (size, position) = (layout.cell_size, agent.position);
    let reach = min(agent.radius + travel, MAX_CELLS * size);
    let [low, own, high] = [position - reach, position, position + reach].map(|corner| cell_of(grid, corner));
    let local = position - layout.plane.flatten(layout.origin);
    for y in low.y.max(-1)..=high.y.min(grid.height() as i32) {
        for x in low.x.max(-1)..=high.x.min(grid.width() as i32) {
            let cell = IVec2::new(x, y);
            if grid.is_open(cell) || cell == own {
                continue;
            }
            // A wall behind another adds nothing, and its corner would snag an agent that slides past.
            let toward = own.saturating_sub(cell).signum();
            if [toward.with_y(0), toward.with_x(0)]
                .iter()
                .any(|&step| step != IVec2::ZERO && !grid.is_open(cell + step))
            {
                continue;
            }
            let corner = (cell + toward.max(IVec2::ZERO)).as_vec2() * size;
            let away = (local - corner) * toward.abs().as_vec2();
            let distance = away.length();
            if distance < reach {
                let normal = if distance > 1e-3 * size { away / distance } else { toward.as_vec2().normalize() };
                visit(normal, distance - agent.radius);
            }
        }
    }
}
