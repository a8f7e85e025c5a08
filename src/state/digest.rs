//! 64-bit digests that are the same on every machine. Each 16 bytes take one folded multiplication, as in wyhash, under
//! keys that follow their place. The products are summed, so none waits for another. They find accidents, not attacks.

use bytemuck::NoUninit;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

const _: () = assert!(cfg!(target_endian = "little"));

/// Digits of π, made odd.
const KEYS: [u64; 4] = [0x243F_6A88_85A3_08D3, 0x1319_8A2E_0370_7345, 0xA409_3822_299F_31D1, 0x882E_FA98_EC4E_6C89];

#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Adds a word to a running hash. A change to either alone always changes the result.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let hash = (hash.rotate_left(29).wrapping_add(KEYS[0]) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    hash ^ hash >> 32
}

/// What a value at a place adds to a sum. An edit takes the old term away and adds the new, in any order.
#[inline]
pub fn term(place: u64, value: u64) -> u64 {
    fold(mix(place, value), KEYS[3])
}

/// Never 0, which stands for a digest that is not known.
pub fn digest_bytes(bytes: &[u8]) -> u64 {
    let ((blocks, rest), mut last) = (bytes.as_chunks::<16>(), [0; 16]);
    let (mut sum, mut keys) = (0u64, [KEYS[0], KEYS[1]]);
    let mut add = |block: &[u8; 16]| {
        let [a, b]: [u64; 2] = bytemuck::must_cast(*block);
        keys = [keys[0].wrapping_add(KEYS[2]), keys[1].wrapping_add(KEYS[3])];
        sum = sum.wrapping_add(fold(a ^ keys[0], b ^ keys[1]));
    };
    blocks.iter().for_each(&mut add);
    if !rest.is_empty() {
        last[..rest.len()].copy_from_slice(rest);
        add(&last);
    }
    mix(bytes.len() as u64, sum).max(1)
}

#[inline]
pub fn digest<T: NoUninit>(items: &[T]) -> u64 {
    digest_bytes(bytemuck::cast_slice(items))
}

#[inline]
pub fn digest_of<T: NoUninit>(item: T) -> u64 {
    digest_bytes(bytemuck::bytes_of(&item))
}

/// A digest that the first reader works out, and that a change forgets or adjusts.
#[derive(Debug, Default)]
pub struct Memo(AtomicU64);

impl Memo {
    pub fn known(&self) -> Option<u64> {
        Some(self.0.load(Relaxed)).filter(|&digest| digest != 0)
    }

    pub fn remember(&self, digest: u64) -> u64 {
        self.0.store(digest, Relaxed);
        digest
    }

    pub fn get_or(&self, work_out: impl FnOnce() -> u64) -> u64 {
        self.known().unwrap_or_else(|| self.remember(work_out()))
    }

    #[inline]
    pub fn forget(&mut self) {
        *self.0.get_mut() = 0;
    }

    /// Whether both are known, and equal.
    pub fn matches(&self, other: &Self) -> bool {
        self.known().is_some() && self.known() == other.known()
    }
}

impl Clone for Memo {
    fn clone(&self) -> Self {
        Self(AtomicU64::new(self.0.load(Relaxed)))
    }
}

/// A [`Memo`] for each page of a large table, so that a hash, a copy or a tick reads only the pages that have changed.
#[derive(Default)]
pub struct PageDigests(Mutex<KnownPages>);

#[derive(Default)]
pub struct KnownPages {
    /// A digest of whatever else gives the pages their meaning. When it changes, all are forgotten.
    pub setting: u64,
    pub digests: Vec<u64>,
}

impl PageDigests {
    #[inline]
    pub fn forget(&mut self, page: usize) {
        self.known_mut().digests.get_mut(page).into_iter().for_each(|digest| *digest = 0);
    }

    /// The range may reach past the last page.
    pub fn forget_all(&mut self, pages: Range<usize>) {
        self.known_mut().digests.iter_mut().take(pages.end).skip(pages.start).for_each(|digest| *digest = 0);
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, KnownPages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(super) fn known_mut(&mut self) -> &mut KnownPages {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    /// States are mostly zeros, and differ in a bit or two.
    #[test]
    fn sparse_inputs_of_any_length_have_distinct_digests() {
        let mut seen = HashSet::new();
        (0..96).for_each(|length| assert!(seen.insert(digest_bytes(&vec![0; length]))));
        for first in 0..96 * 8 {
            for second in first..96 * 8 {
                let mut bytes = [0u8; 96];
                [first, second].into_iter().for_each(|bit| bytes[bit / 8] |= 1 << (bit % 8));
                assert!(seen.insert(digest_bytes(&bytes)), "bits {first} and {second}");
            }
        }
    }

    #[test]
    fn sums_of_terms_tell_where_each_value_is() {
        let mut seen = HashSet::new();
        for values in 0..1u64 << 18 {
            assert!(seen.insert((0..9).fold(0u64, |sum, at| sum.wrapping_add(term(at, values >> (2 * at) & 3)))));
        }
    }
}
