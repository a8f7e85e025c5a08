/* Versions, messages, options and shutdown. */
#include "check.h"

static void messages_are_cut_to_fit(void) {
    const char *expected = "igra_set_thread_count: `threads` comes to 1000, past the limit of 256";
    char message[8] = "unset";
    CHECK(igra_last_error(message, sizeof message) == 0 && message[0] == 0);
    CHECK_FAILS(igra_set_thread_count(1000), IGRA_LIMIT_EXCEEDED, expected);
    CHECK(igra_last_error(NULL, 0) == strlen(expected));
    CHECK(igra_last_error(message, sizeof message) == strlen(expected) && !strcmp(message, "igra_se"));
}

/* A program built against an older header passes a shorter struct. */
static void shorter_options_take_defaults_for_the_rest(void) {
    IgraMazeOptions options;
    IgraMaze maze;
    memset(&options, 0xFF, sizeof options);
    CHECK_OK(igra_maze_options_init(&options, 8));
    CHECK(options.struct_size == 8 && ((const uint32_t *)&options)[2] == UINT32_MAX);
    CHECK_OK(igra_maze_create(1, 24, 24, &options, &maze));
    CHECK_OK(igra_maze_destroy(maze));
}

static void objects_outlive_a_shutdown(void) {
    IgraMaze maze;
    uint32_t needed = 0;
    CHECK_OK(igra_maze_create(1, 30, 24, NULL, &maze));
    CHECK_OK(igra_shutdown());
    CHECK_FAILS(igra_maze_terrain(maze, NULL, 0, &needed), IGRA_BUFFER_TOO_SMALL, "720 are needed");
    CHECK(needed == 720 && igra_live_objects() == 1);
    CHECK_OK(igra_maze_destroy(maze));
    CHECK(igra_live_objects() == 0);
}

int main(void) {
    CHECK(igra_abi_version() == IGRA_ABI_VERSION);
    messages_are_cut_to_fit();
    shorter_options_take_defaults_for_the_rest();
    objects_outlive_a_shutdown();
    return 0;
}
