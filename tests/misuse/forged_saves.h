/* Changes a save and then repairs its checksum, so that the change reaches the loader's own checks. */
#ifndef FORGED_SAVES_H
#define FORGED_SAVES_H
#include "likely_values.h"

enum { SAVE_HEADER_BYTES = 20, SAVE_BYTES = 1 << 16 };
typedef struct Save { uint32_t size; unsigned char bytes[SAVE_BYTES]; } Save;

static uint32_t crc32_of(const unsigned char *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * size; bit++) crc = crc >> 1 ^ ((crc ^ bytes[bit / 8] >> bit % 8) & 1) * 0xEDB88320u;
    return ~crc;
}

/* Replaces `removed` bytes of the body, as far as the save has those and has room. */
static void splice(Save *save, uint32_t at, uint32_t removed, const void *added, uint32_t added_size) {
    if (removed > save->size - at) removed = save->size - at;
    if (save->size - removed + added_size > SAVE_BYTES) return;
    memmove(save->bytes + at + added_size, save->bytes + at + removed, save->size - at - removed);
    memcpy(save->bytes + at, added, added_size);
    save->size += added_size - removed;
}

static void forge(Save *save) {
    static const unsigned char LARGEST_VARINT[] = {0xFF, 0xFF, 0xFF, 0xFF, 0x0F};
    static const float FLOATS[] = {NAN, INFINITY, 3e38f, -1e9f, -1, 0, 1e-40f};
    for (uint32_t changes = 1 + below(2) * below(4); changes-- && save->size > SAVE_HEADER_BYTES;) {
        uint32_t body = save->size - SAVE_HEADER_BYTES, near_an_end = below(body < 48 ? body : 48);
        uint32_t at = SAVE_HEADER_BYTES + (one_in(2) ? below(body) : one_in(2) ? near_an_end : body - 1 - near_an_end);
        unsigned char *byte = save->bytes + at, small = (unsigned char)below(8);
        switch (below(8)) {
        case 0: *byte ^= (unsigned char)(1 << below(8)); break;
        case 1: *byte = (unsigned char)(*byte + below(5) - 2); break;
        case 2: *byte = small; break;
        case 3: *byte = (unsigned char)below(256); break;
        case 4: splice(save, at, 1, LARGEST_VARINT, sizeof LARGEST_VARINT); break;
        case 5: splice(save, at, 4, &PICK(FLOATS), 4); break;
        case 6: splice(save, at, below(2), &small, below(2)); break;
        default: splice(save, at, below(16), "", 0);
        }
    }
    uint32_t length = save->size - SAVE_HEADER_BYTES;
    memcpy(save->bytes + 16, &length, 4);
    uint32_t checksum = crc32_of(save->bytes + 8, save->size - 8);
    memcpy(save->bytes + 4, &checksum, 4);
}
#endif
