/* Readers, a writer, destroy and shutdown race on one tree. A reader sees one whole rebuild or is refused. */
#define _DEFAULT_SOURCE
#include "check.h"
#include <pthread.h>
#include <unistd.h>

enum { ROUNDS = 30, POINTS = 3000, READERS = 2 };

static IgraKdTree tree;
static float points[2][POINTS][3];

static int carries_on(IgraStatus status) {
    CHECK(status == IGRA_OK || status == IGRA_BUSY || status == IGRA_INVALID_HANDLE);
    usleep(50);
    return status != IGRA_INVALID_HANDLE;
}

/* The two sets lie 1 and 2 above the queries, so every answer of one batch has the same distance. */
static void *read_until_destroyed(void *answers) {
    float queries[POINTS][3] = {{0}};
    IgraNeighbor nearest[POINTS];
    int32_t found[POINTS];
    IgraStatus status;
    for (int i = 0; i < POINTS; i++) queries[i][0] = 10.0f * (float)i;
    for (uint32_t count = POINTS; carries_on(status = igra_kdtree_nearest(tree, *queries, 12, count, 1, NULL, nearest, found));) {
        for (uint32_t i = 0; i < count && status == IGRA_OK; i++)
            CHECK(nearest[i].id == i && nearest[i].distance_squared == nearest[0].distance_squared);
        *(int *)answers += status == IGRA_OK;
        count = POINTS + 2 - count;
    }
    return NULL;
}

static void *write_until_destroyed(void *unused) {
    for (int set = 1; carries_on(igra_kdtree_rebuild(tree, *points[set], 12, POINTS, NULL)); set ^= 1) usleep(500);
    return unused;
}

int main(void) {
    int answers[READERS] = {0};
    for (int set = 0; set < 2; set++)
        for (int i = 0; i < POINTS; i++) points[set][i][0] = 10.0f * (float)i, points[set][i][1] = 1.0f + (float)set;
    for (int round = 0; round < ROUNDS; round++) {
        pthread_t threads[READERS + 1];
        CHECK_OK(igra_kdtree_create(3, &tree));
        CHECK_OK(igra_kdtree_rebuild(tree, *points[0], 12, POINTS, NULL));
        for (int i = 0; i < READERS; i++) CHECK(!pthread_create(&threads[i], NULL, read_until_destroyed, &answers[i]));
        CHECK(!pthread_create(&threads[READERS], NULL, write_until_destroyed, NULL));
        for (uint32_t size = 2; size < 6; size++) {
            usleep(3000);
            CHECK_OK(size % 2 ? igra_shutdown() : igra_set_thread_count(size));
        }
        CHECK_OK(igra_kdtree_destroy(tree));
        for (int i = 0; i <= READERS; i++) CHECK(!pthread_join(threads[i], NULL));
        CHECK(igra_live_objects() == 0);
    }
    CHECK(answers[0] + answers[1] > 0);
    CHECK_OK(igra_shutdown());
    return 0;
}
