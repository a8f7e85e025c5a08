use crate::{alone, assert_no_allocation_once_warm};
use igra::batch::Slots;
use igra::glam::Vec3;
use igra::random::Random;
use igra::spatial::{ALL_LAYERS, KdTree, NearestOptions, Neighbor, Octree, Seeker, Target};

fn cloud(seed: u64, count: usize) -> Vec<Vec3> {
    let mut random = Random::new(seed);
    (0..count).map(|_| Vec3::new(random.unit(), random.unit(), random.unit()) * 100.0).collect()
}

#[test]
fn kdtree_rebuilds_and_queries_small_and_pooled() {
    let _alone = alone();
    for (size, asked) in [(500, 10), (29_000, 800)] {
        let (points, mut tree) = (cloud(1, size), KdTree::new());
        let seekers: Vec<Seeker> = points[..asked].iter().map(|&at| Seeker { range: 3.0, ..Seeker::at(at) }).collect();
        let (mut neighbors, mut found) = (vec![Neighbor::NONE; 8 * asked], vec![0; asked]);
        let (mut slots, mut targets) = (vec![Slots::default(); asked], vec![Target::NONE; asked]);
        assert_no_allocation_once_warm(|| {
            tree.rebuild(&points, None).unwrap();
            tree.nearest(&points[..asked], 8, &NearestOptions::default(), &mut neighbors, &mut found).unwrap();
            tree.within(&seekers, &mut slots, &mut neighbors).unwrap();
            tree.choose(&seekers, None, None, &mut targets).unwrap();
        });
    }
}

#[test]
fn edits_of_both_trees() {
    let _alone = alone();
    let (frames, ids) = ([cloud(1, 400), cloud(2, 400)], (0..400).collect::<Vec<u32>>());
    let boxes = frames.each_ref().map(|frame| frame.iter().map(|&min| [min, min + 1.0]).collect::<Vec<_>>());
    let (mut points, mut octree) = (KdTree::new(), Octree::new());
    let (mut slots, mut touching) = ([Slots::default(); 10], [0; 100]);
    assert_no_allocation_once_warm(|| {
        points.insert(&ids, &frames[0], None).unwrap();
        points.move_to(&ids, &frames[1]).unwrap();
        points.remove(&ids).unwrap();
        octree.insert(&ids, &boxes[0], None).unwrap();
        octree.move_to(&ids, &boxes[1]).unwrap();
        octree.in_boxes(&boxes[1][..10], ALL_LAYERS, &mut slots, &mut touching).unwrap();
        octree.remove(&ids).unwrap();
    });
}
