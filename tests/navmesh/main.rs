//! Navigation meshes against the visibility graph of the grids that they are cut from, and known cases.

mod cases;

use igra::glam::{Vec2, Vec3};
use igra::navmesh::*;
use igra::path::{Path, RouteRequest};
use igra::random::Random;
use igra::{NO_ID, Outcome};
use proptest::prelude::*;

const SIDE: usize = 14;

/// Open cells, no two of which meet at a corner alone.
struct Plan([[bool; SIDE]; SIDE]);

impl Plan {
    fn new(random: &mut Random) -> Self {
        let mut open = [[true; SIDE]; SIDE];
        for _ in 0..12 {
            let [x, y, width, height] = [SIDE as u32, SIDE as u32, 4, 4].map(|bound| random.below(bound) as usize);
            open.iter_mut()
                .skip(y)
                .take(height + 1)
                .for_each(|row| row.iter_mut().skip(x).take(width + 1).for_each(|cell| *cell = false));
        }
        let corners = || (1..SIDE).flat_map(|y| (1..SIDE).map(move |x| (x, y)));
        while let Some((x, y)) = corners().find(|&(x, y)| {
            open[y][x] == open[y - 1][x - 1] && open[y][x - 1] == open[y - 1][x] && open[y][x] != open[y][x - 1]
        }) {
            (open[y][x], open[y][x - 1]) = (true, true);
        }
        Self(open)
    }

    fn covers(&self, point: Vec2) -> bool {
        let is_open = |at: Vec2| {
            at.min_element() >= 0.0 && at.max_element() < SIDE as f32 && self.0[at.y as usize][at.x as usize]
        };
        [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
            .into_iter()
            .any(|nudge| is_open(point + Vec2::from(nudge) * 1e-3))
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) * 50.0) as usize + 1;
        (0..=steps).all(|step| self.covers(from.lerp(to, step as f32 / steps as f32)))
    }

    /// Runs of cells as quads, which leaves T-junctions, with every vertex repeated, winding mixed and slivers added.
    fn mesh(&self, random: &mut Random, place: impl Fn(Vec2) -> Vec3) -> NavMesh {
        let mut corners = Vec::new();
        for (y, row) in self.0.iter().enumerate() {
            let mut x = 0;
            while x < SIDE {
                let run = row[x..].iter().take(1 + random.below(6) as usize).take_while(|&&open| open).count();
                let [a, b, c, d] = [(x, y), (x + run, y), (x + run, y + 1), (x, y + 1)]
                    .map(|(x, y)| place(Vec2::new(x as f32, y as f32)));
                corners.extend(if random.below(2) == 0 { [a, b, c, a, d, c] } else { [a, d, b, b, d, c] });
                x += run.max(1);
            }
        }
        let triangles: Vec<[u32; 3]> =
            (0..corners.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
        NavMesh::new(&NavMeshSource::new(&corners, &triangles), &NavMeshOptions::default()).unwrap()
    }

    fn shortest(&self, start: Vec2, goal: Vec2) -> Option<f32> {
        let is_corner = |&point: &Vec2| {
            [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)]
                .into_iter()
                .filter(|&nudge| self.covers(point + Vec2::from(nudge)))
                .count()
                == 3
        };
        let lattice = (0..SIDE * SIDE).map(|index| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32));
        let mut left: Vec<(Vec2, f32)> =
            lattice.filter(is_corner).chain([goal]).map(|point| (point, f32::INFINITY)).chain([(start, 0.0)]).collect();
        loop {
            left.sort_by(|a, b| b.1.total_cmp(&a.1));
            let (point, cost) = left.pop().filter(|nearest| nearest.1.is_finite())?;
            if point == goal {
                return Some(cost);
            }
            for (other, best) in &mut left {
                if cost + point.distance(*other) < *best && self.is_clear(point, *other) {
                    *best = cost + point.distance(*other);
                }
            }
        }
    }
}

fn find(mesh: &NavMesh, start: Vec3, goal: Vec3, options: &NavPathOptions) -> (Path, Vec<NavStep>) {
    let (request, mut path) = ([RouteRequest { start, goal }], [Path::default()]);
    let mut steps = vec![NavStep::default(); mesh.find_paths(&request, options, &mut path, &mut []).unwrap()];
    mesh.find_paths(&request, options, &mut path, &mut steps).unwrap();
    (path[0], steps)
}

fn walk(mesh: &NavMesh, start: Vec3, goal: Vec3) -> NavWalk {
    let mut walks = [bytemuck::Zeroable::zeroed()];
    mesh.walk(&[RouteRequest { start, goal }], &NavPathOptions::default(), &mut walks).unwrap();
    walks[0]
}

fn nearest(mesh: &NavMesh, position: Vec3) -> NavPoint {
    let mut points = [NavPoint::NONE];
    mesh.nearest(&[position], f32::INFINITY, &mut points).unwrap();
    points[0]
}

fn level(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn flat(point: Vec3) -> Vec2 {
    Vec2::new(point.x, point.z)
}

#[test]
fn paths_stay_on_the_mesh_and_are_nearly_the_shortest() {
    let mut ratios = Vec::new();
    for seed in 0..60 {
        let random = &mut Random::new(seed);
        let plan = Plan::new(random);
        let mesh = plan.mesh(random, level);
        for query in 0..10 {
            // Half of the ends lie exactly on corners and edges.
            let snap = |point: Vec3| if query % 2 == 0 { point } else { (point * 2.0).round() / 2.0 };
            let [start, goal] = [(); 2].map(|()| snap(mesh.random_point(random).point));
            let ((path, steps), shortest) =
                (find(&mesh, start, goal, &NavPathOptions::default()), plan.shortest(flat(start), flat(goal)));
            assert_eq!(path.outcome.is_found(), shortest.is_some(), "seed {seed}, query {query}");
            let Some(shortest) = shortest.filter(|&length| length > 0.0) else { continue };
            assert!(steps[0].point.distance(start) < 1e-5 && steps[steps.len() - 1].point.distance(goal) < 1e-5);
            let legs = || steps.windows(2).map(|leg| (leg[0].point, leg[1].point));
            for (from, to) in legs() {
                assert!(plan.is_clear(flat(from), flat(to)), "seed {seed}, query {query}: {from} to {to}");
                assert_eq!(
                    walk(&mesh, from, to).end.outcome,
                    Outcome::FOUND,
                    "seed {seed}, query {query}: {from} to {to}"
                );
            }
            assert!(
                (legs().map(|(from, to)| from.distance(to)).sum::<f32>() - path.cost).abs() < 1e-3,
                "seed {seed}, query {query}"
            );
            ratios.push(path.cost / shortest);
        }
    }
    let (mean, worst) = (ratios.iter().sum::<f32>() / ratios.len() as f32, ratios.iter().copied().fold(0.0, f32::max));
    assert!(mean < 1.01 && worst < 1.2 && ratios.iter().all(|&ratio| ratio > 0.999), "mean {mean}, worst {worst}");
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn walks_and_nearest_points_agree_with_the_plan(seed: u64) {
        let random = &mut Random::new(seed);
        let plan = Plan::new(random);
        let mesh = plan.mesh(random, level);
        for _ in 0..10 {
            let (start, goal) = (mesh.random_point(random).point, Vec3::new(random.range(-2.0, 16.0), 0.0, random.range(-2.0, 16.0)));
            let NavWalk { end, normal } = walk(&mesh, start, goal);
            prop_assert!(plan.is_clear(flat(start), flat(end.point)));
            if end.outcome == Outcome::FOUND {
                prop_assert!(end.point.distance(goal) < 1e-3);
            } else {
                prop_assert!(normal.dot(goal - start) < 0.0 && (end.point - start).cross(goal - start).length() < 1e-2);
                prop_assert!(!plan.covers(flat(end.point - normal * 0.01)));
            }
            let cells = (0..SIDE * SIDE).filter(|cell| plan.0[cell / SIDE][cell % SIDE]).map(|cell| Vec2::new((cell % SIDE) as f32, (cell / SIDE) as f32));
            let least = cells.map(|corner| flat(goal).clamp(corner, corner + 1.0).distance(flat(goal))).fold(f32::INFINITY, f32::min);
            prop_assert!((nearest(&mesh, goal).point.distance(goal) - least).abs() < 1e-4);
        }
    }

    #[test]
    fn paths_hug_a_turned_and_folded_surface_however_they_are_sliced_or_saved(seed: u64) {
        let random = &mut Random::new(seed);
        let (plan, turn) = (Plan::new(random), Vec2::from_angle(random.unit()));
        let mesh = plan.mesh(random, |point| level(turn.rotate(point) + 100.0).with_y((point.y - 6.0).clamp(0.0, 3.0) * 0.5));
        let loaded = std::sync::Arc::new(NavMesh::load(&mesh.save().unwrap()).unwrap());
        let mut sliced = NavSearch::new(loaded);
        for _ in 0..5 {
            let ([start, goal], options) = ([(); 2].map(|()| mesh.random_point(random).point), NavPathOptions::default());
            let (path, steps) = find(&mesh, start, goal, &options);
            let unturn = |point: Vec3| Vec2::new(turn.x, -turn.y).rotate(flat(point) - 100.0);
            prop_assert_eq!(path.outcome.is_found(), plan.shortest(unturn(start), unturn(goal)).is_some());
            for (leg, share) in steps.windows(2).flat_map(|leg| [0.1, 0.5, 0.9].map(|share| (leg, share))) {
                let point = leg[0].point.lerp(leg[1].point, share);
                prop_assert!(nearest(&mesh, point).point.distance(point) < 5e-3 && leg[0].link == NO_ID, "{leg:?}");
            }
            sliced.start(&RouteRequest { start, goal }, &options).unwrap();
            while sliced.advance(3).unwrap().outcome == Outcome::IN_PROGRESS {}
            let mut sliced_steps = vec![NavStep::default(); sliced.steps(&mut [])];
            sliced.steps(&mut sliced_steps);
            prop_assert_eq!((sliced.advance(1).unwrap(), sliced_steps), (path, steps));
        }
    }
}
