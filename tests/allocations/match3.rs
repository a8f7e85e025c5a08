//! Warm calls of the match3 domain.

use igra::match3::{Board, Level, Rules};

#[test]
fn hints_and_moves() {
    let _alone = crate::alone();
    let mut board = Board::new(1, 8, 8, &Rules::default(), &Level::default()).unwrap();
    crate::assert_no_allocation_once_warm(|| {
        let hint = board.hint().unwrap().unwrap();
        assert!(board.swap(hint.from, hint.to).unwrap());
    });
}
