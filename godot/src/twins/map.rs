//! What a crowd walks on: a region or a grid.

use super::grid_region::GridRegion;
use super::region::Region;
use super::*;
use igra::crowd::Ground;

pub const GROUP: &str = "map";

pub enum Map {
    Mesh(Gd<Region>),
    Grid(Gd<GridRegion>),
}

impl Map {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        node.try_cast().map(Self::Mesh).or_else(|node| node.try_cast().map(Self::Grid)).ok()
    }

    pub fn update(&mut self) {
        match self {
            Self::Mesh(region) => region.bind_mut().update(),
            Self::Grid(region) => region.bind_mut().update(),
        }
    }

    pub fn is_prepared(&self) -> bool {
        match self {
            Self::Mesh(region) => region.bind().is_prepared(),
            Self::Grid(region) => region.bind().is_prepared(),
        }
    }

    /// From the map's own space to the global one. A grid needs its tiles for that.
    pub fn frame(&mut self) -> Option<Affine3A> {
        let Self::Grid(region) = self else { return Some(Affine3A::IDENTITY) };
        if !region.bind().is_prepared() {
            region.bind_mut().update();
        }
        region.bind().frame()
    }

    /// Lends the ground, if there is any.
    pub fn with_ground<T>(&self, walk: impl FnOnce(Ground) -> T) -> Option<T> {
        match self {
            Self::Mesh(region) => region.bind().mesh().map(|mesh| walk(Ground::Mesh(mesh))),
            Self::Grid(region) => region.bind().grid().map(|grid| walk(Ground::Grid(&grid.bind().grid, &[]))),
        }
    }
}
