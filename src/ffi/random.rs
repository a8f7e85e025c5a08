//! Seeded random numbers.

use super::args;
use super::guard::guard;
use super::types::*;
use crate::Result;
use crate::batch::{Out, Output};
use crate::random::Random;
use bytemuck::{Pod, Zeroable};

/// A PCG32 generator that the caller owns. Copy it to save or replay a sequence.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraRandom {
    /// Changes with each draw.
    pub state: u64,
    /// Selects the stream.
    pub increment: u64,
}

pub(super) unsafe fn draw<C: Pod, T: Pod>(
    random: *mut IgraRandom,
    count: u32,
    out: *mut C,
    next: impl Fn(&mut Random) -> T,
) -> Result {
    let each = |random: &mut Random, out: &mut [Out<T>]| {
        out.set_each(std::iter::repeat_with(|| next(random)));
        Ok(())
    };
    // SAFETY: the caller lends `random` and `out` to write.
    unsafe { fill(random, count, out, each) }
}

/// Like [`draw`], for work that fills the whole array and may fail.
pub(super) unsafe fn fill<C: Pod, T: Pod>(
    random: *mut IgraRandom,
    count: u32,
    out: *mut C,
    work: impl FnOnce(&mut Random, &mut [Out<T>]) -> Result,
) -> Result {
    let count = args::count("count", count)?;
    let (stored, out): (&mut IgraRandom, &mut [Out<T>]) =
        // SAFETY: the caller lends `random` and `out` to write.
        unsafe { (args::input_mut("random", random)?, args::out_slice("out", out, count)?) };
    stored.advance(|random| work(random, out))
}

impl IgraRandom {
    pub(super) fn advance<R>(&mut self, work: impl FnOnce(&mut Random) -> R) -> R {
        let mut random = Random { state: self.state, increment: self.increment };
        let result = work(&mut random);
        self.state = random.state;
        result
    }
}

/// Starts one of a seed's many separate sequences. It is the same on every machine and in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_random_seed(seed: u64, stream: u64, out: *mut IgraRandom) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_random_seed", move || unsafe {
        let Random { state, increment } = Random::with_stream(seed, stream);
        args::write("out", out, IgraRandom { state, increment })
    })
}

/// Unbiased integers from `low` to `high`, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_random_integers(
    random: *mut IgraRandom,
    low: i32,
    high: i32,
    count: u32,
    out: *mut i32,
) -> IgraStatus {
    // SAFETY: the caller lends `random` and `out` to write.
    guard("igra_random_integers", move || unsafe {
        let count = args::count("count", count)?;
        let (stored, out): (&mut IgraRandom, _) =
            (args::input_mut("random", random)?, args::out_slice("out", out, count)?);
        stored.advance(|random| random.integers(low, high, out))
    })
}

/// low + (high - low) * u, where u is a multiple of 2^-24 from 0 up to but not including 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_random_floats(
    random: *mut IgraRandom,
    low: f32,
    high: f32,
    count: u32,
    out: *mut f32,
) -> IgraStatus {
    // SAFETY: the caller lends `random` and `out` to write.
    guard("igra_random_floats", move || unsafe { draw(random, count, out, |random| random.range(low, high)) })
}

/// Points spread evenly over the unit sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_random_directions(random: *mut IgraRandom, count: u32, out: *mut IgraVec3) -> IgraStatus {
    // SAFETY: the caller lends `random` and `out` to write.
    guard("igra_random_directions", move || unsafe { draw(random, count, out, Random::direction) })
}

/// Points spread evenly round the unit circle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_random_directions_2d(
    random: *mut IgraRandom,
    count: u32,
    out: *mut IgraVec2,
) -> IgraStatus {
    // SAFETY: the caller lends `random` and `out` to write.
    guard("igra_random_directions_2d", move || unsafe { draw(random, count, out, Random::direction_2d) })
}
