//! Characters on generated courses. A course is a side view, so what must happen on it follows from its numbers alone.

use crate::characters::published_level;
use crate::point;
use igra::collision::*;
use igra::glam::{Quat, Vec2, Vec3, vec2, vec3};
use igra::random::Random;

pub const RATES: [f32; 6] = [20.0, 30.0, 60.0, 144.0, 240.0, 500.0];
const SKIN: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Build {
    Hulls,
    Triangles,
    Polygons,
    Chain,
}

/// A walk toward +x, from level ground at height 0.
#[derive(Clone, Debug)]
struct Walk {
    /// The ground's corners, from x = 0 on. It is level after the last.
    profile: Vec<Vec2>,
    build: Build,
    is_box: bool,
    radius: f32,
    speed: f32,
    /// From straight on.
    angle: f32,
    rate: f32,
    /// Of the whole scene.
    placement: Placement,
    options: CharacterOptions,
}

/// In the course's own space, with the height of the feet.
#[derive(Debug)]
struct End {
    position: Vec3,
    /// Where it would be on open ground.
    unhindered: Vec3,
    airborne_frames: usize,
    wall_frames: usize,
}

impl Walk {
    fn plain(profile: Vec<Vec2>) -> Self {
        let (placement, options) = (Placement::at(Vec3::ZERO), CharacterOptions::default());
        Self {
            profile,
            build: Build::Hulls,
            is_box: false,
            radius: 0.25,
            speed: 1.0,
            angle: 0.0,
            rate: 60.0,
            placement,
            options,
        }
    }

    fn random(random: &mut Random, profile: Vec<Vec2>) -> Self {
        let build = [Build::Hulls, Build::Triangles, Build::Polygons, Build::Chain][random.below(4) as usize];
        let mut walk = Self { build, is_box: random.below(2) == 0, ..Self::plain(profile) };
        walk.radius = [0.1, 0.25, 0.3, 0.5, random.range(0.1, 1.5)][random.below(5) as usize];
        walk.speed = [0.5, 1.5, 3.5, random.range(1.0, 30.0)][random.below(4) as usize];
        walk.rate = RATES[random.below(6) as usize];
        if random.below(2) == 0 {
            walk.placement =
                Placement { position: point(random, 300.0), rotation: Quat::from_scaled_axis(point(random, 2.0)) };
        }
        if walk.is_planar() {
            walk.placement.position.z = 0.0;
            walk.placement.rotation = rotation_2d(walk.placement.rotation.x * 3.0);
        } else {
            walk.angle = [0.0, random.range(-1.2, 1.2)][random.below(2) as usize];
        }
        walk
    }

    fn is_planar(&self) -> bool {
        matches!(self.build, Build::Polygons | Build::Chain)
    }

    fn last(&self) -> Vec2 {
        self.profile[self.profile.len() - 1]
    }

    fn scenery(&self) -> Vec<Shape> {
        let outline = [&[vec2(-9.0, 0.0)], &self.profile[..], &[self.last() + Vec2::X * 20.0]].concat();
        let columns = outline.windows(2).filter(|ends| ends[1].x > ends[0].x);
        let columns = columns.map(|ends| [ends[0], ends[1], ends[1].with_y(-9.0), ends[0].with_y(-9.0)]);
        let extruded =
            |points: &[Vec2]| Vec::from_iter(points.iter().flat_map(|at| [at.extend(-70.0), at.extend(70.0)]));
        let meshes = match self.build {
            Build::Hulls => columns.map(|column| Mesh::convex_hull(&extruded(&column))).collect(),
            Build::Polygons => columns.map(|column| Mesh::convex_polygon(&column)).collect(),
            Build::Chain => vec![Mesh::chain(&outline, false)],
            Build::Triangles => {
                let quads = (0..2 * outline.len() as u32 - 2).step_by(2);
                let indices = Vec::from_iter(quads.flat_map(|at| [[at, at + 1, at + 2], [at + 2, at + 1, at + 3]]));
                vec![Mesh::new(&extruded(&outline), &indices)]
            }
        };
        meshes.into_iter().map(|mesh| Shape::mesh(mesh.unwrap())).collect()
    }

    fn run(&self) -> End {
        let (mut world, Placement { position: origin, rotation }) = (World::new(), self.placement);
        for shape in self.scenery() {
            world.add_one(Collider::fixed(Body { shape, placement: self.placement })).unwrap();
        }
        let half = vec2(self.radius, self.radius + 0.6);
        let shape = match (self.is_box, self.is_planar()) {
            (true, true) => Shape::rectangle(Vec2::ZERO, half, 0.0),
            (false, true) => Shape::capsule_2d(Vec2::ZERO, half),
            (true, false) => Shape::cuboid(half.extend(half.x)),
            (false, false) => Shape::capsule(half.x, 2.0 * half.y),
        };
        let start = vec3(-0.3 - self.radius, half.y + SKIN, 0.0);
        let id = world.add_one(Collider::moving(shape.at(origin + rotation * start).turned(rotation))).unwrap();
        let velocity = vec3(libm::cosf(self.angle), 0.0, libm::sinf(self.angle)) * self.speed;
        let frames = ((self.last().x + self.radius + 0.2 - start.x) / velocity.x * self.rate).ceil();
        let (mut options, mut moved) = (self.options, [CharacterMove::default()]);
        options.up = rotation * Vec3::Y;
        let (mut fall, mut airborne_frames, mut wall_frames) = (0.0, 0, 0);
        for _ in 0..frames as usize {
            fall += 9.81 / self.rate;
            let step = rotation * velocity.with_y(-fall) / self.rate;
            world.move_characters(&[id], &[step], &options, &mut moved).unwrap();
            fall *= f32::from(!moved[0].is_grounded());
            airborne_frames += usize::from(!moved[0].is_grounded());
            wall_frames += usize::from(moved[0].flags & CharacterMove::HIT_WALL != 0);
        }
        let position = rotation.inverse() * (moved[0].position - origin) - Vec3::Y * start.y;
        End { position, unhindered: (start + velocity * frames / self.rate).with_y(0.0), airborne_frames, wall_frames }
    }

    /// Each frame rounds the position, the same way for a long while.
    fn slack(&self, end: &End) -> f32 {
        let frames = end.unhindered.length().max(3.0) / self.speed * self.rate;
        0.02 + 2.0 * frames * f32::EPSILON * self.placement.position.length()
    }

    fn fault_in_passing(&self) -> Option<String> {
        let end = self.run();
        let is_right = (end.airborne_frames, end.wall_frames) == (0, 0)
            && (end.position.y - self.last().y).abs() < 2e-3
            && end.position.with_y(0.0).distance(end.unhindered) < self.slack(&end);
        (!is_right).then(|| format!("{self:?}\n{end:?}"))
    }

    /// It must stay on the level ground before x = 0, and lose no speed along the obstacle.
    fn fault_in_stopping(&self) -> Option<String> {
        let end = self.run();
        let is_right = end.airborne_frames == 0
            && end.wall_frames > 0
            && end.position.x < 0.0
            && end.position.y.abs() < 2e-3
            && (end.position.z - end.unhindered.z).abs() < self.slack(&end);
        (!is_right).then(|| format!("{self:?}\n{end:?}"))
    }
}

fn stairs(count: u32, rise: f32, run: f32) -> Vec<Vec2> {
    (0..count).flat_map(|step| [step, step + 1].map(|level| vec2(step as f32 * run, level as f32 * rise))).collect()
}

fn ramp(degrees: f32, height: f32) -> Vec<Vec2> {
    vec![Vec2::ZERO, vec2(height.abs() / libm::tanf(degrees.to_radians()), height)]
}

fn check_each(seed: u64, count: usize, mut fault: impl FnMut(&mut Random) -> Option<String>) {
    let random = &mut Random::new(seed);
    let faults = Vec::from_iter((0..count).filter_map(|_| fault(random)));
    assert!(faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults[..faults.len().min(4)].join("\n\n"));
}

#[test]
fn stairs_are_walked_up_and_down_at_full_speed() {
    check_each(1, 400, |random| {
        let rise =
            [0.3, 0.25, random.range(0.02, 0.3)][random.below(3) as usize] * [1.0, -1.0][random.below(2) as usize];
        let profile = stairs(random.between(1, 5), rise, random.range(0.2, 0.6));
        Walk::random(random, profile).fault_in_passing()
    });
}

#[test]
fn slopes_are_walked_up_and_down_at_full_speed() {
    check_each(2, 200, |random| {
        let profile = ramp(random.range(8.0, 44.5), [0.7, -0.7][random.below(2) as usize]);
        Walk::random(random, profile).fault_in_passing()
    });
}

#[test]
fn a_step_is_measured_from_the_ground_at_its_foot() {
    check_each(3, 300, |random| {
        let (sign, degrees) = ([1.0, -1.0][random.below(2) as usize], [20.0, random.range(10.0, 40.0)]);
        let mut profile = ramp(degrees[random.below(2) as usize], sign);
        if sign > 0.0 {
            profile.push(profile[1] + Vec2::Y * 0.3);
        } else {
            profile = vec![Vec2::ZERO, Vec2::Y * -0.3, profile[1] - Vec2::Y * 0.3];
        }
        let walk = Walk::random(random, profile);
        Walk { radius: walk.radius.min(0.6), ..walk }.fault_in_passing()
    });
}

#[test]
fn a_low_step_with_a_slanted_riser_is_climbed() {
    check_each(4, 200, |random| {
        let profile = ramp(random.range(50.0, 89.0), random.range(0.1, 0.29) * [1.0, -1.0][random.below(2) as usize]);
        Walk::random(random, profile).fault_in_passing()
    });
}

#[test]
fn high_steps_and_steep_slopes_stop_it_on_the_ground() {
    check_each(5, 400, |random| {
        let (limit, step_height) = (random.range(10.0, 60.0), [0.3, random.range(0.05, 0.6)][random.below(2) as usize]);
        let profile = match random.below(2) {
            0 => stairs(1, step_height + random.range(0.01, 0.3), 0.0),
            _ => ramp(limit + [1.0, random.range(1.0, 29.0)][random.below(2) as usize], 2.5),
        };
        let mut walk = Walk::random(random, profile);
        (walk.options.max_slope, walk.options.step_height) = (limit.to_radians(), step_height);
        walk.fault_in_stopping()
    });
}

#[test]
fn a_drop_past_the_snap_distance_is_a_fall() {
    check_each(6, 200, |random| {
        let depth = random.range(0.4, 2.0);
        let walk = Walk::random(random, vec![Vec2::ZERO, Vec2::Y * -depth, vec2(2.0, -depth)]);
        let walk = Walk { radius: walk.radius.min(0.5), speed: walk.speed.max(1.5), rate: walk.rate.max(60.0), ..walk };
        (walk.run().airborne_frames == 0).then(|| format!("{walk:?}"))
    });
}

#[test]
fn slow_walks_and_fast_descents_that_once_failed() {
    let mut shallow = Walk { speed: 2.0, angle: 60f32.to_radians(), radius: 0.5, ..Walk::plain(ramp(11.0, 1.0)) };
    shallow.options.max_slope = 10f32.to_radians();
    for rate in RATES {
        let passing = [
            Walk { is_box: true, radius: 0.5, speed: 0.003 * rate, ..Walk::plain(stairs(1, 0.1, 0.0)) },
            Walk { speed: 0.3, ..Walk::plain(stairs(1, 0.28, 0.0)) },
            Walk { angle: 45f32.to_radians(), ..Walk::plain(stairs(1, 0.28, 0.0)) },
            Walk { speed: 3.5, ..Walk::plain(stairs(12, -0.25, 0.3)) },
        ];
        passing.into_iter().for_each(|walk| assert_eq!(Walk { rate, ..walk }.fault_in_passing(), None));
        assert_eq!(Walk { rate, ..shallow.clone() }.fault_in_stopping(), None);
    }
}

#[test]
fn a_character_that_is_given_its_lifts_movement_stays_grounded() {
    for (rate, speed) in RATES.into_iter().flat_map(|rate| [-3.0, 0.05, 0.5, 1.0, 3.0].map(|speed| (rate, speed))) {
        for (shape, gravity) in [(Shape::capsule(0.5, 2.0), 9.81), (Shape::cuboid(vec3(0.5, 1.0, 0.5)), 0.0)] {
            let (mut world, mut moved) = (World::new(), [CharacterMove::default()]);
            let lift = world.add_one(Collider::moving(Shape::cuboid(vec3(2.0, 0.5, 2.0)).at(Vec3::ZERO))).unwrap();
            let id = world.add_one(Collider::moving(shape.at(Vec3::Y * 1.51))).unwrap();
            for frame in 1..200 {
                let [before, height] = [frame - 1, frame].map(|frame| frame as f32 * speed / rate);
                world.move_to(&[lift], &[Vec3::Y * height], None).unwrap();
                let step = Vec3::Y * (height - before - gravity / rate / rate);
                world.move_characters(&[id], &[step], &CharacterOptions::default(), &mut moved).unwrap();
                let is_right = moved[0].ground == lift && (moved[0].position.y - height - 1.51).abs() < 1e-3;
                assert!(is_right, "{rate} {speed} {frame} {moved:?}");
            }
        }
    }
}

#[test]
fn an_hour_at_random_in_the_dungeon_never_sticks_sinks_or_jitters() {
    roam("dungeon.obj");
}

#[test]
fn an_hour_at_random_in_the_yard_never_sticks_sinks_or_jitters() {
    roam("nav_test.obj");
}

fn roam(name: &str) {
    let Some((mut world, level, mut spawn)) = published_level(name) else { return };
    let shapes = [Shape::capsule(0.4, 1.8), Shape::cuboid(vec3(0.3, 0.8, 0.3))];
    let mut grounded = 0;
    // Each round is ten seconds.
    check_each(7, 360, |random| {
        let (mut position, rate) = (spawn(), [20.0, 30.0, 60.0, 144.0][random.below(4) as usize]);
        let body = shapes[random.below(2) as usize].clone().at(position);
        let id = world.add_one(Collider::moving(body).on_layers(2)).unwrap();
        let (mut fall, mut moved, mut fault) = (0.0, [CharacterMove::default()], None);
        for second in 0..10 {
            let speed = if second % 5 == 4 { 0.0 } else { random.range(0.3, 8.0) };
            let velocity = point(random, 1.0).with_y(0.0).normalize() * speed;
            let (mut last_step, mut reversals) = (Vec3::ZERO, 0);
            for _ in 0..rate as usize {
                let before = moved[0];
                let was_grounded = before.is_grounded();
                fall = if was_grounded { 0.0 } else { fall } + 9.81 / rate;
                let wish = velocity.with_y(-fall) / rate;
                world.move_characters(&[id], &[wish], &CharacterOptions::default(), &mut moved).unwrap();
                let (step, body) = (moved[0].position - position, &world.get(id).unwrap().body);
                reversals +=
                    usize::from(step.dot(last_step) < -1e-6 && (step + last_step).length() < 0.5 * step.length());
                let is_free = || {
                    let raised = Body { placement: Placement::at(position + Vec3::Y * 0.005), ..body.clone() };
                    !raised.sweep(wish.with_y(0.0) + velocity.normalize() * 0.03, &level, Vec3::ZERO).is_found()
                };
                let faults = [
                    ("sinks", body.overlaps(&level).is_found() || !world.is_clear(position, moved[0].position, 1)),
                    ("sticks", speed > 0.0 && step.length() < 0.01 * speed / rate && is_free()),
                    ("creeps", speed == 0.0 && was_grounded && step.length() > SKIN),
                    ("jitters", reversals > 3),
                ];
                if let Some((what, _)) = faults.into_iter().find(|(_, is_so)| *is_so) {
                    fault.get_or_insert(format!(
                        "{name}: {what} {:?} {position} {wish} {before:?} {moved:?}",
                        body.shape
                    ));
                }
                (position, last_step) = (moved[0].position, step);
                grounded += usize::from(moved[0].is_grounded());
            }
        }
        world.remove(&[id]).unwrap();
        fault
    });
    assert!(grounded > 50_000, "{grounded}");
}
