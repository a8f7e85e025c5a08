use crate::{alone, assert_no_allocation_once_warm};
use igra::crowd::*;
use igra::glam::Vec3;
use igra::path::{Grid, GridOptions};

fn crowd_of(count: usize) -> Crowd {
    let agents: Vec<_> =
        (0..count).map(|at| Agent::at(Vec3::new((at % 100) as f32, 0.0, (at / 100) as f32) * 4.0)).collect();
    let mut crowd = Crowd::new(&CrowdOptions::default()).unwrap();
    crowd.add(&agents, &mut vec![0; count]).unwrap();
    crowd
}

#[test]
fn steps_with_replanning_and_snapshots() {
    let _alone = alone();
    let grid = Grid::new(400, 40, &[1; 16_000], &GridOptions::default()).unwrap();
    let (mut crowd, mut snapshot, mut turn) = (crowd_of(800), Crowd::default(), 0);
    assert_no_allocation_once_warm(|| {
        turn += 1;
        crowd.command(&[Command::move_to(0, Vec3::splat(9.0 + (turn % 5) as f32), 0.1)]).unwrap();
        crowd.step(0.02, Ground::Grid(&grid, &[])).unwrap();
        snapshot.copy_from(&crowd).unwrap();
    });
}

#[test]
fn agents_that_change_places_in_a_passage() {
    let _alone = alone();
    let grid = Grid::new(7, 2, &[1, 1, 1, 1, 1, 1, 1, 0, 1, 0, 0, 0, 0, 0], &GridOptions::default()).unwrap();
    let (mut crowd, mut snapshot) = (Crowd::default(), Crowd::default());
    let ends = [3.5, 6.5].map(|x| Vec3::new(x, 0.0, 0.5));
    crowd.add(&ends.map(|end| Agent { radius: 0.45, ..Agent::at(end) }), &mut [0; 2]).unwrap();
    crowd.command(&[Command::move_to(0, ends[1], 0.1), Command::move_to(1, ends[0], 0.1)]).unwrap();
    snapshot.copy_from(&crowd).unwrap();
    assert_no_allocation_once_warm(|| {
        crowd.copy_from(&snapshot).unwrap();
        (0..200).for_each(|_| crowd.step(0.1, Ground::Grid(&grid, &[])).unwrap());
        assert!(crowd.state(0).unwrap().position.x > 6.0);
    });
}

#[test]
fn an_agent_takes_at_most_320_bytes() {
    let _alone = alone();
    igra::batch::pool::set_thread_count(1).unwrap();
    // These are just past where arrays that double would have to.
    for count in [8193, 10_924] {
        let (_crowd, bytes) = testkit::allocations::retained_bytes(|| {
            let mut crowd = crowd_of(count - 1);
            crowd.step(0.02, Ground::Open).unwrap();
            crowd.add(&[Agent::at(Vec3::ONE)], &mut [0]).unwrap();
            crowd.step(0.02, Ground::Open).unwrap();
            crowd
        });
        assert!(bytes <= 320 * count, "{} bytes each", bytes / count);
    }
}
