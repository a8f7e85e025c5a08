/* Igra takes its memory from a lent allocator, counts it, gives it all back, and survives any refusal. */
#include "check.h"

typedef struct Heap { uint64_t bytes; long requests_left; } Heap;
typedef struct Header { void *start; uint64_t size, alignment; } Header;

static Heap heap = {0, -1};

static void *allocate(uint64_t size, uint64_t alignment, void *user) {
    CHECK(user == &heap && size > 0 && alignment >= 16 && !(alignment & (alignment - 1)));
    if (heap.requests_left == 0) return NULL;
    heap.requests_left--;
    char *start = malloc((size_t)(sizeof(Header) + alignment + size)), *block = start + sizeof(Header);
    block += alignment - (uintptr_t)block % alignment;
    ((Header *)block)[-1] = (Header){start, size, alignment};
    heap.bytes += size;
    return memset(block, 0xCD, (size_t)size);
}

static void deallocate(void *block, uint64_t size, uint64_t alignment, void *user) {
    Header header = ((Header *)block)[-1];
    CHECK(user == &heap && header.size == size && header.alignment == alignment);
    heap.bytes -= size;
    free(header.start);
}

static void lend(void) {
    IgraAllocator allocator = {0};
    CHECK_FAILS(igra_set_allocator(&allocator), IGRA_INVALID_ARGUMENT, "`allocator.struct_size` is 0");
    allocator.struct_size = sizeof allocator, allocator.user = &heap, allocator.allocate = allocate;
    CHECK_FAILS(igra_set_allocator(&allocator), IGRA_INVALID_ARGUMENT, "`allocator.deallocate` is null");
    allocator.deallocate = deallocate;
    CHECK_OK(igra_set_allocator(&allocator));
    /* This allocator has no lock. */
    CHECK_OK(igra_set_thread_count(1));
}

static void every_byte_is_the_hosts_and_is_counted(void) {
    IgraMaze maze;
    uint64_t hash;
    CHECK_OK(igra_self_test(&hash));
    CHECK_OK(igra_maze_create(1, 300, 200, NULL, &maze));
    CHECK(heap.bytes > 300 * 200 && igra_allocated_bytes() == heap.bytes);
    CHECK_FAILS(igra_set_allocator(NULL), IGRA_INVALID_ARGUMENT, "while Igra holds memory");
    CHECK_OK(igra_maze_destroy(maze));
}

static IgraStatus create_an_opponent(void) {
    IgraOpponent opponent;
    IgraStatus status = igra_opponent_create(NULL, &opponent);
    return status ? status : igra_opponent_destroy(opponent);
}

/* Building a mesh grows arrays and then shrinks them. */
static IgraStatus create_a_terrain(void) {
    static const float HEIGHTS[300 * 300] = {0};
    IgraVec3 scale = {1, 1, 1};
    IgraMesh mesh;
    IgraStatus status = igra_mesh_create_heightfield(300, 300, HEIGHTS, NULL, &scale, NULL, &mesh);
    return status ? status : igra_mesh_destroy(mesh);
}

/* Refuses every request from the first on, then from the second on, and so on until none is refused. */
static void starve(IgraStatus (*call)(void)) {
    for (long granted = 0, is_done = 0; !is_done; granted++) {
        heap.requests_left = granted;
        IgraStatus status = call();
        is_done = heap.requests_left > 0;
        heap.requests_left = -1;
        CHECK(status == IGRA_OK ? granted > 0 : status == IGRA_OUT_OF_MEMORY && !is_done);
        CHECK_OK(igra_shutdown());
        CHECK(igra_live_objects() == 0);
    }
}

int main(void) {
    lend();
    every_byte_is_the_hosts_and_is_counted();
    starve(create_an_opponent);
    starve(create_a_terrain);
    /* Apple's locks are on the heap, and stay. */
#ifndef __APPLE__
    CHECK(heap.bytes == 0 && igra_allocated_bytes() == 0);
    CHECK_OK(igra_set_allocator(NULL));
    heap.requests_left = 0;
    CHECK_OK(create_an_opponent());
#endif
    return 0;
}
