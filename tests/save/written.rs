//! Saves that use every part of their format. While its version stands, the same objects must give the same bytes, so
//! that a change to a working type cannot reach a save unnoticed.

use igra::collision::{Collider, Compound, Heightfield, Mesh, Projectile, ProjectileOptions, Shape, World};
use igra::crowd::{Crowd, Ground};
use igra::glam::{Quat, Vec2, Vec3, ivec2, vec3};
use igra::match3::{Board, Bonus, Goal, GoalKind, Level, Rules, Square};
use igra::maze::{Maze, MazeOptions};
use igra::navmesh::{NavLink, NavMesh, NavMeshOptions, NavMeshSource, NavPathOptions};
use igra::path::{CornerRule, Edge, Graph, GraphOptions, Grid, GridOptions, GridPlane, Neighbors, Path, RouteRequest};
use igra::path::{Fog, SightOptions, Viewer};
use igra::search::{Game, GameOptions, TreeNode};
use std::sync::Arc;

/// Both the object and the one that is loaded from the file save to that file's bytes.
macro_rules! assert_writes {
    ($object:expr, $load:expr, $file:literal) => {
        let bytes = include_bytes!($file);
        assert_eq!($object.save()?, bytes);
        assert_eq!($load(bytes)?.save()?, bytes);
    };
}

/// Two squares on the XY plane, with a gap between them that a link crosses.
fn islands() -> igra::Result<NavMesh> {
    let corners =
        [0.0, 6.0].map(|x| [vec3(x, 0.0, 0.0), vec3(x + 4.0, 0.0, 0.0), vec3(x, 4.0, 0.0), vec3(x + 4.0, 4.0, 0.5)]);
    let mut source =
        NavMeshSource::new(corners.as_flattened(), &[[0, 1, 2], [1, 3, 2], [0, 0, 1], [4, 5, 6], [5, 7, 6]]);
    let links = [NavLink { from: vec3(3.5, 1.0, 0.0), to: vec3(6.5, 1.0, 0.0), area: 2, two_way: 1 }];
    (source.areas, source.links) = (Some(&[0, 1, 2, 3, 4][..]), &links);
    let mut options = NavMeshOptions::default();
    (options.plane, options.weld_distance, options.link_reach) = (GridPlane::Xy, 0.02, 1.5);
    NavMesh::new(&source, &options)
}

#[test]
fn a_navigation_mesh_of_the_first_version() -> igra::Result {
    assert_eq!(NavMesh::load(include_bytes!("saves/full/islands.save"))?.save()?, islands()?.save()?);
    Ok(())
}

/// A ledge over a yard, with a wall, a volume of area 2 that fills the yard, and two links, of which one is off.
#[test]
fn a_baked_navigation_mesh_and_one_of_its_tiles() -> igra::Result {
    let (bytes, tile) = (include_bytes!("saves/full/baked_yard.save"), include_bytes!("saves/full/yard_tile.save"));
    let (mut mesh, mut paths) = (NavMesh::load(bytes)?, [Path::default()]);
    mesh.remove_tiles(&[0])?;
    assert_eq!((mesh.load_tile(tile)?, mesh.save()?, mesh.save_tile(0)?), (0, bytes.to_vec(), tile.to_vec()));
    let (across, mut options) =
        (RouteRequest { start: vec3(-4.0, 0.0, 3.0), goal: vec3(4.0, 0.0, 3.0) }, NavPathOptions::default());
    options.area_costs[2] = 2.0;
    mesh.find_paths(&[across], &options, &mut paths, &mut [])?;
    assert!((paths[0].cost - 12.0).abs() < 1e-3, "{paths:?}");
    Ok(())
}

/// Three agents that were on their way over the islands' link.
#[test]
fn a_crowd_under_way() -> igra::Result {
    let bytes = include_bytes!("saves/full/crowd_under_way.save");
    let (mesh, mut crowd) = (islands()?, Crowd::load(bytes)?);
    (0..400).try_for_each(|_| crowd.step(0.05, Ground::Mesh(&mesh)))?;
    for id in 0..3 {
        assert!(crowd.state(id)?.position.distance(vec3(9.0, 3.0, 0.0)) < 2.5, "agent {id}");
    }
    Ok(())
}

#[test]
fn a_world_in_play() -> igra::Result {
    let (mut world, heights) = (World::new(), [0.0, 0.5, 0.25, 0.75, 1.0, 0.0]);
    let ground =
        Heightfield { columns: 3, rows: 2, heights: &heights, solid: Some(&[1, 0]), scale: vec3(2.0, 1.0, 4.0) };
    let hull = Shape::mesh(Mesh::convex_hull(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z])?);
    let parts = vec![hull.clone().at(Vec3::X), Shape::sphere(0.5).at(Vec3::Z)];
    let shapes = [
        Shape::mesh(Mesh::heightfield(&ground)?),
        Shape::Compound(Arc::new(Compound::new(parts)?)),
        Shape::Triangle { a: Vec3::X, b: Vec3::Y, c: Vec3::Z },
        Shape::Plane { normal: Vec3::Y, distance: 0.5 },
        Shape::cuboid(vec3(0.1, 0.2, 0.3)),
        hull,
    ];
    for (index, shape) in (0..).zip(shapes) {
        let mut collider = Collider::moving(shape.at(Vec3::X * 0.1).turned(Quat::from_xyzw(0.0, 0.6, 0.0, 0.8)));
        (collider.user, collider.is_static, collider.is_sensor) = (index << 40, index == 3, index == 4);
        world.add_one(collider)?;
        world.update_contacts()?;
    }
    world.remove(&[2])?;
    world.add_one(Collider::fixed(Shape::capsule(0.5, 2.0).at(Vec3::ZERO)))?;
    world.update_contacts()?;
    let shot = Projectile { user: 7, radius: 0.1, ..Projectile::new(vec3(9.0, 1.0, 8.0), vec3(1.0, -9.0, 2.0)) };
    let ball =
        Projectile { restitution: 0.5, friction: 0.25, drag: 0.125, lifetime: 8.0, bounces: 3, ignore: 1, ..shot };
    world.add_projectiles(&[shot, ball], &mut [0; 2])?;
    world.step_projectiles(0.5, &ProjectileOptions::default())?;
    assert_eq!((world.projectile_events().len(), world.projectiles().len()), (2, 1));
    assert_writes!(world, World::load, "saves/full/world_in_play.save");
    Ok(())
}

#[test]
fn grids_and_a_graph() -> igra::Result {
    let grid = |neighbors, corner_rule| {
        let mut options = GridOptions::default();
        (options.neighbors, options.corner_rule, options.layout.plane) = (neighbors, corner_rule, GridPlane::Xy);
        let mut grid = Grid::new(2, 1, &[200, 0], &options)?;
        grid.set_heights(&[0.5, -3.0]).map(|()| grid)
    };
    // These two are of the first version.
    let [four_way, hex] =
        [&include_bytes!("saves/full/four_way_grid.save")[..], include_bytes!("saves/full/hex_grid.save")];
    assert_eq!(Grid::load(four_way)?.save()?, grid(Neighbors::Four, CornerRule::Always)?.save()?);
    assert_eq!(Grid::load(hex)?.save()?, grid(Neighbors::Hex, CornerRule::OneOpen)?.save()?);
    let mut options = GraphOptions::default();
    options.directed = true;
    let mut graph = Graph::new(2, &[Edge { from: 1, to: 0, weight: -2.5 }], &options)?;
    graph.set_positions(&[Vec3::X, Vec3::Z])?;
    assert_writes!(graph, Graph::load, "saves/full/directed_graph.save");
    Ok(())
}

#[test]
fn fog_that_two_teams_have_lifted() -> igra::Result {
    let grid = Grid::new(5, 2, &[1, 1, 0, 1, 1, 1, 1, 0, 2, 1], &GridOptions::default())?;
    let mut options = SightOptions::default();
    (options.opaque[2], options.use_heights, options.eye_height) = (true, true, 1.5);
    let mut fog = Fog::new(&grid, 2, &options)?;
    let guard = Viewer { team: 1, facing: Vec2::NEG_X, half_angle: 1.0, elevation: 0.5, ..Viewer::new(ivec2(4, 0), 3) };
    for cell in [ivec2(0, 0), ivec2(1, 1)] {
        fog.update(&grid, &[Viewer::new(cell, 1), guard])?;
    }
    assert_writes!(fog, Fog::load, "saves/full/fog.save");
    Ok(())
}

#[test]
fn a_board_a_dungeon_and_a_game() -> igra::Result {
    let (mut rules, mut level, mut layout) = (Rules::default(), Level::default(), [Square::ANY; 36]);
    (rules.colors, rules.move_limit, rules.bombs, rules.auto_shuffle) = (4, 30, false, false);
    (layout[0].hole, layout[1].blocker, layout[2].ice) = (1, 2, 3);
    for (square, bonus) in layout[30..].iter_mut().zip([Bonus::Row, Bonus::Column, Bonus::Bomb, Bonus::ColorBomb]) {
        square.bonus = bonus;
    }
    let kinds = [GoalKind::Score, GoalKind::Color, GoalKind::Blockers, GoalKind::Ice];
    let goals = kinds.map(|kind| Goal { kind, color: 1, target: 500, progress: 0 });
    (level.layout, level.weights, level.goals) = (&layout, &[1, 2, 3, 4], &goals);
    assert_writes!(Board::new(5, 6, 6, &rules, &level)?, Board::load, "saves/full/board.save");

    assert_writes!(Maze::generate(3, 60, 40, &MazeOptions::default())?, Maze::load, "saves/full/dungeon.save");

    let leaf = |score| TreeNode { weight: 2, score, ..TreeNode::default() };
    let nodes = [TreeNode { turn: TreeNode::CHANCE, first_child: 1, child_count: 2, ..leaf(0) }, leaf(-7), leaf(300)];
    let mut game = Game::tree(&nodes, 2, Some(&[0, 0, 1, -2, 3, -4]), &GameOptions::default())?;
    game.play(2)?;
    assert_writes!(game, |bytes| Game::load(bytes, &GameOptions::default()), "saves/full/tree_game.save");
    Ok(())
}
