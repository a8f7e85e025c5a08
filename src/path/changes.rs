//! A change log of recent edits, from which long-lived searches catch up.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const REMEMBERED: usize = 1024;

/// One state of one grid or graph. The default is a state of none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version {
    owner: u64,
    changes: u64,
}

impl Version {
    fn first() -> Self {
        static OWNERS: AtomicU64 = AtomicU64::new(1);
        Self { owner: OWNERS.fetch_add(1, Relaxed), changes: 0 }
    }
}

#[derive(Debug)]
pub struct Changes<T = u32> {
    version: Version,
    recent: Box<[T; REMEMBERED]>,
}

impl<T: Copy + Default> Changes<T> {
    pub fn new() -> crate::Result<Self> {
        Ok(Self { version: Version::first(), recent: crate::batch::memory::filled_array(T::default())? })
    }

    /// Starts over as if for another map.
    pub fn restart(&mut self) {
        self.version = Version::first();
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn record(&mut self, item: T) {
        self.recent[self.version.changes as usize % REMEMBERED] = item;
        self.version.changes += 1;
    }

    /// What has changed since `seen`, unless that is too long ago or a state of another object.
    pub fn since(&self, seen: Version) -> Option<impl Iterator<Item = T> + Clone> {
        let known =
            seen.owner == self.version.owner && self.version.changes.wrapping_sub(seen.changes) <= REMEMBERED as u64;
        known.then(|| (seen.changes..self.version.changes).map(|change| self.recent[change as usize % REMEMBERED]))
    }
}
