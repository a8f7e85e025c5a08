//! What the ground costs each kind of agent.

use super::MAX_PROFILES;
use crate::batch::memory::TryVec;
use crate::error::check_limit;
use crate::geometry::min;
use crate::navmesh::NavPathOptions;
use crate::path::TerrainCosts;
use crate::{Error, Result};
use std::sync::LazyLock;

#[derive(Clone)]
pub struct Profile {
    pub mesh: NavPathOptions,
    /// What each byte of a grid costs, or 0 where it is barred.
    pub terrain: [f32; 256],
    /// The same, for searches.
    pub table: TerrainCosts,
    pub cheapest_terrain: f32,
    /// Whether it bars more than walls.
    pub bars_terrain: bool,
    /// Of `terrain`.
    pub checksum: u32,
}

impl Default for Profile {
    fn default() -> Self {
        let mesh = NavPathOptions { corners_only: true, ..NavPathOptions::default() };
        let (terrain, table) = (std::array::from_fn(|byte| byte as f32), TerrainCosts::default());
        Self { mesh, terrain, table, cheapest_terrain: 1.0, bars_terrain: false, checksum: 0 }
    }
}

/// As many as have been set.
#[derive(Default)]
pub struct Profiles(pub Vec<Profile>);

impl Profiles {
    #[inline]
    pub fn get(&self, index: u8) -> &Profile {
        static PLAIN: LazyLock<Profile> = LazyLock::new(Profile::default);
        self.0.get(usize::from(index)).unwrap_or_else(|| &PLAIN)
    }

    fn get_mut(&mut self, index: u32) -> Result<&mut Profile> {
        self.0.try_resize(self.0.len().max(index as usize + 1), Profile::default())?;
        Ok(&mut self.0[index as usize])
    }

    pub fn set_area_cost(&mut self, profile: u32, area: u32, cost: f32) -> Result {
        check_limit("profile", profile, MAX_PROFILES - 1)?;
        let mut options = self.get(profile as u8).mesh;
        *options.area_costs.get_mut(area as usize).ok_or_else(|| Error::invalid("area", "must be below 32"))? = cost;
        options.open_areas().map_err(|_| Error::invalid("cost", "must be 0, or from 1/1024 to 1024"))?;
        self.get_mut(profile).map(|profile| profile.mesh = options)
    }

    pub fn set_terrain_cost(&mut self, profile: u32, terrain: u8, cost: f32) -> Result {
        check_limit("profile", profile, MAX_PROFILES - 1)?;
        let mut table = self.get(profile as u8).table.clone();
        table.set(terrain, cost)?;
        let profile = self.get_mut(profile)?;
        (profile.table, profile.terrain[usize::from(terrain)]) =
            (table, if cost.is_finite() { cost + 0.0 } else { 0.0 });
        let open = profile.terrain.into_iter().filter(|&cost| cost > 0.0);
        (profile.cheapest_terrain, profile.bars_terrain) = (open.clone().fold(f32::MAX, min), open.count() < 255);
        let is_plain = (0..).zip(profile.terrain).all(|(byte, cost)| cost == byte as f32);
        profile.checksum = if is_plain { 0 } else { crc32fast::hash(bytemuck::cast_slice(&profile.terrain)) };
        Ok(())
    }
}
