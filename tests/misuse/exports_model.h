/* How the generated exports.h describes the header. */
#ifndef EXPORTS_MODEL_H
#define EXPORTS_MODEL_H
#include <igra.h>
#include <stddef.h>

enum { MAX_PARAMETERS = 16 };

/* Roles from INPUT on are pointers. */
typedef enum Role {
    HANDLE, INTEGER, REAL, COUNT, STRIDE, CAPACITY, STRUCT_SIZE,
    INPUT, OUTPUT, OPTIONS, CALLBACKS, HANDLES, NEW_HANDLE
} Role;

typedef struct Value { uint64_t integer; double real; void *pointer; } Value;
typedef struct Parameter { const char *name, *type; Role role; size_t size; int may_be_null; } Parameter;

typedef struct Export {
    const char *name;
    int32_t (*call)(const Value *arguments);
    int returns_status, count;
    Parameter parameters[MAX_PARAMETERS];
} Export;

#include "exports.h"
enum { EXPORT_COUNT = sizeof EXPORTS / sizeof *EXPORTS };
#endif
