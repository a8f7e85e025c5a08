//! Whether new walls would cut anyone off, asked without building them.

use super::flood::FLOODS;
use super::lattice::{DIRECTIONS, pack, unpack};
use super::unit::Unit;
use super::{Grid, PathOptions};
use crate::Result;
use crate::geometry::set_bits;
use glam::IVec2;

impl Grid {
    /// The index of the first start that would have no path to the goal if `cells` were walls, or `None` if all would.
    /// Of the options, `costs` and `unit_size` apply.
    pub fn would_block(
        &self,
        cells: &[IVec2],
        starts: &[IVec2],
        goal: IVec2,
        options: &PathOptions,
    ) -> Result<Option<usize>> {
        let unit = Unit::new(self, options)?;
        self.check_cells("cells", cells)?;
        self.check_cells("starts", starts)?;
        self.check_cells("goal", &[goal])?;
        let may_arrive = |cell| unit.can_stand(cell) && self.connected(cell, goal);
        FLOODS.with(|flood| {
            flood.reserve(&self.lattice)?;
            cells.iter().flat_map(|&cell| unit.covering(cell)).for_each(|cell| flood.bar(pack(cell)));
            let mut seed = |cell| if may_arrive(cell) { flood.seed(pack(cell)) } else { Ok(()) };
            if unit.goes_anywhere {
                // The region was whole, so each piece of it that is left touches a new wall.
                for &cell in cells.iter().filter(|&&cell| may_arrive(cell)) {
                    set_bits(self.lattice.links(pack(cell))).try_for_each(|side| seed(cell + DIRECTIONS[side]))?;
                }
            } else {
                starts.iter().chain([&goal]).try_for_each(|&cell| seed(cell))?;
            }
            flood.run(|from, direction| unit.can_stand(unpack(from) + DIRECTIONS[direction]));
            let mut part =
                |cell| (may_arrive(cell) && !flood.is_barred(pack(cell))).then(|| flood.pocket_at(pack(cell)));
            let home = part(goal);
            Ok(starts.iter().position(|&start| home.is_none() || part(start) != home))
        })
    }
}
