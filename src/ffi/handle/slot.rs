//! The try-lock on one object. A reader announces itself and then checks the state; a writer or destroyer sets the state
//! and then looks for readers. All four steps are sequentially consistent, so at least one side sees the other.
//!
//! A writer that has to look for readers only claims the object until it has found none. A reader that meets a claim
//! defeats it and goes on, so a writer that is refused never makes a reader busy.
//!
//! Readers announce in their thread's own lane, like hazard pointers, so concurrent readers share no written cache line.
//! Hundreds of exports take these locks, so they are kept out of line.

use super::table::{self, INDEX_MASK};
use crate::batch::sync::atomic::Ordering::{Relaxed, SeqCst};
use crate::batch::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64};
use crate::batch::thread::{self, LANES, Padded};
use std::any::TypeId;
use std::ptr::null_mut;

// The state holds the generation where a handle does, and these flags where a handle holds the index.
const LIVE: u64 = 1;
const DESTROYED: u64 = 2;
const WRITING: u64 = 4;
const POISONED: u64 = 8;
const CANCELLED: u64 = 16;
/// A reader has come since the last write or claim. Without this or a claim, there is no reader to look for.
const READ: u64 = 32;
const CLAIMED: u64 = 64;

/// An odd step between generations, which scatters them so that a made-up handle is unlikely to be live.
const GENERATION_STEP: u64 = 0x9E_3779_B97F * (INDEX_MASK + 1);

/// The handle that each lane's thread is reading, or 0.
static READING: [Padded<AtomicU64>; LANES] = [const { Padded(AtomicU64::new(0)) }; LANES];

pub struct Class {
    pub id: TypeId,
    pub free: unsafe fn(*mut ()),
}

pub enum Refusal {
    Invalid,
    Busy,
    Poisoned,
}

#[repr(align(64))]
pub struct Slot {
    state: AtomicU64,
    /// Readers whose lane was taken, by another thread or by a call that reads two objects.
    overflow_readers: AtomicU32,
    class: AtomicPtr<Class>,
    object: AtomicPtr<()>,
    index: AtomicU32,
    /// The table's link while the slot is free.
    pub next_free: AtomicU32,
}

impl Slot {
    pub const fn new() -> Self {
        Self {
            state: AtomicU64::new(0),
            overflow_readers: AtomicU32::new(0),
            class: AtomicPtr::new(null_mut()),
            object: AtomicPtr::new(null_mut()),
            index: AtomicU32::new(0),
            next_free: AtomicU32::new(0),
        }
    }

    /// Stores an object in a slot fresh from the table, and returns its handle.
    pub fn fill(&self, index: u32, class: &'static Class, object: *mut ()) -> u64 {
        let generation = (self.state.load(SeqCst) & !INDEX_MASK).wrapping_add(GENERATION_STEP).max(INDEX_MASK + 1);
        self.class.store(std::ptr::from_ref(class).cast_mut(), SeqCst);
        self.object.store(object, SeqCst);
        self.index.store(index, SeqCst);
        self.state.store(generation | LIVE, SeqCst);
        generation | u64::from(index)
    }

    #[inline(always)]
    pub fn object(&self) -> *mut () {
        self.object.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.load(Relaxed) & CANCELLED != 0
    }

    #[inline(always)]
    fn class(&self) -> &'static Class {
        // SAFETY: called only once a state has been live, which `fill` stores after a static class.
        unsafe { &*self.class.load(SeqCst) }
    }

    /// The state, if the handle is live and of this class.
    #[inline(always)]
    fn live_state(&self, handle: u64, class: &Class) -> Option<u64> {
        let state = self.state.load(SeqCst);
        let is_live = state & (!INDEX_MASK | LIVE) == handle & !INDEX_MASK | LIVE;
        (is_live && self.class().id == class.id).then_some(state)
    }

    #[inline(always)]
    fn idle_state(&self, handle: u64, class: &Class) -> Option<u64> {
        self.live_state(handle, class).filter(|state| state & (POISONED | WRITING) == 0)
    }

    /// Why access was just refused. The other causes last, so with neither of them it was busy.
    pub fn refusal(&self, handle: u64, class: &Class) -> Refusal {
        match self.live_state(handle, class) {
            None => Refusal::Invalid,
            Some(state) if state & POISONED != 0 => Refusal::Poisoned,
            Some(_) => Refusal::Busy,
        }
    }

    #[inline(always)]
    fn replace_state(&self, old: u64, new: u64) -> bool {
        self.state.compare_exchange(old, new, SeqCst, SeqCst).is_ok()
    }

    /// Turns a claim into a write if no reader is there or has come meanwhile, and otherwise gives it up.
    #[inline(never)]
    fn confirm_claim(&self, handle: u64, claimed: u64) -> bool {
        let is_confirmed = !self.has_readers(handle) && self.replace_state(claimed, claimed & !CLAIMED | WRITING);
        if !is_confirmed {
            self.state.fetch_or(READ, SeqCst);
            self.state.fetch_and(!CLAIMED, SeqCst);
            self.free_if_abandoned();
        }
        is_confirmed
    }

    #[inline(never)]
    fn end_read(&self, lane: Option<&AtomicU64>) {
        match lane {
            Some(lane) => lane.store(0, SeqCst),
            None => _ = self.overflow_readers.fetch_sub(1, SeqCst),
        }
        self.free_if_abandoned();
    }

    #[inline(never)]
    fn end_write(&self) {
        if std::thread::panicking() {
            self.state.fetch_or(POISONED, SeqCst);
        }
        self.state.fetch_and(!(WRITING | CANCELLED), SeqCst);
        self.free_if_abandoned();
    }

    #[inline(never)]
    pub fn cancel(&self, handle: u64, class: &Class) -> Option<()> {
        loop {
            let state = self.live_state(handle, class)?;
            if state & WRITING == 0 || self.replace_state(state, state | CANCELLED) {
                return Some(());
            }
        }
    }

    #[inline(never)]
    pub fn destroy(&self, handle: u64, class: &Class) -> Option<()> {
        loop {
            let state = self.live_state(handle, class)?;
            // Nobody can fetch the result of a search on a destroyed object, so it is cancelled too.
            if self.replace_state(state, state & !LIVE | DESTROYED | CANCELLED) {
                self.free_if_abandoned();
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn has_readers(&self, handle: u64) -> bool {
        self.overflow_readers.load(SeqCst) != 0
            || READING[..thread::lanes_in_use()].iter().any(|lane| lane.0.load(SeqCst) == handle)
    }

    /// Every call ends here, so whichever leaves a destroyed object last frees it.
    #[inline(always)]
    fn free_if_abandoned(&self) {
        let state = self.state.load(SeqCst);
        if state & (DESTROYED | WRITING | CLAIMED) == DESTROYED {
            self.free_unless_read(state);
        }
    }

    #[cold]
    fn free_unless_read(&self, state: u64) {
        let (generation, index) = (state & !INDEX_MASK, self.index.load(SeqCst));
        if !self.has_readers(generation | u64::from(index)) && self.replace_state(state, generation) {
            // SAFETY: no call holds the object, none can start, and only one thread wins the exchange above.
            unsafe { (self.class().free)(self.object()) };
            table::release(index, self);
        }
    }
}

/// Two words at most, like [`WriteAccess`], so that it comes back in registers.
pub struct ReadAccess {
    pub slot: &'static Slot,
    lane: Option<&'static AtomicU64>,
}

impl ReadAccess {
    #[inline(never)]
    pub fn take(handle: u64, class: &'static Class) -> Option<Self> {
        let slot = table::find(handle)?;
        // A stale handle must not announce itself, or it could make the slot's next object look busy.
        let state = slot.idle_state(handle, class)?;
        let lane =
            Some(&READING[thread::lane()].0).filter(|lane| lane.compare_exchange(0, handle, SeqCst, SeqCst).is_ok());
        if lane.is_none() {
            slot.overflow_readers.fetch_add(1, SeqCst);
        }
        let access = Self { slot, lane };
        if slot.state.load(SeqCst) == state | READ { Some(access) } else { access.mark_read(state) }
    }

    /// Lets in the first reader since a write or a claim, unless the object has stopped being `idle`.
    #[cold]
    #[inline(never)]
    fn mark_read(self, idle: u64) -> Option<Self> {
        loop {
            let state = self.slot.state.load(SeqCst);
            if (state ^ idle) & !(READ | CLAIMED) != 0 {
                return None;
            } else if self.slot.replace_state(state, state | READ) {
                return Some(self);
            }
        }
    }
}

impl Drop for ReadAccess {
    #[inline(always)]
    fn drop(&mut self) {
        self.slot.end_read(self.lane);
    }
}

pub struct WriteAccess {
    pub slot: &'static Slot,
}

impl WriteAccess {
    #[inline(never)]
    pub fn take(handle: u64, class: &'static Class) -> Option<Self> {
        let slot = table::find(handle)?;
        let state = slot.idle_state(handle, class)?;
        let claimed = state & !READ | CLAIMED;
        let is_granted = match state & (READ | CLAIMED) {
            0 => slot.replace_state(state, state | WRITING),
            READ => slot.replace_state(state, claimed) && slot.confirm_claim(handle, claimed),
            _ => false,
        };
        is_granted.then(|| Self { slot })
    }
}

impl Drop for WriteAccess {
    #[inline(always)]
    fn drop(&mut self) {
        self.slot.end_write();
    }
}
