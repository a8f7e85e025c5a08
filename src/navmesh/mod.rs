//! Navigation meshes (navmeshes): baked from a collision world or made from triangles, and carved during play.
//!
//! A *level* holds tiles of floor, obstacles, volumes and links. A *surface* is that level carved for one clearance,
//! and its convex *cells* are what queries cross. A surface depends on the level alone, never on the order of edits.
//!
//! Inside, y is always up; a mesh on the XY plane has its y and z swapped on the way in and out. Left, right and most
//! lengths are as seen from above.

mod bake;
mod baker;
mod baker_state;
mod carve;
mod cells;
mod edit;
mod exits;
mod flood;
mod floor;
mod hash;
mod import;
mod level;
mod links;
mod locate;
mod obstacles;
mod pieces;
mod plan;
mod query;
mod raycast;
mod regions;
mod save;
mod shape;
mod state;
mod steering;
mod stitch;
mod surface;
mod tiles;
mod tiling;
mod view;

pub use bake::BakeOptions;
pub use baker::{BakeProgress, NavBaker};
pub use cells::MAX_TILES;
pub(crate) use cells::Side;
pub use import::{NavMeshOptions, NavMeshSource};
pub use query::*;
pub use tiles::NavTile;
pub(crate) use {cells::CellId, flood::Flood, surface::Surface, view::MeshPosition, view::View};

use crate::state::Memo;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use level::Level;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Areas are numbered below this, as Unity's are.
pub const AREAS: usize = 32;
/// The most triangles that a mesh is made from, and the most links, obstacles or volumes in one call.
pub const MAX_TRIANGLES: usize = 1 << 22;
/// The drops and jumps that a bake finds have ids from here on.
pub const FIRST_BAKED_LINK: u32 = 1 << 30;

/// A jump, a ladder or a door between two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct NavLink {
    /// Where it starts.
    pub from: Vec3,
    /// Where it lands.
    pub to: Vec3,
    /// Crossing it costs its length times this area's cost.
    pub area: u32,
    /// 1 if it can also be crossed backwards.
    pub two_way: u32,
}

/// Where the floors came from.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a mesh has only one")]
enum Origin {
    /// With how many were given, and how many of those have an area.
    Triangles {
        options: NavMeshOptions,
        given: usize,
        kept: usize,
    },
    Baked(bake::Recipe),
}

/// Where agents can walk. A change is all or nothing, and the next query sees it.
#[derive(Debug)]
pub struct NavMesh {
    origin: Origin,
    level: Level,
    plain: Surface,
    /// For the clearances that queries have asked for, the latest first.
    wider: Mutex<Vec<Arc<Surface>>>,
    shapes: FxHashMap<u32, Arc<shape::Shape>>,
    /// With y up, and whether each is switched on.
    links: FxHashMap<u32, (NavLink, bool)>,
    /// Ids are never used twice.
    next_ids: NextIds,
    /// Rises with each change.
    revision: u64,
    /// The revision at which each tile last changed.
    changed_at: Vec<u64>,
    /// A sum over all that the level holds, so that the order of edits does not count.
    content: u64,
    /// Of all that the mesh was made with and that no edit changes.
    setting: u64,
    /// Of its obstacles, volumes and links, with their ids.
    listed: Memo,
}

#[derive(Clone, Copy, Debug, Default)]
struct NextIds {
    shape: u32,
    link: u32,
}

impl NavMesh {
    /// Joins triangles into a mesh. Those with no area seen from above are skipped and counted.
    pub fn new(source: &NavMeshSource, options: &NavMeshOptions) -> Result<Self> {
        let (level, kept) = import::level(source, options)?;
        let mut mesh =
            Self::of_level(Origin::Triangles { options: *options, given: source.triangles.len(), kept }, level)?;
        mesh.add_links(source.links, &mut crate::batch::memory::filled(0, source.links.len())?)?;
        Ok(mesh)
    }

    fn of_level(origin: Origin, level: Level) -> Result<Self> {
        let (plain, mut changed_at) = (Surface::new(&level)?, crate::batch::memory::filled(0, level.tiles.len())?);
        let mut content = u64::from(level.agent.radius.to_bits());
        for (index, tile) in level.tiles.iter().enumerate().filter(|(_, tile)| !tile.floor.polygons.is_empty()) {
            (content, changed_at[index]) = (content.wrapping_add(tile.floor.hash(index as u64)), 1);
        }
        let ((shapes, links, next_ids, wider, listed), setting) =
            (Default::default(), save::setting_digest(&origin, &level)?);
        Ok(Self {
            origin,
            level,
            plain,
            wider,
            shapes,
            links,
            next_ids,
            revision: 1,
            changed_at,
            content,
            setting,
            listed,
        })
    }

    /// A copy that shares every tile until one of the two changes it.
    pub fn try_clone(&self) -> Result<Self> {
        let (mut shapes, mut links) = (FxHashMap::default(), FxHashMap::default());
        shapes.try_reserve(self.shapes.len())?;
        links.try_reserve(self.links.len())?;
        shapes.extend(self.shapes.iter().map(|(id, shape)| (*id, shape.clone())));
        links.extend(&self.links);
        let (level, plain) = (self.level.try_clone()?, self.plain.try_clone()?);
        let (origin, changed_at) = (self.origin.clone(), crate::batch::memory::copied(&self.changed_at)?);
        let (wider, listed) = (Mutex::new(crate::batch::memory::copied(&self.wider_surfaces())?), self.listed.clone());
        Ok(Self { origin, level, plain, wider, shapes, links, changed_at, listed, ..*self })
    }

    fn wider_surfaces(&self) -> MutexGuard<'_, Vec<Arc<Surface>>> {
        self.wider.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The number of given triangles in use, or of a baked mesh's detail triangles before carving.
    pub fn triangle_count(&self) -> usize {
        match self.origin {
            Origin::Triangles { kept, .. } => kept,
            Origin::Baked(_) => self.level.tiles.iter().map(|tile| tile.floor.triangles.len()).sum(),
        }
    }

    /// How many of the given triangles were left out for having no area seen from above.
    pub fn skipped_triangles(&self) -> usize {
        match self.origin {
            Origin::Triangles { given, kept, .. } => given - kept,
            Origin::Baked(_) => 0,
        }
    }

    /// Equal for meshes with the same floors, obstacles, volumes and links, however they came by them.
    pub(crate) fn content_hash(&self) -> u64 {
        self.content
    }

    /// Between the caller's axes and those with y up, either way.
    #[inline]
    pub(crate) fn swap_up(&self, point: Vec3) -> Vec3 {
        self.level.plane.swap_up(point)
    }

    /// The surface for agents of the size that the mesh was made for.
    #[inline]
    pub(crate) fn view(&self) -> view::View<'_> {
        self.plain.view(&self.level)
    }
}

fn checked_area(argument: &'static str, index: usize, area: u32) -> Result<u8> {
    let too_high =
        || Error::invalid_item(argument, index, format_args!("has area {area}, but areas go up to {}", AREAS - 1));
    u8::try_from(area).ok().filter(|&area| usize::from(area) < AREAS).ok_or_else(too_high)
}
