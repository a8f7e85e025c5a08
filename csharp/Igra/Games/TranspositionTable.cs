#nullable enable
using System;
using System.Runtime.CompilerServices;

namespace Igra
{
    /// <summary>
    /// Pairs of entries in memory that the opponent lends. One keeps the deepest result and the other the newest, as
    /// in <c>src/search/engine/table.rs</c>.
    /// </summary>
    internal unsafe struct TranspositionTable
    {
        private Entry* entries;
        private ulong pairs;
        /// <summary>A bit for each pair that this search has written. Unlike the pairs, it stays cached.</summary>
        private ulong[] used;

        public readonly bool IsEmpty => pairs == 0;

        public void Borrow(void* memory, long bytes)
        {
            entries = (Entry*)memory;
            pairs = (ulong)(bytes / (2 * sizeof(Entry)));
        }

        public void Clear()
        {
            int words = (int)(pairs / 64) + 1;
            if (used?.Length == words) Array.Clear(used, 0, words);
            else used = new ulong[words];
        }

        /// <summary>Spreads every bit of a game's hash over the word, one to one.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ulong KeyOf(ulong hash)
        {
            hash = (hash ^ hash >> 32) * 0x9E37_79B9_7F4A_7C15;
            hash = (hash ^ hash >> 29) * 0xBF58_476D_1CE4_E5B9;
            return hash ^ hash >> 32;
        }

        /// <summary>The position's entry, or null.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly Entry* Find(ulong key)
        {
            int index = IndexOf(key);
            if ((used[index >> 6] & 1UL << index) == 0) return null;
            Entry* pair = entries + 2 * index;
            ulong tag = TagOf(key);
            return (pair->Tag & ~1UL) == tag ? pair : (pair[1].Tag & ~1UL) == tag ? pair + 1 : null;
        }

        /// <summary>Keeps what a frame has found.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly void Put(SearchFrame frame, int value)
        {
            int index = IndexOf(frame.Key);
            Entry* entry = entries + 2 * index;
            ulong tag = TagOf(frame.Key);
            if ((used[index >> 6] & 1UL << index) == 0)
            {
                used[index >> 6] |= 1UL << index;
                entry[1].Tag = 0;
            }
            else if ((entry->Tag & ~1UL) != tag && entry->Depth > frame.Depth)
            {
                entry++;
            }
            entry->Tag = frame.IsProven ? tag | 1 : tag;
            entry->BestMove = frame.BestMove;
            // The sign of each difference says whether the value is a lower bound, and an upper one.
            uint bounds = (uint)(frame.FirstAlpha - frame.Best) >> 31 << 1 | (uint)(frame.Best - frame.Beta) >> 31;
            entry->Fields = value << 11 | frame.Depth << 2 | (int)bounds;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static ulong TagOf(ulong key) => key << 16 | 2;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private readonly int IndexOf(ulong key) => (int)((key >> 32) * pairs >> 32);

        /// <summary>What a search of one position found, for the side that moves there.</summary>
        public struct Entry
        {
            /// <summary>48 bits of the key, a bit that no empty entry has, and whether the value is proven.</summary>
            public ulong Tag;
            public int Fields, BestMove;

            public readonly int Value => Fields >> 11;
            public readonly int Depth => Fields >> 2 & 0x1FF;
            public readonly bool IsLowerBound => (Fields & 2) != 0;
            public readonly bool IsUpperBound => (Fields & 1) != 0;
            public readonly bool IsProven => (Tag & 1) != 0;
        }
    }
}
