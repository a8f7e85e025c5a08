//! Changes to inventories. `mode` is always one of IGRA_CHANGE_MODE_*.

use super::slots::IgraInventory;
use super::types::*;
use crate::error::check_limit;
use crate::ffi::args;
use crate::ffi::guard::guard;
use crate::ffi::handle::{Handle, Writer};
use crate::ffi::types::*;
use crate::inventory::{Change, Inventory, Mode, SortOrder, Stack};
use crate::{Error, Result};

fn read_mode(mode: u32) -> Result<Mode> {
    args::choice("mode", mode, &[Mode::AllOrNothing, Mode::Partial])
}

/// Checks the output first, so that no change is made that cannot be reported.
unsafe fn report(change: *mut IgraInventoryChange, make: impl FnOnce() -> Result<Change>) -> Result {
    // SAFETY: the caller lends `change` to write.
    let change = unsafe { args::output::<_, IgraInventoryChange>("change", change)? };
    change.write(bytemuck::cast(make()?))
}

/// The second is `None` where both are the same inventory.
fn write_both(
    inventory: IgraInventory,
    target: IgraInventory,
) -> Result<(Writer<Inventory>, Option<Writer<Inventory>>)> {
    let first = inventory.write("inventory")?;
    Ok((first, (target.bits != inventory.bits).then(|| target.write("target")).transpose()?))
}

/// Adds items to a slot, or to IGRA_ANY_SLOT. Here and in the other changes, `mode` is one of IGRA_CHANGE_MODE_*. A
/// writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_add(
    inventory: IgraInventory,
    item: u32,
    amount: u32,
    value: u64,
    slot: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_add", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.add(Stack { item, count: amount, value }, slot, read_mode(mode)?))
    })
}

/// Removes items of a kind, whatever their values, from the last slots first. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_remove(
    inventory: IgraInventory,
    item: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_remove", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.remove(item, amount, read_mode(mode)?))
    })
}

/// Removes items from one slot. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_remove_at(
    inventory: IgraInventory,
    slot: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_remove_at", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.remove_at(slot, amount, read_mode(mode)?))
    })
}

/// Uses up items of one slot. The event says which, and the host gives them their effect. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_use(
    inventory: IgraInventory,
    slot: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_use", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.use_at(slot, amount, read_mode(mode)?))
    })
}

/// Gives the items of a slot another value, as when they wear. They are removed and added, as events. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_set_value(inventory: IgraInventory, slot: u32, value: u64) -> IgraStatus {
    guard("igra_inventory_set_value", move || inventory.write("inventory")?.set_value(slot, value))
}

/// Moves items to a slot that is empty or holds their like, or with IGRA_ANY_SLOT to any others. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_move(
    inventory: IgraInventory,
    from: u32,
    to: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_move", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.move_items(from, to, amount, read_mode(mode)?))
    })
}

/// Moves a whole stack onto another. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_merge(
    inventory: IgraInventory,
    from: u32,
    to: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_merge", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.merge(from, to, read_mode(mode)?))
    })
}

/// Moves a part of a stack to the first empty slot that takes it. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_split(
    inventory: IgraInventory,
    slot: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_split", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        report(change, || inventory.split(slot, amount, read_mode(mode)?))
    })
}

/// Removes some items and adds others, all or nothing: a recipe or a purchase. A removed stack takes items of its
/// value, and one of value 0 then takes any others. The change counts both sides. A writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_exchange(
    inventory: IgraInventory,
    removed: *const IgraItemStack,
    removed_count: u32,
    added: *const IgraItemStack,
    added_count: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `removed` and `added` to read, and `change` to write.
    guard("igra_inventory_exchange", move || unsafe {
        let mut inventory = inventory.write("inventory")?;
        check_limit("removed_count", removed_count, IGRA_MAX_EXCHANGE_STACKS)?;
        check_limit("added_count", added_count, IGRA_MAX_EXCHANGE_STACKS)?;
        let removed = args::slice("removed", removed, removed_count as usize)?;
        let added = args::slice("added", added, added_count as usize)?;
        report(change, || inventory.exchange(removed, added))
    })
}

/// Merges stacks and puts them in one of IGRA_ITEM_ORDER_*, with ties by id and then by value. Slots that take the same
/// types are sorted among themselves. A writer.
#[unsafe(no_mangle)]
pub extern "C" fn igra_inventory_sort(inventory: IgraInventory, order: u32) -> IgraStatus {
    guard("igra_inventory_sort", move || {
        use SortOrder::*;
        inventory.write("inventory")?.sort(args::choice("order", order, &[Type, Rarity, Price, Weight, Id])?)
    })
}

/// Swaps what two slots hold, if both can take the other's. `target` may be the same inventory, or one with the same
/// kinds. A writer of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_swap(
    inventory: IgraInventory,
    first: u32,
    target: IgraInventory,
    second: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_swap", move || unsafe {
        let (mut inventory, target) = write_both(inventory, target)?;
        report(change, || match target {
            Some(mut target) => inventory.swap_with(first, &mut target, second),
            None => inventory.swap(first, second),
        })
    })
}

/// Moves items to a slot of `target`, or to IGRA_ANY_SLOT. What does not fit stays. `target` may be the same inventory,
/// or one with the same kinds. A writer of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_transfer(
    inventory: IgraInventory,
    from: u32,
    target: IgraInventory,
    to: u32,
    amount: u32,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_transfer", move || unsafe {
        let (mut inventory, target) = write_both(inventory, target)?;
        report(change, || match target {
            Some(mut target) => inventory.transfer(from, &mut target, to, amount, read_mode(mode)?),
            None => inventory.move_items(from, to, amount, read_mode(mode)?),
        })
    })
}

/// Moves every stack to another inventory with the same kinds, in the order of their slots. A writer of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn igra_inventory_transfer_all(
    inventory: IgraInventory,
    target: IgraInventory,
    mode: u32,
    change: *mut IgraInventoryChange,
) -> IgraStatus {
    // SAFETY: the caller lends `change` to write.
    guard("igra_inventory_transfer_all", move || unsafe {
        let (mut inventory, target) = write_both(inventory, target)?;
        let mut target = target.ok_or_else(|| Error::invalid("target", "is the inventory itself"))?;
        report(change, || inventory.transfer_all(&mut target, read_mode(mode)?))
    })
}
