//! Union-find (disjoint sets) with path halving, over an array of parents. A set's root is its lowest member, so it
//! does not depend on the order of the unions.

use crate::Result;
use crate::batch::memory::filled;

/// The parents of items that are each in a set of their own.
pub fn singletons(count: usize) -> Result<Vec<u32>> {
    let mut parents = filled(0, count)?;
    (0..).zip(&mut parents).for_each(|(item, parent)| *parent = item);
    Ok(parents)
}

#[inline]
pub fn find(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}

/// Returns whether they were in different sets.
#[inline]
pub fn union(parents: &mut [u32], a: u32, b: u32) -> bool {
    let (a, b) = (find(parents, a), find(parents, b));
    parents[a.max(b) as usize] = a.min(b);
    a != b
}
