//! Sorting for short lists, where each use of the standard sort would add about 6 KB to the library.

/// An insertion sort.
pub fn sort_short<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for end in 1..items.len() {
        let place = items[..end].partition_point(|item| key(item) <= key(&items[end]));
        (place..end).for_each(|at| items.swap(at, end));
    }
}
