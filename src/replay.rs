//! Replays: each tick's inputs and hashes, with a whole state now and then to seek to.

use crate::batch::memory::{TryVec, copied};
use crate::error::{check_count, check_limit};
use crate::rollback::{Difference, History, Snapshot};
use crate::save::{Body, Format, List};
use crate::{Error, Result, selftest};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const FORMAT: Format = Format { tag: *b"RPLY", name: "replay" };
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A record of a match. The inputs of a tick are those that lead from it to the next, and its hash is from before them.
pub struct Replay {
    keyframe_interval: u32,
    first: u32,
    /// Where each tick's inputs end.
    ends: Vec<u32>,
    inputs: Vec<u8>,
    /// For each tick, the low half of the hash of each object, and last of the game's data.
    hashes: Vec<u32>,
    /// A save of the first tick, and of each so many after it.
    keyframes: Vec<Vec<u8>>,
}

/// The release and the self-test's hash come first, so that any later Igra can say whose replay this is.
#[derive(Serialize, Deserialize)]
struct ReplayV1<'a> {
    release: &'a str,
    behaviour: u64,
    keyframe_interval: u32,
    first: u32,
    lengths: List<u32>,
    inputs: &'a [u8],
    hashes: &'a [u8],
    #[serde(borrow)]
    keyframes: List<&'a [u8]>,
}

impl<'a> Body<'a> for ReplayV1<'a> {}

impl Replay {
    /// An empty replay, which will hold a whole state every `keyframe_interval` ticks.
    pub fn new(keyframe_interval: u32) -> Result<Self> {
        check_count("keyframe_interval", keyframe_interval, 1, i32::MAX as u32)?;
        let (ends, inputs, hashes, keyframes) = Default::default();
        Ok(Self { keyframe_interval, first: 0, ends, inputs, hashes, keyframes })
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> Range<u32> {
        self.first..self.first + self.ends.len() as u32
    }

    /// Records a tick that the history holds, with its inputs. It follows the last, or replaces one and all after it.
    pub fn record(&mut self, history: &mut History, tick: u32, inputs: &[u8]) -> Result {
        let width = history.object_hashes(tick)?.count();
        let place = if self.ends.is_empty() || tick == self.ticks().end { self.ends.len() } else { self.place(tick)? };
        if place > 0 && width != self.width() {
            return Err(Error::invalid(
                "history",
                format_args!("holds {} objects, but the replay has {}", width - 1, self.width() - 1),
            ));
        }
        let start = self.start_of(place);
        check_limit("tick", tick, u32::MAX - 1)?;
        check_limit("inputs", start.saturating_add(inputs.len()), Format::MAX_BYTES)?;
        self.ends.try_reserve(1)?;
        self.inputs.try_reserve(inputs.len())?;
        self.hashes.try_reserve(width)?;
        self.keyframes.try_reserve(1)?;
        let keyframe = place.is_multiple_of(self.keyframe_interval as usize).then(|| history.save(tick)).transpose()?;
        self.hashes.truncate(place * width);
        self.hashes.extend(history.object_hashes(tick)?.map(|hash| hash as u32));
        self.inputs.truncate(start);
        self.inputs.extend_from_slice(inputs);
        self.ends.truncate(place);
        self.ends.push(self.inputs.len() as u32);
        self.keyframes.truncate(place.div_ceil(self.keyframe_interval as usize));
        self.keyframes.extend(keyframe);
        self.first = tick - place as u32;
        Ok(())
    }

    /// The inputs that lead from a tick to the next.
    pub fn inputs(&self, tick: u32) -> Result<&[u8]> {
        let place = self.place(tick)?;
        Ok(&self.inputs[self.start_of(place)..self.start_of(place + 1)])
    }

    /// The last whole state at or before a tick. To seek, give that to [`History::load`], and play the inputs from there.
    pub fn keyframe(&self, tick: u32) -> Result<&[u8]> {
        Ok(&self.keyframes[self.place(tick)? / self.keyframe_interval as usize])
    }

    /// How a tick that the history holds differs from the recorded one, which is "ours". Only at a keyframe does that go
    /// further than the object.
    pub fn verify(&self, history: &mut History, tick: u32) -> Result<Option<Difference>> {
        let (place, theirs) = (self.place(tick)?, history.object_hashes(tick)?.map(|hash| hash as u32));
        let Some(difference) = self.compare_hashes(tick, &mut { theirs })? else { return Ok(None) };
        if !place.is_multiple_of(self.keyframe_interval as usize) {
            return Ok(Some(difference));
        }
        explain(difference, self.keyframe(tick)?, &history.save(tick)?).map(Some)
    }

    /// The first of the ticks that both hold whose hashes or inputs differ. The first keyframe that they share from then on
    /// gives the field and the values.
    pub fn first_difference(&self, theirs: &Self) -> Result<Option<Difference>> {
        let shared = self.ticks().start.max(theirs.ticks().start)..self.ticks().end.min(theirs.ticks().end);
        if shared.is_empty() {
            return Err(Error::invalid("theirs", "has no tick in common with `ours`"));
        }
        for tick in shared.clone() {
            if let Some(difference) = self.compare_hashes(tick, &mut theirs.hashes_at(tick)?.iter().copied())? {
                let has_keyframe =
                    |replay: &Self, tick: u32| (tick - replay.first).is_multiple_of(replay.keyframe_interval);
                return match (tick..shared.end).find(|&tick| has_keyframe(self, tick) && has_keyframe(theirs, tick)) {
                    Some(later) => explain(difference, self.keyframe(later)?, theirs.keyframe(later)?).map(Some),
                    None => Ok(Some(difference)),
                };
            }
            let inputs = [self.inputs(tick)?, theirs.inputs(tick)?];
            if inputs[0] != inputs[1] {
                let at = inputs[0].iter().zip(inputs[1]).take_while(|(ours, theirs)| ours == theirs).count();
                let values = inputs.map(|inputs| inputs.get(at).map_or("absent".into(), u8::to_string));
                let difference = Difference::of_whole(tick, &format!("byte {at}"), values);
                return Ok(Some(Difference { kind: "the inputs", item: Some(at as u32), ..difference }));
            }
        }
        Ok(None)
    }

    /// The replay as bytes that load on any machine with this Igra.
    pub fn save(&self) -> Result<Vec<u8>> {
        FORMAT.write(&ReplayV1 {
            release: RELEASE,
            behaviour: selftest::expected(),
            keyframe_interval: self.keyframe_interval,
            first: self.first,
            lengths: List::of((0..self.ends.len()).map(|place| self.ends[place] - self.start_of(place) as u32))?,
            inputs: &self.inputs,
            hashes: bytemuck::cast_slice(&self.hashes),
            keyframes: List::of(self.keyframes.iter().map(|save| &save[..]))?,
        })
    }

    /// The replay that was saved. Another Igra's is refused, since the same inputs may play out otherwise.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let ReplayV1 {
            release,
            behaviour,
            keyframe_interval,
            first,
            lengths: List(lengths),
            inputs,
            hashes,
            keyframes: List(keyframes),
        } = FORMAT.read(bytes)?;
        if (release, behaviour) != (RELEASE, selftest::expected()) {
            let (release, own) = (release.escape_debug(), selftest::expected());
            let reason = format_args!(
                "was recorded by Igra {release} with self-test hash {behaviour:#018x}, not {RELEASE} with {own:#018x}"
            );
            return Err(Error::invalid("bytes", reason));
        }
        let (mut replay, count) = (Self::new(keyframe_interval).map_err(|error| FORMAT.blame(error))?, lengths.len());
        let is_sound = lengths.iter().map(|&length| u64::from(length)).sum::<u64>() == inputs.len() as u64
            && u64::from(first) + count as u64 <= u32::MAX.into()
            && hashes.len().is_multiple_of(4 * count)
            && hashes.is_empty() == (count == 0)
            && keyframes.len() == count.div_ceil(keyframe_interval as usize);
        if !is_sound {
            return Err(FORMAT.damaged("its parts have different numbers of ticks"));
        }
        lengths.into_iter().try_for_each(|length| replay.ends.try_push(replay.ends.last().unwrap_or(&0) + length))?;
        replay.hashes = List::of(hashes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)))?.0;
        (replay.first, replay.inputs) = (first, copied(inputs)?);
        replay.keyframes = List::try_of(keyframes.into_iter().map(copied))?.0;
        Ok(replay)
    }

    fn width(&self) -> usize {
        self.hashes.len() / self.ends.len()
    }

    fn start_of(&self, place: usize) -> usize {
        place.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    fn hashes_at(&self, tick: u32) -> Result<&[u32]> {
        Ok(&self.hashes[self.place(tick)? * self.width()..][..self.width()])
    }

    fn place(&self, tick: u32) -> Result<usize> {
        match self.ticks() {
            ticks if ticks.contains(&tick) => Ok((tick - self.first) as usize),
            ticks if ticks.is_empty() => {
                Err(Error::invalid("tick", format_args!("is {tick}, but the replay is empty")))
            }
            Range { start, end } => Err(Error::invalid(
                "tick",
                format_args!("is {tick}, but the replay holds ticks {start} to {}", end - 1),
            )),
        }
    }

    /// Names the first object whose hash differs.
    fn compare_hashes(&self, tick: u32, theirs: &mut dyn Iterator<Item = u32>) -> Result<Option<Difference>> {
        let (ours, mut count, mut first) = (self.hashes_at(tick)?, 0, None);
        for (index, hash) in theirs.enumerate() {
            first = first.or(ours.get(index).filter(|own| **own != hash).map(|own| (index, [*own, hash])));
            count += 1;
        }
        if count != ours.len() {
            return Ok(Some(Difference::of_whole(
                tick,
                "number of objects",
                [ours.len(), count].map(|count| (count - 1).to_string()),
            )));
        }
        let Some((index, hashes)) = first else { return Ok(None) };
        let difference = Difference::of_whole(tick, "hash", hashes.map(|hash| format!("{hash:#010x}")));
        let kind = Snapshot::kind_at(self.keyframe(tick)?, index).map_err(|error| error.blaming("replay", None))?;
        Ok(Some(Difference { object: kind.map(|_| index), kind: kind.unwrap_or(Difference::DATA), ..difference }))
    }
}

/// Looks for the same object's difference in two whole states, which may be later.
fn explain(known: Difference, ours: &[u8], theirs: &[u8]) -> Result<Difference> {
    let load = |bytes| Snapshot::load(bytes).map_err(|error| error.blaming("replay", None));
    let (ours, theirs) = (load(ours)?, load(theirs)?);
    let found = ours.compare(&theirs.lent()?, theirs.data, Some(known.object.unwrap_or(usize::MAX)))?;
    Ok(match found.filter(|found| found.object == known.object) {
        Some(found) => Difference { tick: known.tick, ..found },
        None => known,
    })
}
