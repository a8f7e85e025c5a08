//! Editing a collider's heightfield.

use super::world::IgraWorld;
use crate::collision::{HeightfieldEdit, Samples};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::Handle;
use crate::ffi::types::*;

/// Changes `columns` by `rows` samples of a collider's heightfield, from sample (x, z) on, at a cost that follows their
/// number. `heights` has one for each, row by row, or is NULL to keep them. `solid` has a byte for each cell between
/// them, with 0 for a hole, or is NULL to keep the holes. The mesh's handle, snapshots and other colliders keep the
/// heightfield as it was. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_edit_heightfield(
    world: IgraWorld,
    id: u32,
    x: u32,
    z: u32,
    columns: u32,
    rows: u32,
    heights: *const f32,
    solid: *const u8,
) -> IgraStatus {
    // SAFETY: the caller lends `heights` and `solid` to read.
    guard("igra_world_edit_heightfield", move || unsafe {
        let (mut world, samples) = (world.write("world")?, Samples { x, z, columns, rows });
        let (count, cells) = samples.counts()?;
        let (heights, solid) =
            (args::optional_slice("heights", heights, count)?, args::optional_slice("solid", solid, cells)?);
        world.edit_heightfield(id, &HeightfieldEdit { samples, heights, solid })
    })
}

/// Writes `columns` by `rows` samples of a collider's heightfield, from sample (x, z) on, row by row and unscaled. A
/// reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_read_heightfield(
    world: IgraWorld,
    id: u32,
    x: u32,
    z: u32,
    columns: u32,
    rows: u32,
    heights: *mut f32,
) -> IgraStatus {
    // SAFETY: the caller lends `heights` to write.
    guard("igra_world_read_heightfield", move || unsafe {
        let (world, samples) = (world.read("world")?, Samples { x, z, columns, rows });
        world.read_heightfield(id, samples, args::out_slice("heights", heights, samples.counts()?.0)?)
    })
}
