use super::{Digest, Part, scatter};
use crate::Result;
use crate::batch::Slots;
use crate::batch::memory::{collected, filled};
use crate::random::Random;
use crate::spatial::{ALL_LAYERS, KdTree, NearestOptions, Neighbor, Octree, Seeker};
use glam::Vec3;

pub const PARTS: &[Part] = &[
    Part { name: "KD-tree", expected: 0x95e4_a7e9_bac0_151d, run: kdtree },
    Part { name: "octree", expected: 0x78da_8924_d133_ac79, run: octree },
];

fn kdtree(digest: &mut Digest) -> Result {
    let random = &mut Random::new(2);
    // Rounding makes ties.
    let points = collected(scatter(random, 30_000, 20.0)?.into_iter().map(Vec3::round))?;
    let queries = scatter(random, 2500, 22.0)?;
    let mut tree = KdTree::new();
    tree.rebuild(&points, None)?;
    tree.move_to(&(0..300).collect::<Vec<_>>(), &scatter(random, 300, 20.0)?)?;
    for (k, count) in [(1, 2500), (8, 1000), (20, 100)] {
        let (mut neighbors, mut found) = (filled(Neighbor::NONE, k * count)?, filled(0, count)?);
        tree.nearest(&queries[..count], k, &NearestOptions::default(), &mut neighbors, &mut found)?;
        digest.add(&neighbors);
    }
    let seeker = |&position: &Vec3| Seeker { range: 3.0, forward: position, half_angle: 0.7, ..Seeker::at(position) };
    let seekers = collected(queries[..600].iter().map(seeker))?;
    let (mut slots, mut neighbors) = (filled(Slots::default(), seekers.len())?, filled(Neighbor::NONE, 4000)?);
    tree.within(&seekers, &mut slots, &mut neighbors)?;
    digest.add(&slots);
    digest.add(&neighbors);
    Ok(())
}

fn octree(digest: &mut Digest) -> Result {
    let random = &mut Random::new(3);
    let boxes = collected(scatter(random, 2000, 20.0)?.into_iter().map(|min| [min, min + 2.0]))?;
    let rays = scatter(random, 200, 20.0)?;
    let mut tree = Octree::new();
    tree.insert(&(0..2000).collect::<Vec<_>>(), &boxes, None)?;
    let (mut slots, mut hits) = ([Slots::default(); 100], filled(Default::default(), 500)?);
    tree.along_rays(rays.as_chunks().0, 30.0, ALL_LAYERS, &mut slots, &mut hits)?;
    digest.add(&slots);
    digest.add(&hits);
    Ok(())
}
