//! Views of one field in an array of larger structs. The bytes between elements may belong to another job, so they
//! are never read, written or covered by a reference.

use super::Out;
use bytemuck::Pod;
use std::marker::PhantomData;

/// Elements that lie a fixed number of bytes apart, at any alignment. Slices convert with `into()`.
#[derive(Clone, Copy, Debug)]
pub struct Strided<'a, T> {
    first: *const u8,
    stride: usize,
    len: usize,
    borrow: PhantomData<&'a [T]>,
}

/// A [`Strided`] view that can be written.
#[derive(Debug)]
pub struct StridedMut<'a, T> {
    view: Strided<'a, T>,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: the view acts as a `&[T]`, or as a `&mut [T]` inside `StridedMut`.
unsafe impl<T: Send + Sync> Send for Strided<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Strided<'_, T> {}

impl<'a, T: Pod> Strided<'a, T> {
    /// # Safety
    /// `len` elements, `stride` bytes apart from `first`, must be readable and unchanged for `'a`.
    pub unsafe fn from_raw(first: *const T, stride: usize, len: usize) -> Self {
        Self { first: first.cast(), stride, len, borrow: PhantomData }
    }

    /// The field at byte `offset` of every item. Panics if a `T` does not fit there.
    pub fn of_field<Item: Pod>(items: &'a [Item], offset: usize) -> Self {
        assert!(offset <= size_of::<Item>() && size_of::<T>() <= size_of::<Item>() - offset, "no such field");
        // SAFETY: every element lies inside one borrowed item.
        unsafe { Self::from_raw(items.as_ptr().wrapping_byte_add(offset).cast(), size_of::<Item>(), items.len()) }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Copies out one element. Panics past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        // SAFETY: `address` checks the index, and any bits are a valid `T`.
        unsafe { self.address(index).read_unaligned() }
    }

    /// Copies out every element in turn.
    #[inline(always)]
    pub fn iter(self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        (0..self.len).map(move |index| self.get(index))
    }

    /// The elements as a slice, if they are aligned and have no gaps.
    #[inline]
    pub fn as_packed(&self) -> Option<&'a [T]> {
        // SAFETY: without gaps, every byte of the slice belongs to the view.
        self.is_packed().then(|| unsafe { std::slice::from_raw_parts(self.first.cast(), self.len) })
    }

    /// Splits into views of `size` elements; the last may be shorter.
    #[inline]
    pub fn chunks(self, size: usize) -> impl ExactSizeIterator<Item = Self> + use<'a, T> {
        (0..self.len.div_ceil(size)).map(move |chunk| {
            let view = self;
            Self { first: view.address(chunk * size).cast(), len: size.min(view.len - chunk * size), ..view }
        })
    }

    #[inline]
    fn is_packed(&self) -> bool {
        self.stride == size_of::<T>() && !self.first.is_null() && self.first.cast::<T>().is_aligned()
    }

    #[inline(always)]
    fn address(&self, index: usize) -> *const T {
        assert!(index < self.len, "index past the end of a strided view");
        self.first.wrapping_add(index * self.stride).cast()
    }
}

impl<'a, T: Pod> StridedMut<'a, T> {
    /// # Safety
    /// `len` elements, `stride` bytes apart from `first`, must not overlap, and be this view's alone for `'a`.
    /// They may be uninitialised if neither [`get`](Self::get) nor [`as_packed`](Self::as_packed) is called.
    pub unsafe fn from_raw(first: *mut T, stride: usize, len: usize) -> Self {
        // SAFETY: the caller promises more than reading needs.
        Self { view: unsafe { Strided::from_raw(first, stride, len) }, borrow: PhantomData }
    }

    /// The field at byte `offset` of every item. Panics if a `T` does not fit there.
    pub fn of_field<Item: Pod>(items: &'a mut [Item], offset: usize) -> Self {
        let Strided { stride, len, .. } = Strided::<T>::of_field(items, offset);
        // SAFETY: every element lies inside one exclusively borrowed item, for which any bits are valid.
        unsafe { Self::from_raw(items.as_mut_ptr().wrapping_byte_add(offset).cast(), stride, len) }
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.view.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.view.is_empty()
    }

    /// Copies out one element. Panics past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        self.view.get(index)
    }

    /// Writes one element. Panics past the end.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        // SAFETY: `address` checks the index, and the pointer was made writable.
        unsafe { self.view.address(index).cast_mut().write_unaligned(value) }
    }

    /// The elements as a slice, if they are aligned and have no gaps.
    #[inline]
    pub fn as_packed(&mut self) -> Option<&mut [T]> {
        // SAFETY: `from_raw` is promised that the elements are initialised if this is called.
        self.packed_room().map(|room| unsafe { std::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), room.len()) })
    }

    /// Like [`as_packed`](Self::as_packed), only to write.
    #[inline]
    pub(crate) fn packed_room(&mut self) -> Option<&mut [Out<T>]> {
        let Strided { first, len, .. } = self.view;
        // SAFETY: without gaps, every byte of the slice belongs to the view, which it borrows.
        self.view.is_packed().then(|| unsafe { std::slice::from_raw_parts_mut(first.cast_mut().cast(), len) })
    }

    /// Splits into views of `size` elements; the last may be shorter.
    #[inline]
    pub fn chunks(self, size: usize) -> impl ExactSizeIterator<Item = Self> + use<'a, T> {
        self.view.chunks(size).map(|view| Self { view, borrow: PhantomData })
    }
}

impl<'a, T: Pod, Items: AsRef<[T]> + ?Sized> From<&'a Items> for Strided<'a, T> {
    fn from(items: &'a Items) -> Self {
        Self::of_field(items.as_ref(), 0)
    }
}

impl<'a, T: Pod, Items: AsMut<[T]> + ?Sized> From<&'a mut Items> for StridedMut<'a, T> {
    fn from(items: &'a mut Items) -> Self {
        Self::of_field(items.as_mut(), 0)
    }
}
