//! Rust callers get the checks that C callers do, and each is told the argument's name in its own API.

use igra::collision::{Compound, Mesh, Shape, cull_boxes};
use igra::glam::{IVec2, Vec3};
use igra::inventory::{ANY_SLOT, Catalog, Inventory, ItemKind, Mode, Stack};
use igra::match3::{Board, Level, Rules};
use igra::maze::GeometryOptions;
use igra::path::{Grid, GridOptions, TerrainCosts};
use igra::random::Random;
use igra::search::{Game, GameOptions};
use std::fmt::Debug;
use std::ptr::null;

#[track_caller]
fn assert_refused<T: Debug>(result: igra::Result<T>, start: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_level_checks_its_geometry_in_both_conversions() {
    let mut options = GeometryOptions::default();
    assert_refused(options.cells_to_world(&[IVec2::X], &mut [Vec3::ZERO; 2]), "`positions` has 2");
    assert_refused(options.world_to_cells(&[Vec3::X], &mut []), "`cells` has 0");
    options.cell_size = 0.0;
    assert_refused(options.cells_to_world(&[IVec2::X], &mut [Vec3::ZERO]), "`options.cell_size` is 0");
    assert_refused(options.world_to_cells(&[Vec3::X], &mut [IVec2::ZERO]), "`options.cell_size` is 0");
}

#[test]
fn shapes_check_their_sizes() {
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        assert_refused(Shape::capsule_along(Vec3::ZERO, Vec3::X, bad, 2.0), "`radius` is negative or not finite");
        assert_refused(Shape::capsule_along(Vec3::ZERO, Vec3::X, 0.5, bad), "`height` is negative or not finite");
        assert_refused(Shape::capsule_along(Vec3::ZERO, Vec3::X * 2.0 * bad, 0.5, 2.0), "`axis`");
        assert_refused(Shape::capsule(0.5, bad).at(Vec3::ZERO).bounds(), "`body` has a shape");
    }
    let capsule = Shape::capsule_along(Vec3::Y, Vec3::X, 0.5, 3.0).unwrap().at(Vec3::ZERO);
    assert_eq!(capsule.bounds().unwrap().max, Vec3::new(1.5, 1.5, 0.5));
    assert_refused(Shape::Compound(Compound::new(vec![capsule]).unwrap().into()).scaled(Vec3::ONE), "`shape` is a");
}

#[test]
fn random_integers_check_their_range() {
    let (mut random, mut out) = (Random::new(1), [0; 64]);
    assert_refused(random.integers(1, 0, &mut []), "`high` is 0, which is below `low`");
    random.integers(-1, 1, &mut out).unwrap();
    assert_eq!((out.iter().min(), out.iter().max()), (Some(&-1), Some(&1)));
}

#[test]
fn rust_callers_read_the_names_of_the_rust_api() {
    let (mut rules, mut options) = (Rules::default(), GridOptions::default());
    (rules.colors, options.layout.cell_size) = (2, -1.0);
    assert_refused(Board::new(1, 8, 8, &rules, &Level::default()), "`rules.colors` is 2");
    assert_refused(Grid::new(1, 1, &[1], &options), "`options.layout.cell_size` is -1");
    assert_refused(TerrainCosts::default().set(3, -1.0), "`cost` is -1");
    assert_refused(cull_boxes(&[Default::default(); 33], &[], &mut []), "`planes` comes to 33");
    assert_refused(Mesh::new(&[Vec3::X], &[[0; 3], [0, 1, 0]]), "`indices.as_flattened()[4]` is 1");
    assert_refused(Game::tree(&[], 2, None, &GameOptions::default()).map(drop), "`nodes` is empty");
    let catalog = Catalog::new(&[ItemKind { id: 1, item_type: 0, rarity: 0, price: 0, stack_size: 1, weight: 0 }]);
    let mut bag = Inventory::new(&catalog.unwrap(), 1, 1).unwrap();
    assert_refused(bag.add(Stack::new(1, u32::MAX), ANY_SLOT, Mode::Partial), "`stack.count`");
}

unsafe extern "C" {
    fn igra_last_error(buffer: *mut u8, capacity: u32) -> u32;
    fn igra_match3_options_init(options: *mut u32, size: u32) -> i32;
    fn igra_match3_create(seed: u64, width: u32, height: u32, options: *const u32, out: *mut u64) -> i32;
    fn igra_mesh_create(
        vertices: *const Vec3,
        stride: u32,
        vertex_count: u32,
        indices: *const u32,
        triangle_count: u32,
        options: *const u32,
        out: *mut u64,
    ) -> i32;
}

#[test]
fn c_callers_read_the_names_of_the_header() {
    let message = || {
        let mut text = [0; 512];
        // SAFETY: the buffer has the room that it claims.
        let length = unsafe { igra_last_error(text.as_mut_ptr(), 512) };
        String::from_utf8_lossy(&text[..length as usize]).into_owned()
    };
    // SAFETY: each array is as long as its count says.
    unsafe { igra_mesh_create(&Vec3::X, 12, 1, [0, 0, 0, 0, 1, 0].as_ptr(), 2, null(), &mut 0) };
    assert!(message().starts_with("igra_mesh_create: `indices[4]` is 1"), "{}", message());

    let fields = "struct_size colors move_limit line_bonuses bombs color_bombs combos bomb_radius piece_score \
        bonus_score layer_score cascade_percent auto_shuffle max_waves undo_depth";
    for (word, field) in fields.split(' ').enumerate() {
        let mut options = [0; 15];
        // SAFETY: the words are an `IgraMatch3Options`. A size past the known one is refused before anything is read.
        unsafe {
            igra_match3_options_init(options.as_mut_ptr(), 60);
            options[word] = u32::MAX;
            igra_match3_create(1, 8, 8, options.as_ptr(), &mut 0);
        }
        assert!(message().starts_with(&format!("igra_match3_create: `options.{field}`")), "{}", message());
    }
}
