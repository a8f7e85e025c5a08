//! What an engine can lend Igra: its threads and its allocator.

use super::guard::guard;
use super::types::*;
use crate::batch::allocator::{self, HostAllocator};
use crate::batch::pool::{self, Work};
use crate::error::check_limit;
use crate::{Error, Result};
use std::ffi::c_void;
use std::sync::{PoisonError, RwLock};

/// An engine's job system, as a parallel-for in the form that Box2D 3.1 takes. Start from zeros.
/// Callbacks run on the thread that called Igra, must return on it, and must not throw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IgraScheduler {
    /// Set it to `sizeof(IgraScheduler)`.
    pub struct_size: u32,
    /// How many threads may run one batch, its caller included: from 1 to IGRA_MAX_THREADS.
    pub thread_count: u32,
    /// Passed to both callbacks.
    pub user: *mut c_void,
    /// Schedules calls of `task` whose ranges cover 0 to `count`, on any threads, in any order, and returns a job for
    /// `finish`. NULL means that no call is pending. Tasks never wait for each other, and ignore `worker`.
    pub enqueue: Option<
        unsafe extern "C" fn(
            task: unsafe extern "C" fn(start: i32, end: i32, worker: u32, context: *mut c_void),
            count: i32,
            min_range: i32,
            context: *mut c_void,
            user: *mut c_void,
        ) -> *mut c_void,
    >,
    /// Returns once no call of the job is running or pending. The batch's work has all been taken by then, so calls
    /// that have not started may be dropped.
    pub finish: Option<unsafe extern "C" fn(job: *mut c_void, user: *mut c_void)>,
}

/// An engine's allocator. Start from zeros.
/// Callbacks run concurrently on any threads, and must not throw or call Igra.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct IgraAllocator {
    /// Set it to `sizeof(IgraAllocator)`.
    pub struct_size: u32,
    /// Leave it 0.
    pub reserved: u32,
    /// Passed to both callbacks.
    pub user: *mut c_void,
    /// Returns a block, or NULL. The size is not 0, and the alignment is a power of two from 16.
    pub allocate: Option<unsafe extern "C" fn(size: u64, alignment: u64, user: *mut c_void) -> *mut c_void>,
    /// Frees a block, given the size and alignment that it was allocated with.
    pub deallocate: Option<unsafe extern "C" fn(block: *mut c_void, size: u64, alignment: u64, user: *mut c_void)>,
}

// SAFETY: the header asks for callbacks that any thread may call.
unsafe impl Send for IgraScheduler {}
// SAFETY: as above.
unsafe impl Sync for IgraScheduler {}

static SCHEDULER: RwLock<Option<IgraScheduler>> = RwLock::new(None);

/// `table` is null, or covers as many bytes as its first field says.
unsafe fn read<T>(size_argument: &'static str, table: *const T) -> Result<Option<T>> {
    // SAFETY: every table starts with its size.
    match (!table.is_null()).then(|| unsafe { table.cast::<u32>().read_unaligned() } as usize) {
        Some(size) if size != size_of::<T>() => {
            Err(Error::invalid(size_argument, format_args!("is {size}, but must be {}", size_of::<T>())))
        }
        // SAFETY: the table is whole.
        size => Ok(size.map(|_| unsafe { table.read_unaligned() })),
    }
}

fn required<T>(argument: &'static str, callback: Option<T>) -> Result<T> {
    callback.ok_or_else(|| Error::invalid(argument, "is null"))
}

/// Returns false if no scheduler is lent.
fn fork_join(width: usize, work: Work) -> bool {
    unsafe extern "C" fn task(_start: i32, _end: i32, _worker: u32, context: *mut c_void) {
        // SAFETY: the context is `work`, which outlives the job.
        unsafe { (*context.cast::<Work>())() }
    }
    // While the scheduler is being replaced, the caller works alone.
    let Ok(scheduler) = SCHEDULER.try_read() else { return (work(), true).1 };
    let Some(IgraScheduler { thread_count, user, enqueue: Some(enqueue), finish: Some(finish), .. }) = *scheduler
    else {
        return false;
    };
    let (helpers, context) = (width.min(thread_count as usize) as i32 - 1, (&raw const work).cast_mut().cast());
    // SAFETY: the host vouched for its callbacks, and `work` does not unwind past the unfinished job.
    unsafe {
        let job = (helpers > 0).then(|| enqueue(task, helpers, 1, context, user)).filter(|job| !job.is_null());
        work();
        job.inspect(|&job| finish(job, user));
    }
    true
}

/// Runs large batches on the engine's threads, and joins Igra's own. A `scheduler` of NULL goes back to those.
/// The struct is copied. Waits for batches that are using the previous scheduler, which is never called afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_set_scheduler(scheduler: *const IgraScheduler) -> IgraStatus {
    guard("igra_set_scheduler", move || {
        // SAFETY: the caller lends `scheduler` to read.
        let scheduler = unsafe { read("scheduler.struct_size", scheduler)? };
        if let Some(IgraScheduler { thread_count, enqueue, finish, .. }) = scheduler {
            required("scheduler.enqueue", enqueue).and(required("scheduler.finish", finish))?;
            check_limit("scheduler.thread_count", thread_count, pool::MAX_THREADS)?;
            thread_count.checked_sub(1).ok_or_else(|| Error::invalid("scheduler.thread_count", "is 0"))?;
        }
        pool::HOST_FORK_JOIN.get_or_init(|| fork_join);
        *SCHEDULER.write().unwrap_or_else(PoisonError::into_inner) = scheduler;
        pool::stop();
        Ok(())
    })
}

/// Takes Igra's memory from the engine. An `allocator` of NULL goes back to the system's. The struct is copied.
/// Call it first: it is refused while igra_allocated_bytes is not 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_set_allocator(allocator: *const IgraAllocator) -> IgraStatus {
    guard("igra_set_allocator", move || {
        // SAFETY: the caller lends `allocator` to read.
        let host = unsafe { read("allocator.struct_size", allocator)? }.map(|table| {
            let allocate = required("allocator.allocate", table.allocate)?;
            let deallocate = required("allocator.deallocate", table.deallocate)?;
            Result::Ok(HostAllocator { user: table.user, allocate, deallocate })
        });
        if !allocator::is_c_library() {
            return Err(Error::invalid("allocator", "cannot replace a Rust program's global allocator"));
        }
        let too_late = "cannot change while Igra holds memory: set it before any other call";
        // SAFETY: the caller vouches for the callbacks.
        if unsafe { allocator::set_host(host.transpose()?) } {
            Ok(())
        } else {
            Err(Error::invalid("allocator", too_late))
        }
    })
}

/// How many bytes Igra holds on the heap, in objects and scratch memory.
#[unsafe(no_mangle)]
pub extern "C" fn igra_allocated_bytes() -> u64 {
    allocator::allocated_bytes()
}
