use crate::bodies::{KINDS, body};
use crate::{lattice_point, point};
use igra::batch::Slots;
use igra::collision::*;
use igra::glam::{Quat, Vec3};
use igra::random::Random;
use igra::{NO_ID, Outcome};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

const SPREAD: u32 = 14;

/// A world, and the plain list that it should match.
struct Mirror {
    world: World,
    list: BTreeMap<u32, Collider>,
    random: Random,
    on_lattice: bool,
}

impl Mirror {
    fn new(seed: u64, on_lattice: bool) -> Self {
        Self { world: World::new(), list: BTreeMap::new(), random: Random::new(seed), on_lattice }
    }

    fn collider(&mut self) -> Collider {
        let random = &mut self.random;
        let kind = random.below(6 * KINDS);
        let mut collider =
            Collider::moving(body(random, if kind < KINDS { kind } else { kind % 6 }, self.on_lattice, SPREAD));
        if random.below(150) == 0 {
            collider.body = Shape::Plane { normal: point(random, 1.0), distance: 15.0 }.at(Vec3::ZERO);
        }
        (collider.layers, collider.is_static, collider.is_sensor) =
            (random.below(8), random.below(3) == 0, random.below(9) == 0);
        collider
    }

    fn change(&mut self) {
        let count = if self.random.below(2) == 0 { 2 } else { self.random.below(70) as usize };
        let mut ids = Vec::from_iter(self.list.keys().copied());
        self.random.shuffle(&mut ids);
        ids.truncate(count);
        match self.random.below(6) {
            0 => {
                self.world.remove(&ids).unwrap();
                assert!(ids.iter().all(|id| self.list.remove(id).is_some() && self.world.get(*id).is_none()));
            }
            1 | 2 => {
                let positions = Vec::from_iter(ids.iter().map(|_| lattice_point(&mut self.random, SPREAD)));
                let rotations = Vec::from_iter(ids.iter().map(|id| self.list[id].body.placement.rotation.conjugate()));
                self.world.move_to(&ids, &positions, Some(&rotations)).unwrap();
                for ((id, position), rotation) in ids.iter().zip(positions).zip(rotations) {
                    self.list.get_mut(id).unwrap().body.placement = Placement { position, rotation };
                }
            }
            3 => {
                let mut colliders = Vec::from_iter(ids.iter().map(|_| self.collider()));
                colliders.iter_mut().zip(&ids).for_each(|(collider, id)| collider.is_static = self.list[id].is_static);
                self.world.replace(&ids, &colliders).unwrap();
                self.list.extend(ids.into_iter().zip(colliders));
            }
            _ => {
                let (colliders, mut ids) = (Vec::from_iter((0..count).map(|_| self.collider())), vec![0; count]);
                self.world.add(&colliders, &mut ids).unwrap();
                self.list.extend(ids.into_iter().zip(colliders));
            }
        }
        assert_eq!(self.world.len(), self.list.len());
    }

    fn check_queries(&mut self) {
        let (random, world) = (&mut self.random, &self.world);
        let kind = random.below(KINDS + 20);
        let mut query =
            ShapeQuery::new(body(random, if kind < KINDS { kind } else { kind % 3 }, self.on_lattice, SPREAD));
        query = query.along(lattice_point(random, 1) + Vec3::X * 2.0, 12.0).on_layers(random.between(1, 7));
        query.ignore = random.below(40);
        let mut options = CastOptions::default();
        options.include_sensors = random.below(2) == 0;
        let mut any = options;
        any.any_hit = true;
        let counted = self.list.iter().filter(|(id, collider)| {
            **id != query.ignore
                && collider.layers & query.layers != 0
                && (options.include_sensors || !collider.is_sensor)
        });
        let brute_force = |test: &dyn Fn(&Body) -> Hit| {
            let mut hits = Vec::from_iter(
                counted.clone().map(|(id, collider)| Hit { id: *id, ..test(&collider.body) }).filter(Hit::is_found),
            );
            hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
            hits
        };
        let (mut hits, mut ids, mut batch) = (Vec::new(), Vec::new(), [Hit::MISS; 5]);

        let ray = Ray {
            layers: query.layers,
            max_distance: 25.0,
            ..Ray::new(query.body.placement.position, query.direction)
        };
        let expected = brute_force(&|body| body.cast_ray(&ray, &options));
        world.raycast_one_all(&ray, query.ignore, &options, &mut hits).unwrap();
        world.raycast(&[ray; 5], Some(&[query.ignore; 5]), &options, &mut batch).unwrap();
        assert_eq!(hits, expected);
        assert_eq!(
            [batch[4], world.raycast_one(&ray, query.ignore, &options)],
            [expected.first().copied().unwrap_or_default(); 2]
        );
        world.raycast(&[ray; 5], Some(&[query.ignore; 5]), &any, &mut batch).unwrap();
        assert_eq!(batch[4].is_found(), !expected.is_empty());

        query.max_distance = query.direction.length() * 4.0;
        let expected = brute_force(&|body| query.body.sweep(query.direction * 4.0, body, Vec3::ZERO));
        world.cast_one_all(&query, &options, &mut hits).unwrap();
        assert_eq!(
            BTreeSet::from_iter(hits.iter().map(|hit| hit.id)),
            BTreeSet::from_iter(expected.iter().map(|hit| hit.id))
        );
        assert!(
            hits.iter()
                .zip(&expected)
                .all(|(hit, swept)| (hit.distance / query.max_distance - swept.distance).abs() < 1e-4)
        );
        assert_eq!(world.cast_one(&query, &options), hits.first().copied().unwrap_or_default());
        assert_eq!(world.cast_one(&query, &any).is_found(), !hits.is_empty());

        world.overlap_one(&query, &options, &mut ids).unwrap();
        let touching = brute_force(&|body| Hit { outcome: query.body.overlaps(body), ..Hit::MISS });
        assert_eq!(ids, Vec::from_iter(touching.iter().map(|hit| hit.id)));

        let gaps = brute_force(&|body| Hit {
            outcome: Outcome::FOUND,
            distance: query.body.contact(body).distance.max(0.0),
            ..Hit::MISS
        });
        let (nearest, expected) =
            (world.nearest_one(&query, &options), gaps.first().filter(|hit| hit.distance <= query.max_distance));
        assert_eq!((nearest.id, nearest.distance), expected.map_or((NO_ID, 0.0), |hit| (hit.id, hit.distance)));
    }

    /// Batches give what their queries give alone, as far as the buffer reaches.
    fn check_batches(&mut self, count: usize) {
        let (random, world) = (&mut self.random, &self.world);
        let queries = Vec::from_iter((0..count).map(|index| {
            let body = match random.below(20) {
                0 => Shape::sphere(-1.0).at(Vec3::ZERO),
                1 => Shape::sphere(99.0).at(Vec3::ZERO),
                2..5 => body(random, index as u32 % KINDS, self.on_lattice, SPREAD),
                _ => Shape::sphere(random.below(6) as f32).at(lattice_point(random, SPREAD)),
            };
            let mut query = ShapeQuery::new(body).along(Vec3::X, 1.0).on_layers(random.below(8));
            query.ignore = random.below(40);
            query
        }));
        fn check<T: Copy + Default + PartialEq + std::fmt::Debug>(
            count: usize,
            alone: impl Fn(usize, &mut Vec<T>) -> Outcome,
            batch: impl Fn(&mut [Slots], &mut [T]) -> usize,
        ) {
            let (mut all, mut own) = (Vec::new(), Vec::new());
            let expected = Vec::from_iter((0..count).map(|index| {
                let slots =
                    Slots { outcome: alone(index, &mut own), offset: all.len() as u32, count: own.len() as u32 };
                all.extend(&own);
                slots
            }));
            for room in [all.len(), all.len() / 2] {
                let (mut slots, mut found) = (vec![Slots::default(); count], vec![T::default(); room]);
                assert_eq!(batch(&mut slots, &mut found), all.len());
                assert_eq!((&slots, &found[..]), (&expected, &all[..room]));
            }
        }
        let mut options = CastOptions::default();
        options.include_sensors = random.below(2) == 0;
        for options in [&options, &CastOptions::ANY_HIT] {
            check(
                count,
                |index, ids| world.overlap_one(&queries[index], options, ids).unwrap(),
                |slots, ids| world.overlap(&queries, options, slots, ids).unwrap(),
            );
        }
        let rays = Vec::from_iter(queries.iter().map(|query| Ray::new(query.body.placement.position, Vec3::X)));
        let ignored = Vec::from_iter(queries.iter().map(|query| query.ignore));
        check(
            count,
            |index, hits| world.raycast_one_all(&rays[index], ignored[index], &options, hits).unwrap(),
            |slots, hits| world.raycast_all(&rays, Some(&ignored), &options, slots, hits).unwrap(),
        );
        let few = &queries[..count.min(70)];
        check(
            few.len(),
            |index, hits| world.cast_one_all(&few[index], &options, hits).unwrap(),
            |slots, hits| world.cast_all(few, &options, slots, hits).unwrap(),
        );
    }

    /// Layer 0 makes no contacts with itself.
    fn touching(&self) -> BTreeSet<Pair> {
        let all = self.list.iter().flat_map(|a| self.list.range(a.0 + 1..).map(move |b| (a, b)));
        let touches = |a: &Collider, b: &Collider| {
            let layers_meet = a.layers != 0 && b.layers != 0 && (a.layers | b.layers) != 1;
            layers_meet
                && !(a.is_static && b.is_static)
                && a.body.bounds().unwrap().grown(0.1).touches(&b.body.bounds().unwrap())
                && a.body.overlaps(&b.body).is_found()
        };
        all.filter(|(a, b)| touches(a.1, b.1)).map(|(a, b)| Pair { a: *a.0, b: *b.0 }).collect()
    }
}

proptest! {
    #![proptest_config(testkit::seeded(16))]

    #[test]
    fn queries_and_contacts_match_brute_force_through_random_changes(seed: u64, on_lattice: bool) {
        let (mut mirror, mut before) = (Mirror::new(seed, on_lattice), BTreeSet::new());
        mirror.world.set_layers_touch(0, 0, false).unwrap();
        for round in 0..60 {
            mirror.change();
            mirror.check_queries();
            if round % 20 == 10 {
                mirror.world = World::load(&mirror.world.save().unwrap()).unwrap();
            }
            if round % 6 == 5 {
                mirror.world.update_contacts().unwrap();
                let now = mirror.touching();
                prop_assert!(now.difference(&before).eq(mirror.world.contacts(ContactPhase::Enter)));
                prop_assert!(now.intersection(&before).eq(mirror.world.contacts(ContactPhase::Stay)));
                prop_assert!(before.difference(&now).eq(mirror.world.contacts(ContactPhase::Exit)));
                before = now;
            }
        }
    }
}

#[test]
fn batches_of_lists_match_single_queries() {
    for on_lattice in [false, true] {
        let mut mirror = Mirror::new(5, on_lattice);
        for count in [9, 0, 1, 8, 65, 2100] {
            mirror.check_batches(count);
            (0..20).for_each(|_| mirror.change());
        }
    }
}

#[test]
fn a_batch_of_overlaps_may_each_touch_everything() {
    let (mut world, random, mut all) = (World::new(), &mut Random::new(1), vec![0; 6000]);
    let colliders = Vec::from_iter(all.iter().map(|_| Collider::moving(Shape::sphere(1.0).at(point(random, 50.0)))));
    world.add(&colliders, &mut all).unwrap();
    let queries = vec![ShapeQuery::new(Shape::sphere(200.0).at(Vec3::ZERO)); 64];
    let (mut slots, mut ids) = ([Slots::default(); 64], vec![0; 64 * all.len()]);
    assert_eq!(world.overlap(&queries, &CastOptions::default(), &mut slots, &mut ids).unwrap(), 64 * all.len());
    assert!(slots.iter().all(|slots| ids[slots.range()] == all));
}

/// One tick of a game, and the bytes of all that it reports.
fn tick(world: &mut World, characters: &[u32], time: u64) -> Vec<u8> {
    let random = &mut Random::new(time);
    let (mut ids, mut moves, mut hits) = ([0; 31], vec![CharacterMove::default(); characters.len()], [Hit::MISS; 30]);
    ids[30] = world.add_one(Collider::moving(body(random, 1, false, SPREAD))).unwrap();
    if time % 4 == 3 {
        let oldest_static = world.iter().next().unwrap().0;
        world.remove(&[oldest_static]).unwrap();
    }
    let shot = |_| Projectile {
        bounces: 2,
        restitution: 0.7,
        radius: 0.1,
        ..Projectile::new(point(random, 14.0), point(random, 40.0))
    };
    world.add_projectiles(&[(); 30].map(shot), &mut ids[..30]).unwrap();
    let steps = Vec::from_iter(characters.iter().map(|_| point(random, 1.0)));
    world.move_characters(characters, &steps, &CharacterOptions::default(), &mut moves).unwrap();
    world.step_projectiles(0.1, &ProjectileOptions::default()).unwrap();
    world.update_contacts().unwrap();
    world
        .raycast(
            &[(); 30].map(|()| Ray::new(point(random, 9.0), point(random, 1.0))),
            None,
            &CastOptions::default(),
            &mut hits,
        )
        .unwrap();
    assert!(!world.projectile_events().is_empty());
    let contacts =
        [ContactPhase::Enter, ContactPhase::Stay, ContactPhase::Exit].map(|phase| world.contacts(phase)).concat();
    use bytemuck::cast_slice as bytes;
    [
        bytes(&ids),
        bytes(&moves),
        bytes(&hits),
        bytes(&contacts),
        bytes(world.projectile_events()),
        bytes::<_, u8>(world.projectiles()),
    ]
    .concat()
}

#[test]
fn a_snapshot_and_a_save_replay_eight_ticks_bit_for_bit() {
    let mut mirror = Mirror::new(3, false);
    (0..50).for_each(|_| mirror.change());
    let (world, mut characters) = (&mut mirror.world, [0; 20]);
    let spawn = |()| Collider::moving(Shape::capsule(0.5, 2.0).at(point(&mut mirror.random, 12.0)));
    world.add(&[(); 20].map(spawn), &mut characters).unwrap();
    let play = |world: &mut World, ticks: std::ops::Range<u64>| {
        Vec::from_iter(ticks.map(|time| tick(world, &characters, time)))
    };
    play(world, 0..30);
    let (mut snapshot, saved) = (World::new(), world.save().unwrap());
    snapshot.copy_from(world).unwrap();
    let first = play(world, 30..38);
    world.copy_from(&snapshot).unwrap();
    assert!(world.save().unwrap() == saved);
    assert!(play(world, 30..38) == first);
    assert!(play(&mut World::load(&saved).unwrap(), 30..38) == first);
}

#[test]
fn a_bad_change_names_its_index_and_changes_nothing() {
    let (mut world, mut ids, ball) = (World::new(), [0; 2], || Collider::moving(Shape::sphere(1.0).at(Vec3::ZERO)));
    world.add(&[ball(), ball()], &mut ids).unwrap();
    let stale = world.add_one(ball()).unwrap();
    world.remove(&[stale]).unwrap();
    let (before, two) = (world.save().unwrap(), [Vec3::ONE; 2]);
    let bad_bodies = [
        Shape::sphere(-1.0).at(Vec3::ZERO),
        Shape::cuboid(Vec3::NEG_Y).at(Vec3::ZERO),
        Shape::sphere(1.0).at(Vec3::NAN),
    ];
    let mut refusals = Vec::from_iter(
        bad_bodies.map(|body| (world.add(&[ball(), Collider::moving(body)], &mut [0; 2]), "`colliders[1]`")),
    );
    refusals.extend([
        (world.move_to(&ids, &[Vec3::ONE, Vec3::INFINITY], None), "`positions[1]`"),
        (world.move_to(&ids, &two, Some(&[Quat::IDENTITY, Quat::NAN])), "`rotations[1]`"),
        (world.move_to(&[0, stale], &two, None), "`ids[1]` is 2, which has been removed"),
        (world.remove(&[1, 1]), "`ids[1]` repeats"),
        (world.replace(&[0], &[Collider::fixed(ball().body)]), "`colliders[0]` cannot change"),
        (
            world.move_characters(&ids, &[Vec3::X, Vec3::NAN], &Default::default(), &mut [Default::default(); 2]),
            "`displacements[1]`",
        ),
        (world.add_projectiles(&[Projectile::new(Vec3::ZERO, Vec3::NAN)], &mut [0]), "`projectiles[0]`"),
    ]);
    for (result, start) in refusals {
        assert!(result.clone().unwrap_err().to_string().starts_with(start), "{result:?}");
    }
    assert!(world.save().unwrap() == before);
    for _ in 0..3000 {
        let id = world.add_one(ball()).unwrap();
        assert!(id != stale && id <= i32::MAX as u32 && world.get(stale).is_none());
        world.remove(&[id]).unwrap();
    }
}

#[test]
fn a_save_with_any_byte_changed_and_a_fresh_checksum_is_refused_or_works() {
    let mut world = World::new();
    for kind in 0..6 {
        world.add_one(Collider::moving(body(&mut Random::new(kind.into()), kind, false, 2))).unwrap();
    }
    world.remove(&[1]).unwrap();
    world.add_projectiles(&[Projectile::new(Vec3::Y * 5.0, Vec3::NEG_Y * 9.0)], &mut [0]).unwrap();
    let (saved, mut refused) = (world.save().unwrap(), 0);
    for (place, flip) in (20..saved.len()).flat_map(|place| [(place, 1), (place, 0x7F)]) {
        let mut bytes = saved.clone();
        bytes[place] ^= flip;
        let checksum = crc32fast::hash(&bytes[8..]);
        bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
        let Ok(mut loaded) = World::load(&bytes).map_err(|_| refused += 1) else { continue };
        loaded.step_projectiles(1.0, &ProjectileOptions::default()).and_then(|()| loaded.update_contacts()).unwrap();
        loaded.remove(&Vec::from_iter(loaded.iter().map(|(id, _)| id))).unwrap();
    }
    assert!(refused > 50);
}
