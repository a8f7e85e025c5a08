//! Centres on a navigation mesh. An agent that is wider than the mesh was made for stands on a narrower surface of it.

use super::Footprint;
use crate::Result;
use crate::crowd::MAX_PROFILES;
use crate::crowd::body::Body;
use crate::crowd::profiles::Profiles;
use crate::geometry::{max, min, set_bits, xz};
use crate::navmesh::{Flood, MeshPosition, NavMesh, NavPathOptions, Side, Surface, View};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// A mesh keeps eight surfaces, which leaves some for the game's own queries.
const MOST_WIDTHS: usize = 6;
/// A mesh has the agents' radius taken off, so they keep only this fraction of it from the edge.
const MARGIN: f32 = 0.002;

/// The clearances and open areas of the surfaces that agents stand on, after the plain one. A clearance of 0 is a free slot.
pub type Widths = [(f32, u32); MOST_WIDTHS];

pub struct MeshTerrain<'a> {
    pub mesh: &'a NavMesh,
    profiles: &'a Profiles,
    wider: [Option<(f32, Arc<Surface>)>; MOST_WIDTHS],
    used_areas: u32,
    /// For each profile: the areas that it may enter, and the least and most that those in use cost.
    rules: [(u32, f32, f32); MAX_PROFILES],
}

impl<'a> MeshTerrain<'a> {
    pub fn new(mesh: &'a NavMesh, profiles: &'a Profiles, widths: &Widths) -> Result<Self> {
        let (used_areas, rules) = (mesh.used_areas(), [(u32::MAX, 1.0, 1.0); _]);
        let mut terrain = Self { mesh, profiles, wider: Default::default(), used_areas, rules };
        for (rule, profile) in terrain.rules.iter_mut().zip(&profiles.0) {
            let costs = set_bits(used_areas).map(|area| profile.mesh.area_costs[area]).filter(|&cost| cost > 0.0);
            let (least, most) = costs.fold((f32::MAX, 0.0), |(least, most), cost| (min(least, cost), max(most, cost)));
            *rule = (mesh.open_areas(&profile.mesh)?, min(least, max(most, 1.0)), most);
        }
        for (surface, &(clearance, open)) in terrain.wider.iter_mut().zip(widths).filter(|(_, width)| width.0 > 0.0) {
            *surface = Some((clearance, mesh.wider_surface(clearance, open)?));
        }
        Ok(terrain)
    }

    #[inline]
    fn surface(&self, footprint: Footprint) -> Option<&(f32, Arc<Surface>)> {
        self.wider.get(usize::from(footprint.surface).wrapping_sub(1))?.as_ref()
    }

    #[inline]
    pub fn view(&self, footprint: Footprint) -> View<'_> {
        self.surface(footprint).map_or(self.mesh.view(), |(_, surface)| self.mesh.view_of(surface))
    }

    #[inline]
    pub fn open_areas(&self, footprint: Footprint) -> u32 {
        self.rules[usize::from(footprint.profile) % MAX_PROFILES].0
    }

    pub fn least_price(&self, footprint: Footprint) -> f32 {
        self.rules[usize::from(footprint.profile) % MAX_PROFILES].1
    }

    pub fn options(&self, footprint: Footprint) -> NavPathOptions {
        let clearance = self.surface(footprint).map_or(0.0, |surface| surface.0);
        NavPathOptions { clearance, ..self.profiles.get(footprint.profile).mesh }
    }

    /// How far from the mesh a goal may be: it stops a radius short of walls, and a goal may be an object's middle.
    pub fn snap(&self, footprint: Footprint, range: f32) -> f32 {
        max(NavPathOptions::default().snap_distance, range + 2.0 * footprint.radius)
    }

    /// The surface for a clearance: its own while there is room for one, and then the nearest, wider ones first.
    fn surface_for(&mut self, wanted @ (clearance, open): (f32, u32), widths: &mut Widths) -> Result<u8> {
        if !widths.contains(&wanted)
            && let Some(free) = widths.iter().position(|width| width.0 == 0.0)
        {
            (self.wider[free], widths[free]) = (Some((clearance, self.mesh.wider_surface(clearance, open)?)), wanted);
        }
        let misfit = |width: &(f32, u32)| (width.0 < clearance, (width.0 - clearance).abs().to_bits());
        let alike = (1..).zip(*widths).filter(|(_, width)| width.0 > 0.0 && width.1 == open);
        Ok(alike.min_by_key(|(_, width)| misfit(width)).map_or(0, |(surface, _)| surface))
    }

    /// Where an agent stands. A wide one that is in a place too narrow for it keeps to the plain surface.
    pub fn place(&mut self, body: &mut Body, widths: &mut Widths, flood: &mut Flood) -> Result<Option<MeshPosition>> {
        let clearance = self.mesh.agent_radius().map_or(0.0, |radius| body.radius - radius);
        if clearance > 0.01 * body.radius {
            body.surface = self.surface_for((clearance, self.open_areas(body.footprint())), widths)?;
            let place = self.view(body.footprint()).footing(body.place(), flood)?;
            let is_near = |from: Vec3| place.is_some_and(|place| place.point.distance(from) <= 3.0 * body.radius);
            if is_near(body.point())
                || self.mesh.view().footing(body.place(), flood)?.is_some_and(|plain| is_near(plain.point))
            {
                return Ok(place);
            }
        }
        body.surface = 0;
        self.mesh.view().footing(body.place(), flood)
    }

    pub fn walls(&self, body: &Body, travel: f32, flood: &mut Flood, visit: &mut dyn FnMut(Vec2, f32)) -> Result {
        let (view, place) = (self.view(body.footprint()), body.place());
        let margin = MARGIN * body.radius + view.slack(place.cell) as f32;
        if is_well_inside(view.sides(place.cell), body.position, margin + travel) {
            return Ok(());
        }
        let reach = f64::from(margin + travel);
        view.flood_circle(place, reach, self.open_areas(body.footprint()), flood, |_, wall, closest| {
            let (away, ends) = ((body.position.as_dvec2() - closest).as_vec2(), wall.ends());
            let distance = away.length();
            if !ends.contains(&closest) {
                // The wall's own normal is exact, however near it is.
                let normal = xz(wall.to - wall.from).perp().normalize_or_zero();
                visit(if normal.dot(away) < -margin { -normal } else { normal }, distance - margin);
            } else if distance > 0.5 * margin {
                visit(away / distance, distance - margin);
            }
            reach
        })
    }

    /// Where a straight walk ends, and whether it got all the way.
    #[inline]
    pub fn advance(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec2,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, bool)> {
        let shift = to.as_dvec2() - xz(from.point).as_dvec2();
        let (end, stop) = self.view(footprint).raycast(from, shift, self.open_areas(footprint), flood)?;
        Ok((end, stop.is_none()))
    }

    /// How far a straight walk gets, and whether that is all the way, to a floor within `rise` of the point.
    #[inline]
    pub fn look(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec3,
        rise: f32,
        flood: &mut Flood,
    ) -> Result<(Vec2, bool)> {
        let (view, shift) = (self.view(footprint), xz(to).as_dvec2() - xz(from.point).as_dvec2());
        let (cell, end, is_clear) = view.look(from, shift, self.open_areas(footprint), flood)?;
        let bounds = &view.cell(cell).bounds;
        let is_level = || {
            max(to.y - bounds.min.y, bounds.max.y - to.y) <= rise
                || (view.on_floor(cell, end).point.y - to.y).abs() <= rise
        };
        Ok((end.as_vec2(), is_clear && is_level()))
    }

    /// Takes a step that avoidance has kept off the walls. Rounding can still carry an agent that slides along one onto
    /// its edge, so one that is stopped slides on from a hair inside. Also returns whether it was not.
    #[inline]
    pub fn step(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec2,
        flood: &mut Flood,
    ) -> Result<(MeshPosition, bool)> {
        let (view, at) = (self.view(footprint), xz(from.point));
        let sides = view.sides(from.cell);
        if is_well_inside(sides, to, 0.0) {
            return Ok((view.on_floor(from.cell, to.as_dvec2()), true));
        }
        let (end, stop) = view.raycast(from, to.as_dvec2() - at.as_dvec2(), self.open_areas(footprint), flood)?;
        let Some(normal) = stop.map(|normal| normal.as_vec2()) else { return Ok((end, true)) };
        let hair = 2.0 * (MARGIN * footprint.radius + view.slack(from.cell) as f32);
        let inside = view.closest(end.cell, (xz(end.point) + normal * hair).as_dvec2());
        let rest = to - xz(end.point);
        Ok((self.advance(footprint, inside, to + normal * (hair - min(rest.dot(normal), 0.0)), flood)?.0, false))
    }

    /// The cost of the costliest area on a straight walk.
    pub fn price(
        &self,
        footprint: Footprint,
        from: MeshPosition,
        to: Vec3,
        rise: f32,
        flood: &mut Flood,
    ) -> Result<Option<f32>> {
        let (_, least, most) = self.rules[usize::from(footprint.profile) % MAX_PROFILES];
        if !self.look(footprint, from, to, rise, flood)?.1 {
            return Ok(None);
        } else if least >= most {
            return Ok(Some(least));
        }
        // A path turns on the borders between costs, so the ends do not count.
        let (view, costs) = (self.view(footprint), &self.profiles.get(footprint.profile).mesh.area_costs);
        let shift = xz(to).as_dvec2() - xz(from.point).as_dvec2();
        let (inner, _) = view.raycast(from, shift * 0.02, u32::MAX, flood)?;
        let mut price = max(costs[usize::from(view.cell(inner.cell).area)], least);
        while price < most {
            let allowed = set_bits(self.used_areas).filter(|&area| costs[area] <= price).map(|area| 1 << area).sum();
            if view.raycast(inner, shift * 0.96, allowed, flood)?.1.is_none() {
                break;
            }
            price = set_bits(self.used_areas).map(|area| costs[area]).filter(|&cost| cost > price).fold(most, min);
        }
        Ok(Some(price))
    }
}

/// Whether a point lies in a cell, and more than a distance from each of its sides.
#[inline]
fn is_well_inside(sides: &[Side], point: Vec2, distance: f32) -> bool {
    sides.iter().fold(true, |is_inside, side| {
        let along = xz(side.to) - xz(side.from);
        let depth = along.perp_dot(point - xz(side.from));
        is_inside & (depth * depth.abs() > distance * distance * along.length_squared())
    })
}
