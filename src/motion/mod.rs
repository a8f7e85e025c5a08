//! Particles, impacts and ballistics, in closed form, so that results do not depend on the frame rate.
//! Projectiles that hit things belong to a [`World`](crate::collision::World).

mod aim;
mod ballistics;
mod impact;
mod particles;

pub use aim::{Aim, Shot};
pub use ballistics::{Launch, Trajectory};
pub use impact::Impact;
pub use particles::{Forces, step_particles, step_particles_2d};
