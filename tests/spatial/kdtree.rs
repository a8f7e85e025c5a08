use crate::{SHAPES, lists, point, some_ids, unused_ids};
use igra::batch::Strided;
use igra::batch::simd::{SimdLevel, set_limit};
use igra::glam::{Vec2, Vec3};
use igra::random::Random;
use igra::spatial::{ALL_LAYERS, KdTree, NearestOptions, Neighbor, Point, Seeker, Target};
use igra::{NO_ID, Outcome};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// Each id's position and layers.
type Model = BTreeMap<u32, (Vec3, u32)>;

/// What a seeker sees, nearest first; `None` if a point is too close to the cone's edge to call.
fn seen(model: &Model, seeker: &Seeker) -> Option<Vec<Neighbor>> {
    let mut found = Vec::new();
    for (&id, &(position, layers)) in model {
        let offset = position - seeker.position;
        let mut in_view = true;
        if seeker.forward != Vec3::ZERO && offset != Vec3::ZERO {
            let angle = offset.as_dvec3().angle_between(seeker.forward.as_dvec3()) as f32;
            if (angle - seeker.half_angle).abs() < 1e-4 || offset.length_squared() < 1e-30 {
                return None;
            }
            in_view = angle < seeker.half_angle;
        }
        let on_layer = seeker.layers == ALL_LAYERS || seeker.layers & layers != 0;
        if in_view && on_layer && id != seeker.ignore && offset.length() <= seeker.range {
            found.push(Neighbor { id, distance_squared: offset.length_squared() });
        }
    }
    found.sort_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared).then(a.id.cmp(&b.id)));
    Some(found)
}

fn seeker<P: Point>(random: &mut Random, shape: u32, model: &Model) -> Seeker {
    let mut seeker = Seeker::at(point::<P>(random, shape));
    if random.below(2) == 0 {
        seeker.range = point::<P>(random, shape).widen().distance(seeker.position);
    }
    if random.below(3) == 0 {
        seeker.layers = random.below(8);
    }
    if random.below(3) == 0 {
        seeker.ignore = seen(model, &seeker).unwrap().first().map_or(NO_ID, |nearest| nearest.id);
    }
    if random.below(4) == 0 {
        (seeker.forward, seeker.half_angle) = (point::<P>(random, 0).widen(), random.range(0.1, 3.0));
    }
    seeker
}

fn check_queries<P: Point>(tree: &KdTree<P>, model: &Model, random: &mut Random, shape: u32) {
    assert_eq!(tree.len(), model.len());
    // A batch for one neighbour each takes another path than a single query.
    let seekers: Vec<Seeker> = (0..32).map(|_| seeker::<P>(random, shape, &Model::new())).collect();
    let (mut batched, mut single, mut found) = ([Neighbor::NONE; 32], [Neighbor::NONE], [0; 32]);
    tree.nearest_to(&seekers, 1, &mut batched, &mut found).unwrap();
    for (seeker, batched) in seekers.iter().zip(batched) {
        tree.nearest_to(&[*seeker], 1, &mut single, &mut [0]).unwrap();
        assert_eq!([batched], single);
    }
    for _ in 0..6 {
        let seeker = seeker::<P>(random, shape, model);
        let Some(expected) = seen(model, &seeker) else { continue };
        for k in [1, random.between(2, 8) as usize, random.between(9, 70) as usize] {
            let (mut slots, mut found) = (vec![Neighbor { id: 7, distance_squared: 7.0 }; k], [0]);
            tree.nearest_to(&[seeker], k, &mut slots, &mut found).unwrap();
            assert_eq!(found[0] as usize, k.min(expected.len()));
            let padded = expected.iter().copied().chain(std::iter::repeat(Neighbor::NONE));
            assert_eq!(slots, padded.take(k).collect::<Vec<_>>());
        }
        assert_eq!(lists(1, |slots, out| tree.within(&[seeker], slots, out))[0], expected);

        let (a, b) = (point::<P>(random, shape).widen(), point::<P>(random, shape).widen());
        let (min, max) = (a.min(b), a.max(b));
        let inside = |&(at, layers): &(Vec3, u32)| at.cmpge(min).all() && at.cmple(max).all() && layers & 3 != 0;
        let expected: Vec<u32> = model.iter().filter(|(_, entry)| inside(entry)).map(|(&id, _)| id).collect();
        assert_eq!(lists(1, |slots, out| tree.in_boxes(&[[min, max].map(P::narrow)], 3, slots, out))[0], expected);
    }
}

fn rebuild_then_edit<P: Point>(seed: u64, shape: u32, count: u32) {
    let random = &mut Random::new(seed);
    set_limit(SimdLevel::ALL[random.below(3) as usize]);
    let draw = |random: &mut Random, count| -> (Vec<P>, Vec<u32>) {
        (0..count).map(|_| (point::<P>(random, shape), random.below(8))).unzip()
    };
    let entries =
        |points: &[P], layers: &[u32]| -> Vec<_> { points.iter().map(|p| p.widen()).zip(layers.to_vec()).collect() };
    let (mut tree, mut next_id) = (KdTree::new(), 0);
    let (points, layers) = draw(random, count);
    let ids = if seed.is_multiple_of(2) { (0..count).collect() } else { unused_ids(random, &mut next_id, count) };
    if seed.is_multiple_of(2) {
        tree.rebuild(&points, Some(&layers))
    } else {
        tree.rebuild_with_ids(&ids, &points, Some(&layers))
    }
    .unwrap();
    let mut model: Model = ids.into_iter().zip(entries(&points, &layers)).collect();
    for _ in 0..8 {
        check_queries(&tree, &model, random, shape);
        let size = random.below(200);
        let (points, layers) = draw(random, size);
        let ids = some_ids(random, &model, size);
        match random.below(3) {
            0 => {
                let ids = unused_ids(random, &mut next_id, size);
                tree.insert(&ids, &points, Some(&layers)).unwrap();
                model.extend(ids.into_iter().zip(entries(&points, &layers)));
            }
            1 => {
                tree.move_to(&ids, &points[..ids.len()]).unwrap();
                ids.iter().zip(&points).for_each(|(id, point)| model.get_mut(id).unwrap().0 = point.widen());
            }
            _ => {
                tree.remove(&ids).unwrap();
                ids.iter().for_each(|id| _ = model.remove(id));
            }
        }
    }
}

proptest! {
    #![proptest_config(testkit::seeded(150))]

    #[test]
    fn queries_agree_with_brute_force(seed: u64, shape in 0..SHAPES, count in prop_oneof![4 => 0..70u32, 8 => 70..1500u32, 1 => 8000..10_000u32]) {
        rebuild_then_edit::<Vec2>(seed, shape, count);
        rebuild_then_edit::<Vec3>(seed, shape, count);
    }

    #[test]
    fn turrets_choose_as_brute_force_does(seed: u64, shape in 0..3u32, count in 0..400u32, by_score: bool) {
        let random = &mut Random::new(seed);
        let points: Vec<Vec3> = (0..count).map(|_| point(random, shape)).collect();
        let scores: Vec<f32> = (0..count * 9 / 10).map(|_| [f32::NAN, -1.0, 0.0, 2.0][random.below(4) as usize]).collect();
        let model: Model = (0..).zip(points.iter().map(|&point| (point, ALL_LAYERS))).collect();
        let mut tree = KdTree::new();
        tree.rebuild(&points, None).unwrap();

        let sees = |from: Vec3, to: Vec3| (from.x < 1.0) == (to.x < 1.0);
        let seeker = seeker::<Vec3>(random, shape, &model);
        let Some(mut qualified) = seen(&model, &seeker) else { return Ok(()) };
        let score = |id: u32| if by_score { scores.get(id as usize).copied().unwrap_or(f32::NAN) } else { 0.0 };
        qualified.retain(|found| !score(found.id).is_nan() && sees(seeker.position, points[found.id as usize]));
        qualified.sort_by(|a, b| score(b.id).total_cmp(&score(a.id)));

        let current = random.below(count + 1);
        let mut targets = [Target::NONE, Target { outcome: Outcome::FOUND, id: current, ..Target::NONE }];
        tree.choose(&[seeker; 2], by_score.then_some(&scores), Some(&sees), &mut targets).unwrap();
        let best = qualified.first().map_or(NO_ID, |best| best.id);
        let kept = if qualified.iter().any(|found| found.id == current) { current } else { best };
        prop_assert_eq!(targets.map(|target| target.id), [best, kept]);
    }
}

fn nearest_ids<P: Point>(tree: &KdTree<P>, query: P, k: usize, options: &NearestOptions) -> Vec<u32> {
    let (mut slots, mut found) = (vec![Neighbor::NONE; k], [0]);
    tree.nearest(&[query], k, options, &mut slots, &mut found).unwrap();
    slots[..found[0] as usize].iter().map(|slot| slot.id).collect()
}

#[test]
fn ids_survive_being_removed_and_added_again() {
    let mut tree = KdTree::new();
    tree.rebuild(&[0.0, 1.0, 2.0, 3.0, 4.0].map(|x| Vec3::X * x), None).unwrap();
    for _ in 0..50 {
        tree.remove(&[1]).unwrap();
        tree.insert(&[1], &[Vec3::X], None).unwrap();
    }
    tree.remove(&[0]).unwrap();
    tree.insert(&[5], &[Vec3::X * 9.0], None).unwrap();
    assert_eq!(nearest_ids(&tree, Vec3::ZERO, 9, &NearestOptions::default()), [1, 2, 3, 4, 5]);
}

#[test]
fn ties_on_a_lattice_go_to_the_lowest_id() {
    let mut tree = KdTree::new();
    tree.rebuild(&(0..9).map(|id| Vec2::new((id % 3) as f32, (id / 3) as f32)).collect::<Vec<_>>(), None).unwrap();
    let taken = std::iter::from_fn(|| {
        tree.nearest_one(Vec2::ONE).map(|found| found.id).inspect(|&id| tree.remove(&[id]).unwrap())
    });
    assert_eq!(taken.collect::<Vec<_>>(), [4, 1, 3, 5, 7, 0, 2, 6, 8]);
}

#[test]
fn a_radius_equal_to_a_reported_distance_includes_the_point() {
    let mut tree = KdTree::new();
    tree.rebuild(&[Vec3::new(1.0, 1.0, 0.0)], None).unwrap();
    let mut options = NearestOptions::default();
    options.max_distance = tree.nearest_one(Vec3::ZERO).unwrap().distance_squared.sqrt();
    assert_eq!(nearest_ids(&tree, Vec3::ZERO, 1, &options), [0]);
    options.max_distance = options.max_distance.next_down();
    assert_eq!(nearest_ids(&tree, Vec3::ZERO, 1, &options), []);
}

#[test]
fn distances_that_overflow_still_rank_by_id() {
    let mut tree = KdTree::new();
    let far: Vec<Vec3> = (0..100).map(|id| Vec3::new(f32::MAX, f32::MIN, id as f32) * [1.0, -1.0][id % 2]).collect();
    tree.rebuild(&far, None).unwrap();
    for k in [1, 3, 20] {
        assert_eq!(nearest_ids(&tree, Vec3::ZERO, k, &NearestOptions::default()), (0..k as u32).collect::<Vec<_>>());
    }
}

#[test]
fn a_pooled_strided_batch_finds_each_points_partner() {
    let pairs: Vec<[f32; 4]> = (0..300_000).map(|id| [9.0, (id / 2 % 500) as f32, (id / 1000) as f32, 9.0]).collect();
    let (points, mut tree) = (Strided::<Vec2>::of_field(&pairs, 4), KdTree::new());
    tree.rebuild(points, None).unwrap();
    let (mut neighbors, mut found) = (vec![Neighbor::NONE; pairs.len()], vec![0; pairs.len()]);
    let mut options = NearestOptions::default();
    options.ignore_self = true;
    tree.nearest(points, 1, &options, &mut neighbors, &mut found).unwrap();
    assert!((0..).zip(neighbors).all(|(id, neighbor)| neighbor == Neighbor { id: id ^ 1, distance_squared: 0.0 }));
}

#[test]
fn a_bad_query_spoils_its_own_slot_and_a_bad_change_changes_nothing() {
    let mut tree = KdTree::new();
    tree.rebuild(&[Vec2::ZERO, Vec2::X], None).unwrap();
    let refusals = [
        (tree.rebuild(&[Vec2::Y, Vec2::NAN], None), "`points[1]` is not finite"),
        (tree.rebuild_with_ids(&[4, 4], &[Vec2::Y; 2], None), "`ids[1]` is 4, which is already in use"),
        (tree.insert(&[7, 1], &[Vec2::Y; 2], None), "`ids[1]` is 1, which is already in use"),
        (tree.move_to(&[0, 7], &[Vec2::INFINITY; 2]), "`points[0]` is not finite"),
        (tree.move_to(&[0, 7], &[Vec2::splat(9.0); 2]), "`ids[1]` is 7, which is not in the tree"),
        (tree.remove(&[1, 0, 1]), "`ids[2]` is 1, which is not in the tree"),
    ];
    for (result, message) in refusals {
        assert_eq!(result.unwrap_err().to_string(), message);
    }
    let (mut neighbors, mut found) = ([Neighbor::NONE; 6], [0; 2]);
    tree.nearest(&[Vec2::NAN, Vec2::ZERO], 3, &NearestOptions::default(), &mut neighbors, &mut found).unwrap();
    assert_eq!((found, neighbors.map(|neighbor| neighbor.id)), ([-1, 2], [NO_ID, NO_ID, NO_ID, 0, 1, NO_ID]));
    tree.remove(&[0, 1]).unwrap();
}
