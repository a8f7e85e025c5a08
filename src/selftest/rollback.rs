use super::{Digest, Part, scatter};
use crate::Result;
use crate::batch::memory::{boxed_with, collected, filled};
use crate::collision::{Collider, Mesh, Shape, World};
use crate::crowd::{Agent, Command, Crowd, CrowdOptions};
use crate::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use crate::path::{FlowField, Grid, GridOptions, GridWalker, PathOptions};
use crate::random::Random;
use crate::rollback::{History, State};
use crate::spatial::KdTree;
use glam::{IVec2, Vec3};

pub const PARTS: &[Part] = &[Part { name: "rollback", expected: 0x9d34_8664_2cdd_9949, run }];

/// Searches are caught halfway, which is when most of their state counts.
fn run(digest: &mut Digest) -> Result {
    let (others, mut history) = (others(&mut Random::new(8))?, boxed_with(|| History::new(4))?);
    let terrain = collected((0..23 * 19).map(|at| (at % 11 % 4) as u8 + u8::from(at % 5 > 0)))?;
    let mut grid = boxed_with(|| Grid::new(23, 19, &terrain, &GridOptions::default()))?;
    let (mut field, mut walker) = (boxed_with(|| Ok(FlowField::default()))?, boxed_with(|| Ok(GridWalker::default()))?);
    walker.set_goal(&grid, IVec2::new(21, 17), &PathOptions::default())?;
    for tick in 0..6 {
        grid.set_cells(&[IVec2::new(2 * tick, 9)], &[0])?;
        field.move_goals(&[IVec2::new(1 + tick / 4, 0)])?;
        field.advance(&grid, 150)?;
        walker.plan(&grid, IVec2::X, 40)?;
        let own: [&dyn State; 3] = [&*grid, &*field, &*walker];
        let all = collected(own.into_iter().chain(others.iter().map(|other| &**other)))?;
        digest.add(&[history.keep(tick as u32, &all, &terrain[..tick as usize])?]);
    }
    history.recall(3, 1, &mut *field)?;
    digest.add(&[field.hash()?]);
    digest.add(&history.save(2)?);
    Ok(())
}

#[inline(never)]
fn others(random: &mut Random) -> Result<[Box<dyn State>; 4]> {
    let points = scatter(random, 12, 5.0)?;
    let mut world = boxed_with(|| Ok(World::new()))?;
    world.add_one(Collider::fixed(Shape::mesh(Mesh::convex_hull(&points)?).at(Vec3::X)))?;
    world.add_one(Collider::moving(Shape::capsule(0.5, 2.0).at(points[0])))?;
    let mut tree = boxed_with(|| Ok(KdTree::<Vec3>::new()))?;
    tree.rebuild(&points, None)?;
    let mut crowd = boxed_with(|| Crowd::new(&CrowdOptions::default()))?;
    crowd.add(&collected(points.iter().copied().map(Agent::at))?, &mut filled(0, points.len())?)?;
    crowd.command(&[Command::move_to(1, points[2], 0.5), Command::chase(3, 4, 0.2)])?;
    let floor = [Vec3::ZERO, Vec3::Z * 9.0, Vec3::X * 9.0];
    let mut mesh = boxed_with(|| NavMesh::new(&NavMeshSource::new(&floor, &[[0, 1, 2]]), &NavMeshOptions::default()))?;
    mesh.add_obstacles(&[Shape::cuboid(Vec3::ONE).at(Vec3::new(2.0, 1.0, 3.0))], &mut [0])?;
    Ok([world, tree, crowd, mesh])
}
