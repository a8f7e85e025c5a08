#include "check.h"

/* Take one to three sticks; whoever takes the last wins. */
typedef struct Nim { uint32_t sticks, player, failed, move_count; IgraOpponent opponent; IgraStatus inner; } Nim;

static int32_t turn(void *user) { Nim *nim = user; return nim->sticks ? (int32_t)nim->player : IGRA_TURN_OVER; }
static void play(void *user, uint32_t take) { Nim *nim = user; nim->sticks -= take, nim->player ^= 1; }
static void undo(void *user, uint32_t take) { Nim *nim = user; nim->sticks += take, nim->player ^= 1; }
static uint64_t hash(void *user) { Nim *nim = user; return nim->sticks * 2 + nim->player; }
static uint64_t hash_without_turn(void *user) { return ((Nim *)user)->sticks; }

static uint32_t moves(void *user, uint32_t *out) {
    Nim *nim = user;
    out[0] = 1, out[1] = 2, out[2] = 3;
    return nim->sticks == 15 ? nim->move_count : nim->sticks < 3 ? nim->sticks : 3;
}

static int32_t score(void *user, uint32_t player) {
    Nim *nim = user;
    return nim->sticks ? 0 : player == nim->player ? IGRA_SCORE_LOSS : IGRA_SCORE_WIN;
}

static int32_t score_and_fail(void *user, uint32_t player) {
    Nim *nim = user;
    nim->inner = igra_opponent_restart(nim->opponent);
    nim->failed = nim->sticks < 12;
    return score(user, player);
}

static int32_t score_and_destroy(void *user, uint32_t player) {
    igra_opponent_destroy(((Nim *)user)->opponent);
    return score(user, player);
}

/* Minimax that cannot pause. */
static int32_t minimax(Nim *nim, IgraSubtree *subtree, uint32_t depth) {
    uint32_t takes[3];
    subtree->nodes++;
    if (nim->sticks == 0 || depth == 0) return score(nim, subtree->player);
    int32_t sign = nim->player == subtree->player ? 1 : -1, best = IGRA_SCORE_LOSS;
    for (uint32_t i = 0, count = moves(nim, takes); i < count; i++) {
        play(nim, takes[i]);
        int32_t value = sign * minimax(nim, subtree, depth - 1);
        undo(nim, takes[i]);
        if (value > best) best = value;
    }
    return sign * (best - (best > IGRA_MAX_SCORE) + (best < -IGRA_MAX_SCORE));
}

static void search(void *user, IgraSubtree *subtree) {
    CHECK(subtree->algorithm == IGRA_GAME_SEARCH_ALPHA_BETA && subtree->table_bytes > 0 && !subtree->is_resumed);
    memset(subtree->table, 0xFF, subtree->table_bytes);
    subtree->value = minimax(user, subtree, subtree->depth);
    subtree->is_done = 1;
}

static void search_nothing(void *user, IgraSubtree *subtree) { (void)user, (void)subtree; }

static void the_caller_searches_subtrees(Nim *nim, const IgraGameRules *rules) {
    IgraSubtreeSearch own = {search};
    IgraDecision decision;
    do CHECK_OK(igra_opponent_think_subtrees(nim->opponent, rules, &own, 10, &decision));
    while (decision.outcome == IGRA_IN_PROGRESS);
    CHECK(decision.move == 1 && decision.value == IGRA_SCORE_WIN - 11 && decision.flags == IGRA_DECISION_EXACT);
    own.search = search_nothing;
    CHECK_FAILS(igra_opponent_think_subtrees(nim->opponent, rules, &own, 0, &decision), IGRA_INVALID_ARGUMENT, "`subtree.nodes`");
    own.search = NULL;
    CHECK_FAILS(igra_opponent_think_subtrees(nim->opponent, rules, &own, 0, &decision), IGRA_INVALID_ARGUMENT, "`search`");
    CHECK(nim->sticks == 21 && nim->player == 0);
}

static void refuses(IgraGameRules rules, const char *argument) {
    CHECK(igra_game_rules_check(&rules, 1, 20) != IGRA_OK);
    CHECK(strstr(last_error(), argument) != NULL);
}

#define REFUSES(field, value) (spoiled = rules, spoiled.field = value, refuses(spoiled, #field))

static void each_bad_field_is_named(IgraGameRules rules) {
    IgraGameRules spoiled;
    REFUSES(struct_size, 0);
    REFUSES(struct_size, sizeof rules + 8);
    REFUSES(players, 0);
    REFUSES(players, UINT32_MAX);
    REFUSES(turn, NULL);
    REFUSES(moves, NULL);
    REFUSES(play, NULL);
    REFUSES(undo, NULL);
}

int main(void) {
    Nim nim = {21, 0, 0, 3, {0}, IGRA_OK};
    IgraGameRules rules = {sizeof rules, 2, &nim, turn, moves, play, undo, score, hash, NULL, NULL, NULL, &nim.failed};
    IgraDecision decision;
    CHECK_OK(igra_game_rules_check(&rules, 1, 20));
    each_bad_field_is_named(rules);
    CHECK_OK(igra_opponent_create(NULL, &nim.opponent));
    the_caller_searches_subtrees(&nim, &rules);
    do CHECK_OK(igra_opponent_think_custom(nim.opponent, &rules, 10, &decision));
    while (nim.sticks == 21 && decision.outcome == IGRA_IN_PROGRESS);
    CHECK(decision.move == 1 && decision.value == IGRA_SCORE_WIN - 11 && decision.flags == IGRA_DECISION_EXACT);

    nim.move_count = UINT32_MAX;
    CHECK_FAILS(igra_opponent_think_custom(nim.opponent, &rules, 0, &decision), IGRA_INVALID_ARGUMENT, "`rules.moves`");
    nim.move_count = 3;
    rules.hash = hash_without_turn;
    CHECK_FAILS(igra_game_rules_check(&rules, 1, 20), IGRA_INVALID_ARGUMENT, "`rules.hash`");
    rules.hash = NULL, rules.score = NULL;
    CHECK_FAILS(igra_game_rules_check(&rules, 1, 20), IGRA_INVALID_ARGUMENT, "`rules.score` is null");

    rules.score = score_and_fail;
    CHECK_FAILS(igra_opponent_think_custom(nim.opponent, &rules, 0, &decision), IGRA_INVALID_ARGUMENT, "failure");
    CHECK(nim.inner == IGRA_BUSY && nim.sticks == 21 && nim.player == 0);

    nim.failed = 0, rules.score = score_and_destroy;
    CHECK_OK(igra_opponent_think_custom(nim.opponent, &rules, 0, &decision));
    CHECK(decision.flags == IGRA_DECISION_CANCELLED && nim.sticks == 21 && igra_live_objects() == 0);
    return 0;
}
