use crate::point;
use igra::collision::*;
use igra::glam::{Quat, Vec3, vec3};
use igra::random::Random;

fn world_of(body: Body, projectile: Projectile) -> World {
    let (mut world, mut collider) = (World::new(), Collider::fixed(body));
    collider.user = 77;
    world.add_one(collider).and_then(|_| world.add_projectiles(&[projectile], &mut [0])).unwrap();
    world
}

fn slab() -> Body {
    Shape::cuboid(vec3(90.0, 1.0, 90.0)).at(Vec3::NEG_Y)
}

fn ball(position: Vec3, velocity: Vec3, restitution: f32, friction: f32) -> Projectile {
    Projectile { radius: 0.25, restitution, friction, bounces: u32::MAX, ..Projectile::new(position, velocity) }
}

/// Runs under a gravity of 10, and returns the events with their times from the start.
fn run(world: &mut World, rate: u32, seconds: u32, mut watch: impl FnMut(&World)) -> Vec<ProjectileEvent> {
    let (mut options, mut events) = (ProjectileOptions::default(), Vec::new());
    options.gravity = Vec3::Y * -10.0;
    for frame in 0..rate * seconds {
        world.step_projectiles(1.0 / rate as f32, &options).unwrap();
        let since_start =
            |event: &ProjectileEvent| ProjectileEvent { time: event.time + frame as f32 / rate as f32, ..*event };
        events.extend(world.projectile_events().iter().map(since_start));
        watch(world);
    }
    events
}

#[test]
fn a_dropped_ball_rises_to_e_squared_h_at_every_rate_and_comes_to_rest() {
    for (rate, restitution) in [1, 30, 60, 144].into_iter().flat_map(|rate| [(rate, 0.5), (rate, 0.8)]) {
        let (mut world, mut peak) = (world_of(slab(), ball(Vec3::Y * 5.25, Vec3::ZERO, restitution, 0.0)), 0f32);
        let events = run(&mut world, rate, 12, |world| {
            let ball = world.projectiles()[0];
            peak = peak.max(if ball.velocity.y > 0.0 { ball.position.y - 0.25 } else { 0.0 });
        });
        let (mut height, mut time) = (5.0, 1.0);
        assert!(rate == 1 || (peak - height * restitution * restitution).abs() < 0.01);
        for event in &events[..5] {
            assert!(
                (event.velocity.length_squared() / 20.0 - height).abs() < 1e-3 && (event.time - time).abs() < 2e-3,
                "{rate}: {event:?}"
            );
            height *= restitution * restitution;
            time += 2.0 * (height / 5.0).sqrt();
        }
        let ball = world.projectiles()[0];
        assert!(
            ball.state == Projectile::RESTING && ball.velocity == Vec3::ZERO && (ball.position.y - 0.25).abs() < 1e-3,
            "{ball:?}"
        );
        assert_eq!(events.iter().position(|event| event.flags == ProjectileEvent::RESTED), Some(events.len() - 1));
        world.remove(&[0]).unwrap();
        run(&mut world, rate, 1, |_| {});
        assert!((world.projectiles()[0].position.y + 4.75).abs() < 0.01);
    }
}

#[test]
fn friction_stops_a_slide_or_holds_on_a_slope_as_coulomb_says() {
    for rate in [30, 144] {
        let mut world = world_of(slab(), ball(Vec3::Y * 0.2502, Vec3::X * 10.0, 0.0, 0.5));
        let events = run(&mut world, rate, 3, |_| {});
        assert!((world.projectiles()[0].position.x - 10.0).abs() < 0.05 && events.len() == 2, "{events:?}");
        // The slope rises 3 in 4.
        for (friction, distance) in [(0.8, 0.0), (0.5, 4.0)] {
            let (slope, start) =
                (Shape::Plane { normal: vec3(0.6, 0.8, 0.0), distance: 0.0 }, vec3(0.6, 0.8, 0.0) * 0.2502);
            let mut world = world_of(slope.at(Vec3::ZERO), ball(start, Vec3::ZERO, 0.0, friction));
            run(&mut world, rate, 2, |_| {});
            assert!(
                (world.projectiles()[0].position.distance(start) - distance).abs() < 0.05,
                "{:?}",
                world.projectiles()
            );
        }
    }
}

#[test]
fn a_fast_bullet_hits_a_thin_wall_once_and_others_expire() {
    let wall = Shape::cuboid(vec3(0.0, 50.0, 50.0)).at(Vec3::X * 100.0).turned(Quat::IDENTITY);
    let bullet = Projectile { user: 9, ..Projectile::new(Vec3::ZERO, Vec3::X * 1e4) };
    let mut world = world_of(wall, bullet);
    let others = [
        Projectile { ignore: 0, lifetime: 0.5, ..bullet },
        Projectile { layers: 2, drag: 2.0, gravity_scale: 0.0, ..bullet },
    ];
    world.add_projectiles(&others, &mut [0; 2]).unwrap();
    let [hit, expiry] = run(&mut world, 30, 1, |_| {})[..] else { panic!("two events were expected") };
    assert_eq!(
        (hit.flags, hit.user, hit.collider_user, hit.normal),
        (ProjectileEvent::HIT | ProjectileEvent::REMOVED, 9, 77, Vec3::NEG_X)
    );
    assert!((hit.time - 0.01).abs() < 1e-6 && hit.point.abs_diff_eq(vec3(100.0, -0.0005, 0.0), 1e-4), "{hit:?}");
    assert!(
        (expiry.flags, expiry.projectile) == (ProjectileEvent::REMOVED, 1)
            && expiry.point.abs_diff_eq(vec3(5000.0, -1.25, 0.0), 0.01)
    );
    assert!(world.projectile(0).is_none() && (world.projectile(2).unwrap().position.x / 4323.32 - 1.0).abs() < 1e-3);
}

#[test]
fn a_shell_that_starts_on_the_ground_leaves_it_but_does_not_go_through() {
    let flat = Heightfield { columns: 30, rows: 9, heights: &[0.0; 270], solid: None, scale: Vec3::ONE };
    for ground in [slab(), Shape::mesh(Mesh::heightfield(&flat).unwrap()).at(vec3(-4.0, 0.0, -4.0))] {
        // A corner of the terrain's triangles, an edge and a face.
        for start in [Vec3::ZERO, Vec3::X * 0.5, vec3(0.3, 0.0, 0.4)] {
            for (radius, bounces) in [(0.0, 0), (0.25, 0), (0.0, 3)] {
                for (rise, time) in [(5.0, 1.0), (-5.0, 0.0)] {
                    let shell = Projectile::new(start + Vec3::Y * radius, vec3(4.0, rise, 0.0));
                    let mut world = world_of(ground.clone(), Projectile { radius, bounces, ..shell });
                    let hit = run(&mut world, 60, 2, |_| {})[0];
                    assert!(hit.point.abs_diff_eq(start + Vec3::X * 4.0 * time, 0.01), "{start} {radius}: {hit:?}");
                }
            }
        }
    }
    let mut buried = world_of(slab(), Projectile::new(Vec3::Y * -0.1, Vec3::Y * 5.0));
    assert_eq!(run(&mut buried, 60, 1, |_| {})[0].time, 0.0);
}

#[test]
fn no_projectile_leaks_through_the_dungeon_in_100_000_steps() {
    let Some((mut world, level, mut spawn)) = crate::characters::published_level("dungeon.obj") else { return };
    let random = &mut Random::new(6);
    let shot = |index: usize| Projectile {
        radius: [0.0, 0.1][index % 2],
        ..ball(spawn(), point(random, 60.0), random.unit(), random.unit() * 0.3)
    };
    let mut before = Vec::from_iter((0..500).map(shot));
    world.add_projectiles(&before, &mut [0; 500]).unwrap();
    let mut straight_steps = 0;
    let events = run(&mut world, 50, 4, |world| {
        for (id, (before, now)) in (0..).zip(before.iter_mut().zip(world.projectiles())) {
            // The path runs through each hit, a radius and a little off the surface.
            let hits = world
                .projectile_events()
                .iter()
                .filter(|event| event.projectile == id && event.flags == ProjectileEvent::HIT);
            let corners = hits.map(|hit| hit.point + hit.normal * (now.radius + 2e-4));
            let path = Vec::from_iter([before.position].into_iter().chain(corners).chain([now.position]));
            // A slide may bend round a corner with no event, so there only the ends must be on the same side.
            let is_sliding = now.state != Projectile::FLYING || before.state != Projectile::FLYING;
            let gap = level.closest_point(now.position);
            assert!(gap.distance > now.radius, "{now:?}");
            assert!(
                path.windows(2).all(|leg| world.is_clear(leg[0], leg[1], 1))
                    || is_sliding && !crosses_oddly(world, &path),
                "{before:?} {now:?}"
            );
            straight_steps += u32::from(!is_sliding);
            *before = *now;
        }
    });
    assert!(events.len() > 2000 && straight_steps > 30_000, "{} {straight_steps}", events.len());
}

/// Whether the path's legs cross the level an odd number of times, which would put its end on the other side.
fn crosses_oddly(world: &World, path: &[Vec3]) -> bool {
    let crossings = path.windows(2).map(|leg| {
        let next = |from: &Vec3| {
            let hit = world.raycast_one(&Ray::between(*from, leg[1]), igra::NO_ID, &CastOptions::default());
            hit.is_found().then(|| hit.point - hit.normal * 2e-5)
        };
        std::iter::successors(Some(leg[0]), next).take(9).count() - 1
    });
    crossings.sum::<usize>() % 2 == 1
}
