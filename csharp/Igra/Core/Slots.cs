#nullable enable
using System;
using System.Collections.Generic;

namespace Igra
{
    public partial struct Slots
    {
        /// <summary>This query's part of the batch's results.</summary>
        public readonly Span<T> In<T>(List<T> results) where T : unmanaged => results.AsSpan().Slice(Offset, Count);
    }
}
