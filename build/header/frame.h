/* Igra's C ABI. Generated from src/ffi by `cargo xtask bindings`; do not edit.
 *
 * Rules that every call shares:
 * - A failed call returns a status, changes nothing, and leaves its cause for igra_last_error.
 * - In a batch of queries, a bad item spoils its own slot only.
 * - Buffers belong to the caller, and no pointer is kept. NULL is valid with a count or capacity of 0.
 *   Input and output overlap only where a call says that they may.
 * - A result of unknown size takes a buffer, its capacity in elements, and `needed`, which gets the full size.
 * - Arguments come in this order: the object, what to work on and its count, options, outputs.
 * - A stride is the distance between elements in bytes, at least their size. The bytes between are never touched.
 * - NULL options mean the defaults. Otherwise start from igra_X_options_init(&options, sizeof options).
 * - Start any other struct from its igra_X_init, or from zeros if it has none. "Whether" means 1 or 0.
 * - An object takes many readers or one writer at a time; a conflict returns IGRA_BUSY at once.
 *   Destroy is never busy: the handle is invalid at once, and the last running call frees the object.
 * - Angles are radians. Shapes are closed, so touching counts. Ties go to the lowest id.
 *
 * Sections:
{contents} */

#ifndef IGRA_H
#define IGRA_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

{sections}#ifdef __cplusplus
}
#endif

#endif
