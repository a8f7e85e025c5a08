//! Elementary functions with the same bits on every machine, for a game's own code. A platform's own differ in the last
//! place. Angles are radians.

pub use libm::{
    acosf as acos, asinf as asin, atan2f as atan2, atanf as atan, cosf as cos, expf as exp, logf as log, powf as pow,
    sinf as sin, sqrtf as sqrt, tanf as tan,
};
