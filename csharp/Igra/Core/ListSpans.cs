#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Igra
{
    /// <summary>Passes lists to Igra without copying. Arrays and NativeArrays convert to spans by themselves.</summary>
    public static class ListSpans
    {
        /// <summary>The list's own storage. It is valid until the list's count or capacity changes.</summary>
        public static Span<T> AsSpan<T>(this List<T> list) where T : unmanaged =>
            new Span<T>((T[])list.Storage(), 0, list.Count);

        /// <summary>The list's array, for a caller that casts it only when it has changed.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static object Storage<T>(this List<T> list) where T : unmanaged =>
            new Overlay { List = list }.Fields!.Items;

        /// <summary>Sets the list's count and returns its storage, to be written over.</summary>
        internal static Span<T> Resize<T>(this List<T> list, int count) where T : unmanaged
        {
            if (list.Count > count) list.RemoveRange(count, list.Count - count);
            while (list.Count < count) list.Add(default);
            return list.AsSpan();
        }

        // .NET Standard 2.1 lacks CollectionsMarshal. A list's array is its first field on every runtime,
        // and the cast above checks what is found there.
        [StructLayout(LayoutKind.Explicit)]
        private struct Overlay
        {
            [FieldOffset(0)] public object List;
            [FieldOffset(0)] public ListFields Fields;
        }

        private sealed class ListFields
        {
            public object Items = null!;
        }
    }
}
