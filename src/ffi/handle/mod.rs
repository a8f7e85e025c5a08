//! Typed, generation-checked handles. An object takes many readers or one writer, and a conflict fails at once.

mod slot;
mod table;
#[cfg(test)]
mod tests;

use crate::batch::memory::boxed;
use crate::{Error, Result};
use slot::{Class, ReadAccess, Refusal, WriteAccess};
use std::any::TypeId;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

pub(crate) use table::{MAX_OBJECTS, live_objects};

/// A one-field struct of the header that stands for an object. Implement it with [`handle!`].
pub trait Handle: Copy + 'static {
    type Object: Send + Sync;
    const NAME: &'static str;

    fn bits(self) -> u64;
    fn from_bits(bits: u64) -> Self;

    /// Gives the object to the table.
    fn new(object: Self::Object) -> Result<Self> {
        let object = boxed(object)?;
        let (index, slot) = table::allocate()?;
        Ok(Self::from_bits(slot.fill(index, class::<Self>(), Box::into_raw(object).cast())))
    }

    #[inline(always)]
    fn read(self, argument: &'static str) -> Result<Reader<Self::Object>> {
        let access = attempt(self, argument, ReadAccess::take)?;
        Ok(Reader { access, object: PhantomData })
    }

    #[inline(always)]
    fn write(self, argument: &'static str) -> Result<Writer<Self::Object>> {
        let access = attempt(self, argument, WriteAccess::take)?;
        Ok(Writer { access, object: PhantomData })
    }

    /// Asks the running writer, if there is one, to stop. Never busy.
    fn cancel(self, argument: &'static str) -> Result {
        attempt(self, argument, |handle, class| table::find(handle)?.cancel(handle, class))
    }

    /// Makes the handle invalid at once; the last running call frees the object. Never busy.
    fn destroy(self, argument: &'static str) -> Result {
        attempt(self, argument, |handle, class| table::find(handle)?.destroy(handle, class))
    }
}

/// `handle!(IgraMaze => Maze)` makes the header's `IgraMaze` stand for a `Maze`.
macro_rules! handle {
    ($handle:ident => $object:ty) => {
        impl $crate::ffi::handle::Handle for $handle {
            type Object = $object;
            const NAME: &'static str = stringify!($handle);

            fn bits(self) -> u64 {
                self.bits
            }

            fn from_bits(bits: u64) -> Self {
                Self { bits }
            }
        }
    };
}
pub(crate) use handle;

fn class<H: Handle>() -> &'static Class {
    // SAFETY: a slot frees its object once, through the class that `Handle::new` stored with that box.
    const { &Class { id: TypeId::of::<H>(), free: |object| drop(unsafe { Box::from_raw(object.cast::<H::Object>()) }) } }
}

#[inline(always)]
fn attempt<H: Handle, R>(
    handle: H,
    argument: &'static str,
    action: impl FnOnce(u64, &'static Class) -> Option<R>,
) -> Result<R> {
    action(handle.bits(), class::<H>()).ok_or_else(|| explain(handle.bits(), class::<H>(), argument, H::NAME))
}

#[cold]
#[inline(never)]
fn explain(handle: u64, class: &Class, argument: &'static str, kind: &'static str) -> Error {
    match table::find(handle).map_or(Refusal::Invalid, |slot| slot.refusal(handle, class)) {
        Refusal::Invalid => Error::InvalidHandle { argument, kind },
        Refusal::Busy => Error::Busy { argument },
        Refusal::Poisoned => Error::Internal(format!("`{argument}` was left half changed, and accepts only destroy")),
    }
}

pub struct Reader<T> {
    access: ReadAccess,
    object: PhantomData<*const T>,
}

pub struct Writer<T> {
    access: WriteAccess,
    object: PhantomData<*mut T>,
}

/// A [`Reader`] or a [`Writer`] that has forgotten its type.
pub enum Access {
    Read(ReadAccess),
    Write(WriteAccess),
}

impl<T> Reader<T> {
    pub fn into_access(self) -> Access {
        Access::Read(self.access)
    }
}

impl<T> Writer<T> {
    pub fn into_access(self) -> Access {
        Access::Write(self.access)
    }

    /// A check for [`Handle::cancel`] that a long call can poll while it changes the object.
    pub fn cancellation(&self) -> impl Fn() -> bool + Copy + Send + Sync + use<T> {
        let slot = self.access.slot;
        move || slot.is_cancelled()
    }
}

impl<T> Deref for Reader<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the slot checked the class, and the access keeps writers and the free away.
        unsafe { &*self.access.slot.object().cast() }
    }
}

impl<T> Deref for Writer<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the slot checked the class, and the access is exclusive.
        unsafe { &*self.access.slot.object().cast() }
    }
}

impl<T> DerefMut for Writer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as for `deref`.
        unsafe { &mut *self.access.slot.object().cast() }
    }
}
