//! All pairs among moving boxes. parry3d keeps its tree and updates only the boxes that moved.

use crate::vector;
use fastrand::Rng;
use glam::Vec3;
use igra_bench::scenes::point;
use igra_bench::{Row, Suite, call};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Even,
    Spread,
    Resting,
    Clustered,
    OneHuge,
}

/// Two frames of boxes, each of which touches about one other.
fn frames(count: usize, layout: Layout) -> [Vec<[Vec3; 2]>; 2] {
    let (random, reach) = (&mut Rng::with_seed(5), (count as f32).cbrt());
    let clusters: Vec<Vec3> = (0..8).map(|_| point(random) * reach * 100.0).collect();
    let make = |index: usize| {
        let (center, half) = (point(random) * reach, point(random) * 0.25 + 0.5);
        let (center, half) = match layout {
            Layout::Spread => (center * 4.0, half * 0.1 * 100f32.powf(random.f32())),
            Layout::Clustered => (center / 2.0 + clusters[index % 8], half),
            Layout::OneHuge if index == count / 2 => (Vec3::ZERO, Vec3::splat(reach)),
            _ => (center, half),
        };
        let step = if layout == Layout::Resting && index >= count / 10 { Vec3::ZERO } else { point(random) * 0.1 };
        ([center - half, center + half], [center + step - half, center + step + half])
    };
    let (first, second) = (0..count).map(make).unzip();
    [first, second]
}

fn row(suite: &Suite, name: &str, count: usize, layout: Layout, target: f64) {
    if !suite.wants(name) {
        return;
    }
    let frames = frames(count, layout);
    let (mut ours, mut our_frame) = (vec![[0u32; 2]; 16 * count], 0);
    let mut igra = |pairs: &mut [[u32; 2]]| {
        our_frame ^= 1;
        let (boxes, mut found) = (frames[our_frame].as_ptr().cast(), 0);
        call!(igra_aabb_pairs(boxes, count as u32, pairs.as_mut_ptr().cast(), pairs.len() as u32, &mut found));
        found as usize
    };
    let peer_frames = frames
        .each_ref()
        .map(|boxes| Vec::from_iter(boxes.iter().map(|[min, max]| Aabb::new(vector(*min), vector(*max)))));
    let (mut tree, mut workspace) =
        (Bvh::from_leaves(BvhBuildStrategy::Binned, &peer_frames[0]), BvhWorkspace::default());
    let (mut theirs, mut their_frame) = (Vec::new(), 0);
    let moving = if layout == Layout::Resting { count / 10 } else { count };
    let mut parry = |pairs: &mut Vec<[u32; 2]>| {
        their_frame ^= 1;
        for (index, bounds) in (0..).zip(&peer_frames[their_frame][..moving]) {
            tree.insert_or_update_partially(*bounds, index, 0.0);
        }
        tree.refit(&mut workspace);
        pairs.clear();
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push([a.min(b), a.max(b)]));
    };
    let found = igra(&mut ours);
    parry(&mut theirs);
    theirs.sort_unstable();
    assert!(ours[..found] == theirs);
    suite.race(Row { name, peer: "parry3d", items: 1, target }, || igra(&mut ours), || parry(&mut theirs));
}

pub fn race(suite: &Suite) {
    for (size, count) in [("10k", 10_000), ("100k", 100_000)] {
        for (kind, layout, target) in [
            ("", Layout::Even, 2.0),
            (", sizes spread 100 to 1", Layout::Spread, 1.0),
            (", 90% at rest", Layout::Resting, 1.0),
            (", in far clusters", Layout::Clustered, 1.0),
            (", one of them huge", Layout::OneHuge, 1.0),
        ] {
            row(suite, &format!("Pairs among {size} moving boxes{kind}"), count, layout, target);
        }
    }
}
