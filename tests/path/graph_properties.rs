//! Every graph algorithm against `petgraph`, after random edits. Weights are multiples of 1/4, so sums are exact.

use crate::graph_cases::{by, kind};
use igra::glam::Vec3;
use igra::path::{Algorithm, AllPairs, Edge, Graph, GraphRequest, GraphSearch, GraphWalker, Path};
use igra::random::Random;
use igra::{NO_ID, Outcome};

struct Case {
    random: Random,
    graph: Graph,
    edges: Vec<Edge>,
    lowest_weight: f32,
}

impl Case {
    fn new(seed: u64, lowest_weight: f32) -> Self {
        let mut random = Random::new(seed);
        let (nodes, directed) = (random.between(1, 40), lowest_weight < 0.0 || random.below(2) == 0);
        let mut graph = Graph::new(nodes, &[], &kind(directed)).unwrap();
        if random.below(3) > 0 {
            let positions = (0..nodes).map(|_| Vec3::new(random.below(9) as f32, 0.0, random.below(9) as f32));
            graph.set_positions(&positions.collect::<Vec<_>>()).unwrap();
        }
        let mut case = Self { random, graph, edges: Vec::new(), lowest_weight };
        let count = 1 + case.random.below(3 * nodes);
        case.add_edges(count);
        (0..case.random.below(4)).for_each(|_| case.edit());
        case
    }

    fn node(&mut self) -> u32 {
        self.random.below(self.graph.node_count())
    }

    /// With positions, about the edge's length, so that they guide the search.
    fn weight(&mut self, from: u32, to: u32) -> f32 {
        let position = |node: u32| self.graph.positions().get(node as usize).copied().unwrap_or_default();
        let weight =
            position(from).distance(position(to)).ceil() + self.lowest_weight + self.random.below(12) as f32 / 4.0;
        if self.random.below(10) == 0 { f32::INFINITY } else { weight }
    }

    fn add_edges(&mut self, count: u32) {
        let first = self.edges.len();
        for _ in 0..count {
            let (from, to) = (self.node(), self.node());
            let weight = self.weight(from, to);
            self.edges.push(Edge { from, to, weight });
        }
        self.graph.add_edges(&self.edges[first..]).unwrap();
    }

    fn edit(&mut self) {
        if self.random.below(5) == 0 {
            return self.add_edges(2);
        }
        let edited = [(); 4].map(|()| self.random.below(self.edges.len() as u32));
        let weights = edited.map(|edge| {
            let Edge { from, to, .. } = self.edges[edge as usize];
            self.edges[edge as usize].weight = self.weight(from, to);
            self.edges[edge as usize].weight
        });
        self.graph.set_weights(&edited, &weights).unwrap();
    }

    fn open_steps(&self) -> impl Iterator<Item = (u32, u32, f32)> {
        let ways = if self.graph.is_directed() { 1 } else { 2 };
        let both = move |&Edge { from, to, weight }| [(from, to, weight), (to, from, weight)].into_iter().take(ways);
        self.edges.iter().filter(|edge| edge.weight.is_finite()).flat_map(both)
    }

    /// The peer's costs from a node, or `None` if it meets a negative cycle.
    fn costs(&self, start: u32, weigh: fn(f32) -> f32) -> Option<Vec<f32>> {
        let mut peer = petgraph::Graph::<(), f32>::new();
        (0..self.graph.node_count()).for_each(|_| _ = peer.add_node(()));
        // The peer runs one round fewer than there are nodes.
        peer.add_node(());
        peer.extend_with_edges(self.open_steps().map(|(from, to, weight)| (from, to, weigh(weight))));
        let mut costs = petgraph::algo::bellman_ford(&peer, start.into()).ok()?.distances;
        costs.pop();
        Some(costs)
    }

    fn walk(&self, nodes: &[u32], weigh: fn(f32) -> f32) -> f32 {
        let step = |ends: &[u32]| {
            let parallel = self.open_steps().filter(|&(from, to, _)| [from, to] == ends);
            parallel.map(|(.., weight)| weigh(weight)).min_by(f32::total_cmp).expect("an open edge")
        };
        nodes.windows(2).map(step).sum()
    }

    #[track_caller]
    fn check(&self, request: GraphRequest, path: Path, nodes: &[u32], cost: f32, weigh: fn(f32) -> f32) {
        if cost.is_infinite() {
            return assert_eq!((path.outcome, nodes), (Outcome::NONE, &[][..]));
        }
        assert_eq!((path.outcome, path.cost, self.walk(nodes, weigh)), (Outcome::FOUND, cost, cost));
        assert_eq!((nodes[0], nodes[nodes.len() - 1]), (request.start, request.goal));
    }

    fn check_all_pairs(&self, start: u32, costs: &[f32]) {
        let (table, count) = (AllPairs::new(&self.graph).unwrap(), costs.len());
        assert_eq!(&table.costs()[start as usize * count..][..count], costs);
        let requests: Vec<_> = (0..count as u32).map(|goal| GraphRequest { start, goal }).collect();
        let (mut paths, mut nodes) = (vec![Path::default(); count], vec![0; count * count]);
        table.paths(&requests, &mut paths, &mut nodes).unwrap();
        for ((&request, path), &cost) in requests.iter().zip(paths).zip(costs) {
            self.check(request, path, &nodes[path.range()], cost, |weight| weight);
        }
    }
}

fn every_algorithm_agrees(seed: u64) {
    let mut case = Case::new(seed, 0.0);
    let (start, count) = (case.node(), case.graph.node_count() as usize);
    let loaded = Graph::load(&case.graph.save().unwrap()).unwrap();
    assert_eq!(loaded.edges(), case.edges);
    case.check_all_pairs(start, &case.costs(start, |weight| weight).unwrap());
    for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::BreadthFirst, Algorithm::BellmanFord] {
        let weigh = if algorithm == Algorithm::BreadthFirst { |_| 1.0 } else { |weight| weight };
        let mut options = by(algorithm);
        options.max_cost = [f32::INFINITY, 2.0, 9.0][case.random.below(3) as usize];
        let within = |cost: f32| if cost <= options.max_cost { cost } else { f32::INFINITY };
        let expected: Vec<_> = case.costs(start, weigh).unwrap().into_iter().map(within).collect();

        let (mut costs, mut previous) = (vec![0.0; count], vec![0; count]);
        case.graph.costs_from(&[start, start], &options, &mut costs, Some(&mut previous)).unwrap();
        assert_eq!(costs, expected);
        for (node, before) in (0..).zip(previous) {
            assert_eq!(before == NO_ID, node == start || costs[node as usize].is_infinite());
            assert!(
                before == NO_ID || costs[before as usize] + case.walk(&[before, node], weigh) == costs[node as usize]
            );
        }

        let requests: Vec<_> = (0..count as u32).map(|goal| GraphRequest { start, goal }).collect();
        let (mut paths, mut nodes, mut search) =
            (vec![Path::default(); count], vec![0; count * count], GraphSearch::default());
        case.graph.find_paths(&requests, &options, &mut paths, &mut nodes).unwrap();
        for ((&request, path), cost) in requests.iter().zip(paths).zip(expected) {
            case.check(request, path, &nodes[path.range()], cost, weigh);
            search.start(&loaded, start, request.goal, &options).unwrap();
            while search.advance(&loaded, 2).unwrap().outcome == Outcome::IN_PROGRESS {}
            assert_eq!(search.nodes(), &nodes[path.range()], "slices or edits left a trace");
        }
    }
}

fn negative_weights_give_paths_or_a_cycle(seed: u64) {
    let mut case = Case::new(seed, -0.75);
    let (request, mut nodes) = (GraphRequest { start: case.node(), goal: case.node() }, Vec::new());
    let check_cycle = |path: Path, nodes: &[u32]| {
        assert_eq!((path.outcome, nodes.first()), (Outcome::NEGATIVE_CYCLE, nodes.last()));
        assert!(case.walk(nodes, |weight| weight) <= path.cost && path.cost < 0.0);
    };
    let path = case.graph.find_path(request.start, request.goal, &by(Algorithm::BellmanFord), &mut nodes).unwrap();
    match case.costs(request.start, |weight| weight) {
        Some(costs) => case.check(request, path, &nodes, costs[request.goal as usize], |weight| weight),
        None => check_cycle(path, &nodes),
    }
    let mut nodes = [0; 41];
    let cycle = case.graph.find_negative_cycle(&mut nodes).unwrap();
    if (0..case.graph.node_count()).all(|start| case.costs(start, |weight| weight).is_some()) {
        assert_eq!(cycle.outcome, Outcome::NONE);
        case.check_all_pairs(request.start, &case.costs(request.start, |weight| weight).unwrap());
    } else {
        check_cycle(cycle, &nodes[cycle.range()]);
    }
}

fn a_walker_replans_as_if_afresh(seed: u64) {
    let mut case = Case::new(seed, 0.0);
    let (mut start, goal, mut walker) = (case.node(), case.node(), GraphWalker::default());
    for _ in 0..12 {
        walker.plan(&case.graph, start, goal, 2).unwrap();
        case.edit();
        while walker.plan(&case.graph, start, goal, 3).unwrap().outcome == Outcome::IN_PROGRESS {}
        let (path, mut fresh) = (walker.plan(&case.graph, start, goal, 1).unwrap(), GraphWalker::default());
        let cost = case.costs(start, |weight| weight).unwrap()[goal as usize];
        case.check(GraphRequest { start, goal }, path, walker.nodes(), cost, |weight| weight);
        assert_eq!((fresh.plan(&case.graph, start, goal, 0).unwrap(), fresh.nodes()), (path, walker.nodes()));
        start = walker.nodes().get(1).copied().unwrap_or_else(|| case.node());
    }
}

/// The potentials make edges negative, and leave the order of the costs no guide to that of the work.
#[test]
fn bellman_ford_scans_the_nodes_of_a_lattice_less_than_twice() {
    const SIDE: u32 = 200;
    let mut random = Random::new(1);
    let (potentials, mut edges) = (Vec::from_iter((0..SIDE * SIDE).map(|_| random.below(100) as f32)), Vec::new());
    for (a, b) in (0..SIDE * SIDE).flat_map(|a| [(a, a + 1), (a, a + SIDE)]) {
        if b < SIDE * SIDE && (b % SIDE != 0 || b == a + SIDE) {
            let (length, rise) = (random.between(1, 9) as f32, potentials[b as usize] - potentials[a as usize]);
            edges.extend([
                Edge { from: a, to: b, weight: length + rise },
                Edge { from: b, to: a, weight: length - rise },
            ]);
        }
    }
    let (graph, mut search) = (Graph::new(SIDE * SIDE, &edges, &kind(true)).unwrap(), GraphSearch::default());
    search.start(&graph, SIDE * SIDE / 2, 0, &by(Algorithm::BellmanFord)).unwrap();
    assert_eq!(search.advance(&graph, (2 * SIDE * SIDE).into()).unwrap().outcome, Outcome::FOUND);
}

for_many_seeds!(500; every_algorithm_agrees, negative_weights_give_paths_or_a_cycle, a_walker_replans_as_if_afresh);
