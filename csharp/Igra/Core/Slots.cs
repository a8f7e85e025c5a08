#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    /// <summary>Where one query's results are in its batch's list.</summary>
    public struct Slots
    {
        /// <summary>Found where there is at least one result.</summary>
        public Outcome Outcome;
        /// <summary>The first result's index.</summary>
        public int Offset;
        /// <summary>The number of results.</summary>
        public int Count;

        /// <summary>This query's part of the batch's results.</summary>
        public readonly Span<T> In<T>(List<T> results) where T : unmanaged => results.AsSpan().Slice(Offset, Count);
    }
}
