/* How the generated exports.h describes the header. */
#ifndef EXPORTS_MODEL_H
#define EXPORTS_MODEL_H
#include <igra.h>
#include <stddef.h>
#include <string.h>

enum { MAX_PARAMETERS = 16 };

/* Roles from INPUT on are pointers. */
typedef enum Role {
    HANDLE, INTEGER, REAL, COUNT, STRIDE, CAPACITY, STRUCT_SIZE,
    INPUT, OUTPUT, OPTIONS, CALLBACKS, HANDLES, NEW_HANDLE
} Role;

typedef struct Value { uint64_t integer; double real; void *pointer; } Value;

/* A number or a rotation inside a type, or an array of them. A list of fields ends with a null name. */
typedef enum Scalar { WHOLE, FLOAT, ROTATION } Scalar;
typedef struct Field { const char *name; Scalar scalar; size_t offset, size, repeats; } Field;

typedef struct Parameter {
    const char *name, *type;
    Role role;
    size_t size;
    int may_be_null;
    const Field *fields;
} Parameter;

typedef struct Export {
    const char *name;
    int32_t (*call)(const Value *arguments);
    /* How many bytes a pointer must cover, given the other arguments and the dimensions of a tree. */
    double (*bytes)(const Value *arguments, int which, double dimensions);
    int returns_status, count;
    Parameter parameters[MAX_PARAMETERS];
} Export;

static inline double strided(double count, double stride, double size) { return count ? (count - 1) * stride + size : 0; }

#include "exports.h"
enum { EXPORT_COUNT = sizeof EXPORTS / sizeof *EXPORTS };

static inline int has_suffix(const char *name, const char *suffix) {
    return strlen(name) > strlen(suffix) && !strcmp(name + strlen(name) - strlen(suffix), suffix);
}

/* The export that takes `type` first and ends in `suffix`, or null. */
static inline const Export *export_for(const char *type, const char *suffix) {
    for (const Export *export = EXPORTS; export < EXPORTS + EXPORT_COUNT; export++)
        if (export->count && !strcmp(export->parameters[0].type, type) && has_suffix(export->name, suffix)) return export;
    return NULL;
}
#endif
