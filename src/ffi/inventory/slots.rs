//! An inventory's life, its settings and what it holds.

use super::catalog::IgraItemCatalog;
use super::types::*;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, handle};
use crate::ffi::types::*;
use crate::inventory::Inventory;
use bytemuck::{Pod, Zeroable, cast, cast_slice};

/// A grid of slots, numbered y * width + x. Each change keeps its events in the inventory.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct IgraInventory {
    /// Opaque; 0 is the null handle.
    pub bits: u64,
}
handle!(IgraInventory => Inventory);

/// Makes an empty inventory with no weight limit, whose slots take every type. A reader of `catalog`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_create(
    catalog: IgraItemCatalog,
    width: u32,
    height: u32,
    out: *mut IgraInventory,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_inventory_create", move || unsafe {
        let (catalog, out) = (catalog.read("catalog")?, args::output("out", out)?);
        out.write(IgraInventory::new(Inventory::new(&catalog, width, height)?)?)
    })
}

/// Sets the weight limit. INT64_MAX, the greatest, stands for none. Below the present weight nothing falls out, but
/// nothing that adds weight gets in. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_set_max_weight(inventory: IgraInventory, max_weight: u64) -> IgraStatus {
    guard("igra_inventory_set_max_weight", move || inventory.write("inventory")?.set_max_weight(max_weight))
}

/// Makes a slot take only some types, with bit n set for type n. It must still take what it holds. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_set_slot_types(inventory: IgraInventory, slot: u32, types: u32) -> IgraStatus {
    guard("igra_inventory_set_slot_types", move || inventory.write("inventory")?.set_slot_types(slot, types))
}

/// Gives the types that a slot takes, with bit n set for type n. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_slot_types(inventory: IgraInventory, slot: u32, types: *mut u32) -> IgraStatus {
    // SAFETY: the caller lends `types` to write.
    guard("igra_inventory_slot_types", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::write("types", types, inventory.slot_types(slot)?)
    })
}

/// Gives its size and totals. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_info(inventory: IgraInventory, out: *mut IgraInventoryInfo) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_inventory_info", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::write::<_, IgraInventoryInfo>("out", out, cast(inventory.info()))
    })
}

/// Gives what a slot holds. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_slot(
    inventory: IgraInventory,
    slot: u32,
    out: *mut IgraItemStack,
) -> IgraStatus {
    // SAFETY: the caller lends `out` to write.
    guard("igra_inventory_slot", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::write("out", out, inventory.slot(slot)?)
    })
}

/// Gives how many of an item it holds, whatever their values. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_count_of(inventory: IgraInventory, item: u32, total: *mut u64) -> IgraStatus {
    // SAFETY: the caller lends `total` to write.
    guard("igra_inventory_count_of", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::write("total", total, inventory.count_of(item)?)
    })
}

/// Gives how many more of an item with this value would fit in a slot, or with IGRA_ANY_SLOT in all. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_room_for(
    inventory: IgraInventory,
    item: u32,
    value: u64,
    slot: u32,
    room: *mut u64,
) -> IgraStatus {
    // SAFETY: the caller lends `room` to write.
    guard("igra_inventory_room_for", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::write("room", room, inventory.room_for(item, value, slot)?)
    })
}

/// Writes what every slot holds. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_slots(
    inventory: IgraInventory,
    slots: *mut IgraItemStack,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `slots` and `needed` to write.
    guard("igra_inventory_slots", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::out_buffer::<_, IgraItemStack>("slots", slots, capacity, needed)?.copy_from(cast_slice(inventory.slots()))
    })
}

/// Writes what the last change did. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_events(
    inventory: IgraInventory,
    events: *mut IgraInventoryEvent,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `events` and `needed` to write.
    guard("igra_inventory_events", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::out_buffer::<_, IgraInventoryEvent>("events", events, capacity, needed)?
            .copy_from(cast_slice(inventory.events()))
    })
}

/// Writes what `igra_inventory_load` found no place for. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_misfits(
    inventory: IgraInventory,
    misfits: *mut IgraItemMisfit,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `misfits` and `needed` to write.
    guard("igra_inventory_misfits", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::out_buffer::<_, IgraItemMisfit>("misfits", misfits, capacity, needed)?
            .copy_from(cast_slice(inventory.misfits()))
    })
}

/// Writes the slots, their types and the weight limit. A reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_save(
    inventory: IgraInventory,
    bytes: *mut u8,
    capacity: u32,
    needed: *mut u32,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` and `needed` to write.
    guard("igra_inventory_save", move || unsafe {
        let inventory = inventory.read("inventory")?;
        args::out_buffer("bytes", bytes, capacity, needed)?.copy_from(&inventory.save()?)
    })
}

/// Makes an inventory from what `igra_inventory_save` wrote. Items keep their slots where today's catalogue allows,
/// others move to where there is room, and `igra_inventory_misfits` lists the rest. A reader of `catalog`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_load(
    catalog: IgraItemCatalog,
    bytes: *const u8,
    size: u32,
    out: *mut IgraInventory,
) -> IgraStatus {
    // SAFETY: the caller lends `bytes` to read, and `out` to write.
    guard("igra_inventory_load", move || unsafe {
        let catalog = catalog.read("catalog")?;
        let (bytes, out) = (args::saved(bytes, size)?, args::output("out", out)?);
        out.write(IgraInventory::new(Inventory::load(&catalog, bytes)?)?)
    })
}

/// Frees the inventory.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_destroy(inventory: IgraInventory) -> IgraStatus {
    guard("igra_inventory_destroy", move || inventory.destroy("inventory"))
}
