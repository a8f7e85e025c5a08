/* A yard that is baked, streamed, carved and asked about, from C. */
#include "check.h"

#define NEAR(a, b) ((a) - (b) < 0.01f && (b) - (a) < 0.01f)

static const IgraAabb BOUNDS = {{-12, -2, -12}, {12, 4, 12}};
static const IgraRouteRequest ACROSS = {{-5, 0, 0}, {5, 0, 0}};

static IgraBody box(float x, float y, IgraVec3 half_extents) {
    IgraBody body = {0};
    body.kind = IGRA_SHAPE_BOX;
    body.b = half_extents;
    body.position = (IgraVec3){x, y, 0};
    body.rotation.w = 1;
    return body;
}

static float cost_across(IgraNavMesh mesh, const IgraNavPathOptions *options) {
    IgraNavStep steps[64];
    IgraPath path;
    uint32_t needed;
    CHECK_OK(igra_navmesh_find_paths(mesh, &ACROSS, 1, options, &path, steps, 64, &needed));
    return path.cost;
}

static void stream(IgraNavMesh mesh, IgraWorld world) {
    IgraNavMesh other;
    IgraNavBaker baker;
    IgraBakeProgress progress;
    IgraNavTile tiles[4];
    uint8_t bytes[4096];
    uint64_t revision;
    uint32_t count, size, id;
    CHECK_OK(igra_navmesh_create_empty(&BOUNDS, NULL, NULL, &other));
    CHECK_OK(igra_nav_baker_create(other, world, &BOUNDS, 1, &baker));
    CHECK_OK(igra_nav_baker_advance(baker, 3, &progress));
    CHECK(progress.done == 3 && progress.total == 4);
    CHECK_FAILS(igra_navmesh_apply(other, baker), IGRA_INVALID_ARGUMENT, "only 3 of 4");
    CHECK_OK(igra_nav_baker_cancel(baker));
    CHECK_OK(igra_nav_baker_advance(baker, 0, &progress));
    CHECK_OK(igra_navmesh_apply(other, baker));
    CHECK_OK(igra_nav_baker_destroy(baker));
    CHECK(cost_across(other, NULL) == 10);

    CHECK_OK(igra_navmesh_changed_tiles(other, 0, tiles, 4, &count));
    CHECK(count == 4 && tiles[0].polygon_count > 0);
    CHECK_OK(igra_navmesh_remove_tiles(other, &tiles[0].id, 1));
    CHECK(cost_across(other, NULL) == 0);
    CHECK_OK(igra_navmesh_save_tile(mesh, tiles[0].id, bytes, sizeof bytes, &size));
    CHECK_OK(igra_navmesh_load_tile(other, bytes, size, &id));
    CHECK(id == tiles[0].id && cost_across(other, NULL) == 10);

    CHECK_OK(igra_navmesh_revision(other, &revision));
    CHECK_OK(igra_navmesh_rebake(other, world, &BOUNDS, 1));
    CHECK_OK(igra_navmesh_changed_tiles(other, revision, tiles, 4, &count));
    CHECK(count == 0);
    CHECK_OK(igra_navmesh_destroy(other));
}

static void edit(IgraNavMesh mesh) {
    const IgraBody wall = box(0, 1, (IgraVec3){1, 1, 20}), aside = box(9, 1, (IgraVec3){1, 1, 20});
    const IgraNavLink door = {{-2, 0, 0}, {2, 0, 0}, 0, 1};
    const uint32_t mud = 3;
    IgraNavPathOptions options;
    uint32_t id, link;
    CHECK_OK(igra_navmesh_would_block(mesh, &wall, 1, &ACROSS, 1, NULL, &id));
    CHECK(id == 0);
    CHECK_OK(igra_navmesh_add_obstacles(mesh, &wall, 1, &id));
    CHECK(cost_across(mesh, NULL) == 0);
    CHECK_OK(igra_navmesh_add_links(mesh, &door, 1, &link));
    CHECK(NEAR(cost_across(mesh, NULL), 10));
    CHECK_OK(igra_navmesh_switch_links(mesh, &link, 1, 0));
    CHECK(cost_across(mesh, NULL) == 0);
    CHECK_OK(igra_navmesh_remove_links(mesh, &link, 1));
    CHECK_OK(igra_navmesh_move_obstacles(mesh, &id, &aside, 1));
    CHECK(NEAR(cost_across(mesh, NULL), 10));
    CHECK_OK(igra_navmesh_remove_obstacles(mesh, &id, 1));
    CHECK_FAILS(igra_navmesh_remove_obstacles(mesh, &id, 1), IGRA_INVALID_ARGUMENT, "ids[0]");

    CHECK_OK(igra_navmesh_add_volumes(mesh, &wall, &mud, 1, &id));
    CHECK_OK(igra_nav_path_options_init(&options, sizeof options));
    options.area_costs[mud] = 4;
    options.clearance = 1;
    CHECK(NEAR(cost_across(mesh, &options), 16));
    CHECK_OK(igra_navmesh_remove_obstacles(mesh, &id, 1));
}

static void ask(IgraNavMesh mesh) {
    const IgraVec3 above = {8, 1, 0}, shift = {4, 0, 3}, goals[] = {{-9, 0, 0}, {2, 0, 0}};
    IgraNavPlace place, near;
    IgraNavHit wall, hit;
    IgraNavReach reached[32];
    IgraNavStep steps[8];
    IgraNavFace faces[64];
    IgraNavEdge edges[128];
    IgraVec3 corners[192];
    IgraRandom random;
    IgraPath path;
    uint64_t polygons[16];
    uint32_t count, corner_count, chosen;
    CHECK_OK(igra_navmesh_locate(mesh, &above, sizeof above, 1, NULL, &place));
    CHECK(place.outcome == IGRA_FOUND && place.point.x == 8 && place.point.y == 0);
    CHECK_OK(igra_navmesh_nearest_walls(mesh, &place, 1, 5, NULL, &wall));
    CHECK(wall.distance > 1.3f && wall.distance <= 1.5f && NEAR(wall.normal.x, -1));
    CHECK_OK(igra_navmesh_raycast(mesh, &place, &shift, 1, NULL, &hit));
    CHECK(hit.end.outcome == IGRA_PARTIAL && NEAR(hit.distance, 1.25f * wall.distance));
    CHECK_OK(igra_navmesh_slide(mesh, &place, &shift, 1, NULL, &hit));
    CHECK(NEAR(hit.end.point.x, wall.end.point.x) && NEAR(hit.end.point.z, 3));
    CHECK_OK(igra_random_seed(1, 0, &random));
    CHECK_OK(igra_navmesh_random_points_near(mesh, &place, 1, NULL, &random, 1, &near));
    CHECK(near.point.x >= 7 && near.point.x <= 9 && near.point.x != 8);
    CHECK_OK(igra_navmesh_reachable(mesh, &place, 0.5f, NULL, reached, 32, &count));
    CHECK(count > 0 && reached[0].polygon == place.polygon);

    CHECK_OK(igra_navmesh_find_path_to_nearest(mesh, &above, goals, 2, NULL, &path, &chosen, steps, 8, &count));
    CHECK(chosen == 1 && NEAR(path.cost, 6) && count == 2);
    CHECK_OK(igra_navmesh_find_corridors(mesh, &ACROSS, 1, NULL, &path, polygons, 16, &count));
    CHECK(count >= 2 && polygons[count - 1] == place.polygon);
    CHECK_OK(igra_navmesh_polygon(mesh, place.polygon, NULL, corners, 192, &count));
    CHECK(count >= 3);
    CHECK_OK(igra_navmesh_triangles(mesh, corners, 192, &corner_count));
    CHECK_OK(igra_navmesh_faces(mesh, NULL, faces, 64, &count));
    CHECK(count > 0 && corner_count == 3 * count && faces[0].b.x == corners[1].x);
    CHECK_OK(igra_navmesh_edges(mesh, NULL, edges, 128, &count));
    CHECK(count >= 12 && edges[0].link == IGRA_NO_ID);
}

int main(void) {
    IgraWorld world;
    IgraCollider ground;
    IgraBakeOptions options;
    IgraNavMesh mesh;
    IgraNavSearch search;
    IgraPath path;
    uint32_t id;
    CHECK_OK(igra_world_create(&world));
    CHECK_OK(igra_collider_init(&ground));
    ground.body = box(0, -1, (IgraVec3){10, 1, 10});
    ground.flags = IGRA_COLLIDER_STATIC;
    CHECK_OK(igra_world_add(world, &ground, 1, &id));
    CHECK_OK(igra_bake_options_init(&options, sizeof options));
    options.cell_size = 1e-4f;
    CHECK_FAILS(igra_navmesh_bake(world, &BOUNDS, NULL, &options, &mesh), IGRA_INVALID_ARGUMENT, "options.cell_size");
    CHECK_OK(igra_navmesh_bake(world, &BOUNDS, NULL, NULL, &mesh));
    stream(mesh, world);
    edit(mesh);
    ask(mesh);

    /* A search keeps its mesh alive. */
    CHECK_OK(igra_nav_search_create(mesh, &search));
    CHECK_OK(igra_navmesh_destroy(mesh));
    CHECK_OK(igra_nav_search_start(search, &ACROSS, NULL));
    CHECK_OK(igra_nav_search_advance(search, 0, &path));
    CHECK(path.cost == 10);
    CHECK_OK(igra_nav_search_destroy(search));
    CHECK_OK(igra_world_destroy(world));
    return 0;
}
