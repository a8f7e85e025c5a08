//! Generated levels, of kinds that the published ones leave out.

use crate::Triangles;
use glam::{IVec2, Quat, Vec3, vec3};

fn add_box((vertices, indices): &mut Triangles, centre: Vec3, half: Vec3, angle: f32) {
    let quads = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
    let quads = quads.map(|quad| quad.map(|corner| corner + vertices.len() as u32));
    indices.extend(quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]));
    let corner = |bits: u32| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), half, -half);
    vertices.extend((0..8).map(|bits| centre + Quat::from_rotation_y(angle) * corner(bits)));
}

fn ground(side: f32) -> Triangles {
    let mut level = Triangles::default();
    add_box(&mut level, vec3(0.5 * side, -1.0, 0.5 * side), vec3(0.5 * side, 1.0, 0.5 * side), 0.0);
    level
}

/// Flat ground with a turned building on most plots of a grid, each 10 across.
pub fn town(plots: usize) -> Triangles {
    let (random, mut level) = (&mut fastrand::Rng::with_seed(7), ground(10.0 * plots as f32));
    for plot in 0..plots * plots {
        let centre = vec3((plot % plots) as f32 + 0.5, 0.0, (plot / plots) as f32 + 0.5) * 10.0;
        if random.f32() < 0.8 {
            add_box(
                &mut level,
                centre,
                vec3(1.0 + 3.0 * random.f32(), 1.6, 0.5 + 2.0 * random.f32()),
                3.0 * random.f32(),
            );
        }
    }
    level
}

/// Rooms 4 across, with a wall on half of the sides between them.
pub fn maze(rooms: i32) -> Triangles {
    let (random, mut level) = (&mut fastrand::Rng::with_seed(7), ground(4.0 * rooms as f32));
    for corner in (0..rooms * rooms).map(|room| IVec2::new(room % rooms, room / rooms).as_vec2() * 4.0) {
        for along in [Vec3::X, Vec3::Z].into_iter().filter(|_| random.bool()) {
            add_box(&mut level, vec3(corner.x, 0.0, corner.y) + 2.0 * along, 2.0 * along + vec3(0.2, 1.6, 0.2), 0.0);
        }
    }
    level
}

/// 115,200 triangles, each smaller than a cell of the bake.
pub fn fine_hills() -> Triangles {
    const SIDE: u32 = 241;
    let point = |at: u32| {
        let (x, z) = (0.2 * (at % SIDE) as f32, 0.2 * (at / SIDE) as f32);
        vec3(x, 1.5 * (0.2 * x).sin() * (0.15 * z).cos(), z)
    };
    let quads = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE != SIDE - 1);
    let indices = quads.flat_map(|at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]]);
    ((0..SIDE * SIDE).map(point).collect(), indices.collect())
}
