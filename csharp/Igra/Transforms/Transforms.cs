#nullable enable
using System;
using Igra.Native;
using static Igra.Interop;
using static Igra.Native.NativeMethods;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>Matrix work on whole arrays.</summary>
    public static unsafe partial class Transforms
    {
        /// <summary>Applies the affine part of the matrix to each point. The two spans may be the same one.</summary>
        public static void TransformPoints(in Matrix4x4 matrix, ReadOnlySpan<Vector3> points, Span<Vector3> results)
        {
            Load();
            RequireRoom(results.Length, points.Length, nameof(results));
            if (points.Overlaps(results.Slice(0, points.Length), out int offset) && offset != 0)
                throw new ArgumentException("Must be the points themselves, or not overlap them.", nameof(results));
            uint stride = (uint)sizeof(Vector3);
            fixed (Matrix4x4* m = &matrix)
            fixed (Vector3* from = points, to = results)
            {
                Check(igra_transform_points(
                    (IgraMat4*)m, (IgraVec3*)from, stride, (uint)points.Length, (IgraVec3*)to, stride));
            }
        }

        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static void Compose(ReadOnlySpan<Vector3> positions, ReadOnlySpan<Quaternion> rotations,
            ReadOnlySpan<Vector3> scales, Span<Matrix4x4> results)
        {
            Load();
            RequireLength(rotations.Length, positions.Length, nameof(rotations));
            RequireLength(scales.Length, positions.Length, nameof(scales));
            RequireRoom(results.Length, positions.Length, nameof(results));
            fixed (Vector3* p = positions, s = scales)
            fixed (Quaternion* r = rotations)
            fixed (Matrix4x4* to = results)
            {
                Check(igra_transform_compose(
                    (IgraVec3*)p, (IgraQuat*)r, (IgraVec3*)s, (uint)positions.Length, (IgraMat4*)to));
            }
        }
    }
}
