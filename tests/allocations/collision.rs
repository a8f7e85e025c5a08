use crate::{alone, assert_no_allocation_once_warm};
use igra::collision::*;
use igra::glam::Vec3;

fn row(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(|index| Vec3::new((index % 20) as f32, 1.0, (index / 20) as f32))
}

#[test]
fn pairs_and_mesh_rays() {
    let _alone = alone();
    let boxes: Vec<Aabb> = row(300).map(|center| Aabb::around(center, Vec3::splat(0.5))).collect();
    let mut pairs = vec![Pair::default(); 2000];
    assert_no_allocation_once_warm(|| assert!(aabb_pairs(&boxes, &mut pairs).unwrap() > 1000));

    let mesh = Mesh::new(&[Vec3::ZERO, Vec3::X * 5.0, Vec3::Z * 5.0], &[[0, 1, 2]]).unwrap();
    for count in [1, 100, 2001] {
        let rays: Vec<Ray> = row(count).map(|origin| Ray::new(origin, Vec3::NEG_Y)).collect();
        let mut hits = vec![Hit::MISS; count];
        assert_no_allocation_once_warm(|| mesh.raycast(&rays, &CastOptions::default(), &mut hits).unwrap());
    }
}

fn colliders(count: usize) -> Vec<Collider> {
    let shapes = [Shape::sphere(0.6), Shape::cuboid(Vec3::splat(0.3)), Shape::capsule(0.2, 1.0)];
    row(count)
        .zip(shapes.iter().cycle())
        .map(|(position, shape)| Collider::moving(shape.clone().at(position)))
        .collect()
}

#[test]
fn a_frame_of_a_world_with_snapshots() {
    let _alone = alone();
    let (mut world, mut snapshot, mut ids, mut found) = (World::new(), World::new(), [0; 40], Vec::new());
    world.add_one(Collider::fixed(Shape::Plane { normal: Vec3::Y, distance: 0.0 }.at(Vec3::ZERO))).unwrap();
    world.add(&colliders(40), &mut ids).unwrap();
    let (mut positions, query) =
        (Vec::from_iter(row(40)), ShapeQuery::new(Shape::sphere(1.0).at(Vec3::ONE)).along(Vec3::X, 3.0));
    let (sweep, mut hits) = (SweepQuery::new(query.body.clone(), Vec3::X, Vec3::Y), Vec::new());
    assert_no_allocation_once_warm(|| {
        positions.rotate_left(7);
        positions[..9].reverse();
        world.move_to(&ids, &positions, None).unwrap();
        let visitor = world.add_one(Collider::moving(query.body.clone())).unwrap();
        world.move_characters(&[visitor], &[Vec3::NEG_ONE], &Default::default(), &mut [Default::default()]).unwrap();
        world.add_projectiles(&[Projectile::new(Vec3::Y * 3.0, Vec3::NEG_Y * 20.0)], &mut [0]).unwrap();
        snapshot.copy_from(&world).unwrap();
        world.update_contacts().and_then(|()| world.copy_from(&snapshot)).unwrap();
        world.update_contacts().and_then(|()| world.step_projectiles(0.05, &Default::default())).unwrap();
        world.remove(&[visitor]).unwrap();
        assert!(world.overlap_one(&query, &Default::default(), &mut found).unwrap().is_found());
        assert!(world.nearest_one(&query, &Default::default()).is_found());
        assert!(world.push_out(&query, &Default::default()).is_found());
        assert!(world.overlap_parts(&query, &Default::default(), &mut hits).unwrap().is_found());
        assert!(world.sweep_one_all(&sweep, &Default::default(), &mut hits).unwrap().is_found());
    });
}

#[test]
fn pooled_batches_of_a_world() {
    let _alone = alone();
    let mut world = World::new();
    world.add(&colliders(5), &mut [0; 5]).unwrap();
    let rays = Vec::from_iter(row(2001).map(|origin| Ray::new(origin, Vec3::Y)));
    let queries =
        Vec::from_iter(row(1001).map(|origin| ShapeQuery::new(Shape::sphere(0.1).at(origin)).along(Vec3::Y, 1.0)));
    let (mut hits, floating) =
        (vec![Hit::MISS; 2001], Projectile { gravity_scale: 0.0, ..Projectile::new(Vec3::Y * 9.0, Vec3::X) });
    let (mut slots, mut ids) = (vec![igra::batch::Slots::default(); 1001], [0; 99]);
    world.add_projectiles(&[floating; 1001], &mut [0; 1001]).unwrap();
    assert_no_allocation_once_warm(|| {
        world.raycast(&rays, None, &Default::default(), &mut hits).unwrap();
        world.cast(&queries, &Default::default(), &mut hits[..1001]).unwrap();
        assert!(world.overlap(&queries, &Default::default(), &mut slots, &mut ids).unwrap() > 0);
        assert!(world.raycast_all(&rays[..1001], None, &Default::default(), &mut slots, &mut hits).unwrap() > 0);
        world.step_projectiles(0.01, &Default::default()).unwrap();
    });
}

#[test]
fn a_collider_takes_at_most_200_bytes_and_a_triangle_80() {
    use testkit::allocations::retained_bytes;
    let _alone = alone();
    let (colliders, mut ids) = (colliders(10_000), vec![0; 10_000]);
    igra::batch::shutdown();
    let (_world, bytes) = retained_bytes(|| {
        let mut world = World::new();
        world.add(&colliders, &mut ids).unwrap();
        igra::batch::shutdown();
        world
    });
    assert!((100..=200).contains(&(bytes / colliders.len())), "{bytes}");
    let vertices = Vec::from_iter(row(10_002));
    let indices = Vec::from_iter((0..10_000).map(|first| [first, first + 1, first + 2]));
    let (_mesh, bytes) = retained_bytes(|| Mesh::new(&vertices, &indices).unwrap());
    assert!((40..=80).contains(&(bytes / indices.len())), "{bytes}");
}

#[test]
fn an_edit_under_a_snapshot_copies_only_what_it_changes() {
    use testkit::allocations::retained_bytes;
    let _alone = alone();
    let (mut world, mut snapshot, mut ids) = (World::new(), World::new(), vec![0; 20_000]);
    let fixed = Vec::from_iter(colliders(ids.len()).into_iter().map(|collider| Collider::fixed(collider.body)));
    world.add(&fixed, &mut ids).unwrap();
    let field = Heightfield { columns: 600, rows: 600, heights: &vec![0.0; 360_000], solid: None, scale: Vec3::ONE };
    let terrain =
        world.add_one(Collider::fixed(Shape::mesh(Mesh::heightfield(&field).unwrap()).at(Vec3::ZERO))).unwrap();
    snapshot.copy_from(&world).unwrap();
    let ((), bytes) = retained_bytes(|| {
        world.move_to(&ids[..1], &[Vec3::ONE], None).unwrap();
        world.remove(&ids[1..2]).unwrap();
        let samples = Samples { x: 300, z: 300, columns: 3, rows: 3 };
        world.edit_heightfield(terrain, &HeightfieldEdit { samples, heights: Some(&[-1.0; 9]), solid: None }).unwrap();
    });
    // The whole takes 12 MB.
    assert!(bytes < 60_000, "{bytes}");
    assert_no_allocation_once_warm(|| {
        snapshot.copy_from(&world).unwrap();
        world.move_to(&ids[..1], &[Vec3::NEG_ONE], None).unwrap();
    });
}
