//! Graphs with known answers.

use igra::Outcome;
use igra::glam::Vec3;
use igra::path::{Algorithm, AllPairs, Edge, Graph, GraphOptions, GraphSearchOptions, GraphWalker};

pub fn by(algorithm: Algorithm) -> GraphSearchOptions {
    let mut options = GraphSearchOptions::default();
    options.algorithm = algorithm;
    options
}

pub fn kind(directed: bool) -> GraphOptions {
    let mut options = GraphOptions::default();
    options.directed = directed;
    options
}

fn directed(nodes: u32, edges: &[(u32, u32, f32)]) -> igra::Result<Graph> {
    Graph::new(
        nodes,
        &edges.iter().map(|&(from, to, weight)| Edge { from, to, weight }).collect::<Vec<_>>(),
        &kind(true),
    )
}

#[test]
fn the_first_path_to_touch_the_goal_is_not_always_the_cheapest() {
    let [s, a, b, c, d, t] = [0, 1, 2, 3, 4, 5];
    let edges = [(s, a, 18.0), (s, c, 15.0), (a, b, 9.0), (c, b, 14.0), (c, d, 7.0), (b, t, 28.0), (d, t, 36.0)];
    let (graph, mut nodes) = (directed(6, &edges).unwrap(), Vec::new());
    for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::BellmanFord] {
        assert_eq!(graph.find_path(s, t, &by(algorithm), &mut nodes).unwrap().cost, 55.0);
        assert_eq!(nodes, [s, a, b, t]);
    }
    let mut outcome = |start, goal| graph.find_path(start, goal, &by(Algorithm::AStar), &mut nodes).unwrap().outcome;
    assert_eq!(
        [outcome(t, s), outcome(6, s), outcome(s, 6)],
        [Outcome::NONE, Outcome::START_OUTSIDE, Outcome::GOAL_OUTSIDE]
    );
}

#[test]
fn a_matrix_lists_its_edges_row_by_row() {
    let (matrix, mut options) = ([0.0, 2.0, f32::INFINITY, 2.0, 0.0, 5.0, f32::INFINITY, 5.0, 0.0], kind(false));
    let edges = [Edge { from: 0, to: 1, weight: 2.0 }, Edge { from: 1, to: 2, weight: 5.0 }];
    assert_eq!(Graph::from_matrix(3, &matrix, &options).unwrap().edges(), edges);
    (options.directed, options.zero_is_edge) = (true, true);
    assert_eq!(Graph::from_matrix(3, &matrix, &options).unwrap().edges().len(), 7);
}

#[test]
fn the_greatest_weights_stay_exact_beside_the_least() {
    let (huge, tiny) = ((1u64 << 34) as f32, 1.0 / (1 << 24) as f32);
    let graph = directed(4, &[(0, 1, huge), (1, 3, 2.0 * tiny), (0, 2, huge), (2, 3, tiny)]).unwrap();
    let mut nodes = Vec::new();
    for _ in 0..20 {
        graph.find_path(0, 3, &by(Algorithm::Dijkstra), &mut nodes).unwrap();
        assert_eq!(nodes, [0, 2, 3]);
    }
    assert_eq!(directed(1000, &[(0, 0, -huge)]).unwrap().find_negative_cycle(&mut [0; 2]).unwrap().cost, -huge);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let edges = [(0, 1, 1.0), (1, 0, -2.0)];
    let mut graph = directed(2, &edges).unwrap();
    let saved = graph.save();
    for (result, message) in [
        (directed(1, &edges).map(drop), "`edges[0]` goes from 0 to 1, but the graph has 1 nodes"),
        (directed(1, &[(0, 0, f32::NAN)]).map(drop), "`edges[0]` has weight NaN"),
        (
            graph.find_path(0, 1, &by(Algorithm::AStar), &mut Vec::new()).map(drop),
            "`edges[1]` from 1 to 0 has weight -2",
        ),
        (GraphWalker::default().plan(&graph, 0, 1, 0).map(drop), "`edges[1]` from 1 to 0 has weight -2"),
        (graph.set_weights(&[0, 2], &[5.0, 5.0]), "`edges[1]` is 2, but the graph has 2 edges"),
        (graph.set_weights(&[0, 0, 1], &[3.0, 6e10, 6e10]), "`the sum of all weights` comes to"),
        (graph.set_positions(&[Vec3::ZERO, Vec3::NAN]), "`positions[1]` is not finite"),
        (AllPairs::new(&graph).map(drop), "`graph` has a negative cycle of 2 edges"),
        (AllPairs::new(&directed(4097, &[]).unwrap()).map(drop), "`node_count` comes to 4097, past the limit of 4096"),
        (
            Graph::from_matrix(2, &[0.0, 1.0, 2.0, 0.0], &kind(false)).map(drop),
            "`matrix[2]` is 2 from 1 to 0 but 1 back",
        ),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert_eq!(graph.save(), saved);
}
