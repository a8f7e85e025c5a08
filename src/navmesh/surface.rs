//! Keeps a level carved for one clearance. An edit carves again only the polygons that it touches, and joins again only
//! their tiles and the tiles that border on carved polygons.

use super::carve::{self, Carving};
use super::exits::StaleLinks;
use super::level::{Change, Level, Link};
use super::regions::{Regions, joins};
use super::view::{CarvedTile, View};
use crate::Result;
use crate::batch::memory::{TryVec, collected, copied, filled};
use crate::batch::sort::CompactSort;
use crate::geometry::Aabb;
use glam::Vec3;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many sets of closed areas keep their regions.
const KEPT_REGIONS: usize = 8;
pub const EVERYWHERE: Aabb = Aabb::new(Vec3::splat(-1e15), Vec3::splat(1e15));

#[derive(Debug, Default)]
pub struct Surface {
    pub clearance: f32,
    /// A bit for each area that the clearance is not kept from.
    pub open: u32,
    pub tiles: Vec<CarvedTile>,
    regions: Mutex<Vec<Arc<Regions>>>,
    /// The surface up to and including each tile.
    sums: OnceLock<Vec<f64>>,
}

impl Surface {
    pub fn new(level: &Level) -> Result<Self> {
        Self::carved(Carving { level, clearance: 0.0, open: u32::MAX, plain: None })
    }

    pub fn wider(plain: View, clearance: f32, open: u32) -> Result<Self> {
        Self::carved(Carving { level: plain.level, clearance, open, plain: Some(plain) })
    }

    fn carved(carving @ Carving { level, clearance, open, .. }: Carving) -> Result<Self> {
        let tiles = filled(CarvedTile::default(), level.tiles.len())?;
        let mut surface = Self { clearance, open, tiles, ..Self::default() };
        let used = (0..level.tiles.len()).filter(|&tile| !level.tiles[tile].joined.cells.is_empty());
        let changes = collected(used.map(|tile| (tile, EVERYWHERE)))?;
        surface.carve(carving, &changes, &[], &mut Vec::new()).map(|()| surface)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let regions = Mutex::new(self.regions.lock().unwrap_or_else(PoisonError::into_inner).clone());
        Ok(Self { tiles: copied(&self.tiles)?, regions, sums: OnceLock::new(), ..*self })
    }

    /// Takes another's tiles, of which it has as many, and says which were different.
    pub fn share(&mut self, source: &Self, mut changed: impl FnMut(usize)) {
        for (index, (own, tile)) in self.tiles.iter_mut().zip(&source.tiles).enumerate() {
            let is_same = Arc::ptr_eq(&own.cells, &tile.cells)
                && Arc::ptr_eq(&own.pieces, &tile.pieces)
                && std::ptr::eq(own.exits(), tile.exits());
            if !is_same {
                if own.differs_from(tile) {
                    changed(index);
                }
                own.clone_from(tile);
            }
        }
        let regions = source.regions.lock().unwrap_or_else(PoisonError::into_inner);
        self.regions.get_mut().unwrap_or_else(PoisonError::into_inner).clone_from(&regions);
        self.sums = OnceLock::new();
    }

    pub fn view<'a>(&'a self, level: &'a Level) -> View<'a> {
        View { level, tiles: &self.tiles }
    }

    pub fn regions(&self, level: &Level, open: u32) -> Result<Arc<Regions>> {
        let mut kept = self.regions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(regions) = kept.iter().find(|regions| regions.open == open) {
            return Ok(regions.clone());
        }
        let regions = Arc::new(Regions::new(self.view(level), open)?);
        kept.truncate(KEPT_REGIONS - 1);
        kept.insert(0, regions.clone());
        Ok(regions)
    }

    pub fn sums(&self) -> Result<&[f64]> {
        if let Some(sums) = self.sums.get() {
            return Ok(sums);
        }
        let (mut sums, mut total) = (filled(0.0, self.tiles.len())?, 0.0);
        for (sum, tile) in sums.iter_mut().zip(&self.tiles) {
            total += tile.cells.cells.iter().map(|cell| f64::from(cell.surface)).sum::<f64>();
            *sum = total;
        }
        Ok(self.sums.get_or_init(|| sums))
    }

    /// Follows changes to the level, or fails and stays as it was. Returns the tiles that are now different.
    pub fn update(
        &mut self,
        level: &Level,
        plain: Option<View>,
        changes: &[Change],
        links: &[Link],
    ) -> Result<Vec<usize>> {
        let (carving, mut spread) = (Carving { level, clearance: self.clearance, open: self.open, plain }, Vec::new());
        for &(tile, mut bounds) in changes.iter().filter(|change| change.1.is_valid()) {
            let own = level.tiling.bounds_of(tile);
            if self.open != u32::MAX {
                // Carving splits the edges of closed areas anew all over a tile.
                bounds = bounds.merge(&own.grown(level.weld_distance));
            }
            spread.try_push((tile, bounds))?;
            if self.clearance > 0.0 {
                let margin = 1.1 * self.clearance;
                level.tiling.under(&own.grown(margin), &mut |near| spread.try_push((near, bounds.grown(margin))))?;
            }
        }
        spread.sort_compact_by_key(|change| change.0);
        spread.dedup_by(|later, first| {
            let is_same = later.0 == first.0;
            first.1 = if is_same { first.1.merge(&later.1) } else { first.1 };
            is_same
        });

        let has_regions = !self.regions.get_mut().unwrap_or_else(PoisonError::into_inner).is_empty();
        let (mut old, mut different) = (Vec::new(), Vec::new());
        let result = self.carve(carving, &spread, links, &mut old).and_then(|()| {
            for (tile, before) in &old {
                if before.differs_from(&self.tiles[*tile]) {
                    different.try_push(*tile)?;
                }
            }
            Ok(has_regions && !self.joins_as_before(level, &mut old)?)
        });
        match result {
            Ok(true) => self.regions = Mutex::default(),
            Ok(false) => {}
            Err(_) => old.into_iter().for_each(|(tile, before)| self.tiles[tile] = before),
        }
        self.sums = OnceLock::new();
        result.map(|_| different)
    }

    /// Most edits cut nothing off and join nothing up, and so leave the regions as they are.
    fn joins_as_before(&mut self, level: &Level, old: &mut [(usize, CarvedTile)]) -> Result<bool> {
        let list = |tiles: &[CarvedTile], old: &[(usize, CarvedTile)]| {
            let (mut all, mut found) = (Vec::new(), Vec::new());
            for &(tile, _) in old {
                joins(View { level, tiles }, tile, &mut found)?;
                found.iter().try_for_each(|join| all.try_push((tile, *join)))?;
            }
            Result::Ok(all)
        };
        let now = list(&self.tiles, old)?;
        old.iter_mut().for_each(|(tile, other)| std::mem::swap(&mut self.tiles[*tile], other));
        let before = list(&self.tiles, old);
        old.iter_mut().for_each(|(tile, other)| std::mem::swap(&mut self.tiles[*tile], other));
        Ok(before? == now)
    }

    /// `changes` is sorted. `old` gets each tile as it was before any is changed.
    fn carve(
        &mut self,
        carving: Carving,
        changes: &[Change],
        links: &[Link],
        old: &mut Vec<(usize, CarvedTile)>,
    ) -> Result {
        let (level, mut cut, mut to_join) = (carving.level, Vec::new(), Vec::new());
        for &(tile, bounds) in changes {
            let (own, before) = (&level.tiles[tile], &self.tiles[tile].pieces);
            let pieces = carve::cut(carving, tile, before, &bounds)?;
            if pieces == **before && bounds.min.x > EVERYWHERE.min.x {
                continue;
            }
            to_join.try_push(tile)?;
            for (polygon, cell) in own.joined.cells.iter().enumerate() {
                if pieces.is_carved(polygon) || before.is_carved(polygon) {
                    let beyond =
                        own.joined.sides_of(cell).iter().filter(|side| !side.is_wall() && side.across.tile() != tile);
                    beyond.into_iter().try_for_each(|side| to_join.try_push(side.across.tile()))?;
                }
            }
            cut.try_push((tile, pieces))?;
        }
        to_join.sort_compact();
        to_join.dedup();
        let stale = StaleLinks::new(carving, changes, links)?;
        let only_linked = stale.tiles.iter().filter(|tile| to_join.binary_search(tile).is_err());
        *old = collected(to_join.iter().chain(only_linked).map(|&tile| (tile, self.tiles[tile].clone())))?;

        for (tile, pieces) in cut {
            if !(pieces.is_empty() && self.tiles[tile].pieces.is_empty()) {
                self.tiles[tile].pieces = Arc::new(pieces);
            }
        }
        for tile in to_join {
            let cells = carve::join(level, tile, &|other| &*self.tiles[other].pieces)?;
            self.tiles[tile].cells = cells.map_or_else(|| level.tiles[tile].joined.clone(), Arc::new);
        }
        for (&tile, exits) in stale.tiles.iter().zip(stale.exits(carving, self.view(level))?) {
            self.tiles[tile].exits = (!exits.is_empty()).then(|| Arc::new(exits));
        }
        Ok(())
    }
}
