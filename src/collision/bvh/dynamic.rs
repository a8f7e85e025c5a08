//! A dynamic BVH, whose items come, go and move. A change refits the boxes above it. Refits loosen a tree, so it is
//! rebuilt once its total surface area has grown by a set factor, which spreads the cost of building over many frames.
//! Insertions that make a path too long rebuild only the subtree to blame, as in a scapegoat tree (Galperin and Rivest,
//! 1993).

use super::{Bvh, DONE, Item, LEAF, Leaves, MAX_DEPTH, Node, ROOT, UNBOUNDED, WIDTH};
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use crate::batch::simd::dispatch;
use crate::collision::copy_into;
use crate::geometry::{Aabb, max, min};
use crate::{Result, pages};
use fearless_simd::{f32x8, prelude::*};

/// The growth in area at which a tree is rebuilt.
const REBUILD_AT_GROWTH: f32 = 1.5;
/// A few huge boxes can hide the growth of the rest, so a tree is also rebuilt after this many full refits.
const MAX_REFITS: u32 = 256;
/// How much taller than a binary tree of its items a subtree may be.
const HEIGHT_TO_SPARE: usize = 2;

/// An item's box and layers.
pub type Leaf = (Aabb, u32);

/// Items are numbered from 0 without gaps.
#[derive(Debug, Default)]
pub struct DynamicBvh {
    pub tree: Bvh,
    /// Each node's and each item's place in its parent, as `node * WIDTH + lane`.
    parents: Vec<u32>,
    places: Vec<u32>,
    quality: Quality,
}

#[derive(Clone, Copy, Debug, Default)]
struct Quality {
    /// Since the last full refit.
    changes: usize,
    /// Since the last build.
    insertions: usize,
    refits: u32,
    least_area: f32,
}

fn split(place: u32) -> (usize, usize) {
    (place as usize / WIDTH, place as usize % WIDTH)
}

impl DynamicBvh {
    /// Appends items, all or none.
    pub fn extend(&mut self, leaves: &mut dyn Iterator<Item = Leaf>, added: usize) -> Result {
        let before = self.places.len();
        if added == 0 {
            return Ok(());
        }
        if self.quality.insertions + added > before / 2 || self.tree.nodes.len() > 2 * before + WIDTH {
            return self.rebuild(leaves, added);
        }
        self.places.try_reserve(added)?;
        while let Some(leaf) = leaves.next() {
            if self.insert(&leaf) != Ok(true) {
                let left = before + added - self.places.len();
                let rebuilt = self.rebuild(&mut std::iter::once(leaf).chain(leaves), left);
                return rebuilt
                    .inspect_err(|_| (before..self.places.len()).rev().for_each(|item| self.swap_remove(item)));
            }
        }
        self.quality.insertions += added;
        self.maintain(added);
        Ok(())
    }

    /// The last item takes the number of the one that goes.
    pub fn swap_remove(&mut self, item: usize) {
        let (node, lane) = split(self.places.swap_remove(item));
        self.tree.nodes[node].set(lane, &(Aabb::EMPTY, 0));
        self.tree.nodes[node].children[lane] = DONE;
        self.refit_above(node);
        if let Some((node, lane)) = self.places.get(item).copied().map(split) {
            self.tree.nodes[node].children[lane] = LEAF | item as u32;
        }
    }

    /// Whether so few changes are better refitted one by one than all together.
    pub fn is_sparse(&self, changes: usize) -> bool {
        changes * 16 < self.places.len()
    }

    /// Gives an item a new box and layers. [`DynamicBvh::finish_update`] must follow a run of these.
    #[inline]
    pub fn set(&mut self, item: usize, (bounds, layers): &Leaf, is_sparse: bool) {
        let (node, lane) = split(self.places[item]);
        self.tree.nodes[node].set(lane, &(bounds.padded(), *layers));
        if is_sparse {
            self.refit_above(node);
        }
    }

    pub fn finish_update(&mut self, changes: usize, is_sparse: bool) {
        self.maintain(if is_sparse || changes == 0 { changes } else { self.places.len() });
    }

    pub fn bounds(&self, item: usize) -> Aabb {
        let (node, lane) = split(self.places[item]);
        self.tree.nodes[node].lane(lane)
    }

    /// Makes room to copy another tree, so that the copy cannot fail.
    pub fn reserve_for(&mut self, source: &Self) -> Result {
        self.tree.nodes.try_reserve(source.tree.nodes.len().saturating_sub(self.tree.nodes.len()))?;
        self.parents.try_reserve(source.parents.len().saturating_sub(self.parents.len()))?;
        Ok(self.places.try_reserve(source.places.len().saturating_sub(self.places.len()))?)
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.tree.nodes.clone_from(&source.tree.nodes);
        self.parents.clone_from(&source.parents);
        self.places.clone_from(&source.places);
        self.quality = source.quality;
    }

    /// Once enough has changed, refits everything, and rebuilds if the tree has grown loose.
    fn maintain(&mut self, changes: usize) {
        self.quality.changes += changes;
        if changes == 0 || self.quality.changes * 4 < self.places.len() {
            return;
        }
        let area = self.refit();
        self.quality = Quality {
            changes: 0,
            refits: self.quality.refits + 1,
            least_area: min(area, self.quality.least_area),
            ..self.quality
        };
        if area > self.quality.least_area * REBUILD_AT_GROWTH || self.quality.refits >= MAX_REFITS {
            // Without the memory for it, the loose tree still gives the same answers.
            _ = self.rebuild(&mut std::iter::empty(), 0);
        }
    }

    fn rebuild(&mut self, added: &mut dyn Iterator<Item = Leaf>, added_count: usize) -> Result {
        static SCRATCH: Scratch<(Vec<Leaf>, Vec<Item>, Bvh)> = Scratch::new();
        SCRATCH.with(|(leaves, items, built)| {
            let count = self.places.len() + added_count;
            leaves.clear();
            items.clear();
            pages::reserve(leaves, count)?;
            pages::reserve(items, count)?;
            let old = self.places.iter().copied().map(split);
            leaves
                .extend(old.map(|(node, lane)| (self.tree.nodes[node].lane(lane), self.tree.nodes[node].layers[lane])));
            leaves.extend(added.map(|(bounds, layers)| (bounds.padded(), layers)));
            items.extend((0..).zip(&*leaves).map(|(id, (bounds, _))| Item::new(*bounds, id)));
            built.build(items, Leaves::Single)?;

            self.places.try_reserve(added_count)?;
            self.parents.try_reserve(built.nodes.len().saturating_sub(self.parents.len()))?;
            copy_into(&mut self.tree.nodes, &built.nodes)?;
            self.places.resize(count, 0);
            self.parents.try_resize(built.nodes.len(), 0)?;
            for (index, node) in self.tree.nodes.iter_mut().enumerate() {
                for (lane, child) in node.children.into_iter().enumerate().filter(|(_, child)| *child != DONE) {
                    let place = (index * WIDTH + lane) as u32;
                    if child < LEAF {
                        self.parents[child as usize] = place;
                    } else {
                        self.places[(child - LEAF) as usize] = place;
                        node.set(lane, &leaves[(child - LEAF) as usize]);
                    }
                }
            }
            self.quality = Quality { least_area: self.refit(), ..Quality::default() };
            Ok(())
        })
    }

    /// Inserts an item, unless only a rebuild of the whole tree can make room for it.
    fn insert(&mut self, leaf: &Leaf) -> Result<bool> {
        let Some(too_deep) = self.try_insert(leaf)? else { return Ok(true) };
        Ok(self.rebuild_scapegoat(too_deep)? && self.try_insert(leaf)?.is_none())
    }

    /// Rebuilds the lowest subtree that is far too tall for its items, above a node at the greatest depth. False if
    /// that is the whole tree. The new nodes go at the end, and the old ones stay empty until the next full rebuild.
    fn rebuild_scapegoat(&mut self, mut top: usize) -> Result<bool> {
        static SCRATCH: Scratch<(Vec<usize>, Vec<Item>, Bvh)> = Scratch::new();
        SCRATCH.with(|(old, items, built)| {
            old.clear();
            items.clear();
            let (mut below, mut height, mut visited) = (0, 1, 0);
            loop {
                old.try_push(top)?;
                while let Some(node) = old.get(visited).map(|index| &self.tree.nodes[*index]) {
                    visited += 1;
                    for (lane, child) in node.children.into_iter().enumerate() {
                        match child {
                            DONE => {}
                            LEAF.. => items.try_push(Item::new(node.lane(lane), child - LEAF))?,
                            _ if child as usize != below => old.try_push(child as usize)?,
                            _ => {}
                        }
                    }
                }
                if !items.is_empty() && height > items.len().ilog2() as usize + HEIGHT_TO_SPARE {
                    break;
                }
                (below, top, height) = (top, split(self.parents[top]).0, height + 1);
                if top == ROOT as usize {
                    return Ok(false);
                }
            }
            built.build_at(items, Leaves::Single, MAX_DEPTH + 1 - height)?;
            self.tree.nodes.try_reserve(built.nodes.len())?;
            self.parents.try_reserve(built.nodes.len())?;

            let (first, place) = (self.tree.nodes.len(), self.parents[top]);
            self.tree.nodes.extend_from_slice(&built.nodes[ROOT as usize..]);
            self.parents.resize(self.tree.nodes.len(), place);
            self.tree.nodes[split(place).0].children[split(place).1] = first as u32;
            for index in (first..self.tree.nodes.len()).rev() {
                for lane in 0..WIDTH {
                    let (child, place) = (self.tree.nodes[index].children[lane], (index * WIDTH + lane) as u32);
                    let leaf = match child {
                        DONE => continue,
                        LEAF.. => {
                            let (node, lane) =
                                split(std::mem::replace(&mut self.places[(child - LEAF) as usize], place));
                            (self.tree.nodes[node].lane(lane), self.tree.nodes[node].layers[lane])
                        }
                        _ => {
                            let child = first + (child - ROOT) as usize;
                            (self.tree.nodes[index].children[lane], self.parents[child]) = (child as u32, place);
                            dispatch!(simd => self.tree.nodes[child].summary(simd))
                        }
                    };
                    self.tree.nodes[index].set(lane, &leaf);
                }
            }
            // An empty node's summary leaves node 0, its new parent, as it is.
            old.iter().for_each(|&index| (self.tree.nodes[index], self.parents[index]) = (Node::EMPTY, 0));
            Ok(true)
        })
    }

    /// Inserts an item where it adds the least surface area, or returns the node at which that became too deep.
    fn try_insert(&mut self, (bounds, layers): &Leaf) -> Result<Option<usize>> {
        self.parents.try_reserve(1)?;
        self.tree.nodes.try_reserve(1)?;
        let (leaf, mut index) = ((bounds.padded(), *layers), ROOT as usize);
        for _ in 1..MAX_DEPTH {
            let node = self.tree.nodes[index];
            let cost = |lane: usize| {
                let (own, merged) = (node.lane(lane), node.lane(lane).merge(bounds).area());
                merged - if own.is_valid() { own.area() * 0.9 } else { 0.0 }
            };
            let used = (0..WIDTH).filter(|lane| node.children[*lane] != DONE);
            let best = used.min_by(|a, b| cost(*a).abs().total_cmp(&cost(*b).abs())).unwrap_or(0);
            if node.children[best] < LEAF {
                index = node.children[best] as usize;
                continue;
            }
            let lane = node.children.iter().position(|child| *child == DONE).unwrap_or_else(|| {
                let (mut pair, below) = (Node::EMPTY, self.tree.nodes.len());
                pair.set(0, &(node.lane(best), node.layers[best]));
                pair.children[0] = node.children[best];
                self.places[(node.children[best] - LEAF) as usize] = (below * WIDTH) as u32;
                self.tree.nodes[index].children[best] = below as u32;
                self.tree.nodes.push(pair);
                self.parents.push((index * WIDTH + best) as u32);
                index = below;
                1
            });
            self.tree.nodes[index].set(lane, &leaf);
            self.tree.nodes[index].children[lane] = LEAF | self.places.len() as u32;
            self.places.push((index * WIDTH + lane) as u32);
            self.refit_above(index);
            return Ok(None);
        }
        Ok(Some(index))
    }

    fn refit_above(&mut self, mut index: usize) {
        dispatch!(simd => while index != ROOT as usize {
            let (summary, (parent, lane)) = (self.tree.nodes[index].summary(simd), split(self.parents[index]));
            let node = &mut self.tree.nodes[parent];
            if (node.lane(lane), node.layers[lane]) == summary {
                break;
            }
            node.set(lane, &summary);
            index = parent;
        });
    }

    /// Refits every node, and returns their total area, which a ray's cost is proportional to.
    fn refit(&mut self) -> f32 {
        let mut area = 0.0;
        dispatch!(simd => for index in (ROOT as usize + 1..self.tree.nodes.len()).rev() {
            let (summary, (parent, lane)) = (self.tree.nodes[index].summary(simd), split(self.parents[index]));
            self.tree.nodes[parent].set(lane, &summary);
            let own = max(summary.0.area(), 0.0);
            area += if own < UNBOUNDED * UNBOUNDED { own } else { 0.0 };
        });
        area
    }
}

impl Node {
    #[inline(always)]
    fn set(&mut self, lane: usize, (bounds, layers): &Leaf) {
        self.set_lane(lane, bounds);
        self.layers[lane] = *layers;
    }

    #[inline(always)]
    fn summary<S: Simd>(&self, simd: S) -> Leaf {
        let mut bounds = Aabb::EMPTY;
        for axis in 0..3 {
            bounds.min[axis] = f32x8::load_array_ref(simd, &self.bounds[axis]).reduce_min();
            bounds.max[axis] = f32x8::load_array_ref(simd, &self.bounds[axis + 3]).reduce_max();
        }
        (bounds, self.layers.iter().fold(0, |all, layers| all | layers))
    }
}
