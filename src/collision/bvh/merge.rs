//! Fills a built tree's nodes. Splitting from the top leaves the empty lanes at the bottom, where most nodes are.
//! Merging siblings from the bottom up moves them to the top, so the tree is smaller and a query visits less of it.

use super::{Bvh, DONE, LEAF, Node, ROOT, WIDTH};

/// The most that a merged node's area may be, over the sum of the two. A little more than 1 pays for itself in cache.
const MOST_GROWTH: f32 = 1.15;

impl Node {
    /// Those of a built node come first.
    fn used_lanes(&self) -> usize {
        self.children.iter().filter(|child| **child != DONE).count()
    }

    fn copy_lane(&mut self, lane: usize, from: &Self, its_lane: usize) {
        self.set_lane(lane, &from.lane(its_lane));
        (self.children[lane], self.layers[lane]) = (from.children[its_lane], from.layers[its_lane]);
    }
}

impl Bvh {
    /// The tree must be newly built, with every child on every layer.
    pub(super) fn merge_siblings(&mut self) {
        for parent in (ROOT as usize..self.nodes.len()).rev() {
            while let Some([lane, other]) = self.best_pair(&self.nodes[parent]) {
                let before = self.nodes[parent];
                // The earlier node is kept, since it comes before the children of both.
                let [kept, emptied] = [lane, other].map(|lane| before.children[lane] as usize);
                let (kept, emptied) = (kept.min(emptied), kept.max(emptied));
                let (moved, first) =
                    (std::mem::replace(&mut self.nodes[emptied], Node::EMPTY), self.nodes[kept].used_lanes());
                (0..moved.used_lanes()).for_each(|lane| self.nodes[kept].copy_lane(first + lane, &moved, lane));

                let (node, last) = (&mut self.nodes[parent], before.used_lanes() - 1);
                node.set_lane(lane, &before.lane(lane).merge(&before.lane(other)));
                node.children[lane] = kept as u32;
                node.copy_lane(other, &before, last);
                node.copy_lane(last, &Node::EMPTY, 0);
            }
        }
        self.drop_empty_nodes();
    }

    /// The two lanes, in order, whose nodes fit in one and gain the most by it.
    fn best_pair(&self, parent: &Node) -> Option<[usize; 2]> {
        let (mut used, mut best, mut least) = ([WIDTH; WIDTH], None, MOST_GROWTH);
        for other in (0..WIDTH).filter(|lane| parent.children[*lane] < LEAF) {
            used[other] = self.nodes[parent.children[other] as usize].used_lanes();
            for lane in (0..other).filter(|lane| used[*lane] + used[other] <= WIDTH) {
                let (a, b) = (parent.lane(lane), parent.lane(other));
                let growth = a.merge(&b).area() / (a.area() + b.area());
                if growth < least {
                    (best, least) = (Some([lane, other]), growth);
                }
            }
        }
        best
    }

    /// Meanwhile, each node keeps its new index in place of its first layers.
    fn drop_empty_nodes(&mut self) {
        let is_used = |node: &Node| node.children[0] != DONE;
        (ROOT..)
            .zip(self.nodes.iter_mut().filter(|node| is_used(node)))
            .for_each(|(index, node)| node.layers[0] = index);
        let mut count = ROOT as usize;
        for index in ROOT as usize..self.nodes.len() {
            let mut node = self.nodes[index];
            if is_used(&node) {
                for child in node.children.iter_mut().filter(|child| **child < LEAF) {
                    *child = self.nodes[*child as usize].layers[0];
                }
                node.layers[0] = u32::MAX;
                (self.nodes[count], count) = (node, count + 1);
            }
        }
        self.nodes.truncate(count);
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Item, Leaves};
    use super::*;
    use crate::geometry::Aabb;
    use glam::Vec3;

    #[test]
    fn a_merged_tree_is_nearly_full_and_still_holds_every_item() {
        // Eight-way splits alone end in 64 nodes of two leaves each.
        let square = |id: u32| Aabb::around(Vec3::new((id % 32) as f32, 0.0, (id / 32) as f32), Vec3::splat(0.5));
        let (mut items, mut tree) = (Vec::from_iter((0..1024).map(|id| Item::new(square(id), id))), Bvh::default());
        tree.build(&mut items, Leaves::Runs).unwrap();
        assert!(tree.nodes.len() < 40, "{} nodes", tree.nodes.len());
        let (mut pending, mut found, mut nodes) = (vec![ROOT], Vec::new(), 0);
        while let Some(index) = pending.pop() {
            let node = &tree.nodes[index as usize];
            nodes += 1;
            for (lane, &child) in node.children[..node.used_lanes()].iter().enumerate() {
                let boxes = if child < LEAF {
                    assert!(child > index);
                    pending.push(child);
                    Vec::from_iter((0..WIDTH).map(|lane| tree.nodes[child as usize].lane(lane).grown(-1e-3)))
                } else {
                    let run = &items[(child - LEAF) as usize >> 3..][..(child as usize & 7) + 1];
                    found.extend(run.iter().map(Item::id));
                    Vec::from_iter(run.iter().map(|item| square(item.id())))
                };
                assert!(boxes.iter().all(|inner| node.lane(lane).merge(inner) == node.lane(lane)));
                assert_eq!(node.layers[lane], u32::MAX);
            }
        }
        found.sort();
        assert_eq!((found, nodes), (Vec::from_iter(0..1024), tree.nodes.len() - 1));
    }
}
