//! Bakes one tile from a world's static colliders. A tile depends on no other, so any can be baked again alone.
//!
//! | Step | File |
//! |---|---|
//! | Rasterize triangles into columns, keeping where in its column each fragment lies | `raster.rs` |
//! | Find the floors in each column, and link neighbours that an agent can step between | `heightfield.rs` |
//! | Mark the steps that are too high, where columns alone cannot tell | `risers.rs` |
//! | Measure the distance from each floor sample to the nearest wall or ledge | `erosion.rs` |
//! | Trace where that equals the radius, by marching squares | `contours.rs` |
//! | Simplify the contours, only ever away from walls | `simplify.rs` |
//! | Cut them into convex polygons | `partition.rs` |
//! | Fit triangles to the heights | `detail.rs` |
//! | Find drops and jumps | `jumps.rs` |
//!
//! Columns forgive dirty geometry, as Recast's voxels do. Unlike voxels, they keep exact heights and the extent of what
//! they hold, so outlines need not be rounded to cells, and never come closer to a wall than the radius.

mod contours;
mod detail;
mod erosion;
mod heightfield;
mod jumps;
mod partition;
mod raster;
mod recipe;
mod risers;
mod simplify;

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
    contours: contours::Contours,
    simplifier: simplify::Simplifier,
    partition: partition::Partition,
    detail: detail::Detail,
    floor: Floor,
}

impl Recipe {
    pub fn bake(&self, world: &World, tile: usize) -> Result<Floor> {
        static BENCHES: Scratch<Bench> = Scratch::new();
        BENCHES.with(|Bench { raster, field, contours, simplifier, partition, detail, floor }| {
            let window = self.window(tile);
            raster.fill(self, &window, world)?;
            field.fill(self, &window, raster)?;
            risers::mark(self, &window, raster, field);
            erosion::erode(self, &window, raster, field);
            contours.trace(&window, field, 0.75 * self.agent.high)?;
            simplifier.simplify(contours, field.samples.len())?;
            floor.vertices.clear();
            floor.polygons.clear();
            floor.corners.clear();
            floor.beyond.clear();
            floor.triangles.clear();
            detail.start(&window, field)?;
            for region in &contours.regions {
                detail.start_region(&window, field, &contours.quads[region.quads.clone()]);
                partition.cut(&contours.points, &contours.rings[region.rings.clone()], &mut |ring| {
                    detail.add_polygon(self, &window, field, ring, region.area, floor)
                })?;
            }
            let (vertices, polygons, corners) =
                (copied(&floor.vertices)?, copied(&floor.polygons)?, copied(&floor.corners)?);
            let (beyond, triangles, links) =
                (copied(&floor.beyond)?, copied(&floor.triangles)?, jumps::find(self, world, floor)?);
            Ok(Floor { vertices, polygons, corners, beyond, triangles, ids: Vec::new(), links })
        })
    }
}
