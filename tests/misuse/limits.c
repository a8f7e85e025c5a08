/* Every stated size, exceeded by one, is refused within a cap on memory and time, and before any array is read. */
#define _DEFAULT_SOURCE
#include "../c/check.h"
#include <sys/mman.h>
#include <sys/resource.h>

enum { MOST_BYTES = 16 << 20, MOST_SECONDS = 2 };

static int refused;

#define REFUSES(call) (CHECK((call) == IGRA_LIMIT_EXCEEDED && strstr(last_error(), "`")), refused++)

/* Stands for every array. Touching it crashes. */
static void *sealed;
/* Stands for every new handle, and for small results. */
static uint64_t out[8];

static void exceed_library(void) {
    REFUSES(igra_set_thread_count(IGRA_MAX_THREADS + 1));
    IgraMat4 matrix = {0};
    REFUSES(igra_transform_points(&matrix, sealed, 12, IGRA_MAX_COUNT + 1, sealed, 12));
    REFUSES(igra_transform_points(&matrix, sealed, IGRA_MAX_STRIDE + 4, 2, sealed, 12));
    REFUSES(igra_world_load(sealed, IGRA_MAX_SAVE_BYTES + 1, (void *)out));
}

static void exceed_collision(void) {
    IgraVec3 scale = {1, 1, 1};
    IgraWorld world;
    CHECK_OK(igra_world_create(&world));
    REFUSES(igra_compound_create(sealed, IGRA_MAX_PARTS + 1, (void *)out));
    REFUSES(igra_compound_create_polygon(sealed, IGRA_MAX_POLYGON_POINTS + 1, (void *)out));
    REFUSES(igra_mesh_create(sealed, 12, 3, sealed, IGRA_MAX_TRIANGLES + 1, NULL, (void *)out));
    REFUSES(igra_mesh_create_heightfield(2, IGRA_MAX_TRIANGLES / 2 + 2, sealed, NULL, &scale, NULL, (void *)out));
    REFUSES(igra_mesh_create_hull(sealed, 12, IGRA_MAX_HULL_POINTS + 1, (void *)out));
    REFUSES(igra_mesh_create_polygon(sealed, IGRA_MAX_HULL_POINTS / 2 + 1, (void *)out));
    REFUSES(igra_mesh_create_chain(sealed, IGRA_MAX_TRIANGLES + 2, 0, (void *)out));
    REFUSES(igra_cull_boxes(sealed, IGRA_MAX_PLANES + 1, sealed, 1, sealed));
    REFUSES(igra_cull_spheres(sealed, IGRA_MAX_PLANES + 1, sealed, 1, sealed));
    REFUSES(igra_world_add(world, sealed, IGRA_MAX_WORLD_OBJECTS + 1, sealed));
    REFUSES(igra_world_edit_heightfield(world, 0, 0, 0, 2, IGRA_MAX_TRIANGLES / 2 + 2, sealed, NULL));
    REFUSES(igra_world_add_projectiles(world, sealed, IGRA_MAX_WORLD_OBJECTS + 1, sealed));
    REFUSES(igra_world_add_projectiles_2d(world, sealed, IGRA_MAX_WORLD_OBJECTS + 1, sealed));
    REFUSES(igra_graph_create_from_waypoints(world, sealed, 12, IGRA_MAX_WAYPOINTS + 1, 1, NULL, (void *)out));
    IgraAabb vast = {{0, 0, 0}, {IGRA_MAX_GRID_SIDE, 1, IGRA_MAX_GRID_SIDE}};
    REFUSES(igra_grid_create_from_world(world, &vast, NULL, NULL, (void *)out));
    CHECK_OK(igra_world_destroy(world));
}

static void exceed_trees(void) {
    IgraKdTree points;
    IgraBoxTree boxes;
    CHECK_OK(igra_kdtree_create(3, &points));
    CHECK_OK(igra_boxtree_create(3, &boxes));
    REFUSES(igra_kdtree_rebuild(points, sealed, 12, IGRA_MAX_TREE_ITEMS + 1, NULL));
    REFUSES(igra_kdtree_nearest(points, sealed, 12, 1, IGRA_MAX_TREE_ITEMS + 1, NULL, sealed, sealed));
    REFUSES(igra_boxtree_insert(boxes, sealed, sealed, IGRA_MAX_TREE_ITEMS + 1, NULL));
    CHECK_OK(igra_kdtree_destroy(points));
    CHECK_OK(igra_boxtree_destroy(boxes));
}

static void exceed_paths(void) {
    IgraGraph graph;
    IgraCrowd crowd;
    CHECK_OK(igra_graph_create(IGRA_MAX_ALL_PAIRS_NODES + 1, NULL, 0, NULL, &graph));
    CHECK_OK(igra_crowd_create(NULL, &crowd));
    REFUSES(igra_grid_create(IGRA_MAX_GRID_SIDE + 1, 1, sealed, NULL, (void *)out));
    REFUSES(igra_grid_create(IGRA_MAX_GRID_SIDE, IGRA_MAX_GRID_CELLS / IGRA_MAX_GRID_SIDE + 1, sealed, NULL, (void *)out));
    REFUSES(igra_graph_create(IGRA_MAX_GRAPH_NODES + 1, sealed, 1, NULL, (void *)out));
    REFUSES(igra_graph_create(2, sealed, IGRA_MAX_GRAPH_EDGES + 1, NULL, (void *)out));
    REFUSES(igra_graph_create_from_matrix(IGRA_MAX_MATRIX_NODES + 1, sealed, NULL, (void *)out));
    REFUSES(igra_all_pairs_create(graph, (void *)out));
    REFUSES(igra_navmesh_create(sealed, 12, 3, sealed, IGRA_MAX_NAVMESH_TRIANGLES + 1, NULL, NULL, 0, NULL, (void *)out));
    REFUSES(igra_navmesh_create(sealed, 12, 3, sealed, 1, NULL, sealed, IGRA_MAX_NAVMESH_TRIANGLES + 1, NULL, (void *)out));
    REFUSES(igra_crowd_add(crowd, sealed, IGRA_MAX_AGENTS + 1, sealed));
    REFUSES(igra_crowd_set_path(crowd, 0, sealed, IGRA_MAX_CROWD_PATH_POINTS + 1, 0));
    REFUSES(igra_crowd_set_profile_area_cost(crowd, IGRA_MAX_CROWD_PROFILES, 0, 1));
    CHECK_OK(igra_graph_destroy(graph));
    CHECK_OK(igra_crowd_destroy(crowd));
}

static void exceed_search(void) {
    IgraGameOptions game = {sizeof game, IGRA_MAX_TABLE_BYTES + 1};
    REFUSES(igra_game_create_reversi(&game, (void *)out));
    REFUSES(igra_game_create_in_a_row(IGRA_MAX_BOARD_SIDE + 1, 3, 3, 0, NULL, (void *)out));
    REFUSES(igra_game_create_tree(sealed, IGRA_MAX_GAME_TREE_NODES + 1, 2, NULL, NULL, (void *)out));
    IgraOpponentOptions opponents[3];
    for (int i = 0; i < 3; i++) CHECK_OK(igra_opponent_options_init(&opponents[i], sizeof *opponents));
    opponents[0].table_bytes = IGRA_MAX_TABLE_BYTES + 1;
    opponents[1].max_depth = IGRA_MAX_SEARCH_DEPTH + 1;
    opponents[2].deals = IGRA_MAX_DEALS + 1;
    for (int i = 0; i < 3; i++) REFUSES(igra_opponent_create(&opponents[i], (void *)out));
}

static void exceed_gameplay(void) {
    IgraItemCatalog catalog;
    IgraInventory inventory;
    CHECK_OK(igra_item_catalog_create(NULL, 0, &catalog));
    CHECK_OK(igra_inventory_create(catalog, 1, 1, &inventory));
    REFUSES(igra_maze_create(0, IGRA_MAX_MAZE_SIDE + 1, IGRA_MAX_MAZE_SIDE, NULL, (void *)out));
    REFUSES(igra_match3_create(0, IGRA_MAX_MATCH3_SIDE + 1, 8, NULL, (void *)out));
    REFUSES(igra_item_catalog_create(sealed, IGRA_MAX_ITEM_KINDS + 1, (void *)out));
    REFUSES(igra_inventory_create(catalog, IGRA_MAX_INVENTORY_SLOTS + 1, 1, (void *)out));
    REFUSES(igra_inventory_exchange(inventory, sealed, IGRA_MAX_EXCHANGE_STACKS + 1, NULL, 0, (void *)out));
    REFUSES(igra_bit_vector_create(IGRA_MAX_BIT_VECTOR_LENGTH + 1, (void *)out));
    CHECK_OK(igra_inventory_destroy(inventory));
    CHECK_OK(igra_item_catalog_destroy(catalog));
}

static void exceed_objects(void) {
    IgraBitVector vector;
    for (int i = 0; i < IGRA_MAX_OBJECTS; i++) CHECK_OK(igra_bit_vector_create(0, &vector));
    CHECK(igra_bit_vector_create(0, &vector) == IGRA_LIMIT_EXCEEDED);
    CHECK_OK(igra_bit_vector_destroy(vector));
    CHECK_OK(igra_bit_vector_create(0, &vector));
}

static void cap(int resource, rlim_t most) {
    struct rlimit limit;
    CHECK(!getrlimit(resource, &limit));
    limit.rlim_cur = most ? most : limit.rlim_max;
    CHECK(!setrlimit(resource, &limit));
}

int main(void) {
    sealed = mmap(NULL, (size_t)1 << 34, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(sealed != MAP_FAILED);
    cap(RLIMIT_DATA, MOST_BYTES);
    cap(RLIMIT_CPU, MOST_SECONDS);
    /* The cap bites: the largest vector that is allowed does not fit. */
    CHECK(igra_bit_vector_create(IGRA_MAX_BIT_VECTOR_LENGTH, (void *)out) == IGRA_OUT_OF_MEMORY);
    exceed_library();
    exceed_collision();
    exceed_trees();
    exceed_paths();
    exceed_search();
    exceed_gameplay();
    CHECK(igra_live_objects() == 0);

    cap(RLIMIT_DATA, 0);
    cap(RLIMIT_CPU, 0);
    exceed_objects();
    printf("%d sizes past their limits were refused\n", refused);
    return 0;
}
