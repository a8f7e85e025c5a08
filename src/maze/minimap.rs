//! A picture of a level.

use super::Maze;
use crate::Result;
use crate::batch::Output;
use crate::error::check_limit;
use crate::geometry::check_range;

/// How to draw a minimap. Colours are 0xRRGGBBAA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MinimapOptions {
    /// Pixels along the side of a cell, from 1 to 64.
    pub scale: u32,
    /// The colour of void.
    pub void_color: u32,
    /// The colour of walls.
    pub wall_color: u32,
    /// The colour of rooms.
    pub room_color: u32,
    /// The colour of corridors.
    pub corridor_color: u32,
    /// The colour of doors.
    pub door_color: u32,
    /// The colour of the entrance.
    pub entrance_color: u32,
    /// The colour of the exit.
    pub exit_color: u32,
}

impl Default for MinimapOptions {
    fn default() -> Self {
        Self {
            scale: 1,
            void_color: 0x0000_0000,
            wall_color: 0x2B30_42FF,
            room_color: 0xE8DF_C8FF,
            corridor_color: 0xB5AB_94FF,
            door_color: 0xC870_2EFF,
            entrance_color: 0x2EB8_5CFF,
            exit_color: 0xE03C_3CFF,
        }
    }
}

impl Maze {
    /// The number of bytes in a minimap.
    pub fn minimap_size(&self, options: &MinimapOptions) -> Result<usize> {
        check_range("options.scale", options.scale, 1..=64)?;
        let size = self.tiles().len() as u64 * u64::from(options.scale.pow(2)) * 4;
        check_limit("pixels", size, 1u32 << 30)?;
        Ok(size as usize)
    }

    /// Draws the level as red, green, blue and alpha bytes, starting from row 0.
    pub fn minimap(&self, options: &MinimapOptions, pixels: &mut (impl Output<u8> + ?Sized)) -> Result {
        let pixels = pixels.room_for("pixels", self.minimap_size(options)?)?;
        let (route, scale, width) = (self.route()?, options.scale as usize, self.tiles.width);
        let colors =
            [options.void_color, options.wall_color, options.room_color, options.corridor_color, options.door_color];
        let ends = [(route.entrance, options.entrance_color), (route.exit, options.exit_color)];
        let bands =
            pixels.chunks_exact_mut(4 * width * scale * scale).map(|band| band.init(|_| 0).as_chunks_mut::<4>().0);
        for (y, (band, row)) in bands.zip(self.tiles().chunks_exact(width)).enumerate() {
            for (pixels, &tile) in band.chunks_exact_mut(scale).zip(row) {
                pixels.fill(colors[tile as usize].to_be_bytes());
            }
            for (cell, color) in ends.iter().filter(|(cell, _)| cell.y as usize == y) {
                band[cell.x as usize * scale..][..scale].fill(color.to_be_bytes());
            }
            (1..scale).for_each(|line| band.copy_within(..width * scale, line * width * scale));
        }
        Ok(())
    }
}
