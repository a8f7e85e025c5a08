//! Projectiles: spheres that fly through a world, bounce and come to rest. They are not colliders, so nothing hits them
//! and each one's flight is independent of the others.

use super::flight::Flight;
use super::{Projectile, ProjectileEvent, ProjectileOptions, World};
use crate::Result;
use crate::batch::scratch::Scratch;
use crate::batch::{Output, pool};
use crate::collision::copy_into;
use crate::error::{check_items, check_length};
use crate::geometry::{MAGNITUDES, check_range, check_vector};

const PROJECTILES_PER_TASK: usize = 128;
const NANOS_PER_PROJECTILE: usize = 200;

impl World {
    /// Every projectile, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// The projectile with a live id.
    pub fn projectile(&self, id: u32) -> Option<&Projectile> {
        Some(&self.projectiles[self.projectile_ids.place(id)? as usize])
    }

    /// What happened in the last step: by projectile, oldest first, and then by time.
    pub fn projectile_events(&self) -> &[ProjectileEvent] {
        &self.events
    }

    /// Adds projectiles and writes their ids, which are counted apart from those of colliders.
    pub fn add_projectiles(&mut self, projectiles: &[Projectile], ids: &mut (impl Output<u32> + ?Sized)) -> Result {
        let ids = ids.room_for("ids", projectiles.len())?;
        self.projectile_ids.reserve("projectiles", projectiles.len())?;
        check_items("projectiles", projectiles, Projectile::fault)?;
        self.projectiles.try_reserve(projectiles.len())?;
        for (projectile, out) in projectiles.iter().zip(ids) {
            let id = self.projectile_ids.issue(self.projectiles.len() as u32);
            out.set(id);
            self.projectiles.push(Projectile { id, state: Projectile::FLYING, reserved: 0, ..*projectile });
        }
        Ok(())
    }

    /// Overwrites projectiles, as when steering or kicking them. They keep their ids, and are flying again.
    pub fn replace_projectiles(&mut self, ids: &[u32], projectiles: &[Projectile]) -> Result {
        check_length("projectiles", projectiles.len(), ids.len())?;
        self.projectile_ids.check(ids)?;
        check_items("projectiles", projectiles, Projectile::fault)?;
        for (&id, projectile) in ids.iter().zip(projectiles) {
            let place = *self.projectile_ids.place_mut(id) as usize;
            self.projectiles[place] = Projectile { id, state: Projectile::FLYING, reserved: 0, ..*projectile };
        }
        Ok(())
    }

    /// Removes projectiles, with no event.
    pub fn remove_projectiles(&mut self, ids: &[u32]) -> Result {
        self.projectile_ids.check_distinct(ids)?;
        self.projectile_ids.reserve_releases(ids.len())?;
        ids.iter().for_each(|id| self.projectile_ids.release(*id));
        self.drop_released();
        Ok(())
    }

    /// Flies every projectile for some seconds through the colliders as they now stand, and keeps the events.
    pub fn step_projectiles(&mut self, seconds: f32, options: &ProjectileOptions) -> Result {
        static SCRATCH: Scratch<(Vec<Projectile>, Vec<Vec<ProjectileEvent>>)> = Scratch::new();
        check_range("seconds", seconds, MAGNITUDES)?;
        check_range("options.rest_speed", options.rest_speed, MAGNITUDES)?;
        check_vector("options.gravity", options.gravity)?;
        SCRATCH.with(|(flown, logs)| {
            // A copy flies, so that running out of memory for events changes nothing.
            copy_into(flown, &self.projectiles)?;
            let (tasks, nanos) = (flown.len().div_ceil(PROJECTILES_PER_TASK), flown.len() * NANOS_PER_PROJECTILE);
            logs.try_reserve(tasks.saturating_sub(logs.len()))?;
            logs.resize_with(tasks.max(logs.len()), Vec::new);
            pool::try_for_each(nanos, flown.chunks_mut(PROJECTILES_PER_TASK).zip(&mut *logs), |(projectiles, log)| {
                log.clear();
                projectiles.iter_mut().try_for_each(|projectile| Flight::fly(self, projectile, seconds, options, log))
            })?;
            let event_count: usize = logs[..tasks].iter().map(Vec::len).sum();
            self.events.try_reserve(event_count.saturating_sub(self.events.len()))?;
            self.projectile_ids.reserve_releases(event_count)?;

            self.projectiles.copy_from_slice(flown);
            self.events.clear();
            logs[..tasks].iter().for_each(|log| self.events.extend_from_slice(log));
            let removals = self.events.iter().filter(|event| event.flags & ProjectileEvent::REMOVED != 0);
            removals.for_each(|event| self.projectile_ids.release(event.projectile));
            self.drop_released();
            Ok(())
        })
    }

    fn drop_released(&mut self) {
        if self.projectiles.len() > self.projectile_ids.len() {
            self.projectiles.retain(|projectile| self.projectile_ids.place(projectile.id).is_some());
            (0..)
                .zip(&self.projectiles)
                .for_each(|(place, projectile)| *self.projectile_ids.place_mut(projectile.id) = place);
        }
    }
}
