/* Batches run on a lent scheduler's threads, with the same bits in any floating-point mode, and Igra starts none. */
#define _DEFAULT_SOURCE
#include "threads.h"
#include <fenv.h>
#include <pthread.h>
#include <unistd.h>

enum { THREADS = 4 };

typedef void Task(int32_t start, int32_t end, uint32_t worker, void *context);
typedef struct Call { pthread_t thread; Task *task; int32_t index; void *context; } Call;

static enum { THREAD_PER_CALL, AT_ONCE, DROPPED } manner;
static int jobs, unfinished, widest;

static void *run_call(void *argument) {
    Call *call = argument;
    fesetround(FE_TOWARDZERO);
    call->task(call->index, call->index + 1, 0, call->context);
    CHECK(fegetround() == FE_TOWARDZERO);
    return NULL;
}

static void *enqueue(Task *task, int32_t count, int32_t min_range, void *context, void *user) {
    CHECK(user == &jobs && count > 0 && count < THREADS && min_range == 1);
    jobs++;
    widest = count > widest ? count : widest;
    if (manner == AT_ONCE) return task(0, count, 0, context), NULL;
    Call *calls = calloc(THREADS, sizeof *calls);
    for (int32_t i = 0; i < count && manner == THREAD_PER_CALL; i++) {
        calls[i] = (Call){.task = task, .index = i, .context = context};
        CHECK(!pthread_create(&calls[i].thread, NULL, run_call, &calls[i]));
    }
    unfinished++;
    return calls;
}

static void finish(void *job, void *user) {
    CHECK(user == &jobs && unfinished-- == 1);
    for (Call *call = job; call->task; call++) CHECK(!pthread_join(call->thread, NULL));
    free(job);
}

static int jobs_in_batches(void) {
    jobs = widest = 0;
    run_large_batches();
    CHECK(unfinished == 0);
    return jobs;
}

int main(void) {
    int ids[IGRA_MAX_THREADS];
    alarm(600);
    IgraScheduler scheduler = {sizeof scheduler, 0, &jobs, enqueue, NULL};
    CHECK_FAILS(igra_set_scheduler(&scheduler), IGRA_INVALID_ARGUMENT, "`scheduler.finish` is null");
    scheduler.finish = finish;
    CHECK_FAILS(igra_set_scheduler(&scheduler), IGRA_INVALID_ARGUMENT, "`scheduler.thread_count` is 0");
    scheduler.thread_count = IGRA_MAX_THREADS + 1;
    CHECK_FAILS(igra_set_scheduler(&scheduler), IGRA_LIMIT_EXCEEDED, "`scheduler.thread_count`");

    CHECK_OK(igra_set_thread_count(8));
    CHECK(jobs_in_batches() == 0 && find_workers(ids) == 7);
    scheduler.thread_count = THREADS;
    CHECK_OK(igra_set_scheduler(&scheduler));
    wait_for_no_workers();
    for (manner = THREAD_PER_CALL; manner <= DROPPED; manner++) CHECK(jobs_in_batches() > 0 && widest == THREADS - 1);
    CHECK_OK(igra_set_thread_count(2));
    CHECK(jobs_in_batches() > 0 && widest == 1);
    CHECK_OK(igra_set_thread_uses_pool(0));
    CHECK(jobs_in_batches() == 0 && find_workers(ids) == 0);

    CHECK_OK(igra_set_thread_uses_pool(1));
    CHECK_OK(igra_set_scheduler(NULL));
    CHECK(jobs_in_batches() == 0 && find_workers(ids) == 1);
    return igra_shutdown();
}
