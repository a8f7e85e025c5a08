//! Copies, hashes and saves, object by object.

use crate::arena::*;
use igra::Result;
use igra::collision::{Collider, Shape, World};
use igra::crowd::Crowd;
use igra::glam::{IVec2, Vec2, Vec3, ivec2};
use igra::inventory::Inventory;
use igra::match3::Board;
use igra::navmesh::{NavBaker, NavMesh, NavSearch};
use igra::path::*;
use igra::random::Random;
use igra::save::BitVector;
use igra::search::{Game, GameOptions, Opponent};
use igra::spatial::{KdTree, Octree, Quadtree};
use std::collections::HashMap;

/// Replaces one object with what its save loads as.
fn load_into(arena: &mut Arena, name: &str, bytes: &[u8]) -> Result {
    match name {
        "grid" => arena.grid = Grid::load(bytes)?,
        "field" => arena.field = FlowField::load(bytes)?,
        "fog" => arena.fog = Fog::load(bytes)?,
        "search" => arena.search = GridSearch::load(bytes)?,
        "walker" => arena.walker = GridWalker::load(bytes)?,
        "crowd" => arena.crowd = Crowd::load(bytes)?,
        "graph" => arena.graph = Graph::load(bytes)?,
        "graph_search" => arena.graph_search = GraphSearch::load(bytes)?,
        "graph_walker" => arena.graph_walker = GraphWalker::load(bytes)?,
        "world" => arena.world = World::load(bytes)?,
        "mesh" => arena.mesh = NavMesh::load(bytes)?,
        "mesh_search" => arena.mesh_search = NavSearch::load(bytes)?,
        "baker" => arena.baker = NavBaker::load(bytes)?,
        "mesh_crowd" => arena.mesh_crowd = Crowd::load(bytes)?,
        "points" => arena.points = KdTree::load(bytes)?,
        "boxes" => arena.boxes = Octree::load(bytes)?,
        "bag" => arena.bag = Inventory::load(&catalog(), bytes)?,
        "board" => arena.board = Board::load(bytes)?,
        "game" => arena.game = Game::load(bytes, &GameOptions::default())?,
        "opponent" => arena.opponent = Opponent::load(bytes)?,
        _ => arena.flags = BitVector::load(bytes)?,
    }
    Ok(())
}

#[test]
fn a_copy_plays_on_as_its_source_whatever_it_held_before() -> Result {
    for seed in seeds(3) {
        let (reference, random) = (Reference::new(seed, 120), &mut Random::new(seed));
        let (mut arena, mut other) = (Arena::new(seed)?, Arena::new(seed + 1)?);
        for tick in 0..120 {
            if random.below(3) == 0 {
                other.copy_from(&arena);
                std::mem::swap(&mut arena, &mut other);
            }
            other.step(random.next_u64());
            // Copies skip by the digests that a hash leaves, and must be right without them too.
            (random.below(2) == 0).then(|| other.hashes());
            reference.follow(&mut arena, tick);
        }
    }
    Ok(())
}

/// A loaded object works its hash out from nothing, so this also checks those that edits keep up to date.
#[test]
fn a_loaded_object_has_the_same_hash_and_plays_on_alike() -> Result {
    for seed in seeds(3) {
        let (reference, mut arena, mut loaded) = (Reference::new(seed, 90), Arena::new(seed)?, Arena::new(seed)?);
        for tick in 0..90 {
            reference.follow(&mut arena, tick);
            for (name, save) in Arena::NAMES.iter().zip(arena.saves()).filter(|_| tick % 4 == 0) {
                load_into(&mut loaded, name, &save)?;
                // These saves leave out the log of edits, or the undo history.
                if !["grid", "graph", "board"].contains(name) {
                    load_into(&mut arena, name, &save)?;
                }
            }
            assert!(tick % 4 != 0 || loaded.hashes() == arena.hashes(), "seed {seed}, tick {tick}");
        }
    }
    Ok(())
}

#[test]
fn objects_with_different_saves_have_different_hashes() -> Result {
    let (mut arena, mut seen) = (Arena::new(5)?, HashMap::new());
    for tick in 0..200 {
        arena.step(input(5, tick));
        // These also save where they are in their map's log.
        let is_exact =
            |name: &str| !["field", "search", "walker"].iter().any(|kind| name.ends_with(kind)) && name != "opponent";
        for ((name, hash), save) in arena.hashes().into_iter().zip(arena.saves()) {
            assert!(
                *seen.entry((name, hash)).or_insert(save.clone()) == save || !is_exact(name),
                "{name} at tick {tick}"
            );
        }
    }
    for name in Arena::NAMES {
        assert!(seen.keys().filter(|key| key.0 == *name).count() > 5, "{name} hardly changed");
    }
    Ok(())
}

#[test]
fn the_order_of_edits_does_not_reach_a_hash() -> Result {
    let hashes = |seed: u64| {
        let (mut ids, random) = (Vec::from_iter(0..90u32), &mut Random::new(seed));
        let (mut grid, mut field) = (Grid::new(30, 30, &[1; 900], &GridOptions::default())?, FlowField::default());
        let edges = Vec::from_iter((0..90).map(|from| Edge { from, to: (from + 1) % 90, weight: 1.0 }));
        let (mut graph, mut world) = (Graph::new(90, &edges, &GraphOptions::default())?, World::new());
        let (mut points, mut boxes) = (KdTree::<Vec2>::new(), Quadtree::new());
        world.add(&vec![Collider::fixed(Shape::sphere(1.0).at(Vec3::ZERO)); 90], &mut [0; 90])?;
        field.build(&grid, &[ivec2(seed as i32, 0)], &PathOptions::default())?;
        random.shuffle(&mut ids);
        for id in ids {
            let cell = ivec2(1 + id as i32 % 14 * 2, 1 + id as i32 / 14 * 3);
            points.insert(&[id], &[Vec2::ZERO], None)?;
            boxes.insert(&[id], &[[Vec2::ZERO; 2]], None)?;
            for value in [random.below(9), id % 4] {
                let at = cell.as_vec2() * value as f32;
                grid.set_cells(&[cell], &[value as u8])?;
                graph.set_weights(&[id], &[value as f32])?;
                world.move_to(&[id], &[at.extend(0.0)], None)?;
                points.move_to(&[id], &[at])?;
                boxes.move_to(&[id], &[[at, at + 1.0]])?;
                field.advance(&grid, 50)?;
                (random.below(9) == 0).then(|| (grid.hash(), graph.hash(), world.hash(), field.hash(), points.hash()));
            }
        }
        field.move_goals(&[IVec2::splat(14)])?;
        field.advance(&grid, 0)?;
        Result::Ok([grid.hash()?, graph.hash()?, world.hash()?, points.hash()?, boxes.hash()?, field.hash()?])
    };
    assert_eq!([hashes(1)?, hashes(2)?, hashes(3)?], [hashes(0)?; 3]);
    Ok(())
}

/// The field is no part of the rollback, and has worked on a wall that then never was.
#[test]
fn a_field_follows_a_grid_that_is_rolled_back_under_it() -> Result {
    let open = || Grid::new(30, 30, &[1; 900], &GridOptions::default());
    let (before, mut fresh) = (open()?, FlowField::default());
    fresh.build(&before, &[IVec2::ZERO], &PathOptions::default())?;
    for nodes in [50, 300, 600, 2000] {
        let (mut grid, mut field) = (open()?, FlowField::default());
        field.start(&grid, &[IVec2::ZERO], &PathOptions::default())?;
        field.advance(&grid, nodes / 4)?;
        grid.fill(ivec2(9, 0), 1, 25, 0)?;
        field.advance(&grid, nodes)?;
        grid.copy_from(&before)?;
        field.advance(&grid, 0)?;
        assert!((0..900).map(|at| ivec2(at % 30, at / 30)).all(|cell| field.next(cell) == fresh.next(cell)), "{nodes}");
    }
    Ok(())
}

#[test]
fn a_copy_counts_as_a_change_for_whoever_draws_the_map() -> Result {
    let (mut arena, before) = (Arena::new(0)?, Arena::new(0)?);
    arena.grid.set_cells(&[IVec2::ONE], &[9])?;
    arena.mesh.remove_obstacles(&arena.own.obstacles[..1])?;
    let (cells, revision) = (arena.grid.revision(), arena.mesh.revision());
    let carved = Vec::from_iter(arena.mesh.changed_tiles(revision - 1).map(|tile| tile.id));
    arena.copy_from(&before);
    assert_eq!(arena.grid.revision(), cells + 1);
    assert!(!carved.is_empty() && arena.mesh.changed_tiles(revision).map(|tile| tile.id).eq(carved));
    Ok(())
}

/// Changes a byte of a save's body, and makes its checksum right again.
fn forged(save: &[u8], random: &mut Random) -> Vec<u8> {
    let (mut bytes, body) = (save.to_vec(), save.len() as u32 - 20);
    let at = 20
        + [random.below(body), random.below(body.min(120)), body - 1 - random.below(body.min(300))]
            [random.below(3) as usize];
    bytes[at as usize] ^= 1 << random.below(7);
    let checksum = crc32fast::hash(&bytes[8..]);
    bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_forged_search_is_refused_or_harmless() -> Result {
    let (random, mut outcomes) = (&mut Random::new(1), [0; 2]);
    for seed in seeds(2) {
        let (mut arena, mut victim) = (Arena::new(seed)?, Arena::new(seed)?);
        for tick in 0..60 {
            arena.step(input(seed, tick));
            victim.copy_from(&arena);
            let is_search = |name: &str| ["field", "search", "walker"].iter().any(|kind| name.ends_with(kind));
            for (name, save) in Arena::NAMES.iter().zip(arena.saves()).filter(|pair| is_search(pair.0)) {
                for _ in 0..6 {
                    outcomes[usize::from(load_into(&mut victim, name, &forged(&save, random)).is_ok())] += 1;
                    // A request may now be one that the map refuses.
                    let Arena { grid, graph, mesh, own, .. } = &*arena;
                    _ = match *name {
                        "field" => victim.field.advance(grid, 0).map(drop),
                        "search" => victim.search.advance(grid, 0).map(drop),
                        "walker" => victim.walker.plan(grid, own.walker, 0).map(drop),
                        "graph_search" => victim.graph_search.advance(graph, 0).map(drop),
                        "graph_walker" => victim.graph_walker.plan(graph, 0, 150, 0).map(drop),
                        _ => victim.mesh_search.advance(mesh, 0).map(drop),
                    };
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
    Ok(())
}
