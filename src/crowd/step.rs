//! One step of the whole crowd.

use super::agent::*;
use super::avoid::Choice;
use super::flow_samples::{FlowSamples, RUN};
use super::ground::centre_of;
use super::groups::Groups;
use super::nearest::Nearest;
use super::spatial_hash::{Cells, Summary};
use super::{Crowd, CrowdOptions, Ground, resize};
use crate::batch::memory::{TryVec, prefetch};
use crate::batch::scratch::Scratch;
use crate::batch::{StridedMut, pool};
use crate::error::check_capacity;
use crate::geometry::{check_not_negative, max, min, xz};
use crate::navmesh::{Flood, NavStep};
use crate::{NO_ID, Result};
use glam::{Vec2, Vec3};

const AGENTS_PER_TASK: usize = 256;
/// A shorter step moves nobody.
const LEAST_SECONDS: f32 = 1e-6;

static WORKSPACES: Scratch<Workspace> = Scratch::new();

#[derive(Default)]
pub(super) struct Workspace {
    pub flood: Flood,
    pub nearest: Nearest,
}

/// What every agent needs to know of a step.
pub(super) struct Step<'a> {
    pub ground: Ground<'a>,
    pub options: CrowdOptions,
    pub groups: Groups,
    pub open_areas: u32,
    pub number: u32,
    pub seconds: f32,
    /// Steps a second.
    pub rate: f32,
}

/// Runs a pass over the agents in chunks, and tells it the index of each chunk's first.
fn run_pass<Chunk>(
    nanos: usize,
    chunks: impl ExactSizeIterator<Item = Chunk> + Send,
    pass: impl Fn(usize, Chunk, &mut Workspace) -> Result + Sync,
) -> Result {
    pool::try_for_each(nanos, chunks.enumerate(), |(task, chunk)| {
        WORKSPACES.with(|workspace| pass(task * AGENTS_PER_TASK, chunk, workspace))
    })
}

impl Crowd {
    /// Moves everyone. A step of 0 only puts agents on the ground, one past `max_seconds` is shortened to it, and one
    /// that is negative or NaN is an error. One that runs out of memory may be partly taken; the next carries on.
    pub fn step(&mut self, seconds: f32, ground: Ground) -> Result {
        check_not_negative("seconds", seconds)?;
        self.check_ground(ground)?;
        let (seconds, open_areas) = (min(seconds, self.options.max_seconds), self.mesh_options.open_areas()?);
        let summary = WORKSPACES.with(|workspace| self.place_all(ground, &mut workspace.flood))?;
        let groups = Groups::of(if summary.flags & ARRIVED == 0 { &[] } else { &self.agents });
        let step = Step {
            ground,
            groups,
            options: self.options,
            open_areas,
            number: self.steps,
            seconds,
            rate: 1.0 / seconds,
        };
        self.events.clear();
        if seconds < LEAST_SECONDS {
            return Ok(());
        }
        if summary.flags & (WANTS_PATH | SEARCHING) != 0 {
            self.plan(ground)?;
        }
        let Self { agents, paths, hash, choices, .. } = self;
        let (cells, count) = (Cells::new(&summary, &step.options), agents.len());
        resize(&mut hash.places, count, NO_ID)?;
        let chunks = agents.chunks_mut(AGENTS_PER_TASK).zip(hash.places.chunks_mut(AGENTS_PER_TASK));
        run_pass(20 * count, chunks, |first, (agents, buckets), Workspace { flood, .. }| {
            let mut samples = FlowSamples::new();
            for (first, agents) in (first..).step_by(RUN).zip(agents.chunks_mut(RUN)) {
                samples.read(ground, agents);
                for (at, agent) in agents.iter_mut().enumerate().filter(|(_, agent)| agent.is(PLACED)) {
                    step.steer((first + at) as u32, agent, || samples.get(at), &paths[first + at], flood)?;
                }
            }
            buckets.iter_mut().zip(&*agents).for_each(|(bucket, agent)| *bucket = cells.bucket(agent));
            Ok(())
        })?;
        hash.sort(agents, cells)?;
        resize(choices, hash.entries.len(), Choice::default())?;
        run_pass(100 * count, choices.chunks_mut(AGENTS_PER_TASK), |first, choices, workspace| {
            step.avoid(agents, hash, first, choices, workspace)
        })?;
        run_pass(10 * count, agents.chunks_mut(AGENTS_PER_TASK), |first, agents, Workspace { flood, .. }| {
            let choice_of = |id: usize| choices.get(*hash.places.get(id)? as usize);
            (first..).zip(agents).try_for_each(|(id, agent)| {
                choice_of(id + 12).inspect(|later| prefetch(*later));
                match choice_of(id) {
                    Some(choice) => step.walk(agent, choice, flood),
                    None => step.cross_link(agent, &paths[id], flood),
                }
            })
        })?;
        self.steps = self.steps.wrapping_add(1);
        self.collect_events()
    }

    /// Writes each agent's position, and velocity if asked, at its id. Elements of free ids are left as they are.
    pub fn write(&self, mut positions: StridedMut<Vec3>, mut velocities: Option<StridedMut<Vec3>>) -> Result {
        check_capacity("positions", positions.len(), self.agents.len())?;
        check_capacity("velocities", velocities.as_ref().map_or(usize::MAX, StridedMut::len), self.agents.len())?;
        for (id, agent) in self.agents.iter().enumerate().filter(|(_, agent)| agent.is(LIVE)) {
            positions.set(id, self.options.plane.lift(agent.position, agent.height));
            if let Some(velocities) = &mut velocities {
                velocities.set(id, self.options.plane.lift(agent.velocity, 0.0));
            }
        }
        Ok(())
    }

    /// Puts on the ground those who are not, and takes stock of all.
    fn place_all(&mut self, ground: Ground, flood: &mut Flood) -> Result<Summary> {
        let mut summary = Summary::new();
        for agent in &mut self.agents {
            // Only a forged save can name a cell that is not there.
            if matches!(ground, Ground::Mesh(mesh) if !mesh.view().contains(agent.location().cell)) {
                agent.flags &= !PLACED;
            }
            if agent.flags & (LIVE | PLACED | ON_LINK) == LIVE {
                ground.place(agent, flood)?;
            }
            summary.add(agent);
        }
        Ok(summary)
    }

    fn collect_events(&mut self) -> Result {
        for (id, agent) in self.agents.iter_mut().enumerate().filter(|(_, agent)| agent.flags >> FIRST_EVENT != 0) {
            for kind in (0..4).map(CrowdEventKind).filter(|kind| agent.is(1 << (FIRST_EVENT + kind.0))) {
                let start = self.paths[id].get((agent.waypoint as usize).wrapping_sub(1));
                let link = start.filter(|_| kind == CrowdEventKind::LINK).map_or(NO_ID, |start| start.link);
                self.events.try_push(CrowdEvent { agent: id as u32, kind, link })?;
            }
            agent.flags &= (1 << FIRST_EVENT) - 1;
        }
        Ok(())
    }
}

impl Step<'_> {
    #[inline]
    fn walk(&self, agent: &mut CrowdAgent, choice: &Choice, flood: &mut Flood) -> Result {
        (agent.velocity, agent.intent) = (choice.velocity, choice.intent);
        agent.flags = agent.flags & !(MAX_CAUTION << CAUTION_SHIFT) | u32::from(choice.caution) << CAUTION_SHIFT;
        agent.knocked_seconds = max(agent.knocked_seconds - self.seconds, 0.0);
        if choice.joins_group && !agent.is(WANTS_PATH | SEARCHING) {
            agent.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
        let (from, shift) = (agent.position, choice.velocity * self.seconds);
        match self.ground {
            Ground::Open => agent.position += shift,
            Ground::Grid(grid, _) if choice.is_clear => {
                (agent.position, agent.height) = (from + shift, centre_of(grid, choice.cell).y);
            }
            _ => return self.slide(agent, shift, flood),
        }
        Ok(())
    }

    /// One that a wall stops short loses its speed.
    #[inline(never)]
    fn slide(&self, agent: &mut CrowdAgent, shift: Vec2, flood: &mut Flood) -> Result {
        let from = agent.position;
        self.ground.slide(agent, shift, self.open_areas, flood)?;
        if (agent.position - from).length_squared() < 0.25 * shift.length_squared() && agent.position != from + shift {
            agent.velocity = (agent.position - from) * self.rate;
        }
        Ok(())
    }

    /// Goes straight to the link's end, avoiding nobody.
    fn cross_link(&self, agent: &mut CrowdAgent, path: &[NavStep], flood: &mut Flood) -> Result {
        if agent.flags & (LIVE | ON_LINK | PAUSED) != LIVE | ON_LINK {
            return Ok(());
        }
        let end = path.get(agent.waypoint as usize).map_or(agent.point(), |step| step.point);
        let (ahead, stride) = (end - agent.point(), agent.max_speed * self.seconds);
        if ahead.length() > stride {
            agent.velocity = xz(ahead) * (agent.max_speed / ahead.length());
            agent.put(agent.point() + ahead * (stride / ahead.length()));
            return Ok(());
        }
        agent.put(end);
        agent.flags &= !(ON_LINK | PLACED);
        agent.intent = Vec2::ZERO;
        self.ground.place(agent, flood)
    }
}
