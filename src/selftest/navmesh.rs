use super::{Digest, Part};
use crate::Result;
use crate::batch::memory::filled;
use crate::navmesh::{NavMesh, NavMeshOptions, NavMeshSource, NavPathOptions, NavStep};
use crate::path::RouteRequest;
use crate::random::Random;
use bytemuck::Zeroable;
use glam::Vec3;

pub const PARTS: &[Part] = &[Part { name: "navigation mesh", expected: 0xcc69_d759_441c_ad19, run }];

/// A bumpy field with holes and two areas.
fn run(digest: &mut Digest) -> Result {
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

    let requests = [(); 40]
        .map(|()| RouteRequest { start: mesh.random_point(random).point, goal: mesh.random_point(random).point });
    let (mut paths, mut walks, mut steps) =
        ([Zeroable::zeroed(); 40], [Zeroable::zeroed(); 40], filled(NavStep::default(), 3000)?);
    let mut options = NavPathOptions { partial: true, ..NavPathOptions::default() };
    options.area_costs[1] = 1.5;
    mesh.find_paths(&requests, &options, &mut paths, &mut steps)?;
    mesh.walk(&requests, &options, &mut walks)?;
    digest.add(&paths);
    digest.add(&steps);
    digest.add(&walks);
    Ok(())
}
