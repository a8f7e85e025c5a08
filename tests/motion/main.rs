//! Motion against small-step integration, conservation laws and known answers.

use igra::Outcome;
use igra::glam::{DVec3, Vec3, vec3};
use igra::motion::*;
use proptest::prelude::*;

const GRAVITY: Vec3 = vec3(0.0, -10.0, 0.0);

fn vector(extent: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-extent..extent).prop_map(Vec3::from)
}

fn aim_at(target: Vec3) -> Aim {
    Shot { speed: 25.0, target, gravity: GRAVITY, ..Shot::default() }.aim()
}

#[test]
fn launch_arcs() {
    let both = aim_at(vec3(40.0, 10.0, 0.0));
    assert_eq!((both.velocity, both.time), (vec3(20.0, 15.0, 0.0), 2.0));
    assert!(
        both.high_velocity.abs_diff_eq(vec3(9.701_425, 23.040_884, 0.0), 1e-5)
            && (both.high_time - 4.123_106).abs() < 1e-6
    );
    let farthest = aim_at(Vec3::X * 62.5);
    assert!(
        farthest.velocity == farthest.high_velocity
            && farthest.velocity.abs_diff_eq(vec3(17.677_67, 17.677_67, 0.0), 1e-5)
    );
    assert_eq!(aim_at(Vec3::X * 63.0).outcome, Outcome::NONE);
    let up = aim_at(Vec3::Y * 20.0);
    assert_eq!((up.velocity, up.time, up.high_velocity, up.high_time), (Vec3::Y * 25.0, 1.0, Vec3::Y * 25.0, 4.0));
    assert_eq!(aim_at(Vec3::NAN).outcome, Outcome::INVALID_ITEM);
}

#[test]
fn the_lead_on_a_target_as_fast_as_the_shot() {
    let lead =
        |target_velocity| Shot { speed: 10.0, target: Vec3::X * 100.0, target_velocity, ..Shot::default() }.aim();
    assert!((lead(Vec3::Y * (10.0 - 1.0 / 1024.0)).time - 715.559).abs() < 1e-3);
    assert_eq!(lead(Vec3::Y * 10.0).outcome, Outcome::NONE);
    assert_eq!(lead(Vec3::X * -10.0).time, 5.0);
}

#[test]
fn a_throw_from_a_cliff_and_at_one() {
    let launch = Launch { position: Vec3::ZERO, velocity: vec3(4.0, 3.0, 0.0), gravity: GRAVITY, drop: 8.0 };
    let Trajectory { time, range, landing, apex, .. } = launch.trajectory();
    assert_eq!((time, range, landing, apex), (1.6, 6.4, vec3(6.4, -8.0, 0.0), vec3(1.2, 0.45, 0.0)));
    let mut points = [Vec3::NAN; 3];
    launch.arc(2.0, &mut points);
    assert_eq!(points, [Vec3::ZERO, vec3(4.0, -2.0, 0.0), vec3(8.0, -14.0, 0.0)]);
    let short = Launch { drop: -1.0, ..launch }.trajectory();
    assert_eq!((short.outcome, short.apex_height), (Outcome::NONE, 0.45));
}

#[test]
fn a_bad_mass_is_named_and_nothing_moves() {
    let (mut positions, mut velocities, mut forces) = ([Vec3::ZERO; 2], [Vec3::ONE; 2], Forces::gravity(GRAVITY));
    forces.masses = Some(&[1.0, 0.0]);
    assert!(
        step_particles(&mut positions, &mut velocities, 1.0, &forces)
            .unwrap_err()
            .to_string()
            .starts_with("`masses[1]`")
    );
    assert_eq!(positions, [Vec3::ZERO; 2]);
}

proptest! {
    #![proptest_config(testkit::seeded(300))]

    #[test]
    fn aims_are_the_first_and_last_times_in_reach(target in vector(60.0), target_velocity in vector(20.0), speed in 5f32..40.0) {
        let aim = Shot { from: Vec3::ONE, speed, target, target_velocity, gravity: GRAVITY }.aim();
        let needed = |time: f32| ((target - 1.0) / time + target_velocity - GRAVITY * time / 2.0).length();
        let in_reach = Vec::from_iter((1..3000).map(|step| step as f32 * 0.01).filter(|time| needed(*time) <= speed));
        prop_assert_eq!(aim.outcome.is_found(), !in_reach.is_empty());
        for (velocity, time, expected) in [(aim.velocity, aim.time, in_reach.first()), (aim.high_velocity, aim.high_time, in_reach.last())] {
            let arrival = Launch { position: Vec3::ONE, velocity, gravity: GRAVITY, drop: 0.0 }.point_at(time.into());
            let arrives = (velocity.length() - speed).abs() < 1e-3 && arrival.abs_diff_eq(target + target_velocity * time, 1e-3);
            prop_assert!(expected.is_none_or(|expected| arrives && (time - expected).abs() < 0.011));
        }
    }

    #[test]
    fn particles_follow_their_equation_at_any_step(
        start in vector(9.0), force in vector(9.0), impulse in vector(9.0), mass in 0.5f32..9.0,
        drag in prop_oneof![Just(0.0), 0f32..1e-3, 0f32..9.0], steps in 1..60u16,
    ) {
        let (mut position, mut velocity) = (DVec3::ZERO, (start + impulse / mass).as_dvec3());
        let acceleration = |velocity: DVec3| (GRAVITY + force / mass).as_dvec3() - velocity * f64::from(drag);
        for _ in 0..4000 {
            let midway = velocity + acceleration(velocity) * 2.5e-4;
            (position, velocity) = (position + midway * 5e-4, velocity + acceleration(midway) * 5e-4);
        }
        let (mut positions, mut velocities, mut forces) = ([Vec3::ZERO], [start], Forces::gravity(GRAVITY));
        let (force, impulse, mass, own_drag) = ([force], [impulse], [mass], [drag / 2.0]);
        (forces.drag, forces.drags, forces.forces, forces.masses, forces.impulses) = (drag / 2.0, Some(&own_drag[..]), Some(&force[..]), Some(&mass[..]), Some(&impulse[..]));
        for _ in 0..steps {
            step_particles(&mut positions, &mut velocities, 2.0 / f32::from(steps), &forces).unwrap();
            forces.impulses = None;
        }
        prop_assert!(positions[0].abs_diff_eq(position.as_vec3(), 1e-3) && velocities[0].abs_diff_eq(velocity.as_vec3(), 1e-3));
    }

    #[test]
    fn impacts_keep_momentum_and_gain_no_energy(
        velocity_a in vector(9.0), velocity_b in vector(9.0), normal in vector(1.0), mass_a in 0.1f32..9.0, mass_b in 0.1f32..9.0,
        restitution in 0f32..=1.0, friction in 0f32..2.0,
    ) {
        let before = Impact { velocity_a, mass_a, velocity_b, mass_b, normal, restitution, friction };
        let (mut after, mut wall) = (before, Impact { mass_b: f32::INFINITY, ..before });
        let closing = |both: &Impact| (both.velocity_a - both.velocity_b).dot(normal.normalize());
        let momentum = |both: &Impact| both.velocity_a * mass_a + both.velocity_b * mass_b;
        let energy = |both: &Impact| both.velocity_a.length_squared() * mass_a + both.velocity_b.length_squared() * mass_b;
        prop_assert_eq!([after.collide().is_found(), wall.collide().is_found()], [closing(&before) > 0.0; 2]);
        prop_assert!(momentum(&after).abs_diff_eq(momentum(&before), 1e-3) && energy(&after) <= energy(&before) + 1e-2);
        let expected = closing(&before).min(-restitution * closing(&before).max(0.0));
        prop_assert!((closing(&after) - expected).abs() < 1e-4 && (closing(&wall) - expected).abs() < 1e-4 && wall.velocity_b == velocity_b);
    }
}
