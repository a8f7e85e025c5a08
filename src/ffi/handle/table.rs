//! Where slots live. They never move and are never freed, so any handle, however stale, is safe to look up.

use super::slot::Slot;
use crate::Result;
use crate::batch::sync::atomic::Ordering::Relaxed;
use crate::batch::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use crate::error::check_limit;

pub(crate) const MAX_OBJECTS: usize = 1 << 20;
/// A handle is a generation above an index.
pub(crate) const INDEX_MASK: u64 = (1 << 24) - 1;
const CHUNK: usize = 4096;

/// Static, so that most programs leave nothing on the heap when they unload the library.
static FIRST_CHUNK: [Slot; CHUNK] = [const { Slot::new() }; CHUNK];
static LATER_CHUNKS: [OnceLock<Vec<Slot>>; MAX_OBJECTS / CHUNK - 1] = [const { OnceLock::new() }; _];

struct Usage {
    ever_used: u32,
    live: u32,
    /// The head of a list of `ever_used - live` slots.
    first_free: u32,
}

fn usage() -> MutexGuard<'static, Usage> {
    static USAGE: Mutex<Usage> = Mutex::new(Usage { ever_used: 0, live: 0, first_free: 0 });
    USAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline]
pub fn find(handle: u64) -> Option<&'static Slot> {
    let index = (handle & INDEX_MASK) as usize;
    FIRST_CHUNK.get(index).or_else(|| LATER_CHUNKS.get(index / CHUNK - 1)?.get()?.get(index % CHUNK))
}

pub fn allocate() -> Result<(u32, &'static Slot)> {
    let mut usage = usage();
    check_limit("live objects", usage.live + 1, MAX_OBJECTS)?;
    let reuses = usage.live < usage.ever_used;
    let index = if reuses { usage.first_free } else { usage.ever_used };
    let slot = match find(index.into()) {
        Some(slot) => slot,
        None => {
            let mut chunk = Vec::new();
            chunk.try_reserve_exact(CHUNK)?;
            chunk.resize_with(CHUNK, Slot::new);
            &LATER_CHUNKS[index as usize / CHUNK - 1].get_or_init(|| chunk)[0]
        }
    };
    if reuses {
        usage.first_free = slot.next_free.load(Relaxed);
    } else {
        usage.ever_used += 1;
    }
    usage.live += 1;
    Ok((index, slot))
}

pub fn release(index: u32, slot: &Slot) {
    let mut usage = usage();
    slot.next_free.store(usage.first_free, Relaxed);
    usage.first_free = index;
    usage.live -= 1;
}

pub fn live_objects() -> u32 {
    usage().live
}
