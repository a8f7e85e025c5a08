#include "check.h"

static uint8_t bytes[1 << 18], other_bytes[1 << 18];
static uint32_t size, other_size;
static uint64_t before, after;
static IgraHistory history;

/* Makes `twin` from the object's save, and puts the object in the history. */
#define TWIN(kind, object, twin, ...)                                           \
    CHECK_OK(igra_##kind##_save(object, bytes, sizeof bytes, &size));           \
    CHECK_OK(igra_##kind##_load(__VA_ARGS__));                                  \
    CHECK_OK(igra_history_add(history, object.bits))
#define PLAIN_TWIN(kind, object) TWIN(kind, object[0], object[1], bytes, size, &object[1])

#define HASHES(kind, object) (igra_##kind##_hash(object[0], &before) || igra_##kind##_hash(object[1], &after))
#define CHECK_SAME(kind, object) CHECK(!HASHES(kind, object) && before == after)
/* It has changed since its twin was made, until the twin copies it. */
#define CATCH_UP(kind, object)                                                  \
    CHECK(!HASHES(kind, object) && before != after);                            \
    CHECK_OK(igra_##kind##_copy(object[1], object[0]));                         \
    CHECK_SAME(kind, object)
#define DESTROY(kind, object) CHECK(!igra_##kind##_destroy(object[0]) && !igra_##kind##_destroy(object[1]))

#define EACH(DO)                                                                                                            \
    DO(world, world); DO(crowd, crowd); DO(grid, grid); DO(flow_field, field); DO(fog, fog); DO(grid_search, grid_search);  \
    DO(grid_walker, grid_walker); DO(graph, graph); DO(graph_search, graph_search); DO(graph_walker, graph_walker);         \
    DO(nav_baker, baker); DO(navmesh, mesh); DO(kdtree, points); DO(boxtree, boxes); DO(match3, board);                     \
    DO(bit_vector, flags); DO(opponent, opponent)
#define ALL(DO) EACH(DO); DO(nav_search, nav_search); DO(inventory, bag); DO(game, game)

static IgraWorld world[2];
static IgraCrowd crowd[2];
static IgraGrid grid[2];
static IgraFlowField field[2];
static IgraFog fog[2];
static IgraGridSearch grid_search[2];
static IgraGridWalker grid_walker[2];
static IgraGraph graph[2];
static IgraGraphSearch graph_search[2];
static IgraGraphWalker graph_walker[2];
static IgraNavMesh mesh[2];
static IgraNavSearch nav_search[2];
static IgraNavBaker baker[2];
static IgraKdTree points[2];
static IgraBoxTree boxes[2];
static IgraInventory bag[2];
static IgraMatch3 board[2];
static IgraGame game[2];
static IgraOpponent opponent[2];
static IgraBitVector flags[2];

static void create(void) {
    static const uint8_t terrain[] = {1, 1, 1, 1, 1, 1};
    const IgraGraphEdge edges[] = {{0, 1, 1}, {1, 2, 1}};
    const IgraAabb bounds = {{-4, -1, -4}, {4, 3, 4}};
    const IgraItemKind kind = {1, 0, 0, 1, 9, 1};
    IgraItemCatalog catalog;
    IgraCollider ground;
    uint32_t id;
    CHECK_OK(igra_collider_init(&ground));
    ground.body.kind = IGRA_SHAPE_BOX, ground.body.b = (IgraVec3){4, 0.5f, 4}, ground.flags = IGRA_COLLIDER_STATIC;
    CHECK(!igra_world_create(world) && !igra_world_add(world[0], &ground, 1, &id) && !igra_crowd_create(NULL, crowd));
    CHECK(!igra_grid_create(3, 2, terrain, NULL, grid) && !igra_flow_field_create(field));
    CHECK(!igra_fog_create(grid[0], 1, NULL, fog));
    CHECK(!igra_grid_search_create(grid_search) && !igra_grid_walker_create(grid_walker));
    CHECK(!igra_graph_create(3, edges, 2, NULL, graph) && !igra_graph_search_create(graph_search));
    CHECK(!igra_graph_walker_create(graph_walker));
    CHECK(!igra_navmesh_bake(world[0], &bounds, NULL, NULL, mesh) && !igra_nav_search_create(mesh[0], nav_search));
    CHECK(!igra_nav_baker_create(mesh[0], world[0], &bounds, 1, baker) && !igra_kdtree_create(2, points));
    CHECK(!igra_boxtree_create(3, boxes));
    CHECK(!igra_item_catalog_create(&kind, 1, &catalog) && !igra_inventory_create(catalog, 2, 2, bag));
    CHECK(!igra_match3_create(1, 6, 6, NULL, board) && !igra_game_create_in_a_row(4, 4, 3, 0, NULL, game));
    CHECK(!igra_opponent_create(NULL, opponent) && !igra_bit_vector_create(9, flags));
    CHECK(!igra_history_create(4, &history));
    EACH(PLAIN_TWIN);
    TWIN(nav_search, nav_search[0], nav_search[1], mesh[1], bytes, size, &nav_search[1]);
    TWIN(inventory, bag[0], bag[1], catalog, bytes, size, &bag[1]);
    TWIN(game, game[0], game[1], bytes, size, NULL, &game[1]);
    CHECK_OK(igra_item_catalog_destroy(catalog));
}

static void change_everything(void) {
    const IgraCell corner = {0, 0}, far = {2, 1};
    const IgraRouteRequest across = {{-2, 0.5f, -2}, {2, 0.5f, 2}};
    const IgraNavLink link = {across.start, across.goal, 0, 0};
    const float box[] = {0, 0, 0, 1, 1, 1};
    uint32_t id = 0;
    IgraViewer viewer = {corner, 2, 0, {0, 0}, 0, 0};
    IgraCrowdAgent agent;
    IgraBakeProgress progress;
    IgraDecision decision;
    IgraPath path;
    CHECK(!igra_world_set_layers_touch(world[0], 0, 1, 0) && !igra_grid_fill(grid[0], 1, 0, 1, 1, 5));
    CHECK(!igra_flow_field_start(field[0], grid[0], &far, 1, NULL));
    CHECK(!igra_fog_update(fog[0], grid[0], &viewer, 1, &other_size));
    CHECK(!igra_grid_search_start(grid_search[0], grid[0], &corner, &far, 1, NULL));
    CHECK(!igra_grid_walker_set_goal(grid_walker[0], grid[0], &far, NULL));
    CHECK(!igra_graph_set_weights(graph[0], &id, box, 1));
    CHECK(!igra_graph_search_start(graph_search[0], graph[0], 0, 2, NULL));
    CHECK(!igra_graph_walker_plan(graph_walker[0], graph[0], 0, 2, 1, &path));
    CHECK(!igra_nav_search_start(nav_search[0], &across, NULL));
    CHECK(!igra_kdtree_insert(points[0], &id, box, 8, 1, NULL) && !igra_boxtree_insert(boxes[0], &id, box, 1, NULL));
    CHECK(!igra_navmesh_add_links(mesh[0], &link, 1, &id) && !igra_nav_baker_advance(baker[0], 1, &progress));
    CHECK(!igra_crowd_agent_init(&agent) && !igra_crowd_add(crowd[0], &agent, 1, &id));
    CHECK(!igra_inventory_set_max_weight(bag[0], 5) && !igra_match3_shuffle(board[0]) && !igra_game_play(game[0], 5));
    CHECK(!igra_opponent_think(opponent[0], game[0], 10, &decision) && !igra_bit_vector_set(flags[0], 3, 1));
}

int main(void) {
    uint8_t gold = 10, input = 7;
    uint64_t hashes[2], hash;
    uint32_t tick, end;
    IgraDifference difference;
    IgraHistoryInfo held;
    IgraStateInfo saved;
    IgraOpponentOptions options;
    IgraReplay replay[2];
    create();
    ALL(CHECK_SAME);
    CHECK(!igra_kdtree_dimensions(points[1], &size) && size == 2 && !igra_boxtree_dimensions(boxes[1], &size));
    CHECK(size == 3);
    CHECK(!igra_opponent_get_options(opponent[1], &options, sizeof options) && options.max_nodes == 500000);
    CHECK_OK(igra_history_keep(history, 0, &gold, 1, &hashes[0]));
    change_everything();
    gold = 5;
    CHECK_OK(igra_history_keep(history, 1, &gold, 1, &hashes[1]));
    CHECK(!igra_history_hash(history, 0, &hash) && hash == hashes[0] && hash != hashes[1]);

    /* A buffer that is too small changes nothing. */
    CHECK_FAILS(igra_history_roll_back(history, 0, NULL, 0, &size), IGRA_BUFFER_TOO_SMALL, "1 are needed");
    CHECK(!igra_history_compare(history, 1, &gold, 1, &difference) && !difference.found);
    CHECK(!igra_history_roll_back(history, 0, &gold, 1, &size) && gold == 10);
    ALL(CHECK_SAME);
    CHECK(!igra_history_compare(history, 1, &gold, 1, &difference) && difference.found && difference.object_index == 0);
    CHECK(!strcmp(difference.text, "tick 1, object 0 (collision world), layer matrix 0: 4294967293 against 4294967295"));
    CHECK_OK(igra_history_roll_back(history, 1, &gold, 1, &size));
    ALL(CATCH_UP);
    CHECK_OK(igra_history_recall(history, 0, flags[0].bits, flags[1].bits));
    CHECK(!igra_bit_vector_count_ones(flags[1], &size) && size == 0);
    CHECK_FAILS(igra_history_recall(history, 0, flags[0].bits, grid[1].bits), IGRA_INVALID_HANDLE,
                "`into` is not a live IgraBitVector");

    CHECK(!igra_replay_create(8, replay) && !igra_replay_record(replay[0], history, 0, &input, 1));
    CHECK(!igra_replay_record(replay[0], history, 1, NULL, 0));
    CHECK(!igra_replay_save(replay[0], bytes, sizeof bytes, &size));
    CHECK(!igra_replay_load(bytes, size, replay + 1) && !igra_replay_ticks(replay[1], &tick, &end) && tick == 0);
    CHECK(end == 2);
    CHECK(!igra_replay_difference(replay[0], replay[1], &difference) && !difference.found);
    CHECK(!igra_replay_inputs(replay[1], 0, bytes, 1, &size) && size == 1 && bytes[0] == input);
    CHECK(!igra_replay_keyframe(replay[1], 1, bytes, sizeof bytes, &size));
    CHECK(!igra_history_load_tick(history, bytes, size, &tick));
    CHECK(!igra_history_info(history, &held) && held.tick_count == 1 && held.newest == tick && held.object_count == 20);
    CHECK(!igra_history_data(history, 0, &gold, 1, &other_size) && gold == 10);
    change_everything();
    CHECK(!igra_history_keep(history, 1, &gold, 1, &hash) && !igra_replay_verify(replay[1], history, 1, &difference));
    CHECK(difference.found && difference.object_index == IGRA_NO_ID && strstr(difference.text, "the game's data"));

    CHECK(!igra_history_keep(history, 0, &gold, 1, &hash));
    CHECK(!igra_history_save_tick(history, 0, other_bytes, sizeof other_bytes, &other_size));
    CHECK(!igra_state_info(bytes, size, &saved) && saved.hash == hashes[0] && saved.object_count == 20);
    CHECK(saved.data_size == 1);
    CHECK(!igra_state_difference(bytes, size, other_bytes, other_size, &difference) && difference.found);
    CHECK(difference.item == 0);

    CHECK_FAILS(igra_history_add(history, replay[0].bits), IGRA_INVALID_HANDLE, "not a live object that changes");
    CHECK_FAILS(igra_history_add(history, grid[0].bits), IGRA_INVALID_ARGUMENT, "already in the history");
    CHECK_OK(igra_history_add(history, grid[1].bits));
    ALL(DESTROY);
    CHECK_FAILS(igra_history_keep(history, 2, NULL, 0, &hash), IGRA_INVALID_ARGUMENT,
                "IgraWorld, object 0, that has been destroyed");
    CHECK_OK(igra_history_remove(history, world[0].bits));
    DESTROY(replay, replay);
    CHECK(!igra_history_destroy(history) && igra_live_objects() == 0);
    return 0;
}
