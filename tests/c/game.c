#include "check.h"

int main(void) {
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
    CHECK_OK(igra_game_reset(game));
    CHECK_OK(igra_game_play(game, 0));
    CHECK_OK(igra_game_destroy(game));
    return 0;
}
