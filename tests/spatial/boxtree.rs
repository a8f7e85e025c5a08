use crate::{SHAPES, lists, point, some_ids, unused_ids};
use igra::batch::Slots;
use igra::glam::{Vec2, Vec3, Vec4};
use igra::random::Random;
use igra::spatial::{ALL_LAYERS, BoxTree, NearestOptions, Neighbor, Octree, Point, Quadtree, TreeCell};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Each id's corners and layers.
type Model = BTreeMap<u32, ([Vec3; 2], u32)>;

fn corners<P: Point>(random: &mut Random, shape: u32) -> [Vec3; 2] {
    let min = point::<P>(random, shape).widen();
    [min, min + point::<P>(random, shape).widen().abs() * [0.0, 0.02, 0.02, 1.0][random.below(4) as usize]]
}

fn cells<P: Point>(tree: &BoxTree<P>) -> Vec<TreeCell> {
    let mut cells = vec![TreeCell::default(); tree.cells(&mut [])];
    tree.cells(&mut cells);
    cells
}

/// The span of a ray inside a box that has been grown by `margin`, in f64.
fn entry([min, max]: [Vec3; 2], origin: Vec3, direction: Vec3, margin: f64) -> Option<f64> {
    let (origin, direction) = (origin.as_dvec3(), direction.as_dvec3().normalize());
    let [a, b] = [min.as_dvec3() - margin, max.as_dvec3() + margin].map(|corner| (corner - origin) / direction);
    let axes = || (0..3).filter(|&axis| direction[axis] != 0.0);
    let enter = axes().map(|axis| if direction[axis] > 0.0 { a[axis] } else { b[axis] }).fold(0.0, f64::max);
    let exit = axes().map(|axis| if direction[axis] > 0.0 { b[axis] } else { a[axis] }).fold(60.0, f64::min);
    (enter <= exit).then_some(enter)
}

fn check_queries<P: Point>(
    tree: &BoxTree<P>,
    model: &Model,
    random: &mut Random,
    shape: u32,
    plane: fn(Vec4) -> P::Plane,
) {
    assert_eq!(cells(tree).iter().map(|cell| cell.item_count as usize).sum::<usize>(), model.len());
    let layers = [ALL_LAYERS, 1, 6][random.below(3) as usize];
    let items = || {
        model.iter().filter(|(_, item)| layers == ALL_LAYERS || item.1 & layers != 0).map(|(&id, item)| (id, item.0))
    };
    let matching = |test: &dyn Fn([Vec3; 2]) -> bool| -> Vec<u32> {
        items().filter(|item| test(item.1)).map(|item| item.0).collect()
    };

    let batch: Vec<[Vec3; 2]> = (0..=random.below(24)).map(|_| corners::<P>(random, shape)).collect();
    let touching = |&[min, max]: &[Vec3; 2]| matching(&|[low, high]| low.cmple(max).all() && high.cmpge(min).all());
    let narrowed: Vec<[P; 2]> = batch.iter().map(|corners| corners.map(P::narrow)).collect();
    let answers = lists(batch.len(), |slots, out| tree.in_boxes(&narrowed, layers, slots, out));
    assert_eq!(answers, batch.iter().map(touching).collect::<Vec<_>>());
    let min = batch[0][0];

    let mut ranked: Vec<Neighbor> = items()
        .map(|(id, [low, high])| Neighbor { id, distance_squared: min.clamp(low, high).distance_squared(min) })
        .collect();
    ranked.sort_by(|a, b| a.distance_squared.total_cmp(&b.distance_squared));
    let (k, mut options) = (random.between(1, 20) as usize, NearestOptions::default());
    options.layers = layers;
    let (mut slots, mut found) = (vec![Neighbor::NONE; k], [0]);
    tree.nearest(&[P::narrow(min)], k, &options, &mut slots, &mut found).unwrap();
    assert_eq!(slots[..found[0] as usize], ranked[..k.min(ranked.len())]);

    let radius = ranked.get(k).map_or(1.0, |neighbor| neighbor.distance_squared.sqrt());
    ranked.retain(|neighbor| neighbor.distance_squared.sqrt() <= radius);
    assert_eq!(lists(1, |slots, out| tree.in_spheres(&[P::narrow(min)], &[radius], layers, slots, out))[0], ranked);

    let planes = [(); 4].map(|()| point::<P>(random, 0).widen().extend(random.range(-200.0, 900.0)));
    let reaches = |[low, high]: [Vec3; 2], plane: &Vec4| {
        let corner = |bits: usize| Vec3::from_array([0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]));
        (0..8).any(|bits| plane.truncate().dot(corner(bits)) + plane.w >= 0.0)
    };
    let visible: Vec<_> = planes
        .chunks(2)
        .map(|planes| matching(&|corners| planes.iter().all(|plane| reaches(corners, plane))))
        .collect();
    assert_eq!(lists(2, |slots, out| tree.in_frusta(&planes.map(plane), layers, slots, out)), visible);

    let [origin, direction] = [(); 2].map(|()| point::<P>(random, 0).widen());
    let hits = lists(1, |slots, out| tree.along_rays(&[[origin, direction].map(P::narrow)], 60.0, layers, slots, out))
        .remove(0);
    assert!(hits.is_sorted_by_key(|hit| (hit.distance, hit.id)));
    for (id, corners) in items() {
        match hits.iter().find(|hit| hit.id == id) {
            Some(hit) => assert!(entry(corners, origin, direction, 1e-3).unwrap() <= f64::from(hit.distance)),
            None => assert_eq!(entry(corners, origin, direction, -1e-3), None),
        }
    }
}

fn edit<P: Point>(seed: u64, shape: u32, plane: fn(Vec4) -> P::Plane) {
    let (random, mut tree, mut model, mut next_id) = (&mut Random::new(seed), BoxTree::<P>::new(), Model::new(), 0);
    for _ in 0..14 {
        let size = random.below(400);
        let drawn: Vec<_> = (0..size).map(|_| (corners::<P>(random, shape), random.below(8))).collect();
        let (boxes, layers): (Vec<_>, Vec<_>) =
            drawn.iter().map(|&(corners, layers)| (corners.map(P::narrow), layers)).unzip();
        let ids = some_ids(random, &model, size);
        match random.below(4) {
            0 | 1 => {
                let ids = unused_ids(random, &mut next_id, size);
                tree.insert(&ids, &boxes, Some(&layers)).unwrap();
                model.extend(ids.into_iter().zip(drawn));
            }
            2 => {
                tree.move_to(&ids, &boxes[..ids.len()]).unwrap();
                ids.iter().zip(drawn).for_each(|(id, (corners, _))| model.get_mut(id).unwrap().0 = corners);
            }
            _ => {
                tree.remove(&ids).unwrap();
                ids.iter().for_each(|id| _ = model.remove(id));
            }
        }
        (0..3).for_each(|_| check_queries(&tree, &model, random, shape, plane));
    }
    tree.remove(&model.into_keys().collect::<Vec<_>>()).unwrap();
    assert_eq!(cells(&tree).len(), 1);
}

proptest! {
    #![proptest_config(testkit::seeded(50))]

    #[test]
    fn queries_agree_with_brute_force(seed: u64, shape in 0..SHAPES) {
        edit::<Vec2>(seed, shape, |plane| Vec3::new(plane.x, plane.y, plane.w));
        edit::<Vec3>(seed, shape, |plane| plane);
    }
}

#[test]
fn a_large_batch_answers_as_its_queries_do_alone() {
    let (random, mut tree) = (&mut Random::new(1), Octree::new());
    let boxes: Vec<[Vec3; 2]> = (0..2500).map(|_| corners::<Vec3>(random, 0)).collect();
    tree.insert(&(0..2500).collect::<Vec<_>>(), &boxes, None).unwrap();
    let ask = |boxes: &[[Vec3; 2]]| lists(boxes.len(), |slots, out| tree.in_boxes(boxes, ALL_LAYERS, slots, out));
    let queries = [&boxes[..], &[[Vec3::NAN; 2]]].concat();
    assert_eq!(ask(&queries), queries.chunks(1).flat_map(ask).collect::<Vec<_>>());
}

#[test]
fn lists_of_every_length_come_sorted_from_a_tree_filled_in_large_batches() {
    let (random, mut tree) = (&mut Random::new(2), Octree::new());
    let mut at = || Vec3::from_array([(); 3].map(|()| random.range(-40.0, 40.0)));
    let boxes = Vec::from_iter((0..12_000).map(|_| at()).map(|min| [min, min + 0.5]));
    // These ids cover all 32 bits.
    let ids = Vec::from_iter((0..12_000u32).map(|index| index.wrapping_mul(0x9E37_79B9)));
    ids.chunks(4000).zip(boxes.chunks(4000)).for_each(|(ids, boxes)| tree.insert(ids, boxes, None).unwrap());
    let side = |index: usize| if index >= 640 { 300.0 } else { [4.0, 0.0, 9.0, 2.0, 12.0, 1.0, 6.0, 17.0][index % 8] };
    let queries =
        Vec::from_iter((0..656).map(|index| (at(), side(index))).map(|(at, side)| [at - side / 2.0, at + side / 2.0]));
    let touching = |&[min, max]: &[Vec3; 2]| {
        let items = ids.iter().zip(&boxes).filter(|(_, [low, high])| low.cmple(max).all() && high.cmpge(min).all());
        Vec::from_iter(BTreeSet::from_iter(items.map(|(&id, _)| id)))
    };
    let answers = lists(queries.len(), |slots, out| tree.in_boxes(&queries, ALL_LAYERS, slots, out));
    assert!(answers == Vec::from_iter(queries.iter().map(touching)));
    tree.remove(&ids).unwrap();
    assert_eq!(cells(&tree).len(), 1);
}

#[test]
fn a_million_items_at_one_point_fit_a_small_stack() {
    let work = || {
        let (mut tree, ids) = (Octree::new(), (0..1_000_000).collect::<Vec<u32>>());
        tree.insert(&[u32::MAX - 1], &[[Vec3::splat(1e18); 2]], None).unwrap();
        tree.insert(&ids, &vec![[Vec3::splat(1e-9); 2]; ids.len()], None).unwrap();
        let (mut slots, mut found) = ([Neighbor::NONE; 2], [0]);
        tree.nearest(&[Vec3::ONE], 2, &NearestOptions::default(), &mut slots, &mut found).unwrap();
        assert_eq!(slots.map(|slot| slot.id), [0, 1]);
        assert_eq!(
            tree.in_boxes(&[[Vec3::ZERO, Vec3::ONE]], ALL_LAYERS, &mut [Slots::default()], &mut []),
            Ok(ids.len())
        );
        tree.remove(&ids).unwrap();
        assert_eq!(tree.len(), 1);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_ray_along_a_face_hits_and_bad_input_is_contained() {
    let mut tree = Quadtree::new();
    tree.insert(&[5], &[[Vec2::ZERO, Vec2::splat(2.0)]], None).unwrap();
    let refusal = tree.insert(&[6, 7], &[[Vec2::ZERO; 2], [Vec2::ONE, Vec2::ZERO]], None).unwrap_err();
    assert!(refusal.to_string().starts_with("`boxes[1]` is inside out"));
    assert_eq!(tree.len(), 1);

    let rays = [[Vec2::new(-3.0, 2.0), Vec2::new(9.0, -0.0)], [Vec2::ZERO; 2], [Vec2::new(5.0, -4.0), Vec2::Y]];
    let (mut slots, mut hits) = ([Slots::default(); 3], [Default::default(); 1]);
    assert_eq!(tree.along_rays(&rays, 3.0, ALL_LAYERS, &mut slots, &mut hits), Ok(1));
    assert_eq!((slots.map(|slots| slots.outcome.0), hits[0].id, hits[0].distance), ([1, -1, 0], 5, 3.0));
}
