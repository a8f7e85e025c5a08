//! Who is looking, and what blocks the view.

use crate::Result;
use crate::geometry::{check_range, is_in_range};
use crate::path::grid::lattice::Lattice;
use crate::path::grid::rect::CellRect;
use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

/// A unit that looks round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Viewer {
    /// Where it stands. From off the grid it sees nothing.
    pub cell: IVec2,
    /// How far it sees: between centres on squares, and in steps on hexagons. Inclusive.
    pub radius: u32,
    /// Whose fog it lifts.
    pub team: u32,
    /// Where its cone points in the grid's plane, at any length. With zero it sees all round.
    pub facing: Vec2,
    /// From the middle of the cone to its edge, in radians. Inclusive.
    pub half_angle: f32,
    /// How much higher its eyes are than the options say, as on a tower.
    pub elevation: f32,
}

impl Viewer {
    /// The greatest radius.
    pub const MAX_RADIUS: u32 = 1024;

    /// One of team 0 that sees all round.
    pub fn new(cell: IVec2, radius: u32) -> Self {
        Self { cell, radius, ..Self::default() }
    }

    /// What is wrong with it, as the rest of a sentence.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let faults = [
            (self.radius > Self::MAX_RADIUS, "has a radius past the limit of 1024"),
            (!self.facing.is_finite(), "has a facing that is not finite"),
            (self.half_angle.is_nan() || self.half_angle < 0.0, "has a half angle that is negative or NaN"),
            (!is_in_range(glam::Vec3::splat(self.elevation)), "has an elevation that is not finite, or is past 1e9"),
        ];
        faults.into_iter().find_map(|(holds, fault)| holds.then_some(fault))
    }

    /// Holds all the cells that it may see.
    pub(super) fn window(&self, lattice: &Lattice) -> CellRect {
        let own = CellRect { low: self.cell, high: self.cell };
        if lattice.contains(self.cell) { lattice.near(own, self.radius as i32) } else { CellRect::default() }
    }
}

/// What blocks sight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightOptions {
    /// Whether each terrain byte does. By default only 0 does.
    pub opaque: [bool; 256],
    /// Whether ground does where it rises above the line from eye to eye.
    pub use_heights: bool,
    /// How far above the ground both ends of that line are. By default 1.
    pub eye_height: f32,
}

impl Default for SightOptions {
    fn default() -> Self {
        Self { opaque: std::array::from_fn(|byte| byte == 0), use_heights: false, eye_height: 1.0 }
    }
}

impl SightOptions {
    pub(super) fn check(&self) -> Result {
        check_range("options.eye_height", self.eye_height, 0.0..=1e9)
    }
}
