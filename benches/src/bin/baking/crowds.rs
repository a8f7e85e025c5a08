//! Agents cross a level between random points, and leave when they are there: Igra's crowd against DetourCrowd.

use crate::Scene;
use bytemuck::{Zeroable, must_cast};
use glam::Vec3;
use igra_bench::abi::*;
use igra_bench::{Row, Suite, call};
use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::time::Instant;

const RATE: usize = 30;
const STEP: f32 = 1.0 / RATE as f32;
const RADIUS: f32 = 0.25;
const SPEED: f32 = 3.5;
const ACCELERATION: f32 = 8.0;
const NEAR_ENOUGH: f32 = 0.5;

unsafe extern "C" {
    fn peer_crowd(
        mesh: *mut c_void,
        trips: *const Trip,
        count: i32,
        radius: f32,
        speed: f32,
        acceleration: f32,
        is_coarse: bool,
    ) -> *mut c_void;
    fn peer_crowd_step(crowd: *mut c_void, seconds: f32, positions: *mut Vec3);
    fn peer_crowd_remove(crowd: *mut c_void, id: i32);
    fn peer_crowd_free(crowd: *mut c_void);
}

type Trip = [Vec3; 2];

trait Crowd {
    fn new(scene: &Scene, trips: &[Trip]) -> Self;
    fn step(&mut self, positions: &mut [Vec3]);
    fn remove(&mut self, id: usize);
}

struct Ours(IgraCrowd, IgraNavMesh);
struct Theirs<const IS_COARSE: bool = false>(*mut c_void);

impl Crowd for Ours {
    fn new(scene: &Scene, trips: &[Trip]) -> Self {
        let (mut crowd, mut agent, mut id) = Zeroable::zeroed();
        call!(igra_crowd_create(null(), &mut crowd));
        call!(igra_crowd_agent_init(&mut agent));
        (agent.radius, agent.max_speed, agent.acceleration) = (RADIUS, SPEED, ACCELERATION);
        for &[start, goal] in trips {
            call!(igra_crowd_add(crowd, &IgraCrowdAgent { position: must_cast(start), ..agent }, 1, &mut id));
            let (kind, vector) = (IGRA_CROWD_COMMAND_MOVE_TO, must_cast(goal));
            call!(igra_crowd_command(
                crowd,
                &IgraCrowdCommand { agent: id, kind, vector, distance: NEAR_ENOUGH, field: 0 },
                1
            ));
        }
        Self(crowd, scene.ours.0)
    }

    fn step(&mut self, positions: &mut [Vec3]) {
        let count = positions.len() as u32;
        call!(igra_crowd_step_on_mesh(self.0, self.1, STEP, positions.as_mut_ptr().cast(), 12, null_mut(), 0, count));
    }

    fn remove(&mut self, id: usize) {
        let command = IgraCrowdCommand { agent: id as u32, kind: IGRA_CROWD_COMMAND_REMOVE, ..Zeroable::zeroed() };
        call!(igra_crowd_command(self.0, &command, 1));
    }
}

impl Drop for Ours {
    fn drop(&mut self) {
        call!(igra_crowd_destroy(self.0));
    }
}

impl<const IS_COARSE: bool> Crowd for Theirs<IS_COARSE> {
    fn new(scene: &Scene, trips: &[Trip]) -> Self {
        Self(unsafe {
            peer_crowd(
                scene.theirs.detour(),
                trips.as_ptr(),
                trips.len() as i32,
                RADIUS,
                SPEED,
                ACCELERATION,
                IS_COARSE,
            )
        })
    }

    fn step(&mut self, positions: &mut [Vec3]) {
        unsafe { peer_crowd_step(self.0, STEP, positions.as_mut_ptr()) }
    }

    fn remove(&mut self, id: usize) {
        unsafe { peer_crowd_remove(self.0, id as i32) }
    }
}

impl<const IS_COARSE: bool> Drop for Theirs<IS_COARSE> {
    fn drop(&mut self) {
        unsafe { peer_crowd_free(self.0) }
    }
}

struct Run {
    /// When each agent arrived. Both sides are judged by their positions alone.
    arrivals: Vec<Option<f64>>,
    /// What each step took.
    steps: Vec<f64>,
}

fn run<C: Crowd>(scene: &Scene, trips: &[Trip], seconds: usize) -> Run {
    let (mut crowd, mut positions) = (C::new(scene, trips), vec![Vec3::ZERO; trips.len()]);
    let mut run = Run { arrivals: vec![None; trips.len()], steps: Vec::new() };
    for step in 1..=seconds * RATE {
        let start = Instant::now();
        crowd.step(&mut positions);
        run.steps.push(start.elapsed().as_secs_f64());
        for (id, arrival) in run.arrivals.iter_mut().enumerate().filter(|pair| pair.1.is_none()) {
            let offset = positions[id] - trips[id][1];
            if offset.with_y(0.0).length() <= NEAR_ENOUGH && offset.y.abs() < 1.0 {
                *arrival = Some(step as f64 / RATE as f64);
                crowd.remove(id);
            }
        }
    }
    run
}

impl Run {
    /// The percentage that did not arrive, and the mean time, in which those count as the whole run.
    fn outcome(&self) -> [f64; 2] {
        let whole = (self.steps.len() / RATE) as f64;
        let total = self.arrivals.iter().map(|time| time.unwrap_or(whole)).sum::<f64>();
        [crate::percent(self.arrivals.iter().map(Option::is_none)), total / self.arrivals.len() as f64]
    }
}

/// The target is to arrive as surely and as soon as DetourCrowd. Far from that, a quick step means nothing, and the run
/// fails.
fn compare_arrivals(suite: &Suite, name: &str, scene: &Scene, trips: &[Trip]) {
    let ([late, time], [their_late, their_time]) =
        (run::<Ours>(scene, trips, 60).outcome(), run::<Theirs>(scene, trips, 60).outcome());
    assert!(late <= their_late + 1.0, "{name}: {late}% do not arrive, against {their_late}%");
    assert!(time <= their_time * 1.25, "{name}: they arrive in {time} s, against {their_time} s");
    let tenths = |value: f64| (10.0 * value).floor() / 10.0;
    suite.at_most(&format!("{name}: not there in a minute, against DetourCrowd's"), late, tenths(their_late), "%");
    suite.at_most(&format!("{name}: mean time to arrive, against DetourCrowd's"), time, tenths(their_time), "s");
}

pub fn race(suite: &Suite, scene: &Scene, count: usize) {
    let name = format!("{count} agents on {}", scene.name);
    if !suite.wants(&name) {
        return;
    }
    let points = scene.shared_points();
    let joined = points.windows(2).map(|ends| [ends[0], ends[1]]).filter(|trip| scene.theirs.path(trip).is_some());
    let trips = &Vec::from_iter(joined.take(count));
    assert_eq!(trips.len(), count);
    compare_arrivals(suite, &name, scene, trips);
    let (start, items) = (&format!("{name}: the first 5 seconds"), 5 * RATE * count);
    let ours = || run::<Ours>(scene, trips, 5);
    suite.race(Row { name: start, peer: "DetourCrowd", items, target: 8.0 }, ours, || run::<Theirs>(scene, trips, 5));
    let row = Row { name: start, peer: "DetourCrowd, coarsest avoidance", items, target: 0.0 };
    suite.race(row, ours, || run::<Theirs<true>>(scene, trips, 5));

    // A run repeats exactly, so the least of several times leaves out the machine's own pauses.
    let repeats = [(); 5].map(|()| run::<Ours>(scene, trips, 5).steps);
    let mut steps =
        Vec::from_iter((0..5 * RATE).map(|step| repeats.iter().map(|times| times[step]).fold(f64::MAX, f64::min)));
    steps.sort_by(f64::total_cmp);
    suite.at_most(
        &format!("{name}: the longest step, against the median"),
        steps[steps.len() - 1] / steps[steps.len() / 2],
        3.0,
        "×",
    );
}
