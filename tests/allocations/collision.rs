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
