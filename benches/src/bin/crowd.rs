//! A crowd's whole step against `dodgy_2d`, which leaves finding neighbours to its caller and is given `kiddo`.

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use std::borrow::Cow;
use std::ptr::null_mut;

const SECONDS: f32 = 1.0 / 30.0;
const SPEED: f32 = 2.0;
const RANGE: f32 = 3.0;
const NEIGHBORS: usize = 10;

/// Agents who cross a square at random, one to two square units, stepped until they are dodging each other.
struct Scene {
    crowd: IgraCrowd,
    start: IgraCrowd,
    goals: Vec<Vec2>,
    positions: Vec<IgraVec3>,
    velocities: Vec<IgraVec3>,
}

impl Scene {
    fn new(count: usize, avoidance: u32) -> Self {
        let (mut random, columns) = (fastrand::Rng::with_seed(7), count.isqrt());
        let mut options: IgraCrowdOptions = bytemuck::Zeroable::zeroed();
        call!(igra_crowd_options_init(&mut options, size_of_val(&options) as u32));
        (options.avoidance, options.neighbor_distance, options.max_neighbors) = (avoidance, RANGE, NEIGHBORS as u32);
        let [mut crowd, mut start] = [IgraCrowd { bits: 0 }; 2];
        call!(igra_crowd_create(&options, &mut crowd));
        call!(igra_crowd_create(&options, &mut start));
        let mut point = |at: usize| {
            let [x, z] = [at % columns, at / columns].map(|cell| cell as f32 * 1.414 + 0.7 * random.f32());
            IgraVec3 { x, y: 0.0, z }
        };
        let (mut positions, mut goals): (Vec<_>, Vec<_>) = (0..count).map(|at| (point(at), point(at))).unzip();
        random.shuffle(&mut positions);
        random.shuffle(&mut goals);
        for (&position, &vector) in positions.iter().zip(&goals) {
            let traits = IgraCrowdAgent {
                position,
                radius: 0.3,
                max_speed: SPEED,
                acceleration: 20.0,
                priority: 0,
                layers: 1,
                avoids: 1,
            };
            let mut agent = 0;
            call!(igra_crowd_add(crowd, &traits, 1, &mut agent));
            let command = IgraCrowdCommand { agent, kind: IGRA_CROWD_COMMAND_MOVE_TO, vector, distance: 0.1, field: 0 };
            call!(igra_crowd_command(crowd, &command, 1));
        }
        let mut velocities = positions.clone();
        for _ in 0..20 {
            call!(igra_crowd_step(
                crowd,
                SECONDS,
                positions.as_mut_ptr(),
                12,
                velocities.as_mut_ptr(),
                12,
                count as u32
            ));
        }
        call!(igra_crowd_copy(start, crowd));
        Self { crowd, start, goals: goals.iter().map(flat).collect(), positions, velocities }
    }

    /// Restores the snapshot too, so that every run is the same step.
    fn step(&mut self) {
        call!(igra_crowd_copy(self.crowd, self.start));
        let count = self.positions.len() as u32;
        call!(igra_crowd_step(self.crowd, SECONDS, self.positions.as_mut_ptr(), 12, null_mut(), 0, count));
    }
}

fn flat(vector: &IgraVec3) -> Vec2 {
    Vec2::new(vector.x, vector.z)
}

/// The bytes that glibc has handed out, to Igra and this program alike.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn heap_bytes() -> usize {
    // SAFETY: it takes nothing, and only reads the allocator's counters.
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
}

fn dodgy_step(agents: &[Agent], goals: &[Vec2], moved: &mut Vec<Vec2>) {
    let points: Vec<_> = agents.iter().map(|agent| agent.position.to_array()).collect();
    let tree = ImmutableKdTree::<f32, 2>::new_from_slice(&points).unwrap();
    let options = AvoidanceOptions { obstacle_margin: 0.3, time_horizon: 1.0, obstacle_time_horizon: 1.0 };
    let (mut neighbors, most) = (Vec::new(), (NEIGHBORS + 1).try_into().unwrap());
    moved.clear();
    for ((agent, point), &goal) in agents.iter().zip(&points).zip(goals) {
        let found = tree.query(point).nearest_n::<SquaredEuclidean<f32>>(most).within(RANGE * RANGE).execute();
        neighbors.clear();
        neighbors.extend(found.iter().skip(1).map(|near| Cow::Borrowed(&agents[near.item as usize])));
        let wish = (goal - agent.position).normalize_or_zero() * SPEED;
        moved.push(
            agent.position + SECONDS * agent.compute_avoiding_velocity(&neighbors, &[], wish, SPEED, SECONDS, &options),
        );
    }
}

fn main() {
    let (suite, items) = (Suite::start(), 10_000);
    let mut scene = Scene::new(items, IGRA_AVOIDANCE_ORCA);
    let as_peer = |(position, velocity)| Agent {
        position: flat(position),
        velocity: flat(velocity),
        radius: 0.3,
        avoidance_responsibility: 1.0,
    };
    let agents: Vec<_> = scene.positions.iter().zip(&scene.velocities).map(as_peer).collect();
    let (goals, mut moved) = (scene.goals.clone(), Vec::new());
    scene.step();
    dodgy_step(&agents, &goals, &mut moved);
    let apart = scene.positions.iter().zip(&moved).map(|(ours, &theirs)| flat(ours).distance(theirs)).sum::<f32>();
    let difference = f64::from(100.0 * apart / items as f32 / (SPEED * SECONDS));
    suite.agree_within("ORCA's mean difference from dodgy_2d, of top speed", difference, 25.0, "%");
    let peer = "dodgy_2d with kiddo";
    let row = Row { name: "Step 10,000 ORCA agents, 10 neighbours each", peer, items, target: 5.0 };
    suite.race(row, || scene.step(), || dodgy_step(&agents, &goals, &mut moved));

    let mut horde = Scene::new(items, IGRA_AVOIDANCE_SEPARATION);
    let row = Row { name: "Step 10,000 agents by separation", peer: "Igra's ORCA", items, target: 0.0 };
    suite.race(row, || horde.step(), || scene.step());
    suite.race_threads("Step 10,000 ORCA agents on two threads", items, 0.0, |positions| {
        scene.step();
        positions.copy_from_slice(&scene.positions);
    });

    let (mut mixed, mut giant) = (Scene::new(items, IGRA_AVOIDANCE_ORCA), bytemuck::Zeroable::zeroed());
    call!(igra_crowd_agent_init(&mut giant));
    (giant.position.x, giant.radius) = (-500.0, 8.0);
    call!(igra_crowd_add(mixed.start, &giant, 1, &mut 0));
    mixed.positions.push(giant.position);
    let row = Row { name: "Step 10,000 ORCA agents and one of radius 8", peer: "Igra without it", items, target: 0.9 };
    suite.race(row, || mixed.step(), || scene.step());

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let before = heap_bytes();
        call!(igra_crowd_destroy(horde.crowd));
        suite.at_most(
            "Memory of an agent, besides its path",
            (before - heap_bytes()) as f64 / items as f64,
            320.0,
            "bytes",
        );
    }

    let row =
        Row { name: "Step 100,000 ORCA agents", peer: "Igra, 10 steps of 10,000", items: 10 * items, target: 0.67 };
    if suite.wants(row.name) {
        let mut large = Scene::new(row.items, IGRA_AVOIDANCE_ORCA);
        suite.race(row, || large.step(), || (0..10).for_each(|_| scene.step()));
    }
}
