//! Particles, ballistics and projectiles.
