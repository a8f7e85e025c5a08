//! A wide agent among closed areas and thin obstacles.

use crate::carving::yard;
use crate::levels::Frame;
use crate::*;

fn avoiding(clearance: f32, frame: &Frame) -> NavPathOptions {
    let mut options = frame.options();
    (options.clearance, options.area_costs[3]) = (clearance * frame.scale, 0.0);
    options
}

#[test]
fn clearance_keeps_off_closed_areas_as_it_does_off_obstacles() {
    let mut found = 0;
    for seed in seeds(15) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let pools = [(); 12].map(|()| {
            let (half, at) =
                (random.direction().abs() * 2.0 + 0.2, vec3(random.range(-14.0, 14.0), 0.0, random.range(-14.0, 14.0)));
            frame.slab(half.with_y(3.0), at, Quat::from_rotation_y(random.range(0.0, 6.3)))
        });
        let (mut closed, mut blocked) = (yard(&frame, seed % 2 == 0), yard(&frame, seed % 2 == 0));
        let (clearance, world) = (random.range(0.6, 1.2), world_of(&pools));
        pools.iter().for_each(|pool| {
            closed.add_volumes(std::slice::from_ref(pool), &[3], &mut [0]).unwrap();
            edges(&closed, &avoiding(clearance, &frame));
        });
        // Obstacles are grown by the radius too, and the yard's own walls by the clearance.
        blocked.add_obstacles(&pools, &mut [0; 12]).unwrap();
        for _ in 0..20 {
            let [start, goal] = [(); 2].map(|()| anywhere(&blocked, random));
            let (path, steps) = find(&closed, start, goal, &avoiding(clearance, &frame));
            for (leg, share) in steps.windows(2).flat_map(|leg| (0..=10).map(move |step| (leg, step as f32 / 10.0))) {
                let room = frame.room(&world, leg[0].point.lerp(leg[1].point, share), [1.0; 2]);
                assert!(room > clearance - 0.02, "seed {seed}: {room} for {clearance}, from {start} to {goal}");
            }
            let (wider, steps) = find(&blocked, start, goal, &avoiding(clearance, &frame));
            if let [first, .., last] = steps[..] {
                let own = exact_cost(&closed, first.point, last.point, &avoiding(clearance, &frame));
                assert!(own > 0.0 && own < wider.cost + 0.05 * frame.scale, "seed {seed}: {own} for {wider:?}");
            }
            found += usize::from(path.outcome.is_found());
        }
    }
    assert!(found > 150, "{found}");
}

#[test]
fn a_wide_agent_leaves_a_closed_area_but_one_beside_it_does_not_cross() {
    let (mut mesh, wide) = (yard(&Frame::PLAIN, true), avoiding(1.0, &Frame::PLAIN));
    mesh.add_volumes(&[block([-2.0, -1.0, -20.0], [2.0, 1.0, 20.0])], &[3], &mut [0]).unwrap();
    assert_eq!(find(&mesh, Vec3::X, Vec3::X * 9.0, &wide).0.cost, 8.0);
    assert_eq!(find(&mesh, Vec3::X * -2.2, Vec3::X * 9.0, &wide).0.outcome, Outcome::NONE);
    assert!(locate(&mesh, Vec3::X * -2.2, &wide).point.distance(Vec3::X * -3.0) < 1e-3);
}

#[test]
fn a_wide_agent_is_never_moved_through_an_obstacle() {
    let mut mesh = cases::quads(&[([0.0, 0.0, 12.0, 12.0, 0.0, 0.0], 0)], &[]);
    add_obstacle(&mut mesh, block([0.5, 0.0, -1.0], [0.6, 1.0, 13.0]));
    let places = [0.3, 0.8].map(|x| locate(&mesh, vec3(x, 0.0, 6.0), &options(|options| options.clearance = 0.5)));
    assert_eq!(places.map(|place| place.outcome.is_found()), [false, true]);
}
