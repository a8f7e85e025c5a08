//! Draws colours by their weights.

use super::MAX_COLORS;
use crate::random::Random;

#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub weights: Vec<u32>,
    total: u32,
    is_even: bool,
}

impl Palette {
    pub fn new(colors: u32, weights: &[u32]) -> Self {
        let weights = if weights.is_empty() { &[1; MAX_COLORS as usize][..colors as usize] } else { weights };
        Self {
            weights: weights.to_vec(),
            total: weights.iter().sum(),
            is_even: weights.iter().all(|&weight| weight == 1),
        }
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> u8 {
        let drawn = random.below(self.total);
        if self.is_even {
            return drawn as u8 + 1;
        }
        let sums = self.weights.iter().scan(0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        sums.filter(|&sum| sum <= drawn).count() as u8 + 1
    }
}
