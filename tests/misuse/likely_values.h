/* Random values that a call will probably accept, chosen by type and name, with a few hostile ones among them. */
#ifndef LIKELY_VALUES_H
#define LIKELY_VALUES_H
#include "exports_model.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static uint64_t random_state;

/* SplitMix64. */
static uint64_t random_bits(void) {
    uint64_t bits = random_state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static uint32_t below(uint32_t limit) { return (uint32_t)(random_bits() % limit); }
static int one_in(uint32_t odds) { return odds && !below(odds); }
#define PICK(array) ((array)[below(sizeof(array) / sizeof *(array))])

/* One call draws all its values in one style, since a batch is refused for a single bad item. */
static struct Style { uint32_t range, hostile_odds, first_id; int on_lattice, positive, flat; float reach; } style;

static void choose_style(void) {
    static const uint32_t RANGES[] = {1, 2, 2, 3, 4, 4, 8, 12, 24, 40}, ODDS[] = {0, 0, 0, 0, 8, 40, 200};
    static const float REACHES[] = {1, 1, 4, 4, 4, 12, 30};
    style.range = PICK(RANGES);
    style.hostile_odds = PICK(ODDS);
    style.first_id = below(2) * below(64);
    style.on_lattice = one_in(2);
    style.positive = one_in(2);
    style.flat = one_in(4);
    style.reach = PICK(REACHES);
}

/* Whether the name contains one of the words. Both are literals, so the answer is remembered by their addresses. */
static int is_any(const char *name, const char *words) {
    static struct Answer { const char *name, *words; int found; } answers[65521];
    struct Answer *answer = &answers[((uintptr_t)name * 8191 + (uintptr_t)words) % 65521];
    if (answer->name == name && answer->words == words) return answer->found;
    *answer = (struct Answer){name, words, 0};
    char word[32];
    for (int length; sscanf(words, "%31s%n", word, &length) == 1; words += length) answer->found |= !!strstr(name, word);
    return answer->found;
}

static float likely_float(const char *name) {
    static const float HOSTILE[] = {NAN, INFINITY, -INFINITY, 3e38f, -1e30f, 1e12f, 9e6f, -9e5f, 1e-40f, 1e-20f, -0.0f, -1};
    if (one_in(style.hostile_odds)) return PICK(HOSTILE);
    float unit = (float)below(1 << 20) / (1 << 20);
    if (is_any(name, "restitution friction skill difficulty loops braid fill seconds drag")) return unit;
    if (is_any(name, "radius cost weight speed acceleration mass size")) return 0.25f * (float)(1 + below(6));
    int positive = style.positive || is_any(name, "distance range length lifetime");
    float value = (positive ? unit : 2 * unit - 1) * style.reach;
    return style.on_lattice ? roundf(value * 2) / 2 : value;
}

static uint64_t likely_whole(const char *name, size_t index) {
    static const uint32_t HOSTILE[] = {UINT32_MAX, INT32_MAX, 0x80000000u, 0xFFFFFFFEu};
    /* A search without a budget need never end. */
    if (is_any(name, "_nodes")) return 1 + below(one_in(2) ? 20 : 2000);
    if (is_any(name, "max_moves")) return below(3);
    if (is_any(name, "table_bytes")) return 1u << below(18);
    if (is_any(name, "seed user")) return random_bits();
    if (one_in(style.hostile_odds) && !is_any(name, "deals")) return PICK(HOSTILE);
    if (is_any(name, "reserved")) return 0;
    if (is_any(name, "layers avoids types")) return one_in(3) ? 1 + below(3) : UINT32_MAX;
    if (is_any(name, "ignore parents")) return one_in(2) ? IGRA_NO_ID : below((uint32_t)index + 1) - 1;
    if (is_any(name, "dimensions")) return 2 + below(2);
    if (is_any(name, "terrain solid")) return one_in(4) ? 0 : 1 + below(style.range / 8 + 1);
    if (is_any(name, "flags gravity is_loop mode")) return below(2);
    if (is_any(name, "width height columns rows")) return 1 + style.range / 2 + below(style.range);
    if (!strcmp(name, "ids") || !strcmp(name, "id")) return style.first_id + index;
    if (!strcmp(name, "first_child")) return index + 1;
    return below(style.range);
}

static void write_rotation(void *to) {
    float parts[4] = {0, 0, 0, 1}, squares = 0;
    for (int i = 0; i < 4 && !style.flat; i++) parts[i] += likely_float("");
    for (int i = 0; i < 4; i++) squares += parts[i] * parts[i];
    for (int i = 0; i < 4 && squares > 0; i++) parts[i] /= sqrtf(squares);
    memcpy(to, parts, sizeof parts);
}

/* Fills a field of an array's `index`th element. */
static void write_field(unsigned char *element, const Field *field, const char *array_name, size_t index) {
    const char *name = *field->name ? field->name : array_name;
    for (size_t repeat = 0; repeat < field->repeats; repeat++) {
        unsigned char *to = element + field->offset + repeat * field->size;
        if (field->scalar == ROTATION) {
            write_rotation(to);
        } else if (field->scalar == FLOAT) {
            float value = likely_float(name);
            memcpy(to, &value, sizeof value);
        } else {
            uint64_t value = likely_whole(name, index);
            memcpy(to, &value, field->size);
        }
    }
}
#endif
