//! The KD-tree against kiddo, and the quadtree and octree against rstar.

#[path = "spatial/boxtree.rs"]
mod boxtree;

use igra_bench::abi::{IgraKdTree, IgraNeighbor};
use igra_bench::{Row, Suite, call};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use std::hint::black_box;
use std::num::NonZero;
use std::ptr::null;

const QUERIES: usize = 10_000;

fn cloud<const D: usize>(shape: &str, count: usize, seed: u64) -> Vec<[f32; D]> {
    let mut random = fastrand::Rng::with_seed(1);
    let centers: Vec<[f32; D]> = (0..50).map(|_| [(); D].map(|()| random.f32() * 1000.0)).collect();
    random.seed(seed);
    let side = (count as f64).powf(1.0 / D as f64).ceil() as usize;
    let point = |index: usize| {
        std::array::from_fn(|axis| match shape {
            "clustered" => centers[index % centers.len()][axis] + (random.f32() + random.f32() + random.f32()) * 8.0,
            "flat" if axis == 1 => random.f32() * 0.01,
            "lattice" => (index / side.pow(axis as u32) % side) as f32 * 1000.0 / side as f32,
            _ => random.f32() * 1000.0,
        })
    };
    (0..count).map(point).collect()
}

struct Tree<const D: usize>(IgraKdTree);

impl<const D: usize> Tree<D> {
    fn new(points: &[[f32; D]]) -> Self {
        let mut tree = Self(IgraKdTree { bits: 0 });
        call!(igra_kdtree_create(D as u32, &mut tree.0));
        tree.rebuild(points);
        tree
    }

    fn rebuild(&self, points: &[[f32; D]]) {
        call!(igra_kdtree_rebuild(self.0, points.as_ptr().cast(), 4 * D as u32, points.len() as u32, null()));
    }

    fn nearest(&self, queries: &[[f32; D]], k: usize, neighbors: &mut [IgraNeighbor], found: &mut [i32]) {
        let (from, count, to) = (queries.as_ptr().cast(), queries.len() as u32, neighbors.as_mut_ptr());
        call!(igra_kdtree_nearest(self.0, from, 4 * D as u32, count, k as u32, null(), to, found.as_mut_ptr()));
    }
}

impl<const D: usize> Drop for Tree<D> {
    fn drop(&mut self) {
        call!(igra_kdtree_destroy(self.0));
    }
}

fn outputs(k: usize) -> (Vec<IgraNeighbor>, Vec<i32>) {
    (vec![bytemuck::Zeroable::zeroed(); QUERIES * k], vec![0; QUERIES])
}

fn kdtree<const D: usize>(suite: &Suite, shape: &str, count: usize) {
    let points = cloud::<D>(shape, count, 2);
    let queries = cloud::<D>(if shape == "lattice" { "uniform" } else { shape }, QUERIES, 3);
    let name = |work: &str| format!("KD-tree {work}, {}k {shape} points, {D}D", count / 1000);
    let target = |uniform: f64| if shape == "uniform" { uniform } else { 1.0 };
    let build = || ImmutableKdTree::<f32, D>::new_from_slice(&points).unwrap();
    let (ours, theirs) = (Tree::new(&points), build());
    for (k, uniform) in [(1, 1.5), (8, 1.3)] {
        let farthest = |query: &[f32; D]| match k {
            1 => theirs.query(query).nearest_one::<SquaredEuclidean<f32>>().execute().distance,
            _ => {
                theirs.query(query).nearest_n::<SquaredEuclidean<f32>>(NonZero::new(k).unwrap()).execute()[k - 1]
                    .distance
            }
        };
        let (mut neighbors, mut found) = outputs(k);
        ours.nearest(&queries, k, &mut neighbors, &mut found);
        for (query, slots) in queries.iter().zip(neighbors.chunks(k)) {
            assert!((slots[k - 1].distance_squared - farthest(query)).abs() <= farthest(query) * 1e-5);
        }
        let row = Row { name: &name(&format!("nearest {k}")), peer: "kiddo", items: QUERIES, target: target(uniform) };
        let kiddo = || queries.iter().for_each(|query| _ = black_box(farthest(query)));
        suite.race(row, || ours.nearest(&queries, k, &mut neighbors, &mut found), kiddo);
        if k == 1 && shape == "uniform" {
            let row = Row { name: &name("nearest 1, one per call"), peer: "kiddo", items: QUERIES, target: 1.0 };
            let singly = || queries.chunks(1).for_each(|query| ours.nearest(query, k, &mut neighbors, &mut found));
            suite.race(row, singly, kiddo);
        }
    }

    // kiddo cannot keep its buffers. A shutdown frees Igra's scratch, so that its new tree starts from nothing too.
    let from_nothing = || {
        call!(igra_shutdown());
        Tree::new(&points)
    };
    suite.race(Row { name: &name("build"), peer: "kiddo", items: 1, target: target(2.0) }, from_nothing, build);
    let row = Row { name: &name("rebuild in kept buffers"), peer: "kiddo, which allocates", items: 1, target: 0.0 };
    suite.race(row, || ours.rebuild(&points), build);
}

fn edits_against_rebuilds(suite: &Suite) {
    let (points, goals) = (cloud::<3>("uniform", 100_000, 2), cloud::<3>("uniform", 100_000, 4));
    let (edited, rebuilt, ids) = (Tree::new(&points), Tree::new(&points), Vec::from_iter(0..100_000));
    let nearest = |tree: &Tree<3>| {
        let (mut neighbors, mut found) = outputs(1);
        tree.nearest(&cloud("uniform", QUERIES, 3), 1, &mut neighbors, &mut found);
        Vec::from_iter(neighbors.iter().map(|neighbor| neighbor.id))
    };
    for count in [1000, 10_000] {
        let name = &format!("KD-tree: move {}% of 100k points a frame", count / 1000);
        // A pass over all the points includes the rebuilds that edits bring on.
        let edit = |places: &Vec<[f32; 3]>| {
            for (ids, places) in ids.chunks(count).zip(places.chunks(count)) {
                call!(igra_kdtree_move(edited.0, ids.as_ptr(), places.as_ptr().cast(), 12, count as u32));
            }
        };
        let there_and_back = [&goals, &points];
        for places in there_and_back {
            edit(places);
            rebuilt.rebuild(places);
            assert!(nearest(&edited) == nearest(&rebuilt), "{name}: the trees differ");
        }
        let rebuild = |places: &Vec<_>| ids.chunks(count).for_each(|_| rebuilt.rebuild(places));
        let row = Row { name, peer: "Igra's rebuild", items: 2 * ids.len() / count, target: 0.0 };
        suite.race(row, || there_and_back.map(edit), || there_and_back.map(rebuild));
    }
}

fn threads_and_small_calls(suite: &Suite) {
    let (tree, queries) = (Tree::new(&cloud::<3>("uniform", 100_000, 2)), cloud::<3>("uniform", QUERIES, 3));
    let (mut neighbors, mut found) = outputs(8);
    suite.race_threads("Neighbours on two threads", QUERIES, 1.7, |neighbors: &mut [[IgraNeighbor; 8]]| {
        tree.nearest(&queries, 8, neighbors.as_flattened_mut(), &mut found)
    });

    let ask_singly = || {
        let (mut neighbors, mut found) = outputs(1);
        (0..10).for_each(|_| queries.chunks(1).for_each(|query| tree.nearest(query, 1, &mut neighbors, &mut found)));
    };
    let two_askers = || std::thread::scope(|scope| (scope.spawn(ask_singly), ask_singly()).1);
    let row = Row { name: "Single questions from two threads", peer: "one thread", items: 20 * QUERIES, target: 1.6 };
    suite.race(row, two_askers, || (ask_singly(), ask_singly()));

    let calls = 100_000;
    let empty_batches = || (0..calls).for_each(|_| tree.nearest(&[], 1, &mut neighbors, &mut found));
    suite.time_at_most("The boundary of a nearest query: guard, handle and 7 arguments", calls, 15.0, empty_batches);
    let counts = || (0..calls).for_each(|_| call!(igra_kdtree_count(tree.0, &mut 0)));
    suite.time_at_most("The boundary of the simplest call: guard, handle and 1 argument", calls, 15.0, counts);
}

fn main() {
    let suite = Suite::start();
    for (shape, count) in
        [("uniform", 100_000), ("uniform", 10_000), ("clustered", 100_000), ("flat", 100_000), ("lattice", 100_000)]
    {
        kdtree::<3>(&suite, shape, count);
        if shape == "uniform" {
            kdtree::<2>(&suite, shape, count);
        }
    }
    edits_against_rebuilds(&suite);
    threads_and_small_calls(&suite);
    boxtree::race::<2>(&suite, "Quadtree");
    boxtree::race::<3>(&suite, "Octree");
}
