//! Several shapes as one.

use super::{Body, Shape};
use crate::collision::bvh::{Bvh, Item, Leaves};
use crate::error::check_limit;
use crate::geometry::Aabb;
use crate::{Error, Result};

/// Bodies that move and report as one shape. It never changes, so colliders can share one.
#[derive(Debug)]
pub struct Compound {
    parts: Vec<Body>,
    pub(in crate::collision) tree: Bvh,
    pub(super) bounds: Aabb,
    pub(in crate::collision) digest: crate::state::Memo,
}

impl Compound {
    /// The most parts in a compound.
    pub const MAX_PARTS: usize = 1 << 20;

    /// Takes at least one part, and no plane or other compound. A hit names a part by its index.
    pub fn new(parts: Vec<Body>) -> Result<Self> {
        check_limit("parts", parts.len(), Self::MAX_PARTS)?;
        if parts.is_empty() {
            return Err(Error::invalid("parts", "is empty"));
        }
        let (mut items, mut bounds, mut tree) = (Vec::new(), Aabb::EMPTY, Bvh::default());
        items.try_reserve_exact(parts.len())?;
        for (index, part) in parts.iter().enumerate() {
            let is_barred = matches!(part.shape, Shape::Plane { .. } | Shape::Compound(_));
            if let Some(fault) =
                part.fault().or(is_barred.then_some("is a plane or a compound, which cannot be a part"))
            {
                return Err(Error::invalid_item("parts", index, fault));
            }
            bounds = bounds.merge(&part.bounds_unchecked());
            items.push(Item::new(part.bounds_unchecked(), index as u32));
        }
        tree.build(&mut items, Leaves::Single)?;
        tree.shrink_to_fit();
        Ok(Self { parts, tree, bounds, digest: Default::default() })
    }

    /// The parts, in the compound's own space.
    pub fn parts(&self) -> &[Body] {
        &self.parts
    }
}
