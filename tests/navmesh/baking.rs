//! Baked meshes against the worlds that they come from.

use crate::levels::Frame;
use crate::*;
use bytemuck::Zeroable;
use igra::batch::simd::{self, SimdLevel};
use igra::collision::{CharacterMove, CharacterOptions, Mesh};

struct Baked {
    frame: Frame,
    world: World,
    mesh: NavMesh,
}

fn generated(seed: u64, random: &mut Random) -> Baked {
    let (frame, mut options) = (Frame::new(seed, random), BakeOptions::default());
    let world = world_of(&frame.level(random));
    options.tile_cells = [64, 64, 23][seed as usize % 3];
    let mesh = NavMesh::bake(&world, &frame.bounds(), &frame.walk(), &options).unwrap();
    Baked { frame, world, mesh }
}

impl Baked {
    /// Checks that the walker fits all over the mesh and along its walls, and that its heights follow the ground.
    fn check_fit(&self, random: &mut Random, case: &str) {
        let Self { frame, world, mesh } = self;
        let walls = edges(mesh, &frame.options()).into_iter().filter(|edge| edge.kind == NavEdge::WALL);
        let along_walls = walls.flat_map(|wall| [0.0, 0.3, 0.6].map(|share| wall.from.lerp(wall.to, share)));
        let on_walls: Vec<Vec3> = along_walls.map(|point| locate(mesh, point, &frame.options()).point).collect();
        let mut errors = Vec::new();
        for point in (0..1500).map(|_| anywhere(mesh, random)).chain(on_walls) {
            let ground = frame.ground(world, point).unwrap_or_else(|| panic!("{case}: no ground at {point}"));
            errors.push((ground - point.y).abs() / frame.scale);
            let room = frame.room(world, point.with_y(ground), [0.95, 1.5]);
            assert!(room > 0.49, "{case}: only {room} at {point}");
        }
        errors.truncate(1500);
        errors.sort_by(f32::total_cmp);
        assert!(errors[1425] < 0.2, "{case}: heights are off by {}", errors[1425]);
    }

    /// Returns how many of the paths there were.
    fn check_paths(&mut self, count: usize, random: &mut Random, case: &str) -> usize {
        let (Self { frame, world, mesh }, mut character, mut found) = (self, CharacterOptions::default(), 0);
        let scale = frame.scale;
        (character.step_height, character.snap_distance, character.skin) = (0.3 * scale, 0.3 * scale, 0.01 * scale);
        for _ in 0..count {
            let [start, goal] = [(); 2].map(|()| anywhere(mesh, random));
            let (path, steps) = find(mesh, start, goal, &frame.options());
            found += usize::from(path.outcome.is_found());
            let mut at = start.with_y(frame.ground(world, start).unwrap() + 1.25 * scale);
            let id = world.add_one(Collider::moving(Shape::capsule(0.48 * scale, 1.96 * scale).at(at))).unwrap();
            for NavStep { point, .. } in steps {
                let mut strides = 60.0 + 30.0 * flat(point - at).length() / scale;
                while flat(point - at).length() > 0.06 * scale {
                    let (stride, mut moves) =
                        (level(flat(point - at).clamp_length_max(0.1 * scale)), [CharacterMove::zeroed()]);
                    world.move_characters(&[id], &[stride - Vec3::Y * 0.05 * scale], &character, &mut moves).unwrap();
                    (at, strides) = (moves[0].position, strides - 1.0);
                    assert!(strides > 0.0, "{case}: stuck at {at} on the way to {point}, from {start} to {goal}");
                }
                assert!(((at.y - point.y) / scale - 1.0).abs() < 1.0, "{case}: at {at} for {point}");
            }
            world.remove(&[id]).unwrap();
        }
        found
    }
}

#[test]
fn the_walker_fits_everywhere_on_generated_levels() {
    for seed in seeds(30) {
        let random = &mut Random::new(seed);
        generated(seed, random).check_fit(random, &format!("seed {seed}"));
    }
}

#[test]
fn a_character_walks_every_path_on_generated_levels() {
    // The later ones pass beside stairs, where a tread is barely more than a step above the ground.
    for seed in seeds(30).chain([45, 107, 109, 139, 145, 163]) {
        let random = &mut Random::new(seed);
        assert!(generated(seed, random).check_paths(16, random, &format!("seed {seed}")) > 6, "seed {seed}");
    }
}

#[test]
fn neither_the_order_of_colliders_nor_the_simd_level_changes_a_bit() {
    for seed in seeds(15) {
        let random = &mut Random::new(seed);
        let (frame, mut options) = (Frame::new(seed, random), BakeOptions::default());
        let mut bodies = frame.level(random);
        options.cell_size = [0.25, 0.11, 0.6][seed as usize % 3] * frame.scale;
        let saves = SimdLevel::ALL.map(|level| {
            simd::set_limit(level);
            bodies.reverse();
            bodies.rotate_left(seed as usize % 9);
            NavMesh::bake(&world_of(&bodies), &frame.bounds(), &frame.walk(), &options).unwrap().save().unwrap()
        });
        assert!(saves.iter().all(|save| *save == saves[0]), "seed {seed}");
    }
}

#[test]
fn a_spiral_ramp_is_floor_all_the_way_up() {
    for seed in seeds(10) {
        let random = &mut Random::new(seed);
        let (frame, pitch) = (Frame::new(seed, random), random.range(2.4, 4.0));
        let point = |step: u32, radius: f32| {
            let turns = step as f32 / 24.0;
            Quat::from_rotation_y(std::f32::consts::TAU * turns) * vec3(radius, pitch * turns, 0.0)
        };
        let vertices = Vec::from_iter((0..146).map(|at| point(at / 2, [2.0, 6.0][at as usize % 2]) * frame.scale));
        let ramp = Mesh::new(&vertices, &Vec::from_iter((0..144).map(|at| [at, at + 1, at + 2]))).unwrap();
        let world = world_of(&[frame.place(Shape::mesh(ramp), Vec3::ZERO, Quat::IDENTITY)]);
        let mesh = NavMesh::bake(&world, &frame.bounds(), &frame.walk(), &BakeOptions::default()).unwrap();
        let ends = [1, 71].map(|step| frame.point(point(step, 4.0)));
        let (path, _) = find(&mesh, ends[0], ends[1], &frame.options());
        assert!(path.outcome == Outcome::FOUND && path.cost > 44.0 * frame.scale, "seed {seed}: {path:?}");
        assert!((1..72).all(|step| has_floor(&mesh, frame.point(point(step, 4.0)), 0.3 * frame.scale)), "seed {seed}");
    }
}

#[test]
fn triangles_of_any_size_bake_at_any_cell_size() {
    let mut floors = 0;
    for seed in seeds(40) {
        let (random, mut options) = (&mut Random::new(seed), BakeOptions::default());
        let frame = Frame { scale: [1.0, 1e-3, 1e4][seed as usize % 3], ..Frame::PLAIN };
        let (cell, tile_cells) = [(0.25, 64), (0.016, 256), (0.05, 8), (3.0, 9)][seed as usize % 4];
        (options.cell_size, options.tile_cells) = (cell * frame.scale, tile_cells);
        let sizes = [0.0, 1e-30, 1e-6, frame.scale, frame.scale, 1e4 * frame.scale, 5e8];
        let mut bodies = vec![frame.slab(vec3(9.0, 0.5, 9.0), Vec3::Y * -0.5, Quat::IDENTITY)];
        for _ in 0..6 {
            let mut size = || Vec3::from([(); 3].map(|()| random.range(-1.0, 1.0) * sizes[random.below(7) as usize]));
            let (a, b, c) = (size(), size(), size());
            bodies.push(frame.place(Shape::Triangle { a, b, c }, random.direction() * 3.0, Quat::IDENTITY));
        }
        let bounds = Aabb::around(Vec3::ZERO, Vec3::splat(3.0 * frame.scale));
        let mesh = NavMesh::bake(&world_of(&bodies), &bounds, &frame.walk(), &options).unwrap();
        let corners = Vec::from_iter(triangles(&mesh, &frame.options()).into_iter().flat_map(|(corners, _)| corners));
        assert!(corners.iter().all(|corner| corner.abs().max_element() < 6.1 * frame.scale), "seed {seed}");
        floors += usize::from(!corners.is_empty());
    }
    assert!(floors >= seeds(40).count() / 3, "{floors}");
}

#[test]
fn open_ground_is_all_floor() {
    for seed in seeds(15) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let clutter: Vec<Body> = (0..25).map(|_| frame.clutter(random)).collect();
        let ground = frame.slab(vec3(16.0, 0.5, 16.0), vec3(0.0, -0.5, 0.0), Quat::IDENTITY);
        let (world, clutter) = (world_of(&[&clutter[..], &[ground]].concat()), world_of(&clutter));
        let mut options = BakeOptions::default();
        options.island_size = 0.0;
        let mesh = NavMesh::bake(&world, &frame.bounds(), &frame.walk(), &options).unwrap();
        for _ in 0..1500 {
            let point = frame.point(vec3(random.range(-15.1, 15.1), 0.0, random.range(-15.1, 15.1)));
            if frame.room(&clutter, point, [0.0, 2.0]) > 1.0 {
                assert!(has_floor(&mesh, point, 0.3 * frame.scale), "seed {seed}: {point}");
            }
        }
    }
}

#[test]
fn real_levels_are_walked() {
    for name in ["nav_test.obj", "dungeon.obj"] {
        let Some((vertices, indices)) = testkit::data::mesh(name) else { return };
        let level = Mesh::new(bytemuck::cast_slice::<_, Vec3>(&vertices), &indices).unwrap();
        let (bounds, world) = (level.bounds(), world_of(&[Shape::mesh(level).at(Vec3::ZERO)]));
        let mesh = NavMesh::bake(&world, &bounds, &WalkOptions::default(), &BakeOptions::default()).unwrap();
        let (mut baked, random) = (Baked { frame: Frame::PLAIN, world, mesh }, &mut Random::new(1));
        baked.check_fit(random, name);
        assert!(baked.check_paths(100, random, name) > 20, "{name}");
    }
}

/// A box as a triangle mesh, without its first few triangles, which are its bottom.
fn crate_mesh(half: f32, skipped: usize, is_inside_out: bool) -> Body {
    let corners = [0, 1, 2, 3, 4, 5, 6, 7]
        .map(|bits| Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -half } else { half })));
    let quads = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
    let faces = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).skip(skipped);
    let faces: Vec<_> = faces.map(|[a, b, c]| if is_inside_out { [a, c, b] } else { [a, b, c] }).collect();
    Shape::mesh(Mesh::new(&corners, &faces).unwrap()).at(Vec3::Y * (half - 0.5))
}

#[test]
fn the_inside_of_a_solid_is_no_floor_but_a_rooms_is() {
    let ground = Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO);
    let hull =
        Mesh::convex_hull(&[vec3(-9.0, -1.0, -9.0), vec3(9.0, -1.0, -9.0), vec3(0.0, -1.0, 12.0), Vec3::Y * 30.0])
            .unwrap();
    let solids = [
        block([-4.0, -1.0, -4.0], [4.0, 99.0, 4.0]),
        Shape::sphere(6.0).at(Vec3::Y),
        Shape::mesh(hull).at(Vec3::ZERO),
        crate_mesh(4.0, 0, false),
        crate_mesh(4.0, 2, false),
    ];
    for (index, solid) in solids.into_iter().enumerate() {
        let mesh = baked(&[ground.clone(), solid]);
        assert_eq!([0.1, 12.0].map(|x| has_floor(&mesh, Vec3::X * x, 0.5)), [false, true], "solid {index}");
    }
    assert!(has_floor(&baked(&[crate_mesh(4.0, 0, true)]), vec3(0.1, -0.5, 0.1), 0.1));
}

#[test]
fn small_islands_and_steep_slopes_are_no_floor() {
    for (half, is_floor) in [(1.1f32, false), (1.6, true)] {
        // It straddles four tiles.
        let mesh = baked(&[block([8.0 - half, 0.0, 8.0 - half], [8.0 + half, 1.0, 8.0 + half])]);
        assert_eq!(surface(&mesh) > 0.0, is_floor, "{half}");
    }
    for (degrees, is_floor) in [(44.0f32, true), (46.0, false)] {
        let slope = Shape::cuboid(vec3(9.0, 0.01, 9.0))
            .at(Vec3::ZERO)
            .turned(Quat::from_axis_angle(vec3(0.6, 0.0, 0.8), degrees.to_radians()));
        assert_eq!(surface(&baked(&[slope])) > 250.0, is_floor, "{degrees}");
    }
}

#[test]
fn a_door_a_step_and_a_beam_let_the_walker_by_or_not() {
    let (west, east) = (vec3(-5.0, 0.0, 0.0), vec3(5.0, 0.0, 0.0));
    for seed in seeds(12) {
        let random = &mut Random::new(seed);
        let frame = Frame { origin: random.direction(), scale: 1.0, ..Frame::new(seed, random) };
        let slab = |half_extents: [f32; 3], at: [f32; 3]| frame.slab(half_extents.into(), at.into(), Quat::IDENTITY);
        let door = |width: f32| {
            vec![
                slab([0.2, 2.0, 5.0], [0.0, 2.0, 5.0 + 0.5 * width]),
                slab([0.2, 2.0, 5.0], [0.0, 2.0, -5.0 - 0.5 * width]),
            ]
        };
        let (step, beam) = (
            |top: f32| vec![slab([1.5, 0.5, 9.0], [0.0, top - 0.5, 0.0])],
            |low: f32| vec![slab([0.2, 0.5, 9.0], [0.0, low + 0.5, 0.0])],
        );
        let cases = [
            (door(1.75), true),
            (door(0.98), false),
            (step(0.29), true),
            (step(0.32), false),
            (beam(2.02), true),
            (beam(1.97), false),
        ];
        for (index, (mut bodies, is_way)) in cases.into_iter().enumerate() {
            bodies.push(slab([8.0, 0.5, 8.0], [0.0, -0.5, 0.0]));
            assert_eq!(
                is_joined(&baked(&bodies), frame.point(west), frame.point(east)),
                is_way,
                "seed {seed}, case {index}"
            );
        }
    }
}

#[test]
fn stairs_of_nearly_a_step_are_climbed_however_they_are_turned() {
    let mut wrong = Vec::new();
    for (riser, is_way) in [(0.2, true), (0.26, true), (0.28, true), (0.29, true), (0.32, false)] {
        for (tread, angle) in
            [0.35, 0.5, 1.0].into_iter().flat_map(|tread| [0.0, 0.26, 0.52, 0.78, 3.5].map(|angle| (tread, angle)))
        {
            let frame = Frame { turn: Quat::from_rotation_y(angle), ..Frame::PLAIN };
            let slab = |step: f32| {
                frame.slab(vec3(3.0, 0.5 * riser, 1.5), vec3(step * tread, (step + 0.5) * riser, 0.0), Quat::IDENTITY)
            };
            let mut bodies = Vec::from([0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(slab));
            bodies.push(block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]));
            let [foot, top] = [vec3(-6.0, 0.0, 0.0), vec3(5.0 * tread, 6.0 * riser, 0.0)].map(|end| frame.point(end));
            if is_joined(&baked(&bodies), foot, top) != is_way {
                wrong.push((riser, tread, angle));
            }
        }
    }
    assert!(wrong.is_empty(), "risers, treads and angles: {wrong:?}");
}

#[test]
fn a_step_on_a_slope_is_judged_at_its_riser() {
    for seed in seeds(20) {
        let random = &mut Random::new(seed);
        let (frame, tilt) = (Frame::new(seed, random), Quat::from_rotation_z(random.range(-0.5, 0.5)));
        let (edge, slope) = (random.range(-1.0, 1.0), (tilt * Vec3::X).y / (tilt * Vec3::X).x);
        for (rise, is_way) in [(0.28, true), (0.32, false)] {
            let top = edge * slope + rise;
            let ground = frame.slab(vec3(5.0, 0.5, 3.0), tilt * vec3(edge - 4.5, -0.5, 0.0), tilt);
            let shelf = frame.slab(vec3(3.0, 0.5, 3.0), vec3(edge + 3.0, top - 0.5, 0.0), Quat::IDENTITY);
            let mesh =
                NavMesh::bake(&world_of(&[ground, shelf]), &frame.bounds(), &frame.walk(), &BakeOptions::default());
            let [low, high] = [vec3(-4.0, -4.0 * slope, 0.0), vec3(4.0, top, 0.0)].map(|end| frame.point(end));
            let outcome = find(&mesh.unwrap(), low, high, &frame.options()).0.outcome;
            assert_eq!(outcome, if is_way { Outcome::FOUND } else { Outcome::NONE }, "seed {seed}, {rise} on {slope}");
        }
    }
}

#[test]
fn layers_give_areas_or_no_floor() {
    let (mut world, mut options) = (World::new(), BakeOptions::default());
    for (x, layers) in [(-9.0, 1), (-3.0, 2), (3.0, 4)] {
        world.add_one(Collider::fixed(block([x, -1.0, -5.0], [x + 6.0, 0.0, 5.0])).on_layers(layers)).unwrap();
    }
    world.add_one(Collider::moving(block([-9.0, 0.0, -5.0], [9.0, 1.0, 5.0]))).unwrap();
    (options.layer_areas[1], options.layer_areas[2]) = (7, NO_ID);
    let mesh = NavMesh::bake(&world, &ROOM, &WalkOptions::default(), &options).unwrap();
    let places = [-3.4, -2.6, 6.0].map(|x| locate(&mesh, Vec3::X * x, &NavPathOptions::default()));
    assert_eq!(places.map(|place| (place.outcome.is_found(), place.area)), [(true, 0), (true, 7), (false, 0)]);
    assert!(is_joined(&mesh, Vec3::X * -7.0, Vec3::X));
}

#[test]
fn a_2d_world_is_baked_round_its_colliders() {
    let (mut walk, mut options) = (WalkOptions::default(), BakeOptions::default());
    (walk.on_ground, options.plane) = (false, GridPlane::Xy);
    let world = world_of(&[Shape::sphere(3.0).at(Vec3::ZERO), block([-20.0, 8.0, -1.0], [20.0, 9.0, 1.0])]);
    let bounds = Aabb::new(vec3(-10.0, -10.0, 0.0), vec3(10.0, 10.0, 0.0));
    let mut mesh = NavMesh::bake(&world, &bounds, &walk, &options).unwrap();
    let (path, steps) = find(&mesh, Vec3::X * -7.0, Vec3::X * 7.0, &NavPathOptions::default());
    let round = 2.0 * 36.75f32.sqrt() + 3.5 * std::f32::consts::FRAC_PI_3;
    assert!((round..round + 0.4).contains(&path.cost) && steps.iter().all(|step| step.point.z == 0.0), "{path:?}");
    add_obstacle(&mut mesh, block([-0.1, -20.0, 0.0], [0.1, 20.0, 0.0]));
    assert!(!is_joined(&mesh, Vec3::X * -7.0, Vec3::X * 7.0));
}

#[test]
fn no_floor_is_an_empty_mesh_and_too_much_is_refused() {
    let (mesh, walk) = (baked(&[]), WalkOptions::default());
    assert_eq!(
        (surface(&mesh), find(&mesh, Vec3::X, Vec3::Z, &NavPathOptions::default()).0.outcome),
        (0.0, Outcome::START_OUTSIDE)
    );
    assert_eq!(mesh.random_point(&mut Random::new(1)), Ok(NavPoint::NONE));
    let refusal = NavMesh::bake(&World::new(), &ROOM.grown(2e4), &walk, &BakeOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("options.cell_size"), "{refusal}");
}
