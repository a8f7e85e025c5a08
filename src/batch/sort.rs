//! Sorting in little code. Each use of the standard sort adds about 6 KB to the library, so that one is kept for lists that
//! are both long and hot.

use std::cmp::Ordering;

const LONGEST_BY_INSERTION: usize = 24;

/// Insertion sort, and heapsort for long lists. Like the standard's unstable sorts, these need a total order.
pub trait CompactSort<T> {
    fn sort_compact_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn sort_compact_by_key<Key: Ord>(&mut self, key: impl Fn(&T) -> Key) {
        self.sort_compact_by(|a, b| key(a).cmp(&key(b)));
    }

    fn sort_compact(&mut self)
    where
        T: Ord,
    {
        self.sort_compact_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    #[inline(never)]
    fn sort_compact_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let length = self.len();
        if length <= LONGEST_BY_INSERTION {
            for mut at in 1..length {
                while at > 0 && compare(&self[at], &self[at - 1]).is_lt() {
                    self.swap(at, at - 1);
                    at -= 1;
                }
            }
            return;
        }
        // One loop builds the heap and then empties it.
        for turn in (0..length + length / 2).rev() {
            let (mut at, end) = (turn.saturating_sub(length), turn.min(length));
            if turn < length {
                self.swap(0, turn);
            }
            while 2 * at + 1 < end {
                let left = 2 * at + 1;
                let child = left + usize::from(left + 1 < end && compare(&self[left], &self[left + 1]).is_lt());
                if !compare(&self[at], &self[child]).is_lt() {
                    break;
                }
                self.swap(at, child);
                at = child;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let random = &mut Random::new(1);
        for length in 0..200 {
            let mut items: Vec<_> = (0..length).map(|_| random.below([3, 1000][length % 2])).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            items.sort_compact();
            assert_eq!(items, expected);
        }
    }
}
