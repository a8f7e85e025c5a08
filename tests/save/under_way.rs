//! Stored saves of work that was half done. Each must save again as it was, and carry on to the right answer.
//! `IGRA_WRITE_SAVES=1` stores them anew, which is only for a format that has not been released.

use igra::Result;
use igra::collision::{Aabb, CharacterMove, CharacterOptions, Collider, Shape, World};
use igra::crowd::{Agent, Command, Crowd, CrowdOptions, Ground};
use igra::glam::{IVec2, Vec2, Vec3, ivec2, vec3};
use igra::inventory::{Catalog, Inventory, ItemKind};
use igra::match3::{Board, Level, Rules};
use igra::navmesh::{BakeOptions, NavBaker, NavMesh, NavPathOptions, NavSearch};
use igra::path::*;
use igra::replay::Replay;
use igra::rollback::History;
use igra::save::BitVector;
use igra::search::{Game, GameOptions, Opponent, OpponentOptions};
use igra::spatial::{KdTree, Octree};

fn file(name: &str, written: Vec<u8>) -> Vec<u8> {
    let path = format!("{}/tests/save/saves/full/{name}.save", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("IGRA_WRITE_SAVES").is_some() {
        std::fs::write(&path, written).unwrap();
    }
    std::fs::read(path).unwrap()
}

/// What the file loads as. The object is only for writing that.
macro_rules! stored {
    ($kind:ty, $name:literal, $object:expr) => {{
        let bytes = file($name, $object.save()?);
        let loaded = <$kind>::load(&bytes)?;
        assert_eq!(loaded.save()?, bytes);
        loaded
    }};
}

/// A wall that leaves a gap in the last row, so the way from (0, 0) to (4, 0) costs 12.
fn grid() -> Result<Grid> {
    let mut options = GridOptions::default();
    options.neighbors = Neighbors::Four;
    Grid::new(5, 5, &Vec::from_iter((0..25).map(|at| u8::from(at % 5 != 2 || at > 20))), &options)
}

#[test]
fn on_a_grid() -> Result {
    let (grid, goal, options) = (grid()?, ivec2(4, 0), PathOptions::default());
    let (mut field, mut search, mut walker) = <(FlowField, GridSearch, GridWalker)>::default();
    field.start(&grid, &[goal], &options).and_then(|()| field.advance(&grid, 7))?;
    search.start(&grid, IVec2::ZERO, &[goal], &options)?;
    walker.set_goal(&grid, goal, &options).and_then(|()| walker.plan(&grid, IVec2::ZERO, 7))?;

    let mut field = stored!(FlowField, "flow_field", field);
    assert_eq!((field.next(ivec2(3, 0)), field.next(IVec2::ZERO)), (Some((goal, 1.0)), None));
    field.advance(&grid, 0)?;
    assert_eq!(field.next(IVec2::ZERO).map(|next| next.1), Some(12.0));
    assert_eq!(stored!(GridSearch, "grid_search", search).advance(&grid, 0)?.cost, 12.0);
    assert_eq!(stored!(GridWalker, "grid_walker", walker).plan(&grid, IVec2::ZERO, 0)?.cost, 12.0);
    Ok(())
}

#[test]
fn a_grid_with_wide_lines() -> Result {
    let mut options = GridOptions::default();
    (options.corner_rule, options.wide_lines, options.layout.cell_size) = (CornerRule::OneOpen, true, 0.5);
    let mut grid = Grid::new(2, 1, &[200, 0], &options)?;
    grid.set_heights(&[0.5, -3.0])?;
    let loaded = stored!(Grid, "grid_with_wide_lines", grid);
    assert_eq!((loaded.options(), loaded.save()?), (options, grid.save()?));
    Ok(())
}

/// One character stands on a one-way lift, and another is in the air above it.
#[test]
fn characters_on_a_lift() -> Result {
    let (mut world, mut options, mut moves) =
        (World::new(), CharacterOptions::default(), [CharacterMove::default(); 2]);
    options.ride_platforms = true;
    let mut deck = Collider::moving(Shape::cuboid(vec3(4.0, 0.1, 4.0)).at(Vec3::ZERO));
    deck.is_one_way = true;
    let lift = world.add_one(deck)?;
    let mut hero = |x, y| world.add_one(Collider::moving(Shape::capsule(0.5, 2.0).at(vec3(x, y, 0.0))));
    let heroes = [hero(-2.0, 1.11)?, hero(2.0, 1.6)?];
    world.set_groups(&heroes[..1], &[7])?;
    world.move_characters(&heroes, &[Vec3::Y * -0.01; 2], &options, &mut moves)?;

    let mut world = stored!(World, "characters_on_a_lift", world);
    world.move_to(&[lift], &[vec3(0.5, 1.0, 0.0)], None)?;
    world.move_characters(&heroes, &[Vec3::Y * -0.01; 2], &options, &mut moves)?;
    assert!(moves[0].position.distance(vec3(-1.5, 2.11, 0.0)) < 0.02, "it rides: {moves:?}");
    assert!((moves[1].position.y - 2.11).abs() < 0.02, "it is picked up: {moves:?}");
    assert_eq!((world.group(heroes[0]), world.get(lift).map(|lift| lift.is_one_way)), (Some(7), Some(true)));
    Ok(())
}

#[test]
fn a_crowd() -> Result {
    let (grid, goal, mut crowd) = (grid()?, vec3(4.5, 0.0, 0.5), Crowd::new(&CrowdOptions::default())?);
    crowd.add(&[0.5, 1.5, 2.5].map(|z| Agent { radius: 0.2, ..Agent::at(vec3(0.5, 0.0, z)) }), &mut [0; 3])?;
    crowd.command(&[Command::move_to(0, goal, 0.1), Command::chase(1, 0, 0.2), Command::hold(2)])?;
    crowd.set_profile_terrain_cost(0, 2, 5.0)?;
    (0..5).try_for_each(|_| crowd.step(0.05, Ground::Grid(&grid, &[])))?;

    let mut crowd = stored!(Crowd, "crowd_on_a_grid", crowd);
    (0..400).try_for_each(|_| crowd.step(0.05, Ground::Grid(&grid, &[])))?;
    for (id, place, reach) in [(0, goal, 0.3), (1, goal, 1.0), (2, vec3(0.5, 0.0, 2.5), 0.0)] {
        assert!(crowd.state(id)?.position.distance(place) <= reach, "agent {id}");
    }
    Ok(())
}

#[test]
fn on_a_graph() -> Result {
    let edges = Vec::from_iter((0..8).map(|from| Edge { from, to: from + 1, weight: 2.0 }));
    let (graph, mut search, mut walker) =
        (Graph::new(9, &edges, &GraphOptions::default())?, GraphSearch::default(), GraphWalker::default());
    search.start(&graph, 0, 8, &GraphSearchOptions::default()).and_then(|()| search.advance(&graph, 5))?;
    walker.plan(&graph, 0, 8, 5)?;
    // Afresh, neither would end within five more nodes.
    assert_eq!(stored!(GraphSearch, "graph_search", search).advance(&graph, 5)?.cost, 16.0);
    assert_eq!(stored!(GraphWalker, "graph_walker", walker).plan(&graph, 0, 8, 5)?.cost, 16.0);
    Ok(())
}

#[test]
fn on_a_navigation_mesh() -> Result {
    let (mut world, bounds, mut options) =
        (World::new(), Aabb { min: Vec3::splat(-8.0), max: Vec3::splat(8.0) }, BakeOptions::default());
    (options.cell_size, options.tile_cells) = (0.5, 16);
    world.add_one(Collider::fixed(Shape::cuboid(vec3(7.0, 0.5, 7.0)).at(Vec3::Y * -0.5)))?;
    let mut mesh = NavMesh::empty(&bounds, &WalkOptions::default(), &options)?;
    let (mut baker, mut search) = (NavBaker::new(&mesh, &world, &[bounds])?, NavSearch::default());
    baker.advance(1)?;
    let mut baker = stored!(NavBaker, "baker", baker);
    assert_eq!(baker.advance(1)?.done, 2);
    baker.advance(0).and_then(|_| mesh.apply(&baker))?;

    search
        .start(&RouteRequest { start: vec3(-3.0, 0.0, -4.0), goal: vec3(3.0, 0.0, 4.0) }, &NavPathOptions::default())?;
    search.advance(&mesh, 1)?;
    assert!((stored!(NavSearch, "mesh_search", search).advance(&mesh, 0)?.cost - 10.0).abs() < 1e-3);
    Ok(())
}

#[test]
fn trees_and_an_opponent() -> Result {
    let (mut points, mut boxes) = (KdTree::new(), Octree::new());
    points.insert(&[9, 4], &[Vec2::X, Vec2::Y], Some(&[1, 6]))?;
    boxes.insert(&[7], &[[Vec3::NEG_ONE, Vec3::ONE]], None)?;
    assert_eq!(stored!(KdTree<Vec2>, "kd_tree", points).hash(), points.hash());
    assert_eq!(stored!(Octree, "octree", boxes).hash(), boxes.hash());

    let (mut game, mut opponent) =
        (Game::in_a_row(3, 3, 3, false, &GameOptions::default())?, Opponent::new(&OpponentOptions::default())?);
    [0, 4, 1].into_iter().try_for_each(|cell| game.play(cell))?;
    opponent.think(&mut game, 9)?;
    let mut opponent = stored!(Opponent, "opponent", opponent);
    assert_eq!((opponent.think(&mut game, 1)?.nodes, opponent.think(&mut game, 0)?.chosen), (10, Some(2)));
    Ok(())
}

/// These kinds put more into a whole state than into their own saves.
#[test]
fn a_whole_state_and_a_replay() -> Result {
    let (mut grid, mut graph, mut bits) =
        (grid()?, Graph::new(2, &[Edge::default()], &GraphOptions::default())?, BitVector::new(9)?);
    let catalog = Catalog::new(&[ItemKind { id: 3, item_type: 0, rarity: 0, price: 1, stack_size: 2, weight: 1 }])?;
    let (mut fog, mut bag) = (Fog::new(&grid, 1, &SightOptions::default())?, Inventory::new(&catalog, 2, 1)?);
    let (mut board, mut history) = (Board::new(1, 4, 4, &Rules::default(), &Level::default())?, History::new(1)?);
    grid.set_cells(&[IVec2::ONE], &[7])?;
    board.shuffle()?;
    let hash = history.keep(41, &[&grid, &graph, &bits, &fog, &bag, &board], b"own")?;
    let bytes = file("whole_state", history.save(41)?);
    assert!(board.undo());
    assert_eq!(history.load(&bytes, &mut [&mut grid, &mut graph, &mut bits, &mut fog, &mut bag, &mut board])?, 41);
    assert_eq!((history.hash(41)?, history.save(41)?, board.undo()), (hash, bytes, true));

    // Any change in behaviour disowns a replay, but every release must be able to say so.
    let mut replay = Replay::new(5)?;
    replay.record(&mut history, 41, b"input")?;
    match Replay::load(&file("replay", replay.save()?)) {
        Ok(loaded) => assert_eq!((loaded.inputs(41)?, loaded.verify(&mut history, 41)?), (&b"input"[..], None)),
        Err(error) => {
            assert!(error.to_string().contains("was recorded by Igra 1.1.0 with self-test hash 0x"), "{error}")
        }
    }
    Ok(())
}
