//! One fixed scenario through every domain. Its hash is the same on every machine, SIMD level and thread count.

mod collision;
mod crowd;
mod inventory;
mod match3;
mod maze;
mod motion;
mod navmesh;
mod path;
mod rollback;
mod search;
mod spatial;
mod transform;

use crate::batch::memory::collected;
use crate::random::Random;
use crate::{Error, Result};
use bytemuck::NoUninit;
use glam::Vec3;

/// One share of the scenario. Where a domain uses the pool, one of its parts has a batch large enough for it.
struct Part {
    name: &'static str,
    expected: u64,
    run: fn(&mut Digest) -> Result,
}

const DOMAINS: &[&[Part]] = &[
    transform::PARTS,
    collision::PARTS,
    motion::PARTS,
    spatial::PARTS,
    path::PARTS,
    navmesh::PARTS,
    crowd::PARTS,
    search::PARTS,
    maze::PARTS,
    match3::PARTS,
    inventory::PARTS,
    rollback::PARTS,
];

/// Runs the scenario and returns its hash, or an error that names each domain whose results differ here.
pub fn run() -> Result<u64> {
    let mut differences = Vec::new();
    for Part { name, expected, run } in DOMAINS.iter().copied().flatten() {
        let mut digest = Digest::new();
        run(&mut digest)?;
        if digest.0 != *expected {
            differences.push(format!("{name} hashes to {:#018x}, not {expected:#018x}", digest.0));
        }
    }
    if differences.is_empty() { Ok(expected()) } else { Err(Error::Internal(differences.join("; "))) }
}

/// What [`run`] returns, without running it. It tells builds apart that behave differently.
pub fn expected() -> u64 {
    let mut whole = Digest::new();
    DOMAINS.iter().copied().flatten().for_each(|part| whole.add(&[part.expected]));
    whole.0
}

/// FNV-1a over 64-bit words, rotated so that high bits reach low ones.
struct Digest(u64);

impl Digest {
    fn new() -> Self {
        Self(0xCBF2_9CE4_8422_2325)
    }

    /// Results must hold no NaN, whose bits are not promised, and no `usize`.
    fn add<T: NoUninit>(&mut self, results: &[T]) {
        for bytes in bytemuck::cast_slice::<T, u8>(results).chunks(8) {
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            self.0 = (self.0 ^ u64::from_le_bytes(word)).wrapping_mul(0x0100_0000_01B3).rotate_left(29);
        }
    }
}

/// Points spread through a cube that reaches `extent` from the origin.
fn scatter(random: &mut Random, count: usize, extent: f32) -> Result<Vec<Vec3>> {
    collected((0..count).map(|_| Vec3::from_array([(); 3].map(|()| random.range(-extent, extent)))))
}

fn repeated(points: &[Vec3], times: usize) -> Result<Vec<Vec3>> {
    collected(points.iter().copied().cycle().take(points.len() * times))
}
