//! Baking a mesh's tiles, all at once or a few at a time.

use super::bake::{BakeOptions, Recipe};
use super::floor::Floor;
use super::level::Level;
use super::tiling::Tiling;
use super::{NavMesh, Origin};
use crate::batch::memory::TryVec;
use crate::batch::pool;
use crate::collision::World;
use crate::geometry::Aabb;
use crate::path::WalkOptions;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable};
use std::sync::Arc;

const NANOS_PER_TILE: usize = 300_000;

/// How far a bake has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BakeProgress {
    /// The tiles that are baked.
    pub done: u32,
    /// The tiles that there are to bake.
    pub total: u32,
}

/// A bake that runs across frames, or on another thread, while the mesh and the world stay in use. The mesh changes
/// only in [`NavMesh::apply`], so dropping a baker cancels it.
pub struct NavBaker {
    pub(super) recipe: Recipe,
    /// The static colliders as they were at the start.
    pub(super) world: World,
    pub(super) world_digest: crate::state::Memo,
    /// Each tile, and its floor once that is baked.
    pub(super) tiles: Vec<(usize, Option<Arc<Floor>>)>,
    pub(super) done: usize,
}

impl NavBaker {
    /// Prepares to bake the tiles that a change within the boxes can affect.
    pub fn new(mesh: &NavMesh, world: &World, changed: &[Aabb]) -> Result<Self> {
        let (recipe, mut tiles) = (*mesh.recipe()?, Vec::new());
        let mut is_listed = <super::hash::Visited>::default();
        for (index, bounds) in changed.iter().enumerate() {
            if !bounds.is_valid() {
                return Err(Error::invalid_item("changed", index, "has a NaN, or is inside out"));
            }
            let bounds = Aabb::new(mesh.swap_up(bounds.min), mesh.swap_up(bounds.max)).grown(recipe.influence());
            mesh.level.tiling.under(&bounds, &mut |tile| {
                if is_listed.add(tile as u32)? { tiles.try_push((tile, None)) } else { Ok(()) }
            })?;
        }
        Ok(Self { recipe, world: world.statics()?, world_digest: Default::default(), tiles, done: 0 })
    }

    /// Bakes up to `max_tiles` more tiles on the pool, or all that are left if that is 0.
    pub fn advance(&mut self, max_tiles: u32) -> Result<BakeProgress> {
        self.advance_until(max_tiles, &|| false)
    }

    /// Like [`NavBaker::advance`], but starts no tile once `stop` is true.
    pub fn advance_until(&mut self, max_tiles: u32, stop: &(dyn Fn() -> bool + Sync)) -> Result<BakeProgress> {
        let left = &mut self.tiles[self.done..];
        let count = if max_tiles == 0 { left.len() } else { left.len().min(max_tiles as usize) };
        let result =
            pool::try_for_each(count.saturating_mul(NANOS_PER_TILE), left[..count].iter_mut(), |(tile, floor)| {
                if floor.is_none() && !stop() {
                    *floor = Some(Arc::new(self.recipe.bake(&self.world, *tile)?));
                }
                Ok(())
            });
        self.done += left.iter().take_while(|(_, floor)| floor.is_some()).count();
        result.map(|()| BakeProgress { done: self.done as u32, total: self.tiles.len() as u32 })
    }
}

impl NavMesh {
    /// Where an agent can stand on the world's static colliders within the bounds, shrunk by its radius.
    pub fn bake(world: &World, bounds: &Aabb, walk: &WalkOptions, options: &BakeOptions) -> Result<Self> {
        let mut mesh = Self::empty(bounds, walk, options)?;
        mesh.rebake(world, &[*bounds]).map(|()| mesh)
    }

    /// A mesh whose tiles are yet to be baked or loaded.
    pub fn empty(bounds: &Aabb, walk: &WalkOptions, options: &BakeOptions) -> Result<Self> {
        let recipe = Recipe::new(bounds, walk, options)?;
        Self::of_level(Origin::Baked(recipe), Level::new(options.plane, recipe.agent, 0.0, Tiling::Grid(recipe.grid))?)
    }

    /// Bakes again the tiles that a change within the boxes can affect.
    pub fn rebake(&mut self, world: &World, changed: &[Aabb]) -> Result {
        let mut baker = NavBaker::new(self, world, changed)?;
        baker.advance(0)?;
        self.apply(&baker)
    }

    /// Takes all the tiles of a finished bake at once.
    pub fn apply(&mut self, baker: &NavBaker) -> Result {
        if *self.recipe()? != baker.recipe {
            return Err(Error::invalid("baker", "was made for a mesh with other bounds or options"));
        } else if baker.done < baker.tiles.len() {
            return Err(Error::invalid(
                "baker",
                format_args!("has baked only {} of {} tiles", baker.done, baker.tiles.len()),
            ));
        }
        let mut floors = Vec::new();
        floors.try_reserve_exact(baker.done)?;
        floors.extend(baker.tiles.iter().filter_map(|(tile, floor)| Some((*tile, floor.clone()?))));
        self.set_floors(&floors)
    }
}
