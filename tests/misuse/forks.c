/* A child that is forked while the pool runs has none of its threads. It still gets answers, and can shut down. */
#define _DEFAULT_SOURCE
#include "check.h"
#include <sys/wait.h>
#include <unistd.h>

enum { POINTS = 3000, FORKS = 100 };

static float points[POINTS][3];

static void query(IgraKdTree tree) {
    static IgraNeighbor neighbors[POINTS][4];
    static int32_t found[POINTS];
    memset(neighbors, 0, sizeof neighbors);
    CHECK_OK(igra_kdtree_nearest(tree, *points, 12, POINTS, 4, NULL, *neighbors, found));
    for (uint32_t i = 0; i < POINTS; i++) CHECK(neighbors[i][0].id == i);
}

int main(void) {
    IgraKdTree tree;
    for (int i = 0; i < POINTS; i++) points[i][i % 3] = (float)i;
    CHECK_OK(igra_set_thread_count(8));
    CHECK_OK(igra_kdtree_create(3, &tree));
    CHECK_OK(igra_kdtree_rebuild(tree, *points, 12, POINTS, NULL));
    for (int round = 0, status; round < FORKS; round++) {
        query(tree);
        if (fork() == 0) {
            alarm(60);
            query(tree);
            CHECK_OK(igra_shutdown());
            CHECK_OK(igra_set_thread_count(2));
            query(tree);
            _exit(0);
        }
        CHECK(wait(&status) > 0 && status == 0);
    }
    return 0;
}
