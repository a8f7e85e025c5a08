//! Keeps a level carved for one clearance. An edit carves again only the polygons that it touches, and joins again only
//! their tiles and the tiles that border on carved polygons.

use super::carve;
use super::cells::CellId;
use super::flood::Flood;
use super::level::Level;
use super::regions::{Regions, joins};
use super::view::{CarvedTile, Exit, View};
use crate::Result;
use crate::batch::memory::{TryVec, copied, filled};
use crate::geometry::Aabb;
use glam::Vec3;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many sets of closed areas keep their regions.
const KEPT_REGIONS: usize = 8;
pub const EVERYWHERE: Aabb = Aabb::new(Vec3::splat(-1e15), Vec3::splat(1e15));

/// A tile, and the part of it that changed. That is empty where only its links did.
pub type Change = (usize, Aabb);

#[derive(Debug, Default)]
pub struct Surface {
    pub clearance: f32,
    pub tiles: Vec<CarvedTile>,
    regions: Mutex<Vec<Arc<Regions>>>,
    /// The surface up to and including each tile.
    sums: OnceLock<Vec<f64>>,
}

impl Surface {
    pub fn new(level: &Level, clearance: f32) -> Result<Self> {
        let mut surface =
            Self { clearance, tiles: filled(CarvedTile::default(), level.tiles.len())?, ..Self::default() };
        let mut changes = Vec::new();
        let used = (0..level.tiles.len()).filter(|&tile| !level.tiles[tile].joined.cells.is_empty());
        used.into_iter().try_for_each(|tile| changes.try_push((tile, EVERYWHERE)))?;
        surface.carve(level, &changes, &mut Vec::new()).map(|()| surface)
    }

    pub fn try_clone(&self) -> Result<Self> {
        let regions = Mutex::new(self.regions.lock().unwrap_or_else(PoisonError::into_inner).clone());
        Ok(Self { clearance: self.clearance, tiles: copied(&self.tiles)?, regions, sums: OnceLock::new() })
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
    pub fn update(&mut self, level: &Level, changes: &[Change]) -> Result<Vec<usize>> {
        let mut spread = Vec::new();
        for &(tile, bounds) in changes {
            spread.try_push((tile, bounds))?;
            if self.clearance > 0.0 {
                // Links reach farther too, so even a change of links alone spreads.
                let own = level.tiling.bounds_of(tile).grown(1.1 * self.clearance);
                level.tiling.under(&own, &mut |near| spread.try_push((near, bounds.grown(1.1 * self.clearance))))?;
            }
        }
        spread.sort_unstable_by_key(|change| change.0);
        spread.dedup_by(|later, first| {
            let is_same = later.0 == first.0;
            first.1 = if is_same { first.1.merge(&later.1) } else { first.1 };
            is_same
        });

        let has_regions = !self.regions.get_mut().unwrap_or_else(PoisonError::into_inner).is_empty();
        let (mut old, mut different) = (Vec::new(), Vec::new());
        let result = self.carve(level, &spread, &mut old).and_then(|()| {
            for (tile, before) in &old {
                let now = &self.tiles[*tile];
                if before.cells.generation != now.cells.generation || before.exits() != now.exits() {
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
    fn carve(&mut self, level: &Level, changes: &[Change], old: &mut Vec<(usize, CarvedTile)>) -> Result {
        let (mut cut, mut to_join, mut to_link) = (Vec::new(), Vec::new(), Vec::new());
        for &(tile, bounds) in changes {
            let (own, before) = (&level.tiles[tile], &self.tiles[tile].pieces);
            to_link.try_push(tile)?;
            for link in &own.links {
                link.end_boxes(self.clearance)
                    .iter()
                    .try_for_each(|end| level.tiling.under(end, &mut |near| to_link.try_push(near)))?;
            }
            if !bounds.is_valid() {
                continue;
            }
            let pieces = carve::cut(level, tile, self.clearance, before, &bounds)?;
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
        to_join.iter().try_for_each(|tile| to_link.try_push(*tile))?;
        for tiles in [&mut to_join, &mut to_link] {
            tiles.sort_unstable();
            tiles.dedup();
        }
        old.try_reserve_exact(to_link.len())?;
        old.extend(to_link.iter().map(|&tile| (tile, self.tiles[tile].clone())));

        for (tile, pieces) in cut {
            if !(pieces.is_empty() && self.tiles[tile].pieces.is_empty()) {
                self.tiles[tile].pieces = Arc::new(pieces);
            }
        }
        for tile in to_join {
            let cells = carve::join(level, tile, &|other| &*self.tiles[other].pieces)?;
            self.tiles[tile].cells = cells.map_or_else(|| level.tiles[tile].joined.clone(), Arc::new);
        }
        let flood = &mut Flood::default();
        for tile in to_link {
            let exits = self.find_exits(level, tile, flood)?;
            self.tiles[tile].exits = (!exits.is_empty()).then(|| Arc::new(exits));
        }
        Ok(())
    }

    fn find_exits(&self, level: &Level, tile: usize, flood: &mut Flood) -> Result<Vec<Exit>> {
        let (mut links, mut exits) = (Vec::new(), Vec::new());
        if self.clearance == 0.0 {
            links = copied(&level.tiles[tile].links)?;
        } else {
            let own = level.tiling.bounds_of(tile).grown(self.clearance);
            level
                .tiling
                .under(&own, &mut |near| level.tiles[near].links.iter().try_for_each(|link| links.try_push(*link)))?;
            links.sort_unstable_by_key(|link| link.id);
            links.dedup_by_key(|link| link.id);
        }
        let view = self.view(level);
        for link in links {
            let mut place = |end| {
                let reach = link.reach + self.clearance;
                let polygons = level.polygons_round(end, reach)?;
                let is_wanted =
                    |id: CellId| polygons.binary_search(&CellId::new(id.tile(), view.cell(id).polygon.into())).is_ok();
                Result::Ok(view.nearest(end, reach, &is_wanted, flood))
            };
            let (Some(from), Some(to)) = (place(link.link.from)?, place(link.link.to)?) else { continue };
            let ways = [(from, to, false), (to, from, true)].into_iter().take(1 + link.link.two_way as usize);
            for (from, to, is_backwards) in ways.filter(|way| way.0.cell.tile() == tile) {
                exits.try_push(Exit { from, to, link: link.id, area: link.link.area as u8, is_backwards })?;
            }
        }
        exits.sort_unstable_by_key(|exit| (exit.from.cell, exit.link, exit.is_backwards));
        Ok(exits)
    }
}
