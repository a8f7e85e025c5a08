//! Loads lists without aborting when memory runs out, as `serde`'s own `Vec` would. The bytes are the same.

use crate::batch::memory::TryVec;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;

// `postcard` keeps nothing of a custom error, so the cause travels beside it.
thread_local!(pub(super) static RAN_OUT_OF_MEMORY: Cell<bool> = const { Cell::new(false) });

/// A list inside a tuple or another list. A field says `deserialize_with` one of the functions instead.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "T: Deserialize<'de>"))]
pub struct List<T>(#[serde(deserialize_with = "list")] pub Vec<T>);

pub fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Vec<T>, D::Error> {
    source.deserialize_seq(Collector(PhantomData))
}

pub fn borrowed_list<'de, 'a, D: Deserializer<'de>, T: Deserialize<'de> + Clone>(
    source: D,
) -> Result<Cow<'a, [T]>, D::Error> {
    list(source).map(Cow::Owned)
}

pub fn optional_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<Option<Vec<T>>, D::Error> {
    Ok(Option::<List<T>>::deserialize(source)?.map(|items| items.0))
}

pub fn queue<'de, D: Deserializer<'de>, T: Deserialize<'de>>(source: D) -> Result<VecDeque<T>, D::Error> {
    list(source).map(VecDeque::from)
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
