//! Chooses the SIMD instruction set at run time. Every level gives the same bits.

use fearless_simd::Level;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The widest vectors that kernels may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SimdLevel {
    /// What every processor of the platform has: SSE2, NEON or WebAssembly SIMD.
    Baseline = 0,
    /// 256 bits, on x86.
    Avx2 = 1,
    /// 512 bits, on x86 from Ice Lake and Zen 4.
    Avx512 = 2,
}

impl SimdLevel {
    /// Every level, narrowest first.
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];
}

static LIMIT: AtomicU32 = AtomicU32::new(SimdLevel::Avx512 as u32);

/// The best instruction set within each limit.
static BEST: LazyLock<[Level; 3]> = LazyLock::new(|| {
    let detected = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let baseline = Level::baseline();
        [baseline, detected.as_avx2().map_or(baseline, Level::Avx2), detected]
    }
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    [detected; 3]
});

/// Keeps kernels at or below a level, for the whole process.
pub fn set_limit(limit: SimdLevel) {
    LIMIT.store(limit as u32, Relaxed);
}

/// The level that kernels use now.
pub fn level() -> SimdLevel {
    match token() {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx512(_) => SimdLevel::Avx512,
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => SimdLevel::Avx2,
        _ => SimdLevel::Baseline,
    }
}

#[inline]
pub(crate) fn token() -> Level {
    BEST[LIMIT.load(Relaxed) as usize]
}

/// The indices with which a byte shuffle picks one 32-bit lane.
#[inline(always)]
pub(crate) fn bytes_of(lane: usize) -> u32 {
    0x0302_0100 + 0x0404_0404 * lane as u32
}

/// Inlined, the baseline kernel's stack frame would lie under that of every wider one.
#[inline(never)]
#[cfg(target_arch = "x86_64")]
pub(crate) fn out_of_line<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// `dispatch!(simd => kernel(simd, ..))` compiles the expression once per level and runs the current one.
/// Only code inlined into it gets the level's instructions, so kernels are `#[inline(always)]`.
/// Unlike `fearless_simd::dispatch!`, it leaves out SSE4.2, which saves a quarter of the kernels' size.
/// `dispatch!(256: simd => ..)` leaves out AVX-512 too, for kernels whose vectors are no wider than that.
macro_rules! dispatch {
    (256: $simd:pat => $kernel:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let level = $crate::batch::simd::token();
        #[cfg(target_arch = "x86_64")]
        let result = match level.as_avx2() {
            Some(token) => $crate::batch::simd::dispatch!(@with token, $simd => $kernel),
            None => $crate::batch::simd::dispatch!(@baseline level, $simd => $kernel),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = $crate::batch::simd::dispatch!($simd => $kernel);
        result
    }};
    ($simd:pat => $kernel:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match $crate::batch::simd::token() {
            fearless_simd::Level::Avx512(token) => $crate::batch::simd::dispatch!(@with token, $simd => $kernel),
            fearless_simd::Level::Avx2(token) => $crate::batch::simd::dispatch!(@with token, $simd => $kernel),
            other => $crate::batch::simd::dispatch!(@baseline other, $simd => $kernel),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($crate::batch::simd::token(), $simd => $kernel);
        result
    }};
    (@baseline $level:ident, $simd:pat => $kernel:expr) => {{
        let token = $level.as_sse2().expect("x86-64 includes SSE2");
        $crate::batch::simd::out_of_line(#[inline(always)] || {
            $crate::batch::simd::dispatch!(@with token, $simd => $kernel)
        })
    }};
    (@with $token:ident, $simd:pat => $kernel:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $kernel)
    }};
}
pub(crate) use dispatch;
