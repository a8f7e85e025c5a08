//! Meshes that are cut from grids of cells, against the grids' visibility graphs.

use crate::*;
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
            .any(|nudge| is_open(point + Vec2::from(nudge) * 4e-3))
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
        soup(&corners, &NavMeshOptions::default())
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

#[test]
fn paths_are_the_shortest_however_the_plan_is_turned_scaled_or_moved() {
    for seed in seeds(120) {
        let random = &mut Random::new(seed);
        let (plan, turn) =
            (Plan::new(random), Vec2::from_angle(if seed % 4 == 0 { 0.0 } else { random.range(0.0, 6.3) }));
        let (scale, origin) = [(1.0, 0.0), (1.0, 0.0), (100.0, 1e6), (1.0, 1e4)][seed as usize % 4];
        let place = |point: Vec2| level(turn.rotate(point) * scale + origin);
        let unplace = |point: Vec3| Vec2::new(turn.x, -turn.y).rotate(flat(point) - origin) / scale;
        let (mesh, slack) = (plan.mesh(random, place), 1e-3 + 2e-6 * origin / scale);
        for query in 0..10 {
            // Half of the ends lie exactly on corners and edges.
            let snap = |point: Vec2| if query % 2 == 0 { point } else { (point * 2.0).round() / 2.0 };
            let [start, goal] = [(); 2].map(|()| snap(unplace(anywhere(&mesh, random))));
            let (path, steps) = find(&mesh, place(start), place(goal), &NavPathOptions::default());
            let (shortest, case) = (plan.shortest(start, goal), format!("seed {seed}, {start} to {goal}"));
            assert_eq!(path.outcome.is_found(), shortest.is_some(), "{case}");
            let Some(shortest) = shortest else { continue };
            let exact = exact_cost(&mesh, place(start), place(goal), &NavPathOptions::default()) / scale;
            assert!((exact - shortest).abs() < slack + 1e-4 * shortest, "{case}: {exact} for {shortest}");
            assert!(
                (exact - slack..1.01 * exact + slack).contains(&(path.cost / scale)),
                "{case}: {path:?} for {exact}"
            );
            let ends = [steps[0], steps[steps.len() - 1]].map(|step| unplace(step.point));
            assert!(ends[0].distance(start) < slack && ends[1].distance(goal) < slack, "{case}");
            let legs = || steps.windows(2).map(|leg| (leg[0].point, leg[1].point));
            for (from, to) in legs() {
                assert!(plan.is_clear(unplace(from), unplace(to)), "{case}: {from} to {to}");
                assert_eq!(walk(&mesh, from, to).end.outcome, Outcome::FOUND, "{case}: {from} to {to}");
            }
            assert!(
                (legs().map(|(from, to)| from.distance(to)).sum::<f32>() - path.cost).abs() < slack * scale,
                "{case}"
            );
        }
    }
}

#[test]
fn floors_that_touch_at_a_corner_hide_no_way() {
    for seed in seeds(20) {
        let random = &mut Random::new(seed);
        let plan = Plan([(); SIDE].map(|()| [(); SIDE].map(|()| random.below(10) < 7)));
        let mesh = plan.mesh(random, level);
        let walls = walls::Walls::of(&mesh, &NavPathOptions::default());
        for _ in 0..6 {
            let [start, goal] = [(); 2].map(|()| anywhere(&mesh, random));
            let (path, shortest) =
                (find(&mesh, start, goal, &NavPathOptions::default()).0, walls.shortest(start, goal));
            assert!((path.cost - shortest.unwrap_or(0.0)).abs() < 2e-3, "seed {seed}: {path:?} for {shortest:?}");
        }
    }
}

#[test]
fn paths_over_a_real_level_have_their_published_lengths() {
    let Some(((vertices, triangles), routes)) = testkit::data::navigation_mesh() else { return };
    let source = NavMeshSource::new(bytemuck::cast_slice::<_, Vec3>(&vertices), &triangles);
    let mesh = NavMesh::new(&source, &NavMeshOptions::default()).unwrap();
    let (mut excess, count) = (0.0, routes.len());
    for (index, ([start, goal], length)) in routes.into_iter().enumerate() {
        let (start, goal, everyone) = (start.into(), goal.into(), NavPathOptions::default());
        let cost = find(&mesh, start, goal, &everyone).0.cost;
        assert!(
            (0.9999 * length - 1e-4..1.01 * length + 1e-4).contains(&cost),
            "{start} to {goal}: {cost} for {length}"
        );
        excess += (cost - length) / length.max(1.0);
        if index % 4 == 0 {
            let exact = exact_cost(&mesh, start, goal, &everyone);
            assert!((exact - length).abs() < 1e-4 * length + 1e-4, "{start} to {goal}: {exact} for {length}");
        }
    }
    assert!(excess < 1e-4 * count as f32, "{excess}");
}

proptest! {
    #![proptest_config(testkit::seeded(100))]

    #[test]
    fn walks_and_nearest_points_agree_with_the_plan(seed: u64) {
        let random = &mut Random::new(seed);
        let plan = Plan::new(random);
        let mesh = plan.mesh(random, level);
        for _ in 0..10 {
            let (start, goal) = (anywhere(&mesh, random), Vec3::new(random.range(-2.0, 16.0), 0.0, random.range(-2.0, 16.0)));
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
        let loaded = NavMesh::load(&mesh.save().unwrap()).unwrap();
        let mut sliced = NavSearch::default();
        for _ in 0..5 {
            let ([start, goal], options) = ([(); 2].map(|()| anywhere(&mesh, random)), NavPathOptions::default());
            let (path, steps) = find(&mesh, start, goal, &options);
            let unturn = |point: Vec3| Vec2::new(turn.x, -turn.y).rotate(flat(point) - 100.0);
            prop_assert_eq!(path.outcome.is_found(), plan.shortest(unturn(start), unturn(goal)).is_some());
            for (leg, share) in steps.windows(2).flat_map(|leg| [0.1, 0.5, 0.9].map(|share| (leg, share))) {
                let point = leg[0].point.lerp(leg[1].point, share);
                prop_assert!(nearest(&mesh, point).point.distance(point) < 5e-3 && leg[0].link == NO_ID, "{leg:?}");
            }
            sliced.start(&RouteRequest { start, goal }, &options).unwrap();
            while sliced.advance(&loaded, 3).unwrap().outcome == Outcome::IN_PROGRESS {}
            prop_assert_eq!((sliced.advance(&loaded, 1).unwrap(), sliced.steps().to_vec()), (path, steps));
        }
    }
}
