//! Bit masks as sets: of SIMD lanes, children of a node, directions or cells.

/// The positions of a mask's set bits, lowest first. They are known to be below its width, which spares bounds checks.
#[inline(always)]
pub fn set_bits<Mask: Into<u64>>(mask: Mask) -> impl Iterator<Item = usize> {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % (8 * size_of::<Mask>()));
        mask &= mask.wrapping_sub(1);
        bit
    })
}
