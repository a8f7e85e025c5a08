//! Bit vectors.

use crate::batch::Output;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::save::{BitVector, SetOperation};
use bytemuck::{Pod, Zeroable};

/// The most bits in a bit vector.
pub const IGRA_MAX_BIT_VECTOR_LENGTH: u32 = 268_435_456;
const _: () = assert!(IGRA_MAX_BIT_VECTOR_LENGTH == BitVector::MAX_LENGTH);

/// The bits set in either.
pub const IGRA_SET_OPERATION_UNION: u32 = 0;
/// The bits set in both.
pub const IGRA_SET_OPERATION_INTERSECTION: u32 = 1;
/// The bits set in the first alone.
pub const IGRA_SET_OPERATION_DIFFERENCE: u32 = 2;
/// The bits set in just one.
pub const IGRA_SET_OPERATION_SYMMETRIC_DIFFERENCE: u32 = 3;

/// Flags such as "chest opened", at one bit each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraBitVector {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraBitVector => BitVector);

/// Makes a vector with no bit set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_create(length: u32, out: *mut IgraBitVector) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_bit_vector_create", move || unsafe {
        args::output("out", out)?.write(IgraBitVector::new(BitVector::new(length)?)?)
    })
}

/// Gives how many bits it has, set or not. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_length(vector: IgraBitVector, length: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `length` to write.
    guard("igra_bit_vector_length", move || unsafe {
        let vector = vector.read("vector")?;
        args::write("length", length, vector.length())
    })
}

/// Adds clear bits at the end, or drops the last ones. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_resize(vector: IgraBitVector, length: u32) -> IgraStatus {
    guard("igra_bit_vector_resize", move || vector.write("vector")?.resize(length))
}

/// Gives a bit, as 0 or 1. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_get(vector: IgraBitVector, index: u32, value: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `value` to write.
    guard("igra_bit_vector_get", move || unsafe {
        let vector = vector.read("vector")?;
        let value = args::output("value", value)?;
        value.write(u32::from(vector.get(index)?))
    })
}

/// Sets a bit to 0 or 1. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_set(vector: IgraBitVector, index: u32, value: u32) -> IgraStatus {
    guard("igra_bit_vector_set", move || vector.write("vector")?.set(index, args::flag("value", value)?))
}

/// Sets several bits to 0 or 1. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_set_many(
    vector: IgraBitVector,
    indices: *const u32,
    count: u32,
    value: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `indices` to read.
    guard("igra_bit_vector_set_many", move || unsafe {
        let mut vector = vector.write("vector")?;
        vector.set_many(args::slice("indices", indices, args::count("count", count)?)?, args::flag("value", value)?)
    })
}

/// Sets every bit to 0 or 1. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_fill(vector: IgraBitVector, value: u32) -> IgraStatus {
    guard("igra_bit_vector_fill", move || {
        vector.write("vector")?.fill(args::flag("value", value)?);
        Ok(())
    })
}

/// Flips every bit. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_invert(vector: IgraBitVector) -> IgraStatus {
    guard("igra_bit_vector_invert", move || vector.write("vector").map(|mut vector| vector.invert()))
}

/// Gives how many bits are set. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_count_ones(vector: IgraBitVector, ones: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `ones` to write.
    guard("igra_bit_vector_count_ones", move || unsafe {
        let vector = vector.read("vector")?;
        args::write("ones", ones, vector.count_ones())
    })
}

/// Gives how many bits are set in both vectors: 0 if they are disjoint, and the other's count if the first holds it. A
/// reader of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_count_common(
    vector: IgraBitVector,
    other: IgraBitVector,
    ones: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ones` to write.
    guard("igra_bit_vector_count_common", move || unsafe {
        let (vector, other) = (vector.read("vector")?, other.read("other")?);
        args::write("ones", ones, vector.count_common(&other))
    })
}

/// Writes the indices of the set bits, rising. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_ones(
    vector: IgraBitVector,
    indices: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `indices` and `needed` to write.
    guard("igra_bit_vector_ones", move || unsafe {
        let vector = vector.read("vector")?;
        let buffer = args::out_buffer("indices", indices, capacity, needed)?;
        buffer.items.set_each(vector.ones());
        buffer.finish(vector.count_ones() as usize)
    })
}

/// Moves bit i to i + distance. Bits that leave either end are lost, and clear ones come in. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_shift(vector: IgraBitVector, distance: i32) -> IgraStatus {
    guard("igra_bit_vector_shift", move || vector.write("vector").map(|mut vector| vector.shift(distance)))
}

/// Joins `other` into `vector`, which first grows to the other's length if that is greater. `operation` is one of
/// IGRA_SET_OPERATION_*. The two may be the same. A writer of `vector`, and a reader of `other`.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_combine(vector: IgraBitVector, other: IgraBitVector, operation: u32) -> IgraStatus {
    guard("igra_bit_vector_combine", move || {
        use SetOperation::*;
        let mut ours = vector.write("vector")?;
        let theirs = (other.bits != vector.bits).then(|| other.read("other")).transpose()?;
        match (theirs, args::choice("operation", operation, &[Union, Intersection, Difference, SymmetricDifference])?) {
            (Some(theirs), operation) => ours.combine(&theirs, operation)?,
            (None, Difference | SymmetricDifference) => ours.fill(false),
            (None, Union | Intersection) => {}
        }
        Ok(())
    })
}

/// Writes the vector: a byte for every eight bits, and at most 29 more. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_save(
    vector: IgraBitVector,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_bit_vector_save", move || unsafe {
        let vector = vector.read("vector")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&vector.save()?)
    })
}

/// Makes a vector from what `igra_bit_vector_save` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bit_vector_load(bytes: *const u8, size: u32, out: *mut IgraBitVector) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_bit_vector_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraBitVector::new(BitVector::load(bytes)?)?)
    })
}

/// Frees the vector.
#[unsafe(no_mangle)]
pub extern "C" fn igra_bit_vector_destroy(vector: IgraBitVector) -> IgraStatus {
    guard("igra_bit_vector_destroy", move || vector.destroy("vector"))
}
