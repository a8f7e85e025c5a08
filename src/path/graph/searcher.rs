//! One search on a graph: A*, Dijkstra, breadth-first search (BFS) or Bellman-Ford. All its state is here, so it can
//! pause after any node.

use super::bellman_ford::BellmanFord;
use super::{Algorithm, Graph, GraphSearchOptions, weights};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::path::Path;
use crate::path::cost::{self, Cost};
use crate::path::labels::Labels;
use crate::path::queue::Queue;
use crate::{NO_ID, Outcome, Result, pages};

pub static SEARCHERS: Scratch<Searcher> = Scratch::new();

#[derive(Default)]
pub struct Searcher {
    algorithm: Algorithm,
    max_cost: Cost,
    /// `NO_ID` to reach every node.
    goal: u32,
    rate: f64,
    pub(super) labels: Labels,
    /// The edge by which each node was reached, or `NO_ID` at a source.
    pub(super) parent_edges: Vec<u32>,
    pub(super) queue: Queue,
    /// Breadth first: the nodes in the order seen, and which of them have yet to be expanded.
    frontier: (Vec<u32>, std::ops::Range<usize>),
    bellman_ford: BellmanFord,
}

impl Searcher {
    /// Starts a search with no sources, and with options that [`Graph::check_options`] has passed.
    pub fn begin(&mut self, graph: &Graph, goal: u32, options: &GraphSearchOptions) -> Result {
        let nodes = graph.outgoing.node_count();
        let is_guided = options.algorithm == Algorithm::AStar && goal != NO_ID;
        (self.algorithm, self.goal) = (options.algorithm, goal);
        self.rate = if is_guided { graph.weights.rate() } else { 0.0 };
        self.max_cost = cost::limit("options.max_cost", options.max_cost)?;
        let room = self.parent_edges.len().max(nodes);
        pages::resize(&mut self.parent_edges, room, NO_ID)?;
        match self.algorithm {
            Algorithm::BellmanFord => self.bellman_ford.reset(nodes),
            Algorithm::BreadthFirst => {
                self.frontier.1 = 0..0;
                self.frontier.0.try_resize(nodes, 0)?;
                self.labels.reset(nodes, (nodes as Cost + 1) * cost::ONE)
            }
            Algorithm::AStar | Algorithm::Dijkstra => {
                self.queue.reset(0, graph.weights.typical() / 256);
                self.labels.reset(nodes, 2 * graph.weights.total)
            }
        }
    }

    pub fn add_source(&mut self, graph: &Graph, node: u32) -> Result {
        self.parent_edges[node as usize] = NO_ID;
        if self.algorithm == Algorithm::BellmanFord {
            self.bellman_ford.add_source(node);
        } else if self.labels.improves(node as usize, 0) {
            self.labels.open(node as usize, 0);
            match self.algorithm {
                Algorithm::BreadthFirst => {
                    self.frontier.0[self.frontier.1.end] = node;
                    self.frontier.1.end += 1;
                }
                _ => self.queue.push(graph.estimate(self.rate, node, self.goal), node)?,
            }
        }
        Ok(())
    }

    /// Expands up to `budget` nodes. `FOUND` means that the search has ended, whatever it reached.
    pub fn advance(&mut self, graph: &Graph, budget: u64) -> Result<Outcome> {
        match self.algorithm {
            Algorithm::BellmanFord => Ok(self.bellman_ford.advance(graph, &mut self.parent_edges, budget)),
            Algorithm::BreadthFirst => Ok(self.breadth_first(graph, budget)),
            Algorithm::AStar | Algorithm::Dijkstra => self.best_first(graph, budget),
        }
    }

    fn breadth_first(&mut self, graph: &Graph, budget: u64) -> Outcome {
        let Self { labels, parent_edges, frontier: (seen, waiting), .. } = self;
        let (seen, parent_edges) = (&mut seen[..], &mut parent_edges[..]);
        for _ in 0..budget {
            let Some(node) = graph.outgoing.next_of(seen, waiting).filter(|&node| node != self.goal) else {
                return Outcome::FOUND;
            };
            let cost = labels.get(node as usize).expect("it was seen") + cost::ONE;
            if cost > self.max_cost {
                continue;
            }
            for link in graph.outgoing.open(node) {
                if labels.improves(link.node as usize, cost) {
                    labels.open(link.node as usize, cost);
                    parent_edges[link.node as usize] = link.edge;
                    seen[waiting.end] = link.node;
                    waiting.end += 1;
                }
            }
        }
        Outcome::IN_PROGRESS
    }

    fn best_first(&mut self, graph: &Graph, mut budget: u64) -> Result<Outcome> {
        let Self { labels, parent_edges, queue, .. } = self;
        while budget > 0 {
            let next = queue
                .pop(|node| labels.is_open(node as usize))?
                .filter(|&(key, node)| key <= self.max_cost && node != self.goal);
            let Some((_, node)) = next else { return Ok(Outcome::FOUND) };
            let Some(cost) = labels.close(node as usize) else { continue };
            budget -= 1;
            for link in graph.outgoing.open(node) {
                let cost = cost + link.weight as Cost;
                if labels.improves(link.node as usize, cost) {
                    labels.open(link.node as usize, cost);
                    parent_edges[link.node as usize] = link.edge;
                    graph.outgoing.prefetch(link.node);
                    queue.push(cost + graph.estimate(self.rate, link.node, self.goal), link.node)?;
                }
            }
        }
        Ok(Outcome::IN_PROGRESS)
    }

    /// After the search, the cost of the goal, or of any node if there is no goal.
    pub fn cost(&self, node: u32) -> Option<i64> {
        let cost = match self.algorithm {
            Algorithm::BellmanFord => self.bellman_ford.cost(node),
            _ => self.labels.get(node as usize).map(|cost| cost as i64),
        };
        cost.filter(|&cost| cost <= self.max_cost as i64)
    }

    /// The node before one that has a cost, unless it is a source.
    pub fn previous(&self, graph: &Graph, node: u32) -> Option<u32> {
        Some(self.parent_edges[node as usize]).filter(|&edge| edge != NO_ID).map(|edge| graph.across(edge, node))
    }

    /// Describes what [`Searcher::advance`] came to, and appends the path or the negative cycle to `nodes`.
    pub fn path(&self, graph: &Graph, outcome: Outcome, nodes: &mut Vec<u32>) -> Result<Path> {
        let first = nodes.len();
        let cost = if outcome == Outcome::NEGATIVE_CYCLE {
            let (end, mut cost) = (self.bellman_ford.on_cycle, 0);
            let mut node = end;
            while nodes.len() == first || node != end {
                nodes.try_push(node)?;
                cost += weights::fixed(graph.edges[self.parent_edges[node as usize] as usize].weight);
                node = graph.across(self.parent_edges[node as usize], node);
            }
            nodes.try_push(end)?;
            cost
        } else if let Some(cost) = (outcome.is_found() && self.goal != NO_ID).then(|| self.cost(self.goal)).flatten() {
            std::iter::successors(Some(self.goal), |&node| self.previous(graph, node))
                .try_for_each(|node| nodes.try_push(node))?;
            cost
        } else {
            return Ok(Path::without_steps(if outcome.is_found() { Outcome::NONE } else { outcome }));
        };
        nodes[first..].reverse();
        Ok(Path { outcome, cost: cost::to_float(cost), offset: 0, count: (nodes.len() - first) as u32 })
    }
}
