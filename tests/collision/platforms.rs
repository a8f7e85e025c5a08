//! Riding, one-way platforms, touches and room to stand up.

use crate::point;
use crate::walking::RATES;
use igra::collision::*;
use igra::glam::{Quat, Vec2, Vec3, vec2, vec3};
use igra::random::Random;

fn step(world: &mut World, id: u32, displacement: Vec3) -> CharacterMove {
    let (mut options, mut moved) = (CharacterOptions::default(), [CharacterMove::default()]);
    options.ride_platforms = true;
    world.move_characters(&[id], &[displacement], &options, &mut moved).unwrap();
    moved[0]
}

fn fixed(world: &mut World, body: Body) -> u32 {
    world.add_one(Collider::fixed(body)).unwrap()
}

fn hero(world: &mut World, position: Vec3) -> u32 {
    world.add_one(Collider::moving(Shape::capsule(0.5, 2.0).at(position))).unwrap()
}

#[test]
fn riders_keep_their_places_on_a_platform_that_moves_and_turns() {
    let (random, mut options) = (&mut Random::new(1), CharacterOptions::default());
    options.ride_platforms = true;
    for rate in [20.0, 60.0, 144.0, 500.0].repeat(8) {
        let (origin, velocity, spin) = (point(random, 50.0), point(random, 15.0), random.range(-3.0, 3.0));
        let (mut world, seats) = (World::new(), [vec3(2.0, 1.11, 0.0), vec3(2.0, 1.11, 1.1), vec3(0.9, 1.11, 0.0)]);
        let platform = world.add_one(Collider::moving(Shape::cuboid(vec3(4.0, 0.1, 4.0)).at(origin))).unwrap();
        let (ids, mut moves) = (seats.map(|seat| hero(&mut world, origin + seat)), [CharacterMove::default(); 3]);
        let pose = |frame: f32| (origin + velocity * frame / rate, Quat::from_rotation_y(spin * frame / rate));
        for frame in (0..rate as u32).map(|frame| frame as f32) {
            let ((position, rotation), before) = (pose(frame), moves[2].position);
            world.move_to(&[platform], &[position], Some(&[rotation])).unwrap();
            if frame % 8.0 == 7.0 {
                world = World::load(&world.save().unwrap()).unwrap();
            }
            world.move_characters(&ids, &[Vec3::Y * -9.81 / rate / rate; 3], &options, &mut moves).unwrap();
            for (moved, seat) in moves.iter().zip(seats) {
                assert!(
                    moved.ground == platform && moved.position.distance(position + rotation * seat) < 2e-3,
                    "{moved:?}"
                );
            }
            let touch = world.character_touches().last().unwrap();
            let is_told = touch.carried.distance(moves[2].position - before) < 1e-3
                && touch.turn.abs_diff_eq(Quat::from_rotation_y(spin / rate), 1e-5);
            assert!(frame == 0.0 || is_told, "{touch:?}");
        }
    }
}

#[test]
fn capsules_and_boxes_walk_and_jump_on_moving_platforms_in_2d_and_3d_at_every_rate() {
    let random = &mut Random::new(2);
    for (rate, kind) in RATES.into_iter().flat_map(|rate| (0..16).map(move |kind| (rate, kind))) {
        let (is_box, is_planar, radius) = (kind & 1 != 0, kind & 2 != 0, random.range(0.1, 1.0));
        let (half, axes) = (vec2(radius, radius + 0.6), vec3(1.0, 1.0, f32::from(!is_planar)));
        let (floor, shape) = match (is_planar, is_box) {
            (true, _) => (
                Shape::rectangle(Vec2::ZERO, vec2(8.0, 0.1), 0.0),
                if is_box { Shape::rectangle(Vec2::ZERO, half, 0.0) } else { Shape::capsule_2d(Vec2::ZERO, half) },
            ),
            (false, true) => (Shape::cuboid(vec3(8.0, 0.1, 8.0)), Shape::cuboid(half.extend(radius))),
            (false, false) => (Shape::cuboid(vec3(8.0, 0.1, 8.0)), Shape::capsule(radius, 2.0 * half.y)),
        };
        let [origin, swing, pace] = [20.0, 3.0, 2.0].map(|reach| point(random, reach) * axes);
        let (spin, pace) = (random.range(-3.0, 3.0) * axes.z, pace.with_y(0.0));
        let (mut world, mut seat) = (World::new(), Vec3::Y * (half.y + 0.11));
        let mut lift = Collider::moving(floor.at(origin));
        lift.is_one_way = kind & 4 != 0;
        let platform = world.add_one(lift).unwrap();
        let id = world.add_one(Collider::moving(shape.at(origin + seat))).unwrap();
        let mut moved = step(&mut world, id, Vec3::ZERO);
        for time in (1..=rate as u32).map(|frame| frame as f32 / rate) {
            // It turns back halfway, with no slowing down.
            let position = origin + swing * 4.0 * time.min(1.0 - time);
            let rotation = Quat::from_rotation_y(spin * time);
            world.move_to(&[platform], &[position], Some(&[rotation])).unwrap();
            moved = step(&mut world, id, pace.with_y(-9.81 / rate) / rate);
            seat += rotation.inverse() * pace / rate;
            let gap = moved.position.distance(position + rotation * seat);
            assert!(moved.ground == platform && gap < 5e-3, "kind {kind} at {rate}, {time} s: {gap} off, {moved:?}");
        }
        let jumped = step(&mut world, id, Vec3::Y * 4.0 / rate);
        assert!(!jumped.is_grounded() && (jumped.position.y - moved.position.y - 4.0 / rate).abs() < 1e-4);
    }
}

#[test]
fn a_ride_ends_at_a_wall_or_a_teleport_and_rolls_back() {
    let (mut world, mut snapshot) = (World::new(), World::new());
    let platform = world.add_one(Collider::moving(Shape::cuboid(vec3(9.0, 0.1, 9.0)).at(Vec3::ZERO))).unwrap();
    fixed(&mut world, Shape::cuboid(vec3(0.1, 1.0, 9.0)).at(vec3(2.1, 1.5, 0.0)));
    let id = hero(&mut world, Vec3::Y * 1.11);
    step(&mut world, id, Vec3::ZERO);
    world.move_to(&[platform], &[Vec3::X * 5.0], None).unwrap();
    snapshot.copy_from(&world).unwrap();
    let stopped = step(&mut world, id, Vec3::ZERO);
    assert!(stopped.position.abs_diff_eq(vec3(1.49, 1.11, 0.0), 1e-4), "{stopped:?}");
    world.copy_from(&snapshot).unwrap();
    assert_eq!(step(&mut world, id, Vec3::ZERO), stopped);
    snapshot.move_to(&[id], &[Vec3::Y * 30.0], None).unwrap();
    assert_eq!(step(&mut snapshot, id, Vec3::ZERO).position, Vec3::Y * 30.0);
}

#[test]
fn a_one_way_platform_holds_only_feet_that_have_cleared_it() {
    let corners = [vec3(-3.0, 0.0, -3.0), vec3(3.0, 0.0, -3.0), vec3(3.0, 0.0, 3.0), vec3(-3.0, 0.0, 3.0)];
    let (round, flat) = (Shape::capsule(0.5, 2.0), Shape::rectangle(Vec2::ZERO, vec2(0.5, 1.0), 0.0));
    let pairs = [
        (Shape::Box { center: Vec3::Y * -0.2, half_extents: vec3(3.0, 0.2, 3.0), radius: 0.0 }, &round),
        (Shape::mesh(Mesh::new(&corners, &[[0, 1, 2], [0, 2, 3]]).unwrap()), &round),
        (Shape::rectangle(Vec2::Y * -0.2, vec2(3.0, 0.2), 0.0), &flat),
        (Shape::mesh(Mesh::chain(&[Vec2::X * -3.0, Vec2::ZERO, Vec2::X * 3.0], false).unwrap()), &flat),
    ];
    for ((platform, shape), rate) in pairs.iter().flat_map(|pair| [20.0, 60.0, 500.0].map(|rate| (pair, rate))) {
        for (jump, lands_at) in [(1.4, 0.0), (1.6, 1.5)] {
            let (mut world, mut collider) = (World::new(), Collider::fixed(platform.clone().at(Vec3::Y * 1.5)));
            collider.is_one_way = true;
            world.add_one(collider).unwrap();
            fixed(&mut world, Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO));
            let id = world.add_one(Collider::moving(Shape::clone(shape).at(vec3(-5.0, 1.01, 0.0)))).unwrap();
            let (mut world, mut moved) = (World::load(&world.save().unwrap()).unwrap(), CharacterMove::default());
            for leg in [Vec3::X * 4.0, Vec3::Y * jump, Vec3::Y * -3.0, vec3(2.0, -1.0, 0.0)] {
                (0..rate as u32).for_each(|_| moved = step(&mut world, id, leg / rate));
            }
            let is_right = moved.position.abs_diff_eq(vec3(1.0, lands_at + 1.01, 0.0), 2e-3);
            assert!(is_right && moved.flags == CharacterMove::GROUNDED, "{rate} {jump} {moved:?}");
        }
    }
}

#[test]
fn a_move_lists_what_it_touched_and_tells_steep_ground_from_none() {
    let mut world = World::new();
    let flat = Heightfield { columns: 5, rows: 2, heights: &[0.0; 10], solid: None, scale: vec3(1.0, 1.0, 4.0) };
    let floor = fixed(&mut world, Shape::mesh(Mesh::heightfield(&flat).unwrap()).at(Vec3::ZERO));
    let walls = [(Vec3::Z, -1.5), (Vec3::NEG_X, 3.9), (Vec3::NEG_Y, 3.0)];
    let [side, end, ceiling] =
        walls.map(|(normal, distance)| fixed(&mut world, Shape::Plane { normal, distance }.at(Vec3::ZERO)));
    let id = hero(&mut world, vec3(0.2, 1.01, 2.2));
    let touched = |world: &World, flags| {
        let touches = world.character_touches().iter().filter(|touch| touch.flags == flags && touch.character == id);
        Vec::from_iter(touches.map(|touch| (touch.collider, touch.triangle)))
    };
    step(&mut world, id, vec3(5.0, -0.1, -1.0));
    assert_eq!(touched(&world, CharacterMove::GROUNDED), Vec::from_iter((0..7).map(|triangle| (floor, triangle))));
    assert_eq!(touched(&world, CharacterMove::HIT_WALL), [side, end].map(|wall| (wall, igra::NO_ID)));
    assert_eq!(world.character_touches().last().unwrap().triangle, 6);
    assert_eq!(step(&mut world, id, Vec3::Y * 5.0).flags, CharacterMove::HIT_CEILING);
    assert_eq!(touched(&world, CharacterMove::HIT_CEILING), [(ceiling, igra::NO_ID)]);

    let mut world = World::new();
    fixed(&mut world, Shape::Plane { normal: vec3(2.0, 1.0, 0.0), distance: 0.0 }.at(Vec3::ZERO));
    let id = hero(&mut world, Vec3::Y * 9.0);
    assert_eq!(step(&mut world, id, Vec3::NEG_Y).flags, 0);
    for fall in [9.0, 0.1, 0.001, 0.001] {
        assert_eq!(step(&mut world, id, Vec3::NEG_Y * fall).flags, CharacterMove::ON_STEEP);
        assert_eq!(world.character_touches()[0].flags, CharacterMove::ON_STEEP);
    }
}

#[test]
fn a_character_stands_up_only_where_there_is_room() {
    let (mut world, options) = (World::new(), CharacterOptions::default());
    let floor = fixed(&mut world, Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO));
    fixed(&mut world, Shape::cuboid(vec3(1.0, 0.5, 9.0)).at(vec3(3.0, 2.0, 0.0)));
    let id = hero(&mut world, Vec3::Y * 1.01);
    let body = |x: f32, height: f32| Shape::capsule(0.5, height).at(vec3(x, height / 2.0 + 0.01, 0.0));
    assert_eq!(world.reshape_character(id, &body(0.0, 1.2), &options), Ok(true));
    for (x, has_room) in [(3.0, false), (6.0, true)] {
        assert!((step(&mut world, id, Vec3::X * 3.0).position.x - x).abs() < 1e-4);
        assert_eq!(world.reshape_character(id, &body(x, 2.0), &options), Ok(has_room));
        assert_eq!(world.get(id).unwrap().body.placement.position.y > 1.0, has_room);
    }
    let plane = world.get(floor).unwrap().body.clone();
    for (id, body, cause) in
        [(floor, body(0.0, 1.0), "`id`"), (id, plane, "not convex"), (id, body(f32::NAN, 1.0), "`body`")]
    {
        assert!(world.reshape_character(id, &body, &options).unwrap_err().to_string().contains(cause));
    }
}

/// A capsule and a box in 3D and in 2D, all 2 high, each with a platform whose top is at its position.
fn riders_and_platforms() -> [(Shape, Shape); 4] {
    let solid = Shape::Box { center: Vec3::Y * -0.05, half_extents: vec3(4.0, 0.05, 4.0), radius: 0.0 };
    let (flat, half) = (Shape::rectangle(Vec2::Y * -0.05, vec2(4.0, 0.05), 0.0), vec2(0.5, 1.0));
    [
        (Shape::capsule(0.5, 2.0), solid.clone()),
        (Shape::cuboid(half.extend(0.5)), solid),
        (Shape::capsule_2d(Vec2::ZERO, half), flat.clone()),
        (Shape::rectangle(Vec2::ZERO, half, 0.0), flat),
    ]
}

fn one_way(world: &mut World, body: Body) -> u32 {
    let mut collider = Collider::moving(body);
    collider.is_one_way = true;
    world.add_one(collider).unwrap()
}

#[test]
fn a_rising_one_way_lift_picks_up_feet_that_were_above_it_and_no_others() {
    let mut snapshot = World::new();
    for ((rider, platform), rate) in riders_and_platforms().iter().flat_map(|pair| RATES.map(|rate| (pair, rate))) {
        // Standing on the floor, falling, and with the lift already past its feet.
        for (feet, bottom, is_lifted) in [(0.01, -1.0, true), (3.0, 0.2, true), (0.01, 0.1, false)] {
            for speed in [2.0, 9.0] {
                let mut world = World::new();
                fixed(&mut world, Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO));
                let lift = one_way(&mut world, platform.clone().at(Vec3::Y * bottom));
                let id = world.add_one(Collider::moving(rider.clone().at(Vec3::Y * (feet + 1.0)))).unwrap();
                let mut moved = step(&mut world, id, Vec3::ZERO);
                for frame in 1..=rate as u32 {
                    world.move_to(&[lift], &[Vec3::Y * (bottom + speed * frame as f32 / rate)], None).unwrap();
                    snapshot.copy_from(&world).unwrap();
                    let mut loaded = World::load(&world.save().unwrap()).unwrap();
                    let fall = Vec3::Y * -3.0 / rate;
                    moved = step(&mut world, id, fall);
                    assert_eq!([step(&mut snapshot, id, fall), step(&mut loaded, id, fall)], [moved; 2]);
                }
                let height = if is_lifted { bottom + speed + 1.01 } else { 1.01 };
                let is_right = (moved.position.y - height).abs() < 6e-3 && (moved.ground == lift) == is_lifted;
                assert!(is_right, "from {feet} at {speed}, {rate} frames: {moved:?}");
            }
        }
    }
}

#[test]
fn a_one_way_seesaw_keeps_its_rider() {
    for ((rider, platform), rate) in riders_and_platforms().iter().flat_map(|pair| RATES.map(|rate| (pair, rate))) {
        let mut world = World::new();
        let seesaw = one_way(&mut world, platform.clone().at(Vec3::ZERO));
        let id = world.add_one(Collider::moving(rider.clone().at(vec3(2.0, 1.01, 0.0)))).unwrap();
        step(&mut world, id, Vec3::ZERO);
        for frame in 1..=2 * rate as u32 {
            let angle = 0.5 * libm::sinf(frame as f32 / rate * std::f32::consts::PI);
            world.move_to(&[seesaw], &[Vec3::ZERO], Some(&[Quat::from_rotation_z(angle)])).unwrap();
            let moved = step(&mut world, id, Vec3::Y * -9.81 / rate / rate);
            assert_eq!(moved.ground, seesaw, "frame {frame} of {rate}: {moved:?}");
        }
    }
}

#[test]
fn a_rider_walks_from_wagon_to_wagon_of_a_train_that_climbs_or_descends() {
    for ((rider, platform), rate) in riders_and_platforms().iter().flat_map(|pair| RATES.map(|rate| (pair, rate))) {
        for velocity in [vec3(5.0, 2.0, 0.0), vec3(-5.0, -2.0, 0.0)] {
            let (mut world, places) = (World::new(), [Vec3::X * -4.0, Vec3::X * 4.0]);
            let wagons = places.map(|place| world.add_one(Collider::moving(platform.clone().at(place))).unwrap());
            let id = world.add_one(Collider::moving(rider.clone().at(vec3(-2.0, 1.01, 0.0)))).unwrap();
            let mut moved = step(&mut world, id, Vec3::ZERO);
            for frame in 1..=rate as u32 {
                world.move_to(&wagons, &places.map(|place| place + velocity * frame as f32 / rate), None).unwrap();
                moved = step(&mut world, id, vec3(4.0, -9.81 / rate, 0.0) / rate);
            }
            let gap = moved.position.distance(vec3(2.0, 1.01, 0.0) + velocity);
            assert!(moved.ground == wagons[1] && gap < 0.02, "{velocity} at {rate}: {gap} off, {moved:?}");
        }
    }
}
