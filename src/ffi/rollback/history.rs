//! A history of objects, saves of a whole state, and differences.

use super::objects::{Held, Hold, kind_of};
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::rollback::{self, Difference, History, SavedState, State};
use crate::{Error, NO_ID, Result};
use bytemuck::{Pod, Zeroable};
use std::ffi::c_char;

/// The most ticks in a history, and the most objects.
pub const IGRA_MAX_HISTORY: u32 = 65_536;
/// The most bytes of the game's own data in a tick.
pub const IGRA_MAX_HISTORY_DATA: u32 = 268_435_456;
const _: () = {
    assert!(IGRA_MAX_HISTORY == History::MAX_LENGTH && IGRA_MAX_HISTORY == History::MAX_OBJECTS);
    assert!(IGRA_MAX_HISTORY_DATA == History::MAX_DATA);
};

/// The last ticks of some objects, and of a block of the game's own data.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraHistory {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraHistory => HistoryOfHandles);

/// What a history holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraHistoryInfo {
    /// The number of ticks.
    pub tick_count: u32,
    /// The oldest of them, or IGRA_NO_ID.
    pub oldest: u32,
    /// The newest of them, or IGRA_NO_ID.
    pub newest: u32,
    /// The number of objects.
    pub object_count: u32,
}

/// What a save of a whole state says of itself.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraStateInfo {
    /// The hash of the tick.
    pub hash: u64,
    /// The tick that was saved.
    pub tick: u32,
    /// The number of objects.
    pub object_count: u32,
    /// The bytes of the game's own data.
    pub data_size: u32,
    /// Always 0.
    pub reserved: u32,
}

/// Where two states first differ.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraDifference {
    /// Whether they differ at all. If not, the rest is zeros.
    pub found: u32,
    /// The first tick that is known to differ.
    pub tick: u32,
    /// The object's place in the order of adding, or IGRA_NO_ID if it is in none, as for the game's own data.
    pub object_index: u32,
    /// The id or index of the agent, collider or other item, or the offset of a byte of data, or IGRA_NO_ID.
    pub item: u32,
    /// A sentence that names the object, the item, the field and both values. It ends in a 0.
    pub text: [c_char; 240],
}

impl IgraDifference {
    pub(super) fn of(difference: Option<Difference>) -> Self {
        let Some(difference @ Difference { tick, object, item, .. }) = &difference else { return Self::zeroed() };
        let (object_index, item) = (object.map_or(NO_ID, |object| object as u32), item.unwrap_or(NO_ID));
        let mut text = [0; 240];
        text[..239].iter_mut().zip(difference.to_string().bytes()).for_each(|(to, byte)| *to = byte as c_char);
        Self { found: 1, tick: *tick, object_index, item, text }
    }
}

pub struct HistoryOfHandles {
    pub(super) history: History,
    handles: Vec<(u64, Hold)>,
    lists: Lists,
}

/// Empty between calls, and kept for their memory.
#[derive(Default)]
struct Lists {
    held: Vec<Held>,
    states: Vec<*mut dyn State>,
}

// SAFETY: they hold something only within one call, which is a writer of the history.
unsafe impl Send for Lists {}
// SAFETY: as for `Send`.
unsafe impl Sync for Lists {}

/// Lets go of the objects, even in a panic.
struct Lent<'a>(&'a mut Lists);

impl Drop for Lent<'_> {
    fn drop(&mut self) {
        self.0.states.clear();
        self.0.held.clear();
    }
}

impl HistoryOfHandles {
    /// Holds all the objects at once, so that one that is busy or destroyed changes nothing.
    fn hold(&mut self, writes: bool) -> Result<(&mut History, Lent<'_>)> {
        let lent = Lent(&mut self.lists);
        for (index, &(bits, hold)) in self.handles.iter().enumerate() {
            let held = hold(bits, "objects", writes).map_err(|error| match error {
                Error::InvalidHandle { kind, .. } => {
                    Error::invalid("history", format_args!("holds an {kind}, object {index}, that has been destroyed"))
                }
                other => other,
            })?;
            lent.0.states.try_push(held.pointer())?;
            lent.0.held.try_push(held)?;
        }
        Ok((&mut self.history, lent))
    }

    fn reading<R>(&mut self, call: impl FnOnce(&mut History, &[&dyn State]) -> Result<R>) -> Result<R> {
        let (history, lent) = self.hold(false)?;
        // SAFETY: a reference has the layout of a pointer, and each object is held until the call has ended.
        call(history, unsafe { std::slice::from_raw_parts(lent.0.states.as_ptr().cast(), lent.0.states.len()) })
    }

    pub(super) fn writing<R>(
        &mut self,
        call: impl FnOnce(&mut History, &mut [&mut dyn State]) -> Result<R>,
    ) -> Result<R> {
        let (history, lent) = self.hold(true)?;
        // SAFETY: as in `reading`, and each is held for writing, so none comes twice.
        call(history, unsafe { std::slice::from_raw_parts_mut(lent.0.states.as_mut_ptr().cast(), lent.0.states.len()) })
    }

    fn index_of(&self, object: u64) -> Result<usize> {
        self.handles
            .iter()
            .position(|own| own.0 == object)
            .ok_or_else(|| Error::invalid("object", "is not in the history"))
    }
}

/// Bytes of the game's own, from an argument and its `size`.
pub(super) unsafe fn game_bytes<'a>(argument: &'static str, bytes: *const u8, size: u32) -> Result<&'a [u8]> {
    check_limit("size", size, IGRA_MAX_HISTORY_DATA)?;
    // SAFETY: the caller vouches for `size` bytes.
    unsafe { args::slice(argument, bytes, size as usize) }
}

/// Makes a history, with no objects yet, of the last `length` ticks that it is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_create(length: u32, out: *mut IgraHistory) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_history_create", move || unsafe {
        let (out, history) = (args::output("out", out)?, History::new(length)?);
        out.write(IgraHistory::new(HistoryOfHandles { history, handles: Vec::new(), lists: Lists::default() })?)
    })
}

/// Adds any object that has a copy and a hash, by the `bits` of its handle, and forgets all ticks. Peers add theirs in the
/// same order. The history does not keep it alive. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_history_add(history: IgraHistory, object: u64) -> IgraStatus {
    guard("igra_history_add", move || {
        let (mut own, hold) = (history.write("history")?, kind_of("object", object)?);
        if own.index_of(object).is_ok() {
            return Err(Error::invalid("object", "is already in the history"));
        }
        check_limit("objects", own.handles.len() + 1, IGRA_MAX_HISTORY)?;
        own.handles.try_push((object, hold)).map(|()| own.history.clear())
    })
}

/// Takes an object out, even one that has been destroyed, and forgets all ticks. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_history_remove(history: IgraHistory, object: u64) -> IgraStatus {
    guard("igra_history_remove", move || {
        let own = &mut *history.write("history")?;
        own.handles.remove(own.index_of(object)?);
        own.history.clear();
        Ok(())
    })
}

/// Keeps the objects and `size` bytes of the game's own data as a tick, and writes their hash. It replaces that tick and
/// all later ones. A writer, and a reader of the objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_keep(
    history: IgraHistory,
    tick: u32,
    data: *const u8,
    size: u32,
    hash: *mut u64,
) -> IgraStatus {
    // SAFETY: the caller lends `data` to read, and `hash` to write.
    guard("igra_history_keep", move || unsafe {
        let (mut own, data, hash) =
            (history.write("history")?, game_bytes("data", data, size)?, args::output("hash", hash)?);
        hash.write(own.reading(|history, objects| history.keep(tick, objects, data))?)
    })
}

/// Makes the objects as they were at a tick, and writes the game's data then. If that does not fit, nothing changes. Later
/// ticks stay until one is kept. If memory runs out, another call finishes the job. A writer, and of the objects too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_roll_back(
    history: IgraHistory,
    tick: u32,
    data: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `data` and `needed` to write.
    guard("igra_history_roll_back", move || unsafe {
        let (mut own, out) = (history.write("history")?, args::out_buffer::<_, u8>("data", data, capacity, needed)?);
        let size = own.history.data(tick)?.len();
        if size > out.items.len() {
            out.finish(size)
        } else {
            own.writing(|history, objects| out.copy_from(history.roll_back(tick, objects)?))
        }
    })
}

/// Writes the hash of all the objects and the game's data at a tick. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_hash(history: IgraHistory, tick: u32, out: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_history_hash", move || unsafe {
        let own = history.read("history")?;
        args::output("out", out)?.write(own.history.hash(tick)?)
    })
}

/// Writes the game's data at a tick. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_data(
    history: IgraHistory,
    tick: u32,
    data: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `data` and `needed` to write.
    guard("igra_history_data", move || unsafe {
        let mut own = history.write("history")?;
        args::out_buffer("data", data, capacity, needed)?.copy_from(own.history.data(tick)?)
    })
}

/// Says which ticks it holds. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_info(history: IgraHistory, out: *mut IgraHistoryInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_history_info", move || unsafe {
        let own = history.read("history")?;
        let ticks = || own.history.ticks();
        let [oldest, newest] = [ticks().next(), ticks().next_back()].map(|tick| tick.unwrap_or(NO_ID));
        let (tick_count, object_count) = (ticks().len() as u32, own.handles.len() as u32);
        args::write("out", out, IgraHistoryInfo { tick_count, oldest, newest, object_count })
    })
}

/// Makes `into` as `object` was at a tick, so that it can be queried, as a world is for lag compensation. Both are the
/// `bits` of handles of one kind. A writer, and of `into` too.
#[unsafe(no_mangle)]
pub extern "C" fn igra_history_recall(history: IgraHistory, tick: u32, object: u64, into: u64) -> IgraStatus {
    guard("igra_history_recall", move || {
        let mut own = history.write("history")?;
        let index = own.index_of(object)?;
        let mut into = own.handles[index].1(into, "into", true)?;
        // SAFETY: it is held for writing.
        own.history.recall(tick, index, unsafe { into.state_mut() })
    })
}

/// Writes the whole state at a tick as one save, for a late joiner or for `igra_state_difference`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_save_tick(
    history: IgraHistory,
    tick: u32,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_history_save_tick", move || unsafe {
        let mut own = history.write("history")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&own.history.save(tick)?)
    })
}

/// Loads a whole state of `size` bytes into the objects, which must be of the same kinds and sizes, and writes its tick.
/// That is then the only one in the history, and `igra_history_data` has the game's data. If memory runs out, some objects
/// may be left as they were. A writer, and of the objects too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_load_tick(
    history: IgraHistory,
    bytes: *const u8,
    size: u32,
    tick: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `tick` to write.
    guard("igra_history_load_tick", move || unsafe {
        let (mut own, bytes, tick) =
            (history.write("history")?, args::saved(bytes, size)?, args::output("tick", tick)?);
        tick.write(own.writing(|history, objects| history.load(bytes, objects))?)
    })
}

/// Finds the first difference between a kept tick and the objects and `size` bytes of data as they are now. After a
/// rollback, this checks that a tick has repeated. A writer, and a reader of the objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_history_compare(
    history: IgraHistory,
    tick: u32,
    data: *const u8,
    size: u32,
    out: *mut IgraDifference,
) -> IgraStatus {
    // SAFETY: the caller lends `data` to read, and `out` to write.
    guard("igra_history_compare", move || unsafe {
        let (mut own, data, out) =
            (history.write("history")?, game_bytes("data", data, size)?, args::output("out", out)?);
        out.write(IgraDifference::of(own.reading(|history, objects| history.compare(tick, objects, data))?))
    })
}

/// Frees the history, and none of its objects.
#[unsafe(no_mangle)]
pub extern "C" fn igra_history_destroy(history: IgraHistory) -> IgraStatus {
    guard("igra_history_destroy", move || history.destroy("history"))
}

/// Reads what a save of a whole state, of `size` bytes, says of itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_state_info(bytes: *const u8, size: u32, out: *mut IgraStateInfo) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_state_info", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        let SavedState { tick, hash, objects, data } = SavedState::read(bytes)?;
        out.write(IgraStateInfo { hash, tick, object_count: objects as u32, data_size: data.len() as u32, reserved: 0 })
    })
}

/// Finds the first difference between two peers' saves of one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_state_difference(
    ours: *const u8,
    our_size: u32,
    theirs: *const u8,
    their_size: u32,
    out: *mut IgraDifference,
) -> IgraStatus {
    // SAFETY: the caller lends `ours` and `theirs` to read, and `out` to write.
    guard("igra_state_difference", move || unsafe {
        check_limit("our_size", our_size, IGRA_MAX_SAVE_BYTES)?;
        check_limit("their_size", their_size, IGRA_MAX_SAVE_BYTES)?;
        let (ours, theirs) =
            (args::slice("ours", ours, our_size as usize)?, args::slice("theirs", theirs, their_size as usize)?);
        args::output("out", out)?.write(IgraDifference::of(rollback::first_difference(ours, theirs)?))
    })
}
