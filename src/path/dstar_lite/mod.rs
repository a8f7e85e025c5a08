//! D* Lite (Koenig and Likhachev, 2002): an incremental search back from the goal, which is repaired when costs change.
//! The names are the paper's.
//!
//! It stops only when every cheapest path from the start has its true costs, so the path that is read off depends on
//! the map alone, not on the changes and moves that led there.

mod heap;
mod state;

use super::cost::{Cost, UNREACHED};
use crate::batch::memory::TryVec;
use crate::state::PageDigests;
use crate::{Outcome, Result};
use heap::{Entry, Heap};

/// Nodes in a page of the state.
const PAGE: usize = 256;

/// A map to plan on. Every step costs more than 0.
pub trait Network {
    /// One more than the greatest index.
    fn indices(&self) -> usize;
    fn index(&self, node: u32) -> usize;
    fn has(&self, node: u32) -> bool;
    fn for_each_step_from(&self, node: u32, visit: impl FnMut(u32, Cost));
    fn for_each_step_to(&self, node: u32, visit: impl FnMut(u32, Cost));
    /// A lower bound on the cost that never falls by more than a step costs, and breaks the triangle rule by at most 1.
    fn estimate(&self, from: u32, to: u32) -> Cost;
}

#[derive(Clone, Copy)]
struct Costs {
    /// The cost to the goal when the node was last expanded.
    g: Cost,
    /// The one-step lookahead: the least sum of a step's cost and its end's `g`. Where the two differ, the node is
    /// inconsistent, and queued.
    rhs: Cost,
}

#[derive(Default)]
pub struct DStarLite {
    costs: Vec<Costs>,
    heap: Heap,
    start: u32,
    goal: u32,
    /// The paper's k_m: how far the start's moves may have lowered the estimates in queued keys.
    key_modifier: Cost,
    steps: Vec<(u32, Cost)>,
    /// The last path from the goal back, with each node's cost.
    route: Vec<(u32, Cost)>,
    /// The least cost that a change has touched since. The part of the route below it still stands.
    least_changed: Cost,
    pages: PageDigests,
    /// Since its last reset it has been restored, perhaps from a forged save.
    is_restored: bool,
}

impl DStarLite {
    pub fn reset(&mut self, network: &impl Network, start: u32, goal: u32) -> Result {
        // Queued nodes need their costs, so nothing may fail between dropping the two.
        self.costs.try_reserve(network.indices().saturating_sub(self.costs.len()))?;
        self.heap.reset(network.indices())?;
        self.costs.clear();
        self.route.clear();
        self.pages.forget_all(0..usize::MAX);
        self.is_restored = false;
        self.costs.resize(network.indices(), Costs { g: UNREACHED, rhs: UNREACHED });
        (self.start, self.goal, self.key_modifier) = (start, goal, 0);
        self.set_rhs(network, goal, 0)
    }

    /// Whether the search is towards this goal, and has room in its keys to go on.
    pub fn can_continue_to(&self, network: &impl Network, goal: u32) -> bool {
        let is_on_map = |entry: &Entry| network.has(entry.node) && network.index(entry.node) == entry.index as usize;
        let fits = || {
            self.costs.len() == network.indices()
                && network.has(self.start)
                && self.heap.entries().iter().all(is_on_map)
        };
        self.goal == goal && self.key_modifier < UNREACHED / 4 && (!self.is_restored || fits())
    }

    pub fn move_to(&mut self, network: &impl Network, start: u32) {
        if start != self.start {
            self.key_modifier += network.estimate(self.start, start) + 1;
            self.start = start;
        }
    }

    /// Takes note that the steps from a node may have changed.
    pub fn update_vertex(&mut self, network: &impl Network, node: u32) -> Result {
        self.least_changed = self.least_changed.min(self.costs[network.index(node)].g);
        if node == self.goal { Ok(()) } else { self.set_rhs(network, node, self.best_step(network, node).0) }
    }

    /// The least cost to the goal through a neighbour, and the first neighbour that gives it.
    fn best_step(&self, network: &impl Network, node: u32) -> (Cost, u32) {
        let mut best = (UNREACHED, node);
        network.for_each_step_from(node, |next, step| {
            let cost = step + self.costs[network.index(next)].g;
            best = if cost < best.0 { (cost, next) } else { best };
        });
        best
    }

    fn key(&self, network: &impl Network, node: u32) -> (Cost, Cost) {
        let Costs { g, rhs } = self.costs[network.index(node)];
        let cost = g.min(rhs);
        (cost + network.estimate(self.start, node) + self.key_modifier, cost)
    }

    fn set_rhs(&mut self, network: &impl Network, node: u32, rhs: Cost) -> Result {
        let index = network.index(node);
        self.costs[index].rhs = rhs;
        self.pages.forget(index / PAGE);
        if self.costs[index].g == rhs {
            self.heap.remove(index);
            return Ok(());
        }
        self.heap.set(Entry { key: self.key(network, node), node, index: index as u32 })
    }

    /// Expands up to `budget` nodes, and says whether the start has a path.
    pub fn advance(&mut self, network: &impl Network, mut budget: u64) -> Result<Outcome> {
        while let Some(top) = self.heap.least().filter(|top| top.key <= self.key(network, self.start)) {
            if budget == 0 {
                return Ok(Outcome::IN_PROGRESS);
            }
            budget -= 1;
            let key = self.key(network, top.node);
            if top.key < key { self.heap.set(Entry { key, ..top })? } else { self.expand(network, top.node)? }
        }
        if self.cost(network) >= UNREACHED {
            return Ok(Outcome::NONE);
        }
        if !self.trace(network)? {
            assert!(self.is_restored, "a plan leads in a circle");
            self.reset(network, self.start, self.goal)?;
            return self.advance(network, budget);
        }
        Ok(Outcome::FOUND)
    }

    fn expand(&mut self, network: &impl Network, node: u32) -> Result {
        let Costs { g, rhs } = self.costs[network.index(node)];
        let got_cheaper = rhs < g;
        self.least_changed = self.least_changed.min(g.min(rhs));
        self.costs[network.index(node)].g = if got_cheaper { rhs } else { UNREACHED };
        self.set_rhs(network, node, rhs)?;
        let mut listed = Ok(());
        self.steps.clear();
        network.for_each_step_to(node, |before, step| {
            let theirs = self.costs[network.index(before)].rhs;
            let is_affected = if got_cheaper { step + rhs < theirs } else { step + g == theirs };
            if is_affected && listed.is_ok() {
                listed = self.steps.try_push((before, step));
            }
        });
        listed?;
        for at in 0..self.steps.len() {
            let (before, step) = self.steps[at];
            if !got_cheaper {
                self.update_vertex(network, before)?;
            } else if step + rhs < self.costs[network.index(before)].rhs {
                self.set_rhs(network, before, step + rhs)?;
            }
        }
        Ok(())
    }

    /// What the path costs, once it is found.
    pub fn cost(&self, network: &impl Network) -> Cost {
        self.costs[network.index(self.start)].g
    }

    /// After a path was found, its nodes from the start to the goal.
    pub fn path(&self) -> impl ExactSizeIterator<Item = u32> {
        self.route.iter().rev().map(|&(node, _)| node)
    }

    /// Descends from the start until it joins what stands of the route. Returns false if the costs stop falling first.
    fn trace(&mut self, network: &impl Network) -> Result<bool> {
        let least_changed = std::mem::replace(&mut self.least_changed, UNREACHED);
        self.route.truncate(self.route.partition_point(|&(_, cost)| cost < least_changed));
        self.steps.clear();
        let (mut node, mut cost) = (self.start, self.cost(network));
        loop {
            while self.route.pop_if(|&mut (other, theirs)| theirs >= cost && other != node).is_some() {}
            if self.route.last() == Some(&(node, cost)) {
                break;
            }
            self.steps.try_push((node, cost))?;
            if node == self.goal {
                break;
            }
            node = self.best_step(network, node).1;
            if std::mem::replace(&mut cost, self.costs[network.index(node)].g) <= cost {
                return Ok(false);
            }
        }
        self.route.try_reserve(self.steps.len())?;
        self.route.extend(self.steps.iter().rev());
        Ok(true)
    }
}
