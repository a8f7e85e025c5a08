//! D* Lite on a graph: one agent's path, repaired as the agent moves and as edges change.

use super::{Edge, Graph, GraphRequest};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::path::Path;
use crate::path::changes::Version;
use crate::path::cost::{self, Cost};
use crate::path::dstar_lite::{DStarLite, Network};
use crate::state::{Kind, Reader, State, Writer, contract, kind, require};

/// Free edges get the least cost above 0, since a free cycle would keep its own stale costs alive.
struct Guided<'a> {
    graph: &'a Graph,
    rate: f64,
}

impl Network for Guided<'_> {
    fn indices(&self) -> usize {
        self.graph.outgoing.node_count()
    }

    fn index(&self, node: u32) -> usize {
        node as usize
    }

    fn has(&self, node: u32) -> bool {
        node < self.graph.node_count()
    }

    fn for_each_step_from(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        self.graph.outgoing.open(node).for_each(|link| visit(link.node, link.weight.max(1) as Cost));
    }

    fn for_each_step_to(&self, node: u32, mut visit: impl FnMut(u32, Cost)) {
        let incoming = self.graph.incoming.as_ref().unwrap_or(&self.graph.outgoing);
        incoming.open(node).for_each(|link| visit(link.node, link.weight.max(1) as Cost));
    }

    fn estimate(&self, from: u32, to: u32) -> Cost {
        self.graph.estimate(self.rate, from, to)
    }
}

/// A D* Lite planner, which keeps one agent's cheapest path to a goal up to date. It takes 20 bytes a node.
#[derive(Default)]
pub struct GraphWalker {
    planner: DStarLite,
    seen: Version,
    /// The rate that the queued estimates assume.
    rate: f64,
    nodes: Vec<u32>,
}

impl GraphWalker {
    /// Plans from where the walker is now, catching up with the graph's edits. After more than 1,024, or for a new
    /// goal, it starts afresh. It expands up to `max_nodes` nodes, or with 0 as many as it takes, and is
    /// [`Outcome::IN_PROGRESS`](crate::Outcome::IN_PROGRESS) until done.
    pub fn plan(&mut self, graph: &Graph, from: u32, goal: u32, max_nodes: u64) -> Result<Path> {
        graph.refuse_negative_weights("D* Lite")?;
        self.nodes.clear();
        if let Some(fault) = (GraphRequest { start: from, goal }).fault(graph.node_count()) {
            return Ok(fault);
        }
        // A plan that fails half repaired is left with no version, so the next one starts afresh.
        let edits = graph.changes.since::<u32>(std::mem::take(&mut self.seen));
        let network = Guided { graph, rate: self.rate };
        let edits = edits.filter(|_| self.planner.can_continue_to(&network, goal) && graph.weights.rate() >= self.rate);
        self.rate = if edits.is_some() { self.rate } else { graph.weights.rate() };
        let network = Guided { graph, rate: self.rate };
        match edits {
            Some(edits) => {
                self.planner.move_to(&network, from);
                let mut ends =
                    edits.map(|edge| graph.edges[edge as usize]).flat_map(|Edge { from, to, .. }| [from, to]);
                ends.try_for_each(|node| self.planner.update_vertex(&network, node))?;
            }
            None => self.planner.reset(&network, from, goal)?,
        }
        let outcome = self.planner.advance(&network, cost::budget(max_nodes))?;
        self.seen = graph.changes.version();
        if !outcome.is_found() {
            return Ok(Path::without_steps(outcome));
        }
        self.planner.path().try_for_each(|node| self.nodes.try_push(node))?;
        let cheapest = |ends: &[u32]| {
            graph.outgoing.open(ends[0]).filter(|link| link.node == ends[1]).map(|link| link.weight).min()
        };
        let cost = cost::to_float(self.nodes.windows(2).filter_map(cheapest).sum());
        Ok(Path { outcome, cost, offset: 0, count: self.nodes.len() as u32 })
    }

    /// The path of the last plan.
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }
}

kind!(GraphWalker, b"PWLK", "graph walker", blank Ok(GraphWalker::default()));
contract!(GraphWalker: hash, copy_from, save);

impl State for GraphWalker {
    fn kind(&self) -> &'static Kind {
        Self::KIND
    }

    fn describe(&self, out: &mut Writer) -> Result {
        let Self { planner, seen, rate, nodes } = self;
        out.table("path", nodes)?;
        seen.describe(out)?;
        out.one("rate", *rate)?;
        planner.describe(out)
    }

    fn restore(&mut self, from: &mut Reader) -> Result {
        from.fill::<u32, _>(&mut self.nodes)?;
        let (seen, rate) = (Version::read(from)?, from.one()?);
        if from.commits() {
            (self.seen, self.rate) = (seen, rate);
        }
        self.planner.restore(from)
    }

    fn finish_loading(&mut self) -> Result {
        require(self.rate >= 0.0, "the rate")
    }
}
