#nullable enable
using Igra.Native;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Copies vectors by their bytes, since Unity's and .NET's name their fields differently.</summary>
    internal static unsafe class Vectors
    {
        public static Vector3 From(IgraVec3 vector) => *(Vector3*)&vector;

        public static Vector2 From(IgraVec2 vector) => *(Vector2*)&vector;

        public static Quaternion From(IgraQuat rotation) => *(Quaternion*)&rotation;

        public static IgraVec3 ToNative(Vector3 vector) => *(IgraVec3*)&vector;

        public static IgraVec2 ToNative(Vector2 vector) => *(IgraVec2*)&vector;

        public static IgraQuat ToNative(Quaternion rotation) => *(IgraQuat*)&rotation;

        public static Vector2 Flatten(IgraVec3 vector) => *(Vector2*)&vector;

        public static Vector3 Lift(Vector2 vector) => new Vector3(ToNative(vector).x, ToNative(vector).y, 0);
    }
}
