/* A path round the corner of an L-shaped floor, and over a link, from C. */
#include "check.h"

int main(void) {
    const IgraVec3 vertices[] = {{0, 0, 0}, {4, 0, 0}, {4, 0, 1}, {0, 0, 1}, {3, 0, 1}, {4, 0, 5}, {3, 0, 5},
                                 {0, 9, 0}, {1, 9, 0}, {0, 9, 1}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 2, 5, 4, 5, 6, 7, 8, 9, 0, 0, 1};
    const IgraNavLink ladder = {{0, 0, 0}, {0, 9, 0}, 1, 0};
    const IgraRouteRequest requests[] = {{{0, 0, 1}, {3, 0, 5}}, {{0, 0, 1}, {1, 9, 0}}};
    IgraNavMesh mesh;
    IgraNavMeshInfo info;
    IgraNavStep steps[8];
    IgraNavWalk walk;
    IgraPath paths[2];
    uint32_t needed;
    CHECK_FAILS(igra_navmesh_create(vertices, 12, 9, indices, 6, NULL, NULL, 0, NULL, &mesh), IGRA_INVALID_ARGUMENT, "triangle 4");
    CHECK_OK(igra_navmesh_create(vertices, 12, 10, indices, 6, NULL, &ladder, 1, NULL, &mesh));
    CHECK_OK(igra_navmesh_info(mesh, &info));
    CHECK(info.triangle_count == 5 && info.skipped_triangles == 1 && info.skipped_links == 0);

    CHECK_OK(igra_navmesh_find_paths(mesh, requests, 2, NULL, paths, steps, 8, &needed));
    CHECK(paths[0].cost == 7 && paths[0].count == 3 && steps[1].point.x == 3 && steps[1].point.z == 1);
    CHECK(paths[1].cost == 11 && steps[paths[1].offset + 1].link == 0);
    CHECK_OK(igra_navmesh_walk(mesh, requests, 1, NULL, &walk));
    CHECK(walk.end.outcome == IGRA_PARTIAL && walk.normal.z == -1);
    CHECK_OK(igra_navmesh_destroy(mesh));
    return 0;
}
