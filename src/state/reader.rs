//! Reads an image's sections back, in the order in which they were written.

use super::digest::PageDigests;
use super::image::{Image, Section};
use super::record::{Record, Stores};
use crate::{Error, Result};
use std::marker::PhantomData;

/// Refuses a save that breaks a rule of its kind.
pub fn require(holds: bool, what: &'static str) -> Result {
    if holds { Ok(()) } else { Err(Error::invalid(what, "is out of range, or does not match the rest")) }
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    image: &'a Image,
    next: usize,
    commits: bool,
}

/// The rows of one part.
#[derive(Clone, Copy)]
pub struct Rows<'a, T>(&'a [u8], PhantomData<T>);

impl<'a, T: Record> Rows<'a, T> {
    fn new(words: &'a [u32]) -> Self {
        Self(bytemuck::cast_slice(words), PhantomData)
    }

    pub fn len(&self) -> usize {
        self.0.len() / size_of::<T>()
    }

    pub fn bytes(&self) -> &'a [u8] {
        self.0
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + DoubleEndedIterator + Clone + use<'a, T> {
        self.0.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
    }

    /// Makes room in a vector, or when it commits replaces the contents.
    #[inline]
    pub fn fill<Working>(&self, commits: bool, items: &mut Vec<Working>) -> Result
    where
        T: Stores<Working>,
    {
        items.try_reserve(self.len().saturating_sub(items.len()))?;
        if commits {
            items.clear();
            items.extend(self.iter().map(T::get));
        }
        Ok(())
    }
}

impl<'a> Reader<'a> {
    /// Runs both passes of a restore.
    pub fn read(image: &Image, restore: &mut dyn FnMut(&mut Reader) -> Result) -> Result {
        Reader { image, next: 0, commits: false }.both_passes(restore)
    }

    /// Runs both passes from here, for an object that has been made anew.
    pub fn both_passes(self, restore: &mut dyn FnMut(&mut Reader) -> Result) -> Result {
        [false, true].into_iter().try_for_each(|commits| restore(&mut Self { commits, ..self }))
    }

    /// Whether this is the second pass.
    pub fn commits(&self) -> bool {
        self.commits
    }

    pub fn is_at_end(&self) -> bool {
        self.next >= self.image.sections().len()
    }

    fn section(&mut self) -> Result<&'a Section> {
        self.next += 1;
        self.image.sections().get(self.next - 1).ok_or_else(|| Error::invalid("a section", "is missing"))
    }

    fn part(&mut self) -> Result<&'a [u32]> {
        Ok(self.image.parts(self.section()?).next().unwrap_or_default())
    }

    #[inline]
    pub fn one<T: Record>(&mut self) -> Result<T> {
        self.rows()?.iter().next().ok_or_else(|| Error::invalid("a record", "is cut short"))
    }

    #[inline]
    pub fn rows<T: Record>(&mut self) -> Result<Rows<'a, T>> {
        self.part().map(Rows::new)
    }

    /// [`Rows::fill`] with the next section.
    #[inline]
    pub fn fill<T: Record + Stores<Working>, Working>(&mut self, items: &mut Vec<Working>) -> Result {
        self.rows::<T>()?.fill(self.commits, items)
    }

    #[inline]
    pub fn lists<T: Record>(&mut self) -> Result<impl ExactSizeIterator<Item = Rows<'a, T>> + Clone + use<'a, T>> {
        Ok(self.image.parts(self.section()?).map(Rows::new))
    }

    /// Visits those of so many pages that may differ from the object's own. Under another setting, that is all.
    #[inline]
    pub fn pages<T: Record>(
        &mut self,
        known: (&mut PageDigests, u64),
        count: usize,
        mut visit: impl FnMut(usize, Rows<'a, T>) -> Result,
    ) -> Result {
        self.changed_pages(known, count, &mut |page, words| visit(page, Rows::new(words)))
    }

    fn changed_pages(
        &mut self,
        (known, setting): (&mut PageDigests, u64),
        count: usize,
        visit: &mut dyn FnMut(usize, &'a [u32]) -> Result,
    ) -> Result {
        let (section, known) = (self.section()?, known.known_mut());
        require(section.count as usize == count, "a number of pages")?;
        if self.commits {
            known.digests.truncate(if known.setting == setting { count } else { 0 });
        }
        for (page, part) in section.parts[..count].iter().enumerate() {
            let own = known.digests.get_mut(page).filter(|_| known.setting == setting);
            if part.digest == 0 || own.as_deref() != Some(&part.digest) {
                own.into_iter().filter(|_| self.commits).for_each(|own| *own = 0);
                visit(page, self.image.words(part))?;
            }
        }
        Ok(())
    }

    /// The same place, in a pass that changes nothing.
    pub fn peek(&self) -> Self {
        Self { commits: false, ..*self }
    }
}
