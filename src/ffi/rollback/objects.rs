//! Reaches any object that changes as a [`State`], so that one function serves the exports of every kind.

use super::{
    IgraBitVector, IgraBoxTree, IgraCrowd, IgraFlowField, IgraFog, IgraGame, IgraGraph, IgraGraphSearch,
    IgraGraphWalker, IgraGrid, IgraGridSearch, IgraGridWalker, IgraInventory, IgraKdTree, IgraMatch3, IgraNavBaker,
    IgraNavMesh, IgraNavSearch, IgraOpponent, IgraWorld,
};
use crate::ffi::args;
use crate::ffi::handle::{Access, Handle};
use crate::ffi::navmesh::mesh::MeshLock;
use crate::ffi::spatial::Either;
use crate::state::{State, hash_of};
use crate::{Error, Result};

/// An object that a call is reading or writing. Its fields are dropped in order.
pub struct Held {
    state: *mut dyn State,
    _lock: Option<MeshLock>,
    _access: Access,
}

/// Takes a handle, the argument's name, and whether the call writes.
pub type Hold = fn(u64, &'static str, bool) -> Result<Held>;

impl Held {
    pub fn pointer(&self) -> *mut dyn State {
        self.state
    }

    pub fn state(&self) -> &dyn State {
        // SAFETY: the access keeps the object alive, and writers away.
        unsafe { &*self.state }
    }

    /// # Safety
    /// It was held for writing.
    pub unsafe fn state_mut(&mut self) -> &mut dyn State {
        // SAFETY: the access is exclusive, and the pointer came from a mutable reference.
        unsafe { &mut *self.state }
    }
}

pub trait Kept: Handle {
    const HOLD: Hold;
}

/// The expression gives the state from a reference to the handle's object, which is mutable if the call writes.
macro_rules! kept {
    ($($handle:ty),* => |$object:ident| $state:expr) => {
        $(impl Kept for $handle {
            const HOLD: Hold = |bits, argument, writes| {
                if writes {
                    let mut writer = Self::from_bits(bits).write(argument)?;
                    let $object = &mut *writer;
                    let state: &mut dyn State = $state;
                    let state = std::ptr::from_mut(state);
                    Ok(Held { state, _lock: None, _access: writer.into_access() })
                } else {
                    let reader = Self::from_bits(bits).read(argument)?;
                    let $object = &*reader;
                    let state: &dyn State = $state;
                    let state = std::ptr::from_ref(state).cast_mut();
                    Ok(Held { state, _lock: None, _access: reader.into_access() })
                }
            };
        })*
    };
}

kept! {
    IgraWorld, IgraCrowd, IgraGrid, IgraFlowField, IgraFog, IgraGridSearch, IgraGridWalker, IgraGraph, IgraGraphSearch,
    IgraGraphWalker, IgraNavBaker, IgraInventory, IgraMatch3, IgraGame, IgraOpponent, IgraBitVector => |object| object
}
kept!(IgraKdTree, IgraBoxTree => |object| match object {
    Either::Flat(tree) => tree,
    Either::Solid(tree) => tree,
});
kept!(IgraNavSearch => |object| {
    let (search, _mesh) = object;
    search
});

impl Kept for IgraNavMesh {
    const HOLD: Hold = |bits, argument, writes| {
        let handle = Self::from_bits(bits);
        let (mesh, access) = match writes {
            true => handle.write(argument).map(|writer| (&raw const *writer, writer.into_access()))?,
            false => handle.read(argument).map(|reader| (&raw const *reader, reader.into_access()))?,
        };
        // SAFETY: the access keeps the mesh alive, and `Held` drops it after the lock.
        let (state, lock) = unsafe { &*mesh }.lock(writes)?;
        Ok(Held { state, _lock: Some(lock), _access: access })
    };
}

/// How to hold a handle of any kind that changes.
pub fn kind_of(argument: &'static str, bits: u64) -> Result<Hold> {
    const ALL: [Hold; 20] = [
        IgraWorld::HOLD,
        IgraCrowd::HOLD,
        IgraGrid::HOLD,
        IgraFlowField::HOLD,
        IgraFog::HOLD,
        IgraGridSearch::HOLD,
        IgraGridWalker::HOLD,
        IgraGraph::HOLD,
        IgraGraphSearch::HOLD,
        IgraGraphWalker::HOLD,
        IgraNavMesh::HOLD,
        IgraNavSearch::HOLD,
        IgraNavBaker::HOLD,
        IgraKdTree::HOLD,
        IgraBoxTree::HOLD,
        IgraInventory::HOLD,
        IgraMatch3::HOLD,
        IgraGame::HOLD,
        IgraOpponent::HOLD,
        IgraBitVector::HOLD,
    ];
    let is_other = |hold: &Hold| matches!(hold(bits, argument, false), Err(Error::InvalidHandle { .. }));
    ALL.into_iter().find(|hold| !is_other(hold)).ok_or(Error::InvalidHandle { argument, kind: "object that changes" })
}

pub fn copy<H: Kept>(argument: &'static str, object: H, source: H) -> Result {
    fn copy(hold: Hold, argument: &'static str, object: u64, source: u64) -> Result {
        let mut held = hold(object, argument, true)?;
        if object == source {
            return Ok(());
        }
        // SAFETY: it is held for writing.
        unsafe { held.state_mut() }.assign(hold(source, "source", false)?.state())
    }
    copy(H::HOLD, argument, object.bits(), source.bits())
}

#[inline(never)]
pub unsafe fn hash(hold: Hold, object: u64, out: *mut u64) -> Result {
    let held = hold(object, "object", false)?;
    // SAFETY: the caller lends `out` to write.
    unsafe { args::output("out", out) }?.write(hash_of(held.state())?)
}

#[inline(never)]
pub unsafe fn save(hold: Hold, object: u64, bytes: *mut u8, capacity: u32, needed: *mut u32) -> Result {
    let held = hold(object, "object", false)?;
    // SAFETY: the caller lends `bytes` and `needed` to write.
    unsafe { args::out_buffer("bytes", bytes, capacity, needed) }?.copy_from(&held.state().pack()?)
}
