#nullable enable
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Igra
{
    internal static class Pinning
    {
        /// <summary>
        /// The same memory, for a <c>fixed</c> statement. Debian's Mono cannot bind the members of a ReadOnlySpan that
        /// return a reference, so the library neither pins nor indexes one directly.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Span<T> Pinnable<T>(this ReadOnlySpan<T> span) =>
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
