#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>
    /// A grid of slots, numbered y * Width + x. After each change, <see cref="Events"/> says where every item went.
    /// </summary>
    public sealed unsafe partial class Inventory : NativeObject<InventoryView>, IRollbackObject
    {
        /// <summary>As a destination: stacks of the same item first, then empty slots, each in order.</summary>
        public const int AnySlot = -1;

        /// <summary>As an amount to take from a slot: all that it holds.</summary>
        public const int WholeStack = -1;

        /// <summary>The mask of a slot that takes every type.</summary>
        public const uint AllTypes = uint.MaxValue;

        /// <summary>The weight limit that stands for none.</summary>
        public const long NoWeightLimit = long.MaxValue;

        private InventoryEvent[] events = new InventoryEvent[16];

        /// <summary>An empty inventory with no weight limit, whose slots take every type.</summary>
        public Inventory(ItemCatalog catalog, int width, int height = 1)
        {
            Check(igra_inventory_create(catalog.Handle, Unsigned(width, nameof(width)), Unsigned(height,
                nameof(height)), out IgraInventory handle));
            (Bits, Catalog, Width, Height) = (handle.bits, catalog, width, height);
        }

        private Inventory(ItemCatalog catalog, ReadOnlySpan<byte> bytes)
        {
            IgraInventory handle;
            fixed (byte* from = bytes.Pinnable())
                Check(igra_inventory_load(catalog.Handle, from, bytes.Length, out handle));
            (Bits, Catalog) = (handle.bits, catalog);
            Refresh();
        }

        /// <summary>The catalogue that it was made with.</summary>
        public ItemCatalog Catalog { get; private set; }

        /// <summary>Slots in a row.</summary>
        public int Width { get; private set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; private set; }

        /// <summary>The number of slots.</summary>
        public int SlotCount => Width * Height;

        /// <summary>The weight of all that it holds.</summary>
        public long Weight => Info.Weight;

        /// <summary>
        /// The weight limit. Below the present weight nothing falls out, but nothing that adds weight gets in.
        /// </summary>
        public long MaxWeight
        {
            get => Info.MaxWeight;
            set => Check(igra_inventory_set_max_weight(Handle, value >= 0 ? value : throw new ArgumentOutOfRangeException(nameof(MaxWeight), value, "Must not be negative.")));
        }

        /// <summary>Its size and totals.</summary>
        public InventoryInfo Info
        {
            get
            {
                Check(View.Info(out InventoryInfo info));
                return info;
            }
        }

        /// <summary>What the last change did. It is valid until the next change.</summary>
        public ReadOnlySpan<InventoryEvent> Events
        {
            get
            {
                for (int needed; ; events = new InventoryEvent[2 * needed])
                {
                    fixed (InventoryEvent* to = events)
                        if (Fits(View.Events(to, events.Length, out needed))) return events.AsSpan(0, needed);
                }
            }
        }

        internal new InventoryView View => new InventoryView(Handle);

        private protected override InventoryView LendView() => View;

        private IgraInventory Handle => new IgraInventory { bits = Bits };

        /// <summary>What a slot holds.</summary>
        public ItemStack this[int slot]
        {
            get
            {
                Check(View.Slot(slot, out ItemStack stack));
                return stack;
            }
        }

        /// <summary>
        /// Makes an inventory from what <see cref="Save"/> gave. Items keep their slots where today's catalogue allows,
        /// others move to where there is room, and <see cref="Misfits"/> lists the rest.
        /// </summary>
        public static Inventory Load(ItemCatalog catalog, ReadOnlySpan<byte> bytes) => new Inventory(catalog, bytes);

        /// <summary>The slots, their types and the weight limit, as bytes that load on any machine.</summary>
        public byte[] Save() => Saved();

        /// <summary>What <see cref="Load"/> found no place for.</summary>
        public ItemMisfit[] Misfits()
        {
            var misfits = new ItemMisfit[Info.MisfitCount];
            fixed (ItemMisfit* to = misfits)
                Check(igra_inventory_misfits(Handle, to, misfits.Length, out int needed));
            return misfits;
        }

        /// <summary>Replaces the list with what every slot holds.</summary>
        public void GetSlots(List<ItemStack> slots)
        {
            for (var list = new ListFill<ItemStack>(slots); list.Continues; list.Finish(Fits(list.Status)))
            {
                fixed (ItemStack* to = list.Room) list.Status = View.Slots(to, list.Room.Length, out list.Needed);
            }
        }

        /// <summary>How many of an item it holds, whatever their values.</summary>
        public long CountOf(int item)
        {
            Check(View.CountOf(item, out long total));
            return total;
        }

        /// <summary>How many more of an item with this value would fit in all, or in one slot.</summary>
        public long RoomFor(int item, ulong value = 0, int slot = AnySlot)
        {
            Check(View.RoomFor(item, value, slot, out long room));
            return room;
        }

        /// <summary>The types that a slot takes, with bit n set for type n.</summary>
        public uint SlotTypes(int slot)
        {
            Check(igra_inventory_slot_types(Handle, slot, out uint types));
            return types;
        }

        /// <summary>
        /// Makes a slot take only some types, with bit n set for type n. It must still take what it holds.
        /// </summary>
        public void SetSlotTypes(int slot, uint types) => Check(igra_inventory_set_slot_types(Handle, slot, types));

        /// <summary>Becomes the same as another. It takes the catalogue too.</summary>
        public void CopyFrom(Inventory source)
        {
            Copied(igra_inventory_copy(Handle, new IgraInventory { bits = BitsOf(source) }), source);
            Catalog = source.Catalog;
        }

        /// <inheritdoc/>
        public ulong Hash() => Hashed(igra_inventory_hash(Handle, out ulong hash), hash);

        internal override void Refresh()
        {
            InventoryInfo info = Info;
            (Width, Height) = (info.Width, info.Height);
        }

        private protected override Status SaveTo(byte* bytes, int capacity, out int needed) =>
            igra_inventory_save(Handle, bytes, capacity, out needed);

        private protected override void Destroy(ulong handle) =>
            igra_inventory_destroy(new IgraInventory { bits = handle });
    }
}
