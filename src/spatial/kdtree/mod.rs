//! A KD-tree (k-d tree; Bentley, 1975) of points that is cheap enough to rebuild every frame.

mod build;
mod choose;
mod collect;
mod edit;
mod group;
mod layout;
mod nearest;
mod range;
mod search;
mod seeker;
mod split;
mod state;

pub use choose::{Sight, Target};

pub use seeker::Seeker;

use super::ids::Places;
use super::{MAX_ITEMS, Point};
use crate::Result;
use crate::batch::Strided;
use crate::error::{check_length, check_limit};
use crate::state::Memo;
use build::{Labels, build};
use layout::Tier;
use std::marker::PhantomData;

const MAIN: usize = 0;
const RECENT: usize = 1;
const LOOSE: usize = 2;

/// Points in 2D or 3D, each with an id and a layer mask.
#[derive(Clone, Debug)]
pub struct KdTree<P> {
    tiers: [Tier; 3],
    len: usize,
    /// Lanes used in the loose tier, holes included.
    loose: usize,
    places: Places,
    places_are_known: bool,
    digest: Memo,
    point: PhantomData<P>,
}

impl<P: Point> Default for KdTree<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Point> KdTree<P> {
    /// An empty tree.
    pub fn new() -> Self {
        let (tiers, places, digest) = Default::default();
        Self { tiers, len: 0, loose: 0, places, digest, places_are_known: false, point: PhantomData }
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Replaces the contents. A point's id is its index. Without `layers`, points are on all layers.
    pub fn rebuild<'a>(&mut self, points: impl Into<Strided<'a, P>>, layers: Option<&[u32]>) -> Result {
        self.replace(points.into(), Labels { ids: None, layers })
    }

    /// Like [`Self::rebuild`], under the caller's own ids, which stay the same as other points come and go.
    pub fn rebuild_with_ids<'a>(
        &mut self,
        ids: &[u32],
        points: impl Into<Strided<'a, P>>,
        layers: Option<&[u32]>,
    ) -> Result {
        let points = points.into();
        check_length("points", points.len(), ids.len())?;
        self.places_are_known = false;
        self.places.clear();
        self.places.claim(ids)?;
        self.replace(points, Labels { ids: Some(ids), layers })
    }

    fn replace(&mut self, points: Strided<P>, labels: Labels) -> Result {
        check_limit("points", points.len(), MAX_ITEMS)?;
        check_length("layers", labels.layers.map_or(points.len(), <[u32]>::len), points.len())?;
        self.digest.forget();
        build(&mut self.tiers[MAIN], points, labels)?;
        self.tiers[RECENT..].iter_mut().for_each(Tier::clear);
        (self.len, self.loose, self.places_are_known) = (points.len(), 0, false);
        Ok(())
    }

    #[inline(always)]
    fn tiers_in_use(&self) -> &[Tier] {
        if self.loose == 0 && self.tiers[RECENT].levels == 0 { &self.tiers[..=MAIN] } else { &self.tiers }
    }
}
