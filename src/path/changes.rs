//! A change log of recent edits, from which long-lived searches catch up.
//!
//! A version is made of digests, not of an object's identity. It therefore means the same in a copy, after a rollback and
//! on another machine, and one from a future that was rolled back is simply not known.

use crate::Result;
use crate::state::{Reader, Record, Stores, Writer, digest_of, mix, record, require};

const REMEMBERED: usize = 1024;

/// One state of a grid or graph. Two are equal if the maps were, however they came to be. The default is a state of none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Version {
    content: u64,
    /// A digest of the first state and of every edit since, and their number.
    lineage: u64,
    changes: u64,
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl Eq for Version {}

record! { struct Lineage { digest: u64, changes: u64 } }

impl Version {
    /// The same place in the log, for a search that has since worked on another state, and so matches neither.
    pub(crate) fn mixed(self) -> Self {
        Self { content: 0, ..self }
    }

    /// The order of edits is no part of a hash.
    pub(crate) fn describe(self, out: &mut Writer) -> Result {
        out.one("map last seen", self.content)?;
        out.notes(&|out| out.one("lineage", Lineage { digest: self.lineage, changes: self.changes }))
    }

    pub(crate) fn read(from: &mut Reader) -> Result<Self> {
        let (content, Lineage { digest, changes }) = (from.one()?, from.one()?);
        Ok(Self { content, lineage: digest, changes })
    }
}

#[derive(Debug)]
pub struct Changes<T = u32> {
    version: Version,
    recent: Box<[T; REMEMBERED]>,
    /// The lineage before each of them.
    lineages: Box<[u64; REMEMBERED]>,
}

impl<T: Record> Changes<T> {
    pub fn new(content: u64) -> Result<Self> {
        use crate::batch::memory::filled_array;
        let mut changes =
            Self { version: Version::default(), recent: filled_array(T::zeroed())?, lineages: filled_array(0)? };
        changes.restart(content);
        Ok(changes)
    }

    /// Starts over as if for another map.
    pub fn restart(&mut self, content: u64) {
        self.version = Version { content: content | 1, lineage: content | 1, changes: 0 };
    }

    pub fn version(&self) -> Version {
        self.version
    }

    /// Notes part of an edit, which leaves the map with a digest.
    pub fn record(&mut self, item: T, content: u64) {
        let Version { lineage, changes, .. } = self.version;
        let place = (changes % REMEMBERED as u64) as usize;
        (self.recent[place], self.lineages[place]) = (item, lineage);
        let lineage = mix(mix(lineage, digest_of(item)), content);
        self.version = Version { content: content | 1, lineage, changes: changes + 1 };
    }

    /// Whether the map came to this state by way of that one, and not too long ago.
    pub fn has_passed(&self, seen: Version) -> bool {
        match self.version.changes.checked_sub(seen.changes) {
            Some(0) => self.version.lineage == seen.lineage,
            Some(age) => {
                age <= REMEMBERED as u64 && self.lineages[(seen.changes % REMEMBERED as u64) as usize] == seen.lineage
            }
            None => false,
        }
    }

    /// What has changed since `seen`, if the map is as it was then or [has passed](Self::has_passed) it.
    pub fn since<Item>(&self, seen: Version) -> Option<impl Iterator<Item = Item> + Clone>
    where
        T: Stores<Item>,
    {
        let first =
            if seen == self.version { self.version.changes } else { self.has_passed(seen).then_some(seen.changes)? };
        Some((first..self.version.changes).map(|change| self.recent[(change % REMEMBERED as u64) as usize].get()))
    }

    fn used(&self) -> usize {
        self.version.changes.min(REMEMBERED as u64) as usize
    }

    pub fn describe(&self, out: &mut Writer) -> Result {
        out.notes(&|out| {
            out.one("lineage", Lineage { digest: self.version.lineage, changes: self.version.changes })?;
            out.table("edits", &self.recent[..self.used()])?;
            out.table("lineages", &self.lineages[..self.used()])
        })
    }

    /// Takes the log that was described, once the map has been restored.
    pub fn restore(&mut self, from: &mut Reader, content: u64) -> Result {
        let (Lineage { digest, changes }, recent, lineages) = (from.one()?, from.rows::<T>()?, from.rows::<u64>()?);
        require(changes < u64::MAX / 2, "the number of edits")?;
        if from.commits() {
            self.recent.iter_mut().zip(recent.iter()).for_each(|(own, item)| *own = item);
            self.lineages.iter_mut().zip(lineages.iter()).for_each(|(own, lineage)| *own = lineage);
            self.version = Version { content: content | 1, lineage: digest, changes };
        }
        Ok(())
    }

    /// Checks the edits of a log that was loaded.
    pub fn check(&self, is_sound: impl Fn(T) -> bool) -> Result {
        require(self.recent[..self.used()].iter().copied().all(is_sound), "an edit")
    }
}
