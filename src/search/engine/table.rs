//! The transposition table: pairs of entries, of which one keeps the deepest result and the other the newest.

use crate::{Error, Result};

/// What a search of one position found, for the side that moves there.
#[derive(Clone, Copy)]
pub struct Entry {
    pub best_move: u32,
    pub value: i32,
    pub depth: u32,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub is_proven: bool,
}

/// The first word is 48 bits of the key, 15 of age, and `is_proven`. The second holds the other fields.
type Packed = [u64; 2];
const AGE_MASK: u64 = 0xFFFE;

impl Entry {
    fn pack(self, tag: u64) -> Packed {
        let bounds = u32::from(self.is_lower_bound) << 1 | u32::from(self.is_upper_bound);
        let fields = (self.value << 11) as u32 | self.depth << 2 | bounds;
        [tag | u64::from(self.is_proven), u64::from(self.best_move) << 32 | u64::from(fields)]
    }

    fn unpack([tag, fields]: Packed) -> Self {
        Self {
            best_move: (fields >> 32) as u32,
            value: fields as i32 >> 11,
            depth: fields as u32 >> 2 & 0x1FF,
            is_lower_bound: fields & 2 != 0,
            is_upper_bound: fields & 1 != 0,
            is_proven: tag & 1 != 0,
        }
    }
}

pub struct Table {
    pairs: Vec<[Packed; 2]>,
    /// Entries of another age count as empty, so clearing takes no time.
    age: u64,
    /// Whether a game keeps entries of its own here, which must never be taken for these.
    is_lent: bool,
}

impl Table {
    pub fn new(bytes: u32) -> Result<Self> {
        let pairs = bytemuck::try_zeroed_vec(bytes as usize / size_of::<[Packed; 2]>());
        Ok(Self { pairs: pairs.map_err(|()| Error::OutOfMemory)?, age: 0, is_lent: false })
    }

    /// Comes before each search, the first included.
    pub fn clear(&mut self, is_lent: bool) {
        let changes_hands = std::mem::replace(&mut self.is_lent, is_lent) != is_lent && self.age > 0;
        self.age += 2;
        if changes_hands || self.age > AGE_MASK {
            self.pairs.fill([[0; 2]; 2]);
            self.age = 2;
        }
    }

    pub fn words(&mut self) -> &mut [u64] {
        self.pairs.as_flattened_mut().as_flattened_mut()
    }

    #[inline]
    fn locate(&self, key: u64) -> (usize, u64) {
        ((((key >> 32) * self.pairs.len() as u64) >> 32) as usize, key << 16 | self.age)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let (index, tag) = self.locate(key);
        self.pairs.get(index)?.iter().find(|packed| packed[0] & !1 == tag).copied().map(Entry::unpack)
    }

    #[inline]
    pub fn put(&mut self, key: u64, entry: Entry) {
        let (index, tag) = self.locate(key);
        let Some([deepest, newest]) = self.pairs.get_mut(index) else { return };
        let gives_way =
            deepest[0] & AGE_MASK != self.age || deepest[0] & !1 == tag || Entry::unpack(*deepest).depth <= entry.depth;
        *(if gives_way { deepest } else { newest }) = entry.pack(tag);
    }
}
