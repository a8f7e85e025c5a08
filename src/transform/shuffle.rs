//! Shuffles for any vector width. The indices are constants once inlined, so the compiler picks the instructions.

use fearless_simd::prelude::*;

/// The vector whose lane `i` is float `source(i)` of `vectors` laid end to end.
#[inline(always)]
pub fn shuffle<S: Simd, const N: usize>(simd: S, vectors: [S::f32s; N], source: impl Fn(usize) -> usize) -> S::f32s {
    S::f32s::from_fn(
        simd,
        #[inline(always)]
        |lane| vectors[source(lane) / S::f32s::LEN][source(lane) % S::f32s::LEN],
    )
}

/// The first `N` vectors of `floats`.
#[inline(always)]
pub fn load<S: Simd, const N: usize>(simd: S, floats: &[f32]) -> [S::f32s; N] {
    let mut vectors = [S::f32s::splat(simd, 0.0); N];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = S::f32s::from_slice(simd, &floats[index * S::f32s::LEN..][..S::f32s::LEN]);
    }
    vectors
}
