//! D* Lite against searching afresh, when a wall appears just ahead of the walker.

use super::grids::Finder;
use super::maps::{Map, assert_agree};
use bytemuck::Zeroable;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use std::ptr::null;

const REQUESTS: usize = 8;
const OWN_SEARCH: &str = "Igra's search";

fn replan(suite: &Suite, map_name: &str, has_costs: bool, peer: &str) -> Option<f64> {
    let name = &format!("Replan after a nearby change, {map_name}{}", if has_costs { " with costs" } else { "" });
    let map = suite.wants(name).then(|| Map::published(map_name, REQUESTS))??;
    let mut map = if has_costs { map.with_patches() } else { map };
    let (mut finder, mut fresh, requests) = (Finder::new(&map), Finder::new(&map), map.requests.clone());
    let mut walks = Vec::new();
    for request in &requests {
        finder.find(&[*request]);
        let (mut walker, ahead) = (IgraGridWalker::zeroed(), finder.cells[5]);
        call!(igra_grid_walker_create(&mut walker));
        call!(igra_grid_walker_set_goal(walker, finder.grid, &request.goal, null()));
        walks.push((walker, *request, ahead, map.terrain[map.index(ahead) as usize]));
    }
    // Each walker meets its wall, and then sees it go.
    let steps =
        || walks.iter().flat_map(|&(walker, request, cell, byte)| [0, byte].map(|byte| (walker, request, cell, byte)));
    let mut igra = || {
        let plan = |(walker, request, cell, byte): (_, IgraPathRequest, _, _)| {
            let mut path = IgraPath::zeroed();
            finder.set(cell, byte);
            call!(igra_grid_walker_plan(walker, finder.grid, &request.start, 0, &mut path));
            call!(igra_grid_walker_cells(walker, finder.cells.as_mut_ptr(), finder.cells.len() as u32, &mut 0));
            path.cost
        };
        steps().map(plan).collect::<Vec<_>>()
    };
    let mut afresh = || {
        let search = |(_, request, cell, byte)| {
            if peer == OWN_SEARCH {
                fresh.set(cell, byte);
                return fresh.find(&[request])[0].cost;
            }
            map.set(cell, byte);
            map.astar(request).1
        };
        steps().map(search).collect::<Vec<_>>()
    };
    igra().into_iter().zip(afresh()).for_each(|(ours, theirs)| assert_agree(ours, theirs));
    let ratio = suite.race(Row { name, peer, items: 2 * REQUESTS, target: 5.0 }, igra, afresh);
    walks.iter().for_each(|&(walker, ..)| call!(igra_grid_walker_destroy(walker)));
    ratio
}

pub fn run(suite: &Suite) {
    for map in ["Aftershock", "32room_000"] {
        replan(suite, map, false, "pathfinding A*");
        replan(suite, map, false, OWN_SEARCH);
        replan(suite, map, true, OWN_SEARCH);
    }
}
