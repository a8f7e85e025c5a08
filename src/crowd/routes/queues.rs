//! The queues in which requests wait. Each has its own share of the budget, so that no kind can starve another.
//!
//! Every request first gets a quick search. One that needs more joins a slow queue, whose search spans steps. A snapshot
//! holds only what that search was told and how many nodes it has had: slicing never changes a search, so running that
//! many again restores it.

use super::detour::{DetourSearch, Problem};
use super::holders::Holders;
use super::path_search::PathSearch;
use super::request::{DetourTarget, Request};
use super::route::Need;
use super::shaping::Shaper;
use crate::batch::memory::TryVec;
use crate::{Outcome, Result};

pub const NEAR: usize = 0;
pub const FAR: usize = 1;
pub const LONG_PATHS: usize = 2;
pub const LONG_DETOURS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Lane {
    /// Whose turn it is.
    pub turn: u32,
    /// The nodes that it has had beyond its share.
    pub debt: u32,
}

#[derive(Default)]
pub struct Job {
    pub request: Request,
    pub targets: Vec<DetourTarget>,
    /// As they stood when a slow search began.
    pub holders: Holders,
    pub nodes: u32,
    /// The ground has changed since it began.
    pub is_stale: bool,
    /// Whether the searches below are as far as `nodes` says.
    pub is_current: bool,
    pub path: PathSearch,
    pub detour: DetourSearch,
}

impl Job {
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        self.targets.try_reserve(source.targets.len().saturating_sub(self.targets.len()))?;
        Ok(self.holders.items.try_reserve(source.holders.items.len().saturating_sub(self.holders.items.len()))?)
    }

    pub fn copy_from(&mut self, source: &Self) -> Result {
        self.targets.try_resize(source.targets.len(), DetourTarget::default())?;
        self.targets.copy_from_slice(&source.targets);
        self.holders.set(&source.holders.items, source.holders.floor_gap)?;
        (self.request, self.nodes, self.is_stale, self.is_current) =
            (source.request, source.nodes, source.is_stale, false);
        Ok(())
    }

    pub fn start(&mut self, holders: Option<&Holders>, shaper: &mut Shaper) -> Result {
        let problem =
            Problem { request: &self.request, targets: &self.targets, holders: holders.unwrap_or(&self.holders) };
        if self.request.need == Need::Detour {
            self.detour.start(&problem)
        } else {
            self.path.start(&self.request, shaper)
        }
    }

    /// Expands up to a number of nodes, which is not 0, and says how many it did.
    pub fn advance(&mut self, holders: Option<&Holders>, shaper: &mut Shaper, nodes: u64) -> Result<(Outcome, u64)> {
        let problem =
            Problem { request: &self.request, targets: &self.targets, holders: holders.unwrap_or(&self.holders) };
        let mut left = nodes;
        let outcome = match self.request.need {
            Need::Detour => self.detour.advance(&problem, shaper, &mut left)?,
            _ => self.path.advance(shaper.terrain, &self.request, &mut left)?,
        };
        Ok((outcome, nodes - left))
    }
}
