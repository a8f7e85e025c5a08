//! The C library's global allocator. It counts bytes, and takes them from the system or from the host's callbacks.
//!
//! Rust aborts when `Box::new`, a short `Vec` or a shrink is refused. So where the host refuses one of those, the
//! system heap serves it. Such a block lies at an odd multiple of its alignment and the host's lie at even ones, so
//! neither needs a header.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::c_void;
use std::hint::{black_box, spin_loop};
use std::sync::LazyLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

/// A request that can be this large must use `try_reserve`.
const LARGE_BYTES: usize = 64 << 10;
/// Added to `BYTES` while `HOST` is being replaced.
const LOCKED: u64 = 1 << 63;

static BYTES: AtomicU64 = AtomicU64::new(0);
/// Written only while `BYTES` is locked at zero, and read only while it counts a block.
static mut HOST: Option<HostAllocator> = None;
static WAS_CALLED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct HostAllocator {
    pub user: *mut c_void,
    pub allocate: unsafe extern "C" fn(u64, u64, *mut c_void) -> *mut c_void,
    pub deallocate: unsafe extern "C" fn(*mut c_void, u64, u64, *mut c_void),
}

/// Whether [`Allocator`] is the global allocator, which is what tells the C library from a Rust program.
pub fn is_c_library() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        _ = black_box(&mut Vec::<u8>::new()).try_reserve(1);
        WAS_CALLED.load(Relaxed)
    });
    *ANSWER
}

pub fn allocated_bytes() -> u64 {
    BYTES.load(Relaxed) % LOCKED
}

/// Returns false while any block is allocated, since it would go back to the wrong allocator.
///
/// # Safety
/// The callbacks must keep the promises of [`GlobalAlloc`] until they are replaced.
pub unsafe fn set_host(host: Option<HostAllocator>) -> bool {
    let is_locked = BYTES.compare_exchange(0, LOCKED, Acquire, Relaxed).is_ok();
    if is_locked {
        // SAFETY: no block exists, and `alloc` waits for the lock.
        unsafe { HOST = host };
        BYTES.fetch_sub(LOCKED, Release);
    }
    is_locked
}

/// Whether the host's allocator refused this value's block, so that the system heap holds it.
#[expect(clippy::borrowed_box, reason = "the value must be a whole block")]
pub fn was_refused<T>(value: &Box<T>) -> bool {
    // SAFETY: the value's block is counted.
    size_of::<T>() > 0 && unsafe { HOST }.is_some() && (&raw const **value).addr() & tag(Layout::new::<T>()) != 0
}

/// The bit of an address that marks a fallback block.
fn tag(layout: Layout) -> usize {
    layout.align().max(8)
}

fn fallback(layout: Layout) -> Option<Layout> {
    Layout::from_size_align(layout.size() + tag(layout), 2 * tag(layout)).ok()
}

/// Counts a block for as long as `allocate` takes, and from then on if it succeeds.
fn counted(bytes: usize, allocate: impl FnOnce(Option<HostAllocator>) -> *mut u8) -> *mut u8 {
    WAS_CALLED.store(true, Relaxed);
    BYTES.fetch_add(bytes as u64, Acquire);
    while BYTES.load(Acquire) >= LOCKED {
        spin_loop();
    }
    // SAFETY: the count is not zero.
    let block = allocate(unsafe { HOST });
    if block.is_null() {
        BYTES.fetch_sub(bytes as u64, Release);
    }
    block
}

impl HostAllocator {
    fn allocate(self, layout: Layout, must_succeed: bool) -> *mut u8 {
        // SAFETY: the host vouched for its callback.
        let block = unsafe { (self.allocate)(layout.size() as u64, 2 * tag(layout) as u64, self.user) };
        let Some(padded) =
            fallback(layout).filter(|_| block.is_null() && (must_succeed || layout.size() < LARGE_BYTES))
        else {
            return block.cast();
        };
        // SAFETY: the size is not zero.
        let start = unsafe { System.alloc(padded) };
        start.wrapping_add(if start.is_null() { 0 } else { tag(layout) })
    }
}

/// The global allocator of the C library, which `capi` installs.
#[doc(hidden)]
pub struct Allocator;

// SAFETY: each block goes back to the allocator that gave it, with the layout that it was asked for.
#[expect(unsafe_op_in_unsafe_fn, reason = "each method passes its caller's promises on")]
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        counted(layout.size(), |host| host.map_or_else(|| System.alloc(layout), |host| host.allocate(layout, false)))
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match HOST {
            None => System.dealloc(block, layout),
            Some(host) if block.addr() & tag(layout) == 0 => {
                (host.deallocate)(block.cast(), layout.size() as u64, 2 * tag(layout) as u64, host.user);
            }
            Some(_) => System.dealloc(block.sub(tag(layout)), fallback(layout).unwrap_unchecked()),
        }
        BYTES.fetch_sub(layout.size() as u64, Release);
    }

    #[inline(never)]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let (host, resized) = (HOST, Layout::from_size_align_unchecked(size, layout.align()));
        let new = counted(size, |_| match host {
            None => System.realloc(old, layout, size),
            Some(host) => host.allocate(resized, size < layout.size()),
        });
        if !new.is_null() && host.is_some() {
            new.copy_from_nonoverlapping(old, size.min(layout.size()));
            self.dealloc(old, layout);
        } else if !new.is_null() {
            BYTES.fetch_sub(layout.size() as u64, Release);
        }
        new
    }
}
