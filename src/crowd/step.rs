//! One step of the whole crowd.

use super::agent::*;
use super::avoid::Choice;
use super::ground::centre_of;
use super::groups::Groups;
use super::leads::{Leads, RUN};
use super::nearest::Nearest;
use super::table::{Cells, Census};
use super::{Crowd, CrowdOptions, Ground, greater, lesser, resize};
use crate::batch::memory::{TryVec, prefetch};
use crate::batch::scratch::Scratch;
use crate::batch::{StridedMut, pool};
use crate::error::check_capacity;
use crate::navmesh::{Flood, NavStep};
use crate::{Error, NO_ID, Result};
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
fn spread<Chunk>(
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
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Error::invalid("seconds", format_args!("is {seconds}, but must be 0 or more")));
        }
        self.survey(ground)?;
        let (seconds, open_areas) = (lesser(seconds, self.options.max_seconds), self.mesh_options.open_areas()?);
        let census = WORKSPACES.with(|workspace| self.place_all(ground, &mut workspace.flood))?;
        let groups = Groups::of(if census.flags & ARRIVED == 0 { &[] } else { &self.walkers });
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
        if census.flags & (WANTS_PATH | SEARCHING) != 0 {
            self.plan(ground)?;
        }
        let Self { walkers, paths, table, choices, .. } = self;
        let (cells, count) = (Cells::new(&census, &step.options), walkers.len());
        resize(&mut table.places, count, NO_ID)?;
        let chunks = walkers.chunks_mut(AGENTS_PER_TASK).zip(table.places.chunks_mut(AGENTS_PER_TASK));
        spread(20 * count, chunks, |first, (walkers, buckets), Workspace { flood, .. }| {
            let mut leads = Leads::new();
            for (first, walkers) in (first..).step_by(RUN).zip(walkers.chunks_mut(RUN)) {
                leads.read(ground, walkers);
                for (at, walker) in walkers.iter_mut().enumerate().filter(|(_, walker)| walker.is(PLACED)) {
                    step.steer((first + at) as u32, walker, || leads.get(at), &paths[first + at], flood)?;
                }
            }
            buckets.iter_mut().zip(&*walkers).for_each(|(bucket, walker)| *bucket = cells.bucket(walker));
            Ok(())
        })?;
        table.sort(walkers, cells)?;
        resize(choices, table.entries.len(), Choice::default())?;
        spread(100 * count, choices.chunks_mut(AGENTS_PER_TASK), |first, choices, workspace| {
            step.avoid(walkers, table, first, choices, workspace)
        })?;
        spread(10 * count, walkers.chunks_mut(AGENTS_PER_TASK), |first, walkers, Workspace { flood, .. }| {
            let choice_of = |id: usize| choices.get(*table.places.get(id)? as usize);
            (first..).zip(walkers).try_for_each(|(id, walker)| {
                choice_of(id + 12).inspect(|later| prefetch(*later));
                match choice_of(id) {
                    Some(choice) => step.walk(walker, choice, flood),
                    None => step.cross_link(walker, &paths[id], flood),
                }
            })
        })?;
        self.steps = self.steps.wrapping_add(1);
        self.collect_events()
    }

    /// Writes each agent's position, and velocity if asked, at its id. Elements of free ids are left as they are.
    pub fn write(&self, mut positions: StridedMut<Vec3>, mut velocities: Option<StridedMut<Vec3>>) -> Result {
        check_capacity("positions", positions.len(), self.walkers.len())?;
        check_capacity("velocities", velocities.as_ref().map_or(usize::MAX, StridedMut::len), self.walkers.len())?;
        for (id, walker) in self.walkers.iter().enumerate().filter(|(_, walker)| walker.is(LIVE)) {
            positions.set(id, self.options.plane.lift(walker.position, walker.height));
            if let Some(velocities) = &mut velocities {
                velocities.set(id, self.options.plane.lift(walker.velocity, 0.0));
            }
        }
        Ok(())
    }

    /// Puts on the ground those who are not, and takes stock of all.
    fn place_all(&mut self, ground: Ground, flood: &mut Flood) -> Result<Census> {
        let mut census = Census::new();
        for walker in &mut self.walkers {
            // Only a forged save can name a triangle that is not there.
            if matches!(ground, Ground::Mesh(mesh) if walker.triangle as usize >= mesh.triangle_count()) {
                walker.flags &= !PLACED;
            }
            if walker.flags & (LIVE | PLACED | ON_LINK) == LIVE {
                ground.place(walker, flood)?;
            }
            census.add(walker);
        }
        Ok(census)
    }

    fn collect_events(&mut self) -> Result {
        for (id, walker) in self.walkers.iter_mut().enumerate().filter(|(_, walker)| walker.flags >> FIRST_EVENT != 0) {
            for kind in (0..4).map(CrowdEventKind).filter(|kind| walker.is(1 << (FIRST_EVENT + kind.0))) {
                let start = self.paths[id].get((walker.waypoint as usize).wrapping_sub(1));
                let link = start.filter(|_| kind == CrowdEventKind::LINK).map_or(NO_ID, |start| start.link);
                self.events.try_push(CrowdEvent { agent: id as u32, kind, link })?;
            }
            walker.flags &= (1 << FIRST_EVENT) - 1;
        }
        Ok(())
    }
}

impl Step<'_> {
    #[inline]
    fn walk(&self, walker: &mut Walker, choice: &Choice, flood: &mut Flood) -> Result {
        (walker.velocity, walker.intent) = (choice.velocity, choice.intent);
        walker.flags = walker.flags & !(MAX_CAUTION << CAUTION_SHIFT) | u32::from(choice.caution) << CAUTION_SHIFT;
        walker.knocked_seconds = greater(walker.knocked_seconds - self.seconds, 0.0);
        if choice.joins_group && !walker.is(WANTS_PATH | SEARCHING) {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
        let (from, shift) = (walker.position, choice.velocity * self.seconds);
        match self.ground {
            Ground::Open => walker.position += shift,
            Ground::Grid(grid, _) if choice.is_clear => {
                (walker.position, walker.height) = (from + shift, centre_of(grid, choice.cell).y);
            }
            _ => return self.slide(walker, shift, flood),
        }
        Ok(())
    }

    /// One that a wall stops short loses its speed.
    #[inline(never)]
    fn slide(&self, walker: &mut Walker, shift: Vec2, flood: &mut Flood) -> Result {
        let from = walker.position;
        self.ground.slide(walker, shift, self.open_areas, flood)?;
        if (walker.position - from).length_squared() < 0.25 * shift.length_squared() && walker.position != from + shift
        {
            walker.velocity = (walker.position - from) * self.rate;
        }
        Ok(())
    }

    /// Goes straight to the link's end, heeding nobody.
    fn cross_link(&self, walker: &mut Walker, path: &[NavStep], flood: &mut Flood) -> Result {
        if walker.flags & (LIVE | ON_LINK | PAUSED) != LIVE | ON_LINK {
            return Ok(());
        }
        let end = path.get(walker.waypoint as usize).map_or(walker.point(), |step| step.point);
        let (ahead, stride) = (end - walker.point(), walker.max_speed * self.seconds);
        if ahead.length() > stride {
            walker.velocity = flat(ahead) * (walker.max_speed / ahead.length());
            walker.put(walker.point() + ahead * (stride / ahead.length()));
            return Ok(());
        }
        walker.put(end);
        walker.flags &= !(ON_LINK | PLACED);
        walker.intent = Vec2::ZERO;
        self.ground.place(walker, flood)
    }
}
