#include "check.h"

int main(void) {
    const uint32_t opened[] = {3, 64, 99};
    IgraBitVector flags, loaded;
    uint32_t indices[4], needed, ones;
    uint8_t bytes[64];
    CHECK_OK(igra_bit_vector_create(100, &flags));
    CHECK_OK(igra_bit_vector_set_many(flags, opened, 3, 1));
    CHECK_FAILS(igra_bit_vector_set(flags, 100, 1), IGRA_INVALID_ARGUMENT, "has 100 bits");
    CHECK_OK(igra_bit_vector_save(flags, bytes, sizeof bytes, &needed));
    CHECK_OK(igra_bit_vector_load(bytes, needed, &loaded));
    CHECK_OK(igra_bit_vector_shift(loaded, 61));
    CHECK_OK(igra_bit_vector_combine(flags, loaded, IGRA_SET_OPERATION_DIFFERENCE));
    CHECK_OK(igra_bit_vector_ones(flags, indices, 4, &needed));
    CHECK(needed == 2 && indices[0] == 3 && indices[1] == 99);
    CHECK_OK(igra_bit_vector_combine(flags, flags, IGRA_SET_OPERATION_SYMMETRIC_DIFFERENCE));
    CHECK_OK(igra_bit_vector_count_ones(flags, &ones));
    CHECK(ones == 0);
    CHECK_OK(igra_bit_vector_destroy(flags));
    CHECK_OK(igra_bit_vector_destroy(loaded));
    return 0;
}
