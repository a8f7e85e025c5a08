//! Loads lists without aborting when memory runs out, as `serde`'s own `Vec` would. The bytes are the same.

use crate::batch::memory::TryVec;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

// `postcard` keeps nothing of a custom error, so the cause travels beside it.
thread_local!(pub static RAN_OUT_OF_MEMORY: Cell<bool> = const { Cell::new(false) });

/// A list in a saved body.
#[derive(Clone, Serialize)]
pub struct List<T>(pub Vec<T>);

impl<T> List<T> {
    /// Converts each item to its saved type.
    pub fn of(items: impl IntoIterator<Item: Into<T>>) -> crate::Result<Self> {
        Self::try_of(items.into_iter().map(|item| Ok(item.into())))
    }

    pub fn try_of(mut items: impl Iterator<Item = crate::Result<T>>) -> crate::Result<Self> {
        let mut list = Vec::new();
        list.try_reserve_exact(items.size_hint().0)?;
        items.try_for_each(|item| list.try_push(item?)).map(|()| Self(list))
    }

    pub fn convert<U: From<T>>(self) -> crate::Result<Vec<U>> {
        List::of(self.0).map(|list| list.0)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_seq(Collector(PhantomData)).map(Self)
    }
}

struct Collector<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Collector<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element()? {
            if let Err(error) = items.try_push(item) {
                RAN_OUT_OF_MEMORY.set(true);
                return Err(A::Error::custom(error));
            }
        }
        Ok(items)
    }
}
