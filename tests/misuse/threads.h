/* Finds the threads of Igra's own pool, on Linux. */
#ifndef THREADS_H
#define THREADS_H
#include "check.h"
#include <dirent.h>

/* Writes the ids of the threads that are named as Igra's are, and returns how many there are. */
static int find_workers(int ids[IGRA_MAX_THREADS]) {
    int count = 0;
    DIR *threads = opendir("/proc/self/task");
    for (struct dirent *entry; (entry = readdir(threads));) {
        char path[300], name[32] = "";
        snprintf(path, sizeof path, "/proc/self/task/%s/comm", entry->d_name);
        FILE *file = fopen(path, "r");
        if (file && fgets(name, sizeof name, file) && !strcmp(name, "igra\n")) ids[count++] = atoi(entry->d_name);
        if (file) fclose(file);
    }
    closedir(threads);
    return count;
}

/* A thread is listed for a moment after it has been joined. A test that never gets there ends by its alarm. */
static inline void wait_for_no_workers(void) {
    for (int ids[IGRA_MAX_THREADS]; find_workers(ids);) {}
}

static void run_large_batches(void) {
    uint64_t hash;
    CHECK_OK(igra_self_test(&hash));
}
#endif
