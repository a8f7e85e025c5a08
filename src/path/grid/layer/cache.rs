//! The layers of the kinds of unit in use. Readers build them on first use, and edits keep them up to date.

use super::Layer;
use super::kind::{Kind, by_cost, limits};
use crate::Result;
use crate::batch::memory::{boxed_with, with_capacity};
use crate::path::grid::options::PathOptions;
use crate::path::grid::rect::CellRect;
use crate::path::grid::terrain::Terrain;
use std::ops::Deref;
use std::sync::{Arc, Mutex, PoisonError};

/// Past this many other kinds, the one that was used longest ago is dropped.
const MOST_KINDS: usize = 32;

pub struct Layers {
    /// For the default options, which need no lock.
    pub plain: Box<Layer>,
    /// The latest used is first.
    others: Mutex<Vec<Arc<Layer>>>,
}

pub enum LayerRef<'a> {
    Plain(&'a Layer),
    Other(Arc<Layer>),
}

impl Deref for LayerRef<'_> {
    type Target = Layer;

    #[inline]
    fn deref(&self) -> &Layer {
        match self {
            Self::Plain(layer) => layer,
            Self::Other(layer) => layer,
        }
    }
}

impl Layers {
    pub fn new(terrain: &Terrain) -> Result<Self> {
        let plain = boxed_with(|| Layer::new(terrain, Kind::new(terrain, &PathOptions::default())))?;
        Ok(Self { plain, others: Mutex::new(with_capacity(MOST_KINDS)?) })
    }

    #[inline]
    pub fn get(&self, terrain: &Terrain, options: &PathOptions) -> Result<LayerRef<'_>> {
        let is_plain =
            options.costs.is_shared_default() && options.unit_size == 1 && limits(terrain, options).is_none();
        if is_plain { Ok(LayerRef::Plain(&self.plain)) } else { self.find(terrain, options) }
    }

    #[inline(never)]
    fn find(&self, terrain: &Terrain, options: &PathOptions) -> Result<LayerRef<'_>> {
        let mut room = [0; _];
        let grounds = by_cost(options.costs, terrain.grounds(), &mut room);
        if self.plain.kind.serves(terrain, options, grounds) {
            return Ok(LayerRef::Plain(&self.plain));
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        match others.iter().position(|layer| layer.kind.serves(terrain, options, grounds)) {
            Some(found) => others[..=found].rotate_right(1),
            None => {
                others.truncate(MOST_KINDS - 1);
                others.insert(0, Arc::new(Layer::new(terrain, Kind::new(terrain, options))?));
            }
        }
        Ok(LayerRef::Other(others[0].clone()))
    }

    /// Follows an edit of some rectangles.
    pub fn repair(&mut self, terrain: &Terrain, edited: &[CellRect], only_heights: bool) {
        let others = self.others.get_mut().unwrap_or_else(PoisonError::into_inner);
        others.retain(|layer| layer.kind.limits.is_none() || !terrain.heights.is_empty());
        let others = others.iter_mut().map(|layer| Arc::get_mut(layer).expect("a layer is lent for one call only"));
        for layer in others.chain([&mut *self.plain]).filter(|layer| !only_heights || layer.kind.limits.is_some()) {
            layer.repair(terrain, edited);
        }
    }
}
