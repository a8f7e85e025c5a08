/* Makes well-formed calls to any export, by searching small values for arguments that it accepts. */
#ifndef CALLS_H
#define CALLS_H
#include "exports_model.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ARRAY_BYTES = 1 << 20, FILLED_BYTES = 1 << 14, GUARD_BYTES = 1 << 16, MAX_ATTEMPTS = 4000, MAX_NESTING = 5 };

/* Plain values for an export's arguments: one digit of `number` picks the arrays' contents, and one each integer. */
typedef struct Recipe { const Export *export; unsigned number; } Recipe;
static const uint64_t INTEGERS[] = {1, 0, 3, 32};
enum { FILLS = 3, INTEGER_CHOICES = sizeof INTEGERS / sizeof *INTEGERS };

typedef struct Call {
    const Export *export;
    Value arguments[MAX_PARAMETERS];
    uint64_t owned[MAX_PARAMETERS];
} Call;

static void destroy_object(const char *type, uint64_t handle) {
    Value argument = {handle, 0, NULL};
    if (handle) export_for(type, "_destroy")->call(&argument);
}

/* Each array ends at a guard page, so reading a huge count's worth of it crashes. */
static int nesting;
static unsigned char *array_for(int parameter) {
    static unsigned char *arrays[MAX_NESTING][MAX_PARAMETERS];
    unsigned char **array = &arrays[nesting][parameter];
    if (!*array) {
        *array = mmap(NULL, ARRAY_BYTES + GUARD_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (*array == MAP_FAILED || mprotect(*array + ARRAY_BYTES, GUARD_BYTES, PROT_NONE)) abort();
    }
    return *array;
}

static void fill_words(void *array, uint32_t word) {
    for (size_t i = 0; i < FILLED_BYTES / sizeof word; i++) ((uint32_t *)array)[i] = word;
}

static uint64_t create_object(const char *type);

/* Gives a loader what a live object saves. */
static void write_save(Call *call) {
    const Parameter *parameters = call->export->parameters;
    const char *type = parameters[call->export->count - 1].type;
    int bytes = parameters[0].role != INPUT;
    uint32_t size = 0;
    Value arguments[] = {{create_object(type), 0, NULL}, call->arguments[bytes], {ARRAY_BYTES, 0, NULL}, {0, 0, &size}};
    if (export_for(type, "_save")->call(arguments) != IGRA_OK) abort();
    destroy_object(type, arguments[0].integer);
    call->arguments[bytes + 1].integer = size;
}

static Call prepare(Recipe recipe) {
    static const uint32_t ZEROS_ONES_AND_FLOAT_ONES[FILLS] = {0, 1, 0x3F800000};
    Call call;
    memset(&call, 0, sizeof call);
    call.export = recipe.export;
    unsigned digits = recipe.number / FILLS;
    for (int i = 0; i < call.export->count; i++) {
        const Parameter *parameter = &call.export->parameters[i];
        Value *value = &call.arguments[i];
        if (parameter->role >= INPUT) fill_words(value->pointer = array_for(i), 0);
        switch (parameter->role) {
        case HANDLE: value->integer = call.owned[i] = create_object(parameter->type); break;
        case HANDLES: *(uint64_t *)value->pointer = call.owned[i] = create_object(parameter->type); break;
        case INTEGER: value->integer = INTEGERS[digits % INTEGER_CHOICES], digits /= INTEGER_CHOICES; break;
        case REAL: value->real = 1; break;
        case COUNT: value->integer = 1; break;
        case STRIDE: value->integer = 64; break;
        case CAPACITY: value->integer = 4096; break;
        case STRUCT_SIZE: value->integer = call.export->parameters[0].size; break;
        case INPUT: fill_words(value->pointer, ZEROS_ONES_AND_FLOAT_ONES[recipe.number % FILLS]); break;
        case OPTIONS: {
            Value init[2] = {*value, {parameter->size, 0, NULL}};
            if (export_for(parameter->type, "_options_init")->call(init) != IGRA_OK) abort();
            break;
        }
        case OUTPUT: case CALLBACKS: case NEW_HANDLE: break;
        }
    }
    if (!nesting && has_suffix(call.export->name, "_load")) write_save(&call);
    return call;
}

/* Destroys the objects that the call was given or has made. */
static void clean_up(const Call *call) {
    for (int i = 0; i < call->export->count; i++) {
        const Parameter *parameter = &call->export->parameters[i];
        destroy_object(parameter->type, parameter->role == NEW_HANDLE ? *(uint64_t *)array_for(i) : call->owned[i]);
    }
}

/* Returns whether some recipe makes the export succeed; otherwise leaves the first. */
static int find_recipe(const Export *export, Recipe *recipe) {
    unsigned attempts = FILLS;
    for (int i = 0; i < export->count; i++)
        if (export->parameters[i].role == INTEGER && attempts < MAX_ATTEMPTS) attempts *= INTEGER_CHOICES;
    recipe->export = export;
    for (recipe->number = 0; recipe->number < attempts; recipe->number++) {
        Call call = prepare(*recipe);
        int32_t status = export->call(call.arguments);
        clean_up(&call);
        if (status == IGRA_OK || !export->returns_status) return 1;
    }
    recipe->number = 0;
    return 0;
}

/* The parameter through which the export makes a `type` without needing one, or -1. */
static int makes(const Export *export, const char *type) {
    int made = -1;
    for (int i = 0; i < export->count; i++) {
        if (strcmp(export->parameters[i].type, type)) continue;
        if (export->parameters[i].role != NEW_HANDLE) return -1;
        made = i;
    }
    return made;
}

/* Gives an object an item of each kind that it takes, so that calls about ids have one to name. */
static void furnish(const char *type, uint64_t handle) {
    static const char *const ADDERS[] = {"_add", "_insert", "_add_projectiles", "_add_obstacles", "_add_links", "_keep"};
    for (size_t i = 0; i < sizeof ADDERS / sizeof *ADDERS; i++) {
        const Export *adder = export_for(type, ADDERS[i]);
        for (Recipe recipe = {adder, 0}; adder && recipe.number < FILLS * INTEGER_CHOICES * INTEGER_CHOICES; recipe.number++) {
            Call call = prepare(recipe);
            call.arguments[0].integer = handle;
            int32_t status = adder->call(call.arguments);
            clean_up(&call);
            if (status == IGRA_OK) break;
        }
    }
}

/* A live object, from the first export of the header that can make one. */
static uint64_t create_object(const char *type) {
    static Recipe recipes[EXPORT_COUNT];
    static enum { UNTRIED, FAILS, WORKS } states[EXPORT_COUNT];
    if (++nesting == MAX_NESTING) abort();
    for (int e = 0; e < EXPORT_COUNT; e++) {
        int made = makes(&EXPORTS[e], type);
        if (made < 0) continue;
        if (states[e] == UNTRIED) {
            states[e] = FAILS; /* Until it is known, so that two kinds made from each other cannot loop. */
            if (find_recipe(&EXPORTS[e], &recipes[e])) states[e] = WORKS;
        }
        if (states[e] != WORKS) continue;
        Call call = prepare(recipes[e]);
        call.export->call(call.arguments);
        uint64_t *out = call.arguments[made].pointer, handle = *out;
        *out = 0;
        clean_up(&call);
        if (nesting == 1) furnish(type, handle);
        nesting--;
        return handle;
    }
    fprintf(stderr, "no export makes a %s from plain values\n", type);
    exit(1);
}
#endif
