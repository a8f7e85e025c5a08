/* The inputs that take the most stack, for the stack suite to measure: those that make each tree as deep as it gets,
 * batches large enough for the SIMD and pooled paths, and overlaps that need the expanding polytope. */
#include "check.h"

enum { COUNT = 6000, QUERIES = 300, ROOM = QUERIES * COUNT };

static uint32_t ids[COUNT], needed;
static IgraSlots slots[QUERIES];
/* Room for any list of results. */
static uint64_t results[ROOM];
#define RESULTS ((void *)results)

/* From `greatest` down to almost 0 in a geometric series, along each axis in turn. A split by area or by space peels
 * off only a few of these at each level. */
static IgraVec3 spiral(int index, double greatest) {
    float far = (float)(greatest * pow(1e-20 / greatest, (double)index / COUNT));
    return (IgraVec3){index % 3 == 0 ? far : 0, index % 3 == 1 ? far : 0, index % 3 == 2 ? far : 0};
}

static void query_trees(IgraBoxTree boxes, IgraKdTree points) {
    static const float EVERYWHERE[6] = {-1e15f, -1e15f, -1e15f, 1e15f, 1e15f, 1e15f}, RAY[6] = {-1, 0, 0, 1, 0, 0};
    static const float PLANE[4] = {1, 0, 0, 1}, RADIUS = 1e15f, ORIGINS[QUERIES][3];
    static int32_t found[QUERIES];
    for (uint32_t k = 1; k <= 100; k *= 10) {
        CHECK_OK(igra_boxtree_nearest(boxes, *ORIGINS, 12, QUERIES, k, NULL, RESULTS, found));
        CHECK_OK(igra_kdtree_nearest(points, *ORIGINS, 12, QUERIES, k, NULL, RESULTS, found));
    }
    CHECK_OK(igra_kdtree_in_boxes(points, EVERYWHERE, 1, ~0u, slots, RESULTS, ROOM, &needed));
    CHECK_OK(igra_boxtree_in_boxes(boxes, EVERYWHERE, 1, ~0u, slots, RESULTS, ROOM, &needed));
    CHECK_OK(igra_boxtree_in_spheres(boxes, *ORIGINS, &RADIUS, 1, ~0u, slots, RESULTS, ROOM, &needed));
    CHECK_OK(igra_boxtree_along_rays(boxes, RAY, 1, RADIUS, ~0u, slots, RESULTS, ROOM, &needed));
    CHECK_OK(igra_boxtree_in_frusta(boxes, PLANE, 1, 1, ~0u, slots, RESULTS, ROOM, &needed));
    CHECK_OK(igra_boxtree_cells(boxes, RESULTS, ROOM / 8, &needed));
}

static void deep_trees(void) {
    static IgraVec3 corners[COUNT][2];
    IgraBoxTree boxes;
    IgraKdTree points;
    CHECK_OK(igra_boxtree_create(3, &boxes));
    CHECK_OK(igra_kdtree_create(3, &points));
    for (int is_spiral = 0; is_spiral < 2; is_spiral++) {
        /* With one far box first, a pile on the origin splits every level in one insertion. */
        for (int i = 0; i < COUNT; i++) corners[i][0] = corners[i][1] = spiral(is_spiral || !i ? i : COUNT, 1e15);
        CHECK_OK(igra_boxtree_insert(boxes, ids, &corners[0]->x, 1, NULL));
        CHECK_OK(igra_boxtree_insert(boxes, ids + 1, &corners[1]->x, COUNT - 1, NULL));
        CHECK_OK(igra_kdtree_rebuild(points, &corners[0]->x, 24, COUNT, NULL));
        query_trees(boxes, points);
        CHECK_OK(igra_boxtree_remove(boxes, ids, COUNT));
    }
    CHECK_OK(igra_boxtree_destroy(boxes));
    CHECK_OK(igra_kdtree_destroy(points));
}

static void query_world(IgraWorld world, IgraBody body) {
    static IgraShapeQuery queries[QUERIES];
    static IgraRay rays[QUERIES];
    static IgraVec3 steps[2] = {{0.1f, -0.1f, 0}, {0, 0.1f, 0.1f}};
    for (int i = 0; i < QUERIES; i++) {
        queries[i] = (IgraShapeQuery){.body = body, .direction = {1, 0, 0}, .max_distance = 5, .layers = 1};
        rays[i] = (IgraRay){{-1, -1, -1}, {1, 1, 1}, 5, 1};
    }
    CHECK_OK(igra_world_raycast(world, rays, NULL, QUERIES, NULL, RESULTS));
    CHECK_OK(igra_world_raycast_all(world, rays, NULL, 2, NULL, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_cast(world, queries, 2, NULL, RESULTS));
    CHECK_OK(igra_world_nearest(world, queries, 2, NULL, RESULTS));
    CHECK_OK(igra_world_cast_all(world, queries, 2, NULL, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_overlap(world, queries, 20, NULL, slots, RESULTS, ROOM, &needed));
    IgraSweepQuery sweep = {.body = body, .movement = {0.1f, 0, 0}, .turn = {0, 0.1f, 0}, .layers = 1, .ignore = IGRA_NO_ID};
    IgraCastOptions every;
    CHECK_OK(igra_cast_options_init(&every, sizeof every));
    every.every_part = 1;
    queries[0].ignore = IGRA_NO_ID;
    CHECK_OK(igra_world_raycast_all(world, rays, NULL, 1, &every, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_cast_all(world, queries, 1, &every, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_overlap_parts(world, queries, 1, NULL, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_sweep_all(world, &sweep, 1, NULL, slots, RESULTS, ROOM / 8, &needed));
    CHECK_OK(igra_world_push_out(world, queries, 1, NULL, RESULTS));
    IgraCollider character = {.body = {.kind = IGRA_SHAPE_BOX, .b = {0.3f, 0.3f, 0.3f}}, .layers = 1};
    uint32_t id;
    CHECK_OK(igra_world_add(world, &character, 1, &id));
    CHECK_OK(igra_world_move_characters(world, &id, steps, 1, NULL, RESULTS));
    CHECK_OK(igra_world_save(world, RESULTS, ROOM, &needed));
    CHECK_OK(igra_world_destroy(world));
    CHECK_OK(igra_world_load(RESULTS, needed, &world));
    CHECK_OK(igra_world_destroy(world));
}

static void deep_worlds(void) {
    static IgraVec3 vertices[COUNT], ball[60];
    static IgraCollider colliders[COUNT];
    static uint32_t issued[COUNT];
    for (int i = 0; i < COUNT; i++) vertices[i] = spiral(i, IGRA_MAX_COORDINATE);
    for (int i = 0; i < 60; i++) ball[i] = (IgraVec3){sinf((float)i) * cosf(7.0f * (float)i), cosf((float)i), sinf((float)i) * sinf(7.0f * (float)i)};
    IgraMesh mesh, hull;
    IgraCompound compound;
    IgraWorld world;
    CHECK_OK(igra_mesh_create(vertices, 12, COUNT, ids, COUNT / 3, NULL, &mesh));
    CHECK_OK(igra_mesh_create_hull(ball, 12, 60, &hull));
    IgraBody round = {.kind = IGRA_SHAPE_MESH, .b = {1, 1, 1}, .geometry = hull.bits}, parts[2] = {round, round};
    CHECK_OK(igra_compound_create(parts, 2, &compound));
    IgraBody nested = {.kind = IGRA_SHAPE_COMPOUND, .geometry = compound.bits};

    colliders[0] = (IgraCollider){.body = nested, .layers = 1};
    colliders[1] = (IgraCollider){.body = {.kind = IGRA_SHAPE_MESH, .b = {1, 1, 1}, .geometry = mesh.bits}, .layers = 1};
    for (int i = 2; i < COUNT; i++) colliders[i] = (IgraCollider){.body = {.position = vertices[i]}, .layers = 1, .flags = IGRA_COLLIDER_STATIC};
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, colliders, COUNT, issued));
    CHECK_OK(igra_world_update_contacts(world));
    query_world(world, nested);
    CHECK_OK(igra_compound_destroy(compound));
    CHECK_OK(igra_mesh_destroy(hull));
    CHECK_OK(igra_mesh_destroy(mesh));
}

/* A strip of tiles three levels deep, as a part of a compound that is queried with itself. */
static void deep_terrain(void) {
    enum { COLUMNS = 9000 };
    static float heights[2 * COLUMNS];
    static uint8_t solid[COLUMNS];
    IgraVec3 scale = {1, 1, 1};
    IgraMesh mesh;
    IgraCompound compound;
    IgraWorld world;
    uint32_t issued[2];
    solid[0] = 1;
    CHECK_OK(igra_mesh_create_heightfield(COLUMNS, 2, heights, solid, &scale, NULL, &mesh));
    IgraBody strip = {.kind = IGRA_SHAPE_MESH, .b = scale, .geometry = mesh.bits};
    CHECK_OK(igra_compound_create(&strip, 1, &compound));
    IgraCollider colliders[2] = {{.body = strip, .layers = 1}, {.body = {.kind = IGRA_SHAPE_COMPOUND, .geometry = compound.bits}, .layers = 1}};
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, colliders, 2, issued));
    CHECK_OK(igra_world_edit_heightfield(world, issued[0], 0, 0, 2, 2, heights, NULL));
    CHECK_OK(igra_world_read_heightfield(world, issued[0], 0, 0, 2, 2, RESULTS));
    query_world(world, colliders[1].body);
    CHECK_OK(igra_compound_destroy(compound));
    CHECK_OK(igra_mesh_destroy(mesh));
}

static void deep_dungeon(void) {
    IgraMazeOptions options;
    IgraMaze maze;
    CHECK_OK(igra_maze_options_init(&options, sizeof options));
    options.max_room_size = options.min_room_size;
    CHECK_OK(igra_maze_create(1, IGRA_MAX_MAZE_SIDE, 24, &options, &maze));
    CHECK_OK(igra_maze_destroy(maze));
}

/* Random values seldom make a possible board. */
static void set_up_a_game(void) {
    uint8_t board[64];
    IgraGame game;
    CHECK_OK(igra_game_create_draughts(NULL, &game));
    CHECK_OK(igra_game_board(game, board, sizeof board, &needed));
    CHECK_OK(igra_game_set_up(game, board, needed, 0));
    CHECK_OK(igra_game_destroy(game));
}

int main(void) {
    uint64_t hash;
    for (uint32_t i = 0; i < COUNT; i++) ids[i] = i;
    /* The caller then runs every task of a batch, under the pool's frames. */
    CHECK_OK(igra_set_thread_count(1));
    CHECK_OK(igra_self_test(&hash));
    deep_trees();
    deep_worlds();
    deep_terrain();
    deep_dungeon();
    set_up_a_game();
    return 0;
}
