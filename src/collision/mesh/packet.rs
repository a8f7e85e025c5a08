//! Up to eight triangles by coordinate, with no unused lanes: a SIMD load runs on into the next row, and masks it out.

use glam::Vec3;

/// Makes an id's bits a normal float. Arithmetic on denormals is slow, even in a lane that is thrown away.
const NORMAL: u32 = 1 << 30;

/// Room for a packet that is made on demand.
pub type Spare = Option<[f32; 8 * Packet::ROWS + Packet::OVERRUN]>;

#[derive(Clone, Copy)]
pub struct Packet<'a> {
    pub rows: &'a [f32],
    pub count: usize,
}

impl Packet<'_> {
    /// Nine coordinates and an id.
    pub const ROWS: usize = 10;
    pub const OVERRUN: usize = 8;

    #[inline]
    pub fn write(rows: &mut [f32], count: usize, lane: usize, corners: [Vec3; 3], id: u32) {
        for (row, coordinate) in bytemuck::must_cast::<_, [f32; 9]>(corners).into_iter().enumerate() {
            rows[row * count + lane] = coordinate;
        }
        rows[9 * count + lane] = f32::from_bits(id | NORMAL);
    }

    #[inline(always)]
    pub fn coordinate(&self, lane: usize, corner: usize, axis: usize) -> f32 {
        self.rows[(3 * corner + axis) * self.count + lane]
    }

    #[inline(always)]
    pub fn corners(&self, lane: usize) -> [Vec3; 3] {
        let corner =
            |at| Vec3::new(self.coordinate(lane, at, 0), self.coordinate(lane, at, 1), self.coordinate(lane, at, 2));
        [corner(0), corner(1), corner(2)]
    }

    #[inline(always)]
    pub fn id(&self, lane: usize) -> u32 {
        self.rows[9 * self.count + lane].to_bits() & !NORMAL
    }
}
