//! A bit vector, in 64-bit words with the lowest index in the lowest bit. Bits past the length are always 0.

use super::{Body, Format};
use crate::batch::memory::{TryVec, filled};
use crate::error::check_limit;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"BITS", name: "bit vector" };

/// The length, and eight bits a byte.
#[derive(Serialize, Deserialize)]
struct BitsV1<'a>(u32, &'a [u8]);

impl<'a> Body<'a> for BitsV1<'a> {}

/// How [`BitVector::combine`] joins two vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetOperation {
    /// The bits set in either.
    Union,
    /// The bits set in both.
    Intersection,
    /// The bits set in the first alone.
    Difference,
    /// The bits set in just one.
    SymmetricDifference,
}

/// Flags such as "chest opened", at one bit each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitVector {
    words: Vec<u64>,
    length: u32,
}

impl BitVector {
    /// The most bits.
    pub const MAX_LENGTH: u32 = 1 << 28;

    /// A vector with no bit set.
    pub fn new(length: u32) -> Result<Self> {
        let mut bits = Self::default();
        bits.resize(length)?;
        Ok(bits)
    }

    /// How many bits it has, set or not.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Adds clear bits at the end, or drops the last ones.
    pub fn resize(&mut self, length: u32) -> Result {
        check_limit("length", length, Self::MAX_LENGTH)?;
        self.words.try_resize(length.div_ceil(64) as usize, 0)?;
        self.length = length;
        self.trim();
        Ok(())
    }

    /// Whether a bit is set.
    pub fn get(&self, index: u32) -> Result<bool> {
        if index >= self.length {
            return Err(Error::invalid("index", self.outside(index)));
        }
        Ok(self.words[index as usize / 64] >> (index % 64) & 1 == 1)
    }

    /// Sets or clears a bit.
    pub fn set(&mut self, index: u32, value: bool) -> Result {
        let differs = self.get(index)? != value;
        self.words[index as usize / 64] ^= u64::from(differs) << (index % 64);
        Ok(())
    }

    /// Sets or clears several bits.
    pub fn set_many(&mut self, indices: &[u32], value: bool) -> Result {
        if let Some(at) = indices.iter().position(|&index| index >= self.length) {
            return Err(Error::invalid_item("indices", at, self.outside(indices[at])));
        }
        indices.iter().try_for_each(|&index| self.set(index, value))
    }

    /// Sets or clears every bit.
    pub fn fill(&mut self, value: bool) {
        self.words.fill(if value { u64::MAX } else { 0 });
        self.trim();
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.trim();
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    /// How many bits are set in both vectors: 0 if they are disjoint, and the other's count if this one holds it.
    pub fn count_common(&self, other: &Self) -> u32 {
        self.words.iter().zip(&other.words).map(|(ours, theirs)| (ours & theirs).count_ones()).sum()
    }

    /// The indices of the set bits, rising.
    pub fn ones(&self) -> impl Iterator<Item = u32> {
        self.words.iter().zip(0u32..).flat_map(|(&word, at)| {
            let mut rest = word;
            (0..word.count_ones()).map(move |_| {
                let lowest = rest.trailing_zeros();
                rest &= rest - 1;
                64 * at + lowest
            })
        })
    }

    /// Moves bit `i` to `i + distance`. Bits that leave either end are lost, and clear ones come in.
    pub fn shift(&mut self, distance: i32) {
        let (whole, part) = (distance.div_euclid(64) as isize, distance.rem_euclid(64) as u32);
        let size = self.words.len();
        for step in 0..size {
            // Each word is written after its last reading.
            let at = if distance > 0 { size - 1 - step } else { step };
            let source = |back: isize| at.checked_add_signed(-whole - back).and_then(|from| self.words.get(from));
            let [high, low] = [0, 1].map(|back| source(back).copied().unwrap_or(0));
            self.words[at] = high << part | low.unbounded_shr(64 - part);
        }
        self.trim();
    }

    /// Joins another vector into this one, which first grows to the other's length if that is greater.
    pub fn combine(&mut self, other: &Self, operation: SetOperation) -> Result {
        self.resize(self.length.max(other.length))?;
        let (shared, beyond) = self.words.split_at_mut(other.words.len());
        let pairs = shared.iter_mut().zip(&other.words);
        match operation {
            SetOperation::Union => pairs.for_each(|(ours, theirs)| *ours |= theirs),
            SetOperation::Difference => pairs.for_each(|(ours, theirs)| *ours &= !theirs),
            SetOperation::SymmetricDifference => pairs.for_each(|(ours, theirs)| *ours ^= theirs),
            SetOperation::Intersection => {
                pairs.for_each(|(ours, theirs)| *ours &= theirs);
                beyond.fill(0);
            }
        }
        Ok(())
    }

    /// The vector, as bytes that load on any machine: one for every eight bits, and at most 29 more.
    pub fn save(&self) -> Result<Vec<u8>> {
        let mut packed = filled(0u8, self.length.div_ceil(8) as usize)?;
        let bytes = self.words.iter().flat_map(|word| word.to_le_bytes());
        packed.iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
        FORMAT.write(&BitsV1(self.length, &packed))
    }

    /// Makes a vector from what [`BitVector::save`] gave.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let BitsV1(length, packed) = FORMAT.read(bytes)?;
        if length > Self::MAX_LENGTH || packed.len() != length.div_ceil(8) as usize {
            return Err(FORMAT.damaged("its length is wrong"));
        }
        let mut bits = Self::new(length)?;
        for (word, bytes) in bits.words.iter_mut().zip(packed.chunks(8)) {
            *word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        }
        bits.trim();
        Ok(bits)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// Bits past the length must stay clear.
    pub(crate) fn parts_mut(&mut self) -> (&mut Vec<u64>, &mut u32) {
        (&mut self.words, &mut self.length)
    }

    fn outside(&self, index: u32) -> String {
        format!("is {}, but the vector has {} bits", index as i32, self.length)
    }

    fn trim(&mut self) {
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.length.wrapping_neg() % 64);
        }
    }
}
