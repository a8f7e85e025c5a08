//! The convex pieces round a character, gathered once for all the sweeps of its move, which then need no tree. A sweep
//! that reaches outside them asks the world, and gets the same answer.

use crate::collision::bvh::STOP;
use crate::collision::convex::Convex;
use crate::geometry::Aabb;
use std::cell::Cell;

/// With more than this, the trees are faster.
const MAX_PIECES: usize = 96;

#[derive(Default)]
pub struct Nearby {
    /// Every piece that touches this is listed.
    covered: Option<Aabb>,
    boxes: Vec<Aabb>,
    /// Each with its collider and part.
    pieces: Vec<(Convex<'static>, [u32; 2])>,
    /// The piece that last shortened a search. It is tried first, since it will likely rule out most others.
    likeliest: Cell<usize>,
}

/// Gets a piece with its collider and part, and returns the new limit.
pub type Visit<'a> = dyn FnMut(&Convex, [u32; 2]) -> f32 + 'a;

impl Nearby {
    pub fn reserve(&mut self) -> crate::Result {
        self.boxes.try_reserve(MAX_PIECES - self.boxes.len())?;
        Ok(self.pieces.try_reserve(MAX_PIECES - self.pieces.len())?)
    }

    /// Keeps the pieces that `search` visits, which must be all that touch the bounds.
    pub fn gather(&mut self, bounds: Aabb, search: impl FnOnce(&mut Visit)) {
        self.boxes.clear();
        self.pieces.clear();
        (self.covered, self.likeliest) = (Some(bounds), Cell::new(0));
        search(&mut |piece, names| match piece.owned().filter(|_| self.pieces.len() < MAX_PIECES) {
            Some(piece) => {
                self.boxes.push(piece.bounds().padded());
                self.pieces.push((piece, names));
                0.0
            }
            None => {
                self.covered = None;
                STOP
            }
        });
    }

    pub fn covers(&self, bounds: &Aabb) -> bool {
        self.covered.is_some_and(|covered| covered.merge(bounds) == covered)
    }

    /// Visits the pieces that touch the box which `reach` gives for the limit.
    #[inline]
    pub fn search(&self, reach: impl Fn(f32) -> Aabb, mut limit: f32, visit: &mut Visit) {
        let (first, mut bounds) = (self.likeliest.get(), reach(limit));
        let mut try_piece = |index: usize| {
            if self.boxes.get(index).is_some_and(|own| own.touches(&bounds)) {
                let (piece, names) = &self.pieces[index];
                let next = visit(piece, *names);
                if next < limit {
                    (limit, bounds) = (next, reach(next));
                    self.likeliest.set(index);
                }
            }
        };
        try_piece(first);
        (0..self.boxes.len()).filter(|index| *index != first).for_each(try_piece);
    }
}
