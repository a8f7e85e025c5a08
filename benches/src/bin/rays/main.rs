//! Incoherent rays and mesh builds against Embree.

mod embree;

use bytemuck::{Zeroable, cast, cast_slice};
use embree::{Device, Scene};
use glam::Vec3;
use igra_bench::abi::*;
use igra_bench::scenes::{self, Mesh, Triangles, World, assert_agree, point};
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
    let mut singly = bytemuck::zeroed_vec(rays.len());
    rays.chunks(1).zip(singly.chunks_mut(1)).for_each(|(ray, hit)| igra(ray, hit));
    assert!(cast_slice::<_, u8>(&hits) == cast_slice(&singly), "{name}: a batch and single rays differ");
    let embree = || rays.iter().filter_map(|ray| scene.cast(ray)).sum::<f32>();
    suite.race(Row { name, peer: "Embree", items: rays.len(), target }, || igra(rays, &mut hits), embree);
    let row = Row { name: &format!("{name}, one per call"), peer: "Embree", items: rays.len(), target: 1.0 };
    suite.race(row, || rays.chunks(1).for_each(|ray| igra(ray, &mut hits)), embree);
}

fn meshes(suite: &Suite, device: &Device) {
    for triangles in Triangles::all() {
        let (name, scene) =
            (format!("Rays on {}", triangles.name), || device.triangles(&triangles.vertices, &triangles.indices));
        let mesh = triangles.build();
        race(suite, &name, 1.0, &triangles.rays(RAYS), |rays, hits| mesh.raycast(rays, hits), &scene());
        let row = Row { name: &format!("Build of {}", triangles.name), peer: "Embree", items: 1, target: 1.0 };
        suite.race(row, || triangles.build(), scene);
    }
}

/// Embree gets the same triangles as a mesh. Rays start among the hills, as shots do, or above them, as picks do.
fn heightfield(suite: &Suite, device: &Device) {
    let triangles = Triangles::hills();
    let (field, scene) = (Mesh::hills(), device.triangles(&triangles.vertices, &triangles.indices));
    let among = triangles.rays(RAYS);
    let from_above = |ray: &IgraRay| IgraRay {
        origin: IgraVec3 { y: 20.0, ..ray.origin },
        direction: IgraVec3 { y: -ray.direction.y.abs(), ..ray.direction },
        ..*ray
    };
    for (from, rays) in [("among its hills", &among), ("above", &among.iter().map(from_above).collect())] {
        let name = format!("Rays on {} from {from}", triangles.name);
        race(suite, &name, 1.0, rays, |rays, hits| field.raycast(rays, hits), &scene);
    }
}

/// Embree has no boxes, so each is six quads.
fn solids(suite: &Suite, device: &Device) {
    let random = &mut fastrand::Rng::with_seed(11);
    let solids = Vec::from_iter((0..10_000).map(|_| (point(random) * 50.0, point(random) * 0.3 + 0.7)));
    let race_on = |name: &str, target, body: &dyn Fn(Vec3) -> IgraBody, scene: Scene| {
        let world = World::new(&Vec::from_iter(
            solids.iter().map(|(center, size)| IgraBody { position: cast(*center), ..body(*size) }),
        ));
        // Embree's shapes are hollow, so rays that start inside one are left out.
        let (rays, mut hits) = (scenes::rays(RAYS, Vec3::ZERO, Vec3::splat(50.0)), bytemuck::zeroed_vec(RAYS));
        world.raycast(&rays, &mut hits);
        let outside = Vec::from_iter(rays.into_iter().zip(hits).filter(|(_, hit)| hit.flags == 0).map(|(ray, _)| ray));
        race(suite, name, target, &outside, |rays, hits| world.raycast(rays, hits), &scene);
    };
    let spheres = device.spheres(&Vec::from_iter(solids.iter().map(|(center, size)| center.extend(size.x))));
    race_on("Rays on 10k spheres", 1.15, &|size| IgraBody { radius: size.x, ..IgraBody::zeroed() }, spheres);

    let sign = |corner: u32| Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
    let corners =
        Vec::from_iter(solids.iter().flat_map(|(center, size)| (0..8).map(move |corner| center + size * sign(corner))));
    let faces = [[0, 2, 6, 4], [1, 3, 7, 5], [0, 1, 5, 4], [2, 3, 7, 6], [0, 1, 3, 2], [4, 5, 7, 6]];
    let quads = Vec::from_iter(
        (0..solids.len() as u32).flat_map(|solid| faces.map(|face| face.map(|corner| 8 * solid + corner))),
    );
    let cuboid = |size| IgraBody { kind: IGRA_SHAPE_BOX, b: cast(size), ..IgraBody::zeroed() };
    race_on("Rays on 10k boxes", 1.0, &cuboid, device.quads(&corners, &quads));
}

fn main() {
    let (suite, device) = (Suite::start(), Device::new());
    meshes(&suite, &device);
    heightfield(&suite, &device);
    solids(&suite, &device);
}
