//! One step of the whole crowd.

use super::agent::*;
use super::avoid::Choice;
use super::groups::Groups;
use super::{Avoidance, Crowd, CrowdOptions, Ground, greater, lesser, resize};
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

static FLOODS: Scratch<Flood> = Scratch::new();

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

type Pass<'a, T> = dyn Fn(usize, &mut [T], &mut Flood) -> Result + Sync + 'a;

fn spread<T: Send>(items: &mut [T], nanos_each: usize, pass: &Pass<T>) -> Result {
    pool::try_for_each(items.len() * nanos_each, items.chunks_mut(AGENTS_PER_TASK).enumerate(), |(task, items)| {
        FLOODS.with(|flood| pass(task * AGENTS_PER_TASK, items, flood))
    })
}

impl Crowd {
    /// Moves everyone. A step of 0 only puts agents on the ground, one past `max_seconds` is shortened to it, and one
    /// that is negative or NaN is an error.
    pub fn step(&mut self, seconds: f32, ground: Ground) -> Result {
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Error::invalid("seconds", format_args!("is {seconds}, but must be 0 or more")));
        }
        self.survey(ground)?;
        let (seconds, open_areas) = (lesser(seconds, self.options.max_seconds), self.mesh_options.open_areas()?);
        let groups = Groups::of(&self.walkers);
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
        FLOODS.with(|flood| self.walkers.iter_mut().try_for_each(|walker| step.place(walker, flood)))?;
        if seconds < LEAST_SECONDS {
            return Ok(());
        }
        self.plan(ground)?;
        let Self { walkers, paths, neighbors, choices, .. } = self;
        spread(walkers, 20, &|first, walkers, flood| {
            let mut placed = (first..).zip(walkers).filter(|(_, walker)| walker.is(PLACED));
            placed.try_for_each(|(id, walker)| step.steer(id as u32, walker, &paths[id], flood))
        })?;
        match self.options.avoidance {
            Avoidance::Orca => neighbors.sort(walkers, self.options.neighbor_distance, 4.0)?,
            Avoidance::Separation => neighbors.sort(walkers, 0.0, 2.7)?,
        }
        resize(choices, neighbors.seen.len(), Choice::default())?;
        spread(choices, 300, &|first, choices, flood| step.avoid(walkers, neighbors, first, choices, flood))?;
        spread(walkers, 20, &|first, walkers, flood| {
            let choice_of = |id: usize| choices.get(*neighbors.places.get(id)? as usize);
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
    fn place(&self, walker: &mut Walker, flood: &mut Flood) -> Result {
        // Only a forged save can name a triangle that is not there.
        if matches!(self.ground, Ground::Mesh(mesh) if walker.triangle as usize >= mesh.triangle_count()) {
            walker.flags &= !PLACED;
        }
        if walker.flags & (LIVE | PLACED | ON_LINK) == LIVE { self.ground.place(walker, flood) } else { Ok(()) }
    }

    #[inline]
    fn walk(&self, walker: &mut Walker, choice: &Choice, flood: &mut Flood) -> Result {
        (walker.velocity, walker.intent, walker.reach) = (choice.velocity, choice.intent, choice.reach);
        walker.flags = walker.flags & !(MAX_CAUTION << CAUTION_SHIFT) | u32::from(choice.caution) << CAUTION_SHIFT;
        walker.knocked_seconds = greater(walker.knocked_seconds - self.seconds, 0.0);
        if choice.joins_group && !walker.is(WANTS_PATH | SEARCHING) {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
        let (from, shift) = (walker.position, choice.velocity * self.seconds);
        if matches!(self.ground, Ground::Open) {
            walker.position += shift;
            return Ok(());
        }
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
