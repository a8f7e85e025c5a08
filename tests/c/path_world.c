#include "check.h"

static IgraWorld world_with_a_pillar(void) {
    IgraWorld world;
    IgraCollider pillar;
    uint32_t id;
    memset(&pillar, 0, sizeof pillar);
    pillar.body.kind = IGRA_SHAPE_SPHERE;
    pillar.body.radius = 0.25f;
    pillar.body.rotation.w = 1;
    pillar.layers = 1;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_world_add(world, &pillar, 1, &id));
    return world;
}

int main(void) {
    const IgraAabb bounds = {{-2.5f, -1, -2.5f}, {2.5f, 1, 2.5f}};
    const IgraRouteRequest request = {{-2, 0, -2}, {2, 0, 2}};
    IgraWorld world = world_with_a_pillar();
    IgraWalkOptions walk;
    IgraGrid grid;
    IgraGraph graph;
    IgraPath path;
    IgraVec3 points[4];
    uint32_t needed;
    CHECK_OK(igra_walk_options_init(&walk, sizeof walk));
    walk.radius = 0.25f;
    walk.on_ground = 0;
    CHECK_OK(igra_grid_create_from_world(world, &bounds, &walk, NULL, &grid));
    CHECK(igra_grid_waypoints(grid, points, 1, &needed) == IGRA_BUFFER_TOO_SMALL && needed == 4);
    CHECK_OK(igra_grid_waypoints(grid, points, 4, &needed));
    CHECK_OK(igra_graph_create_from_waypoints(world, points, sizeof *points, 4, INFINITY, &walk, &graph));
    CHECK_OK(igra_graph_find_routes(graph, world, &request, 1, &walk, &path, points, 4, &needed));
    CHECK(path.outcome == IGRA_FOUND && needed == 3);
    CHECK_NEAR(path.cost, 6.324555);
    CHECK_OK(igra_graph_destroy(graph));
    CHECK_OK(igra_grid_destroy(grid));
    CHECK_OK(igra_world_destroy(world));
    return 0;
}
