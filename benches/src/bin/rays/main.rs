//! Incoherent rays and mesh builds against Embree.

mod embree;

use embree::{Device, Scene};
use igra_bench::abi::{IgraHit, IgraRay};
use igra_bench::scenes::{Triangles, assert_agree};
use igra_bench::{Row, Suite};

const RAYS: usize = 100_000;

fn race(
    suite: &Suite,
    name: &str,
    target: f64,
    rays: &[IgraRay],
    igra: impl Fn(&[IgraRay], &mut [IgraHit]),
    scene: &Scene,
) {
    let mut hits = bytemuck::zeroed_vec(rays.len());
    igra(rays, &mut hits);
    assert_agree(&hits, rays.iter().map(|ray| scene.cast(ray)));
    let embree = || rays.iter().filter_map(|ray| scene.cast(ray)).sum::<f32>();
    suite.race(Row { name, peer: "Embree", items: rays.len(), target }, || igra(rays, &mut hits), embree);
    let row = Row { name: &format!("{name}, one per call"), peer: "Embree", items: rays.len(), target: 0.0 };
    suite.race(row, || rays.chunks(1).for_each(|ray| igra(ray, &mut hits)), embree);
}

fn meshes(suite: &Suite, device: &Device) {
    for triangles in Triangles::all() {
        let (name, scene) =
            (format!("Rays on {}", triangles.name), || device.triangles(&triangles.vertices, &triangles.indices));
        if suite.wants(&name) {
            let mesh = triangles.build();
            race(suite, &name, 1.0, &triangles.rays(RAYS), |rays, hits| mesh.raycast(rays, hits), &scene());
        }
        let row = Row { name: &format!("Build of {}", triangles.name), peer: "Embree", items: 1, target: 1.0 };
        suite.race(row, || triangles.build(), scene);
    }
}

fn main() {
    let (suite, device) = (Suite::start(), Device::new());
    meshes(&suite, &device);
}
