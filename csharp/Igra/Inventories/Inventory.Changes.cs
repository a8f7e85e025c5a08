#nullable enable
using System;

namespace Igra
{
    public sealed unsafe partial class Inventory
    {
        /// <summary>Adds items to stacks of their like and then to empty slots, or else to one slot.</summary>
        public InventoryChange Add(int item, int amount = 1, ChangeMode mode = ChangeMode.AllOrNothing, ulong value = 0,
            int slot = AnySlot)
        {
            Check(View.Add(item, amount, mode, value, slot, out InventoryChange change));
            return change;
        }

        /// <summary>Removes items of a kind, whatever their values, from the last slots first.</summary>
        public InventoryChange Remove(int item, int amount = 1, ChangeMode mode = ChangeMode.AllOrNothing)
        {
            Check(View.Remove(item, amount, mode, out InventoryChange change));
            return change;
        }

        /// <summary>Removes items from one slot.</summary>
        public InventoryChange RemoveAt(int slot, int amount = WholeStack, ChangeMode mode = ChangeMode.AllOrNothing)
        {
            Check(View.RemoveAt(slot, amount, mode, out InventoryChange change));
            return change;
        }

        /// <summary>Uses up items of one slot. The event says which, and you give them their effect.</summary>
        public InventoryChange Use(int slot, int amount = 1, ChangeMode mode = ChangeMode.AllOrNothing)
        {
            Check(View.Use(slot, amount, mode, out InventoryChange change));
            return change;
        }

        /// <summary>Moves items to a slot that is empty or holds their like, or with AnySlot to any others.</summary>
        public InventoryChange Move(int from, int to, int amount = WholeStack, ChangeMode mode = ChangeMode.Partial)
        {
            Check(View.Move(from, to, amount, mode, out InventoryChange change));
            return change;
        }

        /// <summary>Gives the items of a slot another value. They are removed and added, as events.</summary>
        public void SetValue(int slot, ulong value) => Check(View.SetValue(slot, value));

        /// <summary>Moves a whole stack onto another.</summary>
        public InventoryChange Merge(int from, int to, ChangeMode mode = ChangeMode.Partial)
        {
            Check(View.Merge(from, to, mode, out InventoryChange change));
            return change;
        }

        /// <summary>Moves a part of a stack to the first empty slot that takes it.</summary>
        public InventoryChange Split(int slot, int amount, ChangeMode mode = ChangeMode.AllOrNothing)
        {
            Check(View.Split(slot, amount, mode, out InventoryChange change));
            return change;
        }

        /// <summary>
        /// Swaps what a slot holds with a slot of this or another inventory, if both can take the other's.
        /// </summary>
        public InventoryChange Swap(int first, Inventory target, int second)
        {
            Check(View.Swap(first, target.View, second, out InventoryChange change));
            GC.KeepAlive(target);
            return change;
        }

        /// <summary>Moves items to this or another inventory. What does not fit stays.</summary>
        public InventoryChange Transfer(int from, Inventory target, int to = AnySlot, int amount = WholeStack,
            ChangeMode mode = ChangeMode.Partial)
        {
            Check(View.Transfer(from, target.View, to, amount, mode, out InventoryChange change));
            GC.KeepAlive(target);
            return change;
        }

        /// <summary>Moves every stack to another inventory, in the order of their slots.</summary>
        public InventoryChange TransferAll(Inventory target, ChangeMode mode = ChangeMode.Partial)
        {
            Check(View.TransferAll(target.View, mode, out InventoryChange change));
            GC.KeepAlive(target);
            return change;
        }

        /// <summary>Swaps what two slots hold, if each takes the other's type.</summary>
        public InventoryChange Swap(int first, int second) => Swap(first, this, second);

        /// <summary>
        /// Removes some items and adds others, all or nothing: a recipe or a purchase. A removed stack takes items of its
        /// value, and one of value 0 then takes any others. The change counts both sides.
        /// </summary>
        public InventoryChange Exchange(ReadOnlySpan<ItemStack> removed, ReadOnlySpan<ItemStack> added)
        {
            fixed (ItemStack* going = removed.Pinnable(), coming = added.Pinnable())
            {
                Check(View.Exchange(going, removed.Length, coming, added.Length, out InventoryChange change));
                return change;
            }
        }

        /// <summary>
        /// Merges stacks and puts them in order. Slots that take the same types are sorted among themselves.
        /// </summary>
        public void Sort(ItemOrder order = ItemOrder.Type) => Check(View.Sort(order));
    }
}
