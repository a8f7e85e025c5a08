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

/// For each byte, the positions of its set bits and how many they are. It packs a mask into a list without a branch.
pub static SET_BITS: [([u8; 8], u8); 256] = {
    let (mut table, mut bit) = ([([0; 8], 0); 256], 0);
    while bit < 256 * 8 {
        let (members, count) = &mut table[bit / 8];
        if (bit / 8) >> (bit % 8) & 1 != 0 {
            members[*count as usize] = (bit % 8) as u8;
            *count += 1;
        }
        bit += 1;
    }
    table
};
