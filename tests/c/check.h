/* Assertions for the C and C++ tests. */
#ifndef CHECK_H
#define CHECK_H
#include <igra.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline const char *last_error(void) {
    static char message[512];
    igra_last_error(message, sizeof message);
    return message;
}

static inline void check_at(int passed, const char *text, const char *file, int line) {
    if (passed) return;
    fprintf(stderr, "%s:%d: failed: %s\n  last error: %s\n", file, line, text, last_error());
    exit(1);
}

#define CHECK(condition) check_at((condition), #condition, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK((call) == IGRA_OK)
#define CHECK_NEAR(actual, expected) CHECK(fabs((double)(actual) - (double)(expected)) < 1e-4)
/* The call fails with this status, and a message that contains this text. */
#define CHECK_FAILS(call, status, text) CHECK((call) == (status) && strstr(last_error(), (text)) != NULL)
#endif
