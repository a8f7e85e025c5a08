//! Grid paths and flow fields on the Moving AI maps.

use super::array_search::ArraySearch;
use super::maps::{Map, assert_agree, to_float};
use bytemuck::Zeroable;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use std::hint::black_box;
use std::ptr::null;
use std::time::Instant;

const PEER: &str = "pathfinding A*";
const REQUESTS: usize = 40;
/// For rows on which the peer is slow.
const FEW_REQUESTS: usize = 16;
pub const HEADLINE_MAPS: [&str; 4] = ["brc202d", "Aftershock", "32room_000", "maze512-8-0"];
const OTHER_MAPS: [&str; 7] = ["8room_000", "AR0011SR", "Aurora", "Berlin_0_256", "arena", "battleground", "den520d"];

/// A grid with room for the answers.
pub struct Finder {
    pub grid: IgraGrid,
    paths: Vec<IgraPath>,
    pub cells: Vec<IgraCell>,
    pub options: Option<IgraPathOptions>,
}

impl Finder {
    pub fn new(map: &Map) -> Self {
        let count = map.requests.len();
        let (paths, cells) = (vec![IgraPath::zeroed(); count], vec![IgraCell::zeroed(); (count * 4096).max(1 << 20)]);
        Self { grid: map.grid(), paths, cells, options: None }
    }

    pub fn find(&mut self, requests: &[IgraPathRequest]) -> &[IgraPath] {
        let (paths, cells, room) = (self.paths.as_mut_ptr(), self.cells.as_mut_ptr(), self.cells.len() as u32);
        call!(igra_grid_find_paths(
            self.grid,
            requests.as_ptr(),
            requests.len() as u32,
            self.options.as_ref().map_or(null(), std::ptr::from_ref),
            paths,
            cells,
            room,
            &mut 0
        ));
        &self.paths[..requests.len()]
    }

    pub fn set(&mut self, cell: IgraCell, byte: u8) {
        call!(igra_grid_set_cells(self.grid, &cell, &byte, 1));
    }
}

impl Drop for Finder {
    fn drop(&mut self) {
        call!(igra_grid_destroy(self.grid));
    }
}

fn race_paths(suite: &Suite, name: &str, target: f64, map: impl FnOnce() -> Option<Map>) -> Option<f64> {
    let map = suite.wants(name).then(map)??;
    let (mut finder, items) = (Finder::new(&map), map.requests.len());
    for (path, &request) in finder.find(&map.requests).iter().zip(&map.requests) {
        assert_agree(path.cost, map.astar(request).1);
    }
    let peer = || map.requests.iter().for_each(|&request| drop(black_box(map.astar(request))));
    suite.race(Row { name, peer: PEER, items, target }, || finder.find(&map.requests).len(), peer)
}

fn paths(suite: &Suite, kind: &str, map_name: &str, target: f64, prepare: fn(Map) -> Map) -> Option<f64> {
    race_paths(suite, &format!("{kind}, {map_name}"), target, || Map::published(map_name, REQUESTS).map(prepare))
}

/// Against the A* that a game would write for its own grid.
fn paths_against_arrays(suite: &Suite, kind: &str, map_name: &str, prepare: fn(Map) -> Map) -> Option<f64> {
    let name = &format!("{kind}, {map_name}");
    let map = prepare(suite.wants(name).then(|| Map::published(map_name, REQUESTS))??);
    let (mut finder, mut peer) = (Finder::new(&map), ArraySearch::new(&map));
    for (path, &request) in finder.find(&map.requests).iter().zip(&map.requests) {
        assert_agree(path.cost, peer.find(request));
    }
    let theirs = || map.requests.iter().map(|&request| peer.find(request)).sum::<f32>();
    let row = Row { name, peer: "A* in arrays", items: REQUESTS, target: 0.0 };
    suite.race(row, || finder.find(&map.requests).len(), theirs)
}

type Layout = (&'static str, fn(Map) -> Map);

/// Other ways to lay costs over a map, and other neighbours.
const LAYOUTS: [Layout; 6] = [
    ("over a cost of 1 to 8 for each cell", |map| {
        map.with_costs(|x, y, random| 1 + random[(y * 509 + x) % random.len()] % 8)
    }),
    ("over hills of cost 1 to 8", |map| {
        let wave = |along: usize, length: f32| 1.75 * (along as f32 / length).sin();
        map.with_costs(|x, y, _| (5.0 + wave(x, 23.0) + wave(2 * y + x, 59.0)) as u8)
    }),
    ("over roads of cost 1 through 3", |map| map.with_costs(|x, y, _| if x % 64 < 2 || y % 64 < 2 { 1 } else { 3 })),
    ("over swamps of cost 4 in 1", |map| {
        map.with_costs(|x, y, random| if random[y / 8 * 200 + x / 8] < 32 { 4 } else { 1 })
    }),
    ("on four neighbours over patches", |map| map.with_patches().with_neighbors(IGRA_NEIGHBORS_FOUR)),
    ("on hexagons over patches", |map| map.with_patches().with_neighbors(IGRA_NEIGHBORS_HEX)),
];

/// Before each query a random open cell becomes a wall, or the last such wall opens again.
fn edited_paths(suite: &Suite, map_name: &str) -> Option<f64> {
    let name = &format!("Path after an edit, {map_name}");
    let mut map = suite.wants(name).then(|| Map::published(map_name, REQUESTS))??;
    let (mut finder, requests, mut random) = (Finder::new(&map), map.requests.clone(), fastrand::Rng::with_seed(2));
    let cells = std::iter::repeat_with(|| map.cell(random.u32(..map.width * map.height)));
    let edits: Vec<_> = cells
        .filter(|cell| map.is_open(cell.x, cell.y))
        .flat_map(|cell| [(cell, 0), (cell, 1)])
        .take(REQUESTS)
        .collect();
    let mut igra = || {
        let answer = |(&(cell, byte), request)| {
            finder.set(cell, byte);
            finder.find(std::slice::from_ref(request))[0].cost
        };
        edits.iter().zip(&requests).map(answer).collect::<Vec<_>>()
    };
    let mut peer = || {
        let answer = |(&(cell, byte), &request)| {
            map.set(cell, byte);
            map.astar(request).1
        };
        edits.iter().zip(&requests).map(answer).collect::<Vec<_>>()
    };
    igra().into_iter().zip(peer()).for_each(|(ours, theirs)| assert_agree(ours, theirs));
    suite.race(Row { name, peer: PEER, items: REQUESTS, target: 0.0 }, igra, peer)
}

/// The median of five runs.
pub fn milliseconds(mut work: impl FnMut()) -> f64 {
    let mut times = [(); 5].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[2].as_secs_f64() * 1e3
}

fn set_up(suite: &Suite, map_name: &str) -> Option<()> {
    let name = &format!("Path grid set-up, {map_name}");
    let map = suite.wants(name).then(|| Map::published(map_name, 1))??;
    suite.at_most(name, milliseconds(|| call!(igra_grid_destroy(map.grid()))), 50.0, "ms");
    Some(())
}

fn flow_field(suite: &Suite, map_name: &str) -> Option<f64> {
    let name = &format!("Flow field, {map_name}");
    let map = suite.wants(name).then(|| Map::published(map_name, 1))??;
    let (finder, goal, mut field) = (Finder::new(&map), map.requests[0].goal, IgraFlowField::zeroed());
    call!(igra_flow_field_create(&mut field));
    let igra = || {
        call!(igra_flow_field_start(field, finder.grid, &goal, 1, null()));
        call!(igra_flow_field_advance(field, finder.grid, 0, &mut 0));
    };
    igra();
    for (index, (_, cost)) in map.dijkstra(goal) {
        let (mut position, mut sample) = (IgraVec3::zeroed(), IgraFlowSample::zeroed());
        call!(igra_grid_cells_to_world(finder.grid, &map.cell(index), 1, 1, &mut position, 12));
        call!(igra_flow_field_sample(field, &position, 12, 1, &mut sample));
        assert_agree(sample.cost, to_float(cost));
    }
    let ratio =
        suite.race(Row { name, peer: "pathfinding Dijkstra", items: 1, target: 5.0 }, igra, || map.dijkstra(goal));
    call!(igra_flow_field_destroy(field));
    ratio
}

pub fn run(suite: &Suite) {
    let ratios = HEADLINE_MAPS.map(|map| paths(suite, "Optimal path", map, 50.0, |map| map));
    suite.mean("Optimal path, geometric mean", 200.0, &ratios);
    suite.mean("Path after an edit, geometric mean", 60.0, &HEADLINE_MAPS.map(|map| edited_paths(suite, map)));
    for map in OTHER_MAPS {
        paths(suite, "Path on another map", map, 10.0, |map| map);
    }
    for map in HEADLINE_MAPS {
        paths(suite, "Path over costs of 1 to 8", map, 20.0, Map::with_patches);
    }
    for map in HEADLINE_MAPS {
        paths_against_arrays(suite, "Optimal path", map, |map| map);
        paths_against_arrays(suite, "Path over costs of 1 to 8", map, Map::with_patches);
    }
    for (layout, prepare) in LAYOUTS {
        for map in ["brc202d", "Aftershock"] {
            race_paths(suite, &format!("Path {layout}, {map}"), 20.0, || {
                Map::published(map, FEW_REQUESTS).map(prepare)
            });
        }
    }
    for (layout, neighbors) in [("four neighbours", IGRA_NEIGHBORS_FOUR), ("hexagons", IGRA_NEIGHBORS_HEX)] {
        let map = || Some(Map::published("Aftershock", FEW_REQUESTS)?.with_neighbors(neighbors));
        race_paths(suite, &format!("Path on {layout} at one cost, Aftershock"), 20.0, map);
    }
    paths(suite, "Path on a noisy map", "random512-10-0", 20.0, |map| map);
    race_paths(suite, "Path in a maze with passages of one cell", 20.0, || Some(Map::maze(0, FEW_REQUESTS)));
    race_paths(suite, "Path in that maze with 5% of its walls open", 20.0, || Some(Map::maze(5, FEW_REQUESTS)));
    for map in ["Aftershock", "32room_000", "maze512-8-0", "random512-10-0"] {
        set_up(suite, map);
        flow_field(suite, map);
    }
    let name = "Paths on two threads";
    if let Some(map) = suite.wants(name).then(|| Map::published("brc202d", 1000)).flatten() {
        let mut finder = Finder::new(&map);
        suite.race_threads(name, 1000, 1.7, |paths| paths.copy_from_slice(finder.find(&map.requests)));
    }
}
