//! The difference between two images, as the XOR of their words, so that one delta leads both forwards and back.
//!
//! A delta is a list of entries. Each has a section, a part and the XOR of two lengths, and then that part's blocks
//! of 32 words that differ. A block has a bit for each word that does, and those words without their leading zero bytes,
//! as in group varint. Nearby floats share their high bytes, which is what makes a moving agent cheap.

use super::image::Image;
use crate::Result;

const BLOCK: usize = 32;
/// A gap, a mask, two bits of length for each word, and the words.
const MOST_BLOCK_BYTES: usize = 5 + 4 + 8 + 4 * BLOCK;
/// Three numbers, and the end of the blocks.
const MOST_HEAD_BYTES: usize = 16;

#[inline]
fn push_number(delta: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        delta.push(number as u8 | 0x80);
        number >>= 7;
    }
    delta.push(number as u8);
}

#[inline]
fn take_number(delta: &mut &[u8]) -> usize {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = take::<1>(delta, 1)[0];
        (number, shift) = (number | usize::from(byte & 0x7F) << shift, shift + 7);
        if byte < 0x80 {
            return number;
        }
    }
}

/// Takes `length` bytes. Those after them in the result mean nothing.
#[inline(always)]
fn take<const N: usize>(delta: &mut &[u8], length: usize) -> [u8; N] {
    let bytes = delta.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|at| *delta.get(at).unwrap_or(&0)));
    *delta = &delta[length..];
    bytes
}

/// Notes a change in the number of a section's parts, or without a section in the number of sections.
pub fn record_count(delta: &mut Vec<u8>, section: Option<usize>, old: u32, new: u32) -> Result {
    if old != new {
        delta.try_reserve(MOST_HEAD_BYTES)?;
        [section.map_or(0, |section| section + 1), 0, (old ^ new) as usize]
            .into_iter()
            .for_each(|number| push_number(delta, number));
    }
    Ok(())
}

/// Notes the change from one content of a part to another, all or nothing.
pub fn record_part(delta: &mut Vec<u8>, section: usize, part: usize, old: &[u32], new: &[u32]) -> Result {
    let start = delta.len();
    delta.try_reserve(MOST_HEAD_BYTES)?;
    [section + 1, part + 1, old.len() ^ new.len()].into_iter().for_each(|number| push_number(delta, number));
    let (mut next, mut spares) = (0, [[0; BLOCK]; 2]);
    for block in 0..old.len().max(new.len()).div_ceil(BLOCK) {
        let [old_spare, new_spare] = &mut spares;
        let (old, new) = (block_of(old, block, old_spare), block_of(new, block, new_spare));
        let changes: [u32; BLOCK] = std::array::from_fn(|at| old[at] ^ new[at]);
        let mask = (0..BLOCK).fold(0, |mask, at| mask | if changes[at] != 0 { 1 << at } else { 0 });
        if mask != 0 {
            delta.try_reserve(MOST_BLOCK_BYTES + 1).inspect_err(|_| delta.truncate(start))?;
            push_number(delta, block + 1 - next);
            push_block(delta, mask, &changes);
            next = block + 1;
        }
    }
    if next == 0 && old.len() == new.len() {
        delta.truncate(start)
    } else {
        delta.push(0)
    }
    Ok(())
}

/// Past the end of the words, it has zeros.
#[inline(always)]
fn block_of<'a>(words: &'a [u32], block: usize, spare: &'a mut [u32; BLOCK]) -> &'a [u32; BLOCK] {
    let rest = words.get(block * BLOCK..).unwrap_or_default();
    rest.first_chunk().unwrap_or_else(|| {
        *spare = [0; BLOCK];
        spare[..rest.len()].copy_from_slice(rest);
        spare
    })
}

#[inline(always)]
fn push_block(delta: &mut Vec<u8>, mask: u32, changes: &[u32; BLOCK]) {
    let (mut bytes, mut end, mut lengths, mut count) = ([0; 4 * BLOCK + 4], 0, 0u64, 0);
    for change in crate::geometry::set_bits(mask).map(|at| changes[at % BLOCK]) {
        let extra = (change | 1).ilog2() / 8;
        bytes[end % (4 * BLOCK)..][..4].copy_from_slice(&change.to_le_bytes());
        (lengths, count, end) = (lengths | u64::from(extra) << (2 * count), count + 1, end + extra as usize + 1);
    }
    let lengths_end = delta.len() + 4 + usize::div_ceil(count, 4);
    delta.extend_from_slice(&mask.to_le_bytes());
    delta.extend_from_slice(&lengths.to_le_bytes());
    delta.truncate(lengths_end);
    delta.extend_from_slice(&bytes[..end]);
}

/// Turns an image at either end of a delta into the other. It has had the room for both, so nothing can fail.
pub fn apply_delta(image: &mut Image, mut delta: &[u8]) {
    while !delta.is_empty() {
        let [section, part, lengths] = [(); 3].map(|()| take_number(&mut delta));
        match (section, part) {
            (0, _) => image.count ^= lengths as u32,
            (_, 0) => image.sections[section - 1].count ^= lengths as u32,
            _ => {
                let (part, room) = image.part_mut(section - 1, part - 1);
                (part.len, part.digest) = (part.len ^ lengths as u32, 0);
                apply_blocks(room, &mut delta);
            }
        }
    }
}

fn apply_blocks(room: &mut [u32], delta: &mut &[u8]) {
    let mut next = 0;
    while let gap @ 1.. = take_number(delta) {
        next += gap;
        let (words, mask) = (&mut room[(next - 1) * BLOCK..], u32::from_le_bytes(take(delta, 4)));
        let mut lengths = u64::from_le_bytes(take(delta, mask.count_ones().div_ceil(4) as usize));
        for at in crate::geometry::set_bits(mask) {
            let extra = lengths as usize % 4;
            words[at] ^= u32::from_le_bytes(take(delta, extra + 1)) & u32::MAX >> (24 - 8 * extra);
            lengths /= 4;
        }
    }
}
