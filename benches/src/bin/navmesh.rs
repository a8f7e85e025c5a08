//! Paths on navigation meshes against polyanya, which also gives the shortest lengths.

use igra_bench::abi::{IGRA_FOUND, IgraNavMesh, IgraNavStep, IgraPath};
use igra_bench::{Row, Suite, call};
use polyanya::Triangulation;
use polyanya_glam::Vec2;
use std::ptr::null;

const PATHS: usize = 200;

/// A square with a turned box in most cells of a grid.
fn field(cells: usize, random: &mut fastrand::Rng) -> Triangulation {
    let side = cells as f32 * 10.0;
    let mut field = Triangulation::from_outer_edges(&[Vec2::ZERO, Vec2::X * side, Vec2::splat(side), Vec2::Y * side]);
    for cell in 0..cells * cells {
        let center = Vec2::new((cell % cells) as f32, (cell / cells) as f32) * 10.0 + 5.0;
        let (turn, half) =
            (Vec2::from_angle(random.f32() * 3.0), Vec2::new(1.0 + random.f32() * 3.0, 0.5 + random.f32() * 2.0));
        if random.f32() < 0.8 {
            field.add_obstacle(
                [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                    .map(|corner| center + turn.rotate(half * Vec2::from(corner))),
            );
        }
    }
    field
}

fn race(suite: &Suite, cells: usize) {
    let random = &mut fastrand::Rng::with_seed(7);
    let mut theirs = field(cells, random).as_navmesh();
    let vertices: Vec<[f32; 3]> =
        theirs.layers[0].vertices.iter().map(|vertex| [vertex.coords.x, 0.0, vertex.coords.y]).collect();
    let triangles: Vec<[u32; 3]> =
        theirs.layers[0].polygons.iter().map(|polygon| polygon.vertices[..].try_into().unwrap()).collect();
    let mut ours = IgraNavMesh { bits: 0 };
    let (corners, indices) = (vertices.as_ptr().cast(), triangles.as_ptr().cast());
    call!(igra_navmesh_create(
        corners,
        12,
        vertices.len() as u32,
        indices,
        triangles.len() as u32,
        null(),
        null(),
        0,
        null(),
        &mut ours
    ));
    while theirs.merge_polygons() {}
    theirs.bake();

    let mut point = || {
        triangles[random.usize(..triangles.len())]
            .map(|index| glam::Vec3::from(vertices[index as usize]))
            .iter()
            .sum::<glam::Vec3>()
            / 3.0
    };
    let requests: Vec<[glam::Vec3; 2]> = (0..PATHS).map(|_| [point(), point()]).collect();
    let polyanya = |[start, goal]: &[glam::Vec3; 2]| {
        theirs.path(Vec2::new(start.x, start.z), Vec2::new(goal.x, goal.z)).unwrap().length
    };
    let igra = |paths: &mut [IgraPath], steps: &mut [IgraNavStep]| {
        let (from, to) = (requests.as_ptr().cast(), steps.as_mut_ptr());
        call!(igra_navmesh_find_paths(
            ours,
            from,
            PATHS as u32,
            null(),
            paths.as_mut_ptr(),
            to,
            steps.len() as u32,
            &mut 0
        ));
    };
    let (mut paths, mut steps) =
        (vec![bytemuck::Zeroable::zeroed(); PATHS], vec![bytemuck::Zeroable::zeroed(); 200 * PATHS]);
    igra(&mut paths, &mut steps);
    let excess = requests.iter().zip(&paths).map(|(request, path)| {
        let shortest = polyanya(request);
        assert!(path.outcome == IGRA_FOUND && path.cost >= shortest * 0.9999);
        f64::from(path.cost / shortest.max(1e-9) - 1.0).max(0.0)
    });
    let (sum, worst) = excess.fold((0.0, 0.0), |(sum, worst), excess| (sum + excess, excess.max(worst)));
    let name = format!("Paths on a mesh of {} triangles", triangles.len());
    suite.agree_within(&format!("{name}: mean length over the shortest"), sum / PATHS as f64 * 100.0, 0.1, "%");
    suite.agree_within(&format!("{name}: worst length over the shortest"), worst * 100.0, 1.0, "%");
    let row = Row { name: &name, peer: "polyanya", items: PATHS, target: 2.0 };
    suite.race(row, || igra(&mut paths, &mut steps), || requests.iter().map(polyanya).sum::<f32>());
}

fn main() {
    let suite = Suite::start();
    [8, 40].into_iter().for_each(|cells| race(&suite, cells));
}
