#nullable enable
using System;
using static Igra.Interop;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    public static unsafe partial class Transforms2D
    {
        /// <summary>Builds matrices that scale, then rotate, then translate.</summary>
        public static void Compose(ReadOnlySpan<Vector2> positions, ReadOnlySpan<float> angles,
            ReadOnlySpan<Vector2> scales, Span<Matrix2D> results) =>
            TransformBatches<Matrix2D, Vector2>.Compose(positions, angles, scales, results);

        /// <summary>Undoes <c>Compose</c>. A mirror gives a negative x scale, and shear is lost.</summary>
        public static void Decompose(ReadOnlySpan<Matrix2D> matrices, Span<Vector2> positions, Span<float> angles,
            Span<Vector2> scales) => TransformBatches<Matrix2D, Vector2>.Decompose(matrices, positions, angles, scales);

        /// <summary>Blends positions or scales, by a weight for all or for each.</summary>
        public static void Lerp(ReadOnlySpan<Vector2> from, ReadOnlySpan<Vector2> to, ReadOnlySpan<float> weights,
            Span<Vector2> results) => TransformBatches<Matrix2D, Vector2>.Lerp(from, to, weights, results);

        /// <summary>Blends angles the short way round, by a weight for all or for each.</summary>
        public static void LerpAngles(ReadOnlySpan<float> from, ReadOnlySpan<float> to, ReadOnlySpan<float> weights,
            Span<float> results)
        {
            TransformBatches<Matrix2D, Vector2>.RequireBlend(from, to, results);
            RequireApart(weights, results);
            fixed (float* fromAt = from.Pinnable(), toAt = to.Pinnable(), resultsAt = results)
            fixed (float* weightsAt = weights.Pinnable())
            {
                Check(LerpAngles(fromAt, toAt, weightsAt, weights.Length, from.Length,
                    resultsAt));
            }
        }
    }
}
