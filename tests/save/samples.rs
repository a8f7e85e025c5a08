//! What the first release saved must load as the object that it was made from. The gameplay domains keep their own.

use igra::collision::{Collider, Heightfield, Mesh, Projectile, Shape, World};
use igra::crowd::{Agent, Command, Crowd, CrowdOptions};
use igra::glam::{Quat, Vec3, vec3};
use igra::navmesh::{NavMesh, NavMeshOptions, NavMeshSource};
use igra::path::{Edge, Graph, GraphOptions, Grid, GridOptions};

const CORNERS: [Vec3; 4] = [Vec3::ZERO, vec3(4.0, 0.0, 0.0), vec3(0.0, 0.0, 4.0), vec3(4.0, 1.0, 4.0)];
const TRIANGLES: [[u32; 3]; 2] = [[0, 2, 1], [1, 2, 3]];

/// Saving both in today's format compares all that they hold.
macro_rules! assert_loads_as {
    ($kind:ident, $file:literal, $made:expr) => {
        assert_eq!($kind::load(include_bytes!($file))?.save()?, $made.save()?)
    };
}

#[test]
fn a_world() -> igra::Result {
    let (mut world, heights) = (World::new(), [0.0, 1.0, 2.0, 3.0]);
    let ground = Heightfield { columns: 2, rows: 2, heights: &heights, solid: None, scale: vec3(2.0, 3.0, 4.0) };
    for mesh in [Mesh::new(&CORNERS, &TRIANGLES)?, Mesh::convex_hull(&CORNERS)?, Mesh::heightfield(&ground)?] {
        world.add_one(Collider::fixed(Shape::mesh(mesh).at(vec3(1.0, 2.0, 3.0))))?;
    }
    let capsule = Collider::moving(Shape::capsule(0.5, 2.0).at(Vec3::Y).turned(Quat::from_xyzw(0.6, 0.0, 0.0, 0.8)));
    let gone = world.add_one(capsule.clone())?;
    world.add_one(capsule.on_layers(6))?;
    world.remove(&[gone])?;
    world.set_layers_touch(1, 7, false)?;
    world.add_projectiles(&[Projectile { user: 9, drag: 0.25, ..Projectile::new(Vec3::X, Vec3::Z) }], &mut [0])?;
    assert_loads_as!(World, "saves/world.save", world);
    Ok(())
}

#[test]
fn a_grid() -> igra::Result {
    let mut options = GridOptions::default();
    (options.layout.origin, options.layout.cell_size) = (vec3(1.0, 2.0, 3.0), 0.5);
    assert_loads_as!(Grid, "saves/grid.save", Grid::new(3, 2, &[1, 0, 7, 255, 1, 1], &options)?);
    Ok(())
}

#[test]
fn a_graph() -> igra::Result {
    let edges = [Edge { from: 0, to: 2, weight: 1.5 }, Edge { from: 2, to: 1, weight: 4.0 }];
    assert_loads_as!(Graph, "saves/graph.save", Graph::new(4, &edges, &GraphOptions::default())?);
    Ok(())
}

#[test]
fn a_navigation_mesh() -> igra::Result {
    let mut source = NavMeshSource::new(&CORNERS, &TRIANGLES);
    source.areas = Some(&[3, 31]);
    assert_loads_as!(NavMesh, "saves/navmesh.save", NavMesh::new(&source, &NavMeshOptions::default())?);
    Ok(())
}

#[test]
fn a_crowd() -> igra::Result {
    let mut options = CrowdOptions::default();
    options.max_nodes = 4096;
    let mut crowd = Crowd::new(&options)?;
    crowd.add(&CORNERS.map(|corner| Agent { radius: 0.3, priority: 2, ..Agent::at(corner) }), &mut [0; 4])?;
    crowd.command(&[Command::move_to(0, Vec3::X, 0.5), Command::follow(1, 0, 1.0), Command::knock(2, Vec3::Z)])?;
    crowd.set_area_cost(3, 2.5)?;
    assert_loads_as!(Crowd, "saves/crowd.save", crowd);
    Ok(())
}
