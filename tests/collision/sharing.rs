//! Static colliders that snapshots share, against a world that shares nothing; and groups, against removal.

use crate::bodies::{CONVEX_KINDS, body, world_of};
use crate::point;
use igra::NO_ID;
use igra::batch::Slots;
use igra::collision::*;
use igra::glam::Vec3;
use igra::random::Random;

const SPREAD: u32 = 12;

fn collider(random: &mut Random, is_static: bool) -> Collider {
    let kind = random.below(CONVEX_KINDS);
    let body = body(random, kind, false, SPREAD);
    if is_static { Collider::fixed(body) } else { Collider::moving(body) }
}

fn edit(world: &mut World, seed: u64) {
    let random = &mut Random::new(seed);
    let mut ids = Vec::from_iter(world.iter().map(|(id, _)| id));
    if random.below(2) == 0 {
        random.shuffle(&mut ids);
    } else {
        ids.sort_by_key(|id| (!world.get(*id).unwrap().is_static, !id));
    }
    ids.truncate(if random.below(30) == 0 { 60 } else { random.between(1, 3) as usize });
    let fresh = Vec::from_iter(ids.iter().map(|id| collider(random, world.get(*id).unwrap().is_static)));
    match random.below(5) {
        0 => world.remove(&ids),
        1 => world.add(&fresh, &mut ids),
        2 => world.replace(&ids, &fresh),
        3 => world.set_groups(&ids, &vec![random.below(3); ids.len()]),
        _ => world.move_to(&ids, &Vec::from_iter(fresh.iter().map(|new| new.body.placement.position)), None),
    }
    .unwrap();
}

/// The results of every kind of query, as bytes.
fn answers(world: &World, seed: u64, ignore: u32, options: &CastOptions) -> Vec<u8> {
    let random = &mut Random::new(seed);
    let rays = Vec::from_iter((0..12).map(|_| Ray::new(point(random, SPREAD as f32), point(random, 1.0))));
    let mut queries = Vec::from_iter(
        rays.iter().map(|ray| ShapeQuery::new(Shape::sphere(1.5).at(ray.origin)).along(ray.direction, 6.0)),
    );
    queries.iter_mut().for_each(|query| query.ignore = ignore);
    let (mut hits, mut list, mut slots, mut ids) = (vec![Hit::MISS; 12], Vec::new(), [Slots::default(); 12], [0; 400]);
    world.raycast(&rays, Some(&[ignore; 12]), options, &mut hits).unwrap();
    world.overlap(&queries, options, &mut slots, &mut ids).unwrap();
    let (query, mut sweep) = (&queries[0], SweepQuery::new(queries[1].body.clone(), Vec3::X * 4.0, Vec3::Y));
    (sweep.ignore, sweep.pivot) = (ignore, Vec3::X);
    hits.extend([world.cast_one(query, options), world.nearest_one(query, options), world.push_out(query, options)]);
    hits.extend([world.raycast_one(&rays[0], ignore, options), world.sweep_one(&sweep, options)]);
    world.raycast_one_all(&rays[0], ignore, options, &mut list).unwrap();
    hits.append(&mut list);
    world.overlap_parts(query, options, &mut list).unwrap();
    [bytemuck::cast_slice::<_, u8>(&hits), bytemuck::cast_slice(&list), bytemuck::cast_slice(&ids)].concat()
}

fn crowded(random: &mut Random) -> World {
    let mut world = World::new();
    world.add(&Vec::from_iter((0..300).map(|index| collider(random, index % 10 != 0))), &mut [0; 300]).unwrap();
    world
}

#[test]
fn edits_and_rollbacks_under_snapshots_match_a_world_that_shares_nothing() {
    let (random, options) = (&mut Random::new(1), CastOptions::default());
    let mut world = crowded(random);
    let mut alone = World::load(&world.save().unwrap()).unwrap();
    let mut snapshots: Vec<(World, Vec<u8>)> = Vec::new();
    for step in 0..800 {
        match random.below(40) {
            0 => snapshots.clear(),
            1 if !snapshots.is_empty() => {
                let (snapshot, save) = &snapshots[random.below(snapshots.len() as u32) as usize];
                world.copy_from(snapshot).unwrap();
                alone = World::load(save).unwrap();
            }
            2..12 => {
                let mut snapshot = if snapshots.len() > 3 { snapshots.remove(0).0 } else { World::new() };
                snapshot.copy_from(&world).unwrap();
                snapshots.push((snapshot, alone.save().unwrap()));
            }
            _ => {}
        }
        for world in [&mut world, &mut alone] {
            edit(world, step);
            world.update_contacts().unwrap();
        }
        assert!(answers(&world, step, NO_ID, &options) == answers(&alone, step, NO_ID, &options), "{step}");
        assert!(world.save().unwrap() == alone.save().unwrap(), "{step}");
    }
}

#[test]
fn what_a_query_ignores_might_as_well_be_removed() {
    let (random, plain, mut changed) = (&mut Random::new(2), CastOptions::default(), 0);
    let (mut world, ids) = (crowded(random), Vec::from_iter(0..300));
    let groups = Vec::from_iter(ids.iter().map(|_| [0, 0, 1, 2, 299, MAX_GROUP][random.below(6) as usize]));
    world.set_groups(&ids, &groups).unwrap();
    let (world, mut without) = (World::load(&world.save().unwrap()).unwrap(), World::new());
    for seed in 0..200 {
        let mut name = || match random.below(8) {
            0 => whole_group(groups[random.below(300) as usize]),
            _ => random.below(300),
        };
        let names = Vec::from_iter((0..=seed % 17).map(|_| name()));
        let is_named = |id: &u32| {
            names.contains(id) || groups[*id as usize] != 0 && names.contains(&whole_group(groups[*id as usize]))
        };
        without.copy_from(&world).unwrap();
        without.remove(&Vec::from_iter((0..300).filter(is_named))).unwrap();
        let expected = answers(&without, seed, NO_ID, &plain);
        assert!(answers(&world, seed, names[0], &plain.ignoring(&names[1..]).unwrap()) == expected, "{seed}");
        changed += usize::from(answers(&world, seed, NO_ID, &plain) != expected);
    }
    assert!(changed > 100, "{changed}");
    assert!(plain.ignoring(&[0; 17]).is_err() && without.set_groups(&[], &[1]).is_err());
}

#[test]
fn a_character_and_its_shots_pass_through_its_own_group() {
    let mut world = world_of([2.0, 6.0].map(|x| Shape::cuboid(Vec3::splat(0.5)).at(Vec3::X * x)));
    let (hero, mut moved) =
        (world.add_one(Collider::moving(Shape::sphere(0.5).at(Vec3::ZERO))).unwrap(), [CharacterMove::default()]);
    assert!(world.set_groups(&[hero, 0], &[7, MAX_GROUP + 1]).unwrap_err().to_string().contains("`groups[1]`"));
    assert_eq!(world.group(hero), Some(0));
    world.set_groups(&[hero, 0, 1], &[7, 7, 8]).unwrap();
    let mut shot = Projectile::new(Vec3::ZERO, Vec3::X * 100.0);
    shot.ignore = whole_group(7);
    world.add_projectiles(&[shot], &mut [0]).unwrap();
    world.step_projectiles(0.1, &ProjectileOptions::default()).unwrap();
    world.move_characters(&[hero], &[Vec3::X * 9.0], &CharacterOptions::default(), &mut moved).unwrap();
    assert_eq!((world.projectile_events()[0].collider, moved[0].wall), (1, 1));
}
