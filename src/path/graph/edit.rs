//! Changes to a graph. Each is checked whole before any of it is made.

use super::adjacency::Adjacency;
use super::weights::{self, Weights};
use super::{Edge, Graph, PAGE};
use crate::batch::Strided;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::error::{check_length, check_limit};
use crate::geometry::check_finite;
use crate::state::digest;
use crate::{Error, Result};
use glam::Vec3;

static OLD_WEIGHTS: Scratch<Vec<f32>> = Scratch::new();

impl Graph {
    /// Appends edges. This lists all edges again, so add many at once, and close and open doors by their weights.
    pub fn add_edges(&mut self, edges: &[Edge]) -> Result {
        self.append(edges)?;
        let content = self.content();
        (self.edges.len() - edges.len()..self.edges.len()).for_each(|edge| self.changes.record(edge as u32, content));
        Ok(())
    }

    pub(super) fn append(&mut self, edges: &[Edge]) -> Result {
        check_limit("edges", self.edges.len() + edges.len(), Self::MAX_EDGES)?;
        let nodes = self.outgoing.node_count();
        for (index, &Edge { from, to, weight }) in edges.iter().enumerate() {
            weights::check("edges", index, weight)?;
            if from.max(to) as usize >= nodes {
                let reason = format_args!("goes from {from} to {to}, but the graph has {nodes} nodes");
                return Err(Error::invalid_item("edges", index, reason));
            }
        }
        let all = self.edges.iter().chain(edges);
        weights::check_total(all.clone().map(|edge| weights::magnitude(edge.weight)).sum())?;
        let outgoing = Adjacency::new(nodes, all.clone(), [true, !self.is_directed()])?;
        let incoming = self.is_directed().then(|| Adjacency::new(nodes, all, [false, true])).transpose()?;
        self.edges.try_reserve(edges.len())?;
        self.sums[0] = (self.edges.len() as u32..)
            .zip(edges)
            .fold(self.sums[0], |sum, (at, edge)| edge.term(at).wrapping_add(sum));
        self.edges.extend_from_slice(edges);
        self.pages[0].forget_all(0..usize::MAX);
        (self.outgoing, self.incoming, self.weights) = (outgoing, incoming, Weights::of(&self.edges, &self.positions));
        Ok(())
    }

    /// Gives each edge, by its index, a new weight, in order. Infinity closes an edge.
    pub fn set_weights(&mut self, edges: &[u32], weights: &[f32]) -> Result {
        check_length("weights", weights.len(), edges.len())?;
        for (index, (&edge, &weight)) in edges.iter().zip(weights).enumerate() {
            weights::check("weights", index, weight)?;
            if edge as usize >= self.edges.len() {
                let reason = format_args!("is {edge}, but the graph has {} edges", self.edges.len());
                return Err(Error::invalid_item("edges", index, reason));
            }
        }
        weights::check_total(self.total_after(edges, weights)?)?;
        self.put_weights(&mut edges.iter().copied().zip(weights.iter().copied()));
        Ok(())
    }

    pub(super) fn put_weights(&mut self, weights: &mut dyn Iterator<Item = (u32, f32)>) {
        let mut is_counted = true;
        for (edge, weight) in weights {
            let old = self.edges[edge as usize];
            if weight.to_bits() == old.weight.to_bits() {
                continue;
            }
            let new = Edge { weight, ..old };
            self.edges[edge as usize] = new;
            is_counted &= self.weights.replace(&old, &new, &self.positions);
            self.outgoing.set_weight(old.from, edge, weight);
            self.incoming.as_mut().unwrap_or(&mut self.outgoing).set_weight(old.to, edge, weight);
            self.sums[0] = self.sums[0].wrapping_sub(old.term(edge)).wrapping_add(new.term(edge));
            self.pages[0].forget(edge as usize / PAGE);
            self.changes.record(edge, self.content());
        }
        if !is_counted {
            self.weights = Weights::of(&self.edges, &self.positions);
        }
    }

    /// An edge may be named twice, so the weights are tried in place and then put back.
    fn total_after(&mut self, edges: &[u32], weights: &[f32]) -> Result<u128> {
        OLD_WEIGHTS.with(|olds| {
            olds.try_resize(edges.len(), 0.0)?;
            let mut total = u128::from(self.weights.total);
            for ((&edge, &weight), old) in edges.iter().zip(weights).zip(olds.iter_mut()) {
                *old = std::mem::replace(&mut self.edges[edge as usize].weight, weight);
                total = total + weights::magnitude(weight) - weights::magnitude(*old);
            }
            edges.iter().zip(olds.iter()).rev().for_each(|(&edge, &old)| self.edges[edge as usize].weight = old);
            Ok(total)
        })
    }

    /// Gives every node a position, or with none takes them away. They guide A* and walkers, and never change a cost.
    pub fn set_positions<'a>(&mut self, positions: impl Into<Strided<'a, Vec3>>) -> Result {
        let positions = positions.into();
        if !positions.is_empty() {
            check_length("positions", positions.len(), self.outgoing.node_count())?;
        }
        check_finite("positions", positions.iter())?;
        self.positions.try_resize(positions.len(), Vec3::ZERO)?;
        self.positions.iter_mut().zip(positions.iter()).for_each(|(kept, position)| *kept = position);
        self.pages[1].forget_all(0..usize::MAX);
        self.follow_positions();
        self.changes.restart(self.content());
        Ok(())
    }

    pub(super) fn follow_positions(&mut self) {
        self.weights = Weights::of(&self.edges, &self.positions);
        self.sums[1] = if self.positions.is_empty() { 0 } else { digest(&self.positions) };
    }
}
