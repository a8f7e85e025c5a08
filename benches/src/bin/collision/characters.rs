//! Characters, rays and capsule casts in a level, against rapier3d's controller and query pipeline.

use crate::vector;
use bytemuck::{Zeroable, cast, zeroed_vec};
use fastrand::Rng;
use glam::{Vec3, vec3};
use igra_bench::abi::*;
use igra_bench::scenes::{HILLS_SIDE, Mesh, World, assert_agree, assert_agree_within, hill_height, point};
use igra_bench::{Row, Suite, call};
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{DefaultQueryDispatcher, Ray, ShapeCastOptions};
use parry3d::shape::{HeightField, HeightFieldCellStatus, SharedShape};
use parry3d::utils::Array2;
use rapier3d::control::{CharacterAutostep, CharacterLength::Absolute, KinematicCharacterController};
use rapier3d::prelude::{ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet};
use std::mem::ManuallyDrop;
use std::ptr::null;

const WALKERS: usize = 200;
const FRAMES: usize = 60;
const QUERIES: usize = 5000;
const PEER: &str = "rapier3d";

/// The same static colliders for both sides, and the box that walkers start in.
struct Level {
    name: &'static str,
    colliders: Vec<(IgraBody, SharedShape)>,
    bounds: [Vec3; 2],
}

fn mesh_body(mesh: IgraMesh) -> IgraBody {
    IgraBody { kind: IGRA_SHAPE_MESH, b: cast(Vec3::ONE), geometry: mesh.bits, ..Zeroable::zeroed() }
}

fn cuboid(half: Vec3, position: Vec3) -> (IgraBody, SharedShape) {
    let body = IgraBody { kind: IGRA_SHAPE_BOX, b: cast(half), position: cast(position), ..Zeroable::zeroed() };
    (body, SharedShape::cuboid(half.x, half.y, half.z))
}

fn capsule() -> (IgraBody, SharedShape) {
    let [a, b] = [0.5, -0.5].map(|y| cast(Vec3::Y * y));
    (IgraBody { kind: IGRA_SHAPE_CAPSULE, a, b, radius: 0.4, ..Zeroable::zeroed() }, SharedShape::capsule_y(0.5, 0.4))
}

impl Level {
    fn published(name: &'static str) -> Option<Self> {
        let (vertices, indices) = testkit::data::mesh(name)?;
        let (mut mesh, counts) = (IgraMesh::zeroed(), [vertices.len() as u32, indices.len() as u32]);
        call!(igra_mesh_create(
            vertices.as_ptr().cast(),
            12,
            counts[0],
            indices.as_ptr().cast(),
            counts[1],
            null(),
            &mut mesh
        ));
        let peer = SharedShape::trimesh(vertices.into_iter().map(vector).collect(), indices).unwrap();
        let bounds = peer.compute_local_aabb();
        let bounds = [bounds.mins, bounds.maxs].map(|corner| Vec3::from_array(corner.to_array()));
        Some(Self { name, colliders: vec![(mesh_body(mesh), peer)], bounds })
    }

    fn hills() -> Self {
        const SIDE: usize = HILLS_SIDE;
        // Its handle has to last until a world holds it.
        let (mesh, width) = (ManuallyDrop::new(Mesh::hills()).0, (SIDE - 1) as f32);
        let by_column = (0..SIDE * SIDE).map(|index| hill_height(index / SIDE, index % SIDE)).collect();
        let mut peer = HeightField::new(Array2::new(SIDE, SIDE, by_column), vector([width, 1.0, width]));
        // Igra's diagonal.
        peer.cells_statuses_mut().data_mut().fill(HeightFieldCellStatus::ZIGZAG_SUBDIVISION);
        let corner = vec3(width, 0.0, width) / 2.0;
        // rapier3d's heightfield is centred on its position.
        let body = IgraBody { position: cast(-corner), ..mesh_body(mesh) };
        Self {
            name: "hills",
            colliders: vec![(body, SharedShape::new(peer))],
            bounds: [-0.9 * corner, 0.9 * corner + Vec3::Y * 4.0],
        }
    }

    /// Kerbs and crates on a floor.
    fn yard() -> Self {
        let random = &mut Rng::with_seed(4);
        let block = |index: usize| {
            let half = (point(random) * 0.5 + 1.0).with_y([0.1, 1.0][index % 2]);
            cuboid(half, (point(random) * 100.0).with_y(half.y))
        };
        let colliders = (0..2000).map(block).chain([cuboid(vec3(110.0, 1.0, 110.0), Vec3::NEG_Y)]).collect();
        Self { name: "2k boxes", colliders, bounds: [vec3(-100.0, 0.0, -100.0), vec3(100.0, 3.0, 100.0)] }
    }

    fn peer(&self) -> (ColliderSet, Bvh) {
        let mut colliders = ColliderSet::new();
        for (body, shape) in &self.colliders {
            let position = if body.kind == IGRA_SHAPE_BOX { vector(body.position) } else { Vector::ZERO };
            colliders.insert(ColliderBuilder::new(shape.clone()).translation(position));
        }
        let boxes = colliders.iter().map(|(_, collider)| collider.compute_aabb()).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes);
        (colliders, tree)
    }

    /// Places where a capsule stands on level ground and touches nothing.
    fn starts(&self, world: &World, count: usize) -> Vec<Vec3> {
        let (random, [low, high]) = (&mut Rng::with_seed(5), self.bounds);
        let start = || {
            let origin = cast(low.midpoint(high) + point(random) * (high - low) / 2.0);
            let mut hits = [IgraHit::zeroed(); 2];
            world.raycast(&[IgraRay { origin, direction: cast(Vec3::NEG_Y), max_distance: 4.0, layers: 1 }], &mut hits);
            let place = cast::<_, Vec3>(hits[0].point) + Vec3::Y * 1.05;
            let query = query(place, Vec3::X, 0.03);
            call!(igra_world_nearest(world.0, &query, 1, null(), &mut hits[1]));
            (hits[0].normal.y > 0.8 && hits[0].flags == 0 && hits[1].outcome == IGRA_NONE).then_some(place)
        };
        std::iter::repeat_with(start).flatten().take(count).collect()
    }
}

fn query(start: Vec3, direction: Vec3, max_distance: f32) -> IgraShapeQuery {
    let body = IgraBody { position: cast(start), ..capsule().0 };
    IgraShapeQuery { body, direction: cast(direction), max_distance, layers: 1, ignore: IGRA_NO_ID }
}

/// Walkers pass through each other, so rapier3d need not keep them in its tree. Igra does.
fn walk(
    suite: &Suite,
    name: &str,
    world: &World,
    peer: &QueryPipeline,
    starts: &[Vec3],
    (body, shape): (IgraBody, SharedShape),
) {
    let random = &mut Rng::with_seed(6);
    let steps =
        Vec::from_iter(starts.iter().map(|_| (point(random).with_y(0.0).normalize() * 4.0).with_y(-2.0) / 60.0));
    let (colliders, count) = (vec![IgraCollider { body, layers: 2, flags: 0, user: 0 }; WALKERS], WALKERS as u32);
    let (mut ids, mut moves, mut options) =
        (vec![0; WALKERS], zeroed_vec::<IgraCharacterMove>(WALKERS), IgraCharacterOptions::zeroed());
    call!(igra_world_add(world.0, colliders.as_ptr(), count, ids.as_mut_ptr()));
    call!(igra_character_options_init(&mut options, size_of_val(&options) as u32));
    options.layers = 1;
    let mut igra = || {
        call!(igra_world_move(world.0, ids.as_ptr(), starts.as_ptr().cast(), 12, null(), count));
        for _ in 0..FRAMES {
            call!(igra_world_move_characters(
                world.0,
                ids.as_ptr(),
                steps.as_ptr().cast(),
                count,
                &options,
                moves.as_mut_ptr()
            ));
        }
        Vec::from_iter(moves.iter().map(|moved| vector(moved.position)))
    };
    let autostep = CharacterAutostep {
        max_height: Absolute(options.step_height),
        min_width: Absolute(0.05),
        include_dynamic_bodies: false,
    };
    let controller = KinematicCharacterController {
        offset: Absolute(options.skin),
        autostep: Some(autostep),
        snap_to_ground: Some(Absolute(options.snap_distance)),
        ..Default::default()
    };
    let rapier = || {
        let mut places = Vec::from_iter(starts.iter().copied().map(vector));
        for _ in 0..FRAMES {
            for (place, step) in places.iter_mut().zip(&steps) {
                *place += controller
                    .move_shape(1.0 / 60.0, peer, &*shape, &Pose::from_translation(*place), vector(*step), drop)
                    .translation;
            }
        }
        places
    };
    // The controllers have their own rules for speed on slopes and for steps, so only most walks end together.
    let together = igra().into_iter().zip(rapier()).filter(|(ours, theirs)| ours.distance(*theirs) < 1.0).count();
    assert!(together > WALKERS * 2 / 3, "{name}: only {together} walks of 4 units end within 1 of each other");
    suite.race(Row { name, peer: PEER, items: WALKERS * FRAMES, target: 2.0 }, igra, rapier);
    call!(igra_world_remove(world.0, ids.as_ptr(), count));
}

/// The upright capsule is a ball to boxes that are taller by its segment. Each step goes as far as the gap.
fn cast_among_boxes(level: &Level, query: &IgraShapeQuery) -> Option<f32> {
    let (start, direction, mut travel) = (cast::<_, Vec3>(query.body.position), cast::<_, Vec3>(query.direction), 0.0);
    let boxes = level.colliders.iter().map(|(body, _)| [body.position, body.b].map(cast::<_, Vec3>));
    let gap = |at: Vec3, [middle, half]: [Vec3; 2]| {
        ((at - middle).abs() - half - Vec3::Y * query.body.a.y).max(Vec3::ZERO).length() - query.body.radius
    };
    let near = Vec::from_iter(boxes.filter(|block| gap(start, *block) <= query.max_distance));
    while travel <= query.max_distance {
        let step = near.iter().map(|block| gap(start + direction * travel, *block)).fold(f32::MAX, f32::min);
        if step < 2e-5 {
            return Some(travel);
        }
        travel += step;
    }
    None
}

fn queries(suite: &Suite, level: &Level, world: &World, peer: &QueryPipeline) {
    let (random, mut hits) = (&mut Rng::with_seed(7), zeroed_vec(QUERIES));
    let casts = Vec::from_iter(
        level.starts(world, QUERIES).into_iter().map(|start| query(start, point(random).normalize(), 5.0)),
    );
    let ray = |cast: &IgraShapeQuery| IgraRay {
        origin: cast.body.position,
        direction: cast.direction,
        max_distance: 100.0,
        layers: 1,
    };
    let rays = Vec::from_iter(casts.iter().map(ray));
    let raycast = |ray: &IgraRay| {
        let hit =
            peer.cast_ray_and_get_normal(&Ray::new(vector(ray.origin), vector(ray.direction)), ray.max_distance, true);
        hit.map(|(_, hit)| hit.time_of_impact)
    };
    world.raycast(&rays, &mut hits);
    assert_agree(&hits, rays.iter().map(raycast));
    let (name, rapier) = (format!("Level: rays, {}", level.name), || rays.iter().filter_map(raycast).sum::<f32>());
    suite.race(
        Row { name: &name, peer: PEER, items: QUERIES, target: 1.5 },
        || world.raycast(&rays, &mut hits),
        rapier,
    );
    let row = Row { name: &format!("{name}, one per call"), peer: PEER, items: QUERIES, target: 1.0 };
    suite.race(row, || rays.chunks(1).for_each(|ray| world.raycast(ray, &mut hits)), rapier);

    let shape = capsule().1;
    let theirs = |peer: &QueryPipeline, query: &IgraShapeQuery| {
        let (start, options) = (
            Pose::from_translation(vector(query.body.position)),
            ShapeCastOptions::with_max_time_of_impact(query.max_distance),
        );
        peer.cast_shape(&start, vector(query.direction), &*shape, options).map(|(_, hit)| hit.time_of_impact)
    };
    let ours = |hits: &mut [IgraHit]| {
        call!(igra_world_cast(world.0, casts.as_ptr(), QUERIES as u32, null(), hits.as_mut_ptr()))
    };
    ours(&mut hits);
    // On a heightfield rapier3d passes over the first triangle in a few casts, so it is checked on them as a mesh.
    let mut colliders = peer.colliders.clone();
    for (_, collider) in colliders.iter_mut() {
        if let Some((vertices, indices)) = collider.shape().as_heightfield().map(HeightField::to_trimesh) {
            collider.set_shape(SharedShape::trimesh(vertices, indices).unwrap());
        }
    }
    let exact = QueryPipeline { colliders: &colliders, ..*peer };
    // Among boxes it is off in one cast of fifty, and the answer is easy to find.
    let is_boxes = level.colliders.iter().all(|(body, _)| body.kind == IGRA_SHAPE_BOX);
    let truth = |query| if is_boxes { cast_among_boxes(level, query) } else { theirs(&exact, query) };
    assert_agree_within(&hits, casts.iter().map(truth), 0.1);
    let row = Row { name: &format!("Level: capsule casts, {}", level.name), peer: PEER, items: QUERIES, target: 1.5 };
    suite.race(row, || ours(&mut hits), || casts.iter().filter_map(|query| theirs(peer, query)).sum::<f32>());
}

pub fn race(suite: &Suite) {
    let published = ["dungeon.obj", "nav_test.obj"].into_iter().filter_map(Level::published);
    for level in published.chain([Level::hills(), Level::yard()]) {
        let world =
            World::flagged(&Vec::from_iter(level.colliders.iter().map(|(body, _)| *body)), IGRA_COLLIDER_STATIC);
        let ((colliders, bvh), bodies) = (&level.peer(), &RigidBodySet::new());
        let peer = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh,
            bodies,
            colliders,
            filter: QueryFilter::default(),
        };
        let starts = level.starts(&world, WALKERS);
        for (kind, walker) in [("capsule", capsule()), ("box", cuboid(vec3(0.28, 0.7, 0.28), Vec3::ZERO))] {
            let name = format!("Level: a {kind}'s move, {}", level.name);
            if suite.wants(&name) {
                walk(suite, &name, &world, &peer, &starts, walker);
            }
        }
        if suite.wants(&format!("Level: rays, {0}, one per call; Level: capsule casts, {0}", level.name)) {
            queries(suite, &level, &world, &peer);
        }
    }
}
