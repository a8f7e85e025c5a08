/* Stands in front of glibc's allocator, so that a test can make large requests fail. */
#ifndef SCARCE_MEMORY_H
#define SCARCE_MEMORY_H
#include <errno.h>
#include <stdlib.h>

enum { LARGE_BYTES = 16384 };

/* How many large requests succeed before one fails. Negative is never. */
static int large_requests_left = -1;

#ifdef __GLIBC__
#include <malloc.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);

/* The pool's threads ask too. */
static int is_refused(size_t size) {
    return size >= LARGE_BYTES && __atomic_load_n(&large_requests_left, __ATOMIC_RELAXED) >= 0 &&
           !__atomic_fetch_sub(&large_requests_left, 1, __ATOMIC_RELAXED);
}

void *malloc(size_t size) { return is_refused(size) ? NULL : __libc_malloc(size); }
void *calloc(size_t count, size_t size) { return is_refused(count * size) ? NULL : __libc_calloc(count, size); }

/* Shrinking a block never fails. */
void *realloc(void *block, size_t size) {
    return size > malloc_usable_size(block) && is_refused(size) ? NULL : __libc_realloc(block, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
    return is_refused(size) || !(*block = __libc_memalign(alignment, size)) ? ENOMEM : 0;
}
#endif
#endif
