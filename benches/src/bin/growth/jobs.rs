//! A job for each domain. Inputs spread out as they grow, so that each item's share of the work should stay level.

use crate::Prepare;
use bytemuck::{Zeroable, cast, zeroed_vec};
use fastrand::Rng;
use glam::{Mat4, Vec3};
use igra_bench::abi::*;
use igra_bench::call;
use igra_bench::scenes::{Triangles, World, point, rays};
use std::ptr::{null, null_mut};

type Job = Box<dyn FnMut()>;

pub fn for_each(mut run: impl FnMut(&str, usize, &Prepare)) {
    run("Hierarchy, one chain", 10_000, &hierarchy);
    for shape in ["uniform", "clustered", "equal"] {
        run(&format!("KD-tree and a query per 10 points, {shape}"), 10_000, &move |count| kdtree(cloud(shape, count)));
    }
    for shape in ["uniform", "clustered", "equal", "one huge"] {
        run(&format!("Octree and 100 queries, {shape}"), 10_000, &move |count| octree(boxes(shape, count)));
    }
    for shape in ["uniform", "one huge"] {
        run(&format!("Box pairs, {shape}"), 10_000, &move |count| pairs(boxes(shape, count)));
        run(&format!("World, contacts and a ray each, {shape}"), 3000, &move |count| world(boxes(shape, count)));
    }
    run("Box pairs, long thin bars", 20_000, &|count| pairs(bars(count)));
    run("World and contacts, parked on one spot", 10_000, &parked);
    for (order, spacing) in [("in a row", 1.0), ("on one spot", 0.0)] {
        run(&format!("World, added one by one {order}"), 10_000, &move |count| one_by_one(spacing, count));
    }
    for (shape, length) in [("small", 1.0), ("long thin", 20.0)] {
        run(&format!("Mesh and a ray per 10 triangles, {shape}"), 5000, &move |count| mesh(length, count));
    }
    for shape in ["open", "noisy", "spiral"] {
        run(&format!("Grid, a long path and a flow field, {shape}"), 40_000, &move |cells| grid(shape, cells.isqrt()));
    }
    run("Navigation mesh and a long path", 2000, &navmesh);
    for shape in ["uniform", "equal"] {
        run(&format!("Crowd and three steps, {shape}"), 1000, &move |count| crowd(cloud(shape, count)));
    }
    run("Particles", 10_000, &particles);
    run("Dungeon", 65_536, &|cells| dungeon(cells.isqrt() as u32));
    run("Match-3 board and a hint", 36, &|cells| match3(cells.isqrt() as u32));
    run("Inventory, filled and sorted", 40, &inventory);
}

fn half_side(count: usize) -> f32 {
    (count as f32).cbrt() * 2.0
}

fn cloud(shape: &str, count: usize) -> Vec<Vec3> {
    let random = &mut Rng::with_seed(1);
    let centers = Vec::from_iter((0..50).map(|_| point(random) * half_side(count)));
    let place = |index: usize| match shape {
        "clustered" => centers[index % 50] + point(random) * half_side(count) / 50.0,
        "equal" => Vec3::ONE,
        _ => point(random) * half_side(count),
    };
    (0..count).map(place).collect()
}

fn boxes(shape: &str, count: usize) -> Vec<[Vec3; 2]> {
    let half = |index| if index == 0 && shape == "one huge" { half_side(count) } else { 0.5 };
    cloud(shape, count).into_iter().enumerate().map(|(index, at)| [at - half(index), at + half(index)]).collect()
}

/// Bars along all three axes, in a lattice where those of different axes miss each other.
fn bars(count: usize) -> Vec<[Vec3; 2]> {
    let (random, reach) = (&mut Rng::with_seed(1), (count as f32).sqrt());
    let bar = |index: usize| {
        let (axis, cell) = (Vec3::AXES[index % 3], (point(random) * reach).round() + (index % 3) as f32 / 3.0);
        [-1.0, 1.0].map(|side| cell * (1.0 - axis) + (axis * reach + 0.1) * side)
    };
    (0..count).map(bar).collect()
}

fn hierarchy(count: usize) -> Job {
    let (locals, mut worlds) = (vec![Mat4::IDENTITY; count], vec![Mat4::NAN; count]);
    let parents = Vec::from_iter((1..count as u32).chain([IGRA_NO_ID]));
    let (count, out) = (count as u32, worlds.as_mut_ptr().cast());
    Box::new(move || {
        call!(igra_transform_world_matrices(locals.as_ptr().cast(), parents.as_ptr(), count, out));
        assert_eq!(worlds[0], Mat4::IDENTITY);
    })
}

fn kdtree(points: Vec<Vec3>) -> Job {
    let (count, mut neighbors, mut found) = (points.len() as u32, zeroed_vec(points.len()), vec![0; points.len()]);
    Box::new(move || {
        let (mut tree, points) = (IgraKdTree::zeroed(), points.as_ptr().cast());
        call!(igra_kdtree_create(3, &mut tree));
        call!(igra_kdtree_rebuild(tree, points, 12, count, null()));
        call!(igra_kdtree_nearest(tree, points, 12, count / 10, 4, null(), neighbors.as_mut_ptr(), found.as_mut_ptr()));
        call!(igra_kdtree_destroy(tree));
    })
}

fn octree(boxes: Vec<[Vec3; 2]>) -> Job {
    let (count, mut neighbors, mut found) = (boxes.len() as u32, zeroed_vec(boxes.len()), vec![0; boxes.len()]);
    let ids = Vec::from_iter(0..count);
    Box::new(move || {
        let (mut tree, boxes) = (IgraBoxTree::zeroed(), boxes.as_ptr().cast());
        call!(igra_boxtree_create(3, &mut tree));
        call!(igra_boxtree_insert(tree, ids.as_ptr(), boxes, count, null()));
        call!(igra_boxtree_nearest(tree, boxes, 24, 100, 4, null(), neighbors.as_mut_ptr(), found.as_mut_ptr()));
        call!(igra_boxtree_destroy(tree));
    })
}

fn pairs(boxes: Vec<[Vec3; 2]>) -> Job {
    let (count, mut pairs) = (boxes.len() as u32, zeroed_vec(2 * boxes.len()));
    Box::new(move || call!(igra_aabb_pairs(boxes.as_ptr().cast(), count, pairs.as_mut_ptr(), 2 * count, &mut 0)))
}

fn world(boxes: Vec<[Vec3; 2]>) -> Job {
    let sphere = |[min, max]: &[Vec3; 2]| IgraBody {
        radius: (max.x - min.x) / 2.0,
        position: cast(min.midpoint(*max)),
        ..Zeroable::zeroed()
    };
    let (bodies, mut hits) = (Vec::from_iter(boxes.iter().map(sphere)), zeroed_vec(boxes.len()));
    let rays = rays(boxes.len(), Vec3::ZERO, Vec3::splat(half_side(boxes.len())));
    Box::new(move || {
        let world = World::new(&bodies);
        call!(igra_world_update_contacts(world.0));
        world.raycast(&rays, &mut hits);
    })
}

fn parked(count: usize) -> Job {
    let bodies = vec![IgraBody { radius: 0.5, ..Zeroable::zeroed() }; count];
    Box::new(move || {
        let world = World::new(&bodies);
        call!(igra_world_set_layers_touch(world.0, 0, 0, 0));
        call!(igra_world_update_contacts(world.0));
    })
}

fn one_by_one(spacing: f32, count: usize) -> Job {
    Box::new(move || {
        let world = World::new(&[]);
        for index in 0..count {
            let body = IgraBody { radius: 0.4, position: cast(Vec3::X * spacing * index as f32), ..Zeroable::zeroed() };
            call!(igra_world_add(world.0, &IgraCollider { body, layers: 1, flags: 0, user: 0 }, 1, &mut 0));
        }
    })
}

fn mesh(length: f32, count: usize) -> Job {
    let random = &mut Rng::with_seed(2);
    let corners = |at: Vec3| [at, at + point(random) * length * 2.0, at + point(random) * 2.0 / length];
    let vertices = cloud("uniform", count).into_iter().flat_map(corners).collect();
    let indices = (0..count as u32).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
    let triangles = Triangles { name: "", vertices, indices };
    let (rays, mut hits) = (triangles.rays(count / 10), zeroed_vec(count / 10));
    Box::new(move || triangles.build().raycast(&rays, &mut hits))
}

fn grid(shape: &str, side: usize) -> Job {
    let (mut random, middle) = (Rng::with_seed(3), side as i32 / 2);
    let is_open = |at: usize| {
        let (x, y) = ((at % side) as i32 - middle, (at / side) as i32 - middle);
        let ring = x.abs().max(y.abs());
        match shape {
            "noisy" => ring < 5 || at % side < 5 || random.f32() > 0.2,
            // Each wall's gap is across the map from the last one's.
            "spiral" => ring % 4 != 3 || ring > middle - 3 || (x == 0 && (y > 0) == (ring % 8 == 3)),
            _ => true,
        }
    };
    let mut terrain = Vec::from_iter((0..side * side).map(is_open).map(u8::from));
    terrain[..side].fill(1);
    let request = IgraPathRequest { start: IgraCell { x: 0, y: 0 }, goal: IgraCell { x: middle, y: middle } };
    let (side, mut cells) = (side as u32, zeroed_vec(side * side));
    Box::new(move || {
        let (mut grid, mut field, mut path) = (IgraGrid::zeroed(), IgraFlowField::zeroed(), IgraPath::zeroed());
        call!(igra_grid_create(side, side, terrain.as_ptr(), null(), &mut grid));
        call!(igra_grid_find_paths(grid, &request, 1, null(), &mut path, cells.as_mut_ptr(), side * side, &mut 0));
        assert_eq!(path.outcome, IGRA_FOUND);
        call!(igra_flow_field_create(&mut field));
        call!(igra_flow_field_start(field, grid, &request.goal, 1, null()));
        call!(igra_flow_field_advance(field, grid, 0, &mut 0));
        call!(igra_flow_field_destroy(field));
        call!(igra_grid_destroy(grid));
    })
}

fn navmesh(count: usize) -> Job {
    let side = (count * 2 / 3).isqrt() | 1;
    let squares = (0..side * side).map(|at| (at % side, at / side)).filter(|(x, z)| x % 2 == 0 || z % 2 == 0);
    let corners = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)];
    let square =
        |(x, z)| corners.map(|(right, up): (usize, usize)| Vec3::new((x + right) as f32, 0.0, (z + up) as f32));
    let vertices = Vec::from_iter(squares.flat_map(square));
    let (indices, mut steps) = (Vec::from_iter(0..vertices.len() as u32), zeroed_vec(count));
    let request: IgraRouteRequest =
        cast([Vec3::new(0.5, 0.0, 0.5), Vec3::new(side as f32 - 0.5, 0.0, side as f32 - 0.5)]);
    Box::new(move || {
        let (mut mesh, mut path, corners) = (IgraNavMesh::zeroed(), IgraPath::zeroed(), indices.len() as u32);
        let (from, indices) = (vertices.as_ptr().cast(), indices.as_ptr());
        call!(igra_navmesh_create(from, 12, corners, indices, corners / 3, null(), null(), 0, null(), &mut mesh));
        call!(igra_navmesh_find_paths(mesh, &request, 1, null(), &mut path, steps.as_mut_ptr(), count as u32, &mut 0));
        assert_eq!(path.outcome, IGRA_FOUND);
        call!(igra_navmesh_destroy(mesh));
    })
}

fn crowd(mut positions: Vec<Vec3>) -> Job {
    let (count, spread) = (positions.len() as u32, (positions.len() as f32).sqrt() / half_side(positions.len()));
    let agent = |at: &Vec3| IgraCrowdAgent {
        position: cast(at.with_y(0.0) * spread),
        radius: 0.3,
        max_speed: 2.0,
        acceleration: 20.0,
        priority: 0,
        layers: 1,
        avoids: 1,
    };
    let (agents, mut ids) = (Vec::from_iter(positions.iter().map(agent)), vec![0; positions.len()]);
    Box::new(move || {
        let (mut crowd, out) = (IgraCrowd::zeroed(), positions.as_mut_ptr().cast());
        call!(igra_crowd_create(null(), &mut crowd));
        call!(igra_crowd_add(crowd, agents.as_ptr(), count, ids.as_mut_ptr()));
        (0..3).for_each(|_| call!(igra_crowd_step(crowd, 0.03, out, 12, null_mut(), 0, count)));
        call!(igra_crowd_destroy(crowd));
    })
}

fn particles(count: usize) -> Job {
    let (mut positions, mut velocities, gravity) =
        (cloud("uniform", count), cloud("uniform", count), cast(Vec3::NEG_Y));
    Box::new(move || {
        let (at, speeds, count) = (positions.as_mut_ptr().cast(), velocities.as_mut_ptr().cast(), count as u32);
        call!(igra_particles_step(at, 12, speeds, 12, count, 0.01, &gravity, 0.1, null(), null(), null(), null()));
    })
}

fn dungeon(side: u32) -> Job {
    Box::new(move || {
        let mut maze = IgraMaze::zeroed();
        call!(igra_maze_create(1, side, side, null(), &mut maze));
        call!(igra_maze_destroy(maze));
    })
}

fn match3(side: u32) -> Job {
    Box::new(move || {
        let mut board = IgraMatch3::zeroed();
        call!(igra_match3_create(1, side, side, null(), &mut board));
        call!(igra_match3_hint(board, &mut Zeroable::zeroed(), &mut 0));
        call!(igra_match3_destroy(board));
    })
}

fn inventory(slots: usize) -> Job {
    let kinds = Vec::from_iter((0..40).map(|id| IgraItemKind { id, stack_size: 1, ..Zeroable::zeroed() }));
    Box::new(move || {
        let (mut catalog, mut bag, slots) = (IgraItemCatalog::zeroed(), IgraInventory::zeroed(), slots as u32);
        call!(igra_item_catalog_create(kinds.as_ptr(), 40, &mut catalog));
        call!(igra_inventory_create(catalog, 10, slots / 10, &mut bag));
        for item in (0..40).rev() {
            call!(igra_inventory_add(bag, item, slots / 40, 0, IGRA_NO_ID, 0, &mut Zeroable::zeroed()));
        }
        call!(igra_inventory_sort(bag, 0));
        call!(igra_inventory_destroy(bag));
        call!(igra_item_catalog_destroy(catalog));
    })
}
