//! 100,000 boxes that all move each frame, and 10,000 box queries among them.

use igra_bench::abi::{IgraBoxTree, IgraSlots};
use igra_bench::{Row, Suite, call};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

const ITEMS: usize = 100_000;
const QUERIES: usize = 10_000;

type Corners<const D: usize> = [[f32; D]; 2];

fn touching<const D: usize>(
    tree: &RTree<GeomWithData<Rectangle<[f32; D]>, u32>>,
    [min, max]: &Corners<D>,
) -> impl Iterator<Item = u32> {
    tree.locate_in_envelope_intersecting(AABB::from_corners(*min, *max)).map(|item| item.data)
}

pub fn race<const D: usize>(suite: &Suite, tree_name: &str) {
    let names = ["move 100k boxes", "box queries among 100k"].map(|work| format!("{tree_name}: {work}"));
    if !names.iter().any(|name| suite.wants(name)) {
        return;
    }
    let mut random = fastrand::Rng::with_seed(4);
    let side = (ITEMS as f32).powf(1.0 / D as f32) * 4.0;
    let mut boxes = |count: usize, size: f32| -> Vec<Corners<D>> {
        let corners = |_| [(); D].map(|()| random.f32() * side);
        (0..count).map(corners).map(|min| [min, min.map(|low| low + size)]).collect()
    };
    let (first, queries) = (boxes(ITEMS, 1.0), boxes(QUERIES, 8.0));
    let stepped = first.iter().map(|corners| {
        let step = [(); D].map(|()| random.f32() - 0.5);
        corners.map(|corner| std::array::from_fn(|axis| corner[axis] + step[axis]))
    });
    let frames = [stepped.collect(), first.clone()];

    let ids: Vec<u32> = (0..ITEMS as u32).collect();
    let mut ours = IgraBoxTree { bits: 0 };
    call!(igra_boxtree_create(D as u32, &mut ours));
    call!(igra_boxtree_insert(ours, ids.as_ptr(), first.as_ptr().cast(), ITEMS as u32, std::ptr::null()));
    // Loading afresh is rstar's fastest way to move everything.
    let load = |boxes: &[Corners<D>]| {
        let item = |(id, [min, max]): (u32, &Corners<D>)| GeomWithData::new(Rectangle::from_corners(*min, *max), id);
        RTree::bulk_load((0..).zip(boxes).map(item).collect())
    };
    let move_to = |frame: &Vec<Corners<D>>| {
        call!(igra_boxtree_move(ours, ids.as_ptr(), frame.as_ptr().cast(), ITEMS as u32));
    };
    let query = |slots: &mut [IgraSlots], found: &mut [u32]| {
        let (from, slots, to) = (queries.as_ptr().cast(), slots.as_mut_ptr(), found.as_mut_ptr());
        call!(igra_boxtree_in_boxes(ours, from, QUERIES as u32, u32::MAX, slots, to, found.len() as u32, &mut 0));
    };
    let (mut slots, mut found) = (vec![bytemuck::Zeroable::zeroed(); QUERIES], vec![0; 100 * QUERIES]);
    for frame in &frames {
        let theirs = load(frame);
        move_to(frame);
        query(&mut slots, &mut found);
        for (corners, slots) in queries.iter().zip(&slots) {
            let mut expected: Vec<u32> = touching(&theirs, corners).collect();
            expected.sort();
            assert_eq!(found[slots.offset as usize..][..slots.count as usize], expected);
        }
    }
    suite.race(
        Row { name: &names[0], peer: "rstar, loaded afresh", items: 2 * ITEMS, target: 2.0 },
        || frames.iter().for_each(move_to),
        || frames.each_ref().map(|frame| load(frame)),
    );

    let theirs = load(&first);
    let mut listed = Vec::new();
    let rstar = || {
        listed.clear();
        listed.extend(queries.iter().flat_map(|corners| touching(&theirs, corners)));
    };
    suite.race(
        Row { name: &names[1], peer: "rstar", items: QUERIES, target: 2.0 },
        || query(&mut slots, &mut found),
        rstar,
    );
}
