//! A grid's save holds its options, terrain and heights. The tables are built again on loading.

use super::{Grid, GridOptions};
use crate::Result;
use crate::batch::memory::filled;
use crate::save::Format;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"GRID", name: "grid", version: 1 };

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    width: u32,
    height: u32,
    options: GridOptions,
    terrain: &'a [u8],
    #[serde(deserialize_with = "crate::save::list")]
    heights: Vec<f32>,
}

impl Grid {
    /// The grid as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (width, height) = (self.width(), self.height());
        let (mut terrain, mut heights) = (filled(0, (width * height) as usize)?, filled(0.0, self.heights.len())?);
        terrain.chunks_mut(width as usize).zip(self.rows()).for_each(|(saved, row)| saved.copy_from_slice(row));
        heights.copy_from_slice(&self.heights);
        FORMAT.write(&Body { width, height, options: self.options(), terrain: &terrain, heights })
    }

    /// The grid that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let Body { width, height, options, terrain, heights } = FORMAT.read(bytes)?;
        let loaded =
            Self::new(width, height, terrain, &options).and_then(|mut grid| grid.set_heights(&heights).map(|()| grid));
        loaded.map_err(|error| FORMAT.blame(error))
    }
}
