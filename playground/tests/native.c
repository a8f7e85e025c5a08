/* The native library's answers, for the browser tests to compare with. Without arguments it prints the self-test's
 * hash. Given a saved navigation mesh and two points, it prints the length of the path between them. */
#include "check.h"
#include <inttypes.h>

static uint8_t save[1 << 24];

int main(int count, char **arguments) {
    if (count == 1) {
        uint64_t hash;
        CHECK_OK(igra_self_test(&hash));
        printf("%016" PRIx64 "\n", hash);
        return 0;
    }
    CHECK(count == 3);
    FILE *file = fopen(arguments[1], "rb");
    CHECK(file != NULL);
    uint32_t size = (uint32_t)fread(save, 1, sizeof save, file), needed;
    fclose(file);

    IgraRouteRequest route;
    IgraVec3 *a = &route.start, *b = &route.goal;
    CHECK(sscanf(arguments[2], "%f %f %f %f %f %f", &a->x, &a->y, &a->z, &b->x, &b->y, &b->z) == 6);
    IgraNavMesh mesh;
    IgraPath path;
    IgraNavStep steps[1024];
    CHECK_OK(igra_navmesh_load(save, size, &mesh));
    CHECK_OK(igra_navmesh_find_paths(mesh, &route, 1, NULL, &path, steps, 1024, &needed));
    CHECK(path.outcome == IGRA_FOUND);
    printf("%.2f\n", path.cost);
    CHECK_OK(igra_navmesh_destroy(mesh));
    return 0;
}
