use crate::{lattice_point, point};
use igra::collision::{Aabb, Pair, aabb_pairs};
use igra::glam::Vec3;
use igra::random::Random;
use proptest::prelude::*;

fn boxes(random: &mut Random, count: usize, layout: u32) -> Vec<Aabb> {
    let make = |index: usize| match layout {
        0 => Aabb::around(point(random, 30.0), point(random, 1.0).abs()),
        1 => Aabb::around(lattice_point(random, 25), lattice_point(random, 1).abs()),
        2 => Aabb::around(point(random, 50.0) * Vec3::new(1.0, 0.0, 1.0), Vec3::splat(0.5)),
        3 => Aabb::around(point(random, 8.0) + (index % 3) as f32 * 1e5, Vec3::splat(0.2)),
        4 if index % 97 == 5 => {
            Aabb::new(Vec3::NEG_INFINITY, Vec3::new(f32::INFINITY, random.range(-50.0, 50.0), f32::MAX))
        }
        4 => Aabb::around(point(random, 50.0), Vec3::splat(0.1 / (random.unit() + 0.01))),
        _ => Aabb::new(Vec3::splat(-0.0), Vec3::splat(if index.is_multiple_of(2) { 0.0 } else { -0.0 })),
    };
    (0..if layout > 4 { count / 8 } else { count }).map(make).collect()
}

proptest! {
    #![proptest_config(testkit::seeded(72))]

    #[test]
    fn pairs_are_those_of_a_double_loop(seed: u64, count in prop_oneof![0..40usize, 0..3000usize], layout in 0..6u32) {
        let boxes = boxes(&mut Random::new(seed), count, layout);
        let all = (0..boxes.len() as u32).flat_map(|a| (a + 1..boxes.len() as u32).map(move |b| Pair { a, b }));
        let expected: Vec<Pair> = all.filter(|pair| boxes[pair.a as usize].touches(&boxes[pair.b as usize])).collect();
        let mut pairs = vec![Pair::default(); expected.len()];
        prop_assert_eq!(aabb_pairs(&boxes, &mut pairs[..expected.len() / 2]), Ok(expected.len()));
        prop_assert_eq!(aabb_pairs(&boxes, &mut pairs), Ok(expected.len()));
        prop_assert!(pairs == expected);
    }
}

#[test]
fn a_bad_box_is_named() {
    for max in [Vec3::new(1.0, f32::NAN, 1.0), Vec3::new(1.0, 1.0, -1.0)] {
        let error = aabb_pairs(&[Aabb::default(), Aabb::new(Vec3::ZERO, max)], &mut []).unwrap_err();
        assert!(error.to_string().starts_with("`boxes[1]`"), "{error}");
    }
}

#[test]
fn many_boxes_in_many_columns_pair_as_in_a_plain_sweep() {
    let random = &mut Random::new(4);
    let centers = Vec::from_iter((0..6).map(|_| point(random, 5000.0)));
    for spread in [0.0, 1.0] {
        let make = |index: usize| {
            let size = if index % 1000 == 7 { 12.0 } else { 0.5 };
            Aabb::around(centers[index % 6] * spread + point(random, 40.0), point(random, size).abs())
        };
        let boxes = Vec::from_iter((0..40_000).map(make));
        let mut sorted = Vec::from_iter((0u32..).zip(&boxes));
        sorted.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
        let mut expected = Vec::new();
        for (place, &(a, own)) in sorted.iter().enumerate() {
            let later = sorted[place + 1..].iter().take_while(|(_, other)| other.min.x <= own.max.x);
            expected
                .extend(later.filter(|(_, other)| own.touches(other)).map(|&(b, _)| Pair { a: a.min(b), b: a.max(b) }));
        }
        expected.sort_unstable();
        let mut pairs = vec![Pair::default(); expected.len()];
        assert_eq!(aabb_pairs(&boxes, &mut pairs), Ok(expected.len()));
        assert!(pairs.len() > 1000 && pairs == expected);
    }
}
