//! Whether new walls would cut anyone off, asked without building them.

use super::flood::FLOODS;
use super::lattice::{neighbor, pack};
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::Result;
use crate::geometry::set_bits;
use glam::IVec2;

impl Grid {
    /// The index of the first start that would have no path to the goal if `cells` were walls, or `None` if all would.
    /// Of the options, those that describe the unit apply.
    pub fn would_block(
        &self,
        cells: &[IVec2],
        starts: &[IVec2],
        goal: IVec2,
        options: &PathOptions,
    ) -> Result<Option<usize>> {
        let (layer, lattice) = (self.layer_for(options)?, &self.lattice);
        let unit = Unit::new(self, &layer, options);
        self.check_cells("cells", cells)?;
        self.check_cells("starts", starts)?;
        self.check_cells("goal", &[goal])?;
        let may_arrive = |&cell: &IVec2| unit.can_stand(cell) && unit.may_reach(pack(cell), pack(goal));
        let entries = |node| layer.entries(lattice.index(node));
        let closed = || cells.iter().flat_map(|&cell| lattice.covering(cell, unit.size));
        FLOODS.with(|flood| {
            flood.reset(lattice)?;
            closed().for_each(|cell| flood.bar(pack(cell)));
            if layer.is_directed {
                // Regions do not tell who can arrive, so the flood goes back from the goal to all who can.
                flood.seed(pack(goal))?;
                flood.run(0, entries);
            } else {
                // The region was whole, so each piece of it that is left touches a new wall.
                for wall in closed().filter(may_arrive).map(pack) {
                    set_bits(lattice.links(wall) & entries(wall))
                        .try_for_each(|side| flood.seed(neighbor(wall, side)))?;
                }
                flood.run(1, entries);
            }
            let mut part =
                |cell| (may_arrive(&cell) && !flood.is_barred(pack(cell))).then(|| flood.pocket_at(pack(cell)));
            let home = part(goal);
            Ok(starts.iter().position(|&start| home.is_none() || part(start) != home))
        })
    }
}
