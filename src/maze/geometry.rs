//! A level's mesh and boxes, by greedy meshing: rectangles that cover its floors, its walls and the exposed sides of
//! its walls.
//!
//! Corners are worked out in whole cells and placed by one formula, so faces that meet share their bits.

use super::{Maze, Rect, Tile};
use crate::batch::memory::TryVec;
use crate::batch::{Output, Strided, StridedMut};
use crate::error::{check_length, check_limit};
use crate::geometry::{Aabb, GridPlane, MAGNITUDES, check_positive, check_range};
use crate::{Error, Result};
use glam::{IVec2, IVec3, Vec2, Vec3};

const MAX_QUADS: usize = 1 << 25;

/// Where a level lies in the world, and how its mesh and boxes are made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeometryOptions {
    /// The side of a cell.
    pub cell_size: f32,
    /// How far walls rise from the floor.
    pub wall_height: f32,
    /// The outer corner of cell (0, 0), on the floor.
    pub origin: Vec3,
    /// Where the floor lies. Walls rise along y from XZ, and towards -z from XY.
    pub plane: GridPlane,
    /// Whether flat faces merge into large quads. Otherwise each cell has its own, for lighting by vertex.
    pub merge_faces: bool,
    /// If above 0, the boxes end with one that lies under the whole level.
    pub floor_thickness: f32,
}

impl Default for GeometryOptions {
    fn default() -> Self {
        Self {
            cell_size: 1.0,
            wall_height: 2.0,
            origin: Vec3::ZERO,
            plane: GridPlane::Xz,
            merge_faces: true,
            floor_thickness: 0.0,
        }
    }
}

impl GeometryOptions {
    fn check(&self) -> Result {
        check_positive("options.cell_size", self.cell_size)?;
        check_positive("options.wall_height", self.wall_height)?;
        check_range("options.floor_thickness", self.floor_thickness, MAGNITUDES)?;
        if self.origin.is_finite() { Ok(()) } else { Err(Error::invalid("options.origin", "is not finite")) }
    }

    /// Writes the middle of each cell's floor.
    pub fn cells_to_world<'a>(&self, cells: &[IVec2], positions: impl Into<StridedMut<'a, Vec3>>) -> Result {
        let mut positions = positions.into();
        check_length("positions", positions.len(), cells.len())?;
        self.check()?;
        for (index, middle) in cells.iter().map(|cell| (cell.as_vec2() + 0.5) * self.cell_size).enumerate() {
            positions.set(index, self.origin + self.turn(Vec3::new(middle.x, 0.0, middle.y)));
        }
        Ok(())
    }

    /// Writes the cell under each position, which may be outside the level. One that is not finite gives `IVec2::MIN`.
    pub fn world_to_cells<'a>(
        &self,
        positions: impl Into<Strided<'a, Vec3>>,
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result {
        let positions = positions.into();
        let cells = cells.room_for("cells", positions.len())?;
        self.check()?;
        for (cell, position) in cells.iter_mut().zip(positions.iter()) {
            let local = self.plane.flatten(position - self.origin) / self.cell_size;
            cell.set(if position.is_finite() { local.floor().as_ivec2() } else { IVec2::MIN });
        }
        Ok(())
    }

    /// A rotation, so it keeps the winding.
    fn turn(&self, local: Vec3) -> Vec3 {
        if self.plane == GridPlane::Xy { Vec3::new(local.x, local.z, 0.0 - local.y) } else { local }
    }

    /// From columns, wall heights and rows.
    fn scale(&self, corner: IVec3) -> Vec3 {
        corner.as_vec3() * Vec3::new(self.cell_size, self.wall_height, self.cell_size)
    }

    fn block(&self, area: Rect, bottom: f32, top: f32) -> Aabb {
        let (first, last) = if self.plane == GridPlane::Xy { (top, bottom) } else { (bottom, top) };
        let corner = |x: u32, height, y: u32| {
            self.origin + self.turn(Vec3::new(x as f32 * self.cell_size, height, y as f32 * self.cell_size))
        };
        Aabb { min: corner(area.x, first, area.y), max: corner(area.end(0), last, area.end(1)) }
    }
}

/// One mesh for a whole level, with no face that a wall hides. Front faces are clockwise in Unity's left-handed axes.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LevelMesh {
    /// Four for each quad.
    pub positions: Vec<Vec3>,
    /// One for each position.
    pub normals: Vec<Vec3>,
    /// One for each position. A texture repeats once a cell, and is upright on walls.
    pub uvs: Vec<Vec2>,
    /// Three for each triangle: the floor's, then the walls'.
    pub indices: Vec<u32>,
    /// How many of the indices are the floor's.
    pub floor_index_count: usize,
}

impl LevelMesh {
    /// Adds the face of each rectangle's block that looks along `normal`. Upward faces lie at `level`.
    fn add_faces(&mut self, areas: &[Rect], normal: IVec3, level: i32, options: &GeometryOptions) -> Result {
        check_limit("positions", 4 * (self.positions.len() as u64 / 4 + areas.len() as u64), 4 * MAX_QUADS)?;
        self.positions.try_reserve(4 * areas.len())?;
        self.normals.try_reserve(4 * areas.len())?;
        self.uvs.try_reserve(4 * areas.len())?;
        self.indices.try_reserve(6 * areas.len())?;
        let up = if normal == IVec3::Y { IVec3::Z } else { IVec3::Y };
        let right = normal.cross(up);
        let texture_scale = Vec3::new(1.0, options.wall_height / options.cell_size, 1.0);
        for area in areas {
            let low = IVec3::new(area.x as i32, 0, area.y as i32);
            let size = IVec3::new(area.width as i32, level, area.height as i32);
            self.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| self.positions.len() as u32 + corner));
            for side in [-right - up, up - right, right + up, right - up] {
                let corner = low + size * (normal + side).max(IVec3::ZERO);
                let on_texture = corner.as_vec3() * texture_scale;
                self.positions.push(options.origin + options.turn(options.scale(corner)));
                self.normals.push(options.turn(normal.as_vec3()));
                self.uvs.push(Vec2::new(on_texture.dot(right.as_vec3()), on_texture.dot(up.as_vec3())));
            }
        }
        Ok(())
    }
}

impl Maze {
    /// Few rectangles that cover every wall tile exactly once.
    pub fn wall_rects(&self) -> Result<Vec<Rect>> {
        self.tiles.cover(true, &|at| self.tiles.cells[at] == Tile::Wall)
    }

    /// Colliders: a box for each of [`Maze::wall_rects`], then the floor's if it has a thickness.
    pub fn boxes(&self, options: &GeometryOptions) -> Result<Vec<Aabb>> {
        options.check()?;
        let mut boxes = Vec::new();
        for area in self.wall_rects()? {
            boxes.try_push(options.block(area, 0.0, options.wall_height))?;
        }
        if options.floor_thickness > 0.0 {
            boxes.try_push(options.block(
                Rect::new([0, 0], [self.width(), self.height()]),
                -options.floor_thickness,
                0.0,
            ))?;
        }
        Ok(boxes)
    }

    /// The floor, and the tops and exposed sides of the walls.
    pub fn mesh(&self, options: &GeometryOptions) -> Result<LevelMesh> {
        options.check()?;
        let (mut mesh, tiles, merge) = (LevelMesh::default(), &self.tiles, options.merge_faces);
        mesh.add_faces(&tiles.cover(merge, &|at| tiles.cells[at].is_floor())?, IVec3::Y, 0, options)?;
        mesh.floor_index_count = mesh.indices.len();
        let is_wall = |at: usize| tiles.cells[at] == Tile::Wall;
        mesh.add_faces(&tiles.cover(merge, &is_wall)?, IVec3::Y, 1, options)?;
        for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            // An exposed side has no wall in front of it, so these rectangles are one cell deep.
            let exposed = tiles.cover(merge, &|at| is_wall(at) && self.tile(tiles.cell(at) + step) != Tile::Wall)?;
            mesh.add_faces(&exposed, IVec3::new(step.x, 0, step.y), 1, options)?;
        }
        Ok(mesh)
    }
}
