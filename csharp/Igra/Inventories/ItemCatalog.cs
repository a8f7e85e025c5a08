#nullable enable
using System;
using System.Collections.Generic;
using Igra.Native;
using static Igra.Native.NativeMethods;

namespace Igra
{
    /// <summary>A fixed set of item kinds. Their names, descriptions and icons stay with you.</summary>
    public sealed unsafe class ItemCatalog : NativeObject
    {
        /// <summary>Copies the kinds, whose ids must all differ. Inventories may outlive their catalogue.</summary>
        public ItemCatalog(ReadOnlySpan<ItemKind> kinds)
        {
            IgraItemCatalog handle;
            fixed (ItemKind* from = kinds.Pinnable())
                Check(igra_item_catalog_create(from, kinds.Length, out handle));
            (Bits, Count) = (handle.bits, kinds.Length);
        }

        /// <summary>How many kinds there are.</summary>
        public int Count { get; }

        internal IgraItemCatalog Handle => new IgraItemCatalog { bits = Bits };

        /// <summary>The kind with an id, which must be there.</summary>
        public ItemKind this[int item] =>
            Find(item) ?? throw new KeyNotFoundException($"Item {item} is not in the catalogue.");

        /// <summary>The kind with an id, or null.</summary>
        public ItemKind? Find(int item)
        {
            Check(igra_item_catalog_find(Handle, item, out ItemKind kind, out int found));
            return found != 0 ? kind : (ItemKind?)null;
        }

        /// <summary>Every kind, by rising id.</summary>
        public ItemKind[] Kinds()
        {
            var kinds = new ItemKind[Count];
            fixed (ItemKind* to = kinds)
                Check(igra_item_catalog_kinds(Handle, to, Count, out int needed));
            return kinds;
        }

        private protected override void Destroy(ulong handle) =>
            igra_item_catalog_destroy(new IgraItemCatalog { bits = handle });
    }
}
