#nullable enable
namespace Igra.Components
{
    /// <summary>
    /// A stack that the player has picked up in a view. Its items stay in their slot until it is put down.
    /// </summary>
    internal sealed class CarriedStack
    {
        public const int NoSlot = -1;

        private InventoryHolder? holder;
        private ItemStack lifted;

        public int Slot { get; private set; } = NoSlot;
        public int Amount { get; private set; }

        /// <summary>It ends if a script changes the stack under it.</summary>
        public bool IsHeld => holder != null && holder.IsReady && Slot < holder.Inventory.SlotCount
            && holder.Inventory[Slot].Item == lifted.Item && holder.Inventory[Slot].Count >= Amount;

        public ItemDefinition? Item => IsHeld ? holder!.ItemAt(Slot) : null;

        public bool IsFrom(InventoryHolder other, int slot) => holder == other && Slot == slot && IsHeld;

        /// <summary>What a slot shows meanwhile.</summary>
        public int LeftIn(InventoryHolder other, int slot) =>
            other.Inventory[slot].Count - (IsFrom(other, slot) ? Amount : 0);

        public void Lift(InventoryHolder from, int slot)
        {
            lifted = from.Inventory[slot];
            (holder, Slot, Amount) = lifted.IsEmpty ? (null, NoSlot, 0) : (from, slot, lifted.Count);
        }

        public void Halve() => Amount = (Amount + 1) / 2;

        public void PutBack() => (holder, Slot) = (null, NoSlot);

        /// <summary>With no slot, it goes wherever another holder has room.</summary>
        public void PutDown(InventoryHolder target, int slot)
        {
            (InventoryHolder? source, int from) = (IsHeld ? holder : null, Slot);
            PutBack();
            if (source is object && (slot != NoSlot || target != source))
                source.Move(from, target, slot != NoSlot ? slot : Inventory.AnySlot, Amount);
        }
    }
}
