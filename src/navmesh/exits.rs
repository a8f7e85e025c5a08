//! Puts links on a surface. A link is in use while both of its ends find a place there and, if it is a drop or a jump,
//! nothing is in the way of its flight.

use super::carve::{self, Carving};
use super::flood::Flood;
use super::level::{Change, Link};
use super::plan::{column, flat, lift};
use super::view::{Exit, MeshPosition, View};
use crate::Result;
use crate::batch::memory::{TryVec, collected};
use crate::batch::sort::CompactSort;

/// The links that an edit can have changed. All three lists are sorted.
#[derive(Default)]
pub struct StaleLinks {
    /// With those that are gone.
    ids: Vec<u32>,
    present: Vec<Link>,
    /// Where their exits can be.
    pub tiles: Vec<usize>,
}

impl StaleLinks {
    pub fn new(Carving { level, clearance, .. }: Carving, changes: &[Change], edited: &[Link]) -> Result<Self> {
        let mut stale = Self::default();
        for &(tile, _) in changes {
            let own = column(&level.tiling.bounds_of(tile));
            let mut take = |near: usize| {
                let mut links = level.tiles[near].links.iter();
                links.try_for_each(|link| match link.boxes(clearance).any(|bounds| bounds.touches(&own)) {
                    true => stale.present.try_push(*link),
                    false => Ok(()),
                })
            };
            if clearance == 0.0 {
                take(tile)
            } else {
                level.tiling.under(&own.grown(Link::SPREAD * clearance), &mut take)
            }?;
        }
        for (id, bounds) in edited.iter().flat_map(|link| link.boxes(0.0).map(|bounds| (link.id, bounds))) {
            level.tiling.under(&bounds, &mut |tile| {
                let links = &level.tiles[tile].links;
                links.binary_search_by_key(&id, |link| link.id).map_or(Ok(()), |at| stale.present.try_push(links[at]))
            })?;
        }
        stale.present.sort_compact_by_key(|link| link.id);
        stale.present.dedup_by_key(|link| link.id);
        for link in stale.present.iter().chain(edited) {
            stale.ids.try_push(link.id)?;
            for bounds in link.boxes(clearance) {
                level.tiling.under(&bounds, &mut |tile| stale.tiles.try_push(tile))?;
            }
        }
        stale.ids.sort_unstable();
        stale.tiles.sort_unstable();
        stale.tiles.dedup();
        Ok(stale)
    }

    /// The exits that each of its tiles has now. Each link is placed once.
    pub fn exits(&self, carving: Carving, view: View) -> Result<Vec<Vec<Exit>>> {
        let (mut all, flood) = (Vec::new(), &mut Flood::default());
        for &tile in &self.tiles {
            let kept = view.tiles[tile].exits().iter().filter(|exit| self.ids.binary_search(&exit.link).is_err());
            all.try_push(collected(kept.copied())?)?;
        }
        for link in &self.present {
            let Some([from, to]) = place(carving, view, link, flood)? else { continue };
            let ways = [(from, to, false), (to, from, true)].into_iter().take(1 + link.link.two_way as usize);
            for (from, to, is_backwards) in ways {
                if let Ok(tile) = self.tiles.binary_search(&from.cell.tile()) {
                    all[tile].try_push(Exit { from, to, link: link.id, area: link.link.area as u8, is_backwards })?;
                }
            }
        }
        all.iter_mut()
            .for_each(|exits| exits.sort_compact_by_key(|exit| (exit.from.cell, exit.link, exit.is_backwards)));
        Ok(all)
    }
}

fn place(carving: Carving, view: View, link: &Link, flood: &mut Flood) -> Result<Option<[MeshPosition; 2]>> {
    let (Carving { level, clearance, open, plain }, [from, to]) = (carving, [link.link.from, link.link.to]);
    // A wide agent takes off that much farther from the ledge, and lands that much farther out.
    let outward = flat(to - from).normalize_or_zero() * f64::from(clearance);
    if let Some(room) = link.flight
        && (clearance > room
            || carve::blocks_flight(level, [from - lift(outward, 0.0), to + lift(outward, 0.0)], clearance)?)
    {
        return Ok(None);
    }
    let mut place = |end, shift| {
        let found = plain.unwrap_or(view).nearest_on_own_floor(end, link.reach, flood)?;
        let Some((plain, found)) = plain.zip(found) else { return Result::Ok(found) };
        match link.flight {
            Some(_) => {
                let (moved, _) = plain.raycast(found, shift, open, flood)?;
                view.make_room(plain, moved, 0.5 * clearance, open, flood)
            }
            None => view.make_room(plain, found, 1.5 * clearance, open, flood),
        }
    };
    Ok(place(from, -outward)?.zip(place(to, outward)?).map(Into::into))
}
