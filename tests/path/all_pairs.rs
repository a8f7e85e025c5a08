//! All pairs against the textbook Floyd-Warshall, down to which of several equally cheap paths is chosen.

use crate::graph_cases::kind;
use igra::path::{AllPairs, Edge, Graph, GraphRequest, Path};
use igra::random::Random;

/// Each pair's cost, and the node before the last. Weights are whole, so sums are exact.
fn textbook(nodes: usize, steps: impl Iterator<Item = Edge>) -> Vec<Vec<(f32, u32)>> {
    let row = |from| (0..nodes).map(|to| (if to == from { 0.0 } else { f32::INFINITY }, from as u32)).collect();
    let mut table: Vec<Vec<_>> = (0..nodes).map(row).collect();
    for Edge { from, to, weight } in steps {
        let cost = &mut table[from as usize][to as usize].0;
        *cost = cost.min(weight);
    }
    for via in 0..nodes {
        let onward = table[via].clone();
        for row in &mut table {
            let first = row[via].0;
            for (entry, &(second, before)) in row.iter_mut().zip(&onward) {
                *entry = if first + second < entry.0 { (first + second, before) } else { *entry };
            }
        }
    }
    table
}

#[test]
fn sparse_and_dense_graphs_get_the_textbook_costs_and_paths() {
    for seed in 0..48 {
        let mut random = Random::new(seed);
        let (nodes, is_directed) = (random.between(80, 120), seed % 2 == 0);
        let (edges_each, weights) = ([1, 2, 3, 60][seed as usize / 2 % 4], [1, 2, 9][seed as usize / 8 % 3]);
        // Going downhill makes an edge negative, but never a cycle.
        let heights: Vec<_> = (0..nodes).map(|_| random.below(if seed < 24 && is_directed { 6 } else { 1 })).collect();
        let mut edge = || {
            let (from, to) = (random.below(nodes), random.below(nodes));
            let weight = (random.below(weights) + heights[to as usize]) as f32 - heights[from as usize] as f32;
            Edge { from, to, weight: if random.below(20) == 0 { f32::INFINITY } else { weight } }
        };
        let edges: Vec<_> = (0..nodes * edges_each).map(|_| edge()).collect();
        let back = edges.iter().filter(|_| !is_directed).map(|edge| Edge { from: edge.to, to: edge.from, ..*edge });
        let expected = textbook(nodes as usize, edges.iter().copied().chain(back));

        let all = AllPairs::new(&Graph::new(nodes, &edges, &kind(is_directed)).unwrap()).unwrap();
        assert!(all.costs().iter().eq(expected.iter().flatten().map(|entry| &entry.0)), "seed {seed}");
        let (mut paths, mut steps) = (vec![Path::default(); nodes as usize], vec![0; (nodes * nodes) as usize]);
        for (start, row) in (0..).zip(&expected) {
            let requests: Vec<_> = (0..nodes).map(|goal| GraphRequest { start, goal }).collect();
            all.paths(&requests, &mut paths, &mut steps).unwrap();
            for step in paths.iter().flat_map(|path| steps[path.range()].windows(2)) {
                assert_eq!(step[0], row[step[1] as usize].1, "seed {seed}, from {start}");
            }
        }
    }
}
