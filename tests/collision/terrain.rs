//! Edited heightfields, against plain arrays and a triangle mesh made of them.

use crate::bodies::world_of;
use crate::point;
use igra::NO_ID;
use igra::collision::*;
use igra::glam::{Vec3, vec3};
use igra::random::Random;

const SCALE: Vec3 = vec3(0.7, 2.0, 1.3);

struct Field {
    columns: u32,
    rows: u32,
    heights: Vec<f32>,
    solid: Vec<u8>,
}

impl Field {
    fn new(columns: u32, rows: u32, random: &mut Random) -> Self {
        let heights = (0..columns * rows).map(|_| random.unit()).collect();
        Self { columns, rows, heights, solid: vec![1; ((columns - 1) * (rows - 1)) as usize] }
    }

    fn world(&self) -> World {
        let Self { columns, rows, ref heights, ref solid } = *self;
        let field = Heightfield { columns, rows, heights, solid: Some(solid), scale: SCALE };
        world_of([Shape::mesh(Mesh::heightfield(&field).unwrap()).at(Vec3::ONE)])
    }

    /// A hole's triangles are a point far away.
    fn as_triangles(&self) -> World {
        let place =
            |(index, height): (u32, &f32)| vec3((index % self.columns) as f32, *height, (index / self.columns) as f32);
        let vertices =
            Vec::from_iter((0..).zip(&self.heights).map(place).map(|at| at * SCALE).chain([Vec3::splat(-1e4)]));
        let cell = |(index, solid): (u32, &u8)| {
            let (low, next) = (index + index / (self.columns - 1), self.columns);
            let far = [self.heights.len() as u32; 3];
            if *solid == 0 { [far; 2] } else { [[low, low + next, low + next + 1], [low, low + next + 1, low + 1]] }
        };
        let indices = Vec::from_iter((0..).zip(&self.solid).flat_map(cell));
        world_of([Shape::mesh(Mesh::new(&vertices, &indices).unwrap()).at(Vec3::ONE)])
    }

    fn edit(&mut self, world: &mut World, random: &mut Random) -> Samples {
        let mut side = |all: u32| {
            let first = if random.below(2) == 0 { random.below(all) } else { random.below(all) / 32 * 32 };
            (first, random.between(0, (all - first).min(70)))
        };
        let ((x, columns), (z, rows)) = (side(self.columns), side(self.rows));
        let (samples, kind) = (Samples { x, z, columns, rows }, random.below(4));
        let (mut heights, mut solid) = (Vec::new(), Vec::new());
        for (row, column) in (z..z + rows).flat_map(|row| (x..x + columns).map(move |column| (row, column))) {
            if kind != 0 {
                heights.push(random.range(-3.0, 3.0));
                self.heights[(row * self.columns + column) as usize] = heights[heights.len() - 1];
            }
            if kind < 3 && row + 1 < z + rows && column + 1 < x + columns {
                solid.push(random.below(kind + 1) as u8 * 7);
                self.solid[(row * (self.columns - 1) + column) as usize] = solid[solid.len() - 1];
            }
        }
        let (heights, solid) = ((kind != 0).then_some(&heights[..]), (kind < 3).then_some(&solid[..]));
        world.edit_heightfield(0, &HeightfieldEdit { samples, heights, solid }).unwrap();
        samples
    }
}

#[test]
fn an_edited_heightfield_answers_and_saves_as_one_that_was_made_so() {
    let (random, mut found) = (&mut Random::new(1), 0);
    let mut options = CastOptions::default();
    options.every_part = true;
    for (columns, rows) in [(2, 2), (9, 33), (34, 2), (65, 66), (100, 37), (9000, 3)] {
        let mut field = Field::new(columns, rows, random);
        let (mut world, mut snapshot) = (field.world(), World::new());
        for _ in 0..8 {
            snapshot.copy_from(&world).unwrap();
            let (before, samples) = (world.save().unwrap(), field.edit(&mut world, random));
            assert!(snapshot.save().unwrap() == before && world.save().unwrap() == field.world().save().unwrap());
            let mut heights = vec![0.0; field.heights.len()];
            world.read_heightfield(0, Samples { x: 0, z: 0, columns, rows }, &mut heights).unwrap();
            assert_eq!(heights, field.heights);
            let triangles = field.as_triangles();
            for _ in 0..60 {
                let corner = |first: u32, count: u32, random: &mut Random| (first + random.between(0, count)) as f32;
                let target =
                    vec3(corner(samples.x, samples.columns, random), 0.5, corner(samples.z, samples.rows, random));
                let direction = point(random, 2.0).round().with_y(-1.0);
                let origin = target * SCALE + 1.0 - direction * 7.0;
                let query = ShapeQuery::new(Shape::capsule(0.5, 2.0).at(origin)).along(direction, 40.0);
                let [ours, theirs] = [&world, &triangles].map(|world| {
                    let mut hits = Vec::new();
                    world.raycast_one_all(&Ray::new(origin, direction), NO_ID, &options, &mut hits).unwrap();
                    (
                        world.raycast_one(&Ray::new(origin, direction), NO_ID, &options),
                        world.cast_one(&query, &options),
                        hits,
                    )
                });
                assert_eq!(ours, theirs);
                found += usize::from(ours.0.is_found());
            }
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn rays_along_cells_and_from_afar_hit_as_they_do_on_triangles() {
    let (random, mut found) = (&mut Random::new(3), 0);
    let mut field = Field::new(70, 45, random);
    field.heights.iter_mut().for_each(|height| *height = (*height * 1.5).floor());
    let (world, triangles, options) = (field.world(), field.as_triangles(), CastOptions::default());
    for trial in 0..40_000 {
        let target = vec3(random.below(70) as f32, random.below(2) as f32, random.below(45) as f32) * SCALE + 1.0;
        let direction = if trial % 2 == 0 { point(random, 1.4).round() * SCALE } else { point(random, 1.0) };
        let mut ray = Ray::new(target - direction * [0.0, 3.0, 100.0, 1e4][trial / 2 % 4], direction);
        if trial % 3 == 0 {
            ray.max_distance = triangles.raycast_one(&ray, NO_ID, &options).distance;
        }
        let hit = world.raycast_one(&ray, NO_ID, &options);
        assert_eq!(hit, triangles.raycast_one(&ray, NO_ID, &options), "{ray:?}");
        found += usize::from(hit.is_found());
    }
    assert!(found > 20_000, "{found}");
}

#[test]
fn a_bad_edit_is_refused_by_name_and_changes_nothing() {
    let mut world = Field::new(40, 5, &mut Random::new(2)).world();
    world.add_one(Collider::fixed(Shape::sphere(1.0).at(Vec3::ZERO))).unwrap();
    let (before, samples) = (world.save().unwrap(), Samples { x: 31, z: 0, columns: 2, rows: 2 });
    let good = HeightfieldEdit { samples, heights: Some(&[0.0; 4]), solid: Some(&[0]) };
    let bad = [
        (1, good, "`id` is 1, which is not a heightfield"),
        (2, good, "`id` is 2, which has been removed"),
        (0, HeightfieldEdit { samples: Samples { x: 39, ..samples }, ..good }, "has 40 columns"),
        (0, HeightfieldEdit { samples: Samples { z: u32::MAX, ..samples }, ..good }, "has 5 rows"),
        (0, HeightfieldEdit { heights: Some(&[0.0, 0.0, 0.0, f32::NAN]), ..good }, "`heights[3]`"),
        (0, HeightfieldEdit { heights: Some(&[0.0]), ..good }, "`heights`"),
        (0, HeightfieldEdit { solid: Some(&[0, 0]), ..good }, "`solid`"),
    ];
    for (id, edit, message) in bad {
        let error = world.edit_heightfield(id, &edit).unwrap_err().to_string();
        assert!(error.contains(message) && world.save().unwrap() == before, "{error}");
    }
}
