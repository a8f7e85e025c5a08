//! The rows of a description: plain bytes with named fields, and no `usize`, pointer or padding.

use crate::Outcome;
use crate::geometry::GridPlane;
use bytemuck::Pod;
use glam::{IVec2, Quat, Vec2, Vec3};

/// How a record's bytes are laid out. A number's size is in bytes.
pub enum Shape {
    Unsigned(usize),
    Signed(usize),
    Float(usize),
    Array(&'static Shape, usize),
    Fields(&'static [(&'static str, &'static Shape)]),
}

impl Shape {
    pub fn size(&self) -> usize {
        match *self {
            Self::Unsigned(size) | Self::Signed(size) | Self::Float(size) => size,
            Self::Array(element, count) => element.size() * count,
            Self::Fields(fields) => fields.iter().map(|field| field.1.size()).sum(),
        }
    }
}

pub trait Record: Pod {
    const SHAPE: &'static Shape;
}

macro_rules! shapes {
    ($($kind:ty => $shape:expr),* $(,)?) => {
        $(impl Record for $kind {
            const SHAPE: &'static Shape = &$shape;
        })*
    };
}

shapes! {
    u8 => Shape::Unsigned(1), u16 => Shape::Unsigned(2), u32 => Shape::Unsigned(4), u64 => Shape::Unsigned(8),
    i16 => Shape::Signed(2), i32 => Shape::Signed(4), Outcome => Shape::Signed(4),
    f32 => Shape::Float(4), f64 => Shape::Float(8),
    IVec2 => Shape::Fields(&[("x", i32::SHAPE), ("y", i32::SHAPE)]),
    Vec2 => Shape::Fields(&[("x", f32::SHAPE), ("y", f32::SHAPE)]),
    Vec3 => Shape::Fields(&[("x", f32::SHAPE), ("y", f32::SHAPE), ("z", f32::SHAPE)]),
    Quat => Shape::Fields(&[("x", f32::SHAPE), ("y", f32::SHAPE), ("z", f32::SHAPE), ("w", f32::SHAPE)]),
}

impl<T: Record, const N: usize> Record for [T; N] {
    const SHAPE: &'static Shape = &Shape::Array(T::SHAPE, N);
}

/// A record that stands for a working type. Any bytes give some value, which a loader then checks.
pub trait Stores<Working> {
    fn of(working: Working) -> Self;
    fn get(self) -> Working;
}

impl<T: Record> Stores<T> for T {
    #[inline(always)]
    fn of(working: T) -> Self {
        working
    }

    #[inline(always)]
    fn get(self) -> T {
        self
    }
}

impl Stores<bool> for u8 {
    #[inline(always)]
    fn of(working: bool) -> Self {
        working.into()
    }

    #[inline(always)]
    fn get(self) -> bool {
        self != 0
    }
}

/// A whole word for a smaller field, so that a record has no padding.
macro_rules! widened {
    ($($working:ty: |$word:ident| $narrowed:expr),*) => {
        $(impl Stores<$working> for u32 {
            #[inline(always)]
            fn of(working: $working) -> Self {
                working.into()
            }

            #[inline(always)]
            fn get(self) -> $working {
                let $word = self;
                $narrowed
            }
        })*
    };
}

widened!(bool: |word| word != 0, u8: |word| word as u8, u16: |word| word as u16);

/// `choices!(u8 for Need { Nothing, Path })` stores a plain enum as its variant's place in the list. It stops compiling
/// when the enum gains a variant.
macro_rules! choices {
    ($number:ident for $working:ident { $($variant:ident),* $(,)? }) => {
        impl $crate::state::Stores<$working> for $number {
            #[inline]
            fn of(working: $working) -> Self {
                enum Place { $($variant),* }
                match working { $($working::$variant => Place::$variant as Self),* }
            }

            #[inline]
            fn get(self) -> $working {
                let all = [$($working::$variant),*];
                all[(self as usize).min(all.len() - 1)]
            }
        }
    };
}
pub(crate) use choices;

choices!(u32 for GridPlane { Xz, Xy });

/// Declares a record. With `for`, it converts to and from a working struct member by member, and so stops compiling when
/// that gains a member. A record that a released save holds never changes.
macro_rules! record {
    ($(#[$meta:meta])* $open:vis struct $name:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C, packed(4))]
        $open struct $name { $(pub $field: $kind),* }

        impl $crate::state::Record for $name {
            const SHAPE: &'static $crate::state::Shape =
                &$crate::state::Shape::Fields(&[$((stringify!($field), <$kind as $crate::state::Record>::SHAPE)),*]);
        }
    };
    ($(#[$meta:meta])* $open:vis struct $name:ident for $working:ident { $($field:ident: $kind:ty),* $(,)? }) => {
        $crate::state::record! { $(#[$meta])* $open struct $name { $($field: $kind),* } }

        impl $crate::state::Stores<$working> for $name {
            #[inline(always)]
            fn of($working { $($field),* }: $working) -> Self {
                Self { $($field: $crate::state::Stores::of($field)),* }
            }

            #[inline(always)]
            fn get(self) -> $working {
                $working { $($field: $crate::state::Stores::get(self.$field)),* }
            }
        }
    };
}
pub(crate) use record;
