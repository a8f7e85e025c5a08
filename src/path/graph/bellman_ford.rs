//! Bellman-Ford in passes over the nodes whose costs have fallen. As in Pallottino's two queues (1984), nodes that have
//! been scanned before go first, so that a wrong cost is put right before it spreads.
//!
//! Any cycle among the edges by which nodes were reached is negative, and looking for one after every n improvements
//! adds only a constant to each.

use super::Graph;
use crate::batch::memory::TryVec;
use crate::{NO_ID, Outcome, Result, pages};
use std::hint::select_unpredictable;
use std::ops::Range;

/// A label is twice a cost. This bit is set while the node is in a list.
const LISTED: i64 = 1;
const UNREACHED: i64 = i64::MAX - LISTED;
/// A new node waits for no more passes, which keeps the bound of O(nm).
const LONGEST_WAIT: u32 = 4;

#[derive(Default)]
pub struct BellmanFord {
    labels: Vec<i64>,
    /// The nodes of this pass, and which of them have yet to be scanned.
    pass: (Vec<u32>, Range<usize>),
    /// Those that wait for their first scan, and for another.
    new: Vec<u32>,
    again: Vec<u32>,
    /// The passes that have left out the new nodes.
    wait: u32,
    improvements: usize,
    /// In the hunt for a cycle, the node whose walk first came to each one.
    walks: Vec<u32>,
    pub on_cycle: u32,
}

impl BellmanFord {
    pub fn reset(&mut self, nodes: usize) -> Result {
        self.labels.clear();
        (self.pass.1, self.wait, self.improvements) = (0..0, 0, 0);
        pages::resize(&mut self.labels, nodes, UNREACHED)?;
        for list in [&mut self.pass.0, &mut self.new, &mut self.again] {
            list.clear();
            list.try_reserve(nodes)?;
        }
        self.walks.try_resize(nodes, NO_ID)
    }

    pub fn cost(&self, node: u32) -> Option<i64> {
        Some(self.labels[node as usize]).filter(|&label| label != UNREACHED).map(|label| label >> 1)
    }

    pub fn add_source(&mut self, node: u32) {
        self.relabel(node, LISTED);
    }

    #[inline(always)]
    fn relabel(&mut self, node: u32, label: i64) {
        let old = std::mem::replace(&mut self.labels[node as usize], label);
        if old & LISTED == 0 {
            select_unpredictable(old == UNREACHED, &mut self.new, &mut self.again).push(node);
        }
    }

    pub fn advance(&mut self, graph: &Graph, parent_edges: &mut [u32], budget: u64) -> Outcome {
        for _ in 0..budget {
            if self.pass.1.is_empty() {
                self.begin_pass();
            }
            let Some(node) = graph.outgoing.next_of(&self.pass.0, &mut self.pass.1) else { return Outcome::FOUND };
            let label = self.labels[node as usize];
            self.labels[node as usize] = label - LISTED;
            // No path without a cycle costs less than minus the total, so costs never get far enough to overflow.
            let is_due = self.improvements > self.labels.len() || label >> 1 < -(graph.weights.total as i64);
            if is_due && graph.weights.has_negative() && self.find_cycle(graph, parent_edges) {
                return Outcome::NEGATIVE_CYCLE;
            }
            for link in graph.outgoing.open(node) {
                if label + 2 * link.weight < self.labels[link.node as usize] {
                    self.relabel(link.node, label + 2 * link.weight);
                    parent_edges[link.node as usize] = link.edge;
                    self.improvements = self.improvements.saturating_add(1);
                }
            }
        }
        Outcome::IN_PROGRESS
    }

    fn begin_pass(&mut self) {
        let (nodes, places) = &mut self.pass;
        std::mem::swap(nodes, &mut self.again);
        self.again.clear();
        self.wait += 1;
        if nodes.is_empty() || self.wait == LONGEST_WAIT {
            nodes.append(&mut self.new);
            self.wait = 0;
        }
        *places = 0..nodes.len();
    }

    fn find_cycle(&mut self, graph: &Graph, parent_edges: &[u32]) -> bool {
        self.improvements = 0;
        self.walks.fill(NO_ID);
        for first in (0..self.labels.len() as u32).filter(|&node| self.labels[node as usize] != UNREACHED) {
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
