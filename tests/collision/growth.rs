//! Ten times the input may not cost anything like a hundred times as much.

use crate::point;
use igra::collision::*;
use igra::glam::Vec3;
use igra::random::Random;
use std::time::Instant;

/// Other work on the machine only ever slows a run, so one good try is enough.
fn assert_near_linear(name: &str, size: usize, work: impl Fn(usize)) {
    let seconds = |size, repeats| {
        let start = Instant::now();
        (0..repeats).for_each(|_| work(size));
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    let ratios = (0..4).map(|_| seconds(10 * size, 1) / seconds(size, 10));
    assert!(ratios.inspect(|ratio| println!("{name}: {ratio:.1}")).any(|ratio| ratio < 35.0), "{name}");
}

fn ball(position: Vec3) -> Collider {
    Collider::moving(Shape::sphere(0.4).at(position))
}

#[test]
fn colliders_whose_layers_make_no_contacts_cost_no_pairs() {
    for layers in [0, 2] {
        assert_near_linear("parked", 10_000, |count| {
            let mut world = World::new();
            world.set_layers_touch(1, 1, false).unwrap();
            world.add(&vec![ball(Vec3::ZERO).on_layers(layers); count], &mut vec![0; count]).unwrap();
            world.add_one(ball(Vec3::ZERO)).unwrap();
            world.update_contacts().unwrap();
            assert_eq!(world.contacts(ContactPhase::Enter).len(), if layers == 0 { 0 } else { count });
        });
    }
}

#[test]
fn colliders_can_be_added_one_by_one_in_any_order() {
    let wall =
        |index: usize| Collider::moving(Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::X * index as f32));
    let orders: [(&str, &dyn Fn(usize) -> Collider); 3] =
        [("row", &|index| ball(Vec3::X * index as f32)), ("spot", &|_| ball(Vec3::ZERO)), ("half-spaces", &wall)];
    for (name, collider) in orders {
        assert_near_linear(name, 10_000, |count| {
            let (mut world, mut found) = (World::new(), Vec::new());
            (0..count).for_each(|index| _ = world.add_one(collider(index)).unwrap());
            let everything = ShapeQuery::new(Shape::sphere(1e6).at(Vec3::ZERO));
            world.overlap_one(&everything, &CastOptions::default(), &mut found).unwrap();
            assert!(found.into_iter().eq(0..count as u32));
        });
    }
}

#[test]
fn a_row_that_grows_while_it_is_edited_keeps_every_collider_in_place() {
    let (random, mut world, mut live, mut found) = (&mut Random::new(1), World::new(), Vec::new(), Vec::new());
    for index in 0..20_000 {
        let (position, layers) = (Vec3::X * index as f32, 1 << random.below(32));
        live.push((world.add_one(ball(position).on_layers(layers)).unwrap(), position, layers));
        let recent = live.len() - 1 - random.below(live.len().min(500) as u32) as usize;
        let (id, position, layers) = live[recent];
        let query = ShapeQuery::new(Shape::sphere(0.1).at(position)).on_layers(layers);
        world.overlap_one(&query, &CastOptions::default(), &mut found).unwrap();
        assert_eq!(found, [id]);
        match random.below(10) {
            0 => world.remove(&[live.remove(recent).0]).unwrap(),
            1 => {
                live[recent].1.y += 1.0;
                world.move_to(&[id], &[live[recent].1], None).unwrap();
            }
            _ => {}
        }
    }
}

/// Bars along all three axes. Those of different axes keep to different cells of a lattice, unless they are thick.
fn bars(count: usize, thickness: f32) -> Vec<Aabb> {
    let random = &mut Random::new(2);
    let bar = |index: usize| {
        let (axis, cell) = (index % 3, point(random, 1000.0).round());
        let center = cell + Vec3::splat(axis as f32 / 3.0);
        Aabb::around(center * (1.0 - Vec3::AXES[axis]), Vec3::AXES[axis] * 1000.0 + thickness)
    };
    (0..count).map(bar).collect()
}

#[test]
fn long_thin_bars_cost_in_step_with_their_pairs() {
    assert_near_linear("bars", 20_000, |count| {
        assert!(aabb_pairs(&bars(count, 0.1), &mut vec![Pair::default(); count]).unwrap() < count);
    });
}

#[test]
fn long_bars_make_the_same_pairs_as_testing_them_all() {
    for thickness in [0.0, 0.1, 0.17, 0.5] {
        let (boxes, mut pairs) = (bars(14_000, thickness), vec![Pair::default(); 1 << 20]);
        let all = (0..boxes.len() as u32).flat_map(|a| (a + 1..14_000).map(move |b| Pair { a, b }));
        let expected = Vec::from_iter(all.filter(|pair| boxes[pair.a as usize].touches(&boxes[pair.b as usize])));
        let count = aabb_pairs(&boxes, &mut pairs).unwrap();
        assert!(!expected.is_empty() && pairs[..count] == expected, "{thickness}: {count} {}", expected.len());
    }
}
