use super::{Digest, Part, scatter};
use crate::Result;
use crate::collision::*;
use crate::random::Random;
use glam::Vec3;

pub const PARTS: &[Part] = &[Part { name: "pairs and meshes", expected: 0xcd75_dd17_0771_1d5e, run: pairs_and_meshes }];

fn rays(random: &mut Random, count: usize) -> Vec<Ray> {
    let directions = scatter(random, count, 1.0);
    scatter(random, count, 20.0)
        .into_iter()
        .zip(directions)
        .map(|(origin, direction)| Ray::new(origin, direction))
        .collect()
}

fn pairs_and_meshes(digest: &mut Digest) -> Result {
    let random = &mut Random::new(2);
    let centers = scatter(random, 2000, 20.0);
    let boxes: Vec<Aabb> = centers.iter().map(|center| Aabb::around(*center, Vec3::splat(random.unit()))).collect();
    let mut pairs = vec![Pair::default(); 4000];
    let found = aabb_pairs(&boxes, &mut pairs)?;
    digest.add(&pairs[..found]);

    let vertices: Vec<Vec3> =
        (0..).zip(scatter(random, 6000, 2.0)).map(|(index, offset)| centers[index / 3] + offset).collect();
    let indices: Vec<[u32; 3]> = (0..2000).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect();
    let mut hits = vec![Hit::MISS; 2100];
    Mesh::new(&vertices, &indices)?.raycast(&rays(random, hits.len()), &CastOptions::default(), &mut hits)?;
    digest.add(&hits);
    Ok(())
}
