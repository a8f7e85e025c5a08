//! A baker's state: its recipe, the colliders that it bakes, its tiles, and how many of those are done.

use super::bake::Recipe;
use super::save::{RecipeV1, recipe_digest, saved_recipe};
use super::{NavBaker, NavMesh};
use crate::Result;
use crate::batch::memory::{collected, reserve_for};
use crate::collision::World;
use crate::geometry::Aabb;
use crate::save::{Body, Format, List};
use crate::state::{State, Writer, contract, kept_by_cloning, kind, require};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"NAVB", name: "navigation baker" };

/// The recipe, a save of the colliders, the tiles, and how many are done.
#[derive(Serialize, Deserialize)]
struct BakerV1<'a>(RecipeV1, &'a [u8], List<u32>, u32);

impl<'a> Body<'a> for BakerV1<'a> {}

kind!(NavBaker, FORMAT => unpack NavBaker::load);
contract!(NavBaker: hash);

impl NavBaker {
    /// Becomes the same as another, sharing its colliders and baked tiles.
    pub fn copy_from(&mut self, source: &Self) -> Result {
        reserve_for(&mut self.tiles, &source.tiles)?;
        self.world.copy_from(&source.world)?;
        self.tiles.clone_from(&source.tiles);
        (self.recipe, self.done, self.world_digest) = (source.recipe, source.done, source.world_digest.clone());
        Ok(())
    }

    /// The bake as bytes that load on any machine. They hold the colliders, and not the tiles that are done.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (mut world, colliders) =
            (World::new(), collected(self.world.iter().map(|(_, collider)| collider.clone()))?);
        world.add(&colliders, &mut crate::batch::memory::filled(0, colliders.len())?)?;
        let tiles = List::of(self.tiles.iter().map(|tile| tile.0 as u32))?;
        FORMAT.write(&BakerV1(saved_recipe(&self.recipe), &world.save()?, tiles, self.done as u32))
    }

    /// One that is as far as the saved one was, which it gets to by baking those tiles again.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let BakerV1(([min, max], walk, options), world, List(tiles), done) = FORMAT.read(bytes)?;
        let rebuild = || {
            let mesh = crate::batch::memory::boxed_with(|| {
                NavMesh::empty(&Aabb::new(min, max), &walk.into(), &options.into())
            })?;
            let mut baker = Self::new(&mesh, &World::load(world)?, &[])?;
            require(
                done as usize <= tiles.len() && tiles.iter().all(|&tile| mesh.checked_tile(tile).is_ok()),
                "a tile",
            )?;
            baker.tiles = collected(tiles.iter().map(|&tile| (tile as usize, None)))?;
            (done > 0).then(|| baker.advance(done)).transpose().map(|_| baker)
        };
        rebuild().map_err(|error| FORMAT.blame(error))
    }

    fn idle(recipe: Recipe) -> Self {
        Self { recipe, world: World::new(), world_digest: Default::default(), tiles: Vec::new(), done: 0 }
    }
}

impl State for NavBaker {
    kept_by_cloning!(|own| Ok(Self::idle(own.recipe)));

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { recipe, world, world_digest, tiles, done } = self;
        out.one("options", recipe_digest(recipe)?)?;
        out.one("colliders", world_digest.get_or(|| world.statics_digest()))?;
        out.rows("tile", tiles.iter().map(|tile| tile.0 as u32))?;
        out.one("tiles done", *done as u32)
    }

    fn pack(&self) -> Result<Vec<u8>> {
        self.save()
    }
}
