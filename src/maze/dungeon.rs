//! Splits the area with a quadtree, puts a room in each leaf, and joins sibling subtrees with corridors.

use super::MazeOptions;
use crate::Result;
use crate::batch::memory::filled;
use crate::random::Random;

type Span = std::ops::Range<u32>;

struct Digger<'a> {
    options: &'a MazeOptions,
    random: Random,
    width: u32,
    terrain: Vec<u8>,
}

pub fn generate(seed: u64, width: u32, height: u32, options: &MazeOptions) -> Result<Vec<u8>> {
    let terrain = filled(0, width as usize * height as usize)?;
    let mut digger = Digger { options, random: Random::new(seed), width, terrain };
    digger.dig(0..width, 0..height);
    Ok(digger.terrain)
}

impl Digger<'_> {
    /// Returns a floor cell of the area. Each split takes a third off a side, which bounds the depth.
    fn dig(&mut self, xs: Span, ys: Span) -> [u32; 2] {
        let (columns, rows) = (self.split(&xs), self.split(&ys));
        if columns[1].is_empty() && rows[1].is_empty() {
            let (xs, ys) = (self.room_span(&xs), self.room_span(&ys));
            self.carve(xs.clone(), ys.clone());
            return [xs.start.midpoint(xs.end), ys.start.midpoint(ys.end)];
        }
        let mut previous: Option<[u32; 2]> = None;
        for (column, row) in [(0, 0), (1, 0), (1, 1), (0, 1)] {
            if !columns[column].is_empty() && !rows[row].is_empty() {
                let [x, y] = self.dig(columns[column].clone(), rows[row].clone());
                if let Some([from_x, from_y]) = previous.replace([x, y]) {
                    self.carve(x.min(from_x)..x.max(from_x) + 1, from_y..from_y + 1);
                    self.carve(x..x + 1, y.min(from_y)..y.max(from_y) + 1);
                }
            }
        }
        previous.expect("the first quadrant is never empty")
    }

    fn split(&mut self, span: &Span) -> [Span; 2] {
        let (length, least) = (span.end - span.start, self.options.min_room_size + 2);
        let cut = if length < 2 * least || length - 2 <= self.options.max_room_size {
            span.end
        } else {
            let margin = least.max(length / 3);
            self.random.between(span.start + margin, span.end - margin)
        };
        [span.start..cut, cut..span.end]
    }

    fn room_span(&mut self, leaf: &Span) -> Span {
        let longest = self.options.max_room_size.min(leaf.end - leaf.start - 2);
        let size = self.random.between(self.options.min_room_size.max(longest * 2 / 3), longest);
        let start = self.random.between(leaf.start + 1, leaf.end - 1 - size);
        start..start + size
    }

    fn carve(&mut self, xs: Span, ys: Span) {
        for y in ys {
            self.terrain[(y * self.width + xs.start) as usize..][..xs.len()].fill(1);
        }
    }
}
