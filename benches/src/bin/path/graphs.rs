//! Graph searches against `petgraph`, on a road network: a jittered lattice whose edges cost 1 to 2 times their length.

use bytemuck::Zeroable;
use glam::Vec3;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use petgraph::algo::{astar, dijkstra, johnson, spfa};
use petgraph::graph::NodeIndex;
use petgraph::visit::Bfs;
use std::ptr::null_mut;

struct Roads {
    positions: Vec<Vec3>,
    ours: IgraGraph,
    theirs: petgraph::Graph<(), f32>,
}

impl Roads {
    fn new(side: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(3);
        let place =
            |node| Vec3::new((node % side) as f32 + random.f32() * 0.8, 0.0, (node / side) as f32 + random.f32() * 0.8);
        let positions: Vec<_> = (0..side * side).map(place).collect();
        let mut edges = Vec::new();
        for a in 0..side * side {
            for b in [(a % side + 1 < side).then_some(a + 1), (a / side + 1 < side).then_some(a + side)]
                .into_iter()
                .flatten()
            {
                let weight = positions[a as usize].distance(positions[b as usize]) * (1.0 + random.f32());
                edges.extend([IgraGraphEdge { from: a, to: b, weight }, IgraGraphEdge { from: b, to: a, weight }]);
            }
        }
        // The peer's lists are links through one array, which is fastest in this order.
        edges.sort_by_key(|edge| edge.from);
        let (mut ours, mut options) = (IgraGraph::zeroed(), IgraGraphOptions::zeroed());
        call!(igra_graph_options_init(&mut options, size_of_val(&options) as u32));
        options.directed = 1;
        call!(igra_graph_create(side * side, edges.as_ptr(), edges.len() as u32, &options, &mut ours));
        call!(igra_graph_set_positions(ours, positions.as_ptr().cast(), 12, side * side));
        let theirs = petgraph::Graph::from_edges(edges.iter().map(|edge| (edge.from, edge.to, edge.weight)));
        Self { positions, ours, theirs }
    }

    fn costs_from(&self, source: u32, algorithm: u32, costs: &mut [f32]) {
        let mut options = IgraGraphSearchOptions::zeroed();
        call!(igra_graph_search_options_init(&mut options, size_of_val(&options) as u32));
        options.algorithm = algorithm;
        let (costs, room) = (costs.as_mut_ptr(), costs.len() as u32);
        call!(igra_graph_costs_from(self.ours, &source, 1, &options, &mut 0, costs, null_mut(), room, &mut 0));
    }
}

impl Drop for Roads {
    fn drop(&mut self) {
        call!(igra_graph_destroy(self.ours));
    }
}

/// The peer adds in single precision.
fn assert_close(ours: f32, theirs: f32) {
    assert!((ours - theirs).abs() <= 1e-4 * theirs.max(1.0), "Igra says {ours}, and the peer {theirs}");
}

fn row(name: &str, items: usize) -> Row<'_> {
    Row { name, peer: "petgraph", items, target: 2.0 }
}

fn from_one_node<T>(
    suite: &Suite,
    name: &str,
    side: u32,
    algorithm: u32,
    peer: impl Fn(&Roads, NodeIndex) -> T,
    cost: impl Fn(&T, usize) -> f32,
) {
    if suite.wants(name) {
        let (roads, source) = (Roads::new(side), side * side / 3);
        let (mut costs, theirs) = (vec![0.0; roads.positions.len()], peer(&roads, source.into()));
        roads.costs_from(source, algorithm, &mut costs);
        costs.iter().enumerate().for_each(|(node, &ours)| assert_close(ours, cost(&theirs, node)));
        suite.race(row(name, 1), || roads.costs_from(source, algorithm, &mut costs), || peer(&roads, source.into()));
    }
}

/// The peer's walk gives no depths, so they are counted from the length of its queue.
fn depths(roads: &Roads, source: NodeIndex) -> Vec<f32> {
    let (mut walk, mut depths) = (Bfs::new(&roads.theirs, source), vec![0.0; roads.positions.len()]);
    let (mut depth, mut left) = (0.0, 1);
    while let Some(node) = walk.next(&roads.theirs) {
        depths[node.index()] = depth;
        (depth, left) = if left == 1 { (depth + 1.0, walk.stack.len()) } else { (depth, left - 1) };
    }
    depths
}

fn guided(suite: &Suite, name: &str) {
    const COUNT: usize = 16;
    let (roads, mut random) = (Roads::new(512), fastrand::Rng::with_seed(4));
    let requests =
        [(); COUNT].map(|()| IgraGraphRequest { start: random.u32(..512 * 512), goal: random.u32(..512 * 512) });
    let (mut paths, mut nodes) = ([IgraPath::zeroed(); COUNT], vec![0; COUNT * 2048]);
    let mut igra = || {
        let (from, to, room) = (requests.as_ptr(), nodes.as_mut_ptr(), nodes.len() as u32);
        call!(igra_graph_find_paths(
            roads.ours,
            from,
            COUNT as u32,
            std::ptr::null(),
            paths.as_mut_ptr(),
            to,
            room,
            &mut 0
        ));
        paths.map(|path| path.cost)
    };
    let peer = || {
        requests.map(|IgraGraphRequest { start, goal }| {
            let estimate = |node: NodeIndex| roads.positions[node.index()].distance(roads.positions[goal as usize]);
            astar(&roads.theirs, start.into(), |node| node == goal.into(), |edge| *edge.weight(), estimate).unwrap().0
        })
    };
    igra().into_iter().zip(peer()).for_each(|(ours, theirs)| assert_close(ours, theirs));
    suite.race(row(name, COUNT), igra, peer);
}

fn all_pairs(suite: &Suite, name: &str) {
    let (roads, mut costs) = (Roads::new(20), vec![0.0; 400 * 400]);
    let igra = |costs: &mut [f32]| {
        let mut table = IgraAllPairs::zeroed();
        call!(igra_all_pairs_create(roads.ours, &mut table));
        call!(igra_all_pairs_costs(table, costs.as_mut_ptr(), costs.len() as u32, &mut 0));
        call!(igra_all_pairs_destroy(table));
    };
    let peer = || johnson(&roads.theirs, |edge| *edge.weight()).unwrap();
    igra(&mut costs);
    assert_eq!(peer().len(), costs.len());
    peer().into_iter().for_each(|((from, to), cost)| assert_close(costs[from.index() * 400 + to.index()], cost));
    suite.race(row(name, 1), || igra(&mut costs), peer);
}

pub fn run(suite: &Suite) {
    from_one_node(
        suite,
        "Graph of 512² nodes, breadth first",
        512,
        IGRA_GRAPH_SEARCH_BREADTH_FIRST,
        depths,
        |all, node| all[node],
    );
    from_one_node(
        suite,
        "Graph of 512² nodes, Dijkstra",
        512,
        IGRA_GRAPH_SEARCH_DIJKSTRA,
        |roads, source| dijkstra(&roads.theirs, source, None, |edge| *edge.weight()),
        |all, node| all[&NodeIndex::new(node)],
    );
    from_one_node(
        suite,
        "Graph of 512² nodes, Bellman-Ford",
        512,
        IGRA_GRAPH_SEARCH_BELLMAN_FORD,
        // The queue-based form, as Igra's is.
        |roads, source| spfa(&roads.theirs, source, |edge| *edge.weight()).unwrap(),
        |all, node| all.distances[node],
    );
    type Race = fn(&Suite, &str);
    let others: [(_, Race); 2] = [("Graph of 512² nodes, A*", guided), ("Graph of 400 nodes, all pairs", all_pairs)];
    others.into_iter().filter(|(name, _)| suite.wants(name)).for_each(|(name, race)| race(suite, name));
}
