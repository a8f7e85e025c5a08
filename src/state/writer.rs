//! Takes an object's description. It always works out the hash, and may also bring an image up to date, noting the delta.

use super::delta::{record_count, record_part};
use super::digest::{Memo, PageDigests, digest, digest_of, mix};
use super::image::{Heading, Image, Style};
use super::record::Record;
use crate::Result;
use crate::batch::memory::TryVec;
use crate::batch::scratch::Scratch;
use std::marker::PhantomData;

type Describe<'a> = &'a dyn Fn(&mut Writer) -> Result;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Digests {
    pub hash: u64,
    /// Of what is copied but not hashed.
    pub notes: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The hash, and any image, without the notes.
    Hash,
    /// Both digests, and any image.
    Keep,
    /// Only the digests of pages go into the image.
    ListPages,
}

pub struct Writer<'a> {
    purpose: Purpose,
    digests: Digests,
    is_note: bool,
    /// The part in hand.
    words: &'a mut Vec<u32>,
    image: Option<&'a mut Image>,
    delta: Option<&'a mut Vec<u8>>,
    /// How many have begun.
    sections: usize,
}

/// The rows of one part, as they are written.
pub struct PartWriter<'a, T>(&'a mut Vec<u32>, PhantomData<T>);

impl<T: Record> PartWriter<'_, T> {
    #[inline]
    pub fn rows(self, rows: impl ExactSizeIterator<Item = T>) -> Result {
        const { assert!(size_of::<T>().is_multiple_of(4)) };
        self.0.try_resize(rows.len() * (size_of::<T>() / 4), 0)?;
        let places = bytemuck::cast_slice_mut::<_, u8>(self.0).chunks_exact_mut(size_of::<T>());
        places.zip(rows).for_each(|(place, row)| place.copy_from_slice(bytemuck::bytes_of(&row)));
        Ok(())
    }

    /// Bytes are padded with zeros to a whole word.
    #[inline]
    pub fn slice(self, rows: &[T]) -> Result {
        let bytes: &[u8] = bytemuck::cast_slice(rows);
        self.0.try_resize(bytes.len().div_ceil(4), 0)?;
        self.0.last_mut().into_iter().for_each(|last| *last = 0);
        bytemuck::cast_slice_mut(self.0)[..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

impl Writer<'_> {
    pub fn hash(describe: Describe) -> Result<u64> {
        Ok(Self::run(Purpose::Hash, None, None, describe)?.hash)
    }

    pub fn digests(describe: Describe) -> Result<Digests> {
        Self::run(Purpose::Keep, None, None, describe)
    }

    /// Brings an image up to date, and appends what changed to a delta. After an error, that undoes the part that was done.
    pub fn capture(image: &mut Image, delta: Option<&mut Vec<u8>>, describe: Describe) -> Result<Digests> {
        Self::run(Purpose::Keep, Some(image), delta, describe)
    }

    /// Gives an empty image the digests of pages without their words, so that a capture leaves out those pages.
    pub(super) fn list_pages(image: &mut Image, describe: Describe) -> Result {
        Self::run(Purpose::ListPages, Some(image), None, describe).map(drop)
    }

    fn run(
        purpose: Purpose,
        image: Option<&mut Image>,
        delta: Option<&mut Vec<u8>>,
        describe: Describe,
    ) -> Result<Digests> {
        static WORDS: Scratch<Vec<u32>> = Scratch::new();
        WORDS.with(|words| {
            let mut out =
                Writer { purpose, digests: Digests::default(), is_note: false, words, image, delta, sections: 0 };
            describe(&mut out)?;
            if let Some(image) = out.image {
                out.delta.map_or(Ok(()), |delta| record_count(delta, None, image.count, out.sections as u32))?;
                image.count = out.sections as u32;
            }
            Ok(out.digests)
        })
    }

    /// A section of one row.
    #[inline]
    pub fn one<T: Record>(&mut self, name: &'static str, row: T) -> Result {
        self.plain(Heading::of::<T>(name, Style::One), bytemuck::bytes_of(&row))
    }

    /// Rows that are already laid out as records.
    #[inline]
    pub fn table<T: Record>(&mut self, name: &'static str, rows: &[T]) -> Result {
        self.plain(Heading::of::<T>(name, Style::Rows(0)), bytemuck::cast_slice(rows))
    }

    #[inline]
    pub fn rows<T: Record>(&mut self, name: &'static str, rows: impl ExactSizeIterator<Item = T>) -> Result {
        PartWriter(self.words, PhantomData).rows(rows)?;
        self.gathered(Heading::of::<T>(name, Style::Rows(0)))
    }

    /// Like [`Writer::rows`], where their number is not known.
    pub fn some<T: Record>(&mut self, name: &'static str, rows: &mut dyn Iterator<Item = T>) -> Result {
        self.gather(rows)?;
        self.gathered(Heading::of::<T>(name, Style::Rows(0)))
    }

    /// Rows whose order does not count. Each starts with a word that no other does.
    pub fn set<T: Record>(&mut self, name: &'static str, rows: &mut dyn Iterator<Item = T>) -> Result {
        if self.image.is_none() {
            return self.add(rows.fold(0, |sum: u64, row| sum.wrapping_add(digest_of(row))));
        }
        self.gather(rows)?;
        let (rows, before) = (self.words.chunks(size_of::<T>() / 4), self.digests);
        let sum = rows.fold(0, |sum: u64, row| sum.wrapping_add(digest(row)));
        self.gathered(Heading::of::<T>(name, Style::Set))?;
        self.digests = before;
        self.add(sum)
    }

    /// A list for each of some owners.
    #[inline]
    pub fn lists<T: Record>(
        &mut self,
        name: &'static str,
        count: usize,
        write: impl Fn(usize, PartWriter<T>) -> Result,
    ) -> Result {
        let write = |part, words: &mut Vec<u32>| write(part, PartWriter(words, PhantomData));
        self.parts(Heading::of::<T>(name, Style::Lists), count, None, &write)
    }

    /// A small map, row by row.
    #[inline]
    pub fn cells<T: Record>(
        &mut self,
        name: &'static str,
        rows: usize,
        write: impl Fn(usize, PartWriter<T>) -> Result,
    ) -> Result {
        let write = |part, words: &mut Vec<u32>| write(part, PartWriter(words, PhantomData));
        self.parts(Heading::of::<T>(name, Style::Cells), rows, None, &write)
    }

    /// A large table, of which only the pages that have changed are asked for. Its owner forgets their digests.
    #[inline]
    pub fn pages<T: Record>(
        &mut self,
        (name, style): (&'static str, Style),
        (known, setting): (&PageDigests, u64),
        count: usize,
        write: impl Fn(usize, PartWriter<T>) -> Result,
    ) -> Result {
        let write = |part, words: &mut Vec<u32>| write(part, PartWriter(words, PhantomData));
        self.parts(Heading::of::<T>(name, style), count, Some((known, setting)), &write)
    }

    /// What a copy needs but a hash leaves out, such as the log of recent edits.
    pub fn notes(&mut self, describe: Describe) -> Result {
        if self.purpose == Purpose::Hash {
            return Ok(());
        }
        let was_note = std::mem::replace(&mut self.is_note, true);
        describe(self).map(|()| self.is_note = was_note)
    }

    /// Stands for sections whose digest is known. They are written only for a report, in a kind that is kept by cloning.
    pub fn summary(&mut self, name: &'static str, digest: u64, describe: Describe) -> Result {
        if self.image.is_some() {
            let before = self.digests;
            describe(self)?;
            self.digests = before;
        }
        self.one(name, digest)
    }

    /// A [`Writer::summary`] whose digest is worked out after each change.
    pub fn memoized(&mut self, memo: &Memo, describe: Describe) -> Result {
        let digest = match memo.known() {
            Some(digest) => digest,
            None => memo.remember(Writer::hash(describe)?),
        };
        self.summary("digest", digest, describe)
    }

    fn gather<T: Record>(&mut self, rows: &mut dyn Iterator<Item = T>) -> Result {
        self.words.clear();
        for row in rows {
            self.words.try_reserve(size_of::<T>() / 4)?;
            self.words.extend(bytemuck::bytes_of(&row).as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)));
        }
        Ok(())
    }

    fn plain(&mut self, heading: Heading, bytes: &[u8]) -> Result {
        match bytemuck::try_cast_slice(bytes) {
            Ok(words) => self.single(heading, words),
            Err(_) => PartWriter(self.words, PhantomData).slice(bytes).and_then(|()| self.gathered(heading)),
        }
    }

    fn gathered(&mut self, heading: Heading) -> Result {
        let words = std::mem::take(self.words);
        let result = self.single(heading, &words);
        *self.words = words;
        result
    }

    fn single(&mut self, heading: Heading, words: &[u32]) -> Result {
        let digest = digest(words);
        self.begin(heading, 1, 0)?;
        if let Some(image) = self.image.as_deref_mut().filter(|_| self.purpose != Purpose::ListPages) {
            store(image, self.delta.as_deref_mut(), [self.sections - 1, 0], words, digest)?;
        }
        self.add(digest)
    }

    fn parts(
        &mut self,
        heading: Heading,
        count: usize,
        pages: Option<(&PageDigests, u64)>,
        write: &dyn Fn(usize, &mut Vec<u32>) -> Result,
    ) -> Result {
        let setting = pages.map_or(0, |pages| pages.1);
        self.begin(heading, count, setting)?;
        let mut pages = pages.map(|pages| pages.0.lock());
        if let Some(known) = &mut pages {
            if std::mem::replace(&mut known.setting, setting) != setting {
                known.digests.clear();
            }
            known.digests.try_resize(count, 0)?;
        } else if self.purpose == Purpose::ListPages {
            return Ok(());
        }
        let (mut all, section) = (count as u64, self.sections - 1);
        for part in 0..count {
            let mut unknown = 0;
            let known = pages.as_mut().map_or(&mut unknown, |pages| &mut pages.digests[part]);
            let is_written = *known == 0;
            if is_written {
                write(part, self.words)?;
                *known = digest(self.words);
            }
            all = mix(all, *known);
            let Some(image) = self.image.as_deref_mut() else { continue };
            let kept = &mut image.sections[section].parts[part].digest;
            if self.purpose == Purpose::ListPages {
                *kept = *known;
            } else if *kept != *known {
                if !is_written {
                    write(part, self.words)?;
                }
                store(image, self.delta.as_deref_mut(), [section, part], self.words, *known)?;
            }
        }
        self.add(all)
    }

    fn begin(&mut self, heading: Heading, count: usize, setting: u64) -> Result {
        self.sections += 1;
        let Some(image) = &mut self.image else { return Ok(()) };
        let section = image.open(self.sections - 1, count)?;
        if let Some(delta) = &mut self.delta {
            record_count(delta, Some(self.sections - 1), section.count, count as u32)?;
        }
        if std::mem::replace(&mut section.setting, setting) != setting {
            section.parts.iter_mut().for_each(|part| part.digest = 0);
        }
        (section.heading, section.count) = (Some(heading), count as u32);
        Ok(())
    }

    fn add(&mut self, digest: u64) -> Result {
        let sum = if self.is_note { &mut self.digests.notes } else { &mut self.digests.hash };
        *sum = mix(*sum, digest);
        Ok(())
    }
}

fn store(
    image: &mut Image,
    delta: Option<&mut Vec<u8>>,
    [section, part]: [usize; 2],
    words: &[u32],
    digest: u64,
) -> Result {
    if image.sections[section].parts[part].digest != digest {
        image.make_room(section, part, words.len())?;
        if let Some(delta) = delta {
            record_part(delta, section, part, image.words(&image.sections[section].parts[part]), words)?;
        }
        image.set(section, part, words, digest);
    }
    Ok(())
}

impl Image {
    pub fn without_notes(describe: Describe) -> Result<Self> {
        let mut image = Self::default();
        Writer::run(Purpose::Hash, Some(&mut image), None, describe).map(|_| image)
    }
}
