//! A grid's save holds its options, terrain and heights. The tables are built again on loading.

use super::{CornerRule, Grid, GridLayout, GridOptions, Neighbors};
use crate::Result;
use crate::batch::memory::{copied, filled};
use crate::geometry::GridPlane;
use crate::save::{Body, Format, List, Stored, saved_as};
use glam::Vec3;
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"GRID", name: "grid" };

saved_as! { enum NeighborsV1 for Neighbors { Eight, Four, Hex } }
saved_as! { enum CornerRuleV1 for CornerRule { BothOpen, OneOpen, Always } }
saved_as! { enum PlaneV1 for GridPlane { Xz, Xy } }
saved_as! { struct LayoutV1 for GridLayout { origin: Vec3, cell_size: f32, plane: PlaneV1 } }
saved_as! {
    struct OptionsV2 for GridOptions {
        neighbors: NeighborsV1, corner_rule: CornerRuleV1, layout: LayoutV1, wide_lines: bool,
    }
}

#[derive(Serialize, Deserialize)]
struct OptionsV1 {
    neighbors: NeighborsV1,
    corner_rule: CornerRuleV1,
    layout: LayoutV1,
}

#[derive(Serialize, Deserialize)]
struct Saved<'a, Options> {
    width: u32,
    height: u32,
    options: Options,
    terrain: &'a [u8],
    heights: List<f32>,
}

type GridV1<'a> = Saved<'a, OptionsV1>;
type GridV2<'a> = Saved<'a, OptionsV2>;

impl<'a> Body<'a> for GridV1<'a> {}

impl<'a> Body<'a> for GridV2<'a> {
    const VERSION: u32 = 2;

    fn migrate(old: Stored<'a>) -> Result<Self> {
        let GridV1 { width, height, options: OptionsV1 { neighbors, corner_rule, layout }, terrain, heights } =
            old.decode()?;
        let options = OptionsV2 { neighbors, corner_rule, layout, wide_lines: false };
        Ok(Self { width, height, options, terrain, heights })
    }
}

impl Grid {
    /// The grid as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (width, height) = (self.width(), self.height());
        let (mut terrain, heights) = (filled(0, (width * height) as usize)?, List(copied(&self.terrain.heights)?));
        terrain.chunks_mut(width as usize).zip(self.rows()).for_each(|(saved, row)| saved.copy_from_slice(row));

        FORMAT.write(&GridV2 { width, height, options: self.options().into(), terrain: &terrain, heights })
    }

    /// The grid that was saved.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let GridV2 { width, height, options, terrain, heights: List(heights) } = FORMAT.read(bytes)?;
        let loaded = Self::new(width, height, terrain, &options.into())
            .and_then(|mut grid| grid.set_heights(&heights).map(|()| grid));
        loaded.map_err(|error| FORMAT.blame(error))
    }
}
