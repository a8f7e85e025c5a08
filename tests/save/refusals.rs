use igra::crowd::{Agent, Command, Crowd, Ground};
use igra::glam::Vec3;
use igra::inventory::{Catalog, Inventory, ItemKind};
use igra::match3::Board;
use igra::maze::Maze;
use igra::path::{Grid, GridOptions};
use igra::save::BitVector;
use igra::search::{Game, GameOptions};

type Load = fn(&[u8]) -> igra::Result;

/// Each loads a save and then uses it, so that one which loads but is unsound fails too.
const KINDS: [(&[u8], Load); 5] = [
    (include_bytes!("saves/bits.save"), |bytes| BitVector::load(bytes).map(|mut bits| bits.shift(3))),
    (include_bytes!("../inventory/saves/inventory.save"), |bytes| {
        let arrow = ItemKind { id: 1, item_type: 0, rarity: 0, price: 2, stack_size: 5, weight: 1 };
        Inventory::load(&Catalog::new(&[arrow])?, bytes)?.sort(igra::inventory::SortOrder::Type)
    }),
    (include_bytes!("../match3/saves/board.save"), |bytes| {
        let mut board = Board::load(bytes)?;
        board.hint()?.map_or(Ok(()), |hint| board.swap(hint.from, hint.to).map(drop))
    }),
    (include_bytes!("../maze/saves/dungeon.save"), |bytes| Maze::load(bytes)?.wall_rects().map(drop)),
    (include_bytes!("../search/saves/reversi.save"), |bytes| Game::load(bytes, &GameOptions::default()).map(drop)),
];

fn changed(bytes: &[u8], at: usize, by: u8, repairs_checksum: bool) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at] ^= by;
    if repairs_checksum {
        let checksum = crc32fast::hash(&bytes[8..]);
        bytes[4..8].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

#[test]
fn a_cut_off_damaged_foreign_or_newer_save_is_refused_with_the_cause() {
    for (index, (bytes, load)) in KINDS.into_iter().enumerate() {
        let refuses = |bytes: &[u8], cause: &str| {
            let message = load(bytes).unwrap_err().to_string();
            assert!(message.contains(cause), "kind {index}: {message}");
        };
        load(bytes).unwrap();
        (0..bytes.len()).for_each(|length| refuses(&bytes[..length], "cut off"));
        (20..bytes.len()).for_each(|at| refuses(&changed(bytes, at, 4, false), "damaged"));
        refuses(b"{\"gold\": 7}", "not an Igra save");
        refuses(KINDS[(index + 1) % KINDS.len()].0, "another kind");
        refuses(&changed(bytes, 12, 64, true), "newer");
    }
}

#[test]
fn an_edited_save_with_a_right_checksum_is_refused_or_works() {
    for (bytes, load) in KINDS {
        let edits = (20..bytes.len()).flat_map(|at| [1, 2, 64, 128, bytes[at]].map(|by| changed(bytes, at, by, true)));
        let refusals: Vec<_> = edits.filter_map(|edited| load(&edited).err()).collect();
        assert!(!refusals.is_empty());
        refusals.iter().for_each(|error| assert!(error.to_string().contains("damaged"), "{error}"));
    }
}

#[test]
fn a_crowd_with_a_huge_number_is_refused_or_steps_to_a_save_that_loads() {
    let terrain = [1, 1, 1, 1, 0, 1, 1, 1, 1];
    let (grid, mut crowd) =
        (Grid::new(3, 3, &terrain, &GridOptions::default()).unwrap(), Crowd::new(&Default::default()).unwrap());
    crowd.add(&[0.5, 0.9].map(|x| Agent { radius: 0.3, ..Agent::at(Vec3::new(x, 0.0, 0.5)) }), &mut [0; 2]).unwrap();
    crowd.command(&[Command::move_to(0, Vec3::new(2.5, 0.0, 2.5), 0.1)]).unwrap();
    crowd.step(0.1, Ground::Grid(&grid, &[])).unwrap();
    let (bytes, mut loaded) = (crowd.save().unwrap(), 0);
    for (at, huge) in (20..bytes.len() - 3).flat_map(|at| [(at, 4e20f32), (at, -3e38)]) {
        let mut edited = bytes.clone();
        edited[at..at + 4].copy_from_slice(&huge.to_le_bytes());
        if let Ok(mut crowd) = Crowd::load(&changed(&edited, at, 0, true)) {
            (0..3).for_each(|_| crowd.step(0.1, Ground::Grid(&grid, &[])).unwrap());
            assert!(Crowd::load(&crowd.save().unwrap()).is_ok(), "{huge} at byte {at}");
            loaded += 1;
        }
    }
    assert!(loaded > 0);
}
