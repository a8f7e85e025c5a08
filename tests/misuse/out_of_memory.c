/* Refuses each large allocation of a call in turn, with inputs larger than the fuzzer's. The call must return a status,
 * leak nothing, and work once memory is back. */
#define _DEFAULT_SOURCE
#include "check.h"
#include "scarce_memory.h"

enum { COUNT = 7168, REMOVED = 5000, BRANCHES = 2000, PLIES = 9000 };

static uint32_t ids[COUNT], save_size;
static IgraVec3 boxes[COUNT][2];
static uint8_t save[1 << 21];

static void sweep(const char *name, IgraStatus (*scenario)(void)) {
    int granted = 0;
    for (int is_done = 0; !is_done; granted++) {
        large_requests_left = granted;
        IgraStatus status = scenario();
        is_done = large_requests_left >= 0;
        large_requests_left = -1;
        CHECK(status == IGRA_OK || (status == IGRA_OUT_OF_MEMORY && !is_done));
        CHECK(!igra_shutdown() && igra_live_objects() == 0 && igra_allocated_bytes() == 0);
    }
    CHECK(granted > 1);
    printf("%s survived %d refusals\n", name, granted - 1);
}

static void save_a_world_with_removed_colliders(void) {
    static IgraCollider colliders[COUNT];
    IgraWorld world;
    for (int i = 0; i < COUNT; i++) colliders[i].body.position.x = (float)i, colliders[i].layers = 1;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, colliders, COUNT, ids));
    CHECK_OK(igra_world_remove(world, ids, REMOVED));
    CHECK_OK(igra_world_save(world, save, sizeof save, &save_size));
    CHECK_OK(igra_world_destroy(world));
}

static IgraStatus load_the_world(void) {
    IgraWorld world;
    IgraStatus status = igra_world_load(save, save_size, &world);
    return status ? status : igra_world_destroy(world);
}

/* COUNT ids fill a hash table to the brim. */
static IgraStatus fill_trees(void) {
    IgraBoxTree octree;
    IgraKdTree kdtree;
    CHECK(!igra_boxtree_create(3, &octree) && !igra_kdtree_create(3, &kdtree));
    IgraStatus status = igra_boxtree_insert(octree, ids, &boxes[0]->x, COUNT, NULL);
    if (!status) status = igra_kdtree_insert(kdtree, ids, &boxes[0]->x, sizeof *boxes, COUNT, NULL);
    CHECK(!igra_boxtree_destroy(octree) && !igra_kdtree_destroy(kdtree));
    return status;
}

/* The root has BRANCHES moves, and the first starts a line of PLIES forced ones. */
static IgraStatus search_and_play(IgraGame game, uint32_t algorithm) {
    IgraOpponentOptions options;
    IgraOpponent opponent;
    IgraDecision decision;
    CHECK_OK(igra_opponent_options_init(&options, sizeof options));
    options.algorithm = algorithm, options.max_depth = 400, options.max_nodes = 2000000, options.table_bytes = 1 << 16;
    if (algorithm == IGRA_GAME_SEARCH_MONTE_CARLO) options.max_nodes = 5000;
    IgraStatus status = igra_opponent_create(&options, &opponent);
    if (status) return status;
    status = igra_opponent_think(opponent, game, 0, &decision);
    CHECK_OK(igra_opponent_destroy(opponent));
    return status;
}

static IgraStatus play_a_wide_and_long_game(void) {
    static IgraGameTreeNode nodes[1 + BRANCHES + PLIES] = {{.first_child = 1, .child_count = BRANCHES}};
    for (uint32_t ply = 0; ply < PLIES; ply++) {
        IgraGameTreeNode *node = &nodes[ply ? BRANCHES + ply : 1];
        node->first_child = BRANCHES + ply + 1, node->child_count = 1;
    }
    IgraGame game;
    IgraStatus status = igra_game_create_tree(nodes, 1 + BRANCHES + PLIES, 2, NULL, NULL, &game);
    if (status) return status;
    for (uint32_t algorithm = 0; algorithm < 4 && !status; algorithm++) status = search_and_play(game, algorithm);
    for (uint32_t ply = 0; ply < PLIES && !status; ply++) status = igra_game_play(game, ply ? BRANCHES + ply : 1);
    CHECK_OK(igra_game_destroy(game));
    return status;
}

static IgraStatus give_a_new_field_goals(void) {
    static IgraCell goals[COUNT];
    IgraFlowField field;
    uint64_t before, after;
    CHECK(!igra_flow_field_create(&field) && !igra_flow_field_hash(field, &before));
    IgraStatus status = igra_flow_field_move_goals(field, goals, COUNT);
    CHECK(!status || (!igra_flow_field_hash(field, &after) && after == before));
    CHECK_OK(igra_flow_field_destroy(field));
    return status;
}

/* A walker that is half way through a small graph starts afresh on a large one. */
static IgraStatus move_a_walker_to_a_large_graph(void) {
    static const IgraGraphEdge EDGES[] = {{0, 1, 1}, {1, 2, 1}};
    IgraGraph small, large;
    IgraGraphWalker walker, loaded;
    IgraPath path;
    uint32_t size;
    int refusal = large_requests_left;
    large_requests_left = -1;
    CHECK(!igra_graph_create(3, EDGES, 2, NULL, &small) && !igra_graph_create(COUNT, EDGES, 2, NULL, &large));
    CHECK(!igra_graph_walker_create(&walker) && !igra_graph_walker_plan(walker, small, 0, 2, 1, &path));
    large_requests_left = refusal;
    IgraStatus status = igra_graph_walker_plan(walker, large, 0, 1, 0, &path);
    if (status) {
        CHECK(!igra_graph_walker_save(walker, save, sizeof save, &size) && !igra_graph_walker_load(save, size, &loaded));
        CHECK_OK(igra_graph_walker_destroy(loaded));
    }
    CHECK(!igra_graph_walker_destroy(walker) && !igra_graph_destroy(small) && !igra_graph_destroy(large));
    return status;
}

static IgraStatus self_test(void) {
    uint64_t hash;
    return igra_self_test(&hash);
}

int main(void) {
    CHECK_OK(igra_set_thread_count(1));
    save_a_world_with_removed_colliders();
    sweep("Loading a world", load_the_world);
    for (uint32_t i = 0; i < COUNT; i++) ids[i] = i, boxes[i][0].x = boxes[i][1].x = (float)i;
    sweep("Filling trees", fill_trees);
    sweep("A game", play_a_wide_and_long_game);
    sweep("Moving goals", give_a_new_field_goals);
    sweep("A walker", move_a_walker_to_a_large_graph);
    sweep("The self-test", self_test);
    return 0;
}
