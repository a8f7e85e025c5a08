//! The classes that come in 2D and 3D. This module is compiled twice, and its parent supplies all that differs.
//!
//! No node holds another. In each tick a map reads its obstacles and links, and a crowd its agents, and each compares
//! them with what it saw last. So nodes can come, go and change in any order.

pub mod agent;
mod crowd;
pub mod dungeon;
mod followed;
pub mod geometry;
pub mod grid_region;
mod link;
mod map;
mod obstacle;
pub mod overlay;
pub mod region;
mod scene;
mod targets;
mod transforms;
mod vectors;
mod world;

use super::{cells, dungeon_building, shapes, space};
use crate::convert::{self, options, same_size, unsigned, zeroed};
use crate::dynamic::{Dynamic, instantiate};
use crate::report::{Guard, Problem, blame, is_editor};
use anyhow::{Context, Result, bail, ensure};
use godot::prelude::*;
use igra::glam::{Affine3A, Vec3};
use scene::SceneNode;
use space::*;
use vectors::*;

pub use crowd::Crowd;
