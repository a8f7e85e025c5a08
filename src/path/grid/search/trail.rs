//! The nodes that a jump point search has generated, in order, each with its parent. Its queue holds places in this
//! list.

use crate::Result;
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::path::cost::Cost;

/// One way to a cell.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub cost: Cost,
    pub index: u32,
    /// Four times the place in the trail of the visit before, plus the side or corner along which this one goes.
    pub origin: u32,
}

impl Visit {
    #[inline(always)]
    pub fn heading(self) -> usize {
        self.origin as usize % 4
    }

    #[inline(always)]
    pub fn place_before(self) -> usize {
        self.origin as usize / 4
    }
}

#[derive(Default)]
pub struct Trail {
    /// Past `len` is spare room.
    pub visits: Vec<Visit>,
    pub len: usize,
}

impl Trail {
    /// The visits so far, and room for at least `more`.
    #[inline(always)]
    pub fn with_room(&mut self, more: usize) -> Result<(&mut [Visit], &mut [Visit])> {
        if self.visits.len() < self.len + more {
            self.grow(self.len + more)?;
        }
        Ok(self.visits.split_at_mut(self.len))
    }

    #[cold]
    fn grow(&mut self, length: usize) -> Result {
        check_limit("jump points", length, u32::MAX / 4)?;
        self.visits.try_resize(length, Visit::default())
    }

    #[inline]
    pub fn push(&mut self, visit: Visit) -> Result {
        self.with_room(1)?.1[0] = visit;
        self.len += 1;
        Ok(())
    }
}
