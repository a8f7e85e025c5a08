//! Queries and moves in a world of 10,000 spheres, boxes and capsules, against parry3d's tree and shapes.

use crate::vector;
use bytemuck::{Zeroable, cast, cast_slice};
use fastrand::Rng;
use glam::{Quat, Vec3};
use igra_bench::abi::*;
use igra_bench::scenes::{self, World, assert_agree, point};
use igra_bench::{Row, Suite, call};
use parry3d::math::{Pose, Rotation};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{self, Ray, ShapeCastOptions};
use parry3d::shape::{Ball, Shape, SharedShape};
use std::ptr::null;

const COLLIDERS: usize = 10_000;
const QUERIES: usize = 20_000;
const REACH: f32 = 50.0;

struct Peer {
    shapes: Vec<SharedShape>,
    poses: Vec<Pose>,
    tree: Bvh,
    workspace: BvhWorkspace,
}

impl Peer {
    fn raycast(&self, ray: &IgraRay) -> Option<f32> {
        let ray = Ray::new(vector(ray.origin), vector(ray.direction));
        let hit = |id: u32, best| {
            self.shapes[id as usize].cast_ray_and_get_normal(&self.poses[id as usize], &ray, best, true)
        };
        self.tree.find_best(f32::MAX, |node, best| node.cast_ray(&ray, best), hit).map(|(_, hit)| hit.time_of_impact)
    }

    fn cast(&self, query: &IgraShapeQuery) -> Option<f32> {
        let (ball, ray) =
            (Ball::new(query.body.radius), Ray::new(vector(query.body.position), vector(query.direction)));
        let (start, margin) = (Pose::from_translation(ray.origin), vector([ball.radius; 3]));
        let hit = |id: u32, best| {
            let (pose, shape) = (&self.poses[id as usize], &*self.shapes[id as usize]);
            let options = ShapeCastOptions::with_max_time_of_impact(best);
            query::cast_shapes(&start, ray.dir, &ball, pose, vector([0f32; 3]), shape, options)
                .unwrap()
                .map(|hit| hit.time_of_impact)
        };
        let near = |node: &parry3d::partitioning::BvhNode, best| {
            let grown = parry3d::bounding_volume::Aabb::new(node.mins() - margin, node.maxs() + margin);
            parry3d::partitioning::BvhNode::leaf(grown, 0).cast_ray(&ray, best)
        };
        self.tree.find_best(query.max_distance, near, hit).map(|(_, distance)| distance)
    }

    fn overlap(&self, query: &IgraShapeQuery, ids: &mut Vec<u32>) {
        let (ball, place) = (Ball::new(query.body.radius), Pose::from_translation(vector(query.body.position)));
        let touches = |id: &u32| {
            query::intersection_test(&place, &ball, &self.poses[*id as usize], &*self.shapes[*id as usize])
                .unwrap()
                .intersecting
        };
        ids.extend(self.tree.intersect_aabb(&ball.compute_aabb(&place)).filter(touches));
    }

    fn move_all(&mut self, positions: &[Vec3], rotations: &[Quat]) {
        for (id, (((pose, shape), position), rotation)) in
            (0..).zip(self.poses.iter_mut().zip(&self.shapes).zip(positions).zip(rotations))
        {
            *pose = Pose::from_parts(vector(*position), Rotation::from_array(rotation.to_array()));
            self.tree.insert_or_update_partially(shape.compute_aabb(pose), id, 0.0);
        }
        self.tree.refit(&mut self.workspace);
    }
}

fn scene(positions: &[Vec3], rotations: &[Quat]) -> (World, Peer) {
    let random = &mut Rng::with_seed(10);
    let make = |index: usize| {
        let size = point(random) * 0.3 + 0.7;
        let body = IgraBody {
            position: cast(positions[index]),
            rotation: cast(rotations[index].to_array()),
            ..IgraBody::zeroed()
        };
        let (top, bottom) = (cast(Vec3::Y * size.y), cast(Vec3::Y * -size.y));
        match index % 3 {
            0 => (IgraBody { radius: size.x, ..body }, SharedShape::ball(size.x)),
            1 => {
                (IgraBody { kind: IGRA_SHAPE_BOX, b: cast(size), ..body }, SharedShape::cuboid(size.x, size.y, size.z))
            }
            _ => (
                IgraBody { kind: IGRA_SHAPE_CAPSULE, a: top, b: bottom, radius: size.x / 2.0, ..body },
                SharedShape::capsule_y(size.y, size.x / 2.0),
            ),
        }
    };
    let (bodies, shapes): (Vec<_>, Vec<_>) = (0..COLLIDERS).map(make).unzip();
    let pose = |body: &IgraBody| Pose::from_parts(vector(body.position), Rotation::from_array(cast(body.rotation)));
    let poses = Vec::from_iter(bodies.iter().map(pose));
    let tree = Bvh::from_iter(
        BvhBuildStrategy::Binned,
        shapes.iter().zip(&poses).map(|(shape, pose)| shape.compute_aabb(pose)).enumerate(),
    );
    (World::new(&bodies), Peer { shapes, poses, tree, workspace: BvhWorkspace::default() })
}

fn queries(suite: &Suite, world: &World, peer: &Peer, rays: &[IgraRay]) {
    let row = |name| Row { name, peer: "parry3d", items: QUERIES, target: 2.0 };
    let (mut hits, count) = (bytemuck::zeroed_vec(QUERIES), QUERIES as u32);
    world.raycast(rays, &mut hits);
    assert_agree(&hits, rays.iter().map(|ray| peer.raycast(ray)));
    let theirs = || rays.iter().filter_map(|ray| peer.raycast(ray)).sum::<f32>();
    suite.race(row("World: rays on 10k mixed colliders"), || world.raycast(rays, &mut hits), theirs);

    let spheres = |radius| {
        let body = |ray: &IgraRay| IgraBody { radius, position: ray.origin, ..IgraBody::zeroed() };
        let query = |ray: &IgraRay| IgraShapeQuery {
            body: body(ray),
            direction: ray.direction,
            max_distance: 200.0,
            layers: 1,
            ignore: IGRA_NO_ID,
        };
        Vec::from_iter(rays.iter().map(query))
    };
    let small = spheres(0.5);
    let cast = |hits: &mut [IgraHit]| call!(igra_world_cast(world.0, small.as_ptr(), count, null(), hits.as_mut_ptr()));
    cast(&mut hits);
    scenes::assert_agree_within(&hits, small.iter().map(|query| peer.cast(query)), 0.1);
    suite.race(
        row("World: sphere casts"),
        || cast(&mut hits),
        || small.iter().filter_map(|query| peer.cast(query)).sum::<f32>(),
    );

    let (large, mut theirs) = (spheres(3.0), Vec::new());
    let (mut ranges, mut ours) = (bytemuck::zeroed_vec(QUERIES), vec![0; 20 * QUERIES]);
    let igra = |ranges: &mut [IgraSlots], ids: &mut [u32]| {
        let (ranges, room) = (ranges.as_mut_ptr(), ids.len() as u32);
        call!(igra_world_overlap(world.0, large.as_ptr(), count, null(), ranges, ids.as_mut_ptr(), room, &mut 0));
    };
    igra(&mut ranges, &mut ours);
    let differs = |(query, range): &(&IgraShapeQuery, &IgraSlots)| {
        let mut expected = Vec::new();
        peer.overlap(query, &mut expected);
        expected.sort();
        ours[range.offset as usize..][..range.count as usize] != expected
    };
    let differences = large.iter().zip(&ranges).filter(differs).count();
    assert!(differences < 10, "{differences} overlaps differ, and only a sphere that grazes a collider may");
    assert!(ranges.iter().map(|range| range.count).sum::<u32>() > count, "too few overlaps to compare");
    let parry = || {
        theirs.clear();
        large.iter().for_each(|query| peer.overlap(query, &mut theirs));
    };
    suite.race(row("World: sphere overlaps"), || igra(&mut ranges, &mut ours), parry);
}

/// Every collider flies to and fro across the whole world, at 5 units a second and 60 frames.
fn flight(starts: &[Vec3], velocities: &[Vec3], frame: usize) -> Vec<Vec3> {
    let fold = |at: f32| ((at + 3.0 * REACH).rem_euclid(4.0 * REACH) - 2.0 * REACH).abs() - REACH;
    starts.iter().zip(velocities).map(|(start, velocity)| (start + velocity * frame as f32 / 12.0).map(fold)).collect()
}

pub fn race(suite: &Suite) {
    let random = &mut Rng::with_seed(9);
    let mut points = |scale: f32| Vec::from_iter((0..COLLIDERS).map(|_| point(random) * scale));
    let (starts, velocities, rotations) =
        (points(REACH), points(1.0), Vec::from_iter(points(3.0).into_iter().map(Quat::from_scaled_axis)));
    let (world, mut peer) = scene(&starts, &rotations);
    let rays = scenes::rays(QUERIES, Vec3::ZERO, Vec3::splat(REACH));
    queries(suite, &world, &peer, &rays);

    let ids = Vec::from_iter(0..COLLIDERS as u32);
    let move_all = |positions: &Vec<Vec3>| {
        call!(igra_world_move(
            world.0,
            ids.as_ptr(),
            positions.as_ptr().cast(),
            12,
            rotations.as_ptr().cast(),
            COLLIDERS as u32
        ));
    };
    // Igra's time includes the rebuilds that keep its tree fast; parry3d only refits.
    let frames = Vec::from_iter((0..60).chain((0..60).rev()).map(|frame| flight(&starts, &velocities, frame)));
    let mut hits = bytemuck::zeroed_vec(QUERIES);
    move_all(&frames[59]);
    peer.move_all(&frames[59], &rotations);
    world.raycast(&rays, &mut hits);
    assert_agree(&hits, rays.iter().map(|ray| peer.raycast(ray)));
    let row = Row { name: "World: moving 10k colliders", peer: "parry3d", items: frames.len(), target: 1.0 };
    suite.race(
        row,
        || frames.iter().for_each(move_all),
        || frames.iter().for_each(|positions| peer.move_all(positions, &rotations)),
    );

    let name = "World: rays after an hour of movement, in steps of a second";
    if suite.wants(name) {
        (0..=3600).for_each(|second| move_all(&flight(&starts, &velocities, second * 60)));
        (1..20).for_each(|frame| move_all(&flight(&starts, &velocities, 216_000 + frame)));
        let (fresh, mut fresh_hits) = (scene(&flight(&starts, &velocities, 216_019), &rotations).0, hits.clone());
        world.raycast(&rays, &mut hits);
        fresh.raycast(&rays, &mut fresh_hits);
        assert!(cast_slice::<_, u8>(&hits) == cast_slice(&fresh_hits), "{name}: the worlds differ");
        let row = Row { name, peer: "Igra, freshly built", items: QUERIES, target: 0.0 };
        suite.race(row, || world.raycast(&rays, &mut hits), || fresh.raycast(&rays, &mut fresh_hits));
    }
}
