//! What a costly cell or a wide unit adds to a search, and answers that take none.

use super::grids::{Finder, milliseconds};
use super::maps::{Map, assert_agree};
use bytemuck::Zeroable;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};

const PEER: &str = "Igra's plain search";
const REQUESTS: usize = 40;

fn of_size(unit_size: u32) -> IgraPathOptions {
    let mut options = IgraPathOptions::zeroed();
    call!(igra_path_options_init(&mut options, size_of_val(&options) as u32));
    IgraPathOptions { unit_size, ..options }
}

/// The cells on which a unit of 3 can stand.
fn shrunk(map: &Map) -> Map {
    let fits = |IgraCell { x, y }| (0..9).all(|under| map.is_open(x + under % 3, y + under / 3));
    let terrain = (0..map.width * map.height).map(|index| u8::from(fits(map.cell(index)))).collect();
    Map::new(map.width, map.height, terrain, Vec::new())
}

/// `truth` is the map on which a plain search gives the right costs.
fn race(suite: &Suite, name: &str, target: f64, mut finder: Finder, plain: &Map, truth: &Map) -> Option<f64> {
    let (mut peer, requests) = (Finder::new(plain), &plain.requests);
    finder
        .find(requests)
        .iter()
        .zip(requests)
        .for_each(|(path, &request)| assert_agree(path.cost, truth.astar(request).1));
    suite.race(
        Row { name, peer: PEER, items: requests.len(), target },
        || finder.find(requests).len(),
        || peer.find(requests).len(),
    )
}

/// The cell is halfway along the longest path.
fn one_costly_cell(suite: &Suite, map_name: &str) -> Option<f64> {
    let name = &format!("Path with one cell of cost 2, {map_name}");
    let plain = suite.wants(name).then(|| Map::published(map_name, REQUESTS))??;
    let (mut muddy, longest) = (Map::published(map_name, REQUESTS)?, plain.astar(plain.requests[REQUESTS - 1]).0);
    muddy.set(plain.cell(longest[longest.len() / 2]), 2);
    race(suite, name, 0.5, Finder::new(&muddy), &plain, &muddy)
}

/// Only requests that the unit has a path for.
fn wide_unit(suite: &Suite, map_name: &str) -> Option<f64> {
    let name = &format!("Path for a unit of 3 cells, {map_name}");
    let mut plain = suite.wants(name).then(|| Map::published(map_name, 2 * REQUESTS))??;
    let truth = shrunk(&plain);
    plain.requests.retain(|&request| truth.is_open(request.start.x, request.start.y) && truth.astar(request).1 > 0.0);
    let mut finder = Finder::new(&plain);
    finder.options = Some(of_size(3));
    race(suite, name, 0.34, finder, &plain, &truth)
}

/// No door of this map is wide enough.
fn out_of_reach(suite: &Suite) -> Option<()> {
    let names = [
        "A new kind of unit, 32room_000",
        "A goal out of a unit's reach, 32room_000",
        "The closest cell in reach, 32room_000",
    ];
    let mut map = names.iter().any(|name| suite.wants(name)).then(|| Map::published("32room_000", 200))??;
    let truth = shrunk(&map);
    let is_cut_off = |request: &IgraPathRequest| {
        [request.start, request.goal].iter().all(|end| truth.is_open(end.x, end.y))
            && truth.astar(*request).0.is_empty()
    };
    map.requests.retain(is_cut_off);
    let (mut finder, count, mut size) = (Finder::new(&map), map.requests.len(), 3);
    let first_use = || {
        size += 1;
        call!(igra_grid_can_reach(finder.grid, map.requests.as_ptr(), 1, &of_size(size), &mut 0));
    };
    suite.at_most(names[0], milliseconds(first_use), 50.0, "ms");
    finder.options = Some(of_size(3));
    assert!(count > 0 && finder.find(&map.requests).iter().all(|path| path.outcome == IGRA_NONE));
    suite.time_at_most(names[1], count, 1000.0, || finder.find(&map.requests).len());
    let (requests, cells) = (map.requests.as_ptr(), finder.cells.as_mut_ptr());
    let closest = || call!(igra_grid_closest_reachable(finder.grid, requests, count as u32, &of_size(3), cells));
    suite.time_at_most(names[2], count, 10_000.0, closest);
    Some(())
}

pub fn run(suite: &Suite) {
    for map in ["Berlin_0_256", "Aftershock", "brc202d"] {
        one_costly_cell(suite, map);
        wide_unit(suite, map);
    }
    out_of_reach(suite);
}
