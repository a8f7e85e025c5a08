/* The self-test gives one hash for every thread count and SIMD level, whatever floating-point mode the caller is in.
 * Each of its parts is compared with a value stored in the library, so passing on two machines means equal bits. */
#include "check.h"
#include <fenv.h>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
static void flush_denormals(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
#elif defined(__aarch64__)
static void flush_denormals(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    __asm__ volatile("msr fpcr, %0" : : "r"(mode | 1u << 24));
}
#elif defined(__arm__)
static void flush_denormals(void) {
    uint32_t mode;
    __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
    __asm__ volatile("vmsr fpscr, %0" : : "r"(mode | 1u << 24));
}
#else
#define HAS_ONE_FLOAT_MODE /* WebAssembly */
#endif

static int denormals_are_flushed(void) {
    volatile float smallest_normal = 1.17549435e-38f, half = 0.5f;
    volatile float denormal = smallest_normal * half;
    return denormal == 0;
}

static void check_every_setting(uint64_t expected) {
    for (uint32_t threads = 1; threads <= 4; threads += 3) {
        /* This also starts new pool threads, which inherit the caller's mode. */
        CHECK_OK(igra_set_thread_count(threads));
        for (uint32_t level = IGRA_SIMD_BASELINE; level <= IGRA_SIMD_AVX512; level++) {
            uint64_t hash = 0;
            CHECK_OK(igra_set_simd_limit(level));
            if (igra_simd_level() != level) continue;
            CHECK_OK(igra_self_test(&hash));
            CHECK(hash == expected);
        }
    }
}

int main(void) {
    uint64_t hash = 0;
    uint32_t best_level = igra_simd_level();
    CHECK_OK(igra_self_test(&hash));
    CHECK(!denormals_are_flushed());
    check_every_setting(hash);

#ifndef HAS_ONE_FLOAT_MODE
    flush_denormals();
    CHECK(fesetround(FE_TOWARDZERO) == 0);
    check_every_setting(hash);
    CHECK(denormals_are_flushed() && fegetround() == FE_TOWARDZERO);
#endif

    CHECK_OK(igra_shutdown());
    printf("hash %016llx at SIMD levels 0 to %u\n", (unsigned long long)hash, (unsigned)best_level);
    return 0;
}
