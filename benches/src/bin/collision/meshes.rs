//! Rays on meshes.

use crate::vector;
use igra_bench::abi::IgraRay;
use igra_bench::scenes::{Triangles, assert_agree};
use igra_bench::{Row, Suite};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

pub fn race(suite: &Suite) {
    for (index, triangles) in Triangles::all().into_iter().enumerate() {
        let name = format!("Rays on {}", triangles.name);
        if !suite.wants(&format!("{name}, two threads")) {
            continue;
        }
        let (mesh, rays) = (triangles.build(), triangles.rays(100_000));
        let peer = TriMesh::new(triangles.vertices.iter().copied().map(vector).collect(), triangles.indices).unwrap();
        let cast = |ray: &IgraRay| {
            let ray = Ray::new(vector(ray.origin), vector(ray.direction));
            peer.cast_local_ray_and_get_normal(&ray, f32::MAX, false).map(|hit| hit.time_of_impact)
        };
        let mut hits = bytemuck::zeroed_vec(rays.len());
        mesh.raycast(&rays, &mut hits);
        assert_agree(&hits, rays.iter().map(cast));
        let row = Row { name: &name, peer: "parry3d", items: rays.len(), target: 3.0 };
        suite.race(row, || mesh.raycast(&rays, &mut hits), || rays.iter().filter_map(cast).sum::<f32>());
        if index == 0 {
            suite.race_threads(&format!("{name}, two threads"), rays.len(), 1.7, |hits| mesh.raycast(&rays, hits));
        }
    }
}
