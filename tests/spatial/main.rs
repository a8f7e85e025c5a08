//! The trees against brute force.

mod boxtree;
mod kdtree;

use igra::batch::Slots;
use igra::glam::Vec3;
use igra::random::Random;
use igra::spatial::Point;

/// Points of the shapes that break trees: ties, repeats, clusters, flatness and extreme scales.
fn point<P: Point>(random: &mut Random, shape: u32) -> P {
    let mut vector = |draw: fn(&mut Random) -> f32| Vec3::new(draw(random), draw(random), draw(random));
    P::narrow(match shape {
        0 => vector(|random| random.range(-50.0, 50.0)),
        1 => vector(|random| random.below(7) as f32 - 3.0),
        2 => vector(|random| random.below(2) as f32 * 40.0 + random.unit() * 1e-3),
        3 => vector(|random| random.range(-50.0, 50.0)) * Vec3::new(1.0, -0.0, 0.0),
        4 => vector(|random| random.range(-1.0, 1.0) * libm::exp2f(random.range(-90.0, 55.0))),
        _ => Vec3::splat(3.0),
    })
}
const SHAPES: u32 = 6;

/// Each query's results, from a call that is first asked for the size alone.
fn lists<T: Copy + bytemuck::Zeroable>(
    count: usize,
    query: impl Fn(&mut [Slots], &mut Vec<T>) -> igra::Result<usize>,
) -> Vec<Vec<T>> {
    let mut slots = vec![Slots::default(); count];
    let mut results = vec![T::zeroed(); query(&mut slots, &mut Vec::new()).unwrap()];
    assert_eq!(query(&mut slots, &mut results), Ok(results.len()));
    assert!(slots.iter().all(|slots| slots.outcome.is_found() == (slots.count > 0)));
    slots.iter().map(|slots| results[slots.range()].to_vec()).collect()
}

/// Up to `count` different keys.
fn some_ids<T>(random: &mut Random, model: &std::collections::BTreeMap<u32, T>, count: u32) -> Vec<u32> {
    let mut ids: Vec<u32> = model.keys().copied().collect();
    random.shuffle(&mut ids);
    ids.truncate(count as usize);
    ids
}

fn unused_ids(random: &mut Random, next: &mut u32, count: u32) -> Vec<u32> {
    let mut ids: Vec<u32> = (*next..*next + count).map(|id| id.wrapping_mul(0x9E37_79B9) | 1 << 31).collect();
    *next += count;
    random.shuffle(&mut ids);
    ids
}
