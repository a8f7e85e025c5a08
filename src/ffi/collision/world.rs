//! The world and its colliders.

use super::body::{IGRA_SHAPE_COMPOUND, IGRA_SHAPE_MESH, IgraBody};
use super::pairs::IgraPair;
use crate::batch::Output;
use crate::batch::scratch::Scratch;
use crate::collision::{self, Body, Collider, ContactPhase, Shape, World};
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::{Error, Result};
use bytemuck::{Pod, Zeroable, must_cast};
use glam::{Quat, Vec3};

/// The most colliders, and the most projectiles, in a world.
pub const IGRA_MAX_WORLD_OBJECTS: u32 = 4_000_000;
/// A collider's flag: it seldom changes, and never makes a contact with another static one. Copies of the world share
/// it.
pub const IGRA_COLLIDER_STATIC: u32 = 1;
/// A collider's flag: it makes contacts, but characters and projectiles pass through, as do queries unless they ask for
/// sensors.
pub const IGRA_COLLIDER_SENSOR: u32 = 2;
/// A collider's flag: characters stand on it, and pass through it in every other way. To all else it is solid.
pub const IGRA_COLLIDER_ONE_WAY: u32 = 4;
/// Added to a group's number, it stands for every collider of that group, wherever a collider to ignore is taken.
pub const IGRA_WHOLE_GROUP: u32 = 0x8000_0000;
/// The highest number of a group.
pub const IGRA_MAX_GROUP: u32 = 2_147_483_646;
/// A contact's phase: they touch, and did not at the update before.
pub const IGRA_CONTACT_ENTER: u32 = 0;
/// A contact's phase: they touch, as they did at the update before.
pub const IGRA_CONTACT_STAY: u32 = 1;
/// A contact's phase: they touched at the update before, and now do not, or one has been removed.
pub const IGRA_CONTACT_EXIT: u32 = 2;

const _: () = assert!(IGRA_MAX_WORLD_OBJECTS as usize == collision::MAX_OBJECTS);
const _: () = assert!(IGRA_WHOLE_GROUP == collision::whole_group(0) && IGRA_MAX_GROUP == collision::MAX_GROUP);

/// Colliders, their contacts and projectiles. A change is all or nothing, and names the first bad index.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraWorld {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}

handle!(IgraWorld => World);

/// A body in a world. Start from `igra_collider_init`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraCollider {
    /// Its shape and place.
    pub body: IgraBody,
    /// A bit for each layer that it is on. With none, nothing meets it. Default 1.
    pub layers: u32,
    /// IGRA_COLLIDER_STATIC, IGRA_COLLIDER_SENSOR and IGRA_COLLIDER_ONE_WAY.
    pub flags: u32,
    /// The caller's own.
    pub user: u64,
}

/// Writes a moving point at the origin, on layer 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_collider_init(out: *mut IgraCollider) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_collider_init", move || unsafe {
        args::write("out", out, IgraCollider { layers: 1, ..Zeroable::zeroed() })
    })
}

/// A body that replaces a collider's, keeping that one's mesh or compound if it names none.
fn replacement(body: IgraBody, index: usize, old: Option<&Collider>) -> Result<Body> {
    let shape = match (body.kind, body.geometry, old.map(|old| &old.body.shape)) {
        (IGRA_SHAPE_MESH, 0, Some(Shape::Mesh { mesh, .. })) => {
            Shape::Mesh { mesh: mesh.clone(), scale: must_cast(body.b) }
        }
        (IGRA_SHAPE_COMPOUND, 0, Some(compound @ Shape::Compound(_))) => compound.clone(),
        _ => return body.to_body("colliders", index),
    };
    Ok(Body { shape, placement: body.placement() })
}

/// Lends the domain's form of some colliders. `replaced` has an id for each, or is empty.
fn with_colliders(
    world: &mut World,
    replaced: &[u32],
    given: &[IgraCollider],
    work: &mut dyn FnMut(&mut World, &[Collider]) -> Result,
) -> Result {
    static SCRATCH: Scratch<Vec<Collider>> = Scratch::new();
    SCRATCH.with(|colliders| {
        colliders.try_reserve(given.len())?;
        let converted =
            given.iter().enumerate().try_for_each(|(index, &IgraCollider { body, layers, flags, user })| {
                if flags > IGRA_COLLIDER_STATIC | IGRA_COLLIDER_SENSOR | IGRA_COLLIDER_ONE_WAY {
                    return Err(Error::invalid_item("colliders", index, "has an unknown flag"));
                }
                let (is_static, is_sensor) = (flags & IGRA_COLLIDER_STATIC != 0, flags & IGRA_COLLIDER_SENSOR != 0);
                let old = replaced.get(index).map(|id| world.live(index, *id)).transpose()?;
                let (body, is_one_way) = (replacement(body, index, old)?, flags & IGRA_COLLIDER_ONE_WAY != 0);
                colliders.push(Collider { body, layers, is_static, is_sensor, is_one_way, user });
                Ok(())
            });
        let result = converted.and_then(|()| work(world, colliders));
        // Scratch must not keep meshes alive.
        colliders.clear();
        result
    })
}

/// Makes an empty world, in which every layer makes contacts with every other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_create(out: *mut IgraWorld) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_world_create", move || unsafe { args::output("out", out)?.write(IgraWorld::new(World::new())?) })
}

/// Frees the world.
#[unsafe(no_mangle)]
pub extern "C" fn igra_world_destroy(world: IgraWorld) -> IgraStatus {
    guard("igra_world_destroy", move || world.destroy("world"))
}

/// Writes everything in the world, meshes included, as bytes that load on any machine. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_save(
    world: IgraWorld,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_world_save", move || unsafe {
        let world = world.read("world")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&world.save()?)
    })
}

/// Makes the world that was saved. It gives the same answers, ids and events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_load(bytes: *const u8, size: u32, out: *mut IgraWorld) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_world_load", move || unsafe {
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraWorld::new(World::load(bytes)?)?)
    })
}

/// Adds colliders and writes their ids, which are below 2^31. The same calls give the same ids everywhere; a new world
/// counts from 0. The world keeps their meshes and compounds alive. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_add(
    world: IgraWorld,
    colliders: *const IgraCollider,
    count: u32,
    ids: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `colliders` to read, and `ids` to write.
    guard("igra_world_add", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        check_limit("count", count, IGRA_MAX_WORLD_OBJECTS)?;
        let (colliders, ids) = (args::slice("colliders", colliders, count)?, args::out_slice("ids", ids, count)?);
        with_colliders(&mut world, &[], colliders, &mut |world, colliders| world.add(colliders, ids))
    })
}

/// Gives colliders new shapes, places, layers and values. They keep their ids, and must stay static or moving. A
/// mesh or compound whose `geometry` is 0, as from `igra_world_get`, keeps the one that it has. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_replace(
    world: IgraWorld,
    ids: *const u32,
    colliders: *const IgraCollider,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `colliders` to read.
    guard("igra_world_replace", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let ids = args::slice("ids", ids, count)?;
        let colliders = args::slice("colliders", colliders, count)?;
        with_colliders(&mut world, ids, colliders, &mut |world, colliders| world.replace(ids, colliders))
    })
}

/// Puts colliders in new places, without looking at what lies between. If `rotations` is NULL, they keep theirs. A
/// writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_move(
    world: IgraWorld,
    ids: *const u32,
    positions: *const IgraVec3,
    stride: u32,
    rotations: *const IgraQuat,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids`, `positions` and `rotations` to read.
    guard("igra_world_move", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        let positions = args::strided::<_, Vec3>(["positions", "stride"], positions, stride, count)?;
        world.move_to(
            args::slice("ids", ids, count)?,
            positions,
            args::optional_slice::<_, Quat>("rotations", rotations, count)?,
        )
    })
}

/// Removes colliders. Their contacts end at the next `igra_world_update_contacts`. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_remove(world: IgraWorld, ids: *const u32, count: u32) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read.
    guard("igra_world_remove", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        world.remove(args::slice("ids", ids, count)?)
    })
}

/// Writes the colliders as they now are. Their `geometry` is 0, since the world keeps meshes and not their handles. A
/// reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_get(
    world: IgraWorld,
    ids: *const u32,
    count: u32,
    colliders: *mut IgraCollider,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `colliders` to write.
    guard("igra_world_get", move || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (ids, colliders) =
            (args::slice::<_, u32>("ids", ids, count)?, args::out_slice("colliders", colliders, count)?);
        for (index, (id, out)) in ids.iter().zip(colliders).enumerate() {
            let &Collider { ref body, layers, is_static, is_sensor, is_one_way, user } = world.live(index, *id)?;
            let flags = IGRA_COLLIDER_STATIC * u32::from(is_static)
                + IGRA_COLLIDER_SENSOR * u32::from(is_sensor)
                + IGRA_COLLIDER_ONE_WAY * u32::from(is_one_way);
            out.set(IgraCollider { body: IgraBody::from_body(body, 0), layers, flags, user });
        }
        Ok(())
    })
}

/// Puts each collider in a group, or with 0 in none. A character passes through the colliders of its own group. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_set_groups(
    world: IgraWorld,
    ids: *const u32,
    groups: *const u32,
    count: u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `groups` to read.
    guard("igra_world_set_groups", move || unsafe {
        let (mut world, count) = (world.write("world")?, args::count("count", count)?);
        world.set_groups(args::slice("ids", ids, count)?, args::slice("groups", groups, count)?)
    })
}

/// Writes each collider's group, or 0 for none. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_get_groups(
    world: IgraWorld,
    ids: *const u32,
    count: u32,
    groups: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `groups` to write.
    guard("igra_world_get_groups", move || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (ids, groups) =
            (args::slice::<_, u32>("ids", ids, count)?, args::out_slice::<_, u32>("groups", groups, count)?);
        ids.iter().enumerate().try_for_each(|(index, id)| world.live(index, *id).map(drop))?;
        groups.set_each(ids.iter().filter_map(|id| world.group(*id)));
        Ok(())
    })
}

/// Writes 1 for each id that is a live collider, and 0 for the others. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_contains(
    world: IgraWorld,
    ids: *const u32,
    count: u32,
    live: *mut u8,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` to read, and `live` to write.
    guard("igra_world_contains", move || unsafe {
        let (world, count) = (world.read("world")?, args::count("count", count)?);
        let (ids, live) = (args::slice::<_, u32>("ids", ids, count)?, args::out_slice::<_, u8>("live", live, count)?);
        live.set_each(ids.iter().map(|id| u8::from(world.get(*id).is_some())));
        Ok(())
    })
}

/// Writes every collider's id, the static ones first. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_ids(
    world: IgraWorld,
    ids: *mut u32,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `ids` and `needed` to write.
    guard("igra_world_ids", move || unsafe {
        let (world, ids) = (world.read("world")?, args::out_buffer::<_, u32>("ids", ids, capacity, needed)?);
        ids.items.set_each(world.iter().map(|(id, _)| id));
        ids.finish(world.len())
    })
}

/// Says whether colliders on two layers, numbered from 0 to 31, make contacts (1) or not (0). A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_world_set_layers_touch(world: IgraWorld, layer_a: u32, layer_b: u32, touch: u32) -> IgraStatus {
    guard("igra_world_set_layers_touch", move || {
        world.write("world")?.set_layers_touch(layer_a, layer_b, args::flag("touch", touch)?)
    })
}

/// Finds every pair of colliders whose shapes touch, whose layers make contacts, and that are not both static, and
/// keeps them for `igra_world_contacts`. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_world_update_contacts(world: IgraWorld) -> IgraStatus {
    guard("igra_world_update_contacts", move || world.write("world")?.update_contacts())
}

/// Writes the pairs of ids that were in a phase, one of IGRA_CONTACT_*, at the last update. They are sorted. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_world_contacts(
    world: IgraWorld,
    phase: u32,
    pairs: *mut IgraPair,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `pairs` and `needed` to write.
    guard("igra_world_contacts", move || unsafe {
        let world = world.read("world")?;
        let phase = args::choice("phase", phase, &[ContactPhase::Enter, ContactPhase::Stay, ContactPhase::Exit])?;
        args::out_buffer("pairs", pairs, capacity, needed)?.copy_from(world.contacts(phase))
    })
}
