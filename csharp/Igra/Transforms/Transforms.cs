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
    /// <summary>
    /// Matrix work on whole arrays, with the same bits on every machine. Angles are radians. Where a span is "for all
    /// or for each", it holds one element, or one per item.
    /// </summary>
    public static unsafe partial class Transforms
    {
        private const int Stride = 3 * sizeof(float);

        /// <summary>Applies the affine part of the matrix to each point. The two spans may be the same one.</summary>
        public static void TransformPoints(in Matrix4x4 matrix, ReadOnlySpan<Vector3> points, Span<Vector3> results)
        {
            Load();
            RequireRoom(results.Length, points.Length, nameof(results));
            RequireApart(points, results, mayBeSame: true);
            fixed (Matrix4x4* m = &matrix)
            fixed (Vector3* from = points.Pinnable(), to = results)
            {
                Check(TransformPoints(m, from, Stride, points.Length, to, Stride));
            }
        }

        /// <summary>
        /// Transforms vectors by a matrix for all or for each. The results may be the vectors themselves.
        /// </summary>
        public static void Transform(ReadOnlySpan<Matrix4x4> matrices, ReadOnlySpan<Vector3> vectors,
            Span<Vector3> results, VectorKind kind = VectorKind.Point) =>
            TransformBatches<Matrix4x4, Vector3>.Transform(matrices, vectors, results, kind);

        /// <summary>Transforms one vector.</summary>
        public static Vector3 Transform(Matrix4x4 matrix, Vector3 vector, VectorKind kind = VectorKind.Point)
        {
            Transform(new ReadOnlySpan<Matrix4x4>(&matrix, 1), new ReadOnlySpan<Vector3>(&vector, 1),
                new Span<Vector3>(&vector, 1), kind);
            return vector;
        }

        /// <summary>The tightest box round each box, transformed by a matrix for all or for each.</summary>
        public static void TransformBoxes(ReadOnlySpan<Matrix4x4> matrices, ReadOnlySpan<Aabb> boxes,
            Span<Aabb> results) => TransformBatches<Matrix4x4, Vector3>.TransformBoxes(matrices, boxes, results);

        /// <summary>
        /// Fills the results with matrices that apply the right one and then the left. Each side is for all or for
        /// each.
        /// </summary>
        public static void Multiply(ReadOnlySpan<Matrix4x4> left, ReadOnlySpan<Matrix4x4> right,
            Span<Matrix4x4> results) => TransformBatches<Matrix4x4, Vector3>.Multiply(left, right, results);

        /// <summary>The matrix that applies the right one and then the left.</summary>
        public static Matrix4x4 Multiply(Matrix4x4 left, Matrix4x4 right)
        {
            Matrix4x4 product;
            Multiply(new ReadOnlySpan<Matrix4x4>(&left, 1), new ReadOnlySpan<Matrix4x4>(&right, 1),
                new Span<Matrix4x4>(&product, 1));
            return product;
        }

        /// <summary>
        /// Inverts each matrix. A singular one gives zeros and the outcome <see cref="Outcome.None"/>.
        /// </summary>
        public static void Invert(ReadOnlySpan<Matrix4x4> matrices, Span<Matrix4x4> results, Span<Outcome> outcomes) =>
            TransformBatches<Matrix4x4, Vector3>.Invert(matrices, results, outcomes);

        /// <summary>
        /// Each node's matrix in the world, from parent indices in any order. A root's parent is -1. A cycle throws.
        /// </summary>
        public static void WorldMatrices(ReadOnlySpan<Matrix4x4> locals, ReadOnlySpan<int> parents,
            Span<Matrix4x4> results) => TransformBatches<Matrix4x4, Vector3>.WorldMatrices(locals, parents, results);

        /// <summary>The matrix of each step. An invalid step gives the identity.</summary>
        public static void Build(ReadOnlySpan<TransformStep> steps, Span<Matrix4x4> results, Span<Outcome> outcomes) =>
            TransformBatches<Matrix4x4, Vector3>.Build(steps, results, outcomes);
    }
}
