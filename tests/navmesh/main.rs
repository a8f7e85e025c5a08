//! Navigation meshes against visibility graphs, the collision world that they come from, and known cases.

mod baking;
mod carving;
mod cases;
mod clearance;
mod editing;
mod levels;
mod links;
mod mazes;
mod places;
mod plans;
mod walls;

use igra::collision::{Aabb, Body, Collider, Shape, World};
use igra::glam::{Quat, Vec2, Vec3, vec3};
use igra::navmesh::*;
use igra::path::{GridPlane, Path, RouteRequest, WalkOptions};
use igra::random::Random;
use igra::{NO_ID, Outcome};

/// `IGRA_SEEDS=500` tries more, and `IGRA_FIRST_SEED` starts at one that failed.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let number = |name, otherwise| std::env::var(name).map_or(otherwise, |text| text.parse().unwrap());
    let first = number("IGRA_FIRST_SEED", 0);
    first..first + number("IGRA_SEEDS", count)
}

fn options(change: impl FnOnce(&mut NavPathOptions)) -> NavPathOptions {
    let mut options = NavPathOptions::default();
    change(&mut options);
    options
}

fn anywhere(mesh: &NavMesh, random: &mut Random) -> Vec3 {
    mesh.random_point(random).unwrap().point
}

fn locate(mesh: &NavMesh, position: Vec3, options: &NavPathOptions) -> NavPlace {
    let mut places = [NavPlace::default()];
    mesh.locate(&[position], options, &mut places).unwrap();
    places[0]
}

/// Whether there is floor straight above or below, within a height.
fn has_floor(mesh: &NavMesh, position: Vec3, height: f32) -> bool {
    let place = locate(mesh, position, &options(|options| options.snap_distance = height));
    place.outcome.is_found() && flat(place.point) == flat(position)
}

fn triangles(mesh: &NavMesh, options: &NavPathOptions) -> Vec<([Vec3; 3], u32)> {
    let mut found = Vec::new();
    mesh.triangles(options, |corners, area| found.push((corners, area))).unwrap();
    found
}

fn edges(mesh: &NavMesh, options: &NavPathOptions) -> Vec<NavEdge> {
    let mut found = Vec::new();
    mesh.edges(options, |edge| found.push(edge)).unwrap();
    found
}

fn surface(mesh: &NavMesh) -> f32 {
    triangles(mesh, &NavPathOptions::default()).iter().map(|([a, b, c], _)| 0.5 * (b - a).cross(c - a).length()).sum()
}

fn soup(corners: &[Vec3], options: &NavMeshOptions) -> NavMesh {
    let indices: Vec<u32> = (0..corners.len() as u32).collect();
    NavMesh::new(&NavMeshSource::new(corners, indices.as_chunks().0), options).unwrap()
}

fn block(low: [f32; 3], high: [f32; 3]) -> Body {
    let bounds = Aabb::new(low.into(), high.into());
    Shape::cuboid(bounds.half_extents()).at(bounds.center())
}

fn world_of(bodies: &[Body]) -> World {
    let (mut world, colliders) = (World::new(), Vec::from_iter(bodies.iter().cloned().map(Collider::fixed)));
    world.add(&colliders, &mut vec![0; bodies.len()]).unwrap();
    world
}

const ROOM: Aabb = Aabb::new(Vec3::splat(-24.0), Vec3::splat(24.0));

fn baked(bodies: &[Body]) -> NavMesh {
    NavMesh::bake(&world_of(bodies), &ROOM, &WalkOptions::default(), &BakeOptions::default()).unwrap()
}

fn add_obstacle(mesh: &mut NavMesh, body: Body) -> u32 {
    let mut ids = [0];
    mesh.add_obstacles(&[body], &mut ids).unwrap();
    ids[0]
}

fn is_joined(mesh: &NavMesh, start: Vec3, goal: Vec3) -> bool {
    find(mesh, start, goal, &NavPathOptions::default()).0.outcome.is_found()
}

fn find(mesh: &NavMesh, start: Vec3, goal: Vec3, options: &NavPathOptions) -> (Path, Vec<NavStep>) {
    let (request, mut path) = ([RouteRequest { start, goal }], [Path::default()]);
    let mut steps = vec![NavStep::default(); mesh.find_paths(&request, options, &mut path, &mut []).unwrap()];
    mesh.find_paths(&request, options, &mut path, &mut steps).unwrap();
    (path[0], steps)
}

/// The cost of the cheapest path. A search for several goals is never weighted, however long it grows.
fn exact_cost(mesh: &NavMesh, start: Vec3, goal: Vec3, options: &NavPathOptions) -> f32 {
    mesh.find_path_to_nearest(start, &[goal; 2], options, &mut []).unwrap().0.cost
}

fn walk(mesh: &NavMesh, start: Vec3, goal: Vec3) -> NavWalk {
    let mut walks = [bytemuck::Zeroable::zeroed()];
    mesh.walk(&[RouteRequest { start, goal }], &NavPathOptions::default(), &mut walks).unwrap();
    walks[0]
}

fn nearest(mesh: &NavMesh, position: Vec3) -> NavPoint {
    let mut points = [NavPoint::NONE];
    mesh.nearest(&[position], f32::INFINITY, &mut points).unwrap();
    points[0]
}

fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}
