/* Box pairs, and rays against a mesh and a heightfield. */
#include "check.h"

static void pairs(void) {
    IgraAabb boxes[3] = {{{0, 0, 0}, {1, 1, 1}}, {{5, 5, 5}, {6, 6, 6}}, {{1, 1, 1}, {5, 5, 5}}};
    IgraPair found[2];
    uint32_t needed = 0;
    CHECK_FAILS(igra_aabb_pairs(boxes, 3, NULL, 0, &needed), IGRA_BUFFER_TOO_SMALL, "2 are needed");
    CHECK_OK(igra_aabb_pairs(boxes, 3, found, needed, &needed));
    CHECK(found[0].a == 0 && found[0].b == 2 && found[1].a == 1 && found[1].b == 2);
    boxes[1].max.y = 4;
    CHECK_FAILS(igra_aabb_pairs(boxes, 3, found, 2, &needed), IGRA_INVALID_ARGUMENT, "`boxes[1]`");
}

static void rays(void) {
    struct { IgraVec3 position; float other[2]; } vertices[3] = {{{0, 0, 0}, {0}}, {{4, 0, 0}, {0}}, {{0, 4, 0}, {0}}};
    uint32_t indices[3] = {0, 1, 2};
    IgraRay rays[3] = {{{1, 2, 3}, {0, 0, -9}, 3, 0}, {{1, 2, -3}, {0, 0, 1}, INFINITY, 0}, {{0, 0, 0}, {0, 0, 0}, 1, 0}};
    IgraHit hits[3];
    IgraMesh mesh;
    IgraCastOptions options;
    CHECK_OK(igra_mesh_create(&vertices[0].position, sizeof *vertices, 3, indices, 1, NULL, &mesh));
    CHECK_OK(igra_mesh_raycast(mesh, rays, 3, NULL, hits));
    CHECK(hits[0].outcome == IGRA_FOUND && hits[0].distance == 3 && hits[0].u == 0.25f && hits[0].v == 0.5f);
    CHECK(hits[0].id == IGRA_NO_ID && hits[0].triangle == 0 && hits[0].flags == 0 && hits[0].normal.z == 1);
    CHECK(hits[1].flags == IGRA_HIT_BACK_FACE && hits[1].normal.z == -1 && hits[2].outcome == IGRA_INVALID_ITEM);
    CHECK_OK(igra_cast_options_init(&options, sizeof options));
    options.skip_back_faces = 1;
    CHECK_OK(igra_mesh_raycast(mesh, rays, 2, &options, hits));
    CHECK(hits[0].outcome == IGRA_FOUND && hits[1].outcome == IGRA_NONE && hits[1].triangle == IGRA_NO_ID);
    CHECK_OK(igra_mesh_destroy(mesh));
}

static void heightfield(void) {
    float heights[6] = {1, 1, 1, 1, 1, 1};
    uint8_t solid[2] = {1, 0};
    IgraVec3 scale = {10, 2, 10};
    IgraRay rays[2] = {{{5, 9, 5}, {0, -1, 0}, 99, 0}, {{15, 9, 5}, {0, -1, 0}, 99, 0}};
    IgraHit hits[2];
    IgraMesh mesh;
    CHECK_OK(igra_mesh_create_heightfield(3, 2, heights, solid, &scale, NULL, &mesh));
    CHECK_OK(igra_mesh_raycast(mesh, rays, 2, NULL, hits));
    CHECK(hits[0].distance == 7 && hits[0].flags == 0 && hits[1].outcome == IGRA_NONE);
    CHECK_OK(igra_mesh_destroy(mesh));
}

static void outlines(void) {
    const IgraVec2 notched[5] = {{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
    IgraRay ray = {{3, 9, 0}, {0, -1, 0}, 99, 0};
    IgraHit hit;
    IgraMesh chain;
    IgraCompound solid;
    CHECK_OK(igra_mesh_create_chain(notched, 5, 1, &chain));
    CHECK_OK(igra_mesh_raycast(chain, &ray, 1, NULL, &hit));
    CHECK_NEAR(hit.distance, 6.5f);
    CHECK_OK(igra_mesh_destroy(chain));
    CHECK_OK(igra_compound_create_polygon(notched, 5, &solid));
    CHECK_OK(igra_compound_destroy(solid));
}

int main(void) {
    pairs();
    rays();
    heightfield();
    outlines();
    return 0;
}
