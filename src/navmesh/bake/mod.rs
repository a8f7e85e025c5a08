//! Bakes one tile from a world's static colliders. A tile depends on no other, so any can be baked again alone.
//!
//! | Step | File |
//! |---|---|
//! | Gather the triangles near the tile | `triangles.rs` |
//! | Rasterize them into columns, keeping where in its column each fragment lies | `raster.rs`, `strips.rs` |
//! | Find the floors in each column | `floors.rs`, `patch.rs` |
//! | Link neighbours that an agent can step between | `heightfield.rs` |
//! | Mark the steps that are too high, where columns alone cannot tell | `risers.rs`, `probes.rs` |
//! | Find the walls and ledges | `rims.rs` |
//! | Measure the distance from each floor sample to the nearest | `erosion.rs` |
//! | Trace where that equals the radius, by marching squares | `contours.rs` |
//! | Simplify the contours, only ever away from walls | `simplify.rs` |
//! | Cut them into convex polygons | `partition.rs` |
//! | Fit triangles to the heights | `detail.rs`, `delaunay.rs` |
//! | Find drops and jumps | `jumps.rs` |
//!
//! Columns forgive dirty geometry, as Recast's voxels do. Unlike voxels, they keep exact heights and the extent of what
//! they hold, so outlines need not be rounded to cells, and never come closer to a wall than the radius.
//!
//! Vectors have eight lanes at every level. Their `min` and `max` never meet a NaN, and no result shows which zero
//! they pick.

mod buffers;
mod contours;
mod delaunay;
mod detail;
mod erosion;
mod extent;
mod floors;
mod heightfield;
mod jumps;
mod partition;
mod patch;
mod probes;
mod raster;
mod recipe;
mod rims;
mod risers;
mod simplify;
mod strips;
#[cfg(test)]
mod tests;
mod triangles;

pub use jumps::MAX_BAKED_LINKS;
pub use recipe::{BakeOptions, Recipe};

use super::floor::Floor;
use crate::Result;
use crate::batch::memory::copied;
use crate::batch::scratch::Scratch;
use crate::collision::World;

#[derive(Default)]
struct Bench {
    raster: raster::Raster,
    field: heightfield::Heightfield,
    risers: risers::Risers,
    rims: rims::Rims,
    erosion: erosion::Erosion,
    contours: contours::Contours,
    simplifier: simplify::Simplifier,
    partition: partition::Partition,
    detail: detail::Detail,
    floor: Floor,
}

impl Recipe {
    pub fn bake(&self, world: &World, tile: usize) -> Result<Floor> {
        static BENCHES: Scratch<Bench> = Scratch::new();
        BENCHES.with(|bench| bench.bake(self, world, tile))
    }
}

impl Bench {
    fn bake(&mut self, recipe: &Recipe, world: &World, tile: usize) -> Result<Floor> {
        let Self { raster, field, risers, rims, erosion, contours, simplifier, partition, detail, floor } = self;
        let (window, limits) = (recipe.window(tile), recipe.limits());
        let Some(bottom) = triangles::gather(recipe, &window, world, &mut raster.triangles)? else {
            return Ok(Floor::default());
        };
        raster.fill(window.size, bottom)?;
        field.fill(&limits, raster)?;
        risers.mark(&limits, raster, field)?;
        rims.find(recipe.agent, raster, field)?;
        erosion.erode(recipe, &window, &rims.found, field)?;
        contours.trace(&window, field, 0.75 * recipe.agent.high)?;
        simplifier.simplify(contours, field.len())?;
        floor.vertices.clear();
        floor.polygons.clear();
        floor.corners.clear();
        floor.beyond.clear();
        floor.triangles.clear();
        detail.start(&window, field, &contours.points)?;
        for region in &contours.regions {
            detail.start_region(&window, field, &contours.quads[region.quads.clone()]);
            partition.cut(&contours.points, &contours.rings[region.rings.clone()], &mut |ring| {
                detail.add_polygon(recipe, &window, field, ring, region.area, floor)
            })?;
        }
        let (vertices, polygons, corners) =
            (copied(&floor.vertices)?, copied(&floor.polygons)?, copied(&floor.corners)?);
        let (beyond, triangles, links) =
            (copied(&floor.beyond)?, copied(&floor.triangles)?, jumps::find(recipe, world, floor)?);
        Ok(Floor { vertices, polygons, corners, beyond, triangles, ids: Vec::new(), links })
    }
}
