//! A fog's save holds its options, what each team has explored and what each viewer sees. The counts follow from that.

use super::fog::{Fog, Watcher, words_for};
use super::viewer::{SightOptions, Viewer};
use crate::batch::memory::copied;
use crate::error::check_length;
use crate::path::grid::Grid;
use crate::path::grid::lattice::{CornerRule, Lattice, Neighbors};
use crate::save::{Body, Format, List, saved_as};
use crate::{Error, Result};
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

const FORMAT: Format = Format { tag: *b"FOGW", name: "fog" };

saved_as! {
    struct ViewerV1 for Viewer { cell: IVec2, radius: u32, team: u32, facing: Vec2, half_angle: f32, elevation: f32 }
}

#[derive(Serialize, Deserialize)]
struct FogV1 {
    width: u32,
    height: u32,
    is_hex: bool,
    /// The bytes that block sight.
    opaque: List<u8>,
    use_heights: bool,
    eye_height: f32,
    explored: List<List<u64>>,
    viewers: List<(ViewerV1, List<u64>)>,
}

impl Body<'_> for FogV1 {}

impl Fog {
    /// The fog as bytes that load on any machine.
    pub fn save(&self) -> Result<Vec<u8>> {
        let SightOptions { opaque, use_heights, eye_height } = self.options;
        let views = self.watchers.iter().map(|watcher| Ok((watcher.viewer.into(), List(copied(&watcher.seen)?))));
        FORMAT.write(&FogV1 {
            width: self.width(),
            height: self.height(),
            is_hex: self.lattice.is_hex(),
            opaque: List::of((0..=u8::MAX).filter(|&byte| opaque[usize::from(byte)]))?,
            use_heights,
            eye_height,
            explored: List::try_of(self.teams.iter().map(|team| copied(&team.explored).map(List)))?,
            viewers: List::try_of(views)?,
        })
    }

    /// The fog that was saved. In its first update, every viewer looks again.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Self::rebuild(FORMAT.read(bytes)?).map_err(|error| FORMAT.blame(error))
    }

    fn rebuild(saved: FogV1) -> Result<Self> {
        let FogV1 { width, height, is_hex, opaque, use_heights, eye_height, explored: List(explored), viewers } = saved;
        let cells = Grid::cell_count(width, height)?;
        let lattice =
            Lattice::new(width, height, if is_hex { Neighbors::Hex } else { Neighbors::Eight }, CornerRule::default());
        for List(bits) in &explored {
            check_length("explored", bits.len(), cells.div_ceil(64))?;
            if bits[bits.len() - 1] >> 1 >> ((cells - 1) % 64) != 0 {
                return Err(Error::invalid("explored", "has cells past the last"));
            }
        }
        let mut options = SightOptions { opaque: [false; 256], use_heights, eye_height };
        opaque.0.into_iter().for_each(|byte| options.opaque[usize::from(byte)] = true);
        let mut fog = Self::over(lattice, explored.len() as u32, &options)?;
        fog.teams.iter_mut().zip(explored).for_each(|(team, List(bits))| team.explored = bits);
        let watcher = |(viewer, List(seen)): (ViewerV1, _)| Watcher { viewer: viewer.into(), seen, is_stale: false };
        let List(watchers): List<Watcher> = List::of(viewers.0.into_iter().map(watcher))?;
        fog.make_room(watchers.iter().map(|watcher| watcher.viewer))?;
        for watcher in &watchers {
            check_length("seen", watcher.seen.len(), words_for(watcher.viewer.window(&lattice)))?;
            watcher.count(&lattice, &mut fog.teams, true);
        }
        fog.watchers = watchers;
        Ok(fog)
    }
}
