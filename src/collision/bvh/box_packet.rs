//! Batched traversal of a BVH by a packet of boxes. A lone box mispredicts a branch at most nodes. Here the (box, node)
//! candidates of the whole packet share one stack, and are tested a round at a time with no branch, so the processor
//! overlaps them.

use super::{Bvh, Candidate, LEAF, MAX_DEPTH, ROOT, WIDTH};
use crate::Result;
use crate::batch::memory::filled_array;
use crate::batch::scratch::{Fresh, Scratch};
use crate::batch::simd::dispatch;
use crate::geometry::{Aabb, SET_BITS};
use fearless_simd::prelude::*;

/// The most boxes in a packet.
pub const PACKET_BOXES: usize = 64;
/// The most nodes that are tested in a round.
const ROUND: usize = 64;
const CHILDREN: usize = ROUND * WIDTH;
/// The stack is in order of depth, and all its nodes of one depth come from one round.
const STACK: usize = (CHILDREN * (MAX_DEPTH + 2)).next_power_of_two();

pub struct BoxTraversal {
    stack: Box<[Candidate; STACK]>,
    /// Children that were met, each as its place in the round times [`WIDTH`], plus its lane.
    met: [u16; CHILDREN + WIDTH],
    leaves: [Candidate; 2 * CHILDREN],
}

impl Fresh for BoxTraversal {
    fn fresh() -> Result<Self> {
        let stack = filled_array(Candidate::default())?;
        Ok(Self { stack, met: [0; _], leaves: [Candidate::default(); _] })
    }
}

impl BoxTraversal {
    pub fn with<R>(work: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        static TRAVERSALS: Scratch<BoxTraversal> = Scratch::new();
        TRAVERSALS.with(work)
    }

    /// Visits every leaf that each of the first `count` boxes touches on its layers, some at a time, in no set order.
    pub fn run(
        &mut self,
        tree: &Bvh,
        boxes: &[(Aabb, u32); PACKET_BOXES],
        count: usize,
        visit: &mut dyn FnMut(&[Candidate]) -> Result,
    ) -> Result {
        let (mut waiting, mut leaves) = (if tree.is_empty() { 0 } else { count }, 0);
        (0..).zip(&mut self.stack[..waiting]).for_each(|(query, slot)| *slot = Candidate { query, item: ROOT });
        let (mut round, mut children) = ([Candidate::default(); ROUND], [[0; WIDTH]; ROUND]);
        while waiting > 0 {
            let round = &mut round[..waiting.min(ROUND)];
            waiting -= round.len();
            round.copy_from_slice(&self.stack[waiting..][..round.len()]);
            let met = dispatch!(simd => test(simd, tree, boxes, round, &mut children, &mut self.met));
            for &place in &self.met[..met] {
                let place = usize::from(place) % CHILDREN;
                let (query, child) = (round[place / WIDTH].query, children.as_flattened()[place]);
                let candidate = Candidate { query, item: child & !LEAF };
                (self.stack[waiting % STACK], self.leaves[leaves % (2 * CHILDREN)]) = (candidate, candidate);
                (waiting, leaves) = (waiting + usize::from(child < LEAF), leaves + usize::from(child >= LEAF));
            }
            if leaves >= CHILDREN || waiting == 0 {
                visit(&self.leaves[..std::mem::take(&mut leaves)])?;
            }
        }
        Ok(())
    }
}

/// Copies each node's children, lists those that its box touches, and returns how many there are.
#[inline(always)]
fn test<S: Simd>(
    simd: S,
    tree: &Bvh,
    boxes: &[(Aabb, u32); PACKET_BOXES],
    round: &[Candidate],
    children: &mut [[u32; WIDTH]; ROUND],
    met: &mut [u16; CHILDREN + WIDTH],
) -> usize {
    let mut count = 0;
    for (place, (candidate, children)) in round.iter().zip(children).enumerate() {
        let (node, (bounds, layers)) =
            (&tree.nodes[candidate.item as usize], &boxes[candidate.query as usize % PACKET_BOXES]);
        let mask = node.touching(simd, bounds, *layers) as u8;
        *children = node.children;
        let places = SET_BITS[usize::from(mask)].0.map(|lane| (place * WIDTH) as u16 + u16::from(lane));
        met[count % CHILDREN..][..WIDTH].copy_from_slice(&places);
        count += mask.count_ones() as usize;
    }
    count
}
