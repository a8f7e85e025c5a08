//! Godot's numbers and packed arrays as Igra's, and back.

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use godot::prelude::*;
use igra::glam::IVec2;

/// A mask of every layer, as GDScript writes it.
pub const ALL_LAYERS: i64 = 0xFFFF_FFFF;

pub fn unsigned(argument: &str, value: i64) -> Result<u32> {
    u32::try_from(value).ok().with_context(|| format!("`{argument}` is {value}, which is negative or too large"))
}

/// -1 is [`igra::NO_ID`].
pub fn ids(ids: &PackedInt32Array) -> &[u32] {
    bytemuck::cast_slice(ids.as_slice())
}

pub fn packed_ids(ids: &[u32]) -> PackedInt32Array {
    bytemuck::cast_slice::<u32, i32>(ids).into()
}

pub fn cell(cell: Vector2i) -> IVec2 {
    IVec2::new(cell.x, cell.y)
}

pub fn godot_cell(cell: IVec2) -> Vector2i {
    Vector2i::new(cell.x, cell.y)
}

pub fn same_size([first, second]: [&str; 2], [ours, theirs]: [usize; 2]) -> Result<()> {
    ensure!(ours == theirs, "`{first}` has {ours} elements, but `{second}` has {theirs}");
    Ok(())
}

/// An array for results. Its size may come from a script, so a refusal is an error.
pub fn zeroed<T: Zeroable + Clone>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(igra::Error::from)?;
    items.resize(count, T::zeroed());
    Ok(items)
}

/// Runs a query that returns how many results it has, and runs it again if they did not fit.
pub fn listed<T: Zeroable + Clone>(
    guess: usize,
    mut query: impl FnMut(&mut Vec<T>) -> igra::Result<usize>,
) -> Result<Vec<T>> {
    let mut items = zeroed(guess)?;
    let needed = query(&mut items)?;
    if needed > guess {
        items = zeroed(needed)?;
        query(&mut items)?;
    }
    items.truncate(needed);
    Ok(items)
}

/// The defaults of an options struct, with some changes.
pub fn options<T: Default>(change: impl FnOnce(&mut T)) -> T {
    let mut options = T::default();
    change(&mut options);
    options
}
