//! Tests between bodies, outside any world.

use super::body::IgraBody;
use super::cast::{IgraCastOptions, IgraHit, IgraRay};
use crate::Outcome;
use crate::batch::Output;
use crate::collision::{Body, Contact, Hit, Line, Ray, answer_each};
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::types::*;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// How two bodies lie to each other.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraContact {
    /// IGRA_FOUND, unless a body is invalid or is a mesh without triangles.
    pub outcome: IgraOutcome,
    /// The gap between them, or the depth of their overlap as a negative number.
    pub distance: f32,
    /// The first body's closest or deepest point.
    pub point_a: IgraVec3,
    /// The second body's closest or deepest point.
    pub point_b: IgraVec3,
    /// Unit length, from the first toward the second. Moving the second by -distance along it makes them just touch.
    pub normal: IgraVec3,
    /// The first body's triangle or part, or IGRA_NO_ID.
    pub part_a: u32,
    /// The second body's triangle or part, or IGRA_NO_ID.
    pub part_b: u32,
}

/// The points origin + direction * t, for t from `start` to `end`: a point, a segment, a ray or an endless line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraLine {
    /// The point at 0.
    pub origin: IgraVec3,
    /// Any length; zero makes it a point.
    pub direction: IgraVec3,
    /// The least t. May be infinite.
    pub start: f32,
    /// The greatest t. May be infinite.
    pub end: f32,
}

fn body(bodies: &[IgraBody], index: usize) -> Option<Body> {
    bodies[index].to_body("bodies", index).ok()
}

/// Writes IGRA_FOUND where a[i] and b[i] overlap or touch, and IGRA_NONE where they do not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_overlap(
    a: *const IgraBody,
    b: *const IgraBody,
    count: u32,
    outcomes: *mut IgraOutcome,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `outcomes` to write.
    guard("igra_bodies_overlap", move || unsafe {
        let count = args::count("count", count)?;
        let (a, b) = (args::slice::<_, IgraBody>("a", a, count)?, args::slice::<_, IgraBody>("b", b, count)?);
        answer_each(args::out_slice("outcomes", outcomes, count)?, &|index| {
            body(a, index).zip(body(b, index)).map_or(Outcome::INVALID_ITEM, |(a, b)| a.overlaps(&b))
        });
        Ok(())
    })
}

/// Writes the distance and closest points of a[i] and b[i], or their depth and normal. With a mesh or a compound, it is
/// the answer for the closest or deepest triangle or part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_contact(
    a: *const IgraBody,
    b: *const IgraBody,
    count: u32,
    contacts: *mut IgraContact,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `contacts` to write.
    guard("igra_bodies_contact", move || unsafe {
        let count = args::count("count", count)?;
        let (a, b) = (args::slice::<_, IgraBody>("a", a, count)?, args::slice::<_, IgraBody>("b", b, count)?);
        let invalid = Contact::without_answer(Outcome::INVALID_ITEM);
        answer_each(args::out_slice("contacts", contacts, count)?, &|index| {
            body(a, index).zip(body(b, index)).map_or(invalid, |(a, b)| a.contact(&b))
        });
        Ok(())
    })
}

/// Writes the push that takes a[i] clear of the whole of b[i], as a hit's `normal` times its `distance`. The hit's point
/// and triangle are those of the deepest piece. It is a miss if they do not touch. A half-space cannot be pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_push_out(
    a: *const IgraBody,
    b: *const IgraBody,
    count: u32,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `hits` to write.
    guard("igra_bodies_push_out", move || unsafe { push_each([a, b], count, hits, body, Body::push_out) })
}

pub(super) unsafe fn push_each<B: Pod + Sync>(
    [a, b]: [*const B; 2],
    count: u32,
    hits: *mut IgraHit,
    body: fn(&[B], usize) -> Option<Body>,
    push: fn(&Body, &Body) -> Hit,
) -> crate::Result {
    let count = args::count("count", count)?;
    // SAFETY: the caller lends `a` and `b` to read, and `hits` to write.
    let (a, b, hits) =
        unsafe { (args::slice("a", a, count)?, args::slice("b", b, count)?, args::out_slice("hits", hits, count)?) };
    answer_each(hits, &|index| body(a, index).zip(body(b, index)).map_or(Hit::INVALID, |(a, b)| push(&a, &b)));
    Ok(())
}

/// Writes the first impact while a[i] and b[i] both move in a line, without turning. A hit's `distance` is the time,
/// from 0 to 1, and its point and normal are b's at that time. `b_movements` may be NULL, for bodies at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_sweep(
    a: *const IgraBody,
    a_movements: *const IgraVec3,
    b: *const IgraBody,
    b_movements: *const IgraVec3,
    count: u32,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `a`, `a_movements`, `b` and `b_movements` to read, and `hits` to write.
    guard("igra_bodies_sweep", move || unsafe {
        let count = args::count("count", count)?;
        let (a, b) = (args::slice::<_, IgraBody>("a", a, count)?, args::slice::<_, IgraBody>("b", b, count)?);
        let own = args::slice::<_, Vec3>("a_movements", a_movements, count)?;
        let others = args::optional_slice::<_, Vec3>("b_movements", b_movements, count)?;
        answer_each(args::out_slice("hits", hits, count)?, &|index| {
            let other = others.map_or(Vec3::ZERO, |others| others[index]);
            body(a, index).zip(body(b, index)).map_or(Hit::INVALID, |(a, b)| a.sweep(own[index], &b, other))
        });
        Ok(())
    })
}

/// Casts rays[i] at bodies[i]. A ray that starts inside a solid, or on it, hits at distance 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_raycast(
    bodies: *const IgraBody,
    rays: *const IgraRay,
    count: u32,
    options: *const IgraCastOptions,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `bodies`, `rays` and `options` to read, and `hits` to write.
    guard("igra_bodies_raycast", move || unsafe {
        let count = args::count("count", count)?;
        let bodies = args::slice::<_, IgraBody>("bodies", bodies, count)?;
        let (rays, options) = (args::slice::<_, Ray>("rays", rays, count)?, IgraCastOptions::read(options)?);
        answer_each(args::out_slice("hits", hits, count)?, &|index| {
            body(bodies, index).map_or(Hit::INVALID, |body| body.cast_ray(&rays[index], &options))
        });
        Ok(())
    })
}

/// Writes the point of bodies[i] that is closest to points[i], as a hit. Inside a solid it is the point itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_bodies_closest_points(
    bodies: *const IgraBody,
    points: *const IgraVec3,
    count: u32,
    hits: *mut IgraHit,
) -> IgraStatus {
    // SAFETY: the caller lends `bodies` and `points` to read, and `hits` to write.
    guard("igra_bodies_closest_points", move || unsafe {
        let count = args::count("count", count)?;
        let bodies = args::slice::<_, IgraBody>("bodies", bodies, count)?;
        let points = args::slice::<_, Vec3>("points", points, count)?;
        answer_each(args::out_slice("hits", hits, count)?, &|index| {
            body(bodies, index).map_or(Hit::INVALID, |body| body.closest_point(points[index]))
        });
        Ok(())
    })
}

/// Writes the distance and closest points of a[i] and b[i]. The normal is zero where they meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_lines_closest(
    a: *const IgraLine,
    b: *const IgraLine,
    count: u32,
    contacts: *mut IgraContact,
) -> IgraStatus {
    // SAFETY: the caller lends `a` and `b` to read, and `contacts` to write.
    guard("igra_lines_closest", move || unsafe {
        let count = args::count("count", count)?;
        let (a, b) = (args::slice::<_, Line>("a", a, count)?, args::slice("b", b, count)?);
        args::out_slice("contacts", contacts, count)?.set_each(a.iter().zip(b).map(|(a, b)| a.closest(b)));
        Ok(())
    })
}
