/* A GDNative library for Godot 3: a crowd crosses a dungeon while turrets shoot the nearest enemy that they can see.
 * Godot's vectors have Igra's layout, so they pass without conversion. */
#include <gdnative_api_struct.gen.h>
#include <igra.h>
#include <stddef.h>

enum { ENEMIES = 500, TURRETS = 14, HEALTH = 120 };
_Static_assert(sizeof(godot_vector3) == sizeof(IgraVec3), "Godot must be built with 32-bit floats");

static const godot_gdnative_core_api_struct *api;
static IgraGrid grid;
static IgraFlowField field;
static IgraCrowd crowd;
static IgraKdTree tree;
static IgraCell entrance, turret_cells[TURRETS];
static IgraVec3 turrets[TURRETS];
static int health[ENEMIES];

#define CHECK(call) report((call), __func__, __LINE__)

static void report(IgraStatus status, const char *function, int line) {
    char message[256];
    if (status == IGRA_OK) return;
    igra_last_error(message, sizeof message);
    api->godot_print_error(message, function, __FILE__, line);
}

static IgraVec3 centre(IgraCell cell) { return (IgraVec3){cell.x + 0.5f, 0, cell.y + 0.5f}; }

static int64_t integer(const godot_array *arguments, int index) {
    return api->godot_variant_as_int(api->godot_array_operator_index_const(arguments, index));
}

static void add_enemies(IgraMaze maze, uint64_t seed) {
    IgraCell cells[ENEMIES];
    IgraCrowdAgent agents[ENEMIES];
    IgraCrowdCommand orders[ENEMIES];
    uint32_t ids[ENEMIES], found;
    IgraSpawnOptions spread;
    CHECK(igra_spawn_options_init(&spread, sizeof spread));
    spread.spacing = 1;
    CHECK(igra_maze_spawn_points(maze, seed, ENEMIES, &spread, cells, &found));
    for (uint32_t i = 0; i < ENEMIES; i++) {
        agents[i] = (IgraCrowdAgent){centre(cells[i % found]), 0.3f, 3, 20, 0, 1, 1};
        orders[i] = (IgraCrowdCommand){i, IGRA_CROWD_COMMAND_FOLLOW, {0, 0, 0}, 1, 0};
        health[i] = HEALTH;
    }
    CHECK(igra_crowd_create(NULL, &crowd));
    CHECK(igra_crowd_add(crowd, agents, ENEMIES, ids));
    CHECK(igra_crowd_command(crowd, orders, ENEMIES));
}

/* battle_start(seed, width, height) returns a byte for each cell, where 0 is a wall. */
GDN_EXPORT godot_variant battle_start(godot_array *arguments) {
    uint64_t seed = integer(arguments, 0);
    uint32_t width = integer(arguments, 1), height = integer(arguments, 2), count;
    IgraMaze maze;
    IgraMazeOptions options;
    IgraCell goal;
    IgraOutcome outcome;
    CHECK(igra_maze_options_init(&options, sizeof options));
    options.corridor_width = 2;
    options.loops = 0.3f;
    CHECK(igra_maze_create(seed, width, height, &options, &maze));
    CHECK(igra_maze_path_grid(maze, NULL, &grid));
    CHECK(igra_maze_route(maze, &entrance, &goal, &count));
    CHECK(igra_flow_field_create(&field));
    CHECK(igra_flow_field_start(field, grid, &goal, 1, NULL));
    CHECK(igra_flow_field_advance(field, grid, 0, &outcome));
    CHECK(igra_kdtree_create(3, &tree));
    CHECK(igra_maze_spawn_points(maze, seed + 1, TURRETS, NULL, turret_cells, &count));
    for (uint32_t i = 0; i < TURRETS; i++) turrets[i] = centre(turret_cells[i]);
    add_enemies(maze, seed);

    godot_pool_byte_array terrain;
    godot_variant result;
    api->godot_pool_byte_array_new(&terrain);
    api->godot_pool_byte_array_resize(&terrain, width * height);
    godot_pool_byte_array_write_access *access = api->godot_pool_byte_array_write(&terrain);
    CHECK(igra_maze_terrain(maze, api->godot_pool_byte_array_write_access_ptr(access), width * height, &count));
    api->godot_pool_byte_array_write_access_destroy(access);
    api->godot_variant_new_pool_byte_array(&result, &terrain);
    api->godot_pool_byte_array_destroy(&terrain);
    CHECK(igra_maze_destroy(maze));
    return result;
}

/* Writes both ends of each beam, and returns how many ends there are. */
static int shoot(const IgraVec3 *enemies, IgraVec3 *beams) {
    IgraNeighbor nearest[TURRETS];
    IgraPathRequest lines[TURRETS];
    IgraOutcome sight[TURRETS];
    int32_t found[TURRETS];
    int ends = 0;
    CHECK(igra_kdtree_rebuild(tree, &enemies->x, sizeof *enemies, ENEMIES, NULL));
    CHECK(igra_kdtree_nearest(tree, &turrets->x, sizeof *turrets, TURRETS, 1, NULL, nearest, found));
    for (int i = 0; i < TURRETS; i++) {
        IgraVec3 target = enemies[nearest[i].id];
        lines[i] = (IgraPathRequest){turret_cells[i], {(int32_t)target.x, (int32_t)target.z}};
    }
    CHECK(igra_grid_line_of_sight(grid, lines, TURRETS, NULL, sight));
    for (int i = 0; i < TURRETS; i++) {
        if (sight[i] != IGRA_FOUND) continue;
        beams[ends++] = (IgraVec3){turrets[i].x, 1.2f, turrets[i].z};
        beams[ends++] = enemies[nearest[i].id];
        health[nearest[i].id] -= 3;
    }
    return ends;
}

/* Enemies that die or arrive start again from the entrance. */
static void respawn(void) {
    IgraCrowdEvent events[ENEMIES];
    IgraCrowdCommand orders[2 * ENEMIES];
    uint32_t happened, count = 0;
    CHECK(igra_crowd_events(crowd, events, ENEMIES, &happened));
    for (uint32_t i = 0; i < happened; i++)
        if (events[i].kind == IGRA_CROWD_EVENT_ARRIVED) health[events[i].agent] = 0;
    for (uint32_t i = 0; i < ENEMIES; i++) {
        if (health[i] > 0) continue;
        health[i] = HEALTH;
        orders[count++] = (IgraCrowdCommand){i, IGRA_CROWD_COMMAND_TELEPORT, centre(entrance), 0, 0};
        orders[count++] = (IgraCrowdCommand){i, IGRA_CROWD_COMMAND_FOLLOW, {0, 0, 0}, 1, 0};
    }
    CHECK(igra_crowd_command(crowd, orders, count));
}

static void append(godot_array *array, const IgraVec3 *points, int count) {
    godot_pool_vector3_array pool;
    godot_variant item;
    api->godot_pool_vector3_array_new(&pool);
    for (int i = 0; i < count; i++) api->godot_pool_vector3_array_append(&pool, (const godot_vector3 *)&points[i]);
    api->godot_variant_new_pool_vector3_array(&item, &pool);
    api->godot_array_append(array, &item);
    api->godot_variant_destroy(&item);
    api->godot_pool_vector3_array_destroy(&pool);
}

/* battle_step() advances 1/30 s, and returns the positions of the enemies, the turrets and the beams' ends. */
GDN_EXPORT godot_variant battle_step(godot_array *arguments) {
    IgraVec3 enemies[ENEMIES], beams[2 * TURRETS];
    (void)arguments;
    CHECK(igra_crowd_step_on_grid(crowd, grid, &field, 1, 1.0f / 30, enemies, sizeof *enemies, NULL, 0, ENEMIES));
    int ends = shoot(enemies, beams);
    respawn();

    godot_array state;
    godot_variant result;
    api->godot_array_new(&state);
    append(&state, enemies, ENEMIES);
    append(&state, turrets, TURRETS);
    append(&state, beams, ends);
    api->godot_variant_new_array(&result, &state);
    api->godot_array_destroy(&state);
    return result;
}

GDN_EXPORT void godot_gdnative_init(godot_gdnative_init_options *options) { api = options->api_struct; }

GDN_EXPORT void godot_gdnative_terminate(godot_gdnative_terminate_options *options) {
    (void)options;
    igra_kdtree_destroy(tree);
    igra_crowd_destroy(crowd);
    igra_flow_field_destroy(field);
    igra_grid_destroy(grid);
    igra_shutdown();
}
