use crate::alone;
use igra::rollback::History;
use testkit::allocations::count;

#[path = "../rollback/arena.rs"]
#[expect(dead_code, reason = "only its game is needed here")]
mod arena;

use arena::Arena;

/// Between two ticks of a game that has every kind of object. Nothing here uses the pool, so a few rounds are enough.
#[test]
fn copies_keeping_and_rolling_back() {
    let _alone = alone();
    let [mut earlier, mut later, mut live] = [(); 3].map(|()| Arena::new(0).unwrap());
    (0..20).for_each(|tick| drop(earlier.step(tick)));
    later.copy_from(&earlier);
    (20..26).for_each(|tick| drop(later.step(tick)));
    // Adding edges or sizes of unit allocates, and so does going back past that.
    earlier.graph.copy_from(&later.graph).unwrap();
    later.graph.set_weights(&[0], &[0.5]).unwrap();
    later.graph.set_positions(&[igra::glam::Vec3::ONE; 300]).unwrap();
    [&mut earlier, &mut later].into_iter().for_each(|arena| {
        arena.field.set_unit_sizes(&[2]).and_then(|()| arena.field.advance(&arena.grid, 300)).unwrap();
    });
    let (sources, mut objects) = ([earlier.objects(), later.objects()], live.objects_mut());
    for (index, name) in Arena::NAMES.iter().enumerate() {
        let mut history = History::new(3).unwrap();
        let mut play = |ticks: std::ops::Range<u32>| {
            for tick in ticks {
                history.keep(tick, &sources[tick as usize % 2][index..=index], &[0; 9][..tick as usize % 9]).unwrap();
                history.roll_back(1.max(tick - 1), &mut objects[index..=index]).unwrap();
            }
        };
        play(1..20);
        assert_eq!(count(|| play(20..60)), 0, "{name}");
    }
    let mut copy = || [&earlier, &later].into_iter().for_each(|source| live.copy_from(source));
    (0..3).for_each(|_| copy());
    assert_eq!(count(copy), 0);
}
