#include "check.h"

enum { SIDE = 4, CELLS = SIDE * SIDE, MOST_EVENTS = 1024 };

static IgraMatch3Event events[MOST_EVENTS];

static IgraMatch3 deal(const char *letters, const IgraMatch3Goal *goal) {
    IgraMatch3Square layout[CELLS] = {{0}};
    IgraMatch3Options options;
    IgraMatch3 board;
    for (int at = 0; at < CELLS; at++) layout[at].color = (uint32_t)(letters[at] - 'A');
    CHECK_OK(igra_match3_options_init(&options, sizeof options));
    options.move_limit = 5;
    CHECK_OK(igra_match3_create_level(1, SIDE, SIDE, layout, CELLS, NULL, 0, goal, 1, &options, &board));
    return board;
}

static uint32_t count_events(IgraMatch3 board, uint32_t step, uint32_t kind) {
    uint32_t needed, count = 0;
    CHECK_OK(igra_match3_events(board, events, MOST_EVENTS, &needed));
    for (uint32_t index = 0; index < needed; index++) count += events[index].step == step && events[index].kind == kind;
    return count;
}

static void an_l_wins_a_level_and_undo_takes_it_back(void) {
    IgraMatch3Goal goal = {IGRA_MATCH3_GOAL_COLOR, 0, 5, 0};
    IgraMatch3 board = deal("BCADCDABAABADBCD", &goal);
    IgraMatch3Playthrough games[8];
    IgraMatch3Move hint;
    IgraMatch3Info info;
    uint32_t done, needed;
    CHECK_OK(igra_match3_swap(board, 0, 0, 1, 0, &done));
    CHECK(!done);
    CHECK_OK(igra_match3_hint(board, &hint, &done));
    CHECK(done && hint.from.x == 2 && hint.from.y == 2 && hint.to.x == 3 && hint.to.y == 2);
    CHECK_OK(igra_match3_playthroughs(board, 1, 1.0f, 10, 8, games));
    for (int game = 0; game < 8; game++) CHECK(games[game].won && games[game].moves == 1);

    CHECK_OK(igra_match3_swap(board, 2, 2, 3, 2, &done));
    CHECK(count_events(board, 1, IGRA_MATCH3_EVENT_CLEARED) == 5);
    CHECK(count_events(board, 1, IGRA_MATCH3_EVENT_CREATED) == 1);
    CHECK_OK(igra_match3_goals(board, &goal, 1, &needed));
    CHECK_OK(igra_match3_info(board, &info));
    CHECK(goal.progress == 5 && info.state == IGRA_MATCH3_STATE_WON && info.moves_left == 4 && info.score >= 100);
    CHECK_OK(igra_match3_add_moves(board, 3));
    CHECK_OK(igra_match3_undo(board, &done));
    CHECK_OK(igra_match3_info(board, &info));
    CHECK(done && info.state == IGRA_MATCH3_STATE_PLAYING && info.score == 0 && info.moves_left == 8);
    CHECK_OK(igra_match3_destroy(board));
}

static void boosters_cost_no_move_and_a_save_plays_on_alike(void) {
    const IgraCell cell = {3, 3}, outside = {8, 0};
    const IgraMatch3Square row_bonus = {0, IGRA_NO_ID, IGRA_MATCH3_BONUS_ROW, 0, 0, 0};
    IgraMatch3Square squares[2][64];
    IgraMatch3 boards[2];
    IgraMatch3Move moves[112];
    IgraMatch3Info info;
    uint8_t bytes[1024];
    uint32_t needed, played;
    CHECK_OK(igra_match3_create(7, 8, 8, NULL, &boards[0]));
    CHECK_OK(igra_match3_set_cells(boards[0], &cell, &row_bonus, 1));
    CHECK_OK(igra_match3_square(boards[0], cell.x, cell.y, &squares[0][0]));
    CHECK(squares[0][0].bonus == IGRA_MATCH3_BONUS_ROW);
    CHECK_OK(igra_match3_clear_cells(boards[0], &cell, 1));
    CHECK(count_events(boards[0], 0, IGRA_MATCH3_EVENT_CLEARED) == 8);
    CHECK_FAILS(igra_match3_clear_cells(boards[0], &outside, 1), IGRA_INVALID_ARGUMENT, "`cells[0]` is outside");
    CHECK_OK(igra_match3_info(boards[0], &info));
    CHECK(info.moves_played == 0);

    CHECK_OK(igra_match3_save(boards[0], bytes, sizeof bytes, &needed));
    CHECK_FAILS(igra_match3_load(bytes, needed - 1, &boards[1]), IGRA_INVALID_ARGUMENT, "cut off");
    CHECK_OK(igra_match3_load(bytes, needed, &boards[1]));
    for (int copy = 0; copy < 2; copy++) {
        CHECK_OK(igra_match3_shuffle(boards[copy]));
        CHECK_OK(igra_match3_legal_moves(boards[copy], moves, 112, &needed));
        const IgraCell from = moves[0].from, to = moves[0].to;
        CHECK_OK(igra_match3_swap(boards[copy], from.x, from.y, to.x, to.y, &played));
        CHECK(played);
        CHECK_OK(igra_match3_squares(boards[copy], squares[copy], 64, &needed));
        CHECK_OK(igra_match3_destroy(boards[copy]));
    }
    CHECK(memcmp(squares[0], squares[1], sizeof squares[0]) == 0);
}

int main(void) {
    an_l_wins_a_level_and_undo_takes_it_back();
    boosters_cost_no_move_and_a_save_plays_on_alike();
    return 0;
}
