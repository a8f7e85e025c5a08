use crate::{alone, assert_no_allocation_once_warm};
use bytemuck::Zeroable;
use igra::glam::Vec3;
use igra::navmesh::{NavMesh, NavMeshOptions, NavMeshSource, NavPathOptions};
use igra::path::RouteRequest;

#[test]
fn paths_and_walks_small_and_pooled() {
    let _alone = alone();
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z];
    let mesh =
        NavMesh::new(&NavMeshSource::new(&vertices, &[[0, 1, 2], [1, 2, 3]]), &NavMeshOptions::default()).unwrap();
    for count in [1, 410] {
        let (requests, options) =
            (vec![RouteRequest { start: vertices[0], goal: vertices[3] }; count], NavPathOptions::default());
        let (mut paths, mut walks, mut steps) =
            (vec![Zeroable::zeroed(); count], vec![Zeroable::zeroed(); count], vec![Zeroable::zeroed(); 2 * count]);
        assert_no_allocation_once_warm(|| {
            mesh.find_paths(&requests, &options, &mut paths, &mut steps).unwrap();
            mesh.walk(&requests, &options, &mut walks).unwrap();
        });
    }
}
