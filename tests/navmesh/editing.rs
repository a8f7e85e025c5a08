//! A mesh depends on what it holds, and never on how it came by it.

use crate::carving::yard;
use crate::levels::Frame;
use crate::*;

/// All that can be seen of a mesh, but for the ids of added links.
fn assert_alike(mesh: &NavMesh, other: &NavMesh, frame: &Frame, case: &str) {
    for clearance in [0.0, 0.4 * frame.scale] {
        let (mut options, random) = (frame.options(), &mut Random::new(9));
        (options.clearance, options.area_costs[2], options.area_costs[3]) = (clearance, 0.0, 2.5);
        assert!(triangles(mesh, &options) == triangles(other, &options), "{case}, clearance {clearance}");
        assert!(edges(mesh, &options) == edges(other, &options), "{case}, clearance {clearance}");
        for _ in 0..6 {
            let [start, goal] = [(); 2].map(|()| anywhere(mesh, random));
            assert_eq!(find(mesh, start, goal, &options), find(other, start, goal, &options), "{case}");
        }
    }
}

fn bake(frame: &Frame, world: &World) -> NavMesh {
    let mut options = BakeOptions::default();
    (options.tile_cells, options.max_drop, options.max_jump) = (32, 4.0 * frame.scale, frame.scale);
    NavMesh::bake(world, &frame.bounds(), &frame.walk(), &options).unwrap()
}

#[test]
fn edits_in_any_order_give_the_same_mesh() {
    for seed in seeds(10) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let blank = if seed % 3 == 0 { yard(&frame, false) } else { bake(&frame, &world_of(&frame.level(random))) };
        let (mut mesh, mut present) = (blank.try_clone().unwrap(), Vec::<(u32, Body, u32)>::new());
        let add = |mesh: &mut NavMesh, body: &Body, area: u32| {
            let (bodies, mut ids) = ([body.clone()], [0]);
            if area < 2 { mesh.add_obstacles(&bodies, &mut ids) } else { mesh.add_volumes(&bodies, &[area], &mut ids) }
                .unwrap();
            ids[0]
        };
        for edit in 0..60 {
            let (body, index) = (frame.clutter(random), random.below(present.len() as u32 + 1) as usize);
            match random.below(4) {
                0 if index < present.len() => mesh.remove_obstacles(&[present.swap_remove(index).0]).unwrap(),
                1 if index < present.len() => {
                    present[index].1 = body.clone();
                    mesh.move_obstacles(&[present[index].0], &[body]).unwrap();
                }
                area => present.push((add(&mut mesh, &body, area), body, area)),
            }
            // This also warms what the mesh keeps between queries, which later edits must then mend.
            if edit % 20 == 19 {
                let mut direct = blank.try_clone().unwrap();
                present.iter().rev().for_each(|(_, body, area)| _ = add(&mut direct, body, *area));
                assert_alike(&mesh, &direct, &frame, &format!("seed {seed}, edit {edit}"));
            }
        }
        assert_alike(&mesh, &NavMesh::load(&mesh.save().unwrap()).unwrap(), &frame, &format!("seed {seed}, loaded"));
        mesh.remove_obstacles(&Vec::from_iter(present.iter().map(|entry| entry.0))).unwrap();
        assert_alike(&mesh, &blank, &frame, &format!("seed {seed}, cleared"));
    }
}

#[test]
fn rebaking_what_changed_equals_baking_it_all() {
    for seed in seeds(10) {
        let random = &mut Random::new(seed);
        let frame = Frame::new(seed, random);
        let (mut world, obstacle) = (world_of(&frame.level(random)), frame.clutter(random));
        let mut mesh = bake(&frame, &world);
        add_obstacle(&mut mesh, obstacle.clone());
        for _ in 0..3 {
            let (added, removed) = (frame.clutter(random), world.iter().nth(1 + random.below(12) as usize).unwrap().0);
            let changed = [added.bounds(), world.get(removed).unwrap().body.bounds()].map(Result::unwrap);
            world.replace(&[removed], &[Collider::fixed(added)]).unwrap();
            mesh.rebake(&world, &changed).unwrap();
            let mut whole = bake(&frame, &world);
            add_obstacle(&mut whole, obstacle.clone());
            assert_alike(&mesh, &whole, &frame, &format!("seed {seed}"));
        }
    }
}

#[test]
fn tiles_stream_out_and_back_in_any_order() {
    for seed in seeds(4) {
        let (random, frame) = (&mut Random::new(seed), Frame::PLAIN);
        let mut whole = bake(&frame, &world_of(&frame.level(random)));
        add_obstacle(&mut whole, frame.clutter(random));
        let (mut mesh, mut ids) =
            (whole.try_clone().unwrap(), Vec::from_iter(whole.changed_tiles(0).map(|tile| tile.id)));
        random.shuffle(&mut ids);
        ids.iter().for_each(|id| mesh.remove_tiles(&[*id]).unwrap());
        assert!(edges(&mesh, &frame.options()).is_empty());
        random.shuffle(&mut ids);
        for id in ids {
            assert_eq!(mesh.load_tile(&whole.save_tile(id).unwrap()), Ok(id));
            let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
            find(&mesh, start, goal, &options(|options| options.clearance = 0.4));
        }
        assert_alike(&mesh, &whole, &frame, &format!("seed {seed}"));
        let refusal = baked(&[]).load_tile(&whole.save_tile(0).unwrap()).unwrap_err();
        assert_eq!(refusal.to_string(), "`bytes` is a tile of a mesh with other bounds or options");
    }
}

#[test]
fn a_bake_across_frames_changes_nothing_until_it_is_applied() {
    let (frame, random) = (Frame::PLAIN, &mut Random::new(4));
    let (mut world, mut mesh) = (world_of(&frame.level(random)), bake(&frame, &World::new()));
    let (whole, mut baker) = (bake(&frame, &world), NavBaker::new(&mesh, &world, &[ROOM]).unwrap());
    world.remove(&[0]).unwrap();
    assert_eq!(baker.advance(5), Ok(BakeProgress { done: 5, total: 36 }));
    assert_eq!(baker.advance_until(0, &|| true), Ok(BakeProgress { done: 5, total: 36 }));
    assert_eq!(mesh.apply(&baker).unwrap_err().to_string(), "`baker` has baked only 5 of 36 tiles");
    assert_eq!((baker.advance(0).unwrap().done, surface(&mesh)), (36, 0.0));
    mesh.apply(&baker).unwrap();
    assert_eq!(mesh.save(), whole.save());
}

#[test]
fn only_the_tiles_that_an_edit_touches_change() {
    let mut mesh = yard(&Frame::PLAIN, true);
    let (before, far) = (mesh.revision(), locate(&mesh, Vec3::X * 12.0, &NavPathOptions::default()));
    add_obstacle(&mut mesh, block([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]));
    assert_eq!(Vec::from_iter(mesh.changed_tiles(before).map(|tile| tile.id)), [4]);
    assert_eq!(
        (mesh.changed_tiles(mesh.revision()).count(), locate(&mesh, far.point, &NavPathOptions::default())),
        (0, far)
    );
}

#[test]
fn links_are_added_switched_and_removed() {
    let mut mesh = cases::quads(&[([0.0, 0.0, 4.0, 4.0, 0.0, 0.0], 0), ([6.0, 0.0, 10.0, 4.0, 0.0, 0.0], 0)], &[]);
    let (link, mut ids) =
        (|z: f32| NavLink { from: vec3(4.0, 0.0, z), to: vec3(6.0, 0.0, z), area: 0, two_way: 1 }, [0; 2]);
    let taken = |mesh: &NavMesh| {
        find(mesh, vec3(1.0, 0.0, 1.0), vec3(9.0, 0.0, 1.0), &NavPathOptions::default()).1.get(1).map(|step| step.link)
    };
    mesh.add_links(&[link(1.0), link(3.0)], &mut ids).unwrap();
    assert_eq!(taken(&mesh), Some(ids[0]));
    mesh.switch_links(&ids[..1], false).unwrap();
    assert_eq!(taken(&NavMesh::load(&mesh.save().unwrap()).unwrap()), Some(ids[1]));
    mesh.remove_links(&ids[1..]).unwrap();
    assert_eq!(taken(&mesh), None);
    mesh.switch_links(&ids[..1], true).unwrap();
    assert_eq!(taken(&mesh), Some(ids[0]));
    add_obstacle(&mut mesh, block([2.5, 0.0, -1.0], [5.0, 1.0, 5.0]));
    assert_eq!((taken(&mesh), mesh.skipped_links()), (None, 1));
}

#[test]
fn a_sliced_search_heeds_edits() {
    for seed in seeds(10) {
        let (random, frame) = (&mut Random::new(seed), Frame::PLAIN);
        let ((mut mesh, _), mut search) = (carving::cluttered(&frame, 30, random), NavSearch::default());
        let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
        search.start(&RouteRequest { start, goal }, &frame.options()).unwrap();
        let mut edits = 0..6;
        while search.advance(&mesh, 4).unwrap().outcome == Outcome::IN_PROGRESS {
            edits.next().inspect(|_| _ = add_obstacle(&mut mesh, frame.clutter(random)));
        }
        assert_eq!(search.steps(), find(&mesh, start, goal, &frame.options()).1, "seed {seed}");
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut mesh = yard(&Frame::PLAIN, false);
    let (good, plane) = (block([0.0; 3], [1.0; 3]), Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO));
    let (id, before) = (add_obstacle(&mut mesh, good.clone()), mesh.save());
    let refusals = [
        (
            mesh.add_obstacles(&[good.clone(), plane], &mut [0; 2]),
            "`bodies[1]` is a half-space or a triangle mesh: use a convex hull",
        ),
        (mesh.add_volumes(&[good], &[32], &mut [0]), "`areas[0]` has area 32, but areas go up to 31"),
        (mesh.remove_obstacles(&[id, id]), "`ids[1]` is 0 again"),
        (mesh.remove_obstacles(&[id, 7]), "`ids[1]` is 7, which is no obstacle or volume of this mesh"),
        (
            mesh.rebake(&World::new(), &[ROOM]),
            "`mesh` was made from triangles, and only a baked mesh's tiles can be replaced",
        ),
    ];
    refusals.into_iter().for_each(|(result, message)| assert_eq!(result.unwrap_err().to_string(), message));
    assert_eq!(mesh.save(), before);
}
