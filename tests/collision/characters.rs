use crate::{point, published_mesh};
use igra::NO_ID;
use igra::collision::*;
use igra::glam::{Quat, Vec3, vec3};
use igra::random::Random;

/// A character of height 2 and radius 0.5, standing at the origin on a floor among some scenery.
struct Stage {
    world: World,
    id: u32,
}

impl Stage {
    fn new(scenery: impl IntoIterator<Item = Body>) -> Self {
        let mut world = World::new();
        for body in scenery {
            world.add_one(Collider::fixed(body)).unwrap();
        }
        let id = world.add_one(Collider::moving(Shape::capsule(0.5, 2.0).at(Vec3::Y * 1.01))).unwrap();
        Self { world, id }
    }

    fn walk(&mut self, step: Vec3, frames: usize) -> Vec<CharacterMove> {
        let mut moves = vec![CharacterMove::default(); frames];
        for moved in moves.chunks_mut(1) {
            self.world.move_characters(&[self.id], &[step], &CharacterOptions::default(), moved).unwrap();
        }
        moves
    }

    fn end_of_walk(&mut self, step: Vec3, frames: usize) -> CharacterMove {
        self.walk(step, frames)[frames - 1]
    }
}

fn floor() -> Body {
    Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO)
}

fn block(min: Vec3, max: Vec3) -> Body {
    Shape::cuboid((max - min) / 2.0).at((min + max) / 2.0)
}

#[test]
fn seams_in_floors_and_walls_cost_no_speed() {
    let tiles = (-2..40)
        .flat_map(|x| [vec3(x as f32, -1.0, -0.5), vec3(x as f32, 0.0, 0.51)])
        .map(|min| block(min, min + Vec3::ONE));
    let flat = Heightfield { columns: 200, rows: 9, heights: &[0.0; 1800], solid: None, scale: Vec3::splat(0.25) };
    let terrain = || Shape::mesh(Mesh::heightfield(&flat).unwrap());
    let wall = terrain().at(vec3(-2.0, 0.0, 0.51)).turned(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
    for mut stage in [Stage::new(tiles), Stage::new([terrain().at(vec3(-2.0, 0.0, -1.0)), wall])] {
        for (frame, moved) in (1..).zip(stage.walk(vec3(0.11, -0.1, 0.05), 300)) {
            assert!(moved.position.abs_diff_eq(vec3(0.11 * frame as f32, 1.01, 0.0), 2e-3), "{frame}: {moved:?}");
            assert_eq!(moved.flags, CharacterMove::GROUNDED | CharacterMove::HIT_WALL);
        }
    }
}

#[test]
fn gentle_slopes_are_climbed_and_stood_on_and_steep_ones_are_not() {
    let ramp = |degrees: f32| floor().shape.at(Vec3::X * 2.0).turned(Quat::from_rotation_z(degrees.to_radians()));
    let mut gentle = Stage::new([floor(), ramp(40.0)]);
    let top = gentle.end_of_walk(vec3(0.1, -0.05, 0.0), 150);
    assert!(top.position.y > 6.0 && top.is_grounded() && top.ground == 1);
    assert!(gentle.end_of_walk(Vec3::Y * -0.2, 100).position.abs_diff_eq(top.position, 1e-2));
    assert!(gentle.walk(Vec3::X * -0.1, 150).iter().all(CharacterMove::is_grounded));

    let foot = Stage::new([floor(), ramp(50.0)]).end_of_walk(vec3(0.1, -0.05, 0.02), 150);
    assert!(
        foot.position.y < 1.05 && (foot.position.z - 3.0).abs() < 0.01 && foot.wall == 1 && foot.is_grounded(),
        "{foot:?}"
    );
}

#[test]
fn low_steps_are_climbed_at_any_pace_and_high_ones_block() {
    let stairs = |rise: f32| {
        (1..=8).map(move |step| block(vec3(1.0 + step as f32 * 0.4, 0.0, -3.0), vec3(60.0, step as f32 * rise, 3.0)))
    };
    for pace in [0.02, 0.1, 0.3, 0.6, 1.5] {
        let (step, frames) = (vec3(pace, -0.05, 0.0), (12.0 / pace) as usize);
        let mut stage = Stage::new(stairs(0.28).chain([floor()]));
        let (up, down) = (stage.walk(step, frames), stage.walk(step * vec3(-1.0, 1.0, 1.0), frames));
        assert!(
            (up[frames - 1].position.y - 3.25).abs() < 0.01 && up.iter().all(CharacterMove::is_grounded),
            "{pace}: {:?}",
            up[frames - 1]
        );
        // A move down two stairs at once is past the snap distance, and leaves the ground.
        assert!(pace > 0.4 || (down[frames - 1].position.y - 1.01).abs() < 0.01);
        let stopped = Stage::new(stairs(0.33).chain([floor()])).end_of_walk(step, frames);
        assert!(stopped.position.x < 1.0 && stopped.position.y < 1.03, "{pace}: {stopped:?}");
    }
}

#[test]
fn ceilings_corners_other_characters_and_pushes() {
    let jump = Stage::new([floor(), block(vec3(-9.0, 3.0, -9.0), Vec3::splat(9.0))]).end_of_walk(Vec3::Y * 50.0, 1);
    assert!(jump.flags == CharacterMove::HIT_CEILING && (jump.position.y - 1.99).abs() < 1e-3);

    let wedge = [1.0, -1.0].map(|side| Shape::Plane { normal: vec3(-0.3, 0.0, side), distance: 1.5 }.at(Vec3::ZERO));
    let moves = Stage::new(wedge.into_iter().chain([floor()])).walk(vec3(0.3, -0.1, 0.02), 60);
    assert!(
        moves[40..].iter().all(|moved| moved.position.abs_diff_eq(moves[59].position, 1e-3) && moved.position.x > 3.0)
    );

    let mut stage = Stage::new([floor()]);
    let other = stage.world.add_one(Collider::moving(Shape::capsule(0.5, 2.0).at(vec3(3.0, 1.01, 0.0)))).unwrap();
    let met = stage.end_of_walk(Vec3::X * 0.5, 10);
    assert!(met.wall == other && (met.position.x - 1.99).abs() < 1e-3);
    stage.world.move_to(&[other], &[vec3(2.5, 1.01, 0.0)], None).unwrap();
    assert!((stage.end_of_walk(Vec3::ZERO, 1).position.x - 1.49).abs() < 1e-3);
}

#[test]
fn a_character_that_is_placed_by_its_feet_comes_up_out_of_any_floor() {
    let flat = Heightfield { columns: 17, rows: 17, heights: &[0.0; 289], solid: None, scale: Vec3::splat(0.5) };
    let terrain = Shape::mesh(Mesh::heightfield(&flat).unwrap()).at(vec3(-4.0, 0.0, -4.0));
    for ground in [terrain, floor(), block(vec3(-4.0, -0.05, -4.0), vec3(4.0, 0.0, 4.0))] {
        for height in [0.0, 0.2, 0.5, 0.9] {
            let mut stage = Stage::new([ground.clone()]);
            stage.world.move_to(&[stage.id], &[Vec3::Y * height], None).unwrap();
            let moved = stage.end_of_walk(vec3(0.1, -0.1, 0.0), 1);
            assert!(moved.is_grounded() && moved.position.abs_diff_eq(vec3(0.1, 1.01, 0.0), 5e-3), "{moved:?}");
        }
    }
}

#[test]
fn a_character_that_is_wedged_between_steep_slopes_is_grounded() {
    let slope = |side: f32| Shape::Plane { normal: vec3(2.0 * side, 1.0, 0.0), distance: 3.0 }.at(Vec3::ZERO);
    assert!(Stage::new([slope(1.0), slope(-1.0)]).end_of_walk(Vec3::Y * -0.1, 60).is_grounded());
    assert!(!Stage::new([slope(1.0)]).walk(vec3(-0.1, -0.1, 0.0), 60).iter().any(CharacterMove::is_grounded));
}

#[test]
fn without_an_up_everything_is_a_wall() {
    let (mut options, mut moved) = (CharacterOptions::default(), [CharacterMove::default()]);
    options.up = Vec3::ZERO;
    let Stage { mut world, id } = Stage::new([floor(), block(vec3(2.0, 0.0, -9.0), Vec3::splat(9.0))]);
    world.move_characters(&[id], &[vec3(5.0, -1.0, 3.0)], &options, &mut moved).unwrap();
    assert!(moved[0].position.abs_diff_eq(vec3(1.49, 1.01, 3.0), 1e-4), "{moved:?}");
    assert_eq!(moved[0].flags, CharacterMove::HIT_WALL);
}

/// A level, and points in it that are well clear of its surfaces and have a floor below.
pub fn published_level(name: &str) -> Option<(World, Body, impl FnMut() -> Vec3 + use<>)> {
    let (vertices, triangles) = published_mesh(name)?;
    let (level, mut world) = (Shape::mesh(Mesh::new(&vertices, &triangles).unwrap()).at(Vec3::ZERO), World::new());
    world.add_one(Collider::fixed(level.clone())).unwrap();
    let (random, copy) = (Random::new(4), level.clone());
    let (mut random, bounds) = (random, level.bounds().unwrap());
    let spawn = move || loop {
        let at = bounds.center() + point(&mut random, 1.0) * bounds.half_extents();
        let below = copy.cast_ray(&Ray { max_distance: 3.0, ..Ray::new(at, Vec3::NEG_Y) }, &CastOptions::default());
        if below.is_found() && copy.closest_point(at).distance > 1.1 {
            break at;
        }
    };
    Some((world, level, spawn))
}

#[test]
fn no_character_leaks_through_the_dungeon_in_100_000_steps() {
    let Some((mut world, level, mut spawn)) = published_level("dungeon.obj") else { return };
    let (random, mut walls, mut moved) = (&mut Random::new(5), 0, [CharacterMove::default()]);
    let id = world.add_one(Collider::moving(Shape::capsule(0.4, 1.8).at(Vec3::ZERO)).on_layers(2)).unwrap();
    for _ in 0..250 {
        let (mut position, mut step) = (spawn(), Vec3::ZERO);
        world.move_to(&[id], &[position], None).unwrap();
        for frame in 0..400 {
            if frame % 40 == 0 {
                step = (point(random, 1.0) * [0.05, 0.2, 0.35][random.below(3) as usize]).with_y(-0.15);
            }
            world.move_characters(&[id], &[step], &CharacterOptions::default(), &mut moved).unwrap();
            // No step is as long as the capsule is wide, so one that leaked would be caught overlapping.
            assert!(!world.get(id).unwrap().body.overlaps(&level).is_found(), "{position} {step}");
            assert!(world.is_clear(position, moved[0].position, 1));
            position = moved[0].position;
            walls += u32::from(moved[0].wall != NO_ID);
        }
    }
    assert!(walls > 10_000, "{walls}");
}
