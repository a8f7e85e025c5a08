#nullable enable
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// The calls of <see cref="Inventory"/> for Burst jobs: pointers in, a status out, and no exceptions.
    /// </summary>
    public readonly unsafe struct InventoryView
    {
        private readonly IgraInventory handle;

        internal InventoryView(IgraInventory handle) => this.handle = handle;

        /// <summary>Its size and totals.</summary>
        public Status Info(out InventoryInfo info) => igra_inventory_info(handle, out info);

        /// <summary>What a slot holds.</summary>
        public Status Slot(int slot, out ItemStack stack) => igra_inventory_slot(handle, slot, out stack);

        /// <summary>How many of an item it holds, whatever their values.</summary>
        public Status CountOf(int item, out long total) => igra_inventory_count_of(handle, item, out total);

        /// <summary>How many more of an item with this value would fit in all, or in one slot.</summary>
        public Status RoomFor(int item, ulong value, int slot, out long room) =>
            igra_inventory_room_for(handle, item, value, slot, out room);

        /// <summary>What every slot holds.</summary>
        public Status Slots(ItemStack* slots, int capacity, out int needed) =>
            igra_inventory_slots(handle, slots, capacity, out needed);

        /// <summary>What the last change did.</summary>
        public Status Events(InventoryEvent* events, int capacity, out int needed) =>
            igra_inventory_events(handle, events, capacity, out needed);

        /// <summary>Adds items to stacks of their like and then to empty slots, or else to one slot.</summary>
        public Status Add(int item, int amount, ChangeMode mode, ulong value, int slot, out InventoryChange change) =>
            igra_inventory_add(handle, item, amount, value, slot, (int)mode, out change);

        /// <summary>Removes items of a kind, whatever their values, from the last slots first.</summary>
        public Status Remove(int item, int amount, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_remove(handle, item, amount, (int)mode, out change);

        /// <summary>Removes items from one slot.</summary>
        public Status RemoveAt(int slot, int amount, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_remove_at(handle, slot, amount, (int)mode, out change);

        /// <summary>Uses up items of one slot. The event says which, and you give them their effect.</summary>
        public Status Use(int slot, int amount, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_use(handle, slot, amount, (int)mode, out change);

        /// <summary>Moves items to a slot that is empty or holds their like, or with AnySlot to any others.</summary>
        public Status Move(int from, int to, int amount, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_move(handle, from, to, amount, (int)mode, out change);

        /// <summary>Moves a whole stack onto another.</summary>
        public Status Merge(int from, int to, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_merge(handle, from, to, (int)mode, out change);

        /// <summary>Moves a part of a stack to the first empty slot that takes it.</summary>
        public Status Split(int slot, int amount, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_split(handle, slot, amount, (int)mode, out change);

        /// <summary>
        /// Swaps what a slot holds with a slot of this or another inventory, if both can take the other's.
        /// </summary>
        public Status Swap(int first, InventoryView target, int second, out InventoryChange change) =>
            igra_inventory_swap(handle, first, target.handle, second, out change);

        /// <summary>Moves items to this or another inventory. What does not fit stays.</summary>
        public Status Transfer(int from, InventoryView target, int to, int amount, ChangeMode mode,
            out InventoryChange change) =>
            igra_inventory_transfer(handle, from, target.handle, to, amount, (int)mode, out change);

        /// <summary>Moves every stack to another inventory, in the order of their slots.</summary>
        public Status TransferAll(InventoryView target, ChangeMode mode, out InventoryChange change) =>
            igra_inventory_transfer_all(handle, target.handle, (int)mode, out change);

        /// <summary>
        /// Removes some items and adds others, all or nothing: a recipe or a purchase. A removed stack takes items of its
        /// value, and one of value 0 then takes any others. The change counts both sides.
        /// </summary>
        public Status Exchange(ItemStack* removed, int removedCount, ItemStack* added, int addedCount,
            out InventoryChange change) =>
            igra_inventory_exchange(handle, removed, removedCount, added, addedCount, out change);

        /// <summary>
        /// Merges stacks and puts them in order. Slots that take the same types are sorted among themselves.
        /// </summary>
        public Status Sort(ItemOrder order) => igra_inventory_sort(handle, (int)order);

        /// <summary>Gives the items of a slot another value.</summary>
        public Status SetValue(int slot, ulong value) => igra_inventory_set_value(handle, slot, value);
    }
}
