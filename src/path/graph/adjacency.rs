//! Adjacency lists in compressed sparse row (CSR) form: each node's edges lie side by side in one array.

use super::{Edge, weights};
use crate::Result;
use crate::batch::memory::{prefetch, prefetch_at, prefetch_past};
use crate::pages::filled;
use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub struct Link {
    pub node: u32,
    pub edge: u32,
    pub weight: i64,
}

pub struct Adjacency {
    firsts: Vec<u32>,
    links: Vec<Link>,
}

impl Adjacency {
    pub fn without_edges(firsts: Vec<u32>) -> Self {
        Self { firsts, links: Vec::new() }
    }

    /// Lists each edge under the node that it leaves, the node that it enters, or both.
    pub fn new<'a>(
        nodes: usize,
        edges: impl Iterator<Item = &'a Edge> + Clone,
        [leaving, entering]: [bool; 2],
    ) -> Result<Self> {
        let listed = (0..).zip(edges).flat_map(|(edge, &Edge { from, to, weight })| {
            let link = |node| Link { node, edge, weight: weights::fixed(weight) };
            let is_listed_loop = leaving && from == to;
            let back = (entering && !is_listed_loop).then_some((to, link(from)));
            leaving.then_some((from, link(to))).into_iter().chain(back)
        });
        let mut firsts = filled(0u32, nodes + 2)?;
        listed.clone().for_each(|(node, _)| firsts[node as usize + 2] += 1);
        (2..firsts.len()).for_each(|node| firsts[node] += firsts[node - 1]);
        let mut links = filled(Link::default(), firsts.pop().unwrap_or(0) as usize)?;
        listed.for_each(|(node, link)| {
            links[firsts[node as usize + 1] as usize] = link;
            firsts[node as usize + 1] += 1;
        });
        Ok(Self { firsts, links })
    }

    pub fn node_count(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline]
    fn range(&self, node: u32) -> Range<usize> {
        self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize
    }

    /// The node's links that are not closed.
    #[inline]
    pub fn open(&self, node: u32) -> impl Iterator<Item = Link> {
        self.links[self.range(node)].iter().copied().filter(|link| link.weight != weights::CLOSED)
    }

    /// Takes the first of some nodes of a list, and starts fetching the links of those that follow it.
    #[inline(always)]
    pub fn next_of(&self, nodes: &[u32], places: &mut Range<usize>) -> Option<u32> {
        const AHEAD: usize = 8;
        let coming = &nodes[places.clone()];
        if let Some(&later) = coming.get(2 * AHEAD) {
            prefetch_at(&self.firsts, later as usize);
        }
        if let Some(&soon) = coming.get(AHEAD) {
            self.prefetch(soon);
        }
        coming.first().copied().inspect(|_| places.start += 1)
    }

    /// Starts fetching the node's links.
    #[inline]
    pub fn prefetch(&self, node: u32) {
        if let Some(first) = self.links.get(self.firsts[node as usize] as usize) {
            prefetch(first);
            prefetch_past(first, 3 * size_of::<Link>());
        }
    }

    /// Changes the edge's weight in the node's list, if it is there.
    pub fn set_weight(&mut self, node: u32, edge: u32, weight: f32) {
        let range = self.range(node);
        let links = &mut self.links[range];
        if let Ok(at) = links.binary_search_by_key(&edge, |link| link.edge) {
            links[at].weight = weights::fixed(weight);
        }
    }
}
