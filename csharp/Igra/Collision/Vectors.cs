#nullable enable
using System;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Converts between 2D and 3D by the bytes, as Unity and .NET name a vector's fields differently.</summary>
    internal static unsafe class Vectors
    {
        public static Vector2 Flatten(Vector3 vector) => *(Vector2*)&vector;

        public static Vector3 Lift(Vector2 vector) => new Vector3(((float*)&vector)[0], ((float*)&vector)[1], 0);

        /// <summary>A struct as its twin of the same layout.</summary>
        public static TTwin As<T, TTwin>(T value) where T : unmanaged where TTwin : unmanaged => *(TTwin*)&value;

        public static Span<TTwin> As<T, TTwin>(this Span<T> items) where T : unmanaged where TTwin : unmanaged =>
            MemoryMarshal.Cast<T, TTwin>(items);

        public static ReadOnlySpan<TTwin> As<T, TTwin>(this ReadOnlySpan<T> items)
            where T : unmanaged where TTwin : unmanaged => MemoryMarshal.Cast<T, TTwin>(items);
    }
}
