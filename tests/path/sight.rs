//! Fields of view against rays in the plane, and fog against fields of view.

use crate::grid_cases::drawn;
use crate::grid_model::Model;
use crate::grid_properties::{edited, edited_among};
use igra::Outcome;
use igra::glam::{DVec2, IVec2, Vec2, ivec2};
use igra::path::{Fog, Grid, Neighbors, SightOptions, Viewer, Visibility};
use igra::random::Random;
use std::collections::HashSet;

fn view(grid: &Grid, viewer: &Viewer, options: &SightOptions) -> HashSet<IVec2> {
    let mut cells = vec![IVec2::ZERO; grid.field_of_view(viewer, options, &mut []).unwrap()];
    grid.field_of_view(viewer, options, &mut cells).unwrap();
    let set = HashSet::from_iter(cells.iter().copied());
    assert_eq!(set.len(), cells.len(), "a cell is listed twice");
    set
}

/// Sight as the manual describes it. An opaque cell is the polygon between the middles of its sides.
struct Rays<'a>(&'a Model, &'a SightOptions, Viewer);

impl Rays<'_> {
    fn offset(&self, cell: IVec2) -> DVec2 {
        self.0.centre(cell) - self.0.centre(self.2.cell)
    }

    fn corners(&self) -> impl Iterator<Item = DVec2> + use<> {
        let count = if self.0.is_hex() { 6 } else { 4 };
        (0..count)
            .map(move |corner| DVec2::from_angle(f64::from(corner) * std::f64::consts::TAU / f64::from(count)) / 2.0)
    }

    fn ring(&self, cell: IVec2) -> i32 {
        let offset = self.offset(cell).abs();
        let rows = f64::from((cell.y - self.2.cell.y).abs());
        (if self.0.is_hex() { rows.max(offset.x + rows / 2.0) } else { offset.max_element() }).round() as i32
    }

    fn is_opaque(&self, cell: IVec2) -> bool {
        let byte = || self.0.terrain[(cell.y * self.0.size.x + cell.x) as usize];
        if self.0.contains(cell) { self.1.opaque[usize::from(byte())] } else { self.0.is_hex() }
    }

    fn hits(&self, ray: DVec2, cell: IVec2) -> bool {
        let side = |corner: DVec2| ray.perp_dot(self.offset(cell) + corner) > 0.0;
        ray.dot(self.offset(cell)) > 0.0 && self.corners().any(side) && !self.corners().all(side)
    }

    fn clears_ground(&self, target: IVec2, nearer: &[IVec2]) -> bool {
        let eye = |cell| f64::from(self.0.height(cell) + self.1.eye_height);
        (1..self.ring(target)).all(|ring| {
            let along = f64::from(ring) / f64::from(self.ring(target));
            let line = (eye(self.2.cell) + f64::from(self.2.elevation)) * (1.0 - along) + eye(target) * along;
            let is_crossed =
                |cell| self.ring(cell) == ring && self.offset(cell).distance(self.offset(target) * along) < 0.500_001;
            nearer
                .iter()
                .any(|&cell| self.0.contains(cell) && is_crossed(cell) && f64::from(self.0.height(cell)) <= line + 1e-9)
        })
    }

    fn sees(&self, target: IVec2) -> bool {
        let (Viewer { cell, radius, facing, half_angle, .. }, offset) = (self.2, self.offset(target));
        let distance = if self.0.is_hex() { self.ring(target).into() } else { offset.length() };
        let is_in_cone =
            facing == Vec2::ZERO || facing.as_dvec2().angle_to(offset).abs() <= f64::from(half_angle) + 1e-6;
        if target == cell || distance > f64::from(radius) || !is_in_cone {
            return target == cell;
        }
        let is_on_the_way = |&other: &IVec2| {
            (1..self.ring(target)).contains(&self.ring(other))
                && offset.normalize().perp_dot(self.offset(other)).abs() < 1.5
        };
        let nearer: Vec<_> = Model::square(cell, -(radius as i32)..radius as i32 + 1).filter(is_on_the_way).collect();
        let walls: Vec<_> = nearer.iter().copied().filter(|&cell| self.is_opaque(cell)).collect();
        let mut aims = vec![offset];
        if self.is_opaque(target) {
            aims.extend(walls.iter().flat_map(|&wall| self.corners().map(move |corner| self.offset(wall) + corner)));
        }
        let mut rays = aims.into_iter().flat_map(|aim| [1e-7, -1e-7].map(|turn| aim + aim.perp() * turn));
        rays.any(|ray| self.hits(ray, target) && !walls.iter().any(|&wall| self.hits(ray, wall)))
            && (!self.1.use_heights || self.clears_ground(target, &nearer))
    }
}

fn random_options(random: &mut Random) -> SightOptions {
    let mut options = SightOptions::default();
    (options.opaque[0], options.opaque[2]) = (random.below(5) > 0, random.below(2) == 0);
    (options.use_heights, options.eye_height) = (random.below(2) == 0, random.below(3) as f32 / 2.0);
    options
}

fn random_viewer(model: &Model, random: &mut Random) -> Viewer {
    let mut viewer = Viewer::new(model.random_cell(random), random.below(14));
    if random.below(3) == 0 {
        viewer.facing = [random.direction_2d() * 3.0, Vec2::X][random.below(2) as usize];
        viewer.half_angle = [random.range(0.0, 4.0), std::f32::consts::FRAC_PI_4][random.below(2) as usize];
        viewer.elevation = random.below(3) as f32;
    }
    viewer
}

fn hilly(seed: u64) -> (Random, Model, Grid) {
    let (mut random, mut model, mut grid) = edited(seed);
    model.heights.resize(model.terrain.len(), 0.0);
    (0..6).for_each(|_| model.raise_ground(&mut random));
    grid.set_heights(&model.heights).unwrap();
    (random, model, grid)
}

fn a_view_is_what_rays_reach(seed: u64) {
    let (mut random, model, grid) = hilly(seed);
    let (options, viewer) = (random_options(&mut random), random_viewer(&model, &mut random));
    let (seen, rays, targets) =
        (view(&grid, &viewer, &options), Rays(&model, &options, viewer), Vec::from_iter(model.cells()));
    let mut outcomes = vec![Outcome::NONE; targets.len()];
    grid.can_see(&vec![viewer; targets.len()], &targets, &options, &mut outcomes).unwrap();
    assert!(seen.iter().all(|&cell| model.contains(cell)));
    for (target, outcome) in targets.into_iter().zip(outcomes) {
        assert_eq!([seen.contains(&target), outcome.is_found()], [rays.sees(target); 2], "{target} from {viewer:?}");
    }
}

/// A view reads whole rows where the radius, the width and the number of opaque bytes allow. `can_see` never does.
fn a_view_of_any_radius_holds_the_cells_that_can_be_seen(seed: u64) {
    let random = &mut Random::new(seed);
    let ([width, height], kinds, walls) =
        ([(); 2].map(|()| random.between(1, 40)), random.between(1, 8), random.below(25));
    let byte = |_| if random.below(100) < walls { random.below(kinds) as u8 } else { 9 };
    let grid = Grid::new(width, height, &Vec::from_iter((0..width * height).map(byte)), &Default::default()).unwrap();
    let targets =
        Vec::from_iter((0..width * height).map(|index| ivec2((index % width) as i32, (index / width) as i32)));
    let (mut options, mut outcomes) = (SightOptions::default(), vec![Outcome::NONE; targets.len()]);
    options.opaque[..8].fill_with(|| random.below(4) > 0);
    for radius in [random.below(15), 15, 16, random.between(17, 40)] {
        let viewer = Viewer::new(targets[random.below(width * height) as usize], radius);
        grid.can_see(&vec![viewer; targets.len()], &targets, &options, &mut outcomes).unwrap();
        let seen = targets.iter().zip(&outcomes).filter(|(_, outcome)| outcome.is_found()).map(|(&target, _)| target);
        assert_eq!(view(&grid, &viewer, &options), seen.collect());
    }
}

fn sight_between_clear_cells_is_mutual(seed: u64) {
    let (mut random, model, grid) = hilly(seed);
    let (options, viewer) =
        (random_options(&mut random), Viewer::new(model.random_cell(&mut random), random.below(30)));
    let is_clear = |&cell: &IVec2| !options.opaque[usize::from(grid.terrain(cell))];
    let seen = view(&grid, &viewer, &options);
    for cell in model.cells().filter(is_clear).filter(|_| is_clear(&viewer.cell)) {
        let mut back = [Outcome::NONE];
        grid.can_see(&[Viewer { cell, ..viewer }], &[viewer.cell], &options, &mut back).unwrap();
        assert_eq!(back[0].is_found(), seen.contains(&cell));
    }
}

fn fog_is_the_union_of_views(seed: u64) {
    let (mut random, mut model, mut grid) = edited_among(seed, 3);
    let (options, mut viewers) = (random_options(&mut random), Vec::new());
    let (mut fog, mut spare) =
        (Fog::new(&grid, 2, &options).unwrap(), Fog::new(&drawn(&["."], Neighbors::Hex), 1, &options).unwrap());
    let mut explored = [HashSet::new(), HashSet::new()];
    for _ in 0..8 {
        for _ in 0..random.below(12) {
            let viewer = Viewer { team: random.below(2), ..random_viewer(&model, &mut random) };
            let place = random.below(viewers.len() as u32 + 1) as usize;
            match random.below(5) {
                0 => model.edit(&mut grid, &mut random),
                1 if place < viewers.len() => _ = viewers.swap_remove(place),
                2 if place < viewers.len() => viewers[place] = Viewer { cell: viewer.cell * 2 - 2, ..viewer },
                _ => viewers.push(viewer),
            }
        }
        fog.update(&grid, &viewers).unwrap();
        assert_eq!(fog.update(&grid, &viewers), Ok(0));
        match random.below(3) {
            0 => fog = Fog::load(&fog.save().unwrap()).unwrap(),
            _ => spare.copy_from(&fog).map(|()| std::mem::swap(&mut fog, &mut spare)).unwrap(),
        }
        for (team, explored) in (0..).zip(&mut explored) {
            let own = viewers.iter().filter(|viewer| viewer.team == team);
            let visible: HashSet<_> = own.flat_map(|viewer| view(&grid, viewer, &options)).collect();
            if random.below(8) == 0 {
                explored.clear();
                fog.forget(team).unwrap();
            }
            explored.extend(visible.iter().copied());
            let (mut texture, mut bits) =
                (vec![9; model.terrain.len()], [(); 2].map(|()| vec![9; model.terrain.len().div_ceil(8)]));
            assert_eq!(fog.write_texture(team, [7, 200, 33], &mut texture), Ok(texture.len()));
            fog.write_bits(team, Visibility::Explored, &mut bits[0]).unwrap();
            fog.write_bits(team, Visibility::Visible, &mut bits[1]).unwrap();
            for (index, cell) in model.cells().enumerate() {
                let expected = [explored.contains(&cell), visible.contains(&cell)].map(u8::from);
                let level = usize::from(expected[0] + expected[1]);
                assert_eq!(bits.each_ref().map(|bits| bits[index / 8] >> (index % 8) & 1), expected);
                assert_eq!(
                    (fog.visibility(team, cell).unwrap() as usize, texture[index]),
                    (level, [7, 200, 33][level])
                );
            }
        }
    }
}

#[test]
fn a_room_shows_all_its_walls_and_nothing_beyond() {
    let grid = drawn(&[".......", ".#####.", ".#...#.", ".#...#.", ".#####.", "......."], Neighbors::Eight);
    let room = HashSet::from_iter(Model::square(IVec2::ONE, 0..5).filter(|cell| cell.y < 5));
    assert_eq!(view(&grid, &Viewer::new(ivec2(2, 2), Viewer::MAX_RADIUS), &SightOptions::default()), room);
}

#[test]
fn far_sight_is_as_exact_as_near_sight() {
    let mut grid = Grid::new(1025, 600, &vec![1; 1025 * 600], &Default::default()).unwrap();
    // The two walls' edges both lie on the line to (900, 450).
    grid.set_cells(&[ivec2(1, 1)], &[0]).unwrap();
    let sees = |grid: &Grid| view(grid, &Viewer::new(IVec2::ZERO, 1024), &SightOptions::default());
    let seen = sees(&grid);
    assert_eq!([449, 450, 451].map(|y| seen.contains(&ivec2(900, y))), [true, true, false]);
    grid.set_cells(&[ivec2(799, 399)], &[0]).unwrap();
    let seen = sees(&grid);
    assert_eq!([448, 449, 450].map(|y| seen.contains(&ivec2(900, y))), [true, false, false]);
}

#[test]
fn only_viewers_that_moved_or_are_near_an_edit_look_again() {
    let mut grid = Grid::new(200, 20, &[1; 4000], &Default::default()).unwrap();
    let mut viewers: Vec<_> = (0..5).map(|place| Viewer::new(ivec2(20 + 40 * place, 10), 12)).collect();
    viewers.extend([viewers[0]; 300]);
    let mut fog = Fog::new(&grid, 1, &SightOptions::default()).unwrap();
    assert_eq!(fog.update(&grid, &viewers), Ok(305));
    viewers[1].cell.x += 1;
    grid.fill(ivec2(145, 10), 1, 1, 0).unwrap();
    assert_eq!(fog.update(&grid, &viewers), Ok(2));
    assert_eq!(fog.update(&grid, &viewers[..5]), Ok(0));
    let known = [20, 48, 147, 160].map(|x| fog.visibility(0, ivec2(x, 10)).unwrap());
    assert_eq!(known, [Visibility::Visible, Visibility::Explored, Visibility::Explored, Visibility::Hidden]);
}

#[test]
fn bad_viewers_spoil_their_own_slots_or_change_nothing() {
    let (grid, options) = (drawn(&["..", ".."], Neighbors::Eight), SightOptions::default());
    let good = Viewer::new(IVec2::ZERO, 3);
    let viewers = [good, Viewer { half_angle: f32::NAN, ..good }, Viewer::new(IVec2::MAX, 3), good];
    let mut outcomes = [Outcome::NONE; 4];
    grid.can_see(&viewers, &[IVec2::ONE, IVec2::ONE, IVec2::ONE, IVec2::MIN], &options, &mut outcomes).unwrap();
    assert_eq!(outcomes, [Outcome::FOUND, Outcome::INVALID_ITEM, Outcome::START_OUTSIDE, Outcome::GOAL_OUTSIDE]);
    let mut fog = Fog::new(&grid, 1, &options).unwrap();
    for (result, message) in [
        (fog.update(&grid, &viewers), "`viewers[1]` has a half angle that is negative or NaN"),
        (
            fog.update(&grid, &[good, Viewer { team: 1, ..good }]),
            "`viewers[1]` is of a team that the fog does not have",
        ),
        (fog.update(&drawn(&["..", ".."], Neighbors::Hex), &[good]), "`grid` has another size or shape"),
        (fog.write_texture(1, [0; 3], &mut []), "`team` is 1, but the fog has 1 teams"),
        (
            grid.field_of_view(&Viewer::new(IVec2::ZERO, 1025), &options, &mut []),
            "`viewer` has a radius past the limit",
        ),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(message), "{message}");
    }
    assert_eq!(fog.visibility(0, IVec2::ZERO), Ok(Visibility::Hidden));
}

for_many_seeds!(200; a_view_is_what_rays_reach, a_view_of_any_radius_holds_the_cells_that_can_be_seen, sight_between_clear_cells_is_mutual, fog_is_the_union_of_views);
