//! Saves of a whole mesh, and of one baked tile. They hold the level, and loading carves it again, which also checks it.

use super::bake::{BakeOptions, MAX_BAKED_LINKS, Recipe};
use super::cells::MAX_CELLS;
use super::floor::{BakedLink, Beyond, Floor, Polygon};
use super::level::Level;
use super::links::check_link;
use super::shape::Shape;
use super::{
    AREAS, FIRST_BAKED_LINK, MAX_TRIANGLES, NavLink, NavMesh, NavMeshOptions, NavMeshSource, NextIds, Origin,
    checked_area,
};
use crate::batch::memory::{TryVec, copied, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::{Aabb, GridPlane, MAGNITUDES, MAX_COORDINATE, is_within};
use crate::path::WalkOptions;
use crate::save::{Body, Format, List, Stored, saved_as};
use crate::state::{digest, mix};
use crate::{Error, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) const FORMAT: Format = Format { tag: *b"NAVM", name: "navigation mesh" };
const TILE_FORMAT: Format = Format { tag: *b"NAVT", name: "tile of a navigation mesh" };

saved_as! { enum PlaneV1 for GridPlane { Xz, Xy } }
saved_as! { enum BeyondV1 for Beyond { Wall, Polygon, Border } }
saved_as! { struct LinkV1 for NavLink { from: Vec3, to: Vec3, area: u32, two_way: u32 } }
saved_as! { struct BakedLinkV1 for BakedLink { link: LinkV1, clearance: f32 } }
saved_as! {
    struct OptionsV2 for NavMeshOptions {
        plane: PlaneV1, weld_distance: f32, step_height: f32, link_reach: f32, radius: f32, height: f32,
    }
}
saved_as! {
    struct WalkV1 for WalkOptions {
        radius: f32, height: f32, max_slope: f32, step_height: f32, layers: u32, on_ground: bool,
    }
}
saved_as! {
    struct BakeV1 for BakeOptions {
        plane: PlaneV1, cell_size: f32, tile_cells: u32, height_error: f32, island_size: f32, max_drop: f32,
        max_jump: f32, link_area: u32, layer_areas: [u32; 32],
    }
}

/// Corners and an area. Skipped triangles are kept as zeros, so that the others keep their ids.
type TrianglesV1 = List<([Vec3; 3], u32)>;
/// The bounds, the agent and the options.
pub(super) type RecipeV1 = ([Vec3; 2], WalkV1, BakeV1);

#[derive(Serialize, Deserialize)]
struct NavMeshV1 {
    /// The plane, the weld distance, the step height and the reach of links.
    options: (PlaneV1, f32, f32, f32),
    triangles: TrianglesV1,
    links: List<LinkV1>,
}

/// All but the triangles are with y up.
#[derive(Serialize, Deserialize)]
struct NavMeshV2 {
    floors: FloorsV2,
    shapes: List<ShapeV1>,
    /// Each with its id, and whether it is switched on.
    links: List<(u32, LinkV1, bool)>,
    next_shape: u32,
    next_link: u32,
}

#[derive(Serialize, Deserialize)]
enum FloorsV2 {
    Triangles(OptionsV2, TrianglesV1),
    Baked(RecipeV1, List<FloorV1>),
}

#[derive(Serialize, Deserialize)]
struct ShapeV1 {
    id: u32,
    area: Option<u8>,
    parts: List<(List<[Vec3; 2]>, f32)>,
}

#[derive(Serialize, Deserialize)]
struct FloorV1 {
    tile: u32,
    vertices: List<Vec3>,
    /// How many corners and triangles each has, and its area.
    polygons: List<(u16, u16, u8)>,
    corners: List<(u16, BeyondV1)>,
    triangles: List<[u16; 3]>,
    links: List<BakedLinkV1>,
}

#[derive(Serialize, Deserialize)]
struct TileV1(RecipeV1, FloorV1);

impl Body<'_> for NavMeshV1 {}
impl Body<'_> for TileV1 {}

impl Body<'_> for NavMeshV2 {
    const VERSION: u32 = 2;

    fn migrate(old: Stored) -> Result<Self> {
        let NavMeshV1 { options: (plane, weld_distance, step_height, link_reach), triangles, links: List(links) } =
            old.decode()?;
        let options = OptionsV2 { plane, weld_distance, step_height, link_reach, radius: 0.0, height: 2.0 };
        let upright = |point| GridPlane::from(plane).swap_up(point);
        let upright =
            |(id, link): (u32, &LinkV1)| (id, LinkV1 { from: upright(link.from), to: upright(link.to), ..*link }, true);
        let (next_link, links) = (links.len() as u32, List::of((0..).zip(&links).map(upright))?);
        Ok(Self {
            floors: FloorsV2::Triangles(options, triangles),
            shapes: List(Vec::new()),
            links,
            next_shape: 0,
            next_link,
        })
    }
}

/// A digest of what a save holds of a mesh's options, and of the ids that its triangles were given.
pub(super) fn setting_digest(origin: &Origin, level: &Level) -> Result<u64> {
    Ok(match *origin {
        Origin::Baked(ref recipe) => recipe_digest(recipe)?,
        Origin::Triangles { options, given, .. } => {
            let options = digest_saved(&(OptionsV2::from(options), given as u32))?;
            level.tiles.iter().map(|tile| digest(&tile.floor.ids)).fold(options, mix)
        }
    })
}

pub(super) fn recipe_digest(recipe: &Recipe) -> Result<u64> {
    digest_saved(&saved_recipe(recipe))
}

fn digest_saved(options: &impl Serialize) -> Result<u64> {
    postcard::to_slice(options, &mut [0; 512])
        .map(|bytes| digest(bytes))
        .map_err(|error| Error::Internal(error.to_string()))
}

pub(super) fn saved_recipe(recipe: &Recipe) -> RecipeV1 {
    let Aabb { min, max } = recipe.grid.bounds;
    ([min, max].map(|corner| recipe.options.plane.swap_up(corner)), recipe.walk.into(), recipe.options.into())
}

impl FloorV1 {
    fn new(tile: usize, floor: &Floor) -> Result<Self> {
        Ok(Self {
            tile: tile as u32,
            vertices: List(copied(&floor.vertices)?),
            polygons: List::of(
                floor
                    .polygons
                    .iter()
                    .map(|polygon| (polygon.corners.len() as u16, polygon.triangles.len() as u16, polygon.area)),
            )?,
            corners: List::of(
                floor.corners.iter().zip(&floor.beyond).map(|(corner, beyond)| (*corner, (*beyond).into())),
            )?,
            triangles: List(copied(&floor.triangles)?),
            links: List::of(floor.links.iter().copied())?,
        })
    }

    fn load(self, mesh: &NavMesh) -> Result<(usize, Arc<Floor>)> {
        let tile = mesh.checked_tile(self.tile).map_err(|reason| Error::invalid("its tile", reason))?;
        let (corners, beyond) = (
            List::of(self.corners.0.iter().map(|corner| corner.0))?.0,
            List::of(self.corners.0.iter().map(|corner| corner.1))?.0,
        );
        let mut floor = Floor {
            vertices: self.vertices.0,
            corners,
            beyond,
            triangles: self.triangles.0,
            links: self.links.convert()?,
            ..Floor::default()
        };
        let (mut ends, mut is_sound) =
            ((0, 0), self.polygons.0.len() <= MAX_CELLS && floor.links.len() <= MAX_BAKED_LINKS);
        for (corners, triangles, area) in self.polygons.0.into_iter().take(MAX_CELLS) {
            let next = (corners.saturating_add(ends.0), triangles.saturating_add(ends.1));
            floor.polygons.try_push(Polygon { corners: ends.0..next.0, triangles: ends.1..next.1, area })?;
            (ends, is_sound) = (next, is_sound && next.0 - ends.0 >= 3 && next.1 > ends.1 && usize::from(area) < AREAS);
        }
        let recipe = mesh.recipe()?;
        let room = recipe.grid.bounds_of(tile).grown(recipe.cell + recipe.agent.high);
        is_sound &= (ends.0 as usize, ends.1 as usize) == (floor.corners.len(), floor.triangles.len())
            && floor
                .corners
                .iter()
                .chain(floor.triangles.as_flattened())
                .all(|&vertex| (vertex as usize) < floor.vertices.len())
            && floor.vertices.iter().all(|&vertex| room.touches(&Aabb::new(vertex, vertex)));
        is_sound &= floor.links.iter().all(|baked| MAGNITUDES.contains(&baked.clearance));
        floor.links.iter().enumerate().try_for_each(|(index, baked)| check_link(index, &baked.link))?;
        if is_sound { Ok((tile, Arc::new(floor))) } else { Err(Error::invalid("a floor", "does not hang together")) }
    }
}

impl ShapeV1 {
    fn load(self) -> Result<(u32, Arc<Shape>)> {
        self.area.map_or(Ok(0), |area| checked_area("shapes", 0, area.into()))?;
        let is_sound = |(edges, radius): &(List<[Vec3; 2]>, f32)| {
            MAGNITUDES.contains(radius)
                && !edges.0.is_empty()
                && edges.0.as_flattened().iter().all(|end| is_within(*end, 8.0 * MAX_COORDINATE))
        };
        if self.parts.0.is_empty() || !self.parts.0.iter().all(is_sound) {
            return Err(Error::invalid("an obstacle", "is empty, or not finite"));
        }
        Ok((
            self.id,
            Arc::new(Shape::new(self.parts.0.into_iter().map(|(edges, radius)| (edges.0, radius)), self.area)?),
        ))
    }
}

impl NavMesh {
    /// The mesh as bytes that load on any machine, with the same ids and paths.
    pub fn save(&self) -> Result<Vec<u8>> {
        let floors = self
            .level
            .tiles
            .iter()
            .map(|tile| &*tile.floor)
            .enumerate()
            .filter(|(_, floor)| !floor.polygons.is_empty());
        let floors = match &self.origin {
            Origin::Baked(recipe) => FloorsV2::Baked(
                saved_recipe(recipe),
                List::try_of(floors.map(|(tile, floor)| FloorV1::new(tile, floor)))?,
            ),
            Origin::Triangles { options, given, .. } => {
                let mut triangles = filled(([Vec3::ZERO; 3], 0), *given)?;
                for (floor, polygon) in
                    floors.flat_map(|(_, floor)| (0..floor.polygons.len()).map(move |polygon| (floor, polygon)))
                {
                    for (index, corners) in floor.detail(polygon) {
                        let corners = self.level.undivided(floor.ids[index]).unwrap_or(corners);
                        triangles[floor.ids[index] as usize] =
                            (corners.map(|corner| self.swap_up(corner)), floor.polygons[polygon].area.into());
                    }
                }
                FloorsV2::Triangles((*options).into(), List(triangles))
            }
        };
        let mut shapes = List::try_of(self.shapes.iter().map(|(&id, shape)| {
            let parts = List::try_of(shape.parts.iter().map(|part| Ok((List(copied(&part.edges)?), part.radius))))?;
            Ok(ShapeV1 { id, area: shape.area, parts })
        }))?;
        let mut links: List<(u32, LinkV1, bool)> =
            List::of(self.links.iter().map(|(&id, &(link, is_on))| (id, link.into(), is_on)))?;
        shapes.0.sort_compact_by_key(|shape| shape.id);
        links.0.sort_compact_by_key(|link| link.0);
        FORMAT.write(&NavMeshV2 {
            floors,
            shapes,
            links,
            next_shape: self.next_ids.shape,
            next_link: self.next_ids.link,
        })
    }

    /// The mesh that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::of_save(FORMAT.read(bytes)?).map_err(|error| FORMAT.blame(error))
    }

    /// One tile of a baked mesh as it was baked, without obstacles or added links.
    pub fn save_tile(&self, id: u32) -> Result<Vec<u8>> {
        let (recipe, tile) = (self.recipe()?, self.checked_tile(id).map_err(|reason| Error::invalid("id", reason))?);
        TILE_FORMAT.write(&TileV1(saved_recipe(recipe), FloorV1::new(tile, &self.level.tiles[tile].floor)?))
    }

    /// Puts a saved tile in its place, and returns its id. This mesh must have the bounds and options of the tile's own.
    pub fn load_tile(&mut self, bytes: &[u8]) -> Result<u32> {
        let (own, TileV1(([min, max], walk, options), floor)) = (*self.recipe()?, TILE_FORMAT.read(bytes)?);
        if Recipe::new(&Aabb::new(min, max), &walk.into(), &options.into()) != Ok(own) {
            return Err(Error::invalid("bytes", "is a tile of a mesh with other bounds or options"));
        }
        let (tile, floor) = floor.load(self).map_err(|error| TILE_FORMAT.blame(error))?;
        self.set_floors(&[(tile, floor)]).map(|()| tile as u32)
    }

    fn of_save(
        NavMeshV2 { floors, shapes: List(shapes), links: List(links), next_shape, next_link }: NavMeshV2,
    ) -> Result<Self> {
        let mut mesh = match floors {
            FloorsV2::Baked(([min, max], walk, options), List(floors)) => {
                let mut mesh = Self::empty(&Aabb::new(min, max), &walk.into(), &options.into())?;
                let floors = List::try_of(floors.into_iter().map(|floor| floor.load(&mesh)))?;
                mesh.set_floors(&floors.0).map(|()| mesh)?
            }
            FloorsV2::Triangles(options, List(triangles)) => {
                let (mut corners, mut indices, mut areas) = (Vec::new(), Vec::new(), Vec::new());
                for (first, (own, area)) in (0..).step_by(3).zip(triangles).take(MAX_TRIANGLES + 1) {
                    corners.try_push(own)?;
                    indices.try_push([first, first + 1, first + 2])?;
                    areas.try_push(area)?;
                }
                Self::new(
                    &NavMeshSource { areas: Some(&areas), ..NavMeshSource::new(corners.as_flattened(), &indices) },
                    &options.into(),
                )?
            }
        };
        let shapes = List::try_of(shapes.into_iter().map(ShapeV1::load))?.0;
        let rise_to = |ids: &mut dyn Iterator<Item = u32>, next: u32| {
            next <= FIRST_BAKED_LINK && ids.chain([next]).is_sorted_by(|a, b| a < b)
        };
        if !rise_to(&mut shapes.iter().map(|shape| shape.0), next_shape)
            || !rise_to(&mut links.iter().map(|link| link.0), next_link)
        {
            return Err(Error::invalid("its ids", "are out of order"));
        }
        links.iter().enumerate().try_for_each(|(index, link)| check_link(index, &link.1.into()))?;
        mesh.insert_shapes(shapes.iter().map(|(id, shape)| (*id, shape)))?;
        mesh.insert_links(links.iter().map(|&(id, link, is_on)| (id, (link.into(), is_on))))?;
        mesh.next_ids = NextIds { shape: next_shape, link: next_link };
        Ok(mesh)
    }
}
