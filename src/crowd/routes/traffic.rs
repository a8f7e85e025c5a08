//! Shares out the width of a passage. Shortest paths all hug the same corners, so a crowd that kept to them would pass
//! each corner in single file, and meet the oncoming crowd there.

use super::follow::Follower;
use super::route::Route;
use crate::Result;
use crate::crowd::body::*;
use crate::crowd::ground::{Terrain, lifted};
use crate::geometry::{clamp, saturate, xz};
use crate::navmesh::Flood;
use glam::Vec2;
use std::f32::consts::FRAC_1_SQRT_2;

/// How far across a gate agents pass: with no oncoming traffic, and with it on the near side and on the far side.
const ACROSS: [(f32, f32); 3] = [(0.0, 0.8), (0.0, 0.45), (0.55, 0.95)];
/// An agent feels for walls this many radii ahead, and as far to each side.
const FEELER: f32 = 21.0;
/// The looks for which it remembers traffic.
const MEMORY: u8 = 15;

impl Follower<'_> {
    /// In a queue, agents spread across the passage at each corner. With oncoming traffic, they keep to their own half.
    pub(super) fn choose_lane(&self, id: u32, body: &Body, route: &mut Route, flood: &mut Flood) -> Result {
        let remembered = |is_fresh, looks: u8| if is_fresh { MEMORY } else { looks.saturating_sub(1) };
        let queue = remembered(body.is(GIVES_WAY), route.traffic & 15);
        let oncoming = remembered(body.is(CAUTIOUS), route.traffic >> 4);
        (route.traffic, route.lane) = (oncoming << 4 | queue, 0);
        let Some(&here) = route.ahead().first().filter(|here| here.gate != Vec2::ZERO && route.traffic != 0) else {
            return Ok(());
        };
        let (ahead, own) = (xz(here.point) - body.position, (id.wrapping_mul(0x9E37_79B9) >> 24) as f32 / 255.0);
        let (low, high) = ACROSS[if oncoming == 0 { 0 } else { 1 + usize::from(ahead.perp_dot(here.gate) <= 0.0) }];
        // It keeps its side of the others, as far as the gate is wide.
        let abreast = -ahead.dot(here.gate) / here.gate.length_squared();
        let share = clamp(abreast, low + (high - low) * own, high);
        for share in [share, 0.5 * share] {
            if self.sees(body, here.point + lifted(here.gate * share, 0.0), flood)? {
                route.lane = (share * 255.0) as u8;
                break;
            }
        }
        Ok(())
    }

    /// An agent veers from oncoming traffic only until it is well into its own half of the passage. A crowd that went
    /// on veering would pack every alcove on that side.
    #[inline]
    pub fn keep_side(&self, id: u32, body: &mut Body, flood: &mut Flood) -> Result {
        if (body.is(CAUTIOUS) || body.keeping_side != FULL_VEER) && self.frame.looks(id) {
            body.keeping_side = self.veer(body, flood)?;
        }
        Ok(())
    }

    fn veer(&self, body: &Body, flood: &mut Flood) -> Result<u16> {
        if !body.is(CAUTIOUS) || matches!(self.frame.terrain, Terrain::Open) || body.preferred == Vec2::ZERO {
            return Ok(FULL_VEER);
        }
        let [left, right] = self.feel(body, body.preferred.normalize_or_zero() * (FEELER * body.radius), flood)?;
        // Where two cannot pass, veering only wedges them side by side.
        let abreast = if matches!(self.frame.terrain, Terrain::Grid(_)) { 3.8 } else { 1.8 } * body.radius;
        let has_room = (left + right) * FRAC_1_SQRT_2 > abreast;
        Ok(if has_room { (f32::from(FULL_VEER) * saturate(4.0 * right / (left + right) - 1.0)) as u16 } else { 0 })
    }

    /// How far it is to the walls, half left and half right of a way.
    fn feel(&self, body: &Body, way: Vec2, flood: &mut Flood) -> Result<[f32; 2]> {
        let mut room = [0.0; 2];
        for (room, aside) in room.iter_mut().zip([way.perp(), -way.perp()]) {
            *room = self.frame.terrain.room(body.footprint(), body.place(), way + aside, flood)? + 0.01 * body.radius;
        }
        Ok(room)
    }
}
