//! Puts a batch in Morton order (Z-order) by a radix sort, so that each item finds the last one's data in cache. It
//! decides the order of work, never a result.

use crate::Result;
use crate::batch::memory::TryVec;
use glam::Vec3;

/// A smaller batch keeps its own order.
const ORDERED_FROM: usize = 512;

#[derive(Default)]
pub struct Order {
    /// The batch's indices, each under its sort key.
    pub keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Order {
    /// `place` says roughly where the item at an index is.
    pub fn sort(&mut self, count: usize, place: &dyn Fn(usize) -> Vec3) -> Result {
        self.keys.clear();
        self.keys.try_reserve(count)?;
        if count < ORDERED_FROM {
            self.keys.extend(0..count as u64);
            return Ok(());
        }
        self.spare.try_resize(count, 0)?;
        let places = || (0..count).map(place);
        let finite = places().filter(|place| place.is_finite());
        let (min, max) = finite.fold((Vec3::MAX, Vec3::MIN), |(min, max), place| (min.min(place), max.max(place)));
        let scale = 255.0 / (max - min).max_element();
        self.keys.extend((0..).zip(places()).map(|(index, place)| morton((place - min) * scale) << 32 | index));
        for shift in [32, 40, 48] {
            let (digit, mut starts) = (|key: u64| usize::from((key >> shift) as u8), [0; 256]);
            self.keys.iter().for_each(|&key| starts[digit(key)] += 1);
            starts.iter_mut().fold(0, |total, start| total + std::mem::replace(start, total));
            for &key in &self.keys {
                self.spare[starts[digit(key)]] = key;
                starts[digit(key)] += 1;
            }
            std::mem::swap(&mut self.keys, &mut self.spare);
        }
        Ok(())
    }
}

fn morton(cell: Vec3) -> u64 {
    let spread = |coordinate: f32| {
        let bits = u64::from(coordinate as u8);
        let bits = (bits | bits << 8) & 0x00_F00F;
        let bits = (bits | bits << 4) & 0x0C_30C3;
        (bits | bits << 2) & 0x24_9249
    };
    spread(cell.x) | spread(cell.y) << 1 | spread(cell.z) << 2
}
