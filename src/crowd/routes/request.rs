//! All that a search is told, so that it can be run again from a snapshot.

use super::route::{Goal, Need};
use crate::crowd::body::Body;
use crate::crowd::ground::Footprint;
use crate::navmesh::MeshPosition;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

#[derive(Clone, Copy, Default)]
pub struct Request {
    pub agent: u32,
    pub need: Need,
    pub start: MeshPosition,
    pub footprint: Footprint,
    pub avoids: u32,
    pub goal: Goal,
    pub range: f32,
}

impl Request {
    pub fn of(agent: usize, body: &Body, need: Need, goal: Goal) -> Self {
        let (start, footprint) = (body.place(), body.footprint());
        Self { agent: agent as u32, need, start, footprint, avoids: body.avoids, goal, range: body.range }
    }
}

/// A place at which a detour may end.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct DetourTarget {
    pub point: Vec3,
    /// How near is near enough.
    pub range: f32,
    /// The waypoint that comes after it, or that it is.
    pub waypoint: u32,
}
