/* Makes any test program measure the stack of its calls to Igra, and run once at each SIMD level. The stack is painted
 * before a call, and searched for the deepest change after it. Rust touches every page of a large frame, so none is missed.
 * Each run appends "export level bytes has_succeeded" lines to STACK_REPORT. */
#define _DEFAULT_SOURCE
#include <igra.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#undef _DEFAULT_SOURCE

enum { STACK_WORDS = (72 << 10) / 8, STACK_LEVELS = IGRA_SIMD_AVX512 + 1 };
#define STACK_PAINT 0xA5C3A5C3A5C3A5C3u

static struct StackUse { const char *name; int bytes, has_succeeded; } stack_uses[STACK_EXPORTS][STACK_LEVELS];
static __thread volatile uint64_t *stack_bottom;

/* The array lies where the next call's frames will. */
__attribute__((noinline)) static void stack_paint(void) {
    uint64_t words[STACK_WORDS], *bottom;
    for (int i = 0; i < STACK_WORDS; i++) words[i] = STACK_PAINT;
    __asm__ volatile("" : "=r"(bottom) : "0"(words) : "memory");
    stack_bottom = bottom;
}

static void stack_measure(int export, const char *name, int has_succeeded) {
    int untouched = 0;
    while (untouched < STACK_WORDS && stack_bottom[untouched] == STACK_PAINT) untouched++;
    struct StackUse *use = &stack_uses[export][igra_simd_level()];
    use->name = name;
    use->has_succeeded |= has_succeeded;
    if (use->bytes < 8 * (STACK_WORDS - untouched)) use->bytes = 8 * (STACK_WORDS - untouched);
}

static void stack_report(void) {
    FILE *report = fopen(STACK_REPORT, "a");
    for (int i = 0; i < STACK_EXPORTS * STACK_LEVELS; i++) {
        struct StackUse use = stack_uses[i / STACK_LEVELS][i % STACK_LEVELS];
        if (use.name) fprintf(report, "%s %d %d %d\n", use.name, i % STACK_LEVELS, use.bytes, use.has_succeeded);
    }
    fclose(report);
}

/* Each level has a process of its own, so that it too makes the first, cold calls. Children go on into main. */
__attribute__((constructor)) static void stack_run_at_each_level(void) {
    for (int level = (int)igra_simd_level(), status; level >= 0; level--) {
        if (fork() == 0) {
            if (igra_set_simd_limit((uint32_t)level) || atexit(stack_report) || !freopen("/dev/null", "w", stdout)) abort();
            return;
        }
        if (wait(&status) < 0 || status) _exit(1);
    }
    _exit(0);
}
