use super::{Digest, Part};
use crate::Result;
use crate::batch::memory::filled;
use crate::collision::{Collider, Shape, World};
use crate::geometry::Aabb;
use crate::navmesh::{BakeOptions, NavMesh, NavMeshOptions, NavMeshSource, NavPathOptions, NavStep};
use crate::path::{RouteRequest, WalkOptions};
use crate::random::Random;
use bytemuck::Zeroable;
use glam::{Quat, Vec3};

pub const PARTS: &[Part] = &[
    Part { name: "navigation mesh", expected: 0xa4f2_aa78_0b2d_e5af, run: from_triangles },
    Part { name: "baking and carving", expected: 0x06ef_2669_facd_fe85, run: bake_and_carve },
];

/// A bumpy field with holes and two areas.
fn from_triangles(digest: &mut Digest) -> Result {
    const SIDE: u32 = 20;
    let random = &mut Random::new(5);
    let vertices: Vec<Vec3> = (0..SIDE * SIDE)
        .map(|at| Vec3::new((at % SIDE) as f32, 0.0, (at / SIDE) as f32) + random.direction() * 0.2)
        .collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1 && random.below(5) > 0);
    let triangles: Vec<[u32; 3]> =
        cells.flat_map(|at| [[at, at + 1, at + SIDE], [at + 1, at + SIDE, at + SIDE + 1]]).collect();
    let areas: Vec<u32> = triangles.iter().map(|corners| corners[0] / 7 % 2).collect();
    let source = NavMeshSource { areas: Some(&areas), ..NavMeshSource::new(&vertices, &triangles) };
    let mesh = NavMesh::new(&source, &NavMeshOptions::default())?;

    ask(&mesh, 0.0, random, digest)
}

/// Two floors and a ramp, with clutter of every convex shape, of which half is baked and half is carved.
fn bake_and_carve(digest: &mut Digest) -> Result {
    let (random, mut world) = (&mut Random::new(6), World::new());
    let slab = |size: [f32; 3], at: [f32; 3]| Shape::cuboid(size.into()).at(at.into());
    let mut bodies = vec![
        slab([14.0, 0.5, 14.0], [0.0, -0.5, 0.0]),
        slab([5.0, 0.1, 6.0], [7.0, 2.9, 0.0]),
        slab([4.3, 0.1, 2.0], [-2.0, 1.4, 0.0]),
    ];
    bodies[2].placement.rotation = Quat::from_rotation_z(0.36);
    for index in 0..24 {
        let (size, radius) = (random.direction().abs() + 0.2, 0.3 + random.unit());
        let shapes = [
            Shape::cuboid(size),
            Shape::Sphere { center: size, radius },
            Shape::Capsule { a: size, b: -size, radius: 0.3 * radius },
        ];
        let mut body = shapes[index % 3].clone().at(random.direction() * Vec3::new(14.0, 1.0, 14.0));
        body.placement.rotation = Quat::from_axis_angle(random.direction(), random.unit());
        bodies.push(body);
    }
    let (baked, carved) = bodies.split_at(15);
    for body in baked {
        world.add(&[Collider::fixed(body.clone())], &mut [0])?;
    }
    let options = BakeOptions { tile_cells: 32, max_drop: 4.0, ..BakeOptions::default() };
    let mut mesh =
        NavMesh::bake(&world, &Aabb::new(Vec3::splat(-15.0), Vec3::splat(15.0)), &WalkOptions::default(), &options)?;
    mesh.add_obstacles(&carved[..9], &mut [0; 9])?;
    mesh.add_volumes(&carved[9..], &[1; 3], &mut [0; 3])?;
    digest.add(&mesh.save()?);
    mesh.triangles(&NavPathOptions::default(), |corners, _| digest.add(&corners))?;
    ask(&mesh, 0.3, random, digest)
}

fn ask(mesh: &NavMesh, clearance: f32, random: &mut Random, digest: &mut Digest) -> Result {
    let mut requests = [RouteRequest::zeroed(); 40];
    for request in &mut requests {
        *request = RouteRequest { start: mesh.random_point(random)?.point, goal: mesh.random_point(random)?.point };
    }
    let (mut paths, mut walks, mut steps) =
        ([Zeroable::zeroed(); 40], [Zeroable::zeroed(); 40], filled(NavStep::default(), 3000)?);
    let mut options = NavPathOptions { partial: true, clearance, ..NavPathOptions::default() };
    options.area_costs[1] = 1.5;
    mesh.find_paths(&requests, &options, &mut paths, &mut steps)?;
    mesh.walk(&requests, &options, &mut walks)?;
    digest.add(&paths);
    digest.add(&steps);
    digest.add(&walks);
    Ok(())
}
