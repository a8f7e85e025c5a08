#include "check.h"

static void solve_connect_four(void) {
    IgraGame game;
    IgraSolution solution;
    CHECK_FAILS(igra_game_create_in_a_row(20, 6, 4, 1, NULL, &game), IGRA_LIMIT_EXCEEDED, "`width`");
    CHECK_OK(igra_game_create_in_a_row(7, 6, 4, 1, NULL, &game));
    CHECK_OK(igra_game_solve(game, 1000, &solution));
    CHECK(solution.outcome == IGRA_NONE && solution.nodes == 1000 && solution.move < 7);

    for (const char *column = "4455"; *column; column++) CHECK_OK(igra_game_play(game, (uint32_t)(*column - '1')));
    for (uint32_t plies = 3; plies > 0; plies--) {
        CHECK_OK(igra_game_solve(game, 0, &solution));
        CHECK(solution.outcome == IGRA_FOUND && solution.value == (plies % 2 ? 1 : -1) && solution.plies == plies);
        CHECK_OK(igra_game_play(game, solution.move));
    }
    CHECK_OK(igra_game_solve(game, 0, &solution));
    CHECK(solution.value == -1 && solution.plies == 0 && solution.move == IGRA_NO_ID);
    CHECK_FAILS(igra_game_play(game, 0), IGRA_INVALID_ARGUMENT, "the game is over");
    CHECK_OK(igra_game_undo(game));
    CHECK_OK(igra_game_solve(game, 0, &solution));
    CHECK(solution.value == 1 && solution.plies == 1);
    CHECK_OK(igra_game_reset(game));
    CHECK_OK(igra_game_play(game, 0));
    CHECK_OK(igra_game_destroy(game));
}

static void play_save_and_load_draughts(void) {
    IgraGame game, loaded;
    IgraOpponent opponent;
    IgraDecision decision;
    IgraGameInfo info;
    uint8_t bytes[256], board[64];
    uint32_t path[16], size, count;
    CHECK_OK(igra_game_create_draughts(NULL, &game));
    CHECK_OK(igra_opponent_create(NULL, &opponent));
    CHECK_OK(igra_opponent_think(opponent, game, 1000, &decision));
    CHECK_OK(igra_game_move_cells(game, decision.move, path, 16, &count));
    CHECK_OK(igra_game_play(game, decision.move));
    CHECK_OK(igra_game_save(game, bytes, sizeof bytes, &size));
    CHECK_OK(igra_game_load(bytes, size, NULL, &loaded));
    CHECK_OK(igra_game_info(loaded, &info));
    CHECK(info.kind == IGRA_GAME_DRAUGHTS && info.turn == 1 && info.moves_played == 1 && info.winner == IGRA_NO_ID);
    CHECK_OK(igra_game_board(loaded, board, sizeof board, &size));
    CHECK(count == 2 && board[path[0]] == 0 && board[path[1]] == 1);
    CHECK(igra_game_legal_moves(loaded, NULL, 0, &count) == IGRA_BUFFER_TOO_SMALL && count == 7);
    CHECK_OK(igra_opponent_destroy(opponent));
    CHECK_OK(igra_game_destroy(loaded));
    CHECK_OK(igra_game_destroy(game));
}

int main(void) {
    solve_connect_four();
    play_save_and_load_draughts();
    return 0;
}
