/* Spoils one argument at a time of every export. Nothing may crash, hang, leak an object or report an internal error,
 * and a refusal must name the function and the argument. */
#define _DEFAULT_SOURCE
#include "calls.h"
#include <math.h>
#include <signal.h>
#include <unistd.h>

/* Expectations besides a status. */
enum { ANY = -1, REFUSED = -2 };

static char current[256];
static int cases, failures;

static void report_crash(int signal_number) {
    const char *what = signal_number == SIGALRM ? "hang in " : "crash in ";
    if (write(2, what, strlen(what)) < 0 || write(2, current, strlen(current)) < 0 || write(2, "\n", 1) < 0) _exit(2);
    _exit(1);
}

/* The export and the argument under test. `is_valid` says that the unspoiled call succeeds, so that a refusal can
 * only be about this argument. */
typedef struct Subject { Recipe recipe; int is_valid, index; } Subject;

static void expect(Subject subject, Call call, const char *misuse, int expected) {
    const Export *export = call.export;
    const char *argument = export->parameters[subject.index].name;
    char message[512], quoted[64];
    snprintf(current, sizeof current, "%s, with %s %s", export->name, argument, misuse);
    snprintf(quoted, sizeof quoted, "`%s", argument);
    alarm(60);
    int32_t status = export->call(call.arguments);
    igra_last_error(message, sizeof message);
    clean_up(&call);
    cases++;
    if (!export->returns_status) return;

    if (!subject.is_valid && expected != ANY && expected != IGRA_INVALID_HANDLE)
        expected = expected == IGRA_OK ? ANY : REFUSED;
    const char *fault = NULL;
    if (status == IGRA_INTERNAL_ERROR || (expected >= 0 && status != expected) || (expected == REFUSED && !status))
        fault = "wrong status";
    else if (status != IGRA_OK && strncmp(message, export->name, strlen(export->name)))
        fault = "the message does not name the function";
    else if (expected > 0 && !strstr(message, quoted))
        fault = "the message does not name the argument";
    if (fault) {
        failures++;
        fprintf(stderr, "%s: %s (got %d, expected %d) %s\n", current, fault, status, expected, status ? message : "");
    }
}

static void try_integer(Subject subject, uint64_t integer, const char *misuse, int expected) {
    Call call = prepare(subject.recipe);
    call.arguments[subject.index].integer = integer;
    expect(subject, call, misuse, expected);
}

static void try_handle(Subject subject, uint64_t handle, const char *misuse) {
    Call call = prepare(subject.recipe);
    Value *value = &call.arguments[subject.index];
    *(value->pointer ? (uint64_t *)value->pointer : &value->integer) = handle;
    /* An array of handles may hold ones that the call has no use for. */
    expect(subject, call, misuse, value->pointer ? ANY : IGRA_INVALID_HANDLE);
}

static void spoil_handle(Subject subject, const char *type) {
    try_handle(subject, 0, "null");
    try_handle(subject, 1, "made up");
    try_handle(subject, 0xDEADBEEF00000001u, "made up");
    try_handle(subject, UINT64_MAX, "made up");
    uint64_t stale = create_object(type);
    destroy_object(type, stale);
    try_handle(subject, stale, "destroyed, and its slot used again");
    for (const Export *other = EXPORTS; other < EXPORTS + EXPORT_COUNT; other++) {
        const Parameter *first = other->parameters;
        if (!strstr(other->name, "_destroy") || first->role != HANDLE || !strcmp(first->type, type)) continue;
        uint64_t foreign = create_object(first->type);
        try_handle(subject, foreign, "of another kind");
        destroy_object(first->type, foreign);
    }
}

static int is_among(const char *name, const char *names) {
    char spaced[128];
    snprintf(spaced, sizeof spaced, " %s ", name);
    return strstr(names, spaced) != NULL;
}

/* Enumerations and flags, whose unknown values must be refused. */
static const char CHOICES[] =
    " algorithm any_hit auto_shuffle avoidance axis bombs color_bombs combos corner_rule depth_from_zero dimensions directed"
    " fit formation function gravity ignore_self include_sensors is_loop kind line_bonuses merge_faces mode neighbors on_ground"
    " operation order partial phase plane rooms_only shape skip_back_faces skip_started_inside touch uses_pool"
    " values_every_move zero_is_edge ";

/* These pass NaN through their arithmetic, or have options that they do not read. All others refuse it. */
static const char TAKE_NAN[] =
    " igra_random_floats igra_ballistics_arc igra_ballistics_arc_2d igra_grid_create_from_world igra_maze_create ";

/* Plain values cannot make these succeed, so their refusals prove less. Other programs make them work. */
static const char NEED_MORE[] =
    " igra_crowd_set_traits igra_crowd_approach"
    " igra_transform_world_matrices igra_transform_world_matrices_2d igra_world_move igra_mesh_create_chain"
    " igra_compound_create_polygon igra_graph_find_routes igra_crowd_set igra_game_undo igra_opponent_think_custom"
    " igra_opponent_think_subtrees igra_game_rules_check igra_match3_create_level igra_match3_add_moves igra_inventory_set_value"
    " igra_set_scheduler igra_set_allocator igra_navmesh_apply igra_navmesh_polygon igra_navmesh_load_tile"
    " igra_history_add igra_history_remove igra_history_recall igra_history_load_tick igra_state_info"
    " igra_state_difference igra_replay_inputs igra_replay_keyframe igra_replay_verify igra_replay_difference"
    " igra_world_edit_heightfield igra_world_read_heightfield ";

static int for_nan(Subject subject) { return is_among(subject.recipe.export->name, TAKE_NAN) ? ANY : IGRA_INVALID_ARGUMENT; }

/* As floats: NaN, both infinities, the greatest and a denormal. As integers: -1, and huge with either sign. */
static const uint32_t HOSTILE_WORDS[] = {0xFFFFFFFF, 0x7F800000, 0xFF800000, 0x7F7FFFFF, 0x7FFFFFFF, 0x80000000, 2, 0};
enum { HOSTILE_COUNT = sizeof HOSTILE_WORDS / sizeof *HOSTILE_WORDS };

static void try_word(Subject subject, size_t offset, uint32_t word, int expected) {
    char misuse[64];
    snprintf(misuse, sizeof misuse, "holding 0x%X at byte %u", (unsigned)word, (unsigned)offset);
    Call call = prepare(subject.recipe);
    memcpy((char *)call.arguments[subject.index].pointer + offset, &word, sizeof word);
    expect(subject, call, misuse, expected);
}

/* A program built against an older header passes a shorter struct, which here ends at the guard page. */
static void try_older_options(Subject subject, uint32_t size) {
    Call call = prepare(subject.recipe);
    unsigned char *options = call.arguments[subject.index].pointer, *shorter = options + ARRAY_BYTES - size;
    memcpy(shorter, options, size);
    memcpy(shorter, &size, sizeof size);
    call.arguments[subject.index].pointer = shorter;
    expect(subject, call, "from an older header", IGRA_OK);
}

static void spoil_pointer(Subject subject, const Parameter *parameter) {
    Call call = prepare(subject.recipe);
    call.arguments[subject.index].pointer = NULL;
    int optional = parameter->role == OPTIONS || parameter->may_be_null || !strcmp(parameter->type, "void");
    expect(subject, call, "null", optional ? ANY : IGRA_INVALID_ARGUMENT);

    if (parameter->role == OPTIONS) {
        try_word(subject, 0, 0, IGRA_INVALID_ARGUMENT);
        try_word(subject, 0, (uint32_t)parameter->size + 8, IGRA_INVALID_ARGUMENT);
        try_word(subject, 0, UINT32_MAX, IGRA_INVALID_ARGUMENT);
        for (uint32_t size = 4; size < parameter->size; size += 4) try_older_options(subject, size);
        for (const Field *field = parameter->fields; field->name; field++) {
            if (field->scalar == FLOAT) try_word(subject, field->offset + (field->repeats - 1) * 4, 0x7FC00000, for_nan(subject));
            if (field->scalar == WHOLE && is_among(field->name, CHOICES)) try_word(subject, field->offset, 99, IGRA_INVALID_ARGUMENT);
        }
    }
    if (parameter->role == OPTIONS || parameter->role == INPUT)
        for (size_t offset = parameter->role == OPTIONS ? 4 : 0; offset < parameter->size; offset += 4)
            for (int i = 0; i < HOSTILE_COUNT; i++) try_word(subject, offset, HOSTILE_WORDS[i], ANY);
}

static void spoil(Subject subject) {
    static const double HOSTILE_REALS[] = {NAN, INFINITY, -INFINITY, 0, -1, 3e38, 1e-44};
    const Parameter *parameter = &subject.recipe.export->parameters[subject.index];
    if (parameter->role >= INPUT) spoil_pointer(subject, parameter);
    switch (parameter->role) {
    case HANDLE: case HANDLES: spoil_handle(subject, parameter->type); break;
    case COUNT:
        try_integer(subject, 0, "zero", ANY);
        try_integer(subject, UINT32_MAX, "huge", IGRA_LIMIT_EXCEEDED);
        try_integer(subject, IGRA_MAX_COUNT + 1u, "just past the limit", IGRA_LIMIT_EXCEEDED);
        break;
    case STRIDE:
        try_integer(subject, 0, "zero", IGRA_INVALID_ARGUMENT);
        try_integer(subject, 3, "short", IGRA_INVALID_ARGUMENT);
        try_integer(subject, UINT32_MAX, "huge", IGRA_LIMIT_EXCEEDED);
        break;
    case STRUCT_SIZE:
        try_integer(subject, 0, "zero", IGRA_INVALID_ARGUMENT);
        try_integer(subject, UINT32_MAX, "huge", IGRA_INVALID_ARGUMENT);
        break;
    case CAPACITY: try_integer(subject, 0, "zero", ANY); break;
    case INTEGER:
        try_integer(subject, 0, "zero", ANY);
        try_integer(subject, INT32_MAX, "huge", is_among(parameter->name, CHOICES) ? IGRA_INVALID_ARGUMENT : ANY);
        try_integer(subject, UINT64_MAX, "all ones", ANY);
        break;
    case REAL:
        for (size_t i = 0; i < sizeof HOSTILE_REALS / sizeof *HOSTILE_REALS; i++) {
            char misuse[32];
            snprintf(misuse, sizeof misuse, "%g", HOSTILE_REALS[i]);
            Call call = prepare(subject.recipe);
            call.arguments[subject.index].real = HOSTILE_REALS[i];
            expect(subject, call, misuse, isnan(HOSTILE_REALS[i]) ? for_nan(subject) : ANY);
        }
        break;
    default: break;
    }
}

int main(int argc, char **argv) {
    const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGALRM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) signal(signals[i], report_crash);
    int exports = 0, valid = 0;
    for (const Export *export = EXPORTS; export < EXPORTS + EXPORT_COUNT; export++) {
        if (argc > 1 && !strstr(export->name, argv[1])) continue;
        Subject subject;
        snprintf(current, sizeof current, "%s, with plain values", export->name);
        alarm(60);
        uint32_t level = igra_simd_level();
        subject.is_valid = find_recipe(export, &subject.recipe);
        for (subject.index = 0; subject.index < export->count; subject.index++) spoil(subject);
        igra_set_simd_limit(level); /* Or the exports after that one would only ever run at the baseline. */
        exports++;
        valid += subject.is_valid;
        if (subject.is_valid == is_among(export->name, NEED_MORE)) {
            failures++;
            fprintf(stderr, "%s %s with plain values\n", export->name, subject.is_valid ? "now succeeds" : "does not succeed");
        }
        if (igra_live_objects()) {
            fprintf(stderr, "%s leaks objects\n", export->name);
            return 1;
        }
    }
    printf("%d misuses of %d exports (%d from a call that succeeds): %d failures\n", cases, exports, valid, failures);
    return failures != 0 || (cases == 0 && (argc < 2 || !*argv[1]));
}
