/* Loads, uses, shuts down and unloads the library, over and over. Nothing may leak. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <igra.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* More rounds than a process has thread keys. */
enum { WARM_ROUNDS = 20, ROUNDS = 1100, POINTS = 4000 };

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
/* Calls an export without linking to it. */
#define LOADED(name) (__extension__(__typeof__(name) *) dlsym(library, #name))

static void query(void *library) {
    static float points[POINTS][3];
    static IgraNeighbor neighbors[POINTS][4];
    static int32_t found[POINTS];
    for (int i = 0; i < POINTS; i++) points[i][i % 3] = (float)i;
    IgraKdTree tree;
    REQUIRE(library && LOADED(igra_set_thread_count)(2) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_create)(3, &tree) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_rebuild)(tree, *points, 12, POINTS, NULL) == IGRA_OK);
    REQUIRE(LOADED(igra_kdtree_nearest)(tree, *points, 12, POINTS, 4, NULL, *neighbors, found) == IGRA_OK);
    REQUIRE(neighbors[77][0].id == 77);
    REQUIRE(LOADED(igra_kdtree_destroy)(tree) == IGRA_OK && LOADED(igra_kdtree_destroy)(tree) == IGRA_INVALID_HANDLE);
}

static void *use_once(void *library) {
    query(library);
    REQUIRE(LOADED(igra_shutdown)() == IGRA_OK);
    return NULL;
}

static long threads(void) {
    char line[256];
    long count = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status)) sscanf(line, "Threads: %ld", &count);
    fclose(status);
    return count;
}

static void from_a_thread_that_ends(void *library) {
    pthread_t thread;
    REQUIRE(!pthread_create(&thread, NULL, use_once, library) && !pthread_join(thread, NULL));
}

static void from_this_thread(void *library) { use_once(library); }

static long heap_after(int rounds, void (*use)(void *)) {
    while (rounds--) {
        void *library = dlopen("libigra.so", RTLD_NOW);
        use(library);
        /* If it stayed mapped, its statics would hide a leak. */
        REQUIRE(!dlclose(library) && !dlopen("libigra.so", RTLD_NOW | RTLD_NOLOAD));
    }
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

static void check(const char *name, void (*use)(void *)) {
    long before = heap_after(WARM_ROUNDS, use), growth = heap_after(ROUNDS, use) - before;
    printf("%d rounds from %s grew the heap by %ld bytes\n", ROUNDS, name, growth);
    /* The smallest block that one round could leak is 32 bytes. */
    REQUIRE(growth < 16 * ROUNDS && threads() <= 2);
}

int main(void) {
    check("threads that end", from_a_thread_that_ends);
    check("a thread that lives on", from_this_thread);

    /* Without a shutdown, the pool's threads keep their code. */
    void *library = dlopen("libigra.so", RTLD_NOW);
    query(library);
    REQUIRE(!dlclose(library) && dlopen("libigra.so", RTLD_NOW | RTLD_NOLOAD));
    return 0;
}
