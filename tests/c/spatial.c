/* The KD-tree and the quadtree, from C. */
#include "check.h"

typedef struct Enemy { int health; float position[2]; } Enemy;

static void a_kdtree_reads_positions_inside_structs(void) {
    const Enemy enemies[] = {{1, {4, 0}}, {1, {0, 3}}, {1, {-3, 0}}};
    const uint32_t layers[] = {1, 2, 1};
    const float queries[] = {0, 0, NAN, 0};
    IgraKdTree tree;
    IgraNeighbor neighbors[8];
    int32_t found[2];
    CHECK_FAILS(igra_kdtree_create(4, &tree), IGRA_INVALID_ARGUMENT, "`dimensions` is 4");
    CHECK_OK(igra_kdtree_create(2, &tree));
    CHECK_OK(igra_kdtree_rebuild(tree, enemies[0].position, sizeof(Enemy), 3, layers));
    CHECK_FAILS(igra_kdtree_rebuild(tree, queries, 8, 2, NULL), IGRA_INVALID_ARGUMENT, "igra_kdtree_rebuild: `points[1]`");

    CHECK_OK(igra_kdtree_nearest(tree, queries, 8, 2, 4, NULL, neighbors, found));
    CHECK(found[0] == 3 && found[1] == IGRA_INVALID_ITEM && neighbors[4].id == IGRA_NO_ID);
    CHECK(neighbors[0].id == 1 && neighbors[1].id == 2 && neighbors[2].id == 0 && neighbors[3].id == IGRA_NO_ID);
    CHECK(neighbors[2].distance_squared == 16);

    IgraNearestOptions options;
    CHECK_OK(igra_nearest_options_init(&options, sizeof options));
    options.layers = 1;
    options.max_distance = 3;
    CHECK_OK(igra_kdtree_nearest(tree, queries, 8, 1, 4, &options, neighbors, found));
    CHECK(found[0] == 1 && neighbors[0].id == 2);

    const IgraSeeker seeker = {{0, 0, 0}, 10, {0, 0, 0}, 0, IGRA_ALL_LAYERS, 1};
    IgraSlots slots;
    uint32_t needed;
    CHECK(igra_kdtree_within(tree, &seeker, 1, &slots, neighbors, 1, &needed) == IGRA_BUFFER_TOO_SMALL);
    CHECK(needed == 2 && slots.outcome == IGRA_FOUND && slots.count == 2 && neighbors[0].id == 2);

    const float strengths[] = {5, 9, 1};
    IgraTarget target = {0};
    CHECK_OK(igra_kdtree_choose(tree, &seeker, 1, strengths, 3, &target));
    CHECK(target.outcome == IGRA_FOUND && target.id == 0 && target.position.x == 4);
    CHECK_OK(igra_kdtree_destroy(tree));
}

static void a_quadtree_takes_boxes_and_lines_as_floats(void) {
    const uint32_t ids[] = {7, 9};
    const float boxes[] = {0, 0, 1, 1, 500, 0, 501, 1}, right_of_100[] = {1, 0, -100}, ray[] = {600, 1, -2, 0};
    IgraBoxTree tree;
    IgraSlots slots;
    IgraBoxHit hits[2];
    uint32_t found[2], needed;
    CHECK_OK(igra_boxtree_create(2, &tree));
    CHECK_OK(igra_boxtree_insert(tree, ids, boxes, 2, NULL));
    CHECK_OK(igra_boxtree_in_frusta(tree, right_of_100, 1, 1, IGRA_ALL_LAYERS, &slots, found, 2, &needed));
    CHECK(needed == 1 && found[0] == 9);
    CHECK_OK(igra_boxtree_along_rays(tree, ray, 1, INFINITY, IGRA_ALL_LAYERS, &slots, hits, 2, &needed));
    CHECK(needed == 2 && hits[0].id == 9 && hits[0].distance == 99 && hits[1].id == 7);
    CHECK_OK(igra_boxtree_destroy(tree));
}

int main(void) {
    a_kdtree_reads_positions_inside_structs();
    a_quadtree_takes_boxes_and_lines_as_floats();
    return 0;
}
