//! The contract of every object that changes: copy, hash, save and load.
//!
//! An object describes its state once, as named tables of plain records. Its hash, a history's deltas and the report of
//! a difference all follow from that description, and so do the copy and the save of an object that can read it back.

mod bits;
mod delta;
mod digest;
mod image;
mod reader;
mod record;
mod writer;

pub(crate) use delta::apply_delta;
pub(crate) use digest::{Memo, PageDigests, digest, digest_of, mix, term};
pub(crate) use image::{Heading, Image, Style};
pub(crate) use reader::{Reader, Rows, require};
pub(crate) use record::{Record, Shape, Stores, choices, record};
pub(crate) use writer::{Digests, Writer};

use crate::batch::scratch::Scratch;
use crate::save::Format;
use crate::{Error, Result};
use std::any::Any;

/// An object that a [`History`](crate::rollback::History) can hold. Each also has `copy_from`, `hash`, `save` and
/// `load`. It cannot be implemented outside Igra: a game's own state goes in the history's block of data.
pub trait State: Any + Send + Sync {
    #[doc(hidden)]
    fn kind(&self) -> &'static Kind;

    #[doc(hidden)]
    fn extent(&self) -> Extent {
        Extent::Any
    }

    /// Writes all that decides later answers, in a form that depends on nothing else.
    #[doc(hidden)]
    fn describe(&self, out: &mut Writer) -> Result;

    /// Reads back what [`State::describe`] wrote. It runs twice: first to check lengths and reserve memory, changing
    /// nothing that shows, and then to commit, all or nothing.
    #[doc(hidden)]
    fn restore(&mut self, _from: &mut Reader) -> Result {
        unreachable!("this kind is kept by cloning")
    }

    /// Checks an object that was restored from a save, which may have been forged.
    #[doc(hidden)]
    fn finish_loading(&mut self) -> Result {
        Ok(())
    }

    /// Becomes the same as another of its kind.
    #[doc(hidden)]
    fn assign(&mut self, source: &dyn State) -> Result {
        static IMAGES: Scratch<Image> = Scratch::new();
        IMAGES.with(|image| {
            // The source leaves out the pages that this object already has.
            image.clear();
            Writer::list_pages(image, &|out| self.describe(out))?;
            Writer::capture(image, None, &|out| source.describe(out))?;
            Reader::read(image, &mut |from| self.restore(from))
        })
    }

    /// A new object that is the same, for a kind that is kept by cloning.
    #[doc(hidden)]
    fn clone_boxed(&self) -> Result<Box<dyn State>> {
        unreachable!("this kind is kept as an image")
    }

    /// A save that stands alone, and leaves out nothing.
    #[doc(hidden)]
    fn pack(&self) -> Result<Vec<u8>> {
        let mut image = Image::default();
        Writer::capture(&mut image, None, &|out| self.describe(out))?;
        image.save(&self.kind().format)
    }
}

/// The size that a game's own arrays rely on, which a save of a whole state must match.
#[derive(PartialEq)]
pub enum Extent {
    Any,
    Cells(u32, u32),
    Nodes(u32),
    Dimensions(u32),
}

/// Such as "grid of 160 x 96".
pub(crate) fn outline(object: &dyn State) -> String {
    let name = object.kind().format.name;
    match object.extent() {
        Extent::Any => name.into(),
        Extent::Cells(width, height) => format!("{name} of {width} x {height}"),
        Extent::Nodes(count) => format!("{name} of {count} nodes"),
        Extent::Dimensions(count) => format!("{name} in {count}D"),
    }
}

/// What all objects of one type share.
pub struct Kind {
    /// Of what [`State::pack`] writes.
    pub(crate) format: Format,
    pub(crate) keeping: Keeping,
}

/// How a history keeps a kind of object.
pub(crate) enum Keeping {
    /// As deltas of its description, which it reads back. The function makes an object to load into.
    Image(fn() -> Result<Box<dyn State>>),
    /// As clones, which share what has not changed. The function loads what [`State::pack`] wrote.
    Clones(fn(&[u8]) -> Result<Box<dyn State>>),
}

impl Kind {
    /// Loads what [`State::pack`] wrote.
    pub(crate) fn unpack(&self, bytes: &[u8]) -> Result<Box<dyn State>> {
        match self.keeping {
            Keeping::Clones(load) => load(bytes),
            Keeping::Image(blank) => {
                let (image, mut object) = (self.format.read(bytes)?, blank()?);
                restore_saved(&mut *object, &image).map(|()| object)
            }
        }
    }
}

/// Fills a blank object from a save's image.
pub(crate) fn restore_saved(object: &mut dyn State, image: &Image) -> Result {
    let restored = Reader::read(image, &mut |from| object.restore(from));
    restored.and_then(|()| object.finish_loading()).map_err(|error| object.kind().format.blame(error))
}

/// Boxes a new object without passing it through the caller's frame.
pub(crate) fn boxed_state<T: State>(make: impl FnOnce() -> Result<T>) -> Result<Box<dyn State>> {
    Ok(crate::batch::memory::boxed_with(make)?)
}

/// The source of [`State::assign`] as its own type.
pub(crate) fn same_kind<T: State>(source: &dyn State) -> Result<&T> {
    let other = || Error::invalid("source", format_args!("is of another kind: {}", outline(source)));
    (source as &dyn Any).downcast_ref().ok_or_else(other)
}

pub(crate) fn hash_of(object: &dyn State) -> Result<u64> {
    Writer::hash(&|out| object.describe(out))
}

/// `contract!(Grid: hash, copy_from)` gives a type those of its public methods that follow from its [`State`].
macro_rules! contract {
    ($object:ty: $($method:ident),*) => {
        impl $object {
            $($crate::state::contract!(@ $method);)*
        }
    };
    (@ hash) => {
        /// A hash of all that decides later answers, which is the same on every platform.
        pub fn hash(&self) -> $crate::Result<u64> {
            $crate::state::hash_of(self)
        }
    };
    (@ copy_from) => {
        /// Becomes the same as another. It allocates nothing once it has been as large.
        pub fn copy_from(&mut self, source: &Self) -> $crate::Result {
            $crate::state::State::assign(self, source)
        }
    };
    (@ save) => {
        /// Its state as bytes that load on any machine.
        pub fn save(&self) -> $crate::Result<Vec<u8>> {
            $crate::state::State::pack(self)
        }

        /// One that carries on exactly as the saved one would.
        pub fn load(bytes: &[u8]) -> $crate::Result<Self> {
            let object: Box<dyn std::any::Any> = Self::KIND.unpack(bytes)?;
            Ok(*object.downcast().expect("a kind makes its own type"))
        }
    };
}
pub(crate) use contract;

/// Declares a type's [`Kind`], from its format and how it is kept.
macro_rules! kind {
    ($object:ty, $tag:literal, $name:literal, $($keeping:tt)*) => {
        $crate::state::kind!($object, $crate::save::Format { tag: *$tag, name: $name } => $($keeping)*);
    };
    ($object:ty, $format:expr => blank $blank:expr) => {
        $crate::state::kind!(@ $object, $format, Image(|| $crate::state::boxed_state::<$object>(|| $blank)));
    };
    ($object:ty, $format:expr => unpack $load:expr) => {
        $crate::state::kind!(@ $object, $format, Clones(|bytes| $crate::state::boxed_state::<$object>(|| $load(bytes))));
    };
    (@ $object:ty, $format:expr, $($keeping:tt)*) => {
        impl $object {
            pub(crate) const KIND: &$crate::state::Kind =
                &$crate::state::Kind { format: $format, keeping: $crate::state::Keeping::$($keeping)* };
        }
    };
}
pub(crate) use kind;

/// The methods of [`State`] for a kind that is kept by cloning, from its own `copy_from` and a way to make another.
macro_rules! kept_by_cloning {
    (|$own:ident| $blank:expr) => {
        fn kind(&self) -> &'static $crate::state::Kind {
            Self::KIND
        }

        fn assign(&mut self, source: &dyn $crate::state::State) -> $crate::Result {
            self.copy_from($crate::state::same_kind(source)?)
        }

        fn clone_boxed(&self) -> $crate::Result<Box<dyn $crate::state::State>> {
            let $own = self;
            let mut clone = $crate::state::boxed_state::<Self>(|| $blank)?;
            clone.assign(self).map(|()| clone)
        }
    };
}
pub(crate) use kept_by_cloning;
