//! The last ticks of some objects and of a block of the game's own data.

use super::difference::Difference;
use super::snapshot::{self, Snapshot, describe_data};
use super::track::Track;
use crate::batch::memory::{TryVec, collected, copied};
use crate::error::{check_count, check_limit};
use crate::state::{Kind, State, mix, outline};
use crate::{Error, Result};
use std::any::{Any, TypeId};
use std::collections::VecDeque;

/// Keeps ticks, and rolls back to them. It owns no object: each call is lent the same ones, in the same order.
///
/// ```
/// use igra::glam::IVec2;
/// use igra::path::{Grid, GridOptions};
/// use igra::rollback::History;
///
/// let (mut grid, mut history) = (Grid::new(2, 1, &[1, 1], &GridOptions::default())?, History::new(60)?);
/// let hash = history.keep(0, &[&grid], b"gold: 10")?;
/// grid.set_cells(&[IVec2::ZERO], &[0])?;
/// assert_ne!(history.keep(1, &[&grid], b"gold: 5")?, hash);
/// assert_eq!(history.roll_back(0, &mut [&mut grid])?, b"gold: 10");
/// assert!(grid.is_open(IVec2::ZERO));
/// # Ok::<(), igra::Error>(())
/// ```
pub struct History {
    length: usize,
    /// Rising, each with its hash.
    ticks: VecDeque<(u32, u64)>,
    objects: Vec<Kept>,
    data: Track,
}

struct Kept {
    kind: &'static Kind,
    type_id: TypeId,
    track: Track,
}

fn type_of(object: &dyn State) -> TypeId {
    (object as &dyn Any).type_id()
}

impl History {
    /// The most ticks.
    pub const MAX_LENGTH: u32 = 1 << 16;
    /// The most objects.
    pub const MAX_OBJECTS: u32 = 1 << 16;
    /// The most bytes of the game's own data in a tick.
    pub const MAX_DATA: u32 = 1 << 28;

    /// A history that holds the last `length` ticks that it is given.
    pub fn new(length: u32) -> Result<Self> {
        check_count("length", length, 1, Self::MAX_LENGTH)?;
        Ok(Self { length: length as usize, ticks: VecDeque::new(), objects: Vec::new(), data: Track::default() })
    }

    /// The ticks that it holds, from the oldest.
    pub fn ticks(&self) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator {
        self.ticks.iter().map(|tick| tick.0)
    }

    /// Forgets every tick. The next may have other objects.
    pub fn clear(&mut self) {
        self.ticks.clear();
        self.objects.clear();
        self.data = Track::default();
    }

    /// Keeps the objects and the game's data as a tick, and returns their hash. It replaces that tick and all later ones.
    pub fn keep(&mut self, tick: u32, objects: &[&dyn State], data: &[u8]) -> Result<u64> {
        check_limit("data", data.len(), Self::MAX_DATA)?;
        if self.ticks.is_empty() {
            check_limit("objects", objects.len(), Self::MAX_OBJECTS)?;
            let kept =
                |object: &&dyn State| Kept { kind: object.kind(), type_id: type_of(*object), track: Track::default() };
            self.objects = collected(objects.iter().map(kept))?;
        }
        self.check_objects(&mut objects.iter().copied())?;
        self.ticks.try_reserve(1)?;
        let kept = self.ticks.partition_point(|earlier| earlier.0 < tick);
        let staged = self.objects.iter_mut().zip(objects).try_for_each(|(own, object)| own.track.stage(*object, kept));
        if let Err(error) = staged.and_then(|()| self.data.stage_image(&|out| describe_data(data, out), kept)) {
            self.tracks().for_each(Track::abandon);
            return Err(error);
        }
        let length = self.length;
        self.tracks().for_each(|track| track.commit(kept, length));
        self.ticks.truncate(kept);
        self.ticks.drain(..usize::from(kept == length));
        let hash = self.hashes(self.ticks.len()).fold(0, mix);
        self.ticks.push_back((tick, hash));
        Ok(hash)
    }

    /// Makes the objects as they were at a tick, and returns the game's data then. Later ticks stay until one is kept. If
    /// memory runs out, some objects may be left as they were, and another call finishes the job.
    pub fn roll_back(&mut self, tick: u32, objects: &mut [&mut dyn State]) -> Result<&[u8]> {
        let entry = self.entry(tick)?;
        self.check_objects(&mut objects.iter().map(|object| &**object))?;
        self.objects.iter_mut().zip(objects).try_for_each(|(own, object)| own.track.restore(entry, *object))?;
        self.data(tick)
    }

    /// The hash of all the objects and the game's data at a tick.
    pub fn hash(&self, tick: u32) -> Result<u64> {
        Ok(self.ticks[self.entry(tick)?].1)
    }

    /// The game's data at a tick.
    pub fn data(&mut self, tick: u32) -> Result<&[u8]> {
        let entry = self.entry(tick)?;
        Ok(snapshot::data_in(self.data.image(entry)))
    }

    /// Makes `into` as one of the objects was at a tick, so that it can be queried, and leaves the game's own alone.
    pub fn recall(&mut self, tick: u32, object: usize, into: &mut dyn State) -> Result {
        let (entry, count) = (self.entry(tick)?, self.objects.len());
        let missing = || Error::invalid("object", format_args!("is {object}, but the history holds {count}"));
        let own = self.objects.get_mut(object).ok_or_else(missing)?;
        own.check(into).map_err(|reason| Error::invalid("into", reason))?;
        own.track.restore(entry, into)
    }

    /// The whole state at a tick, as bytes that load on any machine.
    pub fn save(&mut self, tick: u32) -> Result<Vec<u8>> {
        let (entry, mut saves) = (self.entry(tick)?, Vec::new());
        self.objects.iter_mut().try_for_each(|own| saves.try_push(own.track.pack(entry, own.kind)?))?;
        snapshot::write(tick, self.ticks[entry].1, &saves, self.data(tick)?)
    }

    /// Loads a whole state into objects of the same kinds and sizes, and returns its tick. That is then the only one in
    /// the history. If memory runs out, some objects may be left as they were.
    pub fn load(&mut self, bytes: &[u8], objects: &mut [&mut dyn State]) -> Result<u32> {
        let saved = Snapshot::load(bytes)?;
        saved.check_fit(objects)?;
        objects.iter_mut().zip(&saved.objects).try_for_each(|(object, saved)| object.assign(&**saved))?;
        self.clear();
        self.keep(saved.tick, &collected(objects.iter().map(|object| &**object))?, saved.data).map(|_| saved.tick)
    }

    /// The first difference between a kept tick and the objects and data as they are now.
    pub fn compare(&mut self, tick: u32, objects: &[&dyn State], data: &[u8]) -> Result<Option<Difference>> {
        self.entry(tick)?;
        self.check_objects(&mut objects.iter().copied())?;
        if snapshot::hash_of_all(objects, data)? == self.hash(tick)? {
            return Ok(None);
        }
        Snapshot::load(&self.save(tick)?)?.compare(objects, data, None)
    }

    /// Finds nondeterminism: rolls back by up to `depth` ticks, plays them again, and reports the first that does not
    /// repeat. `step` plays from the tick that it is given to the next, and `data` holds the game's own state meanwhile.
    /// Either way the game is left at the newest tick as it was kept.
    pub fn check<Game>(
        &mut self,
        depth: u32,
        game: &mut Game,
        data: &mut Vec<u8>,
        objects: impl Fn(&mut Game) -> Vec<&mut dyn State>,
        mut step: impl FnMut(&mut Game, &mut Vec<u8>, u32) -> Result,
    ) -> Result<Option<Difference>> {
        let ticks = collected(self.ticks().skip(self.ticks.len().saturating_sub((depth as usize).saturating_add(1))))?;
        let (Some(&first), Some(&newest)) = (ticks.first(), ticks.last()) else { return Ok(None) };
        *data = copied(self.roll_back(first, &mut objects(game))?)?;
        let mut outcome = Ok(None);
        for pair in ticks.windows(2) {
            outcome = (pair[0]..pair[1]).try_for_each(|tick| step(game, data, tick)).and_then(|()| {
                self.compare(pair[1], &collected(objects(game).into_iter().map(|object| &*object))?, data)
            });
            if outcome != Ok(None) {
                *data = copied(self.roll_back(newest, &mut objects(game))?)?;
                break;
            }
        }
        outcome
    }

    /// Of each object at a tick, and last of the game's data.
    pub(crate) fn object_hashes(&self, tick: u32) -> Result<impl Iterator<Item = u64>> {
        self.entry(tick).map(|entry| self.hashes(entry))
    }

    fn hashes(&self, entry: usize) -> impl Iterator<Item = u64> {
        self.objects.iter().map(|own| &own.track).chain([&self.data]).map(move |track| track.hash(entry))
    }

    fn tracks(&mut self) -> impl Iterator<Item = &mut Track> {
        self.objects.iter_mut().map(|own| &mut own.track).chain([&mut self.data])
    }

    fn entry(&self, tick: u32) -> Result<usize> {
        self.ticks.binary_search_by_key(&tick, |kept| kept.0).map_err(|place| {
            let Some((oldest, newest)) = self.ticks().next().zip(self.ticks().next_back()) else {
                return Error::invalid("tick", format_args!("is {tick}, but no tick has been kept"));
            };
            let cause = match place {
                0 => "which is too long ago",
                _ if place == self.ticks.len() => "which has not been kept yet",
                _ => "which was skipped",
            };
            Error::invalid("tick", format_args!("is {tick}, {cause}: the history holds ticks {oldest} to {newest}"))
        })
    }

    fn check_objects(&self, objects: &mut dyn ExactSizeIterator<Item = &dyn State>) -> Result {
        crate::error::check_length("objects", objects.len(), self.objects.len())?;
        let mut pairs = self.objects.iter().zip(objects).enumerate();
        pairs.try_for_each(|(index, (own, object))| {
            own.check(object).map_err(|reason| Error::invalid_item("objects", index, reason))
        })
    }
}

impl Kept {
    fn check(&self, object: &dyn State) -> std::result::Result<(), String> {
        if type_of(object) == self.type_id {
            return Ok(());
        }
        Err(format!("is of another kind ({}) than the {} that was kept", outline(object), self.kind.format.name))
    }
}
