//! A tree's save holds its items by rising id. The tree is built again on loading.

use super::Point;
use crate::batch::sort::CompactSort;
use crate::save::{Body, Format, List};
use crate::{Error, Result};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The dimensions, and each item's id, layers and corners. A point's two are the same, and only the first is saved.
#[derive(Serialize, Deserialize)]
struct TreeV1(u32, List<(u32, u32, Vec3, Option<Vec3>)>);

impl Body<'_> for TreeV1 {}

pub struct Items<P> {
    pub ids: Vec<u32>,
    pub layers: Vec<u32>,
    pub boxes: Vec<[P; 2]>,
}

pub fn write(
    format: &Format,
    dimensions: usize,
    items: &mut dyn Iterator<Item = (u32, u32, Vec3, Option<Vec3>)>,
) -> Result<Vec<u8>> {
    let mut items: List<(u32, u32, Vec3, Option<Vec3>)> = List::of(items)?;
    items.0.sort_compact_by_key(|item| item.0);
    format.write(&TreeV1(dimensions as u32, items))
}

/// Whether a save says that it is of a tree in 2D or in 3D. Loading checks the rest.
pub(crate) fn saved_dimensions(bytes: &[u8]) -> Option<u8> {
    Format::unchecked_body(bytes).first().copied()
}

pub fn read<P: Point>(format: &Format, bytes: &[u8]) -> Result<Items<P>> {
    let TreeV1(dimensions, List(items)) = format.read(bytes)?;
    if dimensions as usize != P::DIMENSIONS {
        return Err(Error::invalid(
            "bytes",
            format_args!("is a {} in {dimensions}D, not {}D", format.name, P::DIMENSIONS),
        ));
    }
    Ok(Items {
        ids: List::of(items.iter().map(|item| item.0))?.0,
        layers: List::of(items.iter().map(|item| item.1))?.0,
        boxes: List::of(items.iter().map(|item| [item.2, item.3.unwrap_or(item.2)].map(P::narrow)))?.0,
    })
}
