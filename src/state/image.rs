//! A description that has been written down: sections of parts, each a run of words in one arena. A part has room of its
//! own, so one that grows moves no other, and two images of nearby ticks line up word for word.

use super::record::{Record, Shape};
use crate::Result;
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::save::{Body, Format, List};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How a report names the rows of a section.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// It has only one.
    One,
    /// By their place, in parts of so many rows.
    Rows(usize),
    /// By the id in their first word. They are in no order.
    Set,
    /// By their part, and their place in it.
    Lists,
    /// As the cells of a map, with a part for each row.
    Cells,
}

#[derive(Clone, Copy)]
pub struct Heading {
    pub name: &'static str,
    pub shape: &'static Shape,
    pub style: Style,
}

impl Heading {
    pub fn of<T: Record>(name: &'static str, style: Style) -> Self {
        Self { name, shape: T::SHAPE, style }
    }
}

/// The words between its length and its capacity are 0.
#[derive(Clone, Copy, Default)]
pub struct Part {
    start: usize,
    pub len: u32,
    capacity: u32,
    /// 0 where it is not known.
    pub digest: u64,
}

#[derive(Default)]
pub struct Section {
    /// A save has none.
    pub heading: Option<Heading>,
    pub setting: u64,
    /// Those past `count` are kept for their memory.
    pub parts: Vec<Part>,
    pub count: u32,
}

#[derive(Default)]
pub struct Image {
    arena: Vec<u32>,
    /// Those past `count` are kept for their memory.
    pub(super) sections: Vec<Section>,
    pub(super) count: u32,
}

impl Image {
    pub fn clear(&mut self) {
        self.arena.clear();
        for section in &mut self.sections {
            section.parts.clear();
            section.count = 0;
        }
        self.count = 0;
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections[..self.count as usize]
    }

    pub fn words(&self, part: &Part) -> &[u32] {
        &self.arena[part.start..][..part.len as usize]
    }

    /// The words of each part of a section.
    pub fn parts<'a>(&'a self, section: &'a Section) -> impl ExactSizeIterator<Item = &'a [u32]> + Clone {
        section.parts[..section.count as usize].iter().map(|part| self.words(part))
    }

    /// Makes sure that a section exists and has so many parts, without counting either.
    pub(super) fn open(&mut self, section: usize, parts: usize) -> Result<&mut Section> {
        if section == self.sections.len() {
            self.sections.try_push(Section::default())?;
        }
        let section = &mut self.sections[section];
        section.parts.try_resize(parts.max(section.parts.len()), Part::default())?;
        Ok(section)
    }

    /// Lets a part hold so many words.
    #[inline]
    pub(super) fn make_room(&mut self, section: usize, part: usize, words: usize) -> Result {
        if words > self.sections[section].parts[part].capacity as usize {
            self.grow(section, part, words)
        } else {
            Ok(())
        }
    }

    /// Its old room is lost. Growing by half each time keeps the loss below twice the room in use.
    #[cold]
    fn grow(&mut self, section: usize, part: usize, words: usize) -> Result {
        check_limit("words in a table", words, u32::MAX / 2)?;
        let (part, start) = (&mut self.sections[section].parts[part], self.arena.len());
        let capacity = words.max(part.capacity as usize + part.capacity as usize / 2);
        if capacity > self.arena.capacity() - start {
            self.arena.try_reserve_exact(capacity + start / 8)?;
        }
        self.arena.extend_from_within(part.start..part.start + part.len as usize);
        self.arena.resize(start + capacity, 0);
        (part.start, part.capacity) = (start, capacity as u32);
        Ok(())
    }

    /// A part, with all of its room.
    #[inline]
    pub(super) fn part_mut(&mut self, section: usize, part: usize) -> (&mut Part, &mut [u32]) {
        let part = &mut self.sections[section].parts[part];
        let room = &mut self.arena[part.start..][..part.capacity as usize];
        (part, room)
    }

    /// Replaces a part's words. It has the room.
    #[inline]
    pub(super) fn set(&mut self, section: usize, part: usize, words: &[u32], digest: u64) {
        let (part, room) = self.part_mut(section, part);
        room[..words.len()].copy_from_slice(words);
        room[words.len()..words.len().max(part.len as usize)].fill(0);
        (part.len, part.digest) = (words.len() as u32, digest);
    }

    pub fn save(&self, format: &Format) -> Result<Vec<u8>> {
        format.write(self)
    }

    fn from_lists(List(sections): List<List<List<u32>>>) -> Result<Self> {
        let mut image = Self { count: sections.len() as u32, ..Self::default() };
        for (section, List(parts)) in sections.into_iter().enumerate() {
            image.open(section, parts.len())?.count = parts.len() as u32;
            for (part, List(words)) in parts.into_iter().enumerate() {
                image.make_room(section, part, words.len())?;
                image.set(section, part, &words, 0);
            }
        }
        Ok(image)
    }
}

/// A save holds a list of sections, each a list of parts, each a list of words.
impl Serialize for Image {
    fn serialize<S: Serializer>(&self, target: S) -> std::result::Result<S::Ok, S::Error> {
        struct Parts<'a>(&'a Image, &'a Section);

        impl Serialize for Parts<'_> {
            fn serialize<S: Serializer>(&self, target: S) -> std::result::Result<S::Ok, S::Error> {
                target.collect_seq(self.0.parts(self.1))
            }
        }

        target.collect_seq(self.sections().iter().map(|section| Parts(self, section)))
    }
}

impl<'a> Deserialize<'a> for Image {
    fn deserialize<D: Deserializer<'a>>(source: D) -> std::result::Result<Self, D::Error> {
        Self::from_lists(List::deserialize(source)?).map_err(|error| {
            crate::save::RAN_OUT_OF_MEMORY.set(true);
            D::Error::custom(error)
        })
    }
}

/// Version 1 of a kind, if it had one, was not an image.
impl Body<'_> for Image {
    const VERSION: u32 = 2;
}
