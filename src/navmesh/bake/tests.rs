//! Each step that works on vectors, against a slow and obvious version.

use super::extent::{Extent, NOTHING, STEPS, WHOLE};
use super::heightfield::{EAST, Heightfield, NORTH, NOWHERE, SOUTH, WEST};
use super::patch::BURIED;
use super::probes::{Brink, Prober, SEAM};
use super::raster::{ABSENT, Raster};
use super::recipe::Limits;
use super::triangles::{NO_FLOOR, Triangle};
use super::{erosion::Erosion, rims::Rim};
use crate::random::Random;
use glam::{DVec2, DVec3, IVec2, Quat, Vec3, Vec3Swizzles, vec3};

const SIZE: IVec2 = IVec2::new(21, 19);
const LIMITS: Limits = Limits { step: 0.3, stride: 0.5, height: 2.0, slack: 0.001, heights: [-1.0, 9.0], plane: None };

#[derive(Clone, Copy, Debug)]
struct Fragment {
    low: f32,
    high: f32,
    centre: f32,
    extent: Extent,
    triangle: Triangle,
}

fn columns() -> impl Iterator<Item = IVec2> {
    (0..SIZE.y).flat_map(|z| (0..SIZE.x).map(move |x| IVec2::new(x, z)))
}

fn rasterized(triangles: Vec<Triangle>) -> Raster {
    let mut raster = Raster::default();
    raster.triangles = triangles;
    raster.fill(SIZE, f32::MIN).unwrap();
    raster
}

fn fragments(raster: &Raster, column: IVec2) -> Vec<Fragment> {
    let lane = (column.y % 2 * 4 + column.x % 4) as usize;
    let all = raster.entries(raster.block_of(column))[1].iter().map(|entry| {
        let (packet, triangle) = (&raster.packets[entry.packet as usize], raster.triangles[entry.triangle as usize]);
        let (low, high, centre) = (packet.low[lane], packet.high[lane], packet.centre[lane]);
        Fragment { low, high, centre, extent: Extent(packet.extent[lane]), triangle }
    });
    all.filter(|fragment| fragment.high > ABSENT).collect()
}

/// The corners of a fragment's box.
fn box_of(fragment: &Fragment, column: IVec2) -> [DVec3; 2] {
    let side = |direction| f64::from(fragment.extent.reach(direction)) / f64::from(STEPS);
    let (x, z) = column.as_dvec2().into();
    [
        DVec3::new(x + 1.0 - side(WEST), fragment.low.into(), z + 1.0 - side(SOUTH)),
        DVec3::new(x + side(EAST), fragment.high.into(), z + side(NORTH)),
    ]
}

/// By Sutherland and Hodgman's method, to a column that is wider by a margin.
fn clipped(corners: [Vec3; 3], column: IVec2, margin: f64) -> Vec<DVec3> {
    let mut ring = corners.map(DVec3::from).to_vec();
    for (axis, sign) in [(0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)] {
        let room = |point: DVec3| 0.5 + margin + sign * (point[axis] - f64::from(column[axis / 2]) - 0.5);
        let edges = (0..ring.len()).map(|end| (ring[end], ring[(end + 1) % ring.len()]));
        let parts = edges.flat_map(|(a, b)| {
            let crossing = ((room(a) >= 0.0) != (room(b) >= 0.0)).then(|| a.lerp(b, room(a) / (room(a) - room(b))));
            [(room(a) >= 0.0).then_some(a), crossing]
        });
        ring = parts.flatten().collect();
    }
    ring
}

/// The height of a triangle's plane over a point, and how far inside it that is.
fn over(corners: [Vec3; 3], point: DVec2) -> (f64, f64) {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3().xz() - point);
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = weights / weights.element_sum();
    (weights.dot(corners.map(|corner| f64::from(corner.y)).into()), weights.min_element())
}

/// Tiny or far larger than the window; anyhow, upright, with corners on the grid, or within rounding of a cell's side.
fn any_corners(random: &mut Random) -> [Vec3; 3] {
    let (middle, size) =
        (vec3(10.0, 0.0, 9.0) + random.direction() * 11.0, [0.3, 2.0, 9.0, 500.0][random.below(4) as usize]);
    let [a, b, c] = [(); 3].map(|()| middle + random.direction() * size);
    match random.below(6) {
        0 => [a, b, b.with_y(c.y)],
        1 => [a, b, c].map(Vec3::round),
        2 => [a, b, c].map(|corner| corner.with_x(middle.x.round() + random.range(-2e-6, 2e-6))),
        3 => [a, b, c].map(|corner| corner.with_z(middle.z.round() + random.range(-2e-6, 2e-6))),
        _ => [a, b, c],
    }
}

/// Overlapping slabs and stairs, level or tilted, of which some are solid.
fn clutter(random: &mut Random) -> Raster {
    let mut triangles = Vec::new();
    for slab in 0..14 {
        let (half, winding) =
            (vec3(random.range(1.0, 9.0), random.range(0.05, 0.6), random.range(1.0, 9.0)), random.below(2) as i8);
        let middle = vec3(random.range(0.0, 21.0), random.range(0.0, [1.0, 6.0][slab % 2]), random.range(0.0, 19.0));
        let (turn, tilt) = (Quat::from_rotation_y(random.range(0.0, 6.3)), [0.0, 0.2][slab / 2 % 2]);
        let corner = |bits: usize| {
            let own = Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), half, -half);
            middle + turn * own + Vec3::Y * tilt * own.x
        };
        let quads = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];
        for (face, [a, b, c, d]) in quads.into_iter().enumerate() {
            let (area, winding) = if face == 0 { (slab as u8 % 3, winding) } else { (NO_FLOOR, -winding) };
            triangles.extend([[a, b, c], [a, c, d]].map(|own| Triangle { corners: own.map(corner), area, winding }));
        }
    }
    rasterized(triangles)
}

fn field_of(raster: &Raster) -> Heightfield {
    let mut field = Heightfield::default();
    field.fill(&LIMITS, raster).unwrap();
    field
}

fn samples(field: &Heightfield) -> impl Iterator<Item = u32> {
    (0..field.len() as u32).filter(|&sample| field.patch(sample).0.ceiling[sample as usize % 8] > ABSENT)
}

#[test]
fn fragments_hold_all_of_a_triangle_and_no_more() {
    let (random, mut held) = (&mut Random::new(1), 0);
    for _ in 0..1500 {
        let corners = any_corners(random);
        let raster = rasterized(vec![Triangle { corners, area: 0, winding: 0 }]);
        let error = 5e-4 + 3e-6 * corners.map(|corner| f64::from(corner.abs().max_element())).into_iter().sum::<f64>();
        let boxes =
            Vec::from_iter(columns().map(|column| fragments(&raster, column).first().map(|own| box_of(own, column))));
        for (column, own) in columns().zip(&boxes) {
            if let Some([low, high]) = *own {
                let (ring, slack) = (clipped(corners, column, error), DVec3::new(0.008, 0.0, 0.008) + error);
                let [least, most] = [DVec3::min, DVec3::max].map(|pick| ring.iter().copied().reduce(pick).unwrap());
                assert!(low.cmpge(least - slack).all() && high.cmple(most + slack).all(), "{corners:?} in {column}");
            }
            // A point on a cell's side may be held by the next.
            let is_inner = column.min_element() > 0 && (SIZE - column).min_element() > 1;
            for point in clipped(corners, column, 0.0).into_iter().filter(|_| is_inner) {
                let holds = |[low, high]: &[DVec3; 2]| point.clamp(*low, *high).distance(point) <= error;
                let near = [-SIZE.x, 0, SIZE.x].into_iter().flat_map(|row| [row - 1, row, row + 1]);
                let mut near = near.filter_map(|step| boxes[(column.y * SIZE.x + column.x + step) as usize]);
                assert!(near.any(|own| holds(&own)), "{corners:?} at {point}");
                held += 1;
            }
        }
    }
    assert!(held > 50_000, "{held}");
}

#[test]
fn each_centre_is_in_one_triangle_of_a_fan() {
    let random = &mut Random::new(2);
    for round in 0..300 {
        // Edges through centres are the hard case.
        let snap = |point: Vec3| if round % 2 == 0 { point.floor() + 0.5 } else { point };
        let (hub, reach) = (snap(vec3(10.0, 0.0, 9.0) + random.direction() * 5.0), [40.0, 3000.0][round / 2 % 2]);
        let start = if round % 3 == 0 { 0.0 } else { random.range(0.0, 6.3) };
        let turn = |spoke: u8| Quat::from_rotation_y(start + f32::from(spoke) * std::f32::consts::FRAC_PI_4);
        let ring =
            Vec::from_iter((0..8).map(|spoke| snap(hub + turn(spoke) * vec3(reach, random.range(-9.0, 9.0), 0.0))));
        let fan =
            (0..8).map(|spoke| Triangle { corners: [hub, ring[spoke], ring[(spoke + 1) % 8]], area: 0, winding: 0 });
        let raster = rasterized(fan.collect());
        for column in columns() {
            let found = Vec::from_iter(fragments(&raster, column).into_iter().filter(|own| own.centre > ABSENT));
            assert_eq!(found.len(), 1, "round {round}, {column}");
            let (height, inside) = over(found[0].triangle.corners, column.as_dvec2() + 0.5);
            assert!(inside > -1e-5 && (height - f64::from(found[0].centre)).abs() < 1e-3, "round {round}, {column}");
        }
    }
}

/// Each floor's height, span and ceiling, and then its floor, kind and wall.
fn floors_of(fragments: &[Fragment]) -> Vec<([f32; 4], [u32; 3])> {
    let mut treads = Vec::from_iter(fragments.iter().filter(|own| own.triangle.is_floor()));
    let rank =
        |own: &Fragment| if own.centre > ABSENT { (true, own.centre) } else { (false, 0.5 * (own.low + own.high)) };
    let mut floors = Vec::new();
    while let Some(best @ (_, height)) = treads.iter().map(|own| rank(own)).max_by(|a, b| a.partial_cmp(b).unwrap()) {
        let (mut low, mut high, mut top, mut floor, mut area) = (height, height, height, NOTHING, 0);
        while let Some(place) = treads.iter().position(|own| {
            own.low <= (height + LIMITS.stride).min(high + LIMITS.step)
                && own.high >= (height - LIMITS.stride).max(low - LIMITS.step)
        }) {
            let own = treads.remove(place);
            (low, high, floor) = (low.min(own.low), high.max(own.high), floor | own.extent);
            if rank(own) == best {
                (top, area) = (top.max(own.high), area.max(own.triangle.area));
            }
        }
        let (clear, steps) =
            ((high + LIMITS.slack).max(top + LIMITS.step), height - LIMITS.step..=height + LIMITS.step);
        let (mut ceiling, mut wall, mut winding) = (f32::MAX, NOTHING, 0);
        for own in fragments {
            winding += if own.centre > clear { own.triangle.winding } else { 0 };
            if own.low >= height + LIMITS.height {
                ceiling = ceiling.min(own.low);
            } else if own.high > clear {
                wall |= own.extent;
            }
            if own.high > own.low.max(height) && steps.contains(&own.low) && steps.contains(&own.high) {
                floor |= own.extent;
            }
        }
        let is_free = if wall == NOTHING { winding <= 0 } else { wall != WHOLE };
        if is_free && (LIMITS.heights[0]..=LIMITS.heights[1]).contains(&height) {
            let kind = u32::from(area) | if winding > 0 { BURIED } else { 0 };
            floors.push(([height, low, high, ceiling], [floor.0, kind, wall.0]));
        }
    }
    floors
}

#[test]
fn floors_and_links_are_those_of_each_column_alone() {
    let mut linked = 0;
    for seed in 0..60 {
        let raster = clutter(&mut Random::new(seed));
        let field = field_of(&raster);
        let of = |sample: u32| {
            let (own, lane) = field.patch(sample);
            (
                [own.height, own.low, own.high, own.ceiling].map(|row| row[lane]),
                [own.floor, own.kind, own.wall].map(|row| row[lane]),
            )
        };
        let mut by_column = std::collections::BTreeMap::<_, Vec<u32>>::new();
        samples(&field).for_each(|sample| by_column.entry(field.column(sample).to_array()).or_default().push(sample));
        let within = |column: IVec2| by_column.get(&column.to_array()).into_iter().flatten().copied();
        for column in columns() {
            assert_eq!(
                Vec::from_iter(within(column).map(of)),
                floors_of(&fragments(&raster, column)),
                "seed {seed}, {column}"
            );
            for (way, behind) in [(WEST, IVec2::X), (SOUTH, IVec2::Y)] {
                let rank = |own: u32, other: u32| {
                    let (([a, a_low, a_high, a_top], own), ([b, b_low, b_high, b_top], other)) = (of(own), of(other));
                    let cover = u32::from(Extent(own[0]).reach(way)) + u32::from(Extent(other[0]).reach(way ^ 2));
                    let can_step =
                        (a - b).abs() <= LIMITS.stride && (a_low - b_high).max(b_low - a_high) <= LIMITS.step;
                    (can_step && a_top.min(b_top) - a.max(b) >= LIMITS.height && cover >= STEPS.into())
                        .then(|| ((own[1] ^ other[1]) & BURIED, (a - b).abs().to_bits()))
                };
                let choice =
                    |own: u32| within(column - behind).filter_map(|other| Some((rank(own, other)?, other))).min();
                for own in within(column) {
                    let is_kept = |&(mine, other): &(_, u32)| {
                        within(column).all(|rival| {
                            choice(rival).is_none_or(|(its, wanted)| wanted != other || (mine, own) <= (its, rival))
                        })
                    };
                    let other = choice(own).filter(is_kept).map_or(NOWHERE, |(_, other)| other);
                    assert_eq!(field.links[own as usize][way], other, "seed {seed}, {column}");
                    assert_eq!(field.links[other as usize][way ^ 2], if other == NOWHERE { NOWHERE } else { own });
                    linked += usize::from(other != NOWHERE);
                }
            }
        }
    }
    assert!(linked > 20_000, "{linked}");
}

#[test]
fn sweeps_find_the_distances_that_walks_do() {
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let (field, limit) = (field_of(&clutter(random)), [2.4, 3.31, 4.4, 11.0][seed as usize % 4]);
        let (mut expected, mut rims) = (vec![limit * limit; field.len()], Vec::new());
        for sample in Vec::from_iter(samples(&field).filter(|_| random.below(60) == 0)) {
            let [x, z, wide, long] = [(); 4].map(|()| random.below(65) as u8);
            let offset = IVec2::new(random.below(3) as i32, random.below(3) as i32) - 1;
            rims.push(Rim { sample, extent: Extent::new([x, z, x + wide, z + long]), offset });
            let [low, high] = [[x, z], [x + wide, z + long]]
                .map(|sides| glam::Vec2::from(sides.map(f32::from)) / f32::from(STEPS) - 0.5 + offset.as_vec2());
            for (x, z) in (-13..=13).flat_map(|x: i32| (-13..=13).map(move |z: i32| (x, z))) {
                let walk = |from: u32, way: usize, count: i32| {
                    (0..count.abs()).fold(from, |at, _| field.links[at as usize][if count < 0 { way ^ 2 } else { way }])
                };
                let (known, at) =
                    (&mut expected[walk(walk(sample, EAST, x), NORTH, z) as usize], IVec2::new(x, z).as_vec2());
                *known = at.clamp(low, high).distance_squared(at).min(*known);
            }
        }
        let mut erosion = Erosion::default();
        assert_eq!(erosion.measure(&field, &rims, limit).unwrap()[1..], expected[1..], "seed {seed}");
        assert!(expected[1..].iter().any(|&square| square < 1.0), "seed {seed}");
    }
}

/// Whether a point of a brink is too high, with every probe tried on every triangle.
fn is_too_high(raster: &Raster, brink: &Brink, point: DVec3) -> bool {
    let (step, slack) = (f64::from(LIMITS.step), f64::from(LIMITS.slack));
    // Its height, whether it is floor, and the height of its plane at the edge.
    let ground = |distance: f64| {
        let surfaces = raster.triangles.iter().filter_map(|triangle| {
            let (height, inside) = over(triangle.corners, point.xz() + brink.outward * distance);
            (inside >= 0.0 && height <= brink.top.into())
                .then(|| (height, triangle.is_floor(), over(triangle.corners, point.xz()).0))
        });
        surfaces.max_by(|a, b| a.partial_cmp(b).unwrap())
    };
    let mut probes = (1..=12).map(|count| (count, ground(f64::from(count) / 8.0)));
    let Some((count, Some(foot))) = probes.find(|(_, ground)| ground.is_none_or(|ground| ground.1)) else {
        return false;
    };
    let foot = if count == 1 { foot.2 } else { foot.0 };
    let mut beyond = probes.take_while(|(count, _)| *count <= 4).filter_map(|(_, ground)| ground);
    !ground(SEAM).is_some_and(|ground| ground.1 && ground.2 >= point.y - slack)
        && point.y - foot > step
        && !beyond.any(|ground| ground.1 && ground.2 >= (point.y - step).max(foot + 0.5 * step))
}

#[test]
fn eight_probes_at_once_agree_with_one_at_a_time() {
    let (mut prober, mut outcomes) = (Prober::default(), [0; 2]);
    for seed in 0..40 {
        let random = &mut Random::new(seed);
        let raster = clutter(random);
        for [a, b, c] in raster.triangles.iter().filter(|own| own.is_floor()).map(|own| own.corners.map(DVec3::from)) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (start, along) = (from.lerp(to, random.range(0.0, 0.5).into()), (to - from).normalize());
                if start.xz().min_element() < 3.0 || start.xz().max_element() > 16.0 {
                    continue;
                }
                let brink = Brink {
                    ends: [start, start + along],
                    outward: along.xz().perp().normalize(),
                    top: start.y as f32 + 0.5,
                };
                let found = prober.too_high(&raster, &brink, LIMITS.step, LIMITS.slack).unwrap();
                for probe in 0..8 {
                    let expected = is_too_high(&raster, &brink, start + along * (f64::from(probe) + 0.5) / 8.0);
                    assert_eq!(found >> probe & 1 == 1, expected, "seed {seed}, {start}");
                    outcomes[usize::from(expected)] += 1;
                }
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
