//! Bellman-Ford with a queue of the nodes whose costs have fallen. Any cycle among the edges by which nodes were
//! reached is negative, and looking for one after every n improvements adds only a constant to each.

use super::Graph;
use crate::batch::memory::TryVec;
use crate::{NO_ID, Outcome, Result};
use std::collections::VecDeque;

const UNREACHED: i64 = i64::MAX;

#[derive(Default)]
pub struct BellmanFord {
    costs: Vec<i64>,
    is_queued: Vec<bool>,
    queue: VecDeque<u32>,
    improvements: usize,
    /// In the hunt for a cycle, the node whose walk first came to each one.
    walks: Vec<u32>,
    pub on_cycle: u32,
}

impl BellmanFord {
    pub fn reset(&mut self, nodes: usize) -> Result {
        self.costs.clear();
        self.is_queued.clear();
        self.queue.clear();
        self.improvements = 0;
        self.costs.try_resize(nodes, UNREACHED)?;
        self.is_queued.try_resize(nodes, false)?;
        self.queue.try_reserve(nodes)?;
        self.walks.try_resize(nodes, NO_ID)
    }

    pub fn cost(&self, node: u32) -> Option<i64> {
        Some(self.costs[node as usize]).filter(|&cost| cost != UNREACHED)
    }

    #[inline]
    pub fn relax(&mut self, node: u32, cost: i64) {
        self.costs[node as usize] = cost;
        if !std::mem::replace(&mut self.is_queued[node as usize], true) {
            self.queue.push_back(node);
        }
    }

    pub fn advance(&mut self, graph: &Graph, parent_edges: &mut [u32], budget: u64) -> Outcome {
        for _ in 0..budget {
            let Some(node) = self.queue.pop_front() else { return Outcome::FOUND };
            self.is_queued[node as usize] = false;
            let cost = self.costs[node as usize];
            // No path without a cycle costs less than minus the total, so costs never get far enough to overflow.
            let is_due = self.improvements > self.costs.len() || cost < -(graph.weights.total as i64);
            if is_due && graph.weights.has_negative() && self.find_cycle(graph, parent_edges) {
                return Outcome::NEGATIVE_CYCLE;
            }
            for link in graph.outgoing.open(node) {
                if cost + link.weight < self.costs[link.node as usize] {
                    self.relax(link.node, cost + link.weight);
                    parent_edges[link.node as usize] = link.edge;
                    self.improvements = self.improvements.saturating_add(1);
                }
            }
        }
        Outcome::IN_PROGRESS
    }

    fn find_cycle(&mut self, graph: &Graph, parent_edges: &[u32]) -> bool {
        self.improvements = 0;
        self.walks.fill(NO_ID);
        for first in (0..self.costs.len() as u32).filter(|&node| self.costs[node as usize] != UNREACHED) {
            let mut node = first;
            while self.walks[node as usize] == NO_ID && parent_edges[node as usize] != NO_ID {
                self.walks[node as usize] = first;
                node = graph.across(parent_edges[node as usize], node);
            }
            if self.walks[node as usize] == first {
                self.on_cycle = node;
                return true;
            }
        }
        false
    }
}
