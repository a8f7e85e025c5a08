//! Working memory that calls borrow and hand back, so that warm calls allocate nothing.
//! It is not thread-local, because a shutdown must be able to free all of it.

use super::memory::boxed_with;
use super::thread::{self, LANES, Padded};
use crate::Result;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, TryLockError};

/// Like `Default`, for working memory whose allocation may fail.
pub trait Fresh: Sized {
    fn fresh() -> Result<Self>;
}

impl<T: Default> Fresh for T {
    fn fresh() -> Result<Self> {
        Ok(Self::default())
    }
}

/// Declare one as a `static` for each kind of working memory.
pub struct Scratch<T> {
    lanes: [Padded<Mutex<Option<Box<T>>>>; LANES],
    /// A fresh `Once` is not all zeros, and would put every lane into the library's file.
    is_registered: AtomicBool,
}

impl<T: Fresh + Send> Scratch<T> {
    pub const fn new() -> Self {
        Self { lanes: [const { Padded(Mutex::new(None)) }; LANES], is_registered: AtomicBool::new(false) }
    }

    /// Lends a `T` holding whatever an earlier borrower left in it.
    #[inline]
    pub fn with<R>(&'static self, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let first = thread::lane();
        let mut borrowed = (0..LANES).find_map(|step| try_borrow(&self.lanes[(first + step) % LANES].0));
        let mut spare = None;
        let slot = borrowed.as_deref_mut().unwrap_or(&mut spare);
        work(match slot {
            Some(kept) => kept,
            None => slot.insert(self.create()?),
        })
    }

    #[cold]
    fn create(&'static self) -> Result<Box<T>> {
        if !self.is_registered.swap(true, Relaxed) {
            register(self);
        }
        boxed_with(T::fresh)
    }
}

#[inline]
fn try_borrow<T>(lane: &Mutex<Option<T>>) -> Option<std::sync::MutexGuard<'_, Option<T>>> {
    match lane.try_lock() {
        Ok(guard) => Some(guard),
        Err(TryLockError::WouldBlock) => None,
        Err(TryLockError::Poisoned(poisoned)) => {
            // A panic may have left the contents half written.
            let mut guard = poisoned.into_inner();
            *guard = None;
            lane.clear_poison();
            Some(guard)
        }
    }
}

trait Free: Sync {
    fn free(&self);
}

impl<T: Send> Free for Scratch<T> {
    fn free(&self) {
        for mut lane in self.lanes.iter().filter_map(|lane| try_borrow(&lane.0)) {
            *lane = None;
        }
    }
}

/// An array, so that nothing stays on the heap when the library is unloaded.
static REGISTRY: Mutex<[Option<&'static dyn Free>; 128]> = Mutex::new([None; 128]);

#[inline(never)]
fn register(scratch: &'static dyn Free) {
    let mut registry = REGISTRY.lock().unwrap_or_else(PoisonError::into_inner);
    *registry.iter_mut().find(|entry| entry.is_none()).expect("the scratch registry is full") = Some(scratch);
}

/// Frees all scratch that no running call has borrowed.
pub fn free_all() {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner).iter().flatten().for_each(|scratch| scratch.free());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::memory::TryVec;

    #[test]
    fn scratch_is_kept_until_freed_or_spoiled_and_never_lent_twice() {
        static NUMBERS: Scratch<Vec<u32>> = Scratch::new();
        let contents = || NUMBERS.with(|numbers| Ok(numbers.clone())).unwrap();
        NUMBERS.with(|numbers| numbers.try_push(7)).unwrap();
        assert_eq!(NUMBERS.with(|outer| Ok((outer.clone(), contents()))).unwrap(), (vec![7], vec![]));
        assert!(std::panic::catch_unwind(|| NUMBERS.with::<()>(|_| panic!("half written"))).is_err());
        assert!(contents().is_empty());
        NUMBERS.with(|numbers| numbers.try_push(8)).unwrap();
        free_all();
        assert_eq!(NUMBERS.with(|numbers| Ok(numbers.capacity())).unwrap(), 0);
    }
}
