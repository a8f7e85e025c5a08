//! Elementary functions with the same bits everywhere.

use super::args;
use super::guard::guard;
use super::types::*;
use crate::transform::fill;
use crate::{Result, math};

/// The sine of x.
pub const IGRA_MATH_SIN: u32 = 0;
/// The cosine of x.
pub const IGRA_MATH_COS: u32 = 1;
/// The tangent of x.
pub const IGRA_MATH_TAN: u32 = 2;
/// The arcsine of x.
pub const IGRA_MATH_ASIN: u32 = 3;
/// The arccosine of x.
pub const IGRA_MATH_ACOS: u32 = 4;
/// The arctangent of x.
pub const IGRA_MATH_ATAN: u32 = 5;
/// e to the power x.
pub const IGRA_MATH_EXP: u32 = 6;
/// The natural logarithm of x.
pub const IGRA_MATH_LOG: u32 = 7;
/// The square root of x.
pub const IGRA_MATH_SQRT: u32 = 8;
const FUNCTIONS: [fn(f32) -> f32; 9] =
    [math::sin, math::cos, math::tan, math::asin, math::acos, math::atan, math::exp, math::log, math::sqrt];

unsafe fn of_two(
    function: fn(f32, f32) -> f32,
    arrays: [(&'static str, *const f32); 2],
    count: u32,
    out: *mut f32,
) -> Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends both arrays to read.
    let [first, second] = arrays.map(|(name, values)| unsafe { args::slice::<_, f32>(name, values, count) });
    let (first, second) = (first?, second?);
    // SAFETY: the caller lends `out` to write.
    fill(unsafe { args::out_slice("out", out, count)? }, 20, |index| function(first[index], second[index]));
    Ok(())
}

/// An IGRA_MATH_ function of each x, with the same bits on every machine, which a platform's own do not promise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_math_evaluate(function: u32, x: *const f32, count: u32, out: *mut f32) -> IgraStatus {
    // SAFETY: the caller lends `x` to read, and `out` to write.
    guard("igra_math_evaluate", move || unsafe {
        let count = args::count("count", count)?;
        let function = args::choice("function", function, &FUNCTIONS)?;
        let x: &[f32] = args::slice("x", x, count)?;
        fill(args::out_slice("out", out, count)?, 10, |index| function(x[index]));
        Ok(())
    })
}

/// The angle of each point (x, y), with the same bits on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_math_atan2(y: *const f32, x: *const f32, count: u32, out: *mut f32) -> IgraStatus {
    // SAFETY: the caller lends `y` and `x` to read, and `out` to write.
    guard("igra_math_atan2", move || unsafe { of_two(math::atan2, [("y", y), ("x", x)], count, out) })
}

/// Each x to the power y, with the same bits on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_math_pow(x: *const f32, y: *const f32, count: u32, out: *mut f32) -> IgraStatus {
    // SAFETY: the caller lends `x` and `y` to read, and `out` to write.
    guard("igra_math_pow", move || unsafe { of_two(math::pow, [("x", x), ("y", y)], count, out) })
}
