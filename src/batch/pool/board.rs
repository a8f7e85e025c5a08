//! Where a caller offers its batch to idle threads. The caller works on it too, so it never waits for one to wake.
//!
//! rayon would do this, but its caller sleeps, its queue allocates, and its global collector outlives an unload.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// With more batches than this at once, a further one runs on its caller alone.
const MOST_OFFERS: usize = 8;
/// Waking takes tens of microseconds, so a thread looks again for about that long before it sleeps.
const LOOKS_BEFORE_SLEEP: usize = 100;

struct Offer {
    work: &'static (dyn Fn() + Sync),
    /// How many more threads may join in.
    seats: usize,
    helping: usize,
    panic: Option<Box<dyn Any + Send>>,
}

struct Board {
    offers: [Option<Offer>; MOST_OFFERS],
    is_closed: bool,
}

type Locked = MutexGuard<'static, Board>;

static BOARD: Mutex<Board> = Mutex::new(Board { offers: [const { None }; MOST_OFFERS], is_closed: false });
static OFFERED: Condvar = Condvar::new();
static HELPED: Condvar = Condvar::new();

fn lock() -> Locked {
    BOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

fn wait_until(mut board: Locked, signal: &Condvar, holds: &dyn Fn(&Board) -> bool) -> Locked {
    for _ in 0..LOOKS_BEFORE_SLEEP {
        if holds(&board) {
            return board;
        }
        drop(board);
        std::thread::yield_now();
        board = lock();
    }
    signal.wait_while(board, |board| !holds(board)).unwrap_or_else(PoisonError::into_inner)
}

impl Board {
    fn open_offer(&self) -> Option<usize> {
        self.offers.iter().position(|offer| offer.as_ref().is_some_and(|offer| offer.seats > 0))
    }

    fn offer(&mut self, place: usize) -> &mut Offer {
        self.offers[place].as_mut().expect("an offer stays until its helpers have left")
    }
}

/// Runs `work` here, and at once on up to `seats` serving threads. A panic on any of them resumes here.
pub fn share(seats: usize, work: &(dyn Fn() + Sync)) {
    let mut board = lock();
    let Some(place) = board.offers.iter().position(Option::is_none) else {
        drop(board);
        return work();
    };
    // SAFETY: only helpers use the longer lifetime, and this call neither returns nor unwinds until they have left.
    let lent = unsafe { std::mem::transmute::<&(dyn Fn() + Sync), &'static (dyn Fn() + Sync)>(work) };
    board.offers[place] = Some(Offer { work: lent, seats, helping: 0, panic: None });
    drop(board);
    OFFERED.notify_one();

    let own_panic = catch_unwind(AssertUnwindSafe(work)).err();
    let mut board = lock();
    board.offer(place).seats = 0;
    let have_left = |board: &Board| board.offers[place].as_ref().is_none_or(|offer| offer.helping == 0);
    let offer = wait_until(board, &HELPED, &have_left).offers[place].take();
    if let Some(panic) = own_panic.or(offer.and_then(|offer| offer.panic)) {
        resume_unwind(panic);
    }
}

/// Helps with offers until the board is closed.
pub fn serve() {
    loop {
        let mut board = wait_until(lock(), &OFFERED, &|board| board.is_closed || board.open_offer().is_some());
        let Some(place) = board.open_offer() else { return };
        let offer = board.offer(place);
        (offer.seats, offer.helping) = (offer.seats - 1, offer.helping + 1);
        let (work, wants_more) = (offer.work, board.open_offer().is_some());
        drop(board);
        // Each helper wakes two more, which spares the caller the cost of waking them all.
        if wants_more {
            (0..2).for_each(|_| OFFERED.notify_one());
        }

        let panic = catch_unwind(AssertUnwindSafe(work)).err();
        let mut board = lock();
        let offer = board.offer(place);
        (offer.helping, offer.panic) = (offer.helping - 1, offer.panic.take().or(panic));
        drop(board);
        HELPED.notify_all();
    }
}

/// Sends the serving threads home, or lets new ones stay.
pub fn set_closed(is_closed: bool) {
    lock().is_closed = is_closed;
    OFFERED.notify_all();
}
