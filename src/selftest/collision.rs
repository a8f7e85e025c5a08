use super::{Digest, Part, scatter};
use crate::Result;
use crate::batch::memory::{collected, filled};
use crate::collision::*;
use crate::random::Random;
use glam::{Quat, Vec3, Vec3Swizzles};

pub const PARTS: &[Part] = &[
    Part { name: "pairs and meshes", expected: 0xcd75_dd17_0771_1d5e, run: pairs_and_meshes },
    Part { name: "collision world", expected: 0x41d1_1a40_0d80_7249, run: world },
];

fn rays(random: &mut Random, count: usize) -> Result<Vec<Ray>> {
    let directions = scatter(random, count, 1.0)?;
    collected(
        scatter(random, count, 20.0)?
            .into_iter()
            .zip(directions)
            .map(|(origin, direction)| Ray::new(origin, direction)),
    )
}

fn pairs_and_meshes(digest: &mut Digest) -> Result {
    let random = &mut Random::new(2);
    let centers = scatter(random, 2000, 20.0)?;
    let boxes = collected(centers.iter().map(|center| Aabb::around(*center, Vec3::splat(random.unit()))))?;
    let mut pairs = filled(Pair::default(), 4000)?;
    let found = aabb_pairs(&boxes, &mut pairs)?;
    digest.add(&pairs[..found]);

    let vertices =
        collected((0..).zip(scatter(random, 6000, 2.0)?).map(|(index, offset)| centers[index / 3] + offset))?;
    let indices = collected((0..2000).map(|id| [3 * id, 3 * id + 1, 3 * id + 2]))?;
    let mut hits = filled(Hit::MISS, 2100)?;
    Mesh::new(&vertices, &indices)?.raycast(&rays(random, hits.len())?, &CastOptions::default(), &mut hits)?;
    digest.add(&hits);
    Ok(())
}

fn world(digest: &mut Digest) -> Result {
    let random = &mut Random::new(3);
    let corners = scatter(random, 30, 1.5)?;
    let heights = Vec::from_iter((0..441).map(|_| random.unit()));
    let ground = Mesh::heightfield(&Heightfield {
        columns: 21,
        rows: 21,
        heights: &heights,
        solid: None,
        scale: Vec3::splat(2.0),
    })?;
    let shapes = [
        Shape::capsule(0.5, 2.0),
        Shape::mesh(Mesh::convex_hull(&corners)?),
        Fit::Sphere.round_points(&corners)?.shape,
        Fit::OrientedBox.round_points(&corners)?.shape,
    ];
    let mut bodies = |count| {
        let places =
            scatter(random, count, 20.0)?.into_iter().zip(scatter(random, count, 2.0)?).zip(shapes.iter().cycle());
        collected(places.map(|((at, turn), shape)| shape.clone().at(at).turned(Quat::from_scaled_axis(turn))))
    };
    let (mut world, mut ids, probes) = (World::new(), [0; 400], bodies(100)?);
    world.add_one(Collider::fixed(Shape::mesh(ground).at(Vec3::splat(-20.0))))?;
    world.add(&collected(bodies(ids.len())?.into_iter().map(Collider::moving))?, &mut ids)?;

    let (mut hits, options) = (filled(Hit::MISS, 2100)?, CastOptions::default());
    world.raycast(&rays(random, hits.len())?, None, &options, &mut hits)?;
    digest.add(&hits);
    for (probe, direction) in probes.iter().zip(scatter(random, 100, 1.0)?) {
        let query = ShapeQuery::new(probe.clone()).along(direction, 9.0);
        digest.add(&[world.cast_one(&query, &options), world.nearest_one(&query, &options)]);
        let sweep = SweepQuery::new(probe.clone(), direction * 4.0, direction.zxy() * 3.0);
        digest.add(&[world.sweep_one(&sweep, &options), world.push_out(&query, &options)]);
    }

    let shot = |ray: Ray| Projectile {
        bounces: 2,
        restitution: 0.6,
        friction: 0.3,
        drag: 0.1,
        ..Projectile::new(ray.origin, ray.direction * 30.0)
    };
    world.add_projectiles(&collected(rays(random, 200)?.into_iter().map(shot))?, &mut [0; 200])?;
    let mut moves = [CharacterMove::default(); 20];
    for _ in 0..3 {
        world.move_characters(&ids[..20], &scatter(random, 20, 3.0)?, &CharacterOptions::default(), &mut moves)?;
        world.step_projectiles(0.1, &ProjectileOptions::default())?;
        world.update_contacts()?;
        digest.add(&moves);
        digest.add(world.projectile_events());
        digest.add(world.contacts(ContactPhase::Enter));
    }
    digest.add(&world.save()?);
    Ok(())
}
