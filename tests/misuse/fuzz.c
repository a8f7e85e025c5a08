/* Calls random exports on a changing set of objects: fuzz calls|loaders|memory|outputs MINUTES [SEED].
 * Every array ends at a guard page, or starts at one; odd strides make that any alignment. Nothing may crash, hang,
 * leak or report an internal error, a refusal must leave an object's save as it was, and whatever is saved must load.
 * With 0 minutes, the seeds are fixed.
 * `loaders` dwells on forged saves, and `memory` makes large allocations fail. `outputs` plays each run twice,
 * over different rubbish in the outputs, which must change nothing. */
#define _DEFAULT_SOURCE
#include "forged_saves.h"
#include "scarce_memory.h"
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum { FIXED_RUNS = 60, CALLS_PER_RUN = 2000, OBJECTS_PER_TYPE = 2, ARENA_BYTES = 1 << 18, GUARD_BYTES = 1 << 16 };

typedef struct Object { const char *type; uint64_t handle, dimensions; } Object;
static Object objects[128];
static int object_count, successes[EXPORT_COUNT], is_verbose, starves, has_forgeries;
static char current[256];

static void fail(const char *fault) {
    char message[512];
    igra_last_error(message, sizeof message);
    fprintf(stderr, "%s: %s\n  last error: %s\n", current, fault, message);
    _exit(1);
}

static void report_crash(int signal_number) { fail(signal_number == SIGALRM ? "hang" : "crash"); }

static Object *any_object(const char *type, int *count) {
    Object *chosen = NULL;
    *count = 0;
    for (Object *object = objects; object < objects + object_count; object++)
        if (!strcmp(object->type, type) && one_in((uint32_t)++*count)) chosen = object;
    return chosen;
}

static uint64_t any_handle(const char *type) {
    int count;
    Object *object = any_object(type, &count);
    return object ? object->handle : 0;
}

static void destroy(Object *object) {
    Value handle = {object->handle, 0, NULL};
    if (export_for(object->type, "_destroy")->call(&handle) != IGRA_OK) fail("an object cannot be destroyed");
    *object = objects[--object_count];
}

static void keep(Object made) {
    int count;
    Object *older = any_object(made.type, &count);
    if (count == OBJECTS_PER_TYPE) destroy(older);
    objects[object_count++] = made;
}

/* No call may meet a fault, whether it is the subject or only checks one. */
static int32_t called(const Export *export, Value *arguments) {
    int32_t status = export->call(arguments);
    if (status == IGRA_INTERNAL_ERROR) fail("internal error");
    return status;
}

/* Leaves a size of 0 if the type has no save, or it is too large. */
static void take_save(const char *type, uint64_t handle, Save *save) {
    const Export *export = export_for(type, "_save");
    Value arguments[] = {{handle, 0, NULL}, {0, 0, save->bytes}, {SAVE_BYTES, 0, NULL}, {0, 0, &save->size}};
    if (!export || called(export, arguments) != IGRA_OK) save->size = 0;
}

static unsigned char *guarded(int parameter, size_t size) {
    static unsigned char *arenas[MAX_PARAMETERS];
    if (!arenas[parameter]) {
        unsigned char *pages = mmap(NULL, ARENA_BYTES + 2 * GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED || mprotect(pages + GUARD_BYTES, ARENA_BYTES, PROT_READ | PROT_WRITE)) abort();
        arenas[parameter] = pages + GUARD_BYTES;
    }
    return arenas[parameter] + (one_in(8) ? 0 : ARENA_BYTES - size);
}

static void fill(const Parameter *parameter, unsigned char *array, size_t size, size_t stride) {
    for (size_t index = 0; index * stride + parameter->size <= size; index++) {
        for (const Field *field = parameter->fields; field->name; field++) {
            unsigned char *element = array + index * stride;
            if (parameter->role == HANDLES || !strcmp(field->name, "geometry")) {
                uint64_t handle = any_handle(*field->name == 'g' ? one_in(3) ? "IgraCompound" : "IgraMesh" : parameter->type);
                memcpy(element + field->offset, &handle, sizeof handle);
            } else if (parameter->role != OPTIONS || is_any(field->name, "_nodes table_bytes") || (field->offset && one_in(5))) {
                write_field(element, field, parameter->name, index);
            }
        }
    }
}

/* In the first play, outputs hold zeros before each call, and are recorded after it. In the second they hold rubbish. */
static enum { ONLY_PLAY, FIRST_PLAY, SECOND_PLAY } play;
static union { uint32_t word; unsigned char bytes[4]; } rubbish;
static size_t output_sizes[MAX_PARAMETERS], recorded;

/* The arguments that a call reads and then changes. */
static int is_in_out(const Export *export, const Parameter *parameter) {
    if (is_any(export->name, "igra_particles_step igra_transform_advance")) return 1;
    return is_any(parameter->name, "random targets impacts");
}

/* Each byte must be the same in both plays, or untouched in both. */
static void compare_plays(const void *output, size_t size) {
    static unsigned char *record;
    static size_t room;
    const unsigned char *bytes = output;
    if (recorded + size > room && !(record = realloc(record, room = 2 * (recorded + size)))) abort();
    for (size_t i = 0; i < size; i++, recorded++) {
        if (play == FIRST_PLAY) record[recorded] = bytes[i];
        else if (bytes[i] != record[recorded] && (bytes[i] != rubbish.bytes[i % 4] || record[recorded] != 0))
            fail("a result depends on what the outputs held");
    }
}

/* The second play's objects have other handles. */
static void blank_handles(const Parameter *parameter, unsigned char *output, size_t size) {
    for (const Field *field = parameter->fields; size && field->name; field++)
        for (size_t at = field->offset; at < size && !strcmp(field->name, "geometry"); at += parameter->size)
            memset(output + at, 0, field->size);
}

static uint64_t choose_number(const Export *export, const Parameter *parameter, uint32_t count) {
    switch (parameter->role) {
    case COUNT: return !strcmp(parameter->name, "count") || one_in(2) ? count : one_in(2) ? style.range : below(3);
    case CAPACITY: return one_in(2) ? 1500 : below(40);
    case STRIDE: return 12 + 4 * (below(2) * below(6)) - 4 * one_in(6) + (one_in(4) ? below(4) : 0);
    case STRUCT_SIZE: return export->parameters[0].size;
    default:
        /* These are the bits of a handle of any kind. */
        if (object_count && (!strcmp(parameter->name, "object") || !strcmp(parameter->name, "into")))
            return objects[below((uint32_t)object_count)].handle;
        return likely_whole(parameter->name, 0);
    }
}

/* Returns whether the call can be made: it has its objects, and its arrays fit or are past every limit. */
static int choose_arguments(const Export *export, Value *arguments, const Save *loaded) {
    uint32_t count = starves && one_in(4) ? below(2500) : one_in(2) ? 1 + below(3) : one_in(8) ? below(300) : below(40);
    /* Each of these is a whole game, and two colours can cascade for a long time. */
    if (is_any(export->name, "playthroughs")) count %= 3;
    double dimensions = 3;
    for (int i = 0, found; i < export->count; i++) {
        const Parameter *parameter = &export->parameters[i];
        if (parameter->role == CALLBACKS) return 0;
        if (parameter->role == HANDLE) {
            Object *object = any_object(parameter->type, &found);
            if (!object) return 0;
            if (i == 0) dimensions = (double)object->dimensions;
            arguments[i].integer = object->handle;
        } else if (parameter->role == REAL) {
            arguments[i].real = likely_float(parameter->name);
        } else if (parameter->role < INPUT) {
            arguments[i].integer = loaded ? loaded->size : choose_number(export, parameter, count);
        }
    }
    for (int i = 0; i < export->count; i++) {
        const Parameter *parameter = &export->parameters[i];
        output_sizes[i] = 0;
        if (parameter->role < INPUT) continue;
        if ((parameter->may_be_null || parameter->role == OPTIONS) && !is_any(parameter->type, "Opponent Game") && one_in(3)) continue;
        double wanted = export->bytes(arguments, i, dimensions);
        if (wanted > ARENA_BYTES && wanted < 2e9) return 0;
        size_t size = wanted > ARENA_BYTES ? 0 : (size_t)wanted;
        unsigned char *array = arguments[i].pointer = guarded(i, size);
        memset(array, 0, size);
        Value init[] = {arguments[i], {parameter->size, 0, NULL}};
        if (parameter->role == OPTIONS) export_for(parameter->type, "_options_init")->call(init);
        int is_spaced = parameter[1].role == STRIDE && strcmp(parameter->type, "float");
        if (loaded && parameter->role == INPUT) memcpy(array, loaded->bytes, size);
        else if (parameter->role != NEW_HANDLE) fill(parameter, array, size, is_spaced ? arguments[i + 1].integer : parameter->size);
        if (play && parameter->role == OUTPUT && !is_in_out(export, parameter)) output_sizes[i] = size;
        for (size_t at = 0; at < output_sizes[i]; at++) array[at] = play == FIRST_PLAY ? 0 : rubbish.bytes[at % 4];
    }
    return 1;
}

/* A step or a search that runs out of memory may be partly taken, but must leave an object that loads. */
static int may_be_partly_taken(const Export *export) {
    return is_any(export->name, "crowd_step flow_field_start flow_field_advance search_advance walker_plan opponent_think");
}

static void check_loads(const char *type, const Save *save) {
    for (const Export *loader = EXPORTS; save->size && loader < EXPORTS + EXPORT_COUNT; loader++) {
        if (!has_suffix(loader->name, "_load") || loader->count != 3 || strcmp(loader->parameters[2].type, type)) continue;
        Value made = {0, 0, NULL}, arguments[] = {{0, 0, (void *)save->bytes}, {save->size, 0, NULL}, {0, 0, &made.integer}};
        if (loader->call(arguments) || export_for(type, "_destroy")->call(&made)) fail("an unsound object");
    }
}

/* A copy has the hash of its source, and so has what a true save loads as. A forgery may lie about a digest. */
static void check_same_hash(const char *type, uint64_t first, uint64_t second) {
    const Export *export = export_for(type, "_hash");
    uint64_t hashes[2];
    if (!export || export->count != 2 || has_forgeries) return;
    if (export->call((Value[]){{first, 0, NULL}, {0, 0, hashes}})) fail("an object cannot be hashed");
    if (export->call((Value[]){{second, 0, NULL}, {0, 0, hashes + 1}})) fail("an object cannot be hashed");
    if (hashes[0] != hashes[1]) fail("the same state has another hash");
}

/* A forged opponent may be years into a search that has no budget, and its next slice rightly runs all that again. */
static int need_never_end(const Export *export, uint64_t handle) {
    IgraOpponentOptions options;
    if (!has_forgeries || !is_any(export->name, "opponent_think")) return 0;
    return !igra_opponent_get_options((IgraOpponent){handle}, &options, sizeof options) && options.max_nodes - 1 >= 1000000;
}

static void call(const Export *export, int forges) {
    static Save before, after, loaded;
    Value arguments[MAX_PARAMETERS] = {{0, 0, NULL}};
    const Parameter *first = export->parameters, *last = first + (export->count ? export->count - 1 : 0);
    int loads = has_suffix(export->name, "_load");
    uint64_t original = 0;
    choose_style();
    if (loads) {
        take_save(last->type, original = any_handle(last->type), &loaded);
        if (!loaded.size) return;
        if (forges) forge(&loaded);
        style.hostile_odds = 0;
    }
    if (!choose_arguments(export, arguments, loads ? &loaded : NULL) || need_never_end(export, arguments[0].integer)) return;
    before.size = 0;
    const Parameter *watched = first + (export->count && one_in(2) ? below((uint32_t)export->count) : 0);
    uint64_t handle = arguments[watched - first].integer;
    if (export->count && watched->role == HANDLE && one_in(2)) take_save(watched->type, handle, &before);

    alarm(120);
    if (starves && one_in(2)) large_requests_left = (int)(below(2) * below(4));
    int32_t status = called(export, arguments);
    large_requests_left = -1;
    if (is_verbose) printf("%s: %d\n", current, status);
    if (play && !is_any(export->name, "igra_allocated_bytes")) {
        compare_plays(&status, sizeof status);
        for (int i = 0; i < export->count; i++) {
            blank_handles(first + i, arguments[i].pointer, output_sizes[i]);
            compare_plays(arguments[i].pointer, output_sizes[i]);
        }
    }
    if (status != IGRA_OK && status != IGRA_OUT_OF_MEMORY && loads && !forges && export->count == 3) fail("a true save does not load");
    if (status != IGRA_OK && before.size) {
        take_save(watched->type, handle, &after);
        if (status == IGRA_OUT_OF_MEMORY && may_be_partly_taken(export) && watched == first) check_loads(first->type, &after);
        else if (after.size != before.size || memcmp(after.bytes, before.bytes, after.size)) fail("a refusal changed the object");
    }
    if (status != IGRA_OK) return;
    successes[export - EXPORTS]++;
    if (has_suffix(export->name, "_copy")) check_same_hash(first->type, arguments[0].integer, arguments[1].integer);
    if (loads && !forges && export->count == 3) check_same_hash(last->type, original, *(uint64_t *)arguments[2].pointer);
    if (last->role == NEW_HANDLE) {
        uint64_t made = *(uint64_t *)arguments[last - first].pointer;
        uint32_t dimensions = 3;
        const Export *ask = export_for(last->type, "_dimensions");
        if (ask) ask->call((Value[]){{made, 0, NULL}, {0, 0, &dimensions}});
        keep((Object){last->type, made, dimensions});
    }
}

/* A run dwells on the types that its subject takes, since objects need many calls to reach deep states. */
static uint32_t odds_against(const Export *export, const Export *subject, int favours_loaders) {
    if (!export->returns_status || is_any(export->name, "_destroy igra_self_test igra_set_thread")) return 0;
    int shared = 0;
    for (const Parameter *ours = export->parameters; ours < export->parameters + export->count; ours++)
        for (int i = 0; i < subject->count && (ours->role == HANDLE || ours->role == NEW_HANDLE); i++)
            shared |= !strcmp(ours->type, subject->parameters[i].type);
    if (favours_loaders && export == subject) return 1;
    int creates = export->count && export->parameters[export->count - 1].role == NEW_HANDLE;
    return shared ? creates ? 24 : 6 : creates || !favours_loaders ? 60 : 600;
}

static void run(uint64_t seed, int favours_loaders) {
    random_state = seed;
    has_forgeries = favours_loaders;
    const Export *subject = &PICK(EXPORTS);
    while (favours_loaders ? !has_suffix(subject->name, "_load") : !subject->count || subject->parameters[0].role != HANDLE) subject = &PICK(EXPORTS);
    igra_shutdown();
    igra_set_thread_count(starves ? 1 + below(2) : 0);
    uint32_t level = below(IGRA_SIMD_AVX512 + 1);
#ifdef STACK_REPORT
    level = igra_simd_level(); /* The stack suite repeats the same calls at each level. */
#endif
    igra_set_simd_limit(level);
    uint32_t odds[EXPORT_COUNT];
    for (int i = 0; i < EXPORT_COUNT; i++) odds[i] = odds_against(&EXPORTS[i], subject, favours_loaders);
    for (int step = 0; step < CALLS_PER_RUN; step++) {
        const Export *export = &PICK(EXPORTS);
        while (!one_in(odds[export - EXPORTS])) export = &PICK(EXPORTS);
        snprintf(current, sizeof current, "seed %llu, call %d, %s", (unsigned long long)seed, step, export->name);
        call(export, favours_loaders && !one_in(8));
    }
    while (object_count) destroy(objects);
    if (igra_live_objects()) fail("objects leak");
}

static void run_twice(uint64_t seed) {
    /* A found outcome or a low id, a float of 1, a NaN, and nothing likely. */
    static const uint32_t WORDS[] = {1, 0x3F800000, UINT32_MAX, 0xA5A5A5A5};
    rubbish.word = WORDS[seed % 4];
    for (play = FIRST_PLAY; play <= SECOND_PLAY; play++) {
        recorded = 0;
        run(seed, 0);
    }
}

int main(int argc, char **argv) {
    const int signals[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGALRM};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) signal(signals[i], report_crash);
    if (argc < 3) return 2;
    int favours_loaders = !strcmp(argv[1], "loaders"), minutes = atoi(argv[2]), runs = 0, reached = 0;
    starves = !strcmp(argv[1], "memory");
    time_t start = time(NULL);
    is_verbose = argc > 3 && !minutes;
    uint64_t seed = argc > 3 ? strtoull(argv[3], NULL, 10) : minutes ? (uint64_t)start * 1000000 : 0;
    do {
        if (strcmp(argv[1], "outputs")) run(seed + (uint64_t)runs++, favours_loaders);
        else run_twice(seed + (uint64_t)runs++);
    } while (minutes ? time(NULL) - start < 60 * minutes : !is_verbose && runs < FIXED_RUNS);
    for (int i = 0; i < EXPORT_COUNT; i++) reached += successes[i] > 0;
    printf("%d runs of %d calls, in which %d of %d exports succeeded\n", runs, CALLS_PER_RUN, reached, EXPORT_COUNT);
    return !is_verbose && reached < EXPORT_COUNT / 2;
}
