//! Fog of war. Each viewer keeps the cells that it sees, and each team counts its viewers on each cell, so a viewer
//! that moves takes back its old view and adds its new one, and no other does any work.

use super::BEAMS;
use super::counters::Counters;
use super::shadowcast::{View, reserve};
use super::viewer::{SightOptions, Viewer};
use crate::batch::Output;
use crate::batch::memory::{filled, with_capacity};
use crate::error::{check_count, check_items};
use crate::path::changes::Version;
use crate::path::grid::Grid;
use crate::path::grid::lattice::Lattice;
use crate::path::grid::rect::CellRect;
use crate::{Error, Result};
use glam::IVec2;

/// What a team knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    /// It has never seen it.
    Hidden = 0,
    /// It has seen it, but does not now.
    Explored = 1,
    /// It sees it now.
    Visible = 2,
}

/// Bits are by cell, at `y * width + x`.
pub(super) struct Team {
    pub explored: Vec<u64>,
    pub counters: Counters,
    /// Working memory: how many viewers it is about to have.
    pub viewers: u32,
}

pub(super) struct Watcher {
    pub viewer: Viewer,
    /// A bit for each cell of the viewer's window, row by row.
    pub seen: Vec<u64>,
    /// Working memory: whether this update makes it look again.
    pub is_stale: bool,
}

pub(super) fn words_for(cells: CellRect) -> usize {
    cells.area().div_ceil(64) as usize
}

/// What each team sees of a grid now, and what it has explored. A team takes 1 bit a cell, and another for each
/// doubling of its viewers. A viewer takes 64 bytes, and a bit for each cell of the square round its radius.
pub struct Fog {
    pub(super) lattice: Lattice,
    pub(super) options: SightOptions,
    pub(super) teams: Vec<Team>,
    pub(super) watchers: Vec<Watcher>,
    /// Kept for their memory.
    pub(super) spare_views: Vec<Vec<u64>>,
    pub(super) seen: Version,
}

impl Fog {
    /// The most teams.
    pub const MAX_TEAMS: u32 = 256;

    /// Fog over all of a grid, for teams that are numbered from 0.
    pub fn new(grid: &Grid, teams: u32, options: &SightOptions) -> Result<Self> {
        Self::over(grid.lattice, teams, options)
    }

    pub(super) fn over(lattice: Lattice, team_count: u32, options: &SightOptions) -> Result<Self> {
        check_count("teams", team_count, 1, Self::MAX_TEAMS)?;
        options.check()?;
        let (words, mut teams) = (words_for(lattice.bounds()), with_capacity(team_count as usize)?);
        for _ in 0..team_count {
            teams.push(Team { explored: filled(0, words)?, counters: Counters::new(words), viewers: 0 });
        }
        Ok(Self {
            lattice,
            options: options.clone(),
            teams,
            watchers: Vec::new(),
            spare_views: Vec::new(),
            seen: Version::default(),
        })
    }

    /// Cells in a row.
    pub fn width(&self) -> u32 {
        self.lattice.width as u32
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.lattice.height as u32
    }

    /// The number of teams.
    pub fn team_count(&self) -> u32 {
        self.teams.len() as u32
    }

    /// Takes all the viewers that there are now, and returns how many had to look again: those that differ from the
    /// one at their place in the last update, and those near an edit of the grid.
    pub fn update(&mut self, grid: &Grid, viewers: &[Viewer]) -> Result<usize> {
        let shape = |lattice: &Lattice| (lattice.width, lattice.height, lattice.is_hex());
        if shape(&grid.lattice) != shape(&self.lattice) {
            return Err(Error::invalid(
                "grid",
                "has another size or shape of cell than the one that the fog was made for",
            ));
        }
        self.make_room(viewers.iter().copied())?;
        let edits = grid.changes_since(self.seen);
        let is_near_edit =
            |window: CellRect| edits.clone().is_none_or(|mut edits| edits.any(|edit| !edit.within(window).is_empty()));
        for (watcher, viewer) in self.watchers.iter_mut().zip(viewers) {
            let window = viewer.window(&self.lattice);
            watcher.is_stale = watcher.viewer != *viewer || is_near_edit(window);
            watcher.seen.try_reserve_exact(words_for(window).saturating_sub(watcher.seen.len()))?;
        }
        let newcomers = viewers.get(self.watchers.len()..).unwrap_or_default();
        let mut added = with_capacity(newcomers.len())?;
        for &viewer in newcomers {
            added.push(Watcher {
                viewer,
                seen: with_capacity(words_for(viewer.window(&self.lattice)))?,
                is_stale: true,
            });
        }
        self.watchers.try_reserve_exact(added.len())?;
        BEAMS.with(|beams| {
            reserve(beams, viewers.iter().map(|viewer| viewer.radius).max().unwrap_or(0))?;
            // Nothing fails from here on.
            let Self { lattice, options, teams, watchers, seen, .. } = self;
            for (_, watcher) in
                watchers.iter().enumerate().filter(|(place, watcher)| *place >= viewers.len() || watcher.is_stale)
            {
                watcher.count(lattice, teams, false);
            }
            watchers.truncate(viewers.len());
            watchers.append(&mut added);
            *seen = grid.version();
            let stale = watchers.iter_mut().zip(viewers).filter(|(watcher, _)| watcher.is_stale);
            Ok(stale.fold(0, |count, (watcher, viewer)| {
                let window = viewer.window(lattice);
                let bits = &mut watcher.seen;
                bits.clear();
                bits.resize(words_for(window), 0);
                if let Some(view) = View::new(&grid.terrain, options, viewer) {
                    view.mark(beams, window, bits);
                }
                watcher.viewer = *viewer;
                watcher.count(lattice, teams, true);
                count + 1
            }))
        })
    }

    /// Checks some viewers, and lets each team count its own.
    pub(super) fn make_room(&mut self, viewers: impl Iterator<Item = Viewer> + Clone) -> Result {
        let has_no_team = |viewer: &Viewer| viewer.team >= self.team_count();
        check_items("viewers", viewers.clone(), |viewer| {
            viewer.fault().or(has_no_team(&viewer).then_some("is of a team that the fog does not have"))
        })?;
        self.teams.iter_mut().for_each(|team| team.viewers = 0);
        viewers.for_each(|viewer| self.teams[viewer.team as usize].viewers += 1);
        self.teams.iter_mut().try_for_each(|team| team.counters.reserve(team.viewers))
    }

    fn team(&self, team: u32) -> Result<&Team> {
        let unknown = || Error::invalid("team", format_args!("is {team}, but the fog has {} teams", self.teams.len()));
        self.teams.get(team as usize).ok_or_else(unknown)
    }

    /// Makes a team forget all but what it sees now.
    pub fn forget(&mut self, team: u32) -> Result {
        self.team(team)?;
        let Team { explored, counters, .. } = &mut self.teams[team as usize];
        explored.iter_mut().enumerate().for_each(|(word, explored)| *explored = counters.any(word));
        Ok(())
    }

    /// What a team knows of a cell. One off the grid is hidden.
    pub fn visibility(&self, team: u32, cell: IVec2) -> Result<Visibility> {
        let team = self.team(team)?;
        let bit = self.lattice.contains(cell).then(|| (cell.y * self.lattice.width + cell.x) as usize);
        Ok(match bit {
            Some(bit) if team.explored[bit / 64] >> (bit % 64) & 1 == 0 => Visibility::Hidden,
            Some(bit) if team.counters.any(bit / 64) >> (bit % 64) & 1 == 0 => Visibility::Explored,
            Some(_) => Visibility::Visible,
            None => Visibility::Hidden,
        })
    }

    /// [`Fog::visibility`] of each cell, as a number.
    pub fn visibilities(&self, team: u32, cells: &[IVec2], visibilities: &mut (impl Output<u8> + ?Sized)) -> Result {
        self.team(team)?;
        let outputs = visibilities.room_for("visibilities", cells.len())?;
        outputs
            .iter_mut()
            .zip(cells)
            .try_for_each(|(out, &cell)| self.visibility(team, cell).map(|known| out.set(known as u8)))
    }

    /// Sets a bit for each cell that a team knows at least so well, and returns how many bytes that takes; `bytes` gets
    /// those that fit. Cell `i = y * width + x` is bit `i % 8` of byte `i / 8`.
    pub fn write_bits(&self, team: u32, least: Visibility, bytes: &mut (impl Output<u8> + ?Sized)) -> Result<usize> {
        let (team, cells) = (self.team(team)?, self.lattice.bounds().area() as usize);
        let (bytes, needed) = (bytes.room(), cells.div_ceil(8));
        let length = needed.min(bytes.len());
        for (word, out) in bytes[..length].chunks_mut(8).enumerate() {
            let bits = match least {
                Visibility::Hidden => u64::MAX >> (64 * (word + 1)).saturating_sub(cells),
                Visibility::Explored => team.explored[word],
                Visibility::Visible => team.counters.any(word),
            };
            out.copy_from(&bits.to_le_bytes());
        }
        Ok(needed)
    }

    /// Writes a byte for each cell, at `y * width + x`, and returns how many there are; `bytes` gets those that fit.
    /// `shades` are the bytes for hidden, explored and visible cells.
    pub fn write_texture(&self, team: u32, shades: [u8; 3], bytes: &mut (impl Output<u8> + ?Sized)) -> Result<usize> {
        const ONES: u64 = 0x0101_0101_0101_0101;
        let (team, needed, bytes) = (self.team(team)?, self.lattice.bounds().area() as usize, bytes.room());
        let length = needed.min(bytes.len());
        // A byte of 1 for each of eight bits.
        let spread = |bits: u8| (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7F * ONES) >> 7 & ONES;
        let [hidden, explored, visible] = shades.map(u64::from);
        for (word, out) in bytes[..length].chunks_mut(64).enumerate() {
            let (known, seen) = (team.explored[word].to_le_bytes(), team.counters.any(word).to_le_bytes());
            let eights: [[u8; 8]; 8] = std::array::from_fn(|at| {
                let shade = (ONES * hidden)
                    ^ (spread(known[at]) * (hidden ^ explored))
                    ^ (spread(seen[at]) * (explored ^ visible));
                shade.to_le_bytes()
            });
            out.copy_from(eights.as_flattened());
        }
        Ok(needed)
    }
}

impl Watcher {
    /// Adds its view to its team's, or takes it back, a word of the team's at a time.
    pub(super) fn count(&self, lattice: &Lattice, teams: &mut [Team], adds: bool) {
        let (window, team, mut read) = (self.viewer.window(lattice), &mut teams[self.viewer.team as usize], 0);
        let word = |number: usize| u128::from(self.seen.get(number).copied().unwrap_or(0));
        for y in window.rows() {
            let mut bit = (y * lattice.width + window.low.x) as usize;
            let end = bit + window.size().x as usize;
            while bit < end {
                let length = (end - bit).min(64 - bit % 64);
                let ahead = ((word(read / 64 + 1) << 64 | word(read / 64)) >> (read % 64)) as u64;
                let cells = (ahead & u64::MAX >> (64 - length)) << (bit % 64);
                team.counters.change(bit / 64, cells, adds);
                team.explored[bit / 64] |= cells;
                (bit, read) = (bit + length, read + length);
            }
        }
    }
}

impl std::fmt::Debug for Fog {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Fog").field("lattice", &self.lattice).finish_non_exhaustive()
    }
}
