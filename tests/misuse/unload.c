/* Loads, uses, shuts down and unloads the library, each time from a new thread that outlives it. Nothing may leak. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <igra.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARM_ROUNDS = 20, ROUNDS = 1000, POINTS = 4000 };

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
/* Calls an export without linking to it. */
#define LOADED(name) (__extension__(__typeof__(name) *) dlsym(library, #name))

static void *use_once(void *unused) {
    static float points[POINTS][3];
    static IgraNeighbor neighbors[POINTS][4];
    static int32_t found[POINTS];
    for (int i = 0; i < POINTS; i++) points[i][i % 3] = (float)i;
    void *library = dlopen("libigra.so", RTLD_NOW);
    IgraKdTree tree;
    REQUIRE(library && LOADED(igra_set_thread_count)(2) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_create)(3, &tree) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_rebuild)(tree, *points, 12, POINTS, NULL) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_nearest)(tree, *points, 12, POINTS, 4, NULL, *neighbors, found) == IGRA_OK);
    REQUIRE(neighbors[77][0].id == 77);
    REQUIRE(LOADED(igra_kdtree_destroy)(tree) == IGRA_OK && LOADED(igra_kdtree_destroy)(tree) == IGRA_INVALID_HANDLE);
    REQUIRE(LOADED(igra_shutdown)() == IGRA_OK && !dlclose(library));
    return unused;
}

static long threads(void) {
    char line[256];
    long count = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status)) sscanf(line, "Threads: %ld", &count);
    fclose(status);
    return count;
}

static long heap_after(int rounds) {
    for (pthread_t thread; rounds--;) REQUIRE(!pthread_create(&thread, NULL, use_once, NULL) && !pthread_join(thread, NULL));
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

int main(void) {
    long before = heap_after(WARM_ROUNDS), growth = heap_after(ROUNDS) - before;
    printf("%d rounds grew the heap by %ld bytes; the library is %s\n", ROUNDS, growth,
           dlopen("libigra.so", RTLD_NOW | RTLD_NOLOAD) ? "still mapped" : "unmapped");
    /* The smallest block that one round could leak is 32 bytes. */
    REQUIRE(growth < 16 * ROUNDS && threads() <= 3);
    return 0;
}
