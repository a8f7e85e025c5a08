//! Where an agent would go if it were alone, and whether it is getting there.

use super::agent::*;
use super::ground::{cell_of, centre_of};
use super::step::Step;
use super::{Ground, greater, lesser, shortened};
use crate::navmesh::{Flood, NavStep};
use crate::{NO_ID, Result};
use glam::Vec2;

/// An agent looks for its next waypoint once in this many steps, and checks its current one a quarter as often.
const STEPS_PER_LOOK: u32 = 4;

impl Step<'_> {
    /// Sets the agent's wish and the distance that it has to go.
    #[inline]
    pub(super) fn steer(&self, id: u32, walker: &mut Walker, path: &[NavStep], flood: &mut Flood) -> Result {
        walker.wish = Vec2::ZERO;
        if walker.is(PAUSED | ON_LINK) {
            return Ok(());
        }
        if walker.is(ARRIVED) {
            walker.wish = self.groups.shuffle(walker);
        } else if walker.is(DRIVEN) {
            walker.wish = shortened(flat(walker.target), walker.max_speed);
        } else if walker.is(ON_FIELD) {
            self.follow_field(walker);
        } else if walker.is(TO_POINT) && matches!(self.ground, Ground::Open) {
            walker.flags &= !(WANTS_PATH | NO_PATH);
            self.approach(walker, flat(walker.target));
        } else if walker.is(TO_POINT) {
            self.follow_path(id, walker, path, flood)?;
        }
        if walker.is_under_way() {
            self.watch_headway(walker);
        }
        Ok(())
    }

    fn follow_field(&self, walker: &mut Walker) {
        walker.remaining = 0.0;
        let Ground::Grid(grid, fields) = self.ground else { return };
        let Some(field) = fields.get(walker.group as usize) else { return };
        let layout = grid.layout();
        let sample = field.sample(layout.plane.lift(walker.position, 0.0));
        let Some((_, cost)) = field.next(sample.next).filter(|_| sample.outcome.is_found()) else {
            // A field for wide units has nothing to say beside a wall, so step away from it.
            let around = [
                Vec2::X,
                Vec2::Y,
                Vec2::NEG_X,
                Vec2::NEG_Y,
                Vec2::ONE,
                Vec2::NEG_ONE,
                Vec2::ONE.perp(),
                -Vec2::ONE.perp(),
            ];
            let leads_on = |&way: &Vec2| {
                let there = walker.position + way * layout.cell_size;
                grid.is_open(cell_of(grid, there)) && field.sample(layout.plane.lift(there, 0.0)).outcome.is_found()
            };
            walker.wish =
                around.into_iter().find(leads_on).map_or(Vec2::ZERO, |way| way.normalize() * walker.max_speed);
            return;
        };
        walker.remaining = cost * layout.cell_size + flat(centre_of(grid, sample.next)).distance(walker.position);
        if sample.cost * layout.cell_size <= walker.arrival_distance {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        } else {
            walker.wish = layout.plane.flatten(sample.direction) * walker.max_speed;
        }
    }

    fn follow_path(&self, id: u32, walker: &mut Walker, path: &[NavStep], flood: &mut Flood) -> Result {
        let turn = self.number.wrapping_add(id);
        let Some([here, rest @ ..]) = path.get(walker.waypoint as usize..) else { return Ok(()) };
        let (mut here, mut rest) = (here, rest);
        if let [next, later @ ..] = rest {
            let distance = flat(here.point).distance(walker.position);
            let stride = walker.max_speed * self.seconds;
            if here.link != NO_ID {
                if distance <= walker.radius + stride {
                    walker.waypoint += 1;
                    walker.raise(ON_LINK, CrowdEventKind::LINK);
                    return Ok(());
                }
            } else {
                // Cutting a corner from afar could cross dear ground that the path went round.
                let may_cut = distance < 6.0 * walker.radius || walker.stalled_seconds > 0.5;
                let looks = may_cut && turn.is_multiple_of(STEPS_PER_LOOK);
                if distance <= greater(0.25 * walker.radius, stride)
                    || looks && self.ground.sees(walker, next.point, self.open_areas, flood)?
                {
                    (here, rest) = (next, later);
                    walker.waypoint += 1;
                }
            }
        }
        let checks = walker.stalled_seconds > 0.25 && turn.is_multiple_of(4 * STEPS_PER_LOOK) && !walker.is(SEARCHING);
        if checks && !self.ground.sees(walker, here.point, self.open_areas, flood)? {
            walker.ask_for_path();
        }
        if rest.is_empty() {
            self.approach(walker, flat(here.point));
        } else {
            let ahead = flat(here.point) - walker.position;
            let legs = rest
                .iter()
                .scan(here.point, |from, step| Some(std::mem::replace(from, step.point).distance(step.point)));
            walker.remaining = legs.fold(ahead.length(), |sum, leg| sum + leg);
            walker.wish = ahead.normalize_or_zero() * walker.max_speed;
        }
        Ok(())
    }

    /// Walks the last leg, braking in time.
    #[inline]
    fn approach(&self, walker: &mut Walker, goal: Vec2) {
        let ahead = goal - walker.position;
        let distance = ahead.length();
        walker.remaining = distance;
        // A goal beside a wall is as near as the agent's radius lets it come.
        let slack = if walker.stalled_seconds > 0.5 { 1.5 } else { 0.05 } * walker.radius;
        if distance > greater(walker.arrival_distance, slack) {
            let braking = lesser((walker.acceleration * distance).sqrt(), distance / self.seconds);
            walker.wish = ahead * (lesser(walker.max_speed, braking) / distance);
        } else if !walker.is(NO_PATH | WANTS_PATH | SEARCHING) {
            walker.raise(ARRIVED, CrowdEventKind::ARRIVED);
        }
    }

    #[inline]
    fn watch_headway(&self, walker: &mut Walker) {
        let headway = lesser(0.5 * walker.radius, 0.1 * walker.max_speed);
        if walker.remaining < walker.least_remaining - headway {
            (walker.least_remaining, walker.stalled_seconds) = (walker.remaining, 0.0);
            walker.flags &= !STUCK;
            return;
        }
        // A new goal or a detour starts the count of headway afresh.
        if walker.least_remaining == 0.0 || walker.remaining > walker.least_remaining + 4.0 * walker.radius {
            walker.least_remaining = walker.remaining;
        }
        let waits = walker.is(NO_PATH | WANTS_PATH | SEARCHING) && walker.wish == Vec2::ZERO;
        walker.stalled_seconds += if waits { 0.0 } else { self.seconds };
        if walker.stalled_seconds >= self.options.stuck_time && !walker.is(STUCK) {
            walker.raise(STUCK, CrowdEventKind::STUCK);
            walker.ask_for_path();
        }
    }
}
