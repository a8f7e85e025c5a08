/* Where the pool's threads cannot start, or only some of them, work runs on the caller and gives the same bits. */
#define _GNU_SOURCE
#include "check.h"
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>

static int threads_left, refusals;

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
    if (threads_left-- <= 0) return refusals++, EAGAIN;
    return (__extension__(__typeof__(pthread_create) *) dlsym(RTLD_NEXT, "pthread_create"))(thread, attributes, start, argument);
}

int main(void) {
    for (int allowed = 0; allowed <= 2; allowed++) {
        uint64_t hash;
        threads_left = allowed;
        CHECK_OK(igra_set_thread_count(4));
        CHECK_OK(igra_self_test(&hash));
        CHECK(refusals == allowed + 1);
        CHECK_OK(igra_shutdown());
    }
    return 0;
}
