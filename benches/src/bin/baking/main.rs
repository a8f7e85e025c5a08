//! Baking, carving, paths and crowds against Recast, DetourTileCache, Detour and DetourCrowd.

mod crowds;
mod igra;
mod levels;
mod recast;

use bytemuck::Zeroable;
use glam::{Quat, Vec3};
use igra_bench::abi::{IGRA_FOUND, IgraNavHit, IgraNavStep, IgraPath};
use igra_bench::{Row, Suite};
use levels::{fine_hills, maze, town};

type Triangles = (Vec<Vec3>, Vec<[u32; 3]>);

const PATHS: usize = 200;
const OBSTACLE_RADIUS: f32 = 0.5;
const OBSTACLE_HEIGHT: f32 = 2.0;

fn area([a, b, c]: &[Vec3; 3]) -> f64 {
    f64::from((b - a).cross(c - a).y.abs())
}

/// Evenly over the triangles.
fn sample(triangles: &[[Vec3; 3]], count: usize) -> Vec<Vec3> {
    let (random, mut total) = (&mut fastrand::Rng::with_seed(1), 0.0);
    let sums = Vec::from_iter(triangles.iter().map(area).map(|area| (total += area, total).1));
    let point = |_| {
        let (mark, u, v) = (random.f64() * total, random.f32().sqrt(), random.f32());
        let [a, b, c] = triangles[sums.partition_point(|&sum| sum < mark)];
        a.lerp(b.lerp(c, v), u)
    };
    (0..count).map(point).collect()
}

fn percent(items: impl Iterator<Item = bool>) -> f64 {
    let (hits, count) =
        items.fold((0.0, 0.0), |(hits, count), is_hit| (hits + f64::from(u8::from(is_hit)), count + 1.0));
    100.0 * hits / count
}

/// A level, with each side's mesh of it.
struct Scene {
    name: String,
    triangles: Triangles,
    level: igra::Level,
    ours: igra::Mesh,
    theirs: recast::Mesh,
    /// On the peer's mesh.
    points: Vec<Vec3>,
}

impl Scene {
    fn new(name: &str, triangles: Triangles, tile_cells: i32) -> Self {
        let (level, theirs) = (igra::Level::new(&triangles), recast::Level::new(&triangles, tile_cells).bake());
        Self {
            name: name.to_owned(),
            ours: level.bake(),
            points: sample(&theirs.triangles(), 10_000),
            triangles,
            level,
            theirs,
        }
    }

    fn shared_points(&self) -> Vec<Vec3> {
        self.points.iter().copied().filter(|point| self.ours.covers(*point)).collect()
    }

    fn compare(&self, suite: &Suite) {
        // Of the two bakes that are raced, the one that differs more.
        let in_tiles = sample(&recast::Level::new(&self.triangles, 64).bake().triangles(), self.points.len());
        let lacking = |points: &[Vec3]| percent(points.iter().map(|point| !self.ours.covers(*point)));
        let missed = lacking(&self.points).max(lacking(&in_tiles));
        suite.agree_within(&format!("{}: Recast's floor that Igra lacks", self.name), missed, 3.0, "%");
        let mut errors = Vec::from_iter(
            sample(&self.ours.triangles(), 10_000).into_iter().map(|point| self.level.height_error(point)),
        );
        errors.sort_by(f32::total_cmp);
        suite.agree_within(&format!("{}: error in height, 95th percentile", self.name), errors[9500].into(), 0.2, "m");
    }

    fn weigh(&self, suite: &Suite, name: &str) {
        let theirs = recast::Level::new(&self.triangles, 64).bake().bytes();
        let (before, _kept) = (igra::allocated_bytes(), self.level.bake());
        let ratio = (igra::allocated_bytes() - before) as f64 / theirs as f64;
        suite.at_most(&format!("Memory of {name} against Detour's data"), ratio, 2.0, "×");
    }

    /// Both sides start from the triangles, and keep nothing from one bake to the next.
    fn race_baking(&self, suite: &Suite) {
        for (kind, tile_cells, target) in [("whole", 0, 2.0), ("in tiles", 64, 3.0)] {
            suite.race(
                Row { name: &format!("Bake {}", self.name), peer: &format!("Recast, {kind}"), items: 1, target },
                || igra::Level::new(&self.triangles).bake(),
                || recast::Level::new(&self.triangles, tile_cells).bake(),
            );
        }
    }

    fn race_paths(&self, suite: &Suite, target: f64) {
        let name = format!("Paths on {}", self.name);
        if !suite.wants(&name) {
            return;
        }
        let points = self.shared_points();
        let joined = points.as_chunks().0.iter().filter_map(|ends| Some((*ends, self.theirs.path(ends)?)));
        let (requests, lengths): (Vec<_>, Vec<_>) = joined.take(PATHS).unzip();
        let (mut paths, mut steps) = (vec![IgraPath::zeroed(); PATHS], vec![IgraNavStep::zeroed(); 500 * PATHS]);
        self.ours.paths(&requests, &mut paths, &mut steps);
        let unjoined = percent(paths.iter().map(|path| path.outcome != IGRA_FOUND));
        suite.agree_within(&format!("{name}: ends that only Recast joins"), unjoined, 0.0, "%");
        let corners = paths.iter().flat_map(|path| steps[path.offset as usize..][..path.count as usize].windows(2));
        let legs = corners.map(|leg| (leg[0].point.x - leg[1].point.x).hypot(leg[0].point.z - leg[1].point.z));
        let length = 100.0 * legs.sum::<f32>() / lengths.iter().sum::<f32>();
        assert!(length > 90.0, "{name}: at {length}% of Detour's length, they cannot be going round the same walls");
        suite.agree_within(&format!("{name}: length against Detour's"), length.into(), 100.0, "%");
        let theirs = || requests.iter().filter_map(|ends| self.theirs.path(ends)).sum::<f32>();
        suite.race(
            Row { name: &name, peer: "Detour", items: PATHS, target },
            || self.ours.paths(&requests, &mut paths, &mut steps),
            theirs,
        );
    }

    fn race_raycasts(&self, suite: &Suite) {
        let (points, random) = (&self.shared_points()[..1000], &mut fastrand::Rng::with_seed(2));
        let shifts = Vec::from_iter(points.iter().map(|_| Quat::from_rotation_y(6.3 * random.f32()) * Vec3::X * 10.0));
        let (ours, theirs): (Vec<_>, Vec<_>) =
            points.iter().map(|point| (self.ours.locate(*point), self.theirs.locate(*point))).unzip();
        let mut hits = vec![IgraNavHit::zeroed(); points.len()];
        let shares = || theirs.iter().zip(&shifts).map(|(start, shift)| self.theirs.raycast(*start, *shift));
        self.ours.raycast(&ours, &shifts, &mut hits);
        let alike = percent(hits.iter().zip(shares()).map(|(hit, share)| (hit.distance - 10.0 * share).abs() < 1.0));
        assert!(alike > 80.0, "{}: only {alike}% of raycasts end together", self.name);
        let row = Row { name: &format!("Raycasts on {}", self.name), peer: "Detour", items: points.len(), target: 1.0 };
        suite.race(row, || self.ours.raycast(&ours, &shifts, &mut hits), || shares().sum::<f32>());
    }

    fn carve(&self, feet: &[Vec3]) {
        feet.iter().for_each(|foot| self.ours.with_obstacle(*foot, || ()));
    }

    fn race_carving(&self, suite: &Suite) {
        let (feet, cache) = (&self.shared_points()[..100], recast::Level::new(&self.triangles, 48).cache());
        let ours_carve =
            |foot: Vec3| !self.ours.with_obstacle(foot, || self.ours.covers(foot)) && self.ours.covers(foot);
        let theirs_carve = |foot: Vec3| !cache.with_obstacle(foot, || cache.covers(foot)) && cache.covers(foot);
        // The cache outlines its floors again, so a few points near walls are on none.
        let both = percent(feet.iter().map(|foot| ours_carve(*foot) && theirs_carve(*foot)));
        assert!(both >= 90.0, "{}: only {both}% of obstacles take and give back the floor on both sides", self.name);
        let theirs = || feet.iter().for_each(|foot| cache.with_obstacle(*foot, || ()));
        let row = Row {
            name: &format!("Add or remove an obstacle on {}", self.name),
            peer: "DetourTileCache",
            items: 200,
            target: 1.5,
        };
        suite.race(row, || self.carve(feet), theirs);
    }
}

fn race_growth(suite: &Suite, small: &Scene, large: &Scene) {
    let row =
        Row { name: "Bake a town 64 times as large", peer: "Igra, the small one 64 times", items: 1, target: 0.8 };
    suite.race(row, || large.level.bake(), || (0..64).for_each(|_| drop(small.level.bake())));
    let [near, far] = [small, large].map(Scene::shared_points);
    let row =
        Row { name: "Add or remove an obstacle on that town", peer: "Igra on the small one", items: 200, target: 0.9 };
    suite.race(row, || large.carve(&far[..100]), || small.carve(&near[..100]));
    large.weigh(suite, "that town");
}

fn main() {
    let suite = &Suite::start();
    let published = ["dungeon.obj", "nav_test.obj"].into_iter().filter_map(|name| {
        testkit::data::mesh(name)
            .map(|(vertices, indices)| Scene::new(name, (bytemuck::cast_vec(vertices), indices), 0))
    });
    let scenes = Vec::from_iter(published.chain([Scene::new("a town", town(8), 0)]));
    for scene in &scenes {
        scene.compare(suite);
        scene.race_baking(suite);
        scene.weigh(suite, &scene.name);
        scene.race_carving(suite);
        scene.race_paths(suite, 1.2);
        scene.race_raycasts(suite);
        [200, 2000].into_iter().for_each(|count| crowds::race(suite, scene, count));
    }
    let (winding, fine) = (Scene::new("a maze", maze(24), 0), Scene::new("finely divided hills", fine_hills(), 0));
    for scene in [&winding, &fine] {
        scene.compare(suite);
        scene.race_baking(suite);
    }
    winding.race_paths(suite, 1.2);
    let large = Scene::new("a town 64 times as large", town(64), 64);
    large.compare(suite);
    race_growth(suite, &scenes[scenes.len() - 1], &large);
    large.race_paths(suite, 10.0);
}
