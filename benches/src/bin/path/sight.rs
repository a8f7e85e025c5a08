//! Fields of view and fog of war. `doryen-fov` is the peer, since it is quicker than `shadowcast`. It only sets flags,
//! and is not symmetric, so the cells themselves are checked against `symmetric-shadowcasting`.

use super::grids::Finder;
use super::maps::Map;
use bytemuck::Zeroable;
use doryen_fov::{FovAlgorithm, FovRecursiveShadowCasting, MapData};
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use std::collections::BTreeSet;
use std::ptr::null;

const RADIUS: u32 = 12;
const VIEWERS: usize = 1000;

fn viewers(map: &Map) -> Vec<IgraViewer> {
    let mut random = fastrand::Rng::with_seed(5);
    let cells = std::iter::repeat_with(|| map.cell(random.u32(..map.width * map.height)));
    let open = cells.filter(|cell| map.is_open(cell.x, cell.y)).take(VIEWERS);
    open.map(|cell| IgraViewer { cell, radius: RADIUS, ..IgraViewer::zeroed() }).collect()
}

fn symmetric_view(map: &Map, from: IgraCell) -> BTreeSet<[i32; 2]> {
    let (mut seen, radius) = (BTreeSet::new(), RADIUS as i32);
    let mut blocks = |(x, y): (isize, isize)| {
        (x as i32 - from.x).abs().max((y as i32 - from.y).abs()) > radius || !map.is_open(x as i32, y as i32)
    };
    let mut mark = |(x, y): (isize, isize)| _ = seen.insert([x as i32, y as i32]);
    symmetric_shadowcasting::compute_fov((from.x as isize, from.y as isize), &mut blocks, &mut mark);
    let is_on_map = |x: i32, y: i32| (x as u32) < map.width && (y as u32) < map.height;
    seen.retain(|&[x, y]| is_on_map(x, y) && (x - from.x).pow(2) + (y - from.y).pow(2) <= radius * radius);
    seen
}

fn field_of_view(suite: &Suite, map_name: &str) -> Option<f64> {
    let name = &format!("Field of view of radius 12, {map_name}");
    let map = suite.wants(name).then(|| Map::published(map_name, 1))??;
    let (finder, viewers, mut cells) = (Finder::new(&map), viewers(&map), [[0; 2]; 625]);
    let look = |viewer: &IgraViewer, cells: &mut [[i32; 2]; 625]| {
        let mut needed = 0;
        call!(igra_grid_field_of_view(finder.grid, viewer, null(), cells.as_mut_ptr().cast(), 625, &mut needed));
        needed as usize
    };
    let (mut flags, mut peer) =
        (MapData::new(map.width as usize, map.height as usize), FovRecursiveShadowCasting::new());
    flags.transparent = map.terrain.iter().map(|&byte| byte != 0).collect();
    let (mut ours, mut shared) = (0, 0);
    for viewer in &viewers {
        let count = look(viewer, &mut cells);
        assert_eq!(BTreeSet::from_iter(cells[..count].iter().copied()), symmetric_view(&map, viewer.cell));
        flags.clear_fov();
        peer.compute_fov(&mut flags, viewer.cell.x as usize, viewer.cell.y as usize, RADIUS as usize, true);
        ours += count;
        shared += cells[..count].iter().filter(|[x, y]| flags.is_in_fov(*x as usize, *y as usize)).count();
    }
    assert!(shared * 10 >= ours * 9, "{name}: the peer sees only {shared} of Igra's {ours} cells");
    let igra = || viewers.iter().map(|viewer| look(viewer, &mut cells)).sum::<usize>();
    suite.race(Row { name, peer: "doryen-fov", items: VIEWERS, target: 2.0 }, igra, || {
        for IgraViewer { cell, .. } in &viewers {
            peer.compute_fov(std::hint::black_box(&mut flags), cell.x as usize, cell.y as usize, RADIUS as usize, true);
        }
    })
}

fn fog(suite: &Suite) -> Option<()> {
    let names = ["Fog of 1,000 viewers on 512², for each cell", "Fog in which 100 of them move, for each that does"];
    let map = names.iter().any(|name| suite.wants(name)).then(|| Map::published("Aftershock", 1))??;
    let (finder, mut viewers, mut fog, mut looked) = (Finder::new(&map), viewers(&map), IgraFog::zeroed(), 0);
    let before = unsafe { igra_allocated_bytes() };
    call!(igra_fog_create(finder.grid, 1, null(), &mut fog));
    call!(igra_fog_update(fog, finder.grid, viewers.as_ptr(), VIEWERS as u32, &mut looked));
    suite.at_most(
        names[0],
        (unsafe { igra_allocated_bytes() } - before) as f64 / map.terrain.len() as f64,
        2.0,
        "bytes",
    );
    suite.time_at_most(names[1], VIEWERS / 10, 5000.0, || {
        viewers.iter_mut().step_by(10).for_each(|viewer| viewer.cell.x ^= 1);
        call!(igra_fog_update(fog, finder.grid, viewers.as_ptr(), VIEWERS as u32, &mut looked));
        assert_eq!(looked as usize, VIEWERS / 10);
    });
    call!(igra_fog_destroy(fog));
    Some(())
}

pub fn run(suite: &Suite) {
    for map in ["Aftershock", "brc202d", "8room_000", "random512-10-0"] {
        field_of_view(suite, map);
    }
    fog(suite);
}
