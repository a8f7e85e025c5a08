//! Matches, bonuses, layers and scores on small, known boards.

use super::*;

#[test]
fn known_answers() {
    let mut board = set("BCAD CDAB AABA DBCD");
    assert!(board.swap(IVec2::new(2, 2), IVec2::new(3, 2)).unwrap());
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 5);
    assert!(
        first_wave(&board, EventKind::Created)
            .iter()
            .map(|made| (made.bonus, made.to))
            .eq([(Bonus::Bomb, IVec2::new(2, 2))])
    );
    let cleared = first_wave(&set("BCDB CDBC DAAA"), EventKind::Cleared);
    assert!(cleared.iter().map(|event| event.to.to_array()).eq([[1, 2], [2, 2], [3, 2]]));
    assert!(first_wave(&set("BCAA ADBC CBDB"), EventKind::Cleared).is_empty());

    let mut stuck = set("ABCD CDAB ABCD CDAB");
    let pieces = |board: &Board| {
        board.squares().map(|square| (square.piece, square.color)).collect::<std::collections::BTreeSet<_>>()
    };
    let before = pieces(&stuck);
    assert_eq!(stuck.info().state, Progress::Stuck);
    stuck.shuffle().unwrap();
    assert!(
        pieces(&stuck) == before
            && stuck.legal_moves().count() > 0
            && !has_line(&stuck.squares().collect::<Vec<_>>(), 4)
    );
}

#[test]
fn bonuses_combine_unless_the_rules_say_not() {
    use Bonus::*;
    // The partner's colour has 17 pieces, and no other lies in its row.
    for (combos, bomb_radius, a, b, cleared) in [
        (true, 1, Row, Column, 17),
        (true, 1, Row, Bomb, 45),
        (true, 1, Bomb, Bomb, 25),
        (true, 2, Row, Bomb, 81 - 4 * 4),
        (true, 1, ColorBomb, ColorBomb, 81),
        (true, 1, ColorBomb, None, 18),
        (true, 256, ColorBomb, Bomb, 81),
        (false, 1, Row, Column, 0),
        (false, 1, ColorBomb, Row, 17 + 9 - 1),
        (false, 1, ColorBomb, ColorBomb, 2 + 16),
    ] {
        let mut rules = Rules::default();
        (rules.combos, rules.bomb_radius) = (combos, bomb_radius);
        let mut layout: Vec<_> =
            (0..81).map(|at| Square { color: (at % 9 + 2 * (at / 9)) % 5, ..Square::ANY }).collect();
        (layout[39].bonus, layout[40].bonus) = (a, b);
        // Somewhere to move, without combos too.
        layout[0].bonus = if cleared == 0 { ColorBomb } else { None };
        let mut level = Level::default();
        level.layout = &layout;
        let mut board = Board::new(1, 9, 9, &rules, &level).unwrap();
        assert_eq!(board.swap(IVec2::new(3, 4), IVec2::new(4, 4)).unwrap(), cleared > 0);
        assert_eq!(first_wave(&board, EventKind::Cleared).len(), cleared, "{a:?} and {b:?}");
    }
}

/// A 7 by 7 board without a match or an `A`, with these rows drawn over its middle. `.` keeps what is there.
fn drawn(rows: &str, rules: &Rules, edit: impl Fn(&mut [Square])) -> Board {
    let mut layout: Vec<_> =
        (0..49).map(|at| Square { color: 1 + (at % 7 + 2 * (at / 7)) % 5, ..Square::ANY }).collect();
    for (y, row) in rows.split(' ').enumerate() {
        row.match_indices('A').for_each(|(x, _)| layout[(y + 2) * 7 + x + 1].color = 0);
    }
    edit(&mut layout);
    let mut level = Level::default();
    level.layout = &layout;
    let mut board = Board::new(1, 7, 7, rules, &level).unwrap();
    assert!(board.swap(IVec2::new(3, 2), IVec2::new(3, 3)).unwrap());
    board
}

#[test]
fn each_shape_leaves_its_bonus_where_the_player_moved_unless_the_rules_say_not() {
    let mut plain = Rules::default();
    (plain.line_bonuses, plain.bombs, plain.color_bombs, plain.piece_score) = (false, false, false, 7);
    for (rows, cleared, bonus) in [
        ("..A.. AA...", 3, None),
        ("..A.. AA.A.", 4, Some(Bonus::Row)),
        ("..A.. AA.AA", 5, Some(Bonus::ColorBomb)),
        ("..A.. AA... ..A.. ..A..", 5, Some(Bonus::Bomb)),
        ("..A.. .A.A. ..A.. ..A..", 5, Some(Bonus::Bomb)),
        ("..A.. AA.AA ..A.. ..A..", 7, Some(Bonus::ColorBomb)),
    ] {
        let points = 10 * cleared + if bonus.is_some() { 50 } else { 0 };
        for (rules, bonus, points) in [(Rules::default(), bonus, points), (plain, None, 7 * cleared)] {
            let board = drawn(rows, &rules, |_| ());
            let made = first_wave(&board, EventKind::Created).into_iter().map(|event| (event.bonus, event.to));
            assert!(made.eq(bonus.map(|bonus| (bonus, IVec2::splat(3)))), "{rows}");
            assert_eq!(first_wave(&board, EventKind::Cleared).len() as u32, cleared, "{rows}");
            assert_eq!(first_wave(&board, EventKind::Scored)[0].value, points, "{rows}");
        }
    }
    let column = first_wave(&set("BACD CADB DABC BACD"), EventKind::Created);
    assert!(column.iter().map(|event| event.bonus).eq([Bonus::Column]));
}

#[test]
fn a_blast_sets_off_the_bonuses_that_it_reaches() {
    let board = drawn("..A.. AA...", &Rules::default(), |layout| {
        (layout[22].bonus, layout[27].bonus, layout[6].bonus) = (Bonus::Row, Bonus::Column, Bonus::Bomb);
    });
    let triggered = first_wave(&board, EventKind::Triggered);
    assert!(triggered.iter().map(|event| event.bonus).eq([Bonus::Row, Bonus::Column, Bonus::Bomb]));
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 7 + 6 + 2);
}

#[test]
fn a_match_takes_one_layer_from_the_ice_under_it_and_the_blockers_beside_it() {
    let board = drawn("..A.. AA...", &Rules::default(), |layout| {
        (layout[23].ice, layout[25].ice, layout[30].blocker, layout[32].blocker) = (2, 1, 3, 1);
    });
    let hits = |kind| first_wave(&board, kind).iter().map(|hit| (hit.to.to_array(), hit.value)).collect::<Vec<_>>();
    assert_eq!((hits(EventKind::IceHit), hits(EventKind::BlockerHit)), (vec![([2, 3], 1)], vec![([2, 4], 2)]));
}

#[test]
fn each_wave_scores_its_pieces_and_layers_at_a_rising_rate() {
    let (mut rules, mut level, layout) = (Rules::default(), Level::default(), [Square { ice: 3, ..Square::ANY }; 64]);
    (rules.colors, rules.bonus_score, rules.layer_score, rules.cascade_percent) = (4, 0, 300, 50);
    level.layout = &layout;
    let (mut board, mut most_waves) = (Board::new(1, 8, 8, &rules, &level).unwrap(), 0);
    for _ in 0..30 {
        let swap = board.legal_moves().next().unwrap();
        board.swap(swap.from, swap.to).unwrap();
        let steps = board.events().chunk_by(|a, b| a.step == b.step);
        for (wave, events) in (0..).zip(steps.filter(|step| step.iter().any(|event| event.kind == EventKind::Cleared)))
        {
            let of = |kind| events.iter().filter(move |event| event.kind == kind);
            let points = 10 * of(EventKind::Cleared).count() + 300 * of(EventKind::IceHit).count();
            assert_eq!(of(EventKind::Scored).map(|event| event.value).sum::<u32>(), points as u32 * (2 + wave) / 2);
            most_waves = most_waves.max(wave);
        }
    }
    assert!(most_waves >= 2);
}

#[test]
fn a_lost_level_goes_on_with_more_moves_and_replaced_ice_counts_towards_its_goal() {
    let (mut rules, mut level, mut layout) = (Rules::default(), Level::default(), [Square::ANY; 64]);
    (rules.move_limit, layout[0].ice) = (1, 9);
    level.layout = &layout;
    level.goals = &[Goal { kind: GoalKind::Ice, color: 0, target: 0, progress: 0 }];
    let mut board = Board::new(1, 8, 8, &rules, &level).unwrap();
    let swap = board.legal_moves().last().unwrap();
    board.swap(swap.from, swap.to).unwrap();
    assert_eq!((board.info().state, board.legal_moves().count()), (Progress::Lost, 0));
    board.add_moves(2).unwrap();
    assert!(board.add_moves(i32::MAX as u32).is_err());
    let info = Board::load(&board.save().unwrap()).unwrap().info();
    assert_eq!((info.state, info.moves_left), (Progress::Playing, 2));
    board.set_cells(&[IVec2::ZERO], &[Square::ANY]).unwrap();
    assert_eq!((board.info().state, board.goals()[0].progress), (Progress::Won, 9));
}

#[test]
fn goals_that_ask_for_nothing_and_negative_numbers_are_refused() {
    for (kind, target) in [(GoalKind::Score, 0), (GoalKind::Color, 0), (GoalKind::Ice, 0), (GoalKind::Score, -5)] {
        let (goals, mut level) = ([Goal { kind, color: 0, target: target as u32, progress: 0 }], Level::default());
        level.goals = &goals;
        assert!(Board::new(1, 8, 8, &Rules::default(), &level).unwrap_err().to_string().contains("`goals[0]`"));
    }
    let mut rules = Rules::default();
    rules.piece_score = -10i32 as u32;
    assert!(Board::new(1, 8, 8, &rules, &Level::default()).unwrap_err().to_string().contains("rules.piece_score"));
}

#[test]
fn bad_levels_and_boosters_are_refused_with_the_cause() {
    let refusal = |width, height, layout: &[Square], weights: &[u32]| {
        let mut level = Level::default();
        (level.layout, level.weights) = (layout, weights);
        Board::new(1, width, height, &Rules::default(), &level).unwrap_err().to_string()
    };
    assert!(refusal(2, 2, &[], &[]).contains("no way to start"));
    assert!(refusal(4, 1, &squares("BAAA"), &[]).contains("three in a line, at (1, 0)"));
    assert!(refusal(4, 1, &squares("AAZA"), &[]).contains("`layout[2]` has a colour"));
    assert!(refusal(8, 8, &[], &[1, 1, 0, 0, 0, 0]).contains("three above 0"));
    let mut board = set("BCAD CDAB AABA DBCD");
    let twice = board.set_cells(&[IVec2::ONE, IVec2::ZERO, IVec2::ONE], &[Square::ANY; 3]).unwrap_err();
    assert!(twice.to_string().contains("`cells[2]` repeats"));
    let hole = board.set_cells(&[IVec2::ONE], &[Square { hole: 1, ..Square::ANY }]).unwrap_err();
    assert!(hole.to_string().contains("`squares[0]` makes or fills a hole"));
    assert!(board.swap(IVec2::new(2, 2), IVec2::new(3, 2)).unwrap());
    assert_eq!(first_wave(&board, EventKind::Cleared).len(), 5);
}
