use crate::{alone, assert_no_allocation_once_warm};
use bytemuck::Zeroable;
use igra::collision::{Aabb, Collider, Shape, World};
use igra::glam::{Vec3, vec3};
use igra::navmesh::{BakeOptions, NavMesh, NavPathOptions, NavPlace, NavSearch};
use igra::path::{RouteRequest, WalkOptions};
use igra::random::Random;
use igra::{Outcome, Result};

/// A ledge to drop from, over a yard with a boulder, a swamp and a pool.
fn yard() -> Result<NavMesh> {
    let (mut world, mut options) = (World::new(), BakeOptions::default());
    world.add_one(Collider::fixed(Shape::cuboid(vec3(12.0, 1.0, 12.0)).at(Vec3::NEG_Y)))?;
    world.add_one(Collider::fixed(Shape::cuboid(vec3(3.0, 1.0, 12.0)).at(Vec3::X * -9.0)))?;
    options.max_drop = 2.0;
    let mut mesh =
        NavMesh::bake(&world, &Aabb::around(Vec3::ZERO, Vec3::splat(13.0)), &WalkOptions::default(), &options)?;
    let [boulder, swamp, pool] = [0.0, 4.0, -4.0].map(|z| Shape::sphere(2.0).at(vec3(2.0, 0.0, z)));
    mesh.add_obstacles(&[boulder], &mut [0])?;
    mesh.add_volumes(&[swamp, pool], &[1, 2], &mut [0; 2]).map(|()| mesh)
}

fn zeros<T: Zeroable + Clone>(count: usize) -> Vec<T> {
    vec![T::zeroed(); count]
}

#[test]
fn every_query_at_any_clearance() {
    let (_alone, mesh, mut wide) = (alone(), yard().unwrap(), NavPathOptions::default());
    (wide.clearance, wide.area_costs[1], wide.area_costs[2]) = (0.4, 3.0, 0.0);
    let (start, goal) = (vec3(-9.0, 1.0, 0.0), vec3(11.4, 0.0, 0.5));
    let count = 2;
    for options in [NavPathOptions::default(), wide] {
        let (requests, goals, places) =
            (vec![RouteRequest { start, goal }; count], vec![goal; count], vec![NavPlace::at(goal); count]);
        let (mut paths, mut steps, mut polygons) = (zeros(count), zeros(64 * count), zeros(64 * count));
        let (mut walks, mut hits, mut found, mut points) = (zeros(count), zeros(count), zeros(count), zeros(count));
        let (shifts, mut reached, mut search) = (vec![start - goal; count], zeros(64), NavSearch::default());
        let mut ask = || {
            mesh.find_paths(&requests, &options, &mut paths, &mut steps)?;
            mesh.find_corridors(&requests, &options, &mut paths, &mut polygons)?;
            mesh.polygon(polygons[0], &options, |_| ())?;
            mesh.find_path_to_nearest(start, &goals, &options, &mut steps)?;
            search.start(&requests[0], &options)?;
            while search.advance(&mesh, 5)?.outcome == Outcome::IN_PROGRESS {}
            mesh.reachable(&places[0], 9.0, &options, &mut reached)?;
            mesh.walk(&requests, &options, &mut walks)?;
            mesh.raycast(&places, &shifts, &options, &mut hits)?;
            mesh.slide(&places, &shifts, &options, &mut hits)?;
            mesh.nearest_walls(&places, 9.0, &options, &mut hits)?;
            mesh.locate(&goals[..], &options, &mut found)?;
            mesh.nearest(&goals[..], 9.0, &mut points)?;
            mesh.random_point(&mut Random::new(1))?;
            mesh.random_points_near(&places[0], 9.0, &options, &mut Random::new(1), &mut found)?;
            mesh.triangles(&options, |_, _| ())?;
            mesh.edges(&options, |_| ())
        };
        assert_no_allocation_once_warm(|| ask().unwrap());
        assert_eq!(paths[0].outcome, Outcome::FOUND);
    }
}

#[test]
fn paths_and_walks_on_the_pool() {
    let (_alone, mesh, options) = (alone(), yard().unwrap(), NavPathOptions::default());
    let requests = vec![RouteRequest { start: Vec3::X * 9.0, goal: Vec3::X * 10.0 }; 410];
    let (mut paths, mut walks, mut steps) = (zeros(410), zeros(410), zeros(820));
    assert_no_allocation_once_warm(|| {
        mesh.find_paths(&requests, &options, &mut paths, &mut steps).unwrap();
        mesh.walk(&requests, &options, &mut walks).unwrap();
    });
}
