//! Where a unit can get to, answered from its regions without a search.

use super::lattice::{pack, unpack};
use super::search::SEARCHERS;
use super::unit::Unit;
use super::{Grid, PathOptions, PathRequest};
use crate::Result;
use crate::batch::Output;
use glam::IVec2;

impl Grid {
    /// Whether both cells are open and no walls part them. It takes no search.
    pub fn connected(&self, a: IVec2, b: IVec2) -> bool {
        let regions = &self.layers.plain.regions;
        self.is_open(a) && self.is_open(b) && regions.at(a) == regions.at(b)
    }

    /// Whether a unit can stand on a cell. Of the options, those that describe the unit apply.
    pub fn can_stand(&self, cell: IVec2, options: &PathOptions) -> Result<bool> {
        let layer = self.layer_for(options)?;
        Ok(self.contains(cell) && layer.ground[self.lattice.index_of(cell)] != 0)
    }

    /// Whether a unit has any path from one cell to another. See [`Grid::closest_reachable`].
    pub fn can_reach(&self, start: IVec2, goal: IVec2, options: &PathOptions) -> Result<bool> {
        let layer = self.layer_for(options)?;
        reaches(&Unit::new(self, &layer, options), PathRequest { start, goal })
    }

    /// [`Grid::can_reach`] for each request, as 1 or 0.
    pub fn can_reach_all(
        &self,
        requests: &[PathRequest],
        options: &PathOptions,
        answers: &mut (impl Output<u8> + ?Sized),
    ) -> Result {
        let (answers, layer) = (answers.room_for("answers", requests.len())?, self.layer_for(options)?);
        let unit = Unit::new(self, &layer, options);
        let mut pairs = answers.iter_mut().zip(requests);
        pairs.try_for_each(|(answer, &request)| reaches(&unit, request).map(|reaches| answer.set(reaches.into())))
    }

    /// The cell closest to the goal that a unit can get to, or `None` if it cannot stand at the start. The goal may be
    /// anywhere. Of the options, those that describe the unit apply, and `snap_radius` for the start.
    /// It takes no search, unless `max_climb` and `max_drop` differ.
    pub fn closest_reachable(&self, start: IVec2, goal: IVec2, options: &PathOptions) -> Result<Option<IVec2>> {
        let layer = self.layer_for(options)?;
        closest(&Unit::new(self, &layer, options), PathRequest { start, goal }, options.snap_radius)
    }

    /// [`Grid::closest_reachable`] for each request, with `IVec2::MIN` for none.
    pub fn closest_reachable_cells(
        &self,
        requests: &[PathRequest],
        options: &PathOptions,
        cells: &mut (impl Output<IVec2> + ?Sized),
    ) -> Result {
        let (cells, layer) = (cells.room_for("cells", requests.len())?, self.layer_for(options)?);
        let unit = Unit::new(self, &layer, options);
        cells.iter_mut().zip(requests).try_for_each(|(cell, &request)| {
            closest(&unit, request, options.snap_radius).map(|closest| cell.set(closest.unwrap_or(IVec2::MIN)))
        })
    }
}

fn reaches(unit: &Unit, request @ PathRequest { start, goal }: PathRequest) -> Result<bool> {
    let may_reach = unit.can_stand(start) && unit.can_stand(goal) && unit.may_reach(pack(start), pack(goal));
    Ok(may_reach && (!unit.layer.is_directed || closest(unit, request, 0)? == Some(goal)))
}

fn closest(unit: &Unit, PathRequest { start, goal }: PathRequest, snap_radius: u32) -> Result<Option<IVec2>> {
    let Ok(start) = unit.start_at(start, snap_radius) else { return Ok(None) };
    let closest = match unit.can_stand(goal) && unit.may_reach(start, pack(goal)) {
        true => pack(goal),
        false => unit.closest_to(start, goal, u32::MAX).unwrap_or(start),
    };
    if !unit.layer.is_directed {
        return Ok(Some(unpack(closest)));
    }
    SEARCHERS.with(|searcher| searcher.closest_by_search(unit, start, closest, goal).map(|node| Some(unpack(node))))
}
