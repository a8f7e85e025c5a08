//! One object's ticks.
//!
//! Most kinds are kept as one image, which deltas move from tick to tick in either direction. The others are kept as clones,
//! one for each tick at which they changed. A new tick is staged first, so that keeping one is all or nothing.

use crate::Result;
use crate::batch::memory::{TryVec, with_capacity};
use crate::state::{Digests, Image, Keeping, Kind, Reader, State, Writer, apply_delta};
use std::collections::VecDeque;

#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    /// The index of its clone, or where its delta ends among all the bytes that have been logged.
    place: u64,
}

struct Clone {
    object: Box<dyn State>,
    digests: Digests,
    /// How many ticks it stands for.
    users: u32,
}

#[derive(Default)]
pub struct Track {
    /// From the oldest tick.
    entries: VecDeque<Entry>,
    staged: Entry,
    clones: Vec<Clone>,
    image: Image,
    /// The entry that the image is at.
    cursor: usize,
    /// From each entry but the oldest to the one before it.
    deltas: VecDeque<u8>,
    staged_delta: Vec<u8>,
}

impl Track {
    pub fn hash(&self, entry: usize) -> u64 {
        self.entries[entry].hash
    }

    /// Prepares to keep an object after the first so many entries. [`Track::commit`] or [`Track::abandon`] follows.
    pub fn stage(&mut self, object: &dyn State, kept: usize) -> Result {
        match object.kind().keeping {
            Keeping::Image(_) => self.stage_image(&|out| object.describe(out), kept),
            Keeping::Clones(_) => self.stage_clone(object, kept),
        }
    }

    pub fn stage_image(&mut self, describe: &dyn Fn(&mut Writer) -> Result, kept: usize) -> Result {
        self.seek(kept.saturating_sub(1));
        self.staged_delta.clear();
        self.entries.try_reserve(1)?;
        let delta = (!self.entries.is_empty()).then_some(&mut self.staged_delta);
        let hash = Writer::capture(&mut self.image, delta, describe)?.hash;
        let before = kept.checked_sub(1).map(|last| self.entries[last].place);
        self.staged = Entry { hash, place: before.map_or(0, |before| before + self.staged_delta.len() as u64) };
        // Doubling would double most of a history's memory.
        let needed = before.map_or(0, |_| (self.staged.place - self.entries[0].place) as usize);
        if needed > self.deltas.capacity() {
            self.deltas.try_reserve_exact(needed + needed / 8 - self.deltas.len())?;
        }
        Ok(())
    }

    fn stage_clone(&mut self, object: &dyn State, kept: usize) -> Result {
        self.entries.try_reserve(1)?;
        let digests = Writer::digests(&|out| object.describe(out))?;
        let last = kept.checked_sub(1).map(|last| self.entries[last].place as usize);
        let place = match last.filter(|&last| self.clones[last].digests == digests) {
            Some(same) => same,
            None => match self.clones.iter().position(|clone| clone.users == 0) {
                Some(free) => self.clones[free].object.assign(object).map(|()| free)?,
                None => self
                    .clones
                    .try_push(Clone { object: object.clone_boxed()?, digests, users: 0 })
                    .map(|()| self.clones.len() - 1)?,
            },
        };
        (self.clones[place].digests, self.staged) = (digests, Entry { hash: digests.hash, place: place as u64 });
        Ok(())
    }

    /// Takes back as much as was staged.
    pub fn abandon(&mut self) {
        apply_delta(&mut self.image, &self.staged_delta);
        self.staged_delta.clear();
    }

    /// Replaces all after the first `kept` entries with the staged one, and leaves at most `length`.
    pub fn commit(&mut self, kept: usize, length: usize) {
        let is_full = kept == length;
        if self.clones.is_empty() {
            self.entries.truncate(kept);
            let logged = self.entries.back().map_or(0, |last| last.place - self.entries[0].place);
            self.deltas.truncate(logged as usize);
            self.deltas.extend(if kept == 0 { &[][..] } else { &self.staged_delta });
            self.entries.push_back(self.staged);
            self.staged_delta.clear();
            if is_full {
                self.deltas.drain(..(self.entries[1].place - self.entries[0].place) as usize);
            }
            self.shrink();
        } else {
            self.entries.drain(kept..).for_each(|entry| self.clones[entry.place as usize].users -= 1);
            self.entries.push_back(self.staged);
            self.clones[self.staged.place as usize].users += 1;
            self.clones[self.entries[0].place as usize].users -= u32::from(is_full);
        }
        self.entries.drain(..usize::from(is_full));
        self.cursor = self.entries.len() - 1;
    }

    /// Gives back the memory of an unusual tick, once that has left.
    fn shrink(&mut self) {
        const ALWAYS_KEPT: usize = 1 << 20;
        let room = 2 * self.deltas.len();
        if self.deltas.capacity() > 4 * room + ALWAYS_KEPT
            && let (Ok(mut deltas), Ok(staged)) = (with_capacity(room), with_capacity(room))
        {
            deltas.extend(&self.deltas);
            (self.deltas, self.staged_delta) = (deltas.into(), staged);
        }
    }

    fn seek(&mut self, entry: usize) {
        while self.cursor != entry {
            let later = self.cursor + usize::from(self.cursor < entry);
            let [start, end] = [later - 1, later].map(|at| (self.entries[at].place - self.entries[0].place) as usize);
            let (front, back) = self.deltas.as_slices();
            if end <= front.len() {
                apply_delta(&mut self.image, &front[start..end]);
            } else if let Some(start) = start.checked_sub(front.len()) {
                apply_delta(&mut self.image, &back[start..end - front.len()]);
            } else {
                // It was staged here once, so there is room.
                self.staged_delta.extend_from_slice(&front[start..]);
                self.staged_delta.extend_from_slice(&back[..end - front.len()]);
                self.abandon();
            }
            self.cursor = if self.cursor < entry { later } else { later - 1 };
        }
    }

    pub fn image(&mut self, entry: usize) -> &Image {
        self.seek(entry);
        &self.image
    }

    fn clone_at(&self, entry: usize) -> Option<&dyn State> {
        (!self.clones.is_empty()).then(|| &*self.clones[self.entries[entry].place as usize].object)
    }

    /// Makes an object of this track's type as the kept one was.
    pub fn restore(&mut self, entry: usize, object: &mut dyn State) -> Result {
        match self.clone_at(entry) {
            Some(clone) => object.assign(clone),
            None => Reader::read(self.image(entry), &mut |from| object.restore(from)),
        }
    }

    /// What [`State::pack`] would have given.
    pub fn pack(&mut self, entry: usize, kind: &Kind) -> Result<Vec<u8>> {
        match self.clone_at(entry) {
            Some(clone) => clone.pack(),
            None => self.image(entry).save(&kind.format),
        }
    }
}
