//! A leaf's triangles, up to eight, in structure-of-arrays form. Rows are not padded: a SIMD load runs on into the next
//! row, and masks it out.

use glam::Vec3;

/// Makes an id's bits a normal float. Arithmetic on denormals is slow, even in a lane that is thrown away.
const NORMAL: u32 = 1 << 30;

/// Room for a packet that is made on demand.
pub type Spare = Option<[f32; TrianglePacket::ROOM]>;

#[derive(Clone, Copy)]
pub struct TrianglePacket<'a> {
    pub rows: &'a [f32; TrianglePacket::ROOM],
    last: u8,
}

impl<'a> TrianglePacket<'a> {
    /// Nine coordinates and an id.
    pub const ROWS: usize = 10;
    /// What a full packet takes. Every packet can be read this far, so that no load needs a bounds check.
    pub const ROOM: usize = 8 * Self::ROWS;
    pub const EMPTY: Self = Self { rows: &[0.0; _], last: 0 };

    #[inline(always)]
    pub fn new(rows: &'a [f32; TrianglePacket::ROOM], count: usize) -> Self {
        Self { rows, last: (count - 1) as u8 }
    }

    /// The one that a leaf stands for, among all of a mesh's.
    #[inline(always)]
    pub fn of_leaf(rows: &'a [f32], leaf: u32) -> Self {
        let (start, count) = super::run_of(leaf);
        Self::new(rows[start * Self::ROWS..].first_chunk().expect("the rows end with room"), count)
    }

    /// From 1 to 8.
    #[inline(always)]
    pub fn count(&self) -> usize {
        usize::from(self.last % 8) + 1
    }

    #[inline]
    pub fn write(rows: &mut [f32], count: usize, lane: usize, corners: [Vec3; 3], id: u32) {
        for (row, coordinate) in bytemuck::must_cast::<_, [f32; 9]>(corners).into_iter().enumerate() {
            rows[row * count + lane] = coordinate;
        }
        rows[9 * count + lane] = f32::from_bits(id | NORMAL);
    }

    #[inline(always)]
    pub fn coordinate(&self, lane: usize, corner: usize, axis: usize) -> f32 {
        self.rows[(3 * corner + axis) * self.count() + lane]
    }

    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Vec3; 3] {
        let corner =
            |at| Vec3::new(self.coordinate(lane, at, 0), self.coordinate(lane, at, 1), self.coordinate(lane, at, 2));
        [corner(0), corner(1), corner(2)]
    }

    #[inline(always)]
    pub fn id(&self, lane: usize) -> u32 {
        self.rows[9 * self.count() + lane].to_bits() & !NORMAL
    }
}
