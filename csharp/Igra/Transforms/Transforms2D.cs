#nullable enable
using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Igra
{
    /// <summary>
    /// Matrix work on whole arrays in 2D, with the same bits on every machine. Angles are radians. Where a span is "for
    /// all or for each", it holds one element, or one per item.
    /// </summary>
    public static unsafe partial class Transforms2D
    {
        /// <summary>
        /// Transforms vectors by a matrix for all or for each. The results may be the vectors themselves.
        /// </summary>
        public static void Transform(ReadOnlySpan<Matrix2D> matrices, ReadOnlySpan<Vector2> vectors,
            Span<Vector2> results, VectorKind kind = VectorKind.Point) =>
            TransformBatches<Matrix2D, Vector2>.Transform(matrices, vectors, results, kind);

        /// <summary>Transforms one vector.</summary>
        public static Vector2 Transform(Matrix2D matrix, Vector2 vector, VectorKind kind = VectorKind.Point)
        {
            Transform(new ReadOnlySpan<Matrix2D>(&matrix, 1), new ReadOnlySpan<Vector2>(&vector, 1),
                new Span<Vector2>(&vector, 1), kind);
            return vector;
        }

        /// <summary>The tightest box round each box, transformed by a matrix for all or for each.</summary>
        public static void TransformBoxes(ReadOnlySpan<Matrix2D> matrices, ReadOnlySpan<Aabb2D> boxes,
            Span<Aabb2D> results) => TransformBatches<Matrix2D, Vector2>.TransformBoxes(matrices, boxes, results);

        /// <summary>
        /// Fills the results with matrices that apply the right one and then the left. Each side is for all or for
        /// each.
        /// </summary>
        public static void Multiply(ReadOnlySpan<Matrix2D> left, ReadOnlySpan<Matrix2D> right, Span<Matrix2D> results) =>
            TransformBatches<Matrix2D, Vector2>.Multiply(left, right, results);

        /// <summary>The matrix that applies the right one and then the left.</summary>
        public static Matrix2D Multiply(Matrix2D left, Matrix2D right)
        {
            Matrix2D product;
            Multiply(new ReadOnlySpan<Matrix2D>(&left, 1), new ReadOnlySpan<Matrix2D>(&right, 1),
                new Span<Matrix2D>(&product, 1));
            return product;
        }

        /// <summary>
        /// Inverts each matrix. A singular one gives zeros and the outcome <see cref="Outcome.None"/>.
        /// </summary>
        public static void Invert(ReadOnlySpan<Matrix2D> matrices, Span<Matrix2D> results, Span<Outcome> outcomes) =>
            TransformBatches<Matrix2D, Vector2>.Invert(matrices, results, outcomes);

        /// <summary>
        /// Each node's matrix in the world, from parent indices in any order. A root's parent is -1. A cycle throws.
        /// </summary>
        public static void WorldMatrices(ReadOnlySpan<Matrix2D> locals, ReadOnlySpan<int> parents,
            Span<Matrix2D> results) => TransformBatches<Matrix2D, Vector2>.WorldMatrices(locals, parents, results);

        /// <summary>The matrix of each step. An invalid step gives the identity.</summary>
        public static void Build(ReadOnlySpan<TransformStep2D> steps, Span<Matrix2D> results, Span<Outcome> outcomes) =>
            TransformBatches<Matrix2D, Vector2>.Build(steps, results, outcomes);
    }
}
