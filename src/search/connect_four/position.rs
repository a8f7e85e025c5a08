//! Connect Four as bitboards. A column takes `height + 1` bits from the bottom up; its last bit stays empty, so that
//! no line wraps round.

pub const MAX_COLUMNS: usize = 8;

/// The masks of one size of board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Shape {
    pub stride: u32,
    pub bottom: u64,
    pub cells: u64,
    /// The top row, and every second row below it.
    follower_rows: u64,
    /// From the centre outwards, then zeros.
    pub columns: [u64; MAX_COLUMNS],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Position {
    pub shape: Shape,
    pub mover: u64,
    pub filled: u64,
}

impl Position {
    /// `None` if the board does not fit a word.
    pub fn new(width: usize, height: usize, cells: &[u8], mover: u8) -> Option<Self> {
        let stride = height + 1;
        if width > MAX_COLUMNS || width * stride > 64 {
            return None;
        }
        let mut position = Self::default();
        let shape = &mut position.shape;
        shape.stride = stride as u32;
        for place in 0..width {
            let x = if place % 2 == 0 { width / 2 + place / 2 } else { width / 2 - place / 2 - 1 };
            shape.bottom |= 1 << (x * stride);
            for y in 0..height {
                let (bit, owner) = (1 << (x * stride + y), cells[y * width + x]);
                shape.columns[place] |= bit;
                shape.follower_rows |= bit * ((height - y) % 2) as u64;
                position.filled |= bit * u64::from(owner != 0);
                position.mover |= bit * u64::from(owner == mover);
            }
            shape.cells |= shape.columns[place];
        }
        Some(position)
    }

    pub fn empty_cells(&self) -> u32 {
        (self.shape.cells ^ self.filled).count_ones()
    }

    /// The column must have room.
    pub fn after(self, column: u32) -> Self {
        let filled = self.filled | (self.filled + (1 << (column * self.shape.stride)));
        Self { mover: self.mover ^ self.filled, filled, ..self }
    }
}

impl Shape {
    #[inline(always)]
    pub fn playable(&self, filled: u64) -> u64 {
        filled.wrapping_add(self.bottom) & self.cells
    }

    /// The empty cells that would give `stones` four in a row.
    #[inline(always)]
    pub fn threats(&self, stones: u64, filled: u64) -> u64 {
        let mut threats = stones << 1 & stones << 2 & stones << 3;
        for step in [self.stride - 1, self.stride, self.stride + 1] {
            let (before, after) = (stones << step, stones >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            threats |= two_before & (two_before << step | after) | two_after & (two_after >> step | before);
        }
        threats & self.cells & !filled
    }

    /// The moves after which an opponent with these threats cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, filled: u64, threats: u64) -> u64 {
        let playable = self.playable(filled);
        let forced = playable & threats;
        let moves = if forced == 0 { playable } else { forced };
        if forced & forced.wrapping_sub(1) == 0 { moves & !(threats >> 1) } else { 0 }
    }

    #[inline(always)]
    fn has_four(&self, stones: u64) -> bool {
        let mut fours = 0;
        for step in [1, self.stride - 1, self.stride, self.stride + 1] {
            let pairs = stones & stones >> step;
            fours |= pairs & pairs >> (2 * step);
        }
        fours != 0
    }

    /// Each column's cells up to and including its lowest mark.
    #[inline(always)]
    fn up_to(&self, marks: u64) -> u64 {
        let stops = marks | self.bottom << (self.stride - 1);
        (stops.wrapping_sub(self.bottom) ^ stops) & self.cells
    }

    /// Claimeven: the mover's best score if the opponent only follows: -1 or 0, or `None` if following does not hold.
    ///
    /// The follower answers on top of each move, which wins it every second row, and answers the first cell of a
    /// column of odd length with that of another. So the number of cells left must be even, where a column ends at
    /// a threat that the follower will get. `threats` are the follower's.
    #[inline(always)]
    pub fn claimeven_bound(&self, mover: u64, filled: u64, threats: u64, empty_cells: i32) -> Option<i32> {
        let playable = self.playable(filled);
        let threats = threats & !playable;
        let mut rows = self.follower_rows;
        let mut ends = threats & rows;
        let mut reach = self.up_to(ends);
        if empty_cells % 2 == 1 {
            // A threat on one of the other rows shortens its column by an odd number of cells.
            let odd = threats & !rows & reach;
            if odd == 0 {
                return None;
            }
            let end = odd & odd.wrapping_neg();
            ends |= end;
            let shorter = self.up_to(ends);
            let column = self.columns.iter().fold(0, |found, &column| if column & end != 0 { column } else { found });
            (rows, reach) = (rows ^ column, shorter);
        }
        let open = reach & !filled;
        let followed = open & rows & !playable;
        if self.has_four(mover | open ^ followed) {
            return None;
        }
        Some(-i32::from(ends != 0 || self.has_four(mover ^ filled | followed)))
    }
}
