/* Whichever thread sends the first large batch, the pool gets the same workers, and that thread is left as it was. */
#define _GNU_SOURCE
#include "threads.h"
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct Placement { int nice, policy; cpu_set_t cores; } Placement;

static Placement placement_of(int thread) {
    Placement placement = {getpriority(PRIO_PROCESS, (id_t)thread), sched_getscheduler(thread), {{0}}};
    CHECK(!sched_getaffinity(thread, sizeof placement.cores, &placement.cores));
    return placement;
}

static int is_same(Placement a, Placement b) { return a.nice == b.nice && a.policy == b.policy && CPU_EQUAL(&a.cores, &b.cores); }

static void pin(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    CHECK(!sched_setaffinity(0, sizeof one, &one));
}

static void be_nice(void) { CHECK(!setpriority(PRIO_PROCESS, 0, 19)); }
static void be_idle(void) { CHECK(!sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0})); }
/* These two do nothing without privilege. */
static void be_urgent(void) { setpriority(PRIO_PROCESS, 0, -10); }
static void be_real_time(void) { sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){1}); }

static void (*const CHANGES[])(void) = {pin, be_nice, be_idle, be_urgent, be_real_time};

static void *call_first(void *change) {
    CHANGES[*(size_t *)change]();
    Placement before = placement_of(0);
    run_large_batches();
    CHECK(is_same(placement_of(0), before));
    return NULL;
}

static void check_pool(Placement usual, int workers) {
    int ids[IGRA_MAX_THREADS];
    run_large_batches();
    CHECK(find_workers(ids) == workers);
    for (int i = 0; i < workers; i++) CHECK(is_same(placement_of(ids[i]), usual));
    CHECK_OK(igra_shutdown());
    wait_for_no_workers();
}

int main(void) {
    int ids[IGRA_MAX_THREADS];
    alarm(600);
    if (getpriority(PRIO_PROCESS, 0) < 0) CHECK(!setpriority(PRIO_PROCESS, 0, 0));
    Placement usual = placement_of(0);
    run_large_batches();
    int workers = find_workers(ids);
    check_pool(usual, workers);

    /* The only thread of the process is pinned for a while. */
    pin();
    run_large_batches();
    CHECK(!sched_setaffinity(0, sizeof usual.cores, &usual.cores));
    check_pool(usual, workers);

    /* Root can raise a thread's priority again and others cannot, so root runs this as both. */
    do {
        for (size_t change = 0; change < sizeof CHANGES / sizeof *CHANGES; change++) {
            pthread_t thread;
            CHECK(!pthread_create(&thread, NULL, call_first, &change) && !pthread_join(thread, NULL));
            check_pool(usual, workers);
        }
    } while (getuid() == 0 && !setuid(65534));
    return 0;
}
