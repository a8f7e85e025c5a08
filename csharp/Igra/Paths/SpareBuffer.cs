#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    /// <summary>
    /// Room for a result whose size is known only after the search, so that a warm call searches once.
    /// </summary>
    internal static class SpareBuffer<T> where T : unmanaged
    {
        [ThreadStatic] private static T[]? items;

        public static T[] Items => items ??= new T[256];

        /// <summary>Copies the result into the list if it fitted, and otherwise makes room for another try.</summary>
        public static bool Deliver(int needed, List<T> list)
        {
            T[] spare = Items;
            if (needed > spare.Length)
            {
                items = new T[Math.Max(needed, (int)Math.Min(needed * 3L / 2, int.MaxValue / 2))];
                return false;
            }
            spare.AsSpan(0, needed).CopyTo(list.Resize(needed));
            return true;
        }
    }
}
