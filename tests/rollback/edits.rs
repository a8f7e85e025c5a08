//! Maps that are edited between two ticks that are kept, or in the middle of sliced work.

use igra::crowd::{Agent, Crowd, Ground};
use igra::glam::{IVec2, Vec3};
use igra::path::{FlowField, Grid, GridOptions, PathOptions};
use igra::random::Random;
use igra::rollback::History;

fn open_grid() -> Grid {
    Grid::new(8, 8, &[1; 64], &GridOptions::default()).unwrap()
}

#[test]
fn a_crowd_forgets_an_edit_that_it_saw_after_the_last_kept_tick() {
    let (mut grid, mut crowd, mut history) = (open_grid(), Crowd::default(), History::new(4).unwrap());
    crowd.add(&[Agent::at(Vec3::new(1.5, 0.0, 1.5))], &mut [0]).unwrap();
    crowd.step(0.05, Ground::Grid(&grid, &[])).unwrap();
    history.keep(0, &[&grid, &crowd], &[]).unwrap();
    let before = crowd.save().unwrap();
    grid.set_cells(&[IVec2::new(4, 4)], &[0]).unwrap();
    crowd.step(0.05, Ground::Grid(&grid, &[])).unwrap();
    history.roll_back(0, &mut [&mut grid, &mut crowd]).unwrap();
    assert!(crowd.save().unwrap() == before);
}

#[test]
fn a_field_that_is_edited_between_its_slices_always_loads() {
    for seed in 0..3000 {
        let (mut grid, mut field, random) = (open_grid(), FlowField::default(), &mut Random::new(seed));
        let cell = |random: &mut Random| IVec2::new(random.below(8) as i32, random.below(8) as i32);
        field.start(&grid, &[cell(random)], &PathOptions::default()).unwrap();
        for _ in 0..4 {
            field.advance(&grid, random.between(1, 60).into()).unwrap();
            assert!(FlowField::load(&field.save().unwrap()).is_ok(), "seed {seed}");
            grid.set_cells(&[cell(random)], &[random.below(4) as u8]).unwrap();
        }
    }
}
