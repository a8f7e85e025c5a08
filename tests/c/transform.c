/* Transforms, random numbers and elementary functions, from C. */
#include "check.h"

static void points_are_transformed_inside_structs(void) {
    struct { IgraVec3 position; int32_t health; } units[2] = {{{1, 0, 0}, 7}, {{0, 2, 0}, 8}};
    const IgraTransformStep steps[] = {{.kind = IGRA_STEP_ROTATE, .vector = {0, 0, 5}, .amount = 1.5707964f, .pivot = {1, 0, 0}},
                              {.kind = IGRA_STEP_REFLECT_IN_PLANE}};
    IgraMat4 matrices[2];
    IgraOutcome outcomes[2];
    IgraVec3 *first = &units[0].position;
    CHECK_OK(igra_transform_build(steps, 2, matrices, outcomes));
    CHECK(outcomes[0] == IGRA_FOUND && outcomes[1] == IGRA_INVALID_ITEM && matrices[1].m[0] == 1);
    CHECK_OK(igra_transform_points(matrices, first, sizeof *units, 2, first, sizeof *units));
    CHECK_NEAR(units[0].position.x, 1);
    CHECK_NEAR(units[1].position.x, -1);
    CHECK_NEAR(units[1].position.y, -1);
    CHECK(units[0].health == 7 && units[1].health == 8);
    CHECK_FAILS(igra_transform_points(matrices, first, sizeof *units, 2, first, 12), IGRA_INVALID_ARGUMENT, "`out_stride`");
    CHECK_FAILS(igra_transform_multiply(matrices, 2, matrices, 1, 3, NULL), IGRA_INVALID_ARGUMENT, "takes 1 or 3");
}

static void a_child_moves_with_its_parent(void) {
    const IgraMat4 moved = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1}}, locals[2] = {moved, moved};
    const IgraAffine2 flat[2] = {{{1, 0}, {0, 1}, {2, 0}}, {{0, 1}, {-1, 0}, {0, 5}}};
    const uint32_t parents[] = {1, IGRA_NO_ID};
    IgraMat4 world[2];
    IgraAffine2 flat_world[2];
    CHECK_OK(igra_transform_world_matrices(locals, parents, 2, world));
    CHECK(world[0].m[12] == 6 && world[1].m[12] == 3);
    CHECK_OK(igra_transform_world_matrices_2d(flat, parents, 2, flat_world));
    CHECK(flat_world[0].translation.x == 0 && flat_world[0].translation.y == 7);
}

static void a_cycle_is_named(void) {
    const IgraAffine2 locals[2] = {{{1, 0}, {0, 1}, {0, 0}}, {{1, 0}, {0, 1}, {0, 0}}};
    const uint32_t parents[] = {1, 0};
    IgraAffine2 world[2];
    CHECK_FAILS(igra_transform_world_matrices_2d(locals, parents, 2, world), IGRA_INVALID_ARGUMENT, "`parents[1]` makes node 1");
}

/* The first outputs of the PCG32 reference program, for seed 42 and stream 54. */
static void random_numbers_match_the_reference(void) {
    IgraRandom random;
    int32_t drawn[2];
    CHECK_OK(igra_random_seed(42, 54, &random));
    CHECK_OK(igra_random_integers(&random, INT32_MIN, INT32_MAX, 2, drawn));
    CHECK((uint32_t)drawn[0] + 0x80000000u == 0xA15C02B7u && (uint32_t)drawn[1] + 0x80000000u == 0x7B47F409u);
}

static void each_constant_selects_its_function(void) {
    double (*const expected[])(double) = {
        [IGRA_MATH_SIN] = sin, [IGRA_MATH_COS] = cos, [IGRA_MATH_TAN] = tan, [IGRA_MATH_ASIN] = asin, [IGRA_MATH_ACOS] = acos,
        [IGRA_MATH_ATAN] = atan, [IGRA_MATH_EXP] = exp, [IGRA_MATH_LOG] = log, [IGRA_MATH_SQRT] = sqrt};
    float x = 0.6f, result;
    for (uint32_t function = 0; function < sizeof expected / sizeof *expected; function++) {
        CHECK_OK(igra_math_evaluate(function, &x, 1, &result));
        CHECK_NEAR(result, expected[function](x));
    }
}

int main(void) {
    points_are_transformed_inside_structs();
    a_child_moves_with_its_parent();
    a_cycle_is_named();
    random_numbers_match_the_reference();
    each_constant_selects_its_function();
    return 0;
}
